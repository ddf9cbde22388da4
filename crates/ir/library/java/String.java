// Text that never changes. A string has no fields, because it is itself an array of UTF-16 units.

public final class String implements CharSequence, Comparable<String>, Serializable {
    public static final Comparator<String> CASE_INSENSITIVE_ORDER = (a, b) -> a.compareToIgnoreCase(b);

    public static String create() { return Native.newString(0); }
    public static String create(String text) { return text.concat(""); }
    public static String create(StringBuilder text) { return text.toString(); }
    public static String create(StringBuffer text) { return text.toString(); }
    public static String create(char[] units) { return of(units, 0, units.length); }
    public static String create(byte[] bytes) { return create(bytes, 0, bytes.length); }

    public static String create(char[] units, int offset, int count) {
        checkSlice(offset, count, units.length);
        return of(units, offset, count);
    }

    public static String create(byte[] bytes, int offset, int count) {
        checkSlice(offset, count, bytes.length);
        String text = Native.newString(count);
        for (int i = 0; i < count; i++) Native.setUnit(text, i, (char) ascii(bytes[offset + i]));
        return text;
    }

    static String of(char[] units, int offset, int count) {
        String text = Native.newString(count);
        for (int i = 0; i < count; i++) Native.setUnit(text, i, units[offset + i]);
        return text;
    }

    // How other characters turn into bytes depends on the platform.
    static byte ascii(int c) {
        if (c < 0 || c > 127) Native.unsupported();
        return (byte) c;
    }

    private static void checkSlice(int offset, int count, int length) {
        if (offset < 0 || count < 0 || offset > length - count) {
            throw new StringIndexOutOfBoundsException("offset " + offset + ", count " + count + ", length " + length);
        }
    }

    private void checkRange(int begin, int end) {
        if (begin < 0 || begin > end || end > Native.length(this)) {
            throw new StringIndexOutOfBoundsException("begin " + begin + ", end " + end + ", length " + length());
        }
    }

    public static String valueOf(Object object) { return object == null ? "null" : object.toString(); }
    public static String valueOf(boolean value) { return value ? "true" : "false"; }
    public static String valueOf(int value) { return valueOf((long) value); }
    public static String valueOf(char[] units) { return create(units); }
    public static String valueOf(char[] units, int offset, int count) { return create(units, offset, count); }
    public static String copyValueOf(char[] units) { return create(units); }
    public static String copyValueOf(char[] units, int offset, int count) { return create(units, offset, count); }
    public static String valueOf(long value) { return of(Scratch.UNITS, 0, Native.print(Scratch.UNITS, value)); }
    public static String valueOf(float value) { return of(Scratch.UNITS, 0, Native.print(Scratch.UNITS, value)); }
    public static String valueOf(double value) { return of(Scratch.UNITS, 0, Native.print(Scratch.UNITS, value)); }

    public static String valueOf(char value) {
        String text = Native.newString(1);
        Native.setUnit(text, 0, value);
        return text;
    }

    public int length() { return Native.length(this); }
    public boolean isEmpty() { return Native.length(this) == 0; }
    public boolean isBlank() { return stripLeading().isEmpty(); }
    public String toString() { return this; }

    public String intern() { return Interned.of(this); }

    public char charAt(int index) {
        if (index < 0 || index >= Native.length(this)) throw new StringIndexOutOfBoundsException(index);
        return Native.unit(this, index);
    }

    public int codePointAt(int index) {
        if (index < 0 || index >= length()) {
            throw new StringIndexOutOfBoundsException("index " + index + ", length " + length());
        }
        char c = Native.unit(this, index);
        if (!Character.isHighSurrogate(c) || index + 1 == length()) return c;
        return Character.isLowSurrogate(charAt(index + 1)) ? Character.toCodePoint(c, charAt(index + 1)) : c;
    }

    public char[] toCharArray() {
        char[] units = new char[Native.length(this)];
        for (int i = 0; i < units.length; i++) units[i] = Native.unit(this, i);
        return units;
    }

    public void getChars(int begin, int end, char[] target, int offset) {
        checkRange(begin, end);
        checkSlice(offset, end - begin, target.length);
        for (int i = begin; i < end; i++) target[offset++] = Native.unit(this, i);
    }

    public byte[] getBytes() {
        byte[] bytes = new byte[length()];
        for (int i = 0; i < bytes.length; i++) bytes[i] = ascii(Native.unit(this, i));
        return bytes;
    }

    public boolean equals(Object other) {
        if (this == other) return true;
        if (!(other instanceof String)) return false;
        String text = (String) other;
        int length = Native.length(this);
        if (Native.length(text) != length) return false;
        for (int i = 0; i < length; i++) {
            if (Native.unit(this, i) != Native.unit(text, i)) return false;
        }
        return true;
    }

    public int hashCode() {
        int hash = 0;
        for (int i = 0; i < Native.length(this); i++) hash = 31 * hash + Native.unit(this, i);
        return hash;
    }

    public int compareTo(String other) {
        int shared = Math.min(Native.length(this), other.length());
        for (int i = 0; i < shared; i++) {
            if (Native.unit(this, i) != Native.unit(other, i)) return Native.unit(this, i) - Native.unit(other, i);
        }
        return Native.length(this) - Native.length(other);
    }

    public int compareToIgnoreCase(String other) {
        int shared = Math.min(length(), other.length());
        for (int i = 0; i < shared; i++) {
            int a = Native.unit(this, i);
            int b = Native.unit(other, i);
            if (a != b && fold(a) != fold(b)) return fold(a) - fold(b);
        }
        return length() - other.length();
    }

    private static int fold(int c) { return Character.toLowerCase(Character.toUpperCase(c)); }

    public boolean equalsIgnoreCase(String other) {
        return other != null && other.length() == length() && compareToIgnoreCase(other) == 0;
    }

    public boolean regionMatches(int from, String other, int otherFrom, int count) {
        return regionMatches(false, from, other, otherFrom, count);
    }

    public boolean regionMatches(boolean ignoreCase, int from, String other, int otherFrom, int count) {
        if (from < 0 || otherFrom < 0 || count > length() - from || count > other.length() - otherFrom) return false;
        if (count <= 0) return true;
        String part = other.substring(otherFrom, otherFrom + count);
        return ignoreCase ? part.equalsIgnoreCase(substring(from, from + count)) : startsWith(part, from);
    }

    public boolean contentEquals(CharSequence other) { return equals(other.toString()); }
    public boolean contains(CharSequence part) { return indexOf(part.toString(), 0) >= 0; }
    public boolean startsWith(String prefix) { return startsWith(prefix, 0); }
    public boolean endsWith(String suffix) { return startsWith(suffix, length() - suffix.length()); }

    public boolean startsWith(String prefix, int from) {
        if (from < 0 || from > Native.length(this) - prefix.length()) return false;
        for (int i = 0; i < Native.length(prefix); i++) {
            if (Native.unit(this, from + i) != Native.unit(prefix, i)) return false;
        }
        return true;
    }

    public int indexOf(int c) { return indexOf(c, 0); }
    public int indexOf(String part) { return indexOf(part, 0); }
    public int lastIndexOf(int c) { return lastIndexOf(c, length()); }
    public int lastIndexOf(String part) { return lastIndexOf(part, length()); }

    public int indexOf(int c, int from) {
        if (c > 0xffff) Native.unsupported();
        for (int i = Math.max(from, 0); i < Native.length(this); i++) {
            if (Native.unit(this, i) == c) return i;
        }
        return -1;
    }

    public int lastIndexOf(int c, int from) {
        if (c > 0xffff) Native.unsupported();
        for (int i = Math.min(from, length() - 1); i >= 0; i--) {
            if (Native.unit(this, i) == c) return i;
        }
        return -1;
    }

    public int indexOf(String part, int from) {
        if (part.isEmpty()) return Math.min(Math.max(from, 0), length());
        char first = Native.unit(part, 0);
        for (int i = Math.max(from, 0); i < Native.length(this); i++) {
            if (Native.unit(this, i) == first && startsWith(part, i)) return i;
        }
        return -1;
    }

    public int lastIndexOf(String part, int from) {
        for (int i = Math.min(from, length() - part.length()); i >= 0; i--) {
            if (startsWith(part, i)) return i;
        }
        return -1;
    }

    public String substring(int begin) { return substring(begin, Native.length(this)); }
    public CharSequence subSequence(int begin, int end) { return substring(begin, end); }

    public String substring(int begin, int end) {
        checkRange(begin, end);
        if (end - begin == Native.length(this)) return this;
        if (begin == end) return "";
        String part = Native.newString(end - begin);
        for (int i = begin; i < end; i++) Native.setUnit(part, i - begin, Native.unit(this, i));
        return part;
    }

    // The + operator comes here too, and its result is always a new object.
    public String concat(String other) {
        int left = Native.length(this);
        int right = other.length();
        String both = Native.newString(left + right);
        for (int i = 0; i < left; i++) Native.setUnit(both, i, Native.unit(this, i));
        for (int i = 0; i < right; i++) Native.setUnit(both, left + i, Native.unit(other, i));
        return both;
    }

    public String repeat(int times) {
        if (times < 0) throw new IllegalArgumentException("count is negative: " + times);
        if (times == 1) return this;
        int length = length();
        if ((long) length * times > Integer.MAX_VALUE) Native.unsupported();
        String all = Native.newString(length * times);
        for (int i = 0; i < length * times; i++) Native.setUnit(all, i, Native.unit(this, i % length));
        return all;
    }

    public String trim() {
        int begin = 0;
        int end = Native.length(this);
        while (begin < end && Native.unit(this, begin) <= ' ') begin++;
        while (begin < end && Native.unit(this, end - 1) <= ' ') end--;
        return substring(begin, end);
    }

    public String strip() { return stripLeading().stripTrailing(); }

    public String stripLeading() {
        int begin = 0;
        while (begin < length() && Character.isWhitespace(Native.unit(this, begin))) begin++;
        return substring(begin);
    }

    public String stripTrailing() {
        int end = length();
        while (end > 0 && Character.isWhitespace(Native.unit(this, end - 1))) end--;
        return substring(0, end);
    }

    public String toUpperCase(Locale ignored) { return toUpperCase(); }
    public String toLowerCase(Locale ignored) { return toLowerCase(); }

    public String toUpperCase() {
        String result = Native.newString(length());
        for (int i = 0; i < Native.length(this); i++) {
            int c = Native.unit(this, i);
            // The German sharp s becomes two letters.
            if (c == 0xdf) return replace(valueOf((char) c), "SS").toUpperCase();
            Native.setUnit(result, i, (char) Character.toUpperCase(c));
        }
        return equals(result) ? this : result;
    }

    public String toLowerCase() {
        String result = Native.newString(length());
        for (int i = 0; i < Native.length(this); i++) {
            int c = Native.unit(this, i);
            // The small form of a Greek sigma depends on its place in the word.
            if (c == 0x3a3) Native.unsupported();
            Native.setUnit(result, i, (char) Character.toLowerCase(c));
        }
        return equals(result) ? this : result;
    }

    public String replace(char old, char fresh) {
        if (old == fresh || indexOf(old) < 0) return this;
        String result = Native.newString(length());
        for (int i = 0; i < Native.length(this); i++) {
            Native.setUnit(result, i, Native.unit(this, i) == old ? fresh : Native.unit(this, i));
        }
        return result;
    }

    public String replace(CharSequence old, CharSequence fresh) {
        return Texts.replace(this, old.toString(), fresh.toString());
    }

    public String replaceAll(String regex, String fresh) {
        if (Texts.isPlain(regex) && Texts.isPlain(fresh)) return Texts.replace(this, regex, fresh);
        return Pattern.compile(regex).matcher(this).replaceAll(fresh);
    }

    public String replaceFirst(String regex, String fresh) {
        return Pattern.compile(regex).matcher(this).replaceFirst(fresh);
    }

    public boolean matches(String regex) { return Pattern.matches(regex, this); }
    public String[] split(String regex) { return split(regex, 0); }

    public String[] split(String regex, int limit) {
        if (Texts.isPlain(regex)) return Texts.split(this, regex, null, limit);
        return Pattern.compile(regex).split(this, limit);
    }

    public String formatted(Object... values) { return format(this, values); }
    public static String format(Locale ignored, String format, Object... values) { return format(format, values); }

    public static String format(String format, Object... values) {
        StringBuilder text = new StringBuilder();
        FormatField.format(text, format, values);
        return text.toString();
    }

    public static String join(CharSequence separator, CharSequence... parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }

    public static String join(CharSequence separator, Iterable<? extends CharSequence> parts) {
        StringJoiner joiner = new StringJoiner(separator);
        for (CharSequence part : parts) joiner.add(part);
        return joiner.toString();
    }
}

// Every number is printed here first, so that printing leaves no garbage behind.
class Scratch {
    static final char[] UNITS = new char[32];
}
