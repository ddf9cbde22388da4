// What the boxes share: their base class, their cache rule, and conversions between numbers, text and bits.

public abstract class Number implements Serializable {
    public abstract int intValue();
    public abstract long longValue();
    public abstract float floatValue();
    public abstract double doubleValue();
    public short shortValue() { return (short) intValue(); }
    public byte byteValue() { return (byte) intValue(); }
}

class Boxes {
    // Java shares the boxes of small values, which is why == seems to work on them.
    public static boolean isSame(Object a, Object b) {
        if (a == b) return true;
        if (a == null || b == null || Native.classOf(a) != Native.classOf(b)) return false;
        if (a instanceof Boolean) return ((Boolean) a).value == ((Boolean) b).value;
        if (a instanceof Character) return isShared(((Character) a).value, ((Character) b).value);
        if (a instanceof Integer) return isShared(((Integer) a).value, ((Integer) b).value);
        if (a instanceof Long) return isShared(((Long) a).value, ((Long) b).value);
        if (a instanceof Short) return isShared(((Short) a).value, ((Short) b).value);
        return a instanceof Byte && ((Byte) a).value == ((Byte) b).value;
    }

    private static boolean isShared(long a, long b) { return a == b && a >= -128 && a <= 127; }
}

class Digits {
    // The sum is kept negative, because the least value has no positive twin.
    static long parse(String text, int radix, long least) {
        if (text == null) throw new NumberFormatException("Cannot parse null string");
        if (radix < 2) throw new NumberFormatException("radix " + radix + " less than Character.MIN_RADIX");
        if (radix > 36) throw new NumberFormatException("radix " + radix + " greater than Character.MAX_RADIX");
        int length = Native.length(text);
        char sign = length > 1 ? Native.unit(text, 0) : ' ';
        if (length == 0) throw malformed(text, radix);
        long sum = 0;
        for (int i = sign == '-' || sign == '+' ? 1 : 0; i < length; i++) {
            int digit = Native.unit(text, i) - '0';
            if (digit < 0 || digit > 9) digit = Character.digit(digit + '0', radix);
            if (digit < 0 || digit >= radix || sum < (least + digit) / radix) throw malformed(text, radix);
            sum = sum * radix - digit;
        }
        if (sign == '-') return sum;
        if (sum == least) throw malformed(text, radix);
        return -sum;
    }

    static int parseSmall(String text, int radix, int least) {
        int value = Integer.parseInt(text, radix);
        if (value < least || value >= -least) {
            throw new NumberFormatException("Value out of range. Value:\"" + text + "\" Radix:" + radix);
        }
        return value;
    }

    static NumberFormatException malformed(String text, int radix) {
        String remark = radix == 10 ? "" : " under radix " + radix;
        return new NumberFormatException("For input string: \"" + text + "\"" + remark);
    }

    static String signed(long value, int radix) {
        if (radix < 2 || radix > 36) radix = 10;
        return value < 0 ? "-" + unsigned(-value, radix) : unsigned(value, radix);
    }

    static String unsigned(long value, int radix) {
        char[] digits = new char[64];
        int start = 64;
        do {
            // Halving first lets a signed division serve for all 64 bits.
            long rest = value >= 0 ? value / radix : (value >>> 1) / radix * 2;
            if (value - rest * radix >= radix) rest++;
            digits[--start] = Character.forDigit((int) (value - rest * radix), radix);
            value = rest;
        } while (value != 0);
        return String.of(digits, start, 64 - start);
    }
}

class Reals {
    // Checks a number and rewrites it as [-]digits[.digits][e[-]digits]. Gives null if it does not begin like one.
    static byte[] plainDecimal(String written) {
        String text = written.trim();
        if (text.isEmpty()) throw new NumberFormatException("empty String");
        byte[] plain = new byte[text.length() + 3];
        int size = 0;
        int at = peek(text, 0) == '-' || peek(text, 0) == '+' ? 1 : 0;
        if (peek(text, 0) == '-') plain[size++] = '-';
        if (text.startsWith("0x", at) || text.startsWith("0X", at)) Native.unsupported();
        plain[size++] = '0';
        boolean hasDigit = false;
        boolean hasPoint = false;
        for (char c = peek(text, at); c == '.' || isDigit(c); c = peek(text, ++at)) {
            if (c == '.' && hasPoint) throw new NumberFormatException("multiple points");
            if (c == '.') hasPoint = true;
            else hasDigit = true;
            if (c != '.' || isDigit(peek(text, at + 1))) plain[size++] = (byte) c;
        }
        if (!hasDigit) return null;
        if (peek(text, at) == 'e' || peek(text, at) == 'E') {
            plain[size++] = 'e';
            char sign = peek(text, ++at);
            if (sign == '-') plain[size++] = '-';
            if (sign == '-' || sign == '+') at++;
            if (!isDigit(peek(text, at))) throw Digits.malformed(text, 10);
            while (isDigit(peek(text, at))) plain[size++] = (byte) peek(text, at++);
        }
        if ("dDfF".indexOf(peek(text, at)) >= 0) at++;
        if (at < text.length()) throw Digits.malformed(text, 10);
        return plain;
    }

    private static char peek(String text, int at) { return at < Native.length(text) ? Native.unit(text, at) : ' '; }
    private static boolean isDigit(char c) { return c >= '0' && c <= '9'; }

    static double named(String written) {
        String text = written.trim();
        String name = text.startsWith("-") || text.startsWith("+") ? text.substring(1) : text;
        if (name.equals("NaN")) return Double.NaN;
        if (!name.equals("Infinity")) throw Digits.malformed(text, 10);
        return text.startsWith("-") ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }

    static int exponent(double value, int bias) {
        if (!Double.isFinite(value)) return bias + 1;
        return value == 0 ? -bias : Math.max(-bias, (int) Native.math("logb", value));
    }

    // The layout is IEEE 754's: a sign, an exponent with the bias added, and a fraction of the given width.
    static long toBits(double value, int width, int bias) {
        int exponent = exponent(value, bias);
        long bits = (long) (exponent + bias) << width;
        if (value != value) return bits | (1L << (width - 1));
        if (exponent <= bias) {
            bits |= (long) Math.scalb(Math.abs(value), width - Math.max(exponent, 1 - bias)) & ((1L << width) - 1);
        }
        return value < 0 || 1 / value < 0 ? bits | ((2L * bias + 2) << width) : bits;
    }

    static double fromBits(long bits, int width, int bias) {
        int exponent = ((int) (bits >> width) & (2 * bias + 1)) - bias;
        long fraction = bits & ((1L << width) - 1);
        if (exponent > bias && fraction != 0) return Double.NaN;
        if (exponent > -bias) fraction += 1L << width;
        double size = Math.scalb((double) fraction, Math.max(exponent, 1 - bias) - width);
        return bits < 0 ? -size : size;
    }
}
