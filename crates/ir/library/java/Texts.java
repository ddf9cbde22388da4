// Cutting text into pieces and putting pieces together.

class Texts {
    static boolean isPlain(String regex) {
        if (regex == null) return false;
        for (int i = 0; i < Native.length(regex); i++) {
            if ("\\[](){}.*+?^$|".indexOf(Native.unit(regex, i), 0) >= 0) return false;
        }
        return true;
    }

    static String replace(String text, String old, String fresh) {
        int found = text.indexOf(old, 0);
        if (found < 0) return text;
        StringBuilder result = new StringBuilder();
        int done = 0;
        while (found >= 0) {
            result.put(text, done, found);
            result.append(fresh);
            done = found + old.length();
            found = found == text.length() ? -1 : text.indexOf(old, Math.max(done, found + 1));
        }
        result.put(text, done, text.length());
        return result.toString();
    }

    // Cuts at each match of the matcher or, if there is none, at each occurrence of the plain separator.
    static String[] split(String text, String separator, Matcher matcher, int limit) {
        String[] pieces = new String[8];
        int count = 0;
        int done = 0;
        int from = 0;
        while (from <= text.length() && (limit <= 0 || count < limit - 1)) {
            int start = matcher == null ? text.indexOf(separator, from) : matcher.find() ? matcher.start() : -1;
            if (start < 0) break;
            int end = matcher == null ? start + separator.length() : matcher.end();
            from = Math.max(end, start + 1);
            if (end == 0) continue;
            if (count + 1 == pieces.length) pieces = resize(pieces, count, 2 * count);
            pieces[count++] = text.substring(done, start);
            done = end;
        }
        pieces[count++] = text.substring(done);
        while (limit == 0 && done > 0 && count > 0 && pieces[count - 1].isEmpty()) count--;
        return resize(pieces, count, count);
    }

    private static String[] resize(String[] pieces, int count, int length) {
        String[] copy = new String[length];
        for (int i = 0; i < count; i++) copy[i] = pieces[i];
        return copy;
    }
}

public class StringTokenizer {
    private static final String SPACES = " \t\n\r\f";

    private final String text;
    private final boolean keepsDelimiters;
    private String delimiters;
    private int position;

    public StringTokenizer(String text) { this(text, SPACES, false); }
    public StringTokenizer(String text, String delimiters) { this(text, delimiters, false); }

    public StringTokenizer(String text, String delimiters, boolean keepsDelimiters) {
        if (text == null) throw new NullPointerException();
        this.text = text;
        this.delimiters = delimiters;
        this.keepsDelimiters = keepsDelimiters;
    }

    public boolean hasMoreTokens() { return tokenStart(position) < Native.length(text); }
    public boolean hasMoreElements() { return hasMoreTokens(); }
    public Object nextElement() { return nextToken(); }

    public String nextToken() {
        int start = tokenStart(position);
        position = start;
        if (start == Native.length(text)) throw new NoSuchElementException();
        position = tokenEnd(start);
        return text.substring(start, position);
    }

    public String nextToken(String delimiters) {
        this.delimiters = delimiters;
        return nextToken();
    }

    public int countTokens() {
        int count = 0;
        for (int at = tokenStart(position); at < text.length(); at = tokenStart(tokenEnd(at))) count++;
        return count;
    }

    private int tokenStart(int at) {
        while (!keepsDelimiters && at < Native.length(text) && isDelimiter(Native.unit(text, at))) at++;
        return at;
    }

    private int tokenEnd(int start) {
        int end = start;
        while (end < Native.length(text) && !isDelimiter(Native.unit(text, end))) end++;
        return Math.max(end, start + 1);
    }

    // The usual delimiters need no search for a visible character.
    private boolean isDelimiter(char c) {
        return (c <= ' ' || delimiters != SPACES) && delimiters.indexOf(c) >= 0;
    }
}

public final class StringJoiner {
    private final String separator;
    private final String prefix;
    private final String suffix;
    private String whenEmpty;
    private StringBuilder joined;

    public StringJoiner(CharSequence separator) { this(separator, "", ""); }

    public StringJoiner(CharSequence separator, CharSequence prefix, CharSequence suffix) {
        this.separator = separator.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public StringJoiner add(CharSequence part) {
        if (joined == null) joined = new StringBuilder();
        else joined.append(separator);
        joined.append(part);
        return this;
    }

    public StringJoiner setEmptyValue(CharSequence text) {
        whenEmpty = text.toString();
        return this;
    }

    public StringJoiner merge(StringJoiner other) { return other.joined == null ? this : add(other.joined.toString()); }
    public int length() { return toString().length(); }

    public String toString() {
        if (joined == null) return whenEmpty == null ? prefix + suffix : whenEmpty;
        return prefix.isEmpty() && suffix.isEmpty() ? joined.toString() : prefix + joined + suffix;
    }
}
