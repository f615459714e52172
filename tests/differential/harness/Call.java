import java.lang.invoke.MethodType;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Map;

/** A call to a static method, with its arguments as JSON. */
record Call(String owner, String name, MethodType type, List<Object> arguments) {
    static Call of(Method method, List<Object> arguments) {
        var type = MethodType.methodType(method.getReturnType(), method.getParameterTypes());
        return new Call(method.getDeclaringClass().getName(), method.getName(), type, arguments);
    }

    String methodId() { return owner + "." + name + type.toMethodDescriptorString(); }

    @Override
    public String toString() { return Json.write(Map.of("method", methodId(), "args", arguments)); }
}
