// The box of char, and what is known about each character.

public final class Character implements Comparable<Character>, Serializable {
    public static final char MIN_VALUE = 0;
    public static final char MAX_VALUE = 0xffff;
    public static final int MIN_RADIX = 2;
    public static final int MAX_RADIX = 36;
    public static final int SIZE = 16;
    public static final int BYTES = 2;

    final char value;

    public Character(char value) { this.value = value; }

    public static Character valueOf(char value) { return new Character(value); }
    public char charValue() { return value; }
    public boolean equals(Object other) { return other instanceof Character && ((Character) other).value == value; }
    public int hashCode() { return value; }
    public int compareTo(Character other) { return value - other.value; }
    public String toString() { return String.valueOf(value); }
    public static int hashCode(char value) { return value; }
    public static int compare(char a, char b) { return a - b; }
    public static String toString(char value) { return String.valueOf(value); }
    public static String toString(int codePoint) { return String.valueOf(toChars(codePoint)); }

    public static boolean isDigit(int c) { return c < 256 ? c >= '0' && c <= '9' : Scripts.isDigit(c); }
    public static boolean isUpperCase(int c) { return c < 128 ? c >= 'A' && c <= 'Z' : Scripts.lower(c) != c; }
    public static boolean isLowerCase(int c) { return c < 128 ? c >= 'a' && c <= 'z' : Scripts.isLower(c); }
    public static boolean isLetterOrDigit(int c) { return isLetter(c) || isDigit(c); }
    public static boolean isAlphabetic(int c) { return isLetter(c); }
    public static boolean isISOControl(int c) { return c >= 0 && c < 32 || c >= 127 && c < 160; }
    public static int toUpperCase(int c) { return c >= 'a' && c <= 'z' ? c - 32 : c < 128 ? c : Scripts.upper(c); }
    public static int toLowerCase(int c) { return c >= 'A' && c <= 'Z' ? c + 32 : c < 128 ? c : Scripts.lower(c); }
    public static char toUpperCase(char c) { return (char) toUpperCase((int) c); }
    public static char toLowerCase(char c) { return (char) toLowerCase((int) c); }
    public static boolean isHighSurrogate(char c) { return c >= 0xd800 && c < 0xdc00; }
    public static boolean isLowSurrogate(char c) { return c >= 0xdc00 && c < 0xe000; }
    public static boolean isSurrogate(char c) { return c >= 0xd800 && c < 0xe000; }
    public static int charCount(int codePoint) { return codePoint > 0xffff ? 2 : 1; }
    public static int toCodePoint(char high, char low) { return 0x10000 + (high - 0xd800) * 1024 + low - 0xdc00; }

    public static boolean isLetter(int c) {
        return c < 128 ? c >= 'a' && c <= 'z' || c >= 'A' && c <= 'Z' : Scripts.isLetter(c);
    }

    public static boolean isWhitespace(int c) {
        if (c < 256) return c <= ' ' && (c >= 28 || c >= '\t' && c <= '\r');
        return isSpaceChar(c) && c != 0x2007 && c != 0x202f;
    }

    public static boolean isSpaceChar(int c) {
        return c == ' ' || c == 0xa0 || c == 0x1680 || c >= 0x2000 && c <= 0x200a
                || c == 0x2028 || c == 0x2029 || c == 0x202f || c == 0x205f || c == 0x3000;
    }

    public static int digit(int c, int radix) {
        int digit = isDigit(c) ? c - '0' : c < 128 && isLetter(c) ? toLowerCase(c) - 'a' + 10 : -1;
        return digit < radix && radix >= MIN_RADIX && radix <= MAX_RADIX ? digit : -1;
    }

    public static char forDigit(int digit, int radix) {
        if (digit < 0 || digit >= radix || radix < MIN_RADIX || radix > MAX_RADIX) return 0;
        return (char) (digit < 10 ? '0' + digit : 'a' + digit - 10);
    }

    public static int getNumericValue(int c) {
        // Latin-1 has three superscripts and three fractions, and later scripts have many more numerals.
        if (c == 0xb9) return 1;
        if (c == 0xb2 || c == 0xb3) return c - 0xb0;
        if (c >= 0xbc && c <= 0xbe) return -2;
        if (c >= 0x2500) Native.unsupported();
        return digit(c, MAX_RADIX);
    }

    public static char[] toChars(int codePoint) {
        if (codePoint < 0 || codePoint > 0x10ffff) {
            String digits = Integer.toHexString(codePoint).toUpperCase();
            throw new IllegalArgumentException("Not a valid Unicode code point: 0x" + digits);
        }
        if (codePoint <= 0xffff) return new char[] {(char) codePoint};
        return new char[] {(char) (0xd800 + (codePoint - 0x10000) / 1024), (char) (0xdc00 + codePoint % 1024)};
    }
}

// Beyond ASCII this knows Latin-1, unaccented Greek, basic Cyrillic, the common CJK letters and some symbols.
class Scripts {
    static boolean isLetter(int c) { return isLower(c) || lower(c) != c || isCaseless(c); }
    static boolean isLower(int c) { return upper(c) != c || c == 0xaa || c == 0xba || c == 0xdf; }

    static boolean isDigit(int c) {
        requireKnown(c);
        return false;
    }

    static int upper(int c) {
        requireKnown(c);
        if (c == 0xb5) return 0x39c;
        if (c == 0xff) return 0x178;
        if (c == 0x3c2) return 0x3a3;
        if (in(c, 0x450, 0x45f)) return c - 80;
        return isPairedCapital(c - 32) ? c - 32 : c;
    }

    static int lower(int c) {
        requireKnown(c);
        if (c == 0x178) return 0xff;
        if (in(c, 0x400, 0x40f)) return c + 80;
        return isPairedCapital(c) ? c + 32 : c;
    }

    private static boolean in(int c, int first, int last) { return c >= first && c <= last; }

    private static boolean isPairedCapital(int c) {
        return in(c, 0xc0, 0xde) && c != 0xd7 || in(c, 0x391, 0x3a9) && c != 0x3a2 || in(c, 0x410, 0x42f);
    }

    private static boolean isCaseless(int c) {
        return in(c, 0x4e00, 0x9ffc) || in(c, 0x3041, 0x3096) || in(c, 0x30a1, 0x30fa) || in(c, 0xac00, 0xd7a3);
    }

    private static void requireKnown(int c) {
        if (c < 256 || c == 0x178 || in(c, 0x391, 0x3a9) || in(c, 0x3b1, 0x3c9) || in(c, 0x400, 0x45f)) return;
        if (isCaseless(c) || in(c, 0x2000, 0x206f) || in(c, 0x20a0, 0x20bf) || in(c, 0x2190, 0x23ff)) return;
        if (in(c, 0x2500, 0x27bf) || in(c, 0x3000, 0x3003) || c == 0xffff || in(c, 0x1f300, 0x1f64f)) return;
        Native.unsupported();
    }
}
