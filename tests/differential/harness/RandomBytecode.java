import static org.objectweb.asm.Opcodes.*;

import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * A random class that no compiler would emit, fixed by its seed. Its blocks jump anywhere, so loops
 * are often irreducible; values stay on the stack across them; handlers cover and enter any block;
 * and there are subroutines. Its version needs no stack maps.
 */
final class RandomBytecode {
    private static final Type INT = RandomInstructions.INT, LONG = RandomInstructions.LONG, ARRAY = RandomInstructions.ARRAY;
    /** Counts down at each backward jump, so that every call ends. */
    private static final int JUMPS_LEFT = RandomInstructions.FIRST_FREE;

    private final Dice dice;
    private final MethodVisitor code;
    private final RandomInstructions instructions;
    /** What is on the stack between blocks. */
    private final List<Type> shape;
    private final List<Label> blocks, subroutines, handlers;
    /** Whether each subroutine calls the next. The verifier then lets blocks call only the first. */
    private final boolean nested;
    private final Label exit = new Label();

    private RandomBytecode(Dice dice, MethodVisitor code, String owner) {
        this.dice = dice;
        this.code = code;
        instructions = new RandomInstructions(dice, code, owner);
        shape = Stream.generate(() -> dice.of(RandomInstructions.TYPES)).limit(dice.below(4)).toList();
        blocks = labels(dice.between(2, 7));
        subroutines = labels(dice.of(0, 0, 1, 2));
        nested = dice.percent(50);
        handlers = labels(dice.of(0, 1, 1, 2));
    }

    private static List<Label> labels(int count) { return Stream.generate(Label::new).limit(count).toList(); }

    static byte[] classFile(String name, long seed) {
        var dice = new Dice(seed);
        var writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
        writer.visit(dice.of(V1_1, V1_4, V1_5), ACC_PUBLIC | ACC_SUPER, name, null, "java/lang/Object", null);
        for (String type : RandomInstructions.NARROW) {
            writer.visitField(ACC_STATIC, "field" + type, type, null, dice.percent(50) ? 1 : null);
            identity(writer.visitMethod(ACC_STATIC, "as" + type, "(I)" + type, null, null));
            identity(writer.visitMethod(ACC_STATIC, "from" + type, "(" + type + ")I", null, null));
        }
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC | ACC_STATIC, "run", RandomInstructions.PARAMETERS + "J", null, null);
        new RandomBytecode(dice, code, name).body();
        return writer.toByteArray();
    }

    private static void identity(MethodVisitor code) {
        code.visitVarInsn(ILOAD, 0);
        code.visitInsn(IRETURN);
        code.visitMaxs(0, 0);
    }

    private void body() {
        handlers.forEach(this::cover);
        code.visitIntInsn(BIPUSH, dice.between(2, 20));
        code.visitVarInsn(ISTORE, JUMPS_LEFT);
        instructions.reshape(shape);
        if (dice.percent(60)) branch(dice.of(blocks));
        for (int index = 0; index < blocks.size(); index++) block(index);
        epilogue();
        handlers.forEach(this::handler);
        for (int index = 0; index < subroutines.size(); index++) subroutine(index);
        code.visitMaxs(0, 0);
    }

    private void cover(Label handler) {
        int first = dice.below(blocks.size()), end = dice.between(first + 1, blocks.size());
        code.visitTryCatchBlock(blocks.get(first), end == blocks.size() ? exit : blocks.get(end), handler,
                dice.of(null, "java/lang/RuntimeException", "java/lang/ArithmeticException", "java/lang/IndexOutOfBoundsException"));
    }

    private void start(Label label, List<Type> stack) {
        code.visitLabel(label);
        instructions.stack.clear();
        instructions.stack.addAll(stack);
    }

    private void compute() {
        instructions.emit(dice.between(1, 7));
        instructions.reshape(shape);
    }

    private void block(int index) {
        start(blocks.get(index), shape);
        code.visitInsn(NOP);
        compute();
        if (!subroutines.isEmpty() && dice.percent(50)) code.visitJumpInsn(JSR, nested ? subroutines.get(0) : dice.of(subroutines));
        List<Label> targets = Stream.generate(() -> dice.of(blocks)).limit(dice.percent(20) ? 3 : 1).toList();
        if (targets.stream().anyMatch(target -> blocks.indexOf(target) <= index)) countJump();
        if (targets.size() > 1) choose(targets);
        else if (dice.percent(80)) branch(targets.get(0));
        else if (dice.percent(50)) code.visitJumpInsn(GOTO, targets.get(0));
        else if (!handlers.isEmpty()) enterHandler();
    }

    private void countJump() {
        code.visitIincInsn(JUMPS_LEFT, -1);
        code.visitVarInsn(ILOAD, JUMPS_LEFT);
        code.visitJumpInsn(IFLE, exit);
    }

    private void branch(Label target) {
        Type type = dice.percent(85) ? INT : ARRAY;
        boolean compares = dice.percent(55);
        if (!shape.isEmpty() && instructions.top().equals(type) && dice.percent(60)) code.visitInsn(DUP);
        else load(type);
        if (compares) load(type);
        if (type.equals(INT)) code.visitJumpInsn((compares ? IF_ICMPEQ : IFEQ) + dice.below(6), target);
        else code.visitJumpInsn((compares ? IF_ACMPEQ : IFNULL) + dice.below(2), target);
    }

    /** Pushes a value for the next instruction to consume. */
    private void load(Type type) {
        instructions.push(type);
        instructions.pop();
    }

    private void choose(List<Label> targets) {
        load(INT);
        Label[] cases = {targets.get(1), targets.get(2)};
        int low = dice.of(-1, 0, 1, Integer.MAX_VALUE - 1, Integer.MIN_VALUE);
        if (dice.percent(50)) code.visitTableSwitchInsn(low, low + 1, targets.get(0), cases);
        else code.visitLookupSwitchInsn(targets.get(0), new int[] {Math.min(low, 1), 2}, cases);
    }

    /** By a plain jump, with no exception. */
    private void enterHandler() {
        instructions.reshape(List.of());
        code.visitInsn(ACONST_NULL);
        code.visitJumpInsn(GOTO, dice.of(handlers));
    }

    private void handler(Label label) {
        start(label, List.of());
        if (dice.percent(15)) {
            code.visitIincInsn(0, 1);
            code.visitInsn(ATHROW);
            return;
        }
        code.visitInsn(POP);
        compute();
        countJump();
        code.visitJumpInsn(GOTO, dice.of(blocks));
    }

    private void subroutine(int index) {
        int address = JUMPS_LEFT + 1 + index;
        start(subroutines.get(index), shape);
        code.visitVarInsn(ASTORE, address);
        compute();
        if (nested && index + 1 < subroutines.size()) code.visitJumpInsn(JSR, subroutines.get(index + 1));
        if (dice.percent(30)) branch(exit);
        code.visitVarInsn(RET, address);
    }

    /** Returns a digest of the stack and the variables. */
    private void epilogue() {
        start(exit, shape);
        code.visitInsn(LCONST_0);
        code.visitVarInsn(LSTORE, RandomInstructions.SCRATCH);
        while (!instructions.stack.isEmpty()) digest(instructions.pop());
        for (Type type : List.of(INT, LONG, RandomInstructions.REAL))
            for (int slot : RandomInstructions.SLOTS.get(type)) {
                code.visitVarInsn(type.getOpcode(ILOAD), slot);
                digest(type);
            }
        code.visitVarInsn(LLOAD, RandomInstructions.SCRATCH);
        code.visitInsn(LRETURN);
    }

    private void digest(Type type) {
        if (type.equals(ARRAY)) code.visitInsn(ARRAYLENGTH);
        if (!type.equals(LONG)) code.visitInsn(type.getSize() == 1 ? I2L : D2L);
        code.visitVarInsn(LLOAD, RandomInstructions.SCRATCH);
        code.visitLdcInsn(31L);
        code.visitInsn(LMUL);
        code.visitInsn(LADD);
        code.visitVarInsn(LSTORE, RandomInstructions.SCRATCH);
    }
}
