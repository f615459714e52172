package bytespec.model.java.lang;

final class StringBuffer extends AbstractStringBuilder {}
