import java.util.List;
import java.util.SplittableRandom;

/** Seeded choices. */
final class Dice {
    private final SplittableRandom random;

    Dice(long seed) { random = new SplittableRandom(seed); }

    boolean percent(int chance) { return below(100) < chance; }

    int below(int bound) { return random.nextInt(bound); }

    /** Both ends included. */
    int between(int least, int greatest) { return random.nextInt(least, greatest + 1); }

    long bits() { return random.nextLong(); }

    <T> T of(List<T> choices) { return choices.get(below(choices.size())); }

    @SafeVarargs
    final <T> T of(T... choices) { return choices[below(choices.length)]; }
}
