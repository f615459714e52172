import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;

/** What a reader keeps in mind while following a specification on one input. */
final class Run {
    /** How a step ends, if not by going on to the next. */
    static final class Jump extends RuntimeException {
        private static final long serialVersionUID = 1;
        final String kind;
        final transient Object value;

        Jump(String kind, Object value) {
            super(null, null, false, false);
            this.kind = kind;
            this.value = value;
        }
    }

    /** The value of what means nothing, such as a field of null. Nothing may depend on it. */
    private static final Integer GARBAGE = 1234567;

    final Map<String, Object> names = new HashMap<>();
    /** The number of the step that is being followed, and that of the innermost loop. */
    String step = "", loop = "";
    private final List<Object> objects = new ArrayList<>();
    private final Map<Object, Map<String, Object>> whenMade = new IdentityHashMap<>();
    private final Map<String, Map<Object, Map<String, Object>>> moments = new HashMap<>();
    private String tense;

    Run(World world, int p, int q) {
        names.putAll(Map.of("this", world, "p", p, "q", q));
        for (Object object : new Object[] {world, world.other, world.a, world.b, world.cell})
            if (object != null)
                made(object);
        remember("entry");
    }

    Object made(Object object) {
        objects.add(object);
        whenMade.put(object, contentsOf(object));
        return object;
    }

    private static Map<String, Object> contentsOf(Object object) {
        Map<String, Object> contents = new HashMap<>();
        if (object instanceof int[] array)
            for (int i = 0; i < array.length; i++)
                contents.put(String.valueOf(i), array[i]);
        else
            for (var field : object.getClass().getFields())
                contents.put(field.getName(), reflect(() -> field.get(object)));
        return contents;
    }

    void remember(String moment) {
        Map<Object, Map<String, Object>> heap = new IdentityHashMap<>();
        for (Object object : objects)
            heap.put(object, contentsOf(object));
        moments.put(moment, heap);
    }

    Object asOf(String moment, Expression expression) {
        String outer = tense;
        tense = moment;
        try {
            return expression.in(this);
        } finally {
            tense = outer;
        }
    }

    Object name(String name) {
        return names.getOrDefault(name, GARBAGE);
    }

    Object read(Object object, String key) {
        if (object instanceof int[] array && key.equals("length"))
            return array.length;
        if (!whenMade.containsKey(object) || (tense != null && !moments.containsKey(tense)))
            return key.equals("length") ? (Integer) 0 : GARBAGE;
        return (tense == null ? contentsOf(object) : moments.get(tense).getOrDefault(object, whenMade.get(object)))
                .getOrDefault(key, GARBAGE);
    }

    void write(Object object, String key, Object value) {
        if (object instanceof int[] array)
            array[Integer.parseInt(key)] = (Integer) value;
        else
            reflect(() -> {
                object.getClass().getField(key).set(object, value);
                return null;
            });
    }

    Object call(Object receiver, String method, Object argument) {
        World world = tense == null ? (World) receiver : new World();
        world.x = (Integer) read(receiver, "x");
        world.y = (Integer) read(receiver, "y");
        boolean threw = true;
        try {
            Object result = reflect(() -> World.class.getMethod(method, int.class).invoke(world, argument));
            threw = false;
            return result;
        } finally {
            for (String reference : List.of(method + "()", method + "() in step " + step)) {
                names.put(reference, threw);
                remember(reference);
            }
        }
    }

    interface Reflection {
        Object get() throws ReflectiveOperationException;
    }

    static Object reflect(Reflection reflection) {
        try {
            return reflection.get();
        } catch (InvocationTargetException e) {
            throw new Jump("throws", e.getCause());
        } catch (ReflectiveOperationException e) {
            throw new IllegalArgumentException(e);
        }
    }

    interface Expression {
        Object in(Run run);

        default int number(Run run) {
            return in(run) instanceof Integer value ? value : GARBAGE;
        }

        default boolean holds(Run run) {
            return Boolean.TRUE.equals(in(run));
        }
    }
}
