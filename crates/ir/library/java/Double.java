// The box of double.

public final class Double extends Number implements Comparable<Double> {
    public static final double MIN_VALUE = 4.9e-324;
    public static final double MAX_VALUE = 1.7976931348623157e308;
    public static final int SIZE = 64;
    public static final int BYTES = 8;
    public static final double MIN_NORMAL = 2.2250738585072014e-308;
    public static final double POSITIVE_INFINITY = 1.0 / 0.0;
    public static final double NEGATIVE_INFINITY = -1.0 / 0.0;
    public static final double NaN = 0.0 / 0.0;
    public static final int MAX_EXPONENT = 1023;
    public static final int MIN_EXPONENT = -1022;

    final double value;

    public Double(double value) { this.value = value; }
    public Double(String text) { value = parseDouble(text); }

    public static Double valueOf(double value) { return new Double(value); }
    public static Double valueOf(String text) { return new Double(parseDouble(text)); }
    public static String toString(double value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Double other) { return compare(value, other.value); }
    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return (float) value; }
    public double doubleValue() { return value; }
    public boolean equals(Object other) { return other instanceof Double && compareTo((Double) other) == 0; }
    public int hashCode() { return hashCode(value); }
    public boolean isNaN() { return value != value; }
    public boolean isInfinite() { return isInfinite(value); }

    public static boolean isNaN(double value) { return value != value; }
    public static boolean isInfinite(double value) { return Math.abs(value) > MAX_VALUE; }
    public static boolean isFinite(double value) { return Math.abs(value) <= MAX_VALUE; }
    public static double sum(double a, double b) { return a + b; }
    public static double max(double a, double b) { return Math.max(a, b); }
    public static double min(double a, double b) { return Math.min(a, b); }
    public static int hashCode(double value) { return Long.hashCode(doubleToLongBits(value)); }
    public static long doubleToLongBits(double value) { return Reals.toBits(value, 52, MAX_EXPONENT); }
    public static long doubleToRawLongBits(double value) { return doubleToLongBits(value); }
    public static double longBitsToDouble(long bits) { return Reals.fromBits(bits, 52, MAX_EXPONENT); }

    // Unlike the operators, this order puts -0.0 before 0.0 and NaN after everything else.
    public static int compare(double a, double b) {
        if (a < b) return -1;
        if (a > b) return 1;
        if (a == b) return a != 0 || 1 / a == 1 / b ? 0 : 1 / a < 0 ? -1 : 1;
        return a == a ? -1 : b == b ? 1 : 0;
    }

    public static double parseDouble(String text) {
        byte[] plain = Reals.plainDecimal(text);
        return plain == null ? Reals.named(text) : Native.parseDouble(plain);
    }
}
