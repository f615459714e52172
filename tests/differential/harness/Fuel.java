import java.util.HashSet;
import java.util.Set;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/**
 * Bounds a call on the JVM by a count, so that which calls are judged does not depend on the
 * machine. Metered code burns a unit on entering a method and before each backward jump.
 */
public final class Fuel {
    static long left;

    private Fuel() {}

    public static void burn() {
        if (--left < 0) throw new Error("out of fuel");
    }

    static byte[] metered(byte[] classFile) {
        var writer = new ClassWriter(0);
        new ClassReader(classFile).accept(new ClassVisitor(Opcodes.ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(int access, String name, String type, String generic, String[] thrown) {
                return new Meter(super.visitMethod(access, name, type, generic, thrown));
            }
        }, 0);
        return writer.toByteArray();
    }

    private static final class Meter extends MethodVisitor {
        private final Set<Label> passed = new HashSet<>();

        Meter(MethodVisitor next) { super(Opcodes.ASM9, next); }

        private void burn() { super.visitMethodInsn(Opcodes.INVOKESTATIC, "Fuel", "burn", "()V", false); }

        @Override
        public void visitCode() {
            super.visitCode();
            burn();
        }

        @Override
        public void visitLabel(Label label) {
            super.visitLabel(label);
            passed.add(label);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            if (passed.contains(target)) burn();
            super.visitJumpInsn(opcode, target);
        }
    }
}
