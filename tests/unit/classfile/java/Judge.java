import java.lang.reflect.InvocationTargetException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;

/**
 * Answers each line of FOLDER/questions with a line. "CLASS METHOD" asks what the static method
 * returns or throws; "CLASS" asks which initialisers its first use runs.
 */
public class Judge {
    private static final StringBuilder log = new StringBuilder();

    public static void initialised(String name) { log.append(name).append(' '); }

    public static void main(String[] words) throws Exception {
        URL[] folder = {Path.of(words[0]).toUri().toURL()};
        ClassLoader shared = new URLClassLoader(folder, Judge.class.getClassLoader());
        for (String line : Files.readAllLines(Path.of(words[0], "questions"))) {
            String[] question = line.split(" ");
            if (question.length == 1) {
                log.setLength(0);
                Class.forName(line, true, new URLClassLoader(folder, Judge.class.getClassLoader()));
                System.out.println(log);
            } else {
                System.out.println(call(shared.loadClass(question[0]), question[1]));
            }
        }
    }

    private static Object call(Class<?> owner, String method) throws Exception {
        try {
            return owner.getDeclaredMethod(method).invoke(null);
        } catch (InvocationTargetException thrown) {
            return thrown.getCause().getClass().getSimpleName();
        }
    }
}
