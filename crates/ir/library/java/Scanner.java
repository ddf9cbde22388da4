// Reads tokens, numbers and lines from a stream, a reader or a string.

public final class Scanner implements Iterator<String>, Closeable {
    private final Reader source;
    // This is what has been read from the source. The part before the position is used up.
    private final StringBuilder ahead = new StringBuilder();
    private int position;
    private int tokenStart;
    private int tokenEnd;
    private boolean isDrained;
    private boolean isClosed;
    private Matcher delimiter;

    public Scanner(Reader source) { this.source = source; }
    public Scanner(String text) { this(new StringReader(text)); }
    public Scanner(InputStream source) { this(new InputStreamReader(source)); }
    public Scanner(InputStream source, String encoding) { this(new InputStreamReader(source, encoding)); }

    public Scanner useLocale(Locale ignored) { return this; }
    public Scanner useDelimiter(String regex) { return useDelimiter(Pattern.compile(regex)); }

    public Scanner useDelimiter(Pattern pattern) {
        while (!isDrained) peek(ahead.count);
        delimiter = pattern.matcher(ahead);
        return this;
    }

    public void close() {
        isClosed = true;
        source.close();
    }

    public boolean hasNext() { return findToken(); }
    public boolean hasNext(String regex) { return findToken() && token().matches(regex); }
    public boolean hasNextBoolean() { return findToken() && isBoolean(token()); }
    public boolean hasNextByte() { return hasWhole(10, Byte.MIN_VALUE); }
    public boolean hasNextShort() { return hasWhole(10, Short.MIN_VALUE); }
    public boolean hasNextInt() { return hasWhole(10, Integer.MIN_VALUE); }
    public boolean hasNextInt(int radix) { return hasWhole(radix, Integer.MIN_VALUE); }
    public boolean hasNextLong() { return hasWhole(10, Long.MIN_VALUE); }
    public boolean hasNextFloat() { return hasNextDouble(); }
    public boolean hasNextDouble() { return findToken() && asReal(token()) != null; }

    public String next() { return accept(expectToken()); }
    public String next(String regex) { return accept(expectToken().matches(regex) ? token() : null); }
    public boolean nextBoolean() { return Boolean.parseBoolean(accept(isBoolean(expectToken()) ? token() : null)); }
    public byte nextByte() { return (byte) nextWhole(10, Byte.MIN_VALUE); }
    public short nextShort() { return (short) nextWhole(10, Short.MIN_VALUE); }
    public int nextInt() { return (int) nextWhole(10, Integer.MIN_VALUE); }
    public int nextInt(int radix) { return (int) nextWhole(radix, Integer.MIN_VALUE); }
    public long nextLong() { return nextWhole(10, Long.MIN_VALUE); }
    public float nextFloat() { return Float.parseFloat(accept(asReal(expectToken()))); }
    public double nextDouble() { return Double.parseDouble(accept(asReal(expectToken()))); }

    public boolean hasNextLine() {
        checkOpen();
        boolean found = peek(position) >= 0;
        advanceTo(position);
        return found;
    }

    public String nextLine() {
        checkOpen();
        int end = position;
        int c = peek(end);
        if (c < 0) throw new NoSuchElementException("No line found");
        while (c >= 0 && c != '\n' && c != '\r' && (c < 128 || !StandardInput.isWideLineEnd(c))) c = peek(++end);
        String line = String.of(ahead.units, position, end - position);
        advanceTo(c < 0 ? end : c == '\r' && peek(end + 1) == '\n' ? end + 2 : end + 1);
        return line;
    }

    private void checkOpen() {
        if (isClosed) throw new IllegalStateException("Scanner closed");
    }

    private int peek(int at) {
        if (at < ahead.count) return ahead.units[at];
        int c = -1;
        try {
            if (!isDrained) c = source.read();
        } catch (IOException closed) {
            // A scanner takes a failing source for an empty one.
        }
        if (c < 0) isDrained = true;
        else ahead.append((char) c);
        return c;
    }

    // A single byte of look-ahead goes back to standard input, where another reader may want it.
    private void advanceTo(int end) {
        position = end;
        if (isDrained) return;
        if (end == ahead.count - 1 && ahead.units[end] < 128 && source.isKeyboard()) {
            Native.unread();
            ahead.count--;
        }
        if (end == ahead.count) {
            position = 0;
            ahead.count = 0;
        }
    }

    private boolean findToken() {
        checkOpen();
        if (delimiter != null) return findDelimitedToken();
        int at = position;
        int c = peek(at);
        while (Character.isWhitespace(c)) c = peek(++at);
        tokenStart = at;
        while (c > ' ' && c < 128 || c >= 0 && !Character.isWhitespace(c)) c = peek(++at);
        tokenEnd = at;
        return at > tokenStart;
    }

    private boolean findDelimitedToken() {
        tokenStart = delimiter.search(position, position, false) ? delimiter.end() : position;
        if (tokenStart == ahead.count) return false;
        boolean found = delimiter.search(tokenStart, ahead.count, false);
        if (found && delimiter.end() == tokenStart) found = delimiter.find();
        tokenEnd = found ? delimiter.start() : ahead.count;
        return true;
    }

    private String token() { return String.of(ahead.units, tokenStart, tokenEnd - tokenStart); }

    private String expectToken() {
        boolean found = findToken();
        position = tokenStart;
        if (!found) throw new NoSuchElementException();
        return token();
    }

    // A token of the wrong kind, shown by null, stays where it is.
    private String accept(String token) {
        if (token == null) throw new InputMismatchException();
        advanceTo(tokenEnd);
        return token;
    }

    private boolean hasWhole(int radix, long least) {
        String digits = findToken() ? asWhole(token(), radix) : null;
        if (digits == null) return false;
        try {
            parseWhole(digits, radix, least);
            return true;
        } catch (InputMismatchException tooLarge) {
            return false;
        }
    }

    private long nextWhole(int radix, long least) {
        String digits = asWhole(expectToken(), radix);
        if (digits == null) throw new InputMismatchException();
        long value = parseWhole(digits, radix, least);
        advanceTo(tokenEnd);
        return value;
    }

    private static long parseWhole(String digits, int radix, long least) {
        try {
            if (least > Integer.MIN_VALUE) return Digits.parseSmall(digits, radix, (int) least);
            return Digits.parse(digits, radix, least);
        } catch (NumberFormatException tooLarge) {
            throw new InputMismatchException(tooLarge.getMessage());
        }
    }

    private static boolean isBoolean(String token) {
        return token.equalsIgnoreCase("true") || token.equalsIgnoreCase("false");
    }

    private static int signLength(String token) { return token.startsWith("-") || token.startsWith("+") ? 1 : 0; }

    // Gives the token without its thousands separators, or null if it is not a whole number.
    private static String asWhole(String token, int radix) {
        if (radix < 2 || radix > 36) throw new IllegalArgumentException("radix:" + radix);
        int length = Native.length(token);
        if (length == 0) return null;
        int start = Native.unit(token, 0) < '0' ? signLength(token) : 0;
        int commas = 0;
        for (int i = start; i < length; i++) {
            char c = Native.unit(token, i);
            if (c >= '0' && c <= '9') continue;
            if (c == ',' && i > start && (length - i) % 4 == 0) commas++;
            else if (Character.digit(c, radix) < 0) return null;
        }
        if (commas == 0) return start < length ? token : null;
        boolean isGrouped = commas == (length - start) / 4 && token.charAt(start) != '0';
        return isGrouped ? token.replace(",", "") : null;
    }

    private static String asReal(String token) {
        int start = signLength(token);
        String body = token.substring(start);
        if (body.equals("NaN") || body.equals("Infinity")) return token;
        if (body.startsWith("0x") || body.startsWith("0X")) Native.unsupported();
        int point = skipDigits(token, start, ',');
        if (point > start && asWhole(token.substring(0, point), 10) == null) return null;
        int end = token.startsWith(".", point) ? skipDigits(token, point + 1, '0') : point;
        if (point == start && end <= point + 1) return null;
        if (end < token.length()) {
            String power = token.substring(end + 1);
            if ("eE".indexOf(token.charAt(end)) < 0 || power.contains(",") || asWhole(power, 10) == null) return null;
        }
        return token.replace(",", "");
    }

    private static int skipDigits(String token, int at, char also) {
        while (at < token.length() && (token.charAt(at) == also || Character.isDigit(token.charAt(at)))) at++;
        return at;
    }
}
