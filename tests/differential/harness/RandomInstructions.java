import static org.objectweb.asm.Opcodes.*;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Random straight-line bytecode, which keeps track of the types on the operand stack. */
final class RandomInstructions {
    static final Type INT = Type.INT_TYPE, LONG = Type.LONG_TYPE, REAL = Type.DOUBLE_TYPE, ARRAY = Type.getType("[I");
    static final List<Type> TYPES = List.of(INT, INT, INT, LONG, ARRAY, REAL);
    /** The parameters, which are also the variables. */
    static final String PARAMETERS = "(IIIJ[I[ID[B[Z)";
    static final Map<Type, List<Integer>> SLOTS = Map.of(INT, List.of(0, 1, 2), LONG, List.of(3), ARRAY, List.of(5, 6), REAL, List.of(7));
    static final int BYTES = 9, BOOLEANS = 10, SCRATCH = 11, FIRST_FREE = 13;
    /** The types of the static fields, and of the methods that return their argument unnarrowed. */
    static final List<String> NARROW = List.of("Z", "B", "C", "S", "I");

    private final Dice dice;
    private final MethodVisitor code;
    private final String owner;
    final List<Type> stack = new ArrayList<>();

    RandomInstructions(Dice dice, MethodVisitor code, String owner) {
        this.dice = dice;
        this.code = code;
        this.owner = owner;
    }

    void emit(int count) {
        for (int i = 0; i < count; i++) {
            if (stack.size() > 6 || !stack.isEmpty() && dice.percent(15)) store();
            else if (stack.isEmpty() || dice.percent(20)) push(dice.of(TYPES));
            else if (dice.percent(30)) shuffle();
            else if (dice.percent(8)) code.visitIincInsn(dice.of(SLOTS.get(INT)), dice.of(1, -1, 2, 300, -32768));
            else if (dice.percent(6)) passThroughScratch();
            else operate(top());
        }
    }

    /** Leaves exactly these types on the stack, keeping the values that fit. */
    void reshape(List<Type> shape) {
        while (stack.size() > shape.size() || !stack.equals(shape.subList(0, stack.size()))) store();
        shape.subList(stack.size(), shape.size()).forEach(this::push);
    }

    void push(Type type) {
        if (type.equals(ARRAY) || dice.percent(70)) code.visitVarInsn(type.getOpcode(ILOAD), dice.of(SLOTS.get(type)));
        else if (type.equals(INT)) code.visitLdcInsn(dice.of(0, 1, 2, -1, 3, 255, Integer.MAX_VALUE, Integer.MIN_VALUE));
        else if (type.equals(LONG)) code.visitLdcInsn(dice.of(0L, 1L, -3L, Long.MIN_VALUE));
        else code.visitLdcInsn(dice.of(-0.0, 0.5, Double.NaN));
        stack.add(type);
    }

    Type top() { return stack.get(stack.size() - 1); }

    Type pop() { return stack.remove(stack.size() - 1); }

    private void store() {
        Type type = pop();
        code.visitVarInsn(type.getOpcode(ISTORE), dice.of(SLOTS.get(type)));
    }

    /** One pair of slots holds values of every type in turn. */
    private void passThroughScratch() {
        int slot = SCRATCH + (top().getSize() == 1 ? dice.below(2) : 0);
        code.visitVarInsn(top().getOpcode(ISTORE), slot);
        code.visitInsn(NOP);
        code.visitVarInsn(top().getOpcode(ILOAD), slot);
    }

    /** The index on the stack under its top `words` words, or -1 if that is inside a value. */
    private int under(int words) {
        int index = stack.size();
        while (words > 0 && index > 0) words -= stack.get(--index).getSize();
        return words == 0 ? index : -1;
    }

    private void shuffle() {
        int words = dice.between(1, 2), skipped = dice.between(0, 2), from = under(words), to = under(words + skipped);
        if (from < 0 || to < 0) return;
        if (words == 1 && skipped == 1 && dice.percent(50)) {
            code.visitInsn(SWAP);
            stack.add(to, pop());
        } else if (skipped == 0 && dice.percent(30)) {
            code.visitInsn(words == 1 ? POP : POP2);
            stack.subList(from, stack.size()).clear();
        } else {
            code.visitInsn((words == 1 ? DUP : DUP2) + skipped);
            stack.addAll(to, List.copyOf(stack.subList(from, stack.size())));
        }
    }

    private void apply(int opcode, int operands, Type... results) {
        code.visitInsn(opcode);
        for (int i = 0; i < operands; i++) pop();
        stack.addAll(List.of(results));
    }

    private void operate(Type type) {
        if (type.equals(ARRAY)) access();
        else if (type.equals(INT) && dice.percent(25)) narrow();
        else if (dice.percent(25)) convert(type);
        else arithmetic(type);
    }

    private void arithmetic(Type type) {
        if (stack.size() < 2 || !stack.get(stack.size() - 2).equals(type)) push(type);
        if (!type.equals(INT) && dice.percent(25)) apply(type.equals(LONG) ? LCMP : dice.of(DCMPL, DCMPG), 2, INT);
        else if (type.equals(INT) && dice.percent(15)) apply(dice.of(ISHL, ISHR, IUSHR), 2, INT);
        else if (!type.equals(REAL) && dice.percent(25)) apply(type.getOpcode(dice.of(IAND, IOR, IXOR)), 2, type);
        else apply(type.getOpcode(dice.percent(10) ? dice.of(IDIV, IREM) : dice.of(IADD, IADD, ISUB, IMUL)), 2, type);
    }

    private void convert(Type type) {
        if (!type.equals(INT)) apply(type.equals(LONG) ? L2I : D2I, 1, INT);
        else if (dice.percent(50)) apply(dice.of(I2B, I2C, I2S, INEG), 1, INT);
        else if (dice.percent(70)) apply(I2L, 1, LONG);
        else apply(I2D, 1, REAL);
    }

    private void access() {
        if (dice.percent(25)) {
            apply(ARRAYLENGTH, 1, INT);
            return;
        }
        push(INT);
        if (dice.percent(85)) {
            apply(ICONST_1, 0, INT);
            apply(IAND, 2, INT);
        }
        boolean stores = dice.percent(50);
        if (stores) push(INT);
        if (stores) apply(IASTORE, 3);
        else apply(IALOAD, 2, INT);
    }

    /** Hands an int to a narrower place, without the cast that javac would put first. */
    private void narrow() {
        String type = dice.of(NARROW);
        switch (dice.below(4)) {
            case 0 -> code.visitMethodInsn(INVOKESTATIC, owner, "as" + type, "(I)" + type, false);
            case 1 -> code.visitMethodInsn(INVOKESTATIC, owner, "from" + type, "(" + type + ")I", false);
            case 2 -> {
                code.visitFieldInsn(PUTSTATIC, owner, "field" + type, type);
                String read = dice.percent(70) ? type : dice.of(NARROW);
                code.visitFieldInsn(GETSTATIC, owner, "field" + read, read);
            }
            default -> {
                code.visitVarInsn(ALOAD, dice.of(BYTES, BOOLEANS));
                for (int opcode : List.of(DUP_X1, SWAP, ICONST_0, SWAP, BASTORE, ICONST_0, BALOAD)) code.visitInsn(opcode);
            }
        }
    }
}
