// Streams of bytes and readers of characters.

public abstract class InputStream implements Closeable {
    public abstract int read();
    public int read(byte[] target) { return read(target, 0, target.length); }
    public void close() {}

    public int read(byte[] target, int offset, int length) {
        Reader.checkSlice(offset, length, target.length);
        for (int i = 0; i < length; i++) {
            int next = read();
            if (next < 0) return i == 0 ? -1 : i;
            target[offset + i] = (byte) next;
        }
        return length;
    }

    boolean isKeyboard() { return false; }
}

class KeyboardStream extends InputStream {
    boolean isClosed;

    public int read() {
        if (isClosed) throw new IOException("Stream closed");
        return Native.read();
    }

    public void close() { isClosed = true; }
    boolean isKeyboard() { return !isClosed; }
}

// Reading ahead would save no time here, so the buffered classes have no buffers.
public class BufferedInputStream extends InputStream {
    private final InputStream source;

    public BufferedInputStream(InputStream source) { this.source = source; }

    public BufferedInputStream(InputStream source, int size) {
        this(source);
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
    }

    public int read() { return source.read(); }
    public void close() { source.close(); }
    boolean isKeyboard() { return source.isKeyboard(); }
}

public abstract class Reader implements Closeable {
    public abstract int read();
    public int read(char[] target) { return read(target, 0, target.length); }

    public int read(char[] target, int offset, int length) {
        checkSlice(offset, length, target.length);
        for (int i = 0; i < length; i++) {
            int next = read();
            if (next < 0) return i == 0 ? -1 : i;
            target[offset + i] = (char) next;
        }
        return length;
    }

    public boolean ready() { return false; }
    boolean isKeyboard() { return false; }

    static void checkSlice(int offset, int count, int length) {
        if (offset < 0 || count < 0 || count > length - offset) {
            throw new IndexOutOfBoundsException(
                    "Range [" + offset + ", " + offset + " + " + count + ") out of bounds for length " + length);
        }
    }
}

public class InputStreamReader extends Reader {
    private final InputStream source;
    private int secondHalf;

    public InputStreamReader(InputStream source) {
        if (source == null) throw new NullPointerException();
        this.source = source;
    }

    public InputStreamReader(InputStream source, String encoding) {
        this(source);
        if (!encoding.equalsIgnoreCase("UTF-8")) Native.unsupported();
    }

    public int read() {
        int c = secondHalf;
        if (c != 0) {
            secondHalf = 0;
            return c;
        }
        c = source.read();
        if (c < 128) return c;
        if (!source.isKeyboard()) Native.unsupported();
        char[] halves = Character.toChars(StandardInput.decode(c));
        if (halves.length == 2) secondHalf = halves[1];
        return halves[0];
    }

    public boolean ready() {
        if (!source.isKeyboard()) Native.unsupported();
        return secondHalf != 0 || StandardInput.hasNextLine();
    }

    public void close() { source.close(); }
    boolean isKeyboard() { return source.isKeyboard(); }
}

public class StringReader extends Reader {
    private String text;
    private int position;

    public StringReader(String text) { this.text = text.toString(); }

    public int read() { return ready() && position < Native.length(text) ? Native.unit(text, position++) : -1; }
    public void close() { text = null; }

    public boolean ready() {
        if (text == null) throw new IOException("Stream closed");
        return true;
    }
}

public class BufferedReader extends Reader {
    private final Reader source;
    private final StringBuilder line = new StringBuilder();
    private boolean followsReturn;

    public BufferedReader(Reader source) { this(source, 1); }

    public BufferedReader(Reader source, int size) {
        if (source == null) throw new NullPointerException();
        if (size <= 0) throw new IllegalArgumentException("Buffer size <= 0");
        this.source = source;
    }

    public int read() {
        int c = source.read();
        if (followsReturn && c == '\n') c = source.read();
        followsReturn = false;
        return c;
    }

    public String readLine() throws IOException {
        int c = read();
        if (c < 0) return null;
        line.count = 0;
        for (; c >= 0 && c != '\n' && c != '\r'; c = source.read()) line.append((char) c);
        followsReturn = c == '\r';
        // Taking the line feed now lets ready tell the truth after the last line.
        if (followsReturn && source.isKeyboard()) {
            c = Native.read();
            if (c >= 0 && c != '\n') Native.unread();
            followsReturn = false;
        }
        return line.toString();
    }

    public boolean ready() { return source.ready(); }
    public void close() { source.close(); }
    boolean isKeyboard() { return !followsReturn && source.isKeyboard(); }
}
