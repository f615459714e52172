import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Random;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Does what a Markdown specification of Subject says, to the letter, and compares with the JVM. */
public final class Reader {
    private static final Pattern HEADING = Pattern.compile("`\\w+ Subject\\.(m\\d+)\\("),
            LINE = Pattern.compile("- \\*\\*([\\d.]+)\\.\\*\\* (.*)");
    private static final int INPUTS = 25;

    public static void main(String[] args) throws Exception {
        int right = 0, wrong = 0, unread = 0;
        for (String section : Files.readString(Path.of(args[0])).split("### ")) {
            Matcher heading = HEADING.matcher(section);
            if (!heading.lookingAt())
                continue;
            try {
                if (agrees(heading.group(1), new Steps(linesOf(section)).block("")))
                    right++;
                else
                    wrong++;
            } catch (Expressions.Unreadable e) {
                System.out.println("unread " + heading.group(1) + ": " + e.getMessage());
                unread++;
            }
        }
        System.out.println(right + " right, " + wrong + " wrong, " + unread + " unread");
        System.exit(wrong == 0 && right >= 4 * unread && right > 0 ? 0 : 1);
    }

    private static Deque<Steps.Line> linesOf(String section) {
        Deque<Steps.Line> lines = new ArrayDeque<>();
        for (Matcher line = LINE.matcher(section); line.find();)
            lines.add(new Steps.Line(line.group(1), line.group(2).replaceAll("[`\\\\]", "")));
        return lines;
    }

    private interface Attempt {
        Object on(World world, int p, int q);
    }

    private static boolean agrees(String method, Consumer<Run> steps) {
        for (int seed = 0; seed < INPUTS; seed++) {
            String real = outcome(seed, (world, p, q) ->
                    Run.reflect(() -> world.getClass().getMethod(method, int.class, int.class).invoke(world, p, q)));
            String told = outcome(seed, (world, p, q) -> {
                steps.accept(new Run(world, p, q));
                return null;
            });
            if (!real.equals(told)) {
                System.out.println("wrong " + method + " on input " + seed + "\n  JVM:     " + real + "\n  English: " + told);
                return false;
            }
        }
        return true;
    }

    private static String outcome(int seed, Attempt attempt) {
        Random random = new Random(seed * 7919L);
        World world = (World) Run.reflect(() -> Class.forName("Subject").getConstructor().newInstance());
        world.scramble(random);
        int p = random.nextInt(5) - 1, q = random.nextInt(4);
        String start = "from " + world + " with p = " + p + " and q = " + q + ", ";
        try {
            return start + "returns " + attempt.on(world, p, q) + " and leaves " + world;
        } catch (Run.Jump jump) {
            Object value = jump.value instanceof Throwable ? jump.value.getClass() : jump.value;
            return start + jump.kind + " " + value + " and leaves " + world;
        } catch (RuntimeException e) {
            return "cannot be followed: " + e;
        }
    }
}
