import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The JSON that bytespec reads and writes, as null, Boolean, Long, String, List and Map. */
final class Json {
    private final String text;
    private int at;

    private Json(String text) { this.text = text; }

    static Map<?, ?> parseObject(String line) { return (Map<?, ?>) new Json(line).value(); }

    static String write(Object value) {
        if (value instanceof String string) return quote(string);
        if (value instanceof List<?> list)
            return list.stream().map(Json::write).collect(Collectors.joining(",", "[", "]"));
        if (value instanceof Map<?, ?> map)
            return map.entrySet().stream().map(e -> write(e.getKey()) + ":" + write(e.getValue()))
                    .sorted().collect(Collectors.joining(",", "{", "}"));
        return String.valueOf(value);
    }

    private static String quote(String string) {
        var out = new StringBuilder("\"");
        for (char c : string.toCharArray())
            if (c >= ' ' && c <= '~' && c != '"' && c != '\\') out.append(c);
            else out.append(String.format("\\u%04x", (int) c));
        return out.append('"').toString();
    }

    private boolean accept(String token) {
        while (at < text.length() && text.charAt(at) == ' ') at++;
        boolean found = text.startsWith(token, at);
        if (found) at += token.length();
        return found;
    }

    private Object value() {
        if (accept("null")) return null;
        if (accept("true")) return true;
        if (accept("false")) return false;
        if (accept("\"")) return restOfString();
        if (accept("[")) return restOfArray();
        if (accept("{")) return restOfObject();
        int start = at++;
        while (at < text.length() && Character.isDigit(text.charAt(at))) at++;
        return Long.valueOf(text.substring(start, at));
    }

    private List<Object> restOfArray() {
        var elements = new ArrayList<>();
        while (!accept("]")) {
            elements.add(value());
            accept(",");
        }
        return elements;
    }

    private Map<Object, Object> restOfObject() {
        var members = new LinkedHashMap<>();
        while (!accept("}")) {
            Object key = value();
            accept(":");
            members.put(key, value());
            accept(",");
        }
        return members;
    }

    private String restOfString() {
        var out = new StringBuilder();
        for (char c; (c = text.charAt(at++)) != '"'; ) out.append(c == '\\' ? escaped() : c);
        return out.toString();
    }

    private char escaped() {
        char letter = text.charAt(at++);
        if (letter == 'u') return (char) Integer.parseInt(text.substring(at, at += 4), 16);
        int control = "btnfr".indexOf(letter);
        return control < 0 ? letter : "\b\t\n\f\r".charAt(control);
    }
}
