import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;

/**
 * Cuts a generated class down while one call still shows its fault. It relies on the generator's
 * layout: a statement to a line, and parentheses around every compound expression. Candidates are
 * tried in batches, each in a package of its own, and those that do not compile drop out.
 */
final class Shrinker {
    /** Keeps `text` in place of the characters from `begin` to before `end`. */
    private record Edit(int begin, int end, String text) {
        int gain() { return end - begin - text.length(); }

        boolean overlaps(Edit other) { return begin < other.end && other.begin < end; }
    }

    private final Bytespec bytespec;
    private final Comparison.Verdict fault;
    private final long fuel;

    Shrinker(Bytespec bytespec, Comparison.Verdict fault, long fuel) {
        this.bytespec = bytespec;
        this.fault = fault;
        this.fuel = fuel;
    }

    String shrink(String source) throws Exception {
        source = exhaust(source, Shrinker::statementEdits);
        source = exhaust(source, Shrinker::expressionEdits);
        return exhaust(source, Shrinker::statementEdits);
    }

    private String exhaust(String source, Function<String, List<Edit>> editsOf) throws Exception {
        while (true) {
            String before = source;
            List<Edit> edits = editsOf.apply(before).stream().filter(edit -> edit.gain() > 0)
                    .sorted(Comparator.comparing(Edit::gain).reversed()).toList();
            var good = new ArrayList<Edit>();
            for (int index : stillFaulty(edits.stream().map(edit -> apply(before, List.of(edit))).toList()))
                if (good.stream().noneMatch(edits.get(index)::overlaps)) good.add(edits.get(index));
            // Edits that work alone mostly work together, so take the longest run of them that does.
            List<String> runs = IntStream.rangeClosed(1, good.size()).mapToObj(n -> apply(before, good.subList(0, n))).toList();
            List<Integer> faulty = stillFaulty(runs);
            if (faulty.isEmpty()) return source;
            source = runs.get(faulty.get(faulty.size() - 1));
        }
    }

    private static String apply(String source, List<Edit> edits) {
        var result = new StringBuilder(source);
        edits.stream().sorted(Comparator.comparing(Edit::begin).reversed())
                .forEach(edit -> result.replace(edit.begin(), edit.end(), edit.text()));
        return result.toString();
    }

    /** Drops a line or a whole block, or keeps only what is inside a block. */
    private static List<Edit> statementEdits(String source) {
        var edits = new ArrayList<Edit>();
        var open = new ArrayDeque<Integer>();
        for (int begin = 0, end; begin < source.length(); begin = end) {
            end = source.indexOf('\n', begin) + 1;
            String line = source.substring(begin, end).strip();
            if (line.startsWith("}") && !line.endsWith("{")) {
                int first = open.pop();
                edits.add(new Edit(first, end, ""));
                edits.add(new Edit(first, end, source.substring(source.indexOf('\n', first) + 1, begin)));
            } else if (line.endsWith("{") && !line.startsWith("}")) open.push(begin);
            else edits.add(new Edit(begin, end, ""));
        }
        return edits;
    }

    /** Replaces a parenthesised expression by a constant, or by one just inside it. */
    private static List<Edit> expressionEdits(String source) {
        var edits = new ArrayList<Edit>();
        var open = new ArrayDeque<Integer>();
        var closed = new ArrayDeque<Edit>();
        for (int at = 0; at < source.length(); at++) {
            if (source.charAt(at) == '(') open.push(at);
            if (source.charAt(at) != ')') continue;
            int begin = open.pop(), end = at + 1;
            for (String constant : List.of("(0)", "(1)", "(true)", "(false)")) edits.add(new Edit(begin, end, constant));
            while (!closed.isEmpty() && closed.peek().begin() > begin) edits.add(new Edit(begin, end, closed.pop().text()));
            closed.push(new Edit(begin, end, source.substring(begin, end)));
        }
        return edits;
    }

    /** The indices of the candidates that show a fault of the same grade, in order. */
    private List<Integer> stillFaulty(List<String> candidates) throws Exception {
        Path folder = Files.createTempDirectory(bytespec.work(), "shrink");
        var sources = new ArrayList<Path>();
        for (int i = 0; i < candidates.size(); i++) {
            Path file = Files.createDirectories(folder.resolve("v" + i)).resolve(fault.call().owner() + ".java");
            if (candidates.get(i).contains(" " + fault.call().name() + "("))
                sources.add(Files.writeString(file, "package v" + i + ";\n" + candidates.get(i)));
        }
        for (boolean failed = true; failed && !sources.isEmpty(); ) {
            Set<Path> broken = Compiler.javac(sources, folder).keySet();
            failed = sources.removeAll(broken);
        }
        List<Call> calls = sources.stream().map(source -> inPackage(source.getParent().getFileName())).toList();
        var verdicts = new Comparison(bytespec, folder, fuel).compare(calls);
        Differential.delete(folder);
        return verdicts.stream().filter(verdict -> verdict.grade() == fault.grade())
                .map(verdict -> Integer.valueOf(verdict.call().owner().split("[v.]")[1])).toList();
    }

    private Call inPackage(Path name) {
        Call call = fault.call();
        return new Call(name + "." + call.owner(), call.name(), call.type(), call.arguments());
    }
}
