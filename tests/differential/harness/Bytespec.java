import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** The program under test. `options` are passed on to every command. */
record Bytespec(Path executable, List<String> options, Path work) {
    static final String HANGS = "bytespec hangs";

    /** It crashed, hung, or refused its input. */
    static final class Failure extends Exception {
        private static final long serialVersionUID = 1;

        Failure(String message) { super(message); }
    }

    List<Map<?, ?>> eval(Path classes, List<Call> calls) throws Failure, IOException, InterruptedException {
        List<String> owners = calls.stream().map(Call::owner).distinct().toList();
        List<Map<?, ?>> answers = run(List.of("eval"), classes, owners, calls.stream().map(Call::toString).toList());
        if (answers.size() != calls.size()) throw new Failure(answers.size() + " answers to " + calls.size() + " calls");
        return answers;
    }

    /** The cases of each method of the named classes, by its id. */
    Map<Object, List<?>> cases(Path classes, Collection<String> owners) throws Failure, IOException, InterruptedException {
        var cases = new HashMap<Object, List<?>>();
        for (Map<?, ?> row : run(List.of("spec", "--format", "json"), classes, owners, List.of()))
            cases.put(row.get("method"), (List<?>) row.get("cases"));
        return cases;
    }

    /** Only a hang comes near the allowance, which is of processor time so that load does not matter. */
    private static int await(Process process, int classes) throws Failure, InterruptedException {
        Duration allowance = Duration.ofSeconds(30).plusMillis(200L * classes);
        while (!process.waitFor(1, TimeUnit.SECONDS))
            if (process.info().totalCpuDuration().orElse(Duration.ZERO).compareTo(allowance) > 0) {
                process.destroyForcibly().waitFor();
                throw new Failure(HANGS);
            }
        return process.exitValue();
    }

    private List<Map<?, ?>> run(List<String> words, Path classes, Collection<String> owners, List<String> input)
            throws Failure, IOException, InterruptedException {
        var command = new ArrayList<>(List.of(executable.toString()));
        command.addAll(words);
        command.addAll(owners);
        command.addAll(List.of("--cp", classes.toString(), "--cache", work.resolve("store").toString()));
        command.addAll(options);
        Path in = Files.write(work.resolve("stdin"), input), out = work.resolve("stdout"), err = work.resolve("stderr");
        Process process = new ProcessBuilder(command).redirectInput(in.toFile()).redirectOutput(out.toFile())
                .redirectError(err.toFile()).start();
        int status = await(process, owners.size());
        if (status != 0)
            throw new Failure("bytespec %s exited with %d: %s".formatted(words.get(0), status,
                    Files.readString(err).lines().findFirst().orElse("")));
        return Files.readAllLines(out).stream().<Map<?, ?>>map(Json::parseObject).toList();
    }
}
