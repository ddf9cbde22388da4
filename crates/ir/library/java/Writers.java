// Writers and buffers. As in Java, text that is never flushed is lost.

public abstract class Writer implements Closeable {
    public abstract void write(String text);
    public abstract void flush();
    public void write(int c) { write(String.valueOf((char) c)); }
    public void write(char[] units) { write(String.valueOf(units)); }
    public void write(String text, int offset, int length) { write(text.substring(offset, offset + length)); }
    public Writer append(char c) { return append(String.valueOf(c)); }

    public void write(char[] units, int offset, int length) {
        Reader.checkSlice(offset, length, units.length);
        write(String.of(units, offset, length));
    }

    public Writer append(CharSequence text) {
        write(String.valueOf(text));
        return this;
    }
}

// A queue of text that waits for a flush. It keeps the strings themselves, so no character is copied.
class HeldText {
    static final int USUAL_CAPACITY = 8192;

    int length;
    private String[] pieces = new String[16];
    private int oldest;
    private int count;

    void add(String text) {
        if (text.isEmpty()) return;
        if (count == pieces.length) {
            count -= oldest;
            String[] roomier = new String[2 * count + 16];
            for (int i = 0; i < count; i++) roomier[i] = pieces[oldest + i];
            pieces = roomier;
            oldest = 0;
        }
        pieces[count++] = text;
        length += Native.length(text);
    }

    // Removes the oldest piece, or as much of it as leaves the given length behind.
    String take(int kept) {
        String piece = pieces[oldest];
        if (Native.length(piece) > length - kept) {
            pieces[oldest] = piece.substring(length - kept);
            piece = piece.substring(0, length - kept);
        } else if (++oldest == count) {
            oldest = 0;
            count = 0;
        }
        length -= Native.length(piece);
        return piece;
    }
}

public class BufferedOutputStream extends OutputStream {
    private final OutputStream target;
    private final HeldText held = new HeldText();
    private final int capacity;

    public BufferedOutputStream(OutputStream target) { this(target, HeldText.USUAL_CAPACITY); }

    public BufferedOutputStream(OutputStream target, int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.target = target;
        this.capacity = capacity;
    }

    public void write(int value) { writeText(String.valueOf((char) String.ascii((byte) value))); }

    public void write(byte[] bytes, int offset, int length) {
        Reader.checkSlice(offset, length, bytes.length);
        writeText(String.create(bytes, offset, length));
    }

    public void flush() {
        release();
        target.flush();
    }

    public void close() {
        flush();
        target.close();
    }

    void writeText(String text) {
        if (held.length + text.length() > capacity) release();
        if (text.length() >= capacity) target.writeText(text);
        else held.add(text);
    }

    private void release() {
        while (held.length > 0) target.writeText(held.take(0));
    }
}

public class OutputStreamWriter extends Writer {
    private final OutputStream target;
    private final HeldText held = new HeldText();
    private boolean isClosed;

    public OutputStreamWriter(OutputStream target) { this.target = target; }

    public OutputStreamWriter(OutputStream target, String encoding) {
        this(target);
        if (!encoding.equalsIgnoreCase("UTF-8")) Native.unsupported();
    }

    public void write(String text) {
        if (isClosed) throw new IOException("Stream closed");
        held.add(text);
        if (held.length > HeldText.USUAL_CAPACITY) release((held.length - 1) % HeldText.USUAL_CAPACITY + 1);
    }

    public void flush() {
        if (isClosed) throw new IOException("Stream closed");
        release(0);
        target.flush();
    }

    public void close() {
        if (isClosed) return;
        flush();
        isClosed = true;
        target.close();
    }

    private void release(int kept) {
        while (held.length > kept) target.writeText(held.take(kept));
    }
}

public class BufferedWriter extends Writer {
    private final Writer target;
    private final HeldText held = new HeldText();
    private final int capacity;
    private boolean isClosed;

    public BufferedWriter(Writer target) { this(target, HeldText.USUAL_CAPACITY); }

    public BufferedWriter(Writer target, int capacity) {
        if (capacity <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.target = target;
        this.capacity = capacity;
    }

    public void newLine() { write("\n"); }

    public void write(String text) {
        if (isClosed) throw new IOException("Stream closed");
        held.add(text);
        if (held.length >= capacity) release(held.length % capacity);
    }

    public void flush() {
        if (isClosed) throw new IOException("Stream closed");
        release(0);
        target.flush();
    }

    public void close() {
        if (isClosed) return;
        release(0);
        isClosed = true;
        target.close();
    }

    private void release(int kept) {
        while (held.length > kept) target.write(held.take(kept));
    }
}

public class StringWriter extends Writer {
    private final StringBuffer buffer = new StringBuffer();

    public void write(String text) { buffer.append(text); }
    public StringBuffer getBuffer() { return buffer; }
    public String toString() { return buffer.toString(); }
    public void flush() {}
    public void close() {}
}

public class PrintWriter extends Writer implements Printer<PrintWriter> {
    private final Writer target;
    private final boolean flushesLines;
    private boolean isOpen = true;

    public PrintWriter(Writer target) { this(target, false); }
    public PrintWriter(OutputStream target) { this(target, false); }

    public PrintWriter(OutputStream target, boolean flushesLines) {
        this(new BufferedWriter(new OutputStreamWriter(target)), flushesLines);
    }

    public PrintWriter(Writer target, boolean flushesLines) {
        this.target = target;
        this.flushesLines = flushesLines;
    }

    public void print(String text) { write(text == null ? "null" : text); }
    public PrintWriter append(char c) { return append(String.valueOf(c)); }

    public PrintWriter append(CharSequence text) {
        print(text);
        return this;
    }

    public void write(String text) {
        if (text == null) throw new NullPointerException();
        if (isOpen) target.write(text);
    }

    public void println() {
        write("\n");
        if (flushesLines) flush();
    }

    public PrintWriter format(String format, Object... values) {
        FormatField.print(this, format, values);
        if (flushesLines) flush();
        return this;
    }

    public void flush() {
        if (isOpen) target.flush();
    }

    public void close() {
        if (isOpen) target.close();
        isOpen = false;
    }
}
