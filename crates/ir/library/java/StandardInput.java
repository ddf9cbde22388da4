// Scanner's commonest methods, straight on standard input, so that nothing is read ahead.

class StandardInput {
    // Tells whether a token follows.
    static boolean skipWhiteSpace() {
        int c = Native.read();
        while (Character.isWhitespace(c)) c = Native.read();
        if (c >= 0) Native.unread();
        return c >= 0;
    }

    public static boolean hasNextLine() {
        if (Native.read() < 0) return false;
        Native.unread();
        return true;
    }

    public static String next() {
        if (!skipWhiteSpace()) throw new NoSuchElementException();
        StringBuilder token = new StringBuilder();
        int c = Native.read();
        for (; c > ' ' || c >= 0 && !Character.isWhitespace(c); c = Native.read()) {
            if (c < 128) {
                token.append((char) c);
            } else {
                int codePoint = decode(c);
                // A wide space takes several bytes, and only one can be put back.
                if (Character.isWhitespace(codePoint)) Native.unsupported();
                token.appendCodePoint(codePoint);
            }
        }
        if (c >= 0) Native.unread();
        return token.toString();
    }

    public static String nextLine() {
        int c = Native.read();
        if (c < 0) throw new NoSuchElementException("No line found");
        StringBuilder line = new StringBuilder();
        for (; c >= 0 && c != '\n' && c != '\r'; c = Native.read()) {
            if (c < 128) {
                line.append((char) c);
            } else {
                int codePoint = decode(c);
                if (isWideLineEnd(codePoint)) break;
                line.appendCodePoint(codePoint);
            }
        }
        if (c == '\r') {
            c = Native.read();
            if (c >= 0 && c != '\n') Native.unread();
        }
        return line.toString();
    }

    static boolean isWideLineEnd(int c) { return c == 0x85 || c == 0x2028 || c == 0x2029; }

    // Reads the rest of the UTF-8 sequence that begins with this byte.
    static int decode(int first) {
        if (first < 0xc2 || first > 0xf4) Native.unsupported();
        int following = first < 0xe0 ? 1 : first < 0xf0 ? 2 : 3;
        int codePoint = first % (64 >> following);
        for (int i = 0; i < following; i++) {
            int next = Native.read();
            if (next < 0x80 || next >= 0xc0) Native.unsupported();
            codePoint = codePoint * 64 + next - 0x80;
        }
        return codePoint;
    }
}
