import java.io.IOException;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The judge: runs calls on this JVM, each on freshly loaded classes with assertions enabled. */
final class Jvm {
    private final Path folder;
    private final long fuel;
    private final Map<String, byte[]> classFiles = new HashMap<>();
    private final Loader finder = new Loader();

    Jvm(Path folder, long fuel) {
        this.folder = folder;
        this.fuel = fuel;
    }

    /** The public static methods with code, over primitives, Strings and arrays, in a fixed order. */
    List<Method> callableMethods(String className) throws ClassNotFoundException {
        return Arrays.stream(Class.forName(className, false, new Loader()).getDeclaredMethods())
                .filter(Jvm::isCallable).sorted(Comparator.comparing(Method::toString)).toList();
    }

    /** Empty if there is no such class. */
    Optional<Class<?>> find(String className) {
        try {
            return Optional.of(Class.forName(className, false, finder));
        } catch (ClassNotFoundException e) {
            return Optional.empty();
        }
    }

    /** The class's own static fields that code can set, if of primitive types, as its initialiser leaves them. */
    Map<Field, Object> mutableStatics(String className) throws ReflectiveOperationException {
        Fuel.left = fuel;
        var values = new LinkedHashMap<Field, Object>();
        for (Field field : Class.forName(className, true, finder).getDeclaredFields())
            if (Modifier.isStatic(field.getModifiers()) && !Modifier.isFinal(field.getModifiers())
                    && field.getType().isPrimitive() && field.trySetAccessible())
                values.put(field, Values.encode(field.get(null)));
        return values;
    }

    private static boolean isCallable(Method method) {
        return Modifier.isPublic(method.getModifiers()) && Modifier.isStatic(method.getModifiers())
                && !Modifier.isNative(method.getModifiers()) && !method.getName().equals("random") && Values.supports(method.getReturnType())
                && Arrays.stream(method.getParameterTypes()).allMatch(Values::supports);
    }

    /** The answer as eval would give it; empty if the call runs out of fuel, stack or memory. */
    Optional<Map<String, Object>> run(Call call) throws ReflectiveOperationException {
        Class<?>[] types = call.type().parameterArray();
        Fuel.left = fuel;
        Method method = Class.forName(call.owner(), true, new Loader()).getMethod(call.name(), types);
        method.trySetAccessible();
        Object[] arguments = Values.decodeArguments(call.arguments(), types);
        try {
            Map<String, Object> answer = outcome(method, arguments);
            answer.put("args", Values.encode(arguments));
            return Fuel.left < 0 ? Optional.empty() : Optional.of(answer);
        } catch (VirtualMachineError exhausted) {
            return Optional.empty();
        }
    }

    private static Map<String, Object> outcome(Method method, Object[] arguments) throws IllegalAccessException {
        var answer = new HashMap<String, Object>();
        try {
            answer.put("returns", Values.encode(method.invoke(null, arguments)));
        } catch (InvocationTargetException thrown) {
            if (thrown.getCause() instanceof VirtualMachineError exhausted) throw exhausted;
            answer.put("throws", thrown.getCause().getClass().getName());
        }
        return answer;
    }

    private final class Loader extends ClassLoader {
        Loader() {
            super(ClassLoader.getPlatformClassLoader());
            setDefaultAssertionStatus(true);
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            if (name.equals(Fuel.class.getName())) return Fuel.class;
            try {
                Path file = folder.resolve(name.replace('.', '/') + ".class");
                if (!classFiles.containsKey(name)) classFiles.put(name, Fuel.metered(Files.readAllBytes(file)));
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
            return defineClass(name, classFiles.get(name), 0, classFiles.get(name).length);
        }
    }
}
