// The root of everything that can be thrown, and the exceptions that the machine itself raises.

public class Throwable implements Serializable {
    String message;
    private Throwable cause;
    private boolean causeIsSet;
    private Throwable[] suppressed;

    public Throwable() {}
    public Throwable(String message) { this.message = message; }
    public Throwable(Throwable cause) { this(cause == null ? null : cause.toString(), cause); }

    public Throwable(String message, Throwable cause) {
        this.message = message;
        this.cause = cause;
        causeIsSet = true;
    }

    public String getMessage() { return message; }
    public String getLocalizedMessage() { return getMessage(); }
    public Throwable getCause() { return cause; }
    public Throwable fillInStackTrace() { return this; }
    public final Throwable[] getSuppressed() { return suppressed == null ? new Throwable[0] : suppressed.clone(); }

    // The trace goes to standard error, which is not shown.
    public void printStackTrace() {}

    public Throwable initCause(Throwable cause) {
        if (causeIsSet) {
            throw new IllegalStateException("Can't overwrite cause with " + (cause == null ? "a null" : cause), this);
        }
        if (cause == this) throw new IllegalArgumentException("Self-causation not permitted", this);
        this.cause = cause;
        causeIsSet = true;
        return this;
    }

    public final void addSuppressed(Throwable other) {
        if (other == this) throw new IllegalArgumentException("Self-suppression not permitted", other);
        if (other == null) throw new NullPointerException("Cannot suppress a null exception.");
        int count = suppressed == null ? 0 : suppressed.length;
        Throwable[] longer = new Throwable[count + 1];
        for (int i = 0; i < count; i++) longer[i] = suppressed[i];
        longer[count] = other;
        suppressed = longer;
    }

    public String toString() {
        String detail = getLocalizedMessage();
        return detail == null ? getClass().getName() : getClass().getName() + ": " + detail;
    }
}

class Crashes {
    static RuntimeException nullPointer() { return new NullPointerException(); }
    static RuntimeException divisionByZero() { return new ArithmeticException("/ by zero"); }
    static RuntimeException negativeSize(int size) { return new NegativeArraySizeException(String.valueOf(size)); }
    static RuntimeException badCast() { return new ClassCastException(); }

    // An exception that is on its way out of a try with resources is not replaced by one from close.
    public static void closeAfter(AutoCloseable resource, Throwable pending) {
        try {
            if (resource != null) resource.close();
        } catch (Throwable later) {
            pending.addSuppressed(later);
        }
    }

    static RuntimeException badIndex(int index, int length) {
        return new ArrayIndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
    }

    static RuntimeException badToken() {
        if (StandardInput.skipWhiteSpace()) return new InputMismatchException();
        return new NoSuchElementException();
    }
}
