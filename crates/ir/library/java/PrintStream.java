// Streams that take output, among them System.out.

public abstract class OutputStream implements Closeable {
    public abstract void write(int value);
    public void write(byte[] bytes) { write(bytes, 0, bytes.length); }
    public void flush() {}
    public void close() {}

    public void write(byte[] bytes, int offset, int length) {
        Reader.checkSlice(offset, length, bytes.length);
        for (int i = 0; i < length; i++) write(bytes[offset + i]);
    }

    // The library's own streams override this to pass text along without turning it into bytes.
    void writeText(String text) { write(text.getBytes()); }
}

// The methods that PrintStream and PrintWriter have in common. The type parameter is the class itself.
interface Printer<T> {
    void print(String text);
    void println();
    T format(String format, Object... values);

    default void print(Object value) { print(String.valueOf(value)); }
    default void print(boolean value) { print(String.valueOf(value)); }
    default void print(char value) { print(String.valueOf(value)); }
    default void print(long value) { print(String.valueOf(value)); }
    default void print(int value) { print(String.valueOf(value)); }
    default void print(float value) { print(String.valueOf(value)); }
    default void print(double value) { print(String.valueOf(value)); }
    default void print(char[] value) { print(String.valueOf(value)); }
    default void println(Object value) { println(String.valueOf(value)); }
    default void println(boolean value) { println(String.valueOf(value)); }
    default void println(char value) { println(String.valueOf(value)); }
    default void println(long value) { println(String.valueOf(value)); }
    default void println(int value) { println(String.valueOf(value)); }
    default void println(float value) { println(String.valueOf(value)); }
    default void println(double value) { println(String.valueOf(value)); }
    default void println(char[] value) { println(String.valueOf(value)); }
    default T printf(String format, Object... values) { return format(format, values); }
    default T printf(Locale ignored, String format, Object... values) { return format(format, values); }
    default T format(Locale ignored, String format, Object... values) { return format(format, values); }

    default void println(String text) {
        print(text);
        println();
    }
}

public class PrintStream extends OutputStream implements Printer<PrintStream> {
    // Without a target, the text goes to standard output.
    private OutputStream target;
    private boolean isOpen = true;
    private boolean flushesItself;

    // Standard error is not shown, so it is made as a closed stream.
    PrintStream(boolean isOpen) { this.isOpen = isOpen; }

    public PrintStream(OutputStream target) { this(target, false); }

    public PrintStream(OutputStream target, boolean flushesItself) {
        if (target == null) throw new NullPointerException("Null output stream");
        this.target = target;
        this.flushesItself = flushesItself;
    }

    public void print(String text) { writeText(text == null ? "null" : text); }
    public void println() { writeText("\n"); }
    public void write(int value) { print((char) String.ascii((byte) value)); }
    public PrintStream append(char c) { return append(String.valueOf(c)); }

    public PrintStream append(CharSequence text) {
        print(text);
        return this;
    }

    public PrintStream format(String format, Object... values) {
        FormatField.print(this, format, values);
        return this;
    }

    public void flush() {
        if (target != null) target.flush();
    }

    public void close() {
        if (isOpen && target != null) target.close();
        isOpen = false;
    }

    void writeText(String text) {
        if (!isOpen) return;
        if (target == null) Native.write(text);
        else target.writeText(text);
        if (flushesItself) flush();
    }
}
