package bytespec.model.java.util;

import static bytespec.model.Texts.check;

/** The checks of bounds, without the machinery that words their messages. */
final class Objects {
    static int checkIndex(int index, int length) {
        check(index >= 0 && index < length);
        return index;
    }

    static int checkFromToIndex(int fromIndex, int toIndex, int length) {
        check(fromIndex >= 0 && fromIndex <= toIndex && toIndex <= length);
        return fromIndex;
    }

    static int checkFromIndexSize(int fromIndex, int size, int length) {
        check(fromIndex >= 0 && size >= 0 && length >= 0 && size <= length - fromIndex);
        return fromIndex;
    }

    static long checkIndex(long index, long length) {
        check(index >= 0 && index < length);
        return index;
    }

    static long checkFromToIndex(long fromIndex, long toIndex, long length) {
        check(fromIndex >= 0 && fromIndex <= toIndex && toIndex <= length);
        return fromIndex;
    }

    static long checkFromIndexSize(long fromIndex, long size, long length) {
        check(fromIndex >= 0 && size >= 0 && length >= 0 && size <= length - fromIndex);
        return fromIndex;
    }
}
