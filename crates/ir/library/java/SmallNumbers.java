// The boxes of short and byte.

public final class Short extends Number implements Comparable<Short> {
    public static final short MIN_VALUE = -32768;
    public static final short MAX_VALUE = 32767;
    public static final int SIZE = 16;
    public static final int BYTES = 2;

    final short value;

    public Short(short value) { this.value = value; }
    public Short(String text) { value = parseShort(text); }

    public static Short valueOf(short value) { return new Short(value); }
    public static Short valueOf(String text) { return new Short(parseShort(text)); }
    public static String toString(short value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Short other) { return compare(value, other.value); }
    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public int hashCode() { return value; }
    public static int hashCode(short value) { return value; }
    public boolean equals(Object other) { return other instanceof Short && ((Short) other).value == value; }

    public static Short valueOf(String text, int radix) { return new Short(parseShort(text, radix)); }
    public static short parseShort(String text) { return parseShort(text, 10); }
    public static short parseShort(String text, int radix) { return (short) Digits.parseSmall(text, radix, MIN_VALUE); }
    public static int compare(short a, short b) { return a - b; }
    public static int toUnsignedInt(short value) { return value & 0xffff; }
}

public final class Byte extends Number implements Comparable<Byte> {
    public static final byte MIN_VALUE = -128;
    public static final byte MAX_VALUE = 127;
    public static final int SIZE = 8;
    public static final int BYTES = 1;

    final byte value;

    public Byte(byte value) { this.value = value; }
    public Byte(String text) { value = parseByte(text); }

    public static Byte valueOf(byte value) { return new Byte(value); }
    public static Byte valueOf(String text) { return new Byte(parseByte(text)); }
    public static String toString(byte value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Byte other) { return compare(value, other.value); }
    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public int hashCode() { return value; }
    public static int hashCode(byte value) { return value; }
    public boolean equals(Object other) { return other instanceof Byte && ((Byte) other).value == value; }

    public static Byte valueOf(String text, int radix) { return new Byte(parseByte(text, radix)); }
    public static byte parseByte(String text) { return parseByte(text, 10); }
    public static byte parseByte(String text, int radix) { return (byte) Digits.parseSmall(text, radix, MIN_VALUE); }
    public static int compare(byte a, byte b) { return a - b; }
    public static int toUnsignedInt(byte value) { return value & 0xff; }
}
