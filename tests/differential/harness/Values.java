import java.lang.reflect.Array;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Primitives, Strings and arrays of them: drawn at random, and converted to and from JSON. */
final class Values {
    private static final List<Double> REALS = List.of(0.0, -0.0, 1.0, -1.0, 0.5, -1.5, 2.5, 0.1, 255.0,
            2147483647.5, -2147483649.0, 0x1p63, 16777217.0, Double.MIN_VALUE, Double.MAX_VALUE,
            (double) Float.MIN_VALUE, (double) Float.MAX_VALUE, Double.POSITIVE_INFINITY,
            Double.NEGATIVE_INFINITY, Double.NaN);
    private static final List<String> STRINGS = List.of("", "a", "b", "ab", "aba", "Aa", "BB", " x\t", "0", "17",
            "-2147483648", "2147483648", "TRUE", "one,two", "Stra\u00dfe", "\u03a9mega", "\0", "\ud83d\ude00",
            "\udc00!");
    private static final int MAX_LENGTH = 20_000;

    private Values() {}

    static boolean supports(Class<?> type) {
        return type.isArray() ? supports(type.getComponentType()) : type.isPrimitive() || type == String.class;
    }

    /** Arguments as JSON. Some references are the same object, and some numbers are neighbours. */
    static List<Object> drawArguments(Class<?>[] types, Dice dice) {
        var arguments = new ArrayList<>();
        for (Class<?> type : types) {
            List<Integer> alike = IntStream.range(0, arguments.size()).filter(i -> types[i] == type).boxed().toList();
            boolean related = !alike.isEmpty() && dice.percent(25);
            int other = related ? dice.of(alike) : 0;
            if (related && !type.isPrimitive()) arguments.add(Map.of("same", (long) other));
            else if (related && arguments.get(other) instanceof Long near)
                arguments.add(wrap(near + dice.between(-3, 3), type));
            else arguments.add(draw(type, dice));
        }
        return arguments;
    }

    private static Object draw(Class<?> type, Dice dice) {
        if (!type.isPrimitive() && dice.percent(4)) return null;
        if (type == String.class) return dice.of(STRINGS) + (dice.percent(20) ? dice.of(STRINGS) : "");
        if (type == boolean.class) return dice.percent(50);
        if (type == float.class) return encode((float) drawReal(dice));
        if (type == double.class) return encode(drawReal(dice));
        if (type.isPrimitive()) return wrap(drawInteger(type, dice), type);
        var elements = new ArrayList<>();
        for (int n = dice.of(0, 1, 2, 3, 4, 5, 5, 8, 8, 11); n > 0; n--)
            elements.add(draw(type.getComponentType(), dice));
        return elements;
    }

    private static double drawReal(Dice dice) {
        return dice.percent(50) ? dice.of(REALS) : dice.between(-70_000, 70_000) / dice.of(1.0, 8.0, 997.0);
    }

    private static long drawInteger(Class<?> type, Dice dice) {
        if (type == char.class && dice.percent(75)) return dice.between(' ', '~');
        if (dice.percent(58)) return dice.between(-1, 6);
        if (dice.percent(25)) return dice.between(-130, 130);
        if (dice.percent(45)) return dice.bits();
        int sign = type == long.class ? 63 : type == int.class ? 31 : type == byte.class ? 7 : 15;
        return (1L << (dice.percent(70) ? sign : dice.below(sign))) + dice.between(-3, 2);
    }

    private static long wrap(long value, Class<?> type) {
        Object boxed = decode(value, type);
        return boxed instanceof Character c ? c : ((Number) boxed).longValue();
    }

    static Object[] decodeArguments(List<?> json, Class<?>[] types) {
        var arguments = new Object[types.length];
        for (int i = 0; i < types.length; i++)
            arguments[i] = json.get(i) instanceof Map<?, ?> same
                    ? arguments[((Long) same.get("same")).intValue()]
                    : decode(json.get(i), types[i]);
        return arguments;
    }

    static Object decode(Object json, Class<?> type) {
        if (json == null || type == boolean.class) return json;
        if (type == String.class) return new String(((String) json).toCharArray());
        if (type == float.class) return Float.intBitsToFloat((int) bitsOf(json));
        if (type == double.class) return Double.longBitsToDouble(bitsOf(json));
        if (type == char.class) return (char) ((Long) json).longValue();
        if (type == byte.class) return ((Long) json).byteValue();
        if (type == short.class) return ((Long) json).shortValue();
        if (type == int.class) return ((Long) json).intValue();
        if (type == long.class) return json;
        List<?> elements = (List<?>) json;
        Object array = Array.newInstance(type.getComponentType(), elements.size());
        for (int i = 0; i < elements.size(); i++)
            Array.set(array, i, decode(elements.get(i), type.getComponentType()));
        return array;
    }

    private static long bitsOf(Object json) { return Long.parseUnsignedLong(((String) json).substring(2), 16); }

    /** Every NaN is spelled alike, since Java does not fix its bits. */
    static Object encode(Object value) {
        if (value instanceof Float f) return "0x%08x".formatted(Float.floatToIntBits(f));
        if (value instanceof Double d) return "0x%016x".formatted(Double.doubleToLongBits(d));
        if (value instanceof Character c) return (long) c;
        if (value instanceof Number n) return n.longValue();
        if (value == null || value instanceof Boolean) return value;
        int length = value instanceof String s ? s.length() : Array.getLength(value);
        if (length > MAX_LENGTH) throw new OutOfMemoryError("too long to compare");
        if (value instanceof String) return value;
        var elements = new ArrayList<>();
        for (int i = 0; i < length; i++) elements.add(encode(Array.get(value, i)));
        return elements;
    }

    /** Respells only the NaNs, so that any other fault of spelling or range shows. */
    static Object withPlainNaNs(Object json, Class<?> type) {
        if (json instanceof List<?> elements && type.isArray())
            return elements.stream().map(element -> withPlainNaNs(element, type.getComponentType())).toList();
        boolean isReal = json instanceof String && (type == float.class || type == double.class);
        return isReal && Double.isNaN(((Number) decode(json, type)).doubleValue()) ? encode(decode(json, type)) : json;
    }
}
