import static org.objectweb.asm.Opcodes.*;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;

/**
 * {@code Shapes FOLDER TOTAL SIZE...} writes FOLDER/SHAPE/SIZE/Generated.class, whose methods have
 * about SIZE bytes of code each, and TOTAL bytes in all. Each is {@code static int f(int x)}.
 */
public final class Shapes {
  private static final int NESTING = 16;

  private static final Map<String, ObjIntConsumer<MethodVisitor>> SHAPES =
      Map.of(
          "straight-line", Shapes::straightLine,
          "ifs-in-a-row", Shapes::ifsInARow,
          "nested-loops", Shapes::nestedLoops,
          "big-switch", Shapes::bigSwitch,
          "array-initialiser", Shapes::arrayInitialiser,
          "many-locals", Shapes::manyLocals);

  public static void main(String[] args) throws IOException {
    int total = Integer.parseInt(args[1]);
    for (var shape : SHAPES.entrySet()) {
      for (String size : Arrays.copyOfRange(args, 2, args.length)) {
        Path folder = Files.createDirectories(Path.of(args[0], shape.getKey(), size));
        byte[] bytes = generate(shape.getValue(), Integer.parseInt(size), total);
        Files.write(folder.resolve("Generated.class"), bytes);
      }
    }
  }

  private static byte[] generate(ObjIntConsumer<MethodVisitor> shape, int size, int total) {
    var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    writer.visit(V1_5, ACC_PUBLIC, "Generated", null, "java/lang/Object", null);
    for (int i = 0; i < total / size; i++) {
      MethodVisitor code = writer.visitMethod(ACC_STATIC, "f" + i, "(I)I", null, null);
      shape.accept(code, size);
      returnX(code);
      code.visitMaxs(0, 0);
    }
    return writer.toByteArray();
  }

  private static void returnX(MethodVisitor code) {
    code.visitVarInsn(ILOAD, 0);
    code.visitInsn(IRETURN);
  }

  /** x ^= value, in 6 bytes. */
  private static void mix(MethodVisitor code, int value) {
    code.visitVarInsn(ILOAD, 0);
    code.visitIntInsn(SIPUSH, value);
    code.visitInsn(IXOR);
    code.visitVarInsn(ISTORE, 0);
  }

  private static void straightLine(MethodVisitor code, int size) {
    IntStream.range(0, size / 6).forEach(i -> mix(code, i));
  }

  private static void ifsInARow(MethodVisitor code, int size) {
    for (int i = 0; i < size / 10; i++) {
      var skip = new Label();
      code.visitVarInsn(ILOAD, 0);
      code.visitJumpInsn(IFLT, skip);
      mix(code, i);
      code.visitLabel(skip);
    }
  }

  private static void nestedLoops(MethodVisitor code, int size) {
    IntStream.range(0, size / (15 * NESTING + 6)).forEach(i -> nest(code, 1, i));
  }

  /** for (int counter = 0; counter < x; counter++), in 15 bytes at most. */
  private static void nest(MethodVisitor code, int counter, int value) {
    if (counter > NESTING) {
      mix(code, value);
      return;
    }
    Label test = new Label(), end = new Label();
    code.visitInsn(ICONST_0);
    code.visitVarInsn(ISTORE, counter);
    code.visitLabel(test);
    code.visitVarInsn(ILOAD, counter);
    code.visitVarInsn(ILOAD, 0);
    code.visitJumpInsn(IF_ICMPGE, end);
    nest(code, counter + 1, value);
    code.visitIincInsn(counter, 1);
    code.visitJumpInsn(GOTO, test);
    code.visitLabel(end);
  }

  private static void bigSwitch(MethodVisitor code, int size) {
    Label[] cases = IntStream.range(0, size / 12).mapToObj(i -> new Label()).toArray(Label[]::new);
    var otherwise = new Label();
    code.visitVarInsn(ILOAD, 0);
    code.visitTableSwitchInsn(0, cases.length - 1, otherwise, cases);
    for (int i = 0; i < cases.length; i++) {
      code.visitLabel(cases[i]);
      mix(code, i);
      returnX(code);
    }
    code.visitLabel(otherwise);
  }

  private static void arrayInitialiser(MethodVisitor code, int size) {
    code.visitIntInsn(SIPUSH, size / 8);
    code.visitIntInsn(NEWARRAY, T_INT);
    for (int i = 0; i < size / 8; i++) {
      code.visitInsn(DUP);
      code.visitIntInsn(SIPUSH, i);
      code.visitIntInsn(SIPUSH, -i);
      code.visitInsn(IASTORE);
    }
    code.visitFieldInsn(PUTSTATIC, "Generated", "table", "[I");
  }

  /** All of them live at once. Their numbers start where every access is wide. */
  private static void manyLocals(MethodVisitor code, int size) {
    int first = 256, count = size / 14;
    for (int i = 0; i < count; i++) {
      code.visitIntInsn(SIPUSH, i);
      code.visitVarInsn(ISTORE, first + i);
    }
    for (int i = 0; i < count; i++) {
      code.visitVarInsn(ILOAD, 0);
      code.visitVarInsn(ILOAD, first + i);
      code.visitInsn(IXOR);
      code.visitVarInsn(ISTORE, 0);
    }
  }
}
