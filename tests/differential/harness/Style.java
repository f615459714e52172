import java.util.ArrayList;
import java.util.List;

/**
 * The features of one random program. Each program leaves most of them out, which finds more
 * faults than using all of them thinly (swarm testing).
 */
final class Style {
    final List<Kind> kinds = new ArrayList<>(List.of(Kind.INT));
    final boolean bitwise, division, extremes, sideEffects, handlers, switches, loops, lambdas, library;
    /** The chance, in percent, that an index or a reference is not made safe. */
    final int recklessness;

    Style(Dice dice) {
        add(dice, 45, Kind.LONG);
        add(dice, 30, Kind.BOOLEAN);
        add(dice, 25, dice.of(Kind.BYTE, Kind.CHAR, Kind.SHORT));
        add(dice, 15, Kind.FLOAT, Kind.DOUBLE);
        add(dice, 12, Kind.STRING);
        add(dice, 65, Kind.INTS);
        add(dice, 35, Kind.NODE);
        for (Kind array : List.of(Kind.LONGS, Kind.BYTES, Kind.NODES, Kind.GRID))
            if (has(array.element)) add(dice, array == Kind.GRID ? 15 : 40, array);
        bitwise = dice.percent(45);
        division = dice.percent(35);
        extremes = dice.percent(50);
        sideEffects = dice.percent(35);
        handlers = dice.percent(45);
        switches = dice.percent(25);
        loops = dice.percent(80);
        lambdas = dice.percent(10);
        library = dice.percent(35);
        recklessness = dice.of(3, 10, 30);
    }

    private void add(Dice dice, int chance, Kind... group) {
        if (dice.percent(chance)) kinds.addAll(List.of(group));
    }

    boolean has(Kind kind) { return kinds.contains(kind); }

    List<Kind> arrays() { return kinds.stream().filter(kind -> kind.element != null).toList(); }

    List<Kind> numbers() { return kinds.stream().filter(Kind::isNumber).toList(); }
}
