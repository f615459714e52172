import java.io.PrintStream;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Counts verdicts, and reports the first fault of each method as it comes. */
final class Tally {
    private static final int REASONS_SHOWN = 12;

    private final PrintStream out;
    private final Set<String> methods = new HashSet<>(), faulty = new HashSet<>();
    private final Map<String, Integer> unknown = new TreeMap<>();
    private final Map<String, String> examples = new TreeMap<>();
    private int calls, answered;

    Tally(PrintStream out) { this.out = out; }

    /** Returns the faults that are news. */
    List<Comparison.Verdict> add(List<Comparison.Verdict> verdicts) {
        verdicts.forEach(this::count);
        var news = verdicts.stream().filter(v -> v.isFault() && faulty.add(v.call().methodId())).toList();
        news.forEach(fault -> out.printf("%s %s%n  %s%n", fault.grade(), fault.call(), fault.detail()));
        return news;
    }

    private void count(Comparison.Verdict verdict) {
        calls++;
        methods.add(verdict.call().methodId());
        if (verdict.grade() != Comparison.Grade.UNKNOWN) {
            answered++;
            return;
        }
        unknown.merge(verdict.detail(), 1, Integer::sum);
        examples.putIfAbsent(verdict.detail(), verdict.call().methodId());
    }

    /** Prints the totals, and says whether they pass. */
    boolean conclude(double wantedShare) {
        unknown.entrySet().stream().sorted(Map.Entry.<String, Integer>comparingByValue().reversed()).limit(REASONS_SHOWN)
                .forEach(e -> out.printf("unknown, %d calls (%s): %s%n", e.getValue(), examples.get(e.getKey()), e.getKey()));
        out.printf("%d of %d methods wrong; %d of %d calls answered (at least %.0f%% must be)%n", faulty.size(),
                methods.size(), answered, calls, 100 * wantedShare);
        return faulty.isEmpty() && calls > 0 && answered >= wantedShare * calls;
    }
}
