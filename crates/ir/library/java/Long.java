// The box of long.

public final class Long extends Number implements Comparable<Long> {
    public static final long MIN_VALUE = 0x8000000000000000L;
    public static final long MAX_VALUE = 0x7fffffffffffffffL;
    public static final int SIZE = 64;
    public static final int BYTES = 8;

    final long value;

    public Long(long value) { this.value = value; }
    public Long(String text) { value = parseLong(text); }

    public static Long valueOf(long value) { return new Long(value); }
    public static Long valueOf(String text) { return new Long(parseLong(text)); }
    public static String toString(long value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Long other) { return compare(value, other.value); }
    public int intValue() { return (int) value; }
    public long longValue() { return value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public int hashCode() { return (int) (value ^ (value >>> 32)); }
    public static int hashCode(long value) { return (int) (value ^ (value >>> 32)); }
    public boolean equals(Object other) { return other instanceof Long && ((Long) other).value == value; }

    public static Long valueOf(String text, int radix) { return new Long(parseLong(text, radix)); }
    public static long parseLong(String text) { return parseLong(text, 10); }
    public static long parseLong(String text, int radix) { return Digits.parse(text, radix, MIN_VALUE); }
    public static long sum(long a, long b) { return a + b; }
    public static long max(long a, long b) { return Math.max(a, b); }
    public static long min(long a, long b) { return Math.min(a, b); }
    public static int compare(long a, long b) { return a < b ? -1 : a == b ? 0 : 1; }
    public static int compareUnsigned(long a, long b) { return compare(a + MIN_VALUE, b + MIN_VALUE); }
    public static int signum(long value) { return compare(value, 0); }
    public static String toString(long value, int radix) { return Digits.signed(value, radix); }
    public static String toBinaryString(long value) { return Digits.unsigned(value, 2); }
    public static String toOctalString(long value) { return Digits.unsigned(value, 8); }
    public static String toHexString(long value) { return Digits.unsigned(value, 16); }
    public static String toUnsignedString(long value) { return Digits.unsigned(value, 10); }
    public static long lowestOneBit(long value) { return value & -value; }
    public static long highestOneBit(long value) { return value & (MIN_VALUE >>> numberOfLeadingZeros(value)); }
    public static int numberOfTrailingZeros(long value) { return bitCount(lowestOneBit(value) - 1); }
    public static long rotateLeft(long value, int distance) { return (value << distance) | (value >>> -distance); }
    public static long rotateRight(long value, int distance) { return rotateLeft(value, -distance); }

    public static int bitCount(long value) {
        int count = 0;
        for (; value != 0; value &= value - 1) count++;
        return count;
    }

    public static int numberOfLeadingZeros(long value) {
        int count = SIZE;
        for (; value != 0; value >>>= 1) count--;
        return count;
    }

    public static long reverse(long value) {
        long reversed = 0;
        for (int i = 0; i < SIZE; i++) reversed = (reversed << 1) | ((value >>> i) & 1);
        return reversed;
    }
}
