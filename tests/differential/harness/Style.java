import java.util.ArrayList;
import java.util.List;

/**
 * The features of one random program. Each program leaves most of them out, which finds more
 * faults than using all of them thinly (swarm testing).
 */
final class Style {
    /** What most of the program is about. */
    enum Focus { ANYTHING, ARITHMETIC, HEAP, INITIALISERS, SUMMARIES }

    final Focus focus;
    final List<Kind> kinds = new ArrayList<>(List.of(Kind.INT));
    final boolean bitwise, division, extremes, sideEffects, handlers, switches, loops, lambdas, library;
    /** The chance, in percent, that an index or a reference is not made safe. */
    final int recklessness;
    /** Scales, in percent, the chance that a part of a loop is not the usual one. One oddity often rules out a summary. */
    final int oddness;

    Style(Dice dice) {
        focus = dice.of(Focus.ANYTHING, Focus.ANYTHING, Focus.ANYTHING, Focus.ARITHMETIC, Focus.ARITHMETIC, Focus.HEAP,
                Focus.HEAP, Focus.HEAP, Focus.INITIALISERS, Focus.SUMMARIES, Focus.SUMMARIES, Focus.SUMMARIES,
                Focus.SUMMARIES, Focus.SUMMARIES);
        boolean computes = focus != Focus.HEAP && focus != Focus.INITIALISERS;
        if (computes) chooseScalars(dice);
        if (focus != Focus.ARITHMETIC) chooseReferences(dice);
        bitwise = computes && dice.percent(45);
        division = dice.percent(35);
        extremes = computes && dice.percent(60);
        sideEffects = dice.percent(35);
        handlers = dice.percent(focus == Focus.ARITHMETIC ? 10 : 45);
        switches = dice.percent(20);
        loops = dice.percent(focus == Focus.ARITHMETIC ? 55 : 85);
        lambdas = dice.percent(10);
        library = dice.percent(35);
        recklessness = computes ? dice.of(3, 10, 30) : dice.of(0, 2, 6);
        oddness = focus == Focus.SUMMARIES || focus == Focus.HEAP ? dice.of(20, 35, 60) : 100;
    }

    private void chooseScalars(Dice dice) {
        add(dice, 45, Kind.LONG);
        add(dice, 30, Kind.BOOLEAN);
        add(dice, 25, dice.of(Kind.BYTE, Kind.CHAR, Kind.SHORT));
        add(dice, 15, Kind.FLOAT, Kind.DOUBLE);
    }

    private void chooseReferences(Dice dice) {
        add(dice, focus == Focus.HEAP ? 70 : focus == Focus.SUMMARIES ? 8 : 30, Kind.NODE);
        add(dice, focus == Focus.HEAP && !has(Kind.NODE) ? 100 : 70, Kind.INTS);
        add(dice, focus == Focus.ANYTHING || focus == Focus.SUMMARIES ? 15 : 0, Kind.STRING);
        for (Kind array : List.of(Kind.LONGS, Kind.BYTES, Kind.NODES, Kind.GRID))
            if (has(array.element)) add(dice, focus == Focus.SUMMARIES ? 15 : 35, array);
    }

    private void add(Dice dice, int chance, Kind... group) {
        if (dice.percent(chance)) kinds.addAll(List.of(group));
    }

    boolean has(Kind kind) { return kinds.contains(kind); }

    List<Kind> arrays() { return kinds.stream().filter(kind -> kind.element != null).toList(); }

    List<Kind> numbers() { return kinds.stream().filter(Kind::isNumber).toList(); }
}
