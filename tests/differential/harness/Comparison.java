import java.lang.reflect.Method;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Puts the same calls to the JVM and to bytespec, for the classes of one folder and the JDK's. */
final class Comparison {
    enum Grade { AGREES, UNKNOWN, WRONG, CRASHES }

    record Verdict(Call call, Grade grade, String detail) {
        boolean isFault() { return grade == Grade.WRONG || grade == Grade.CRASHES; }
    }

    private record Judged(Call call, Map<String, Object> truth) {}

    private final Bytespec bytespec;
    private final Path classes;
    private final Jvm jvm;

    Comparison(Bytespec bytespec, Path classes, long fuel) {
        this.bytespec = bytespec;
        this.classes = classes;
        this.jvm = new Jvm(classes, fuel);
    }

    /** A method's calls depend only on the seed and its id, so a fault shows again on its own. */
    List<Call> drawCalls(List<String> classNames, int count, long seed) throws ClassNotFoundException {
        var calls = new ArrayList<Call>();
        for (String className : classNames)
            for (Method method : jvm.callableMethods(className)) {
                var dice = new Dice(seed << 32 ^ method.toString().hashCode());
                for (int n = method.getParameterCount() == 0 ? 1 : count; n > 0; n--)
                    calls.add(Call.of(method, Values.drawArguments(method.getParameterTypes(), dice)));
            }
        return calls;
    }

    /** A verdict for each call that the JVM finishes. */
    List<Verdict> compare(List<Call> calls) throws Exception {
        var judged = new ArrayList<Judged>();
        for (Call call : calls) jvm.run(call).ifPresent(truth -> judged.add(new Judged(call, truth)));
        return judged.isEmpty() ? List.of() : verdicts(judged);
    }

    /** A crash is narrowed down to one class by halving. */
    private List<Verdict> verdicts(List<Judged> judged) throws Exception {
        List<Call> calls = judged.stream().map(Judged::call).toList();
        List<String> owners = calls.stream().map(Call::owner).distinct().toList();
        try {
            Map<Object, List<?>> cases = bytespec.cases(classes, owners);
            List<Map<?, ?>> answers = bytespec.eval(classes, calls);
            return IntStream.range(0, calls.size())
                    .mapToObj(i -> grade(judged.get(i), answers.get(i), cases.get(calls.get(i).methodId()))).toList();
        } catch (Bytespec.Failure failure) {
            if (owners.size() == 1) return List.of(new Verdict(calls.get(0), Grade.CRASHES, failure.getMessage()));
            int half = calls.stream().map(Call::owner).toList().indexOf(owners.get(owners.size() / 2));
            var verdicts = new ArrayList<>(verdicts(judged.subList(0, half)));
            verdicts.addAll(verdicts(judged.subList(half, judged.size())));
            return verdicts;
        }
    }

    private static Verdict grade(Judged judged, Map<?, ?> answer, List<?> cases) {
        Call call = judged.call();
        if (answer.get("unknown") instanceof String reason) return new Verdict(call, Grade.UNKNOWN, reason);
        if (!behaviour(answer, call).equals(judged.truth())) return wrong(judged, "the definition", answer);
        Object chosen = answer.get("case") instanceof Long index && cases != null && index < cases.size()
                ? cases.get(index.intValue()) : null;
        return describes(chosen, judged.truth()) ? new Verdict(call, Grade.AGREES, "") : wrong(judged, "its case", chosen);
    }

    private static Verdict wrong(Judged judged, String source, Object claim) {
        return new Verdict(judged.call(), Grade.WRONG,
                "the JVM: %s\n  %s: %s".formatted(Json.write(judged.truth()), source, Json.write(claim)));
    }

    private static Map<Object, Object> behaviour(Map<?, ?> answer, Call call) {
        var behaviour = new HashMap<Object, Object>(answer);
        behaviour.remove("case");
        if (answer.get("returns") != null)
            behaviour.put("returns", Values.withPlainNaNs(answer.get("returns"), call.type().returnType()));
        if (answer.get("args") instanceof List<?> arguments)
            behaviour.put("args", IntStream.range(0, arguments.size())
                    .mapToObj(i -> Values.withPlainNaNs(arguments.get(i), call.type().parameterType(i))).toList());
        return behaviour;
    }

    private static boolean describes(Object chosen, Map<String, Object> truth) {
        return chosen instanceof Map<?, ?> row && truth.containsKey(row.get("outcome"))
                && (row.get("exception") == null || row.get("exception").equals(truth.get("throws")));
    }
}
