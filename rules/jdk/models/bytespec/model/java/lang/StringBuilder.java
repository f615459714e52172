package bytespec.model.java.lang;

final class StringBuilder extends AbstractStringBuilder {}
