import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Compares what bytespec's definitions say with what this JVM does. docs/eval.md lists the options. */
public final class Differential {
    private static final int BATCH = 100;
    private static final long FUEL = 1_000_000, FUEL_IF_GENERATED = 5_000, FUEL_IN_ACL2 = 500;

    private final PrintStream out = System.out;
    private final Tally tally = new Tally(out);
    private final List<String> targets = new ArrayList<>(), passedOn = new ArrayList<>();
    private Path executable, work;
    private Compiler compiler = Compiler.JAVAC;
    private int calls = 30, sourcePrograms, bytecodePrograms, shrinks;
    private long seed = 1;
    private double answered = 1;
    private boolean inAcl2;
    private String mutation = "";

    public static void main(String[] words) throws Exception {
        var test = new Differential(words);
        // What the programs print is not compared.
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        System.exit(test.passes() ? 0 : 1);
    }

    private Differential(String[] words) {
        for (var rest = List.of(words).iterator(); rest.hasNext(); ) {
            String word = rest.next();
            if (word.startsWith("--")) setOption(word, rest.next());
            else targets.add(word);
        }
    }

    private void setOption(String option, String value) {
        switch (option) {
            case "--bytespec" -> executable = Path.of(value);
            case "--work" -> work = Path.of(value).toAbsolutePath();
            case "--compiler" -> compiler = Compiler.valueOf(value.toUpperCase(Locale.ROOT));
            case "--calls" -> calls = Integer.parseInt(value);
            case "--seed" -> seed = Long.parseLong(value);
            case "--answered" -> answered = Double.parseDouble(value);
            case "--random-java" -> sourcePrograms = Integer.parseInt(value);
            case "--random-bytecode" -> bytecodePrograms = Integer.parseInt(value);
            case "--shrink" -> shrinks = Integer.parseInt(value);
            case "--run-by" -> inAcl2 = value.equals("acl2");
            case "--mutate" -> mutation = value;
            case "--rules" -> passedOn.addAll(List.of(option, value));
            default -> throw new IllegalArgumentException("unknown option " + option);
        }
    }

    /** The files of a run stay only if it fails. */
    private boolean passes() throws Exception {
        work = Files.createTempDirectory(Files.createDirectories(work), "run");
        if (!targets.isEmpty()) compareTargets();
        for (int done = 0; done < sourcePrograms; done += BATCH)
            compareRandomJava(seed + done, Math.min(BATCH, sourcePrograms - done));
        for (int done = 0; done < bytecodePrograms; done += BATCH)
            compareRandomBytecode(seed + done, Math.min(BATCH, bytecodePrograms - done));
        boolean passes = tally.conclude(answered);
        if (passes) delete(work);
        else out.println("the programs are in " + work);
        return passes;
    }

    /** A target is a source, a folder of sources or classes, or the name of a class of the JDK. */
    private void compareTargets() throws Exception {
        Path classes = Files.createDirectories(work.resolve("classes"));
        var sources = new ArrayList<Path>();
        var names = new ArrayList<String>();
        for (String target : targets) {
            Path path = Path.of(target);
            if (!Files.exists(path)) names.add(target);
            else sources.addAll(filesIn(path, ".java"));
            if (Files.isDirectory(path)) copyClasses(path, classes);
        }
        if (!sources.isEmpty()) compiler.compile(sources, classes);
        names.addAll(classNames(classes));
        compare(classes, names, FUEL, seed);
    }

    private void compareRandomJava(long firstSeed, int count) throws Exception {
        Path folder = Files.createDirectories(work.resolve("java" + firstSeed));
        for (long program = firstSeed; program < firstSeed + count; program++)
            Files.writeString(folder.resolve("J" + program + ".java"), RandomClass.source("J" + program, program));
        compiler.compile(filesIn(folder, ".java"), folder);
        var faults = compare(folder, classNames(folder), FUEL_IF_GENERATED, 0);
        for (Comparison.Verdict fault : faults)
            if (!fault.detail().equals(Bytespec.HANGS) && shrinks-- > 0) {
                var shrinker = new Shrinker(bytespec(), fault, FUEL_IF_GENERATED);
                out.print(shrinker.shrink(Files.readString(folder.resolve(fault.call().owner() + ".java"))));
            }
        if (faults.isEmpty()) delete(folder);
    }

    private void compareRandomBytecode(long firstSeed, int count) throws Exception {
        Path folder = Files.createDirectories(work.resolve("bytecode" + firstSeed));
        for (long program = firstSeed; program < firstSeed + count; program++)
            Files.write(folder.resolve("B" + program + ".class"), RandomBytecode.classFile("B" + program, program));
        if (compare(folder, classNames(folder), FUEL_IF_GENERATED, 0).isEmpty()) delete(folder);
    }

    private List<Comparison.Verdict> compare(Path classes, List<String> names, long fuel, long callSeed) throws Exception {
        var comparison = new Comparison(bytespec(), classes, fuel);
        List<Call> drawn = comparison.drawCalls(names, calls, callSeed);
        if (!inAcl2) return tally.add(comparison.compare(drawn));
        return tally.add(new Acl2Comparison(bytespec(), classes, new Jvm(classes, FUEL_IN_ACL2), mutation).compare(drawn));
    }

    private Bytespec bytespec() { return new Bytespec(executable, passedOn, work); }

    private static void copyClasses(Path from, Path to) throws IOException {
        for (Path file : filesIn(from, ".class")) {
            Path copy = to.resolve(from.relativize(file));
            Files.createDirectories(copy.getParent());
            Files.copy(file, copy);
        }
    }

    /** Those at the top level. */
    private static List<String> classNames(Path classes) throws IOException {
        return filesIn(classes, ".class").stream().map(file -> classes.relativize(file).toString())
                .filter(name -> !name.contains("$")).map(name -> name.replaceFirst("\\.class$", "").replace('/', '.'))
                .toList();
    }

    private static List<Path> filesIn(Path root, String suffix) throws IOException {
        try (Stream<Path> files = Files.walk(root)) {
            return files.filter(file -> file.toString().endsWith(suffix)).sorted().toList();
        }
    }

    static void delete(Path root) throws IOException {
        for (Path file : filesIn(root, "").stream().sorted(Comparator.reverseOrder()).toList()) Files.delete(file);
    }
}
