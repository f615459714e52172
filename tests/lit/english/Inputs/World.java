import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;

/** The state that random methods work on, and the open methods that they call. */
public class World {
    public static final class Cell {
        public int v;

        public Cell(int v) {
            this.v = v;
        }
    }

    public int x, y;
    public boolean flag;
    public int[] a, b;
    public Cell cell;
    public World other;
    /** Each call, with the state that it saw. */
    private final List<String> trace = new ArrayList<>();

    /** Changes much, so that a read at the wrong time shows. */
    public int poke(int v) {
        trace.add("poke " + v + " " + state());
        x += v & 1;
        y ^= 1;
        other.x -= v & 2;
        flag ^= (v & 3) == 0;
        if (a != null)
            a[1]++;
        if (cell != null)
            cell.v--;
        if (trace.size() % 4 == 0)
            a = b;
        if (v == 3)
            throw new IllegalStateException();
        return (v + trace.size()) % 4;
    }

    public boolean ask(int v) {
        return (poke(v - 8) & 1) == 0;
    }

    /** Known code that changes nothing, and is too long to be expanded. */
    public final int mix(int v) {
        for (int i = v & 3; i < 40; i += 1 + (v & 1))
            v = (v * x + y + i) % 5;
        return v;
    }

    public final int peek(int v) {
        for (int i = v & 3; i < 40; i += 1 + (v & 1))
            if ((v = (v * x + y + i) % 53) == 7)
                throw new IllegalStateException();
        return v % 4;
    }

    void scramble(Random random) {
        x = random.nextInt(4);
        y = random.nextInt(4);
        flag = random.nextBoolean();
        b = random.ints(3, 0, 4).toArray();
        a = random.nextInt(3) == 0 ? b : random.nextInt(12) == 0 ? null : random.ints(3, 0, 4).toArray();
        cell = random.nextInt(12) == 0 ? null : new Cell(random.nextInt(4));
        other = random.nextInt(3) == 0 ? this : new World();
    }

    private String state() {
        return List.of(x, y, flag, Arrays.toString(a), Arrays.toString(b), a == b,
                cell == null ? "null" : cell.v, other.x).toString();
    }

    @Override
    public String toString() {
        return state() + " after " + trace;
    }
}
