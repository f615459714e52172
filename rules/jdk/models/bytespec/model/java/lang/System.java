package bytespec.model.java.lang;

import bytespec.model.Ghost;

final class System {
    static void arraycopy(Object src, int srcPos, Object dest, int destPos, int length) {
        Class<?> from = src.getClass(), to = dest.getClass();
        if (src instanceof Object[] ? !(dest instanceof Object[]) : from != to || !from.isArray())
            throw new ArrayStoreException(Ghost.message());
        if (srcPos < 0 || destPos < 0 || length < 0 || length > Ghost.length(src) - srcPos
                || length > Ghost.length(dest) - destPos)
            throw new ArrayIndexOutOfBoundsException(Ghost.message());
        if (src instanceof Object[] source && !to.isAssignableFrom(from))
            copyChecked(source, srcPos, (Object[]) dest, destPos, length);
        else
            Ghost.copy(src, srcPos, dest, destPos, length);
    }

    /** The arrays differ in class, so they do not overlap. */
    private static void copyChecked(Object[] src, int srcPos, Object[] dest, int destPos, int length) {
        for (int i = 0; i < length; i++) dest[destPos + i] = src[srcPos + i];
    }
}
