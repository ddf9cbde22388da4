// The exceptions of java.util.

public class NoSuchElementException extends RuntimeException {
    public NoSuchElementException() {}
    public NoSuchElementException(String message) { super(message); }
    public NoSuchElementException(String message, Throwable cause) { super(message, cause); }
    public NoSuchElementException(Throwable cause) { super(cause); }
}

public class InputMismatchException extends NoSuchElementException {
    public InputMismatchException() {}
    public InputMismatchException(String message) { super(message); }
}

public class ConcurrentModificationException extends RuntimeException {
    public ConcurrentModificationException() {}
    public ConcurrentModificationException(String message) { super(message); }
    public ConcurrentModificationException(String message, Throwable cause) { super(message, cause); }
    public ConcurrentModificationException(Throwable cause) { super(cause); }
}

public class EmptyStackException extends RuntimeException {}

public class IllegalFormatException extends IllegalArgumentException {
    IllegalFormatException(String message) { super(message); }
}

public class UnknownFormatConversionException extends IllegalFormatException {
    public UnknownFormatConversionException(String conversion) { super("Conversion = '" + conversion + "'"); }
}

public class MissingFormatArgumentException extends IllegalFormatException {
    public MissingFormatArgumentException(String specifier) { super("Format specifier '" + specifier + "'"); }
}

public class MissingFormatWidthException extends IllegalFormatException {
    public MissingFormatWidthException(String specifier) { super(specifier); }
}

public class IllegalFormatConversionException extends IllegalFormatException {
    public IllegalFormatConversionException(char conversion, Class<?> type) {
        super(conversion + " != " + type.getName());
    }
}

public class IllegalFormatPrecisionException extends IllegalFormatException {
    public IllegalFormatPrecisionException(int precision) { super(String.valueOf(precision)); }
}

public class IllegalFormatWidthException extends IllegalFormatException {
    public IllegalFormatWidthException(int width) { super(String.valueOf(width)); }
}

public class IllegalFormatCodePointException extends IllegalFormatException {
    public IllegalFormatCodePointException(int codePoint) { super("Code point = 0x" + Integer.toHexString(codePoint)); }
}

public class IllegalFormatFlagsException extends IllegalFormatException {
    public IllegalFormatFlagsException(String flags) { super("Flags = '" + flags + "'"); }
}

public class DuplicateFormatFlagsException extends IllegalFormatException {
    public DuplicateFormatFlagsException(String flags) { super("Flags = '" + flags + "'"); }
}

public class FormatFlagsConversionMismatchException extends IllegalFormatException {
    public FormatFlagsConversionMismatchException(String flags, char conversion) {
        super("Conversion = " + conversion + ", Flags = " + flags);
    }
}
