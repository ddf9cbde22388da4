// The exceptions of java.io.

public class IOException extends Exception {
    public IOException() {}
    public IOException(String message) { super(message); }
    public IOException(String message, Throwable cause) { super(message, cause); }
    public IOException(Throwable cause) { super(cause); }
}

public class FileNotFoundException extends IOException {
    public FileNotFoundException() {}
    public FileNotFoundException(String message) { super(message); }
}

public class EOFException extends IOException {
    public EOFException() {}
    public EOFException(String message) { super(message); }
}

public class UnsupportedEncodingException extends IOException {
    public UnsupportedEncodingException() {}
    public UnsupportedEncodingException(String message) { super(message); }
}

public class UncheckedIOException extends RuntimeException {
    public UncheckedIOException(IOException cause) { super(cause); }
    public UncheckedIOException(String message, IOException cause) { super(message, cause); }
    public IOException getCause() { return (IOException) super.getCause(); }
}
