import static org.objectweb.asm.Opcodes.*;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes FOLDER/Condy.class, whose methods load dynamic constants, as javac itself never does. */
public class WriteConstants {
    private static final String OBJECT = "Ljava/lang/Object;", STRING = "Ljava/lang/String;", CLASS = "Ljava/lang/Class;";
    private static final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

    public static void main(String[] words) throws Exception {
        writer.visit(V11, ACC_PUBLIC, "Condy", null, "java/lang/Object", null);
        var largest = constant("MAX_VALUE", "J", "getStaticFinal", "", OBJECT);
        var table = call("[I", "table", "(I)[I", 3);
        gives("nothing", constant("x", STRING, "nullConstant", "", OBJECT));
        gives("largest", largest);
        gives("declaredElsewhere", constant("MIN_RADIX", "I", "getStaticFinal", CLASS, OBJECT, Type.getType(Character.class)));
        gives("widened", constant("x", "J", "explicitCast", OBJECT, OBJECT, 7));
        gives("nested", call("J", "less", "(JJ)J", largest, 5));
        method("primitive", "()" + STRING, code -> {
            code.visitLdcInsn(constant("I", CLASS, "primitiveClass", "", CLASS));
            code.visitMethodInsn(INVOKEVIRTUAL, "java/lang/Class", "getName", "()" + STRING, false);
        });
        method("ordinal", "()I", code -> {
            code.visitLdcInsn(constant("MAY", "Ljava/time/Month;", "enumConstant", "", "Ljava/lang/Enum;"));
            code.visitMethodInsn(INVOKEVIRTUAL, "java/time/Month", "ordinal", "()I", false);
        });
        method("madeOnce", "(I)I", code -> {
            code.visitLdcInsn(table);
            code.visitInsn(ICONST_0);
            code.visitVarInsn(ILOAD, 0);
            code.visitInsn(IASTORE);
            code.visitLdcInsn(table);
            code.visitInsn(ICONST_0);
            code.visitInsn(IALOAD);
        });
        method(ACC_PRIVATE, "table", "(I)[I", code -> {
            code.visitVarInsn(ILOAD, 0);
            code.visitIntInsn(NEWARRAY, T_INT);
        });
        method(ACC_PRIVATE, "less", "(JJ)J", code -> {
            code.visitVarInsn(LLOAD, 0);
            code.visitVarInsn(LLOAD, 2);
            code.visitInsn(LSUB);
        });
        Files.write(Files.createDirectories(Path.of(words[0])).resolve("Condy.class"), writer.toByteArray());
    }

    /** The bootstrap method takes `extra` after the look-up, name and type, and gives `result`. */
    private static ConstantDynamic constant(String name, String type, String bootstrap, String extra, String result, Object... arguments) {
        String descriptor = "(Ljava/lang/invoke/MethodHandles$Lookup;" + STRING + CLASS + extra + ")" + result;
        return new ConstantDynamic(name, type, new Handle(H_INVOKESTATIC, "java/lang/invoke/ConstantBootstraps", bootstrap, descriptor, false), arguments);
    }

    private static ConstantDynamic call(String type, String name, String descriptor, Object... arguments) {
        Object[] all = new Object[arguments.length + 1];
        all[0] = new Handle(H_INVOKESTATIC, "Condy", name, descriptor, false);
        System.arraycopy(arguments, 0, all, 1, arguments.length);
        return constant("x", type, "invoke", "Ljava/lang/invoke/MethodHandle;[" + OBJECT, OBJECT, all);
    }

    private static void gives(String name, ConstantDynamic constant) {
        method(name, "()" + constant.getDescriptor(), code -> code.visitLdcInsn(constant));
    }

    private static void method(String name, String descriptor, Consumer<MethodVisitor> body) {
        method(ACC_PUBLIC, name, descriptor, body);
    }

    private static void method(int access, String name, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(access | ACC_STATIC, name, descriptor, null, null);
        body.accept(code);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }
}
