import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeMap;
import java.util.Map;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;

/** The two compilers, which lay out loops, switches and handlers differently. */
enum Compiler {
    JAVAC, ECJ;

    void compile(List<Path> sources, Path classes) throws IOException, InterruptedException {
        if (this == JAVAC) {
            Map<Path, String> errors = javac(sources, classes);
            if (!errors.isEmpty()) throw new IOException(String.join("\n", errors.values()));
            return;
        }
        var command = new ArrayList<>(List.of("ecj", "-17", "-proc:none", "-g:none", "-nowarn", "-encoding", "UTF-8",
                "-d", classes.toString()));
        sources.forEach(source -> command.add(source.toString()));
        if (new ProcessBuilder(command).inheritIO().start().waitFor() != 0) throw new IOException("ecj failed");
    }

    /** The first error of each source that has one. */
    static Map<Path, String> javac(List<Path> sources, Path classes) throws IOException {
        var compiler = ToolProvider.getSystemJavaCompiler();
        var diagnostics = new DiagnosticCollector<JavaFileObject>();
        var options = List.of("-g", "-proc:none", "-source", "17", "-target", "17", "-Xmaxerrs", "100000", "-d",
                Files.createDirectories(classes).toString());
        var errors = new TreeMap<Path, String>();
        try (var files = compiler.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            compiler.getTask(null, files, diagnostics, options, null, files.getJavaFileObjectsFromPaths(sources)).call();
            for (var diagnostic : diagnostics.getDiagnostics())
                if (diagnostic.getKind() == Diagnostic.Kind.ERROR)
                    errors.putIfAbsent(files.asPath(diagnostic.getSource()), diagnostic.toString());
        }
        return errors;
    }
}
