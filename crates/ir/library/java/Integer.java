// The box of int.

public final class Integer extends Number implements Comparable<Integer> {
    public static final int MIN_VALUE = 0x80000000;
    public static final int MAX_VALUE = 0x7fffffff;
    public static final int SIZE = 32;
    public static final int BYTES = 4;

    final int value;

    public Integer(int value) { this.value = value; }
    public Integer(String text) { value = parseInt(text); }

    public static Integer valueOf(int value) { return new Integer(value); }
    public static Integer valueOf(String text) { return new Integer(parseInt(text)); }
    public static String toString(int value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Integer other) { return compare(value, other.value); }
    public int intValue() { return value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public int hashCode() { return value; }
    public static int hashCode(int value) { return value; }
    public boolean equals(Object other) { return other instanceof Integer && ((Integer) other).value == value; }

    public static Integer valueOf(String text, int radix) { return new Integer(parseInt(text, radix)); }
    public static int parseInt(String text) { return parseInt(text, 10); }
    public static int parseInt(String text, int radix) { return (int) Digits.parse(text, radix, MIN_VALUE); }
    public static long toUnsignedLong(int value) { return value & 0xffffffffL; }
    public static int sum(int a, int b) { return a + b; }
    public static int max(int a, int b) { return Math.max(a, b); }
    public static int min(int a, int b) { return Math.min(a, b); }
    public static int compare(int a, int b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned(int a, int b) { return compare(a + MIN_VALUE, b + MIN_VALUE); }
    public static int signum(int value) { return compare(value, 0); }
    public static String toString(int value, int radix) { return Digits.signed(value, radix); }
    public static String toBinaryString(int value) { return Digits.unsigned(toUnsignedLong(value), 2); }
    public static String toOctalString(int value) { return Digits.unsigned(toUnsignedLong(value), 8); }
    public static String toHexString(int value) { return Digits.unsigned(toUnsignedLong(value), 16); }
    public static String toUnsignedString(int value) { return Digits.unsigned(toUnsignedLong(value), 10); }
    public static int lowestOneBit(int value) { return value & -value; }
    public static int highestOneBit(int value) { return value & (MIN_VALUE >>> numberOfLeadingZeros(value)); }
    public static int numberOfTrailingZeros(int value) { return bitCount(lowestOneBit(value) - 1); }
    public static int rotateLeft(int value, int distance) { return (value << distance) | (value >>> -distance); }
    public static int rotateRight(int value, int distance) { return rotateLeft(value, -distance); }

    public static int bitCount(int value) {
        int count = 0;
        for (; value != 0; value &= value - 1) count++;
        return count;
    }

    public static int numberOfLeadingZeros(int value) {
        int count = SIZE;
        for (; value != 0; value >>>= 1) count--;
        return count;
    }

    public static int reverse(int value) {
        int reversed = 0;
        for (int i = 0; i < SIZE; i++) reversed = (reversed << 1) | ((value >>> i) & 1);
        return reversed;
    }
}
