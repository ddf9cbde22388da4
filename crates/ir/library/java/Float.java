// The box of float.

public final class Float extends Number implements Comparable<Float> {
    public static final float MIN_VALUE = 1.4e-45f;
    public static final float MAX_VALUE = 3.4028235e38f;
    public static final int SIZE = 32;
    public static final int BYTES = 4;
    public static final float MIN_NORMAL = 1.17549435e-38f;
    public static final float POSITIVE_INFINITY = 1.0f / 0.0f;
    public static final float NEGATIVE_INFINITY = -1.0f / 0.0f;
    public static final float NaN = 0.0f / 0.0f;
    public static final int MAX_EXPONENT = 127;
    public static final int MIN_EXPONENT = -126;

    final float value;

    public Float(float value) { this.value = value; }
    public Float(String text) { value = parseFloat(text); }

    public static Float valueOf(float value) { return new Float(value); }
    public static Float valueOf(String text) { return new Float(parseFloat(text)); }
    public static String toString(float value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Float other) { return compare(value, other.value); }
    public int intValue() { return (int) value; }
    public long longValue() { return (long) value; }
    public float floatValue() { return value; }
    public double doubleValue() { return value; }
    public boolean equals(Object other) { return other instanceof Float && compareTo((Float) other) == 0; }
    public int hashCode() { return hashCode(value); }
    public boolean isNaN() { return value != value; }
    public boolean isInfinite() { return isInfinite(value); }

    public static boolean isNaN(float value) { return value != value; }
    public static boolean isInfinite(float value) { return Math.abs(value) > MAX_VALUE; }
    public static boolean isFinite(float value) { return Math.abs(value) <= MAX_VALUE; }
    public static float sum(float a, float b) { return a + b; }
    public static float max(float a, float b) { return Math.max(a, b); }
    public static float min(float a, float b) { return Math.min(a, b); }
    public static int compare(float a, float b) { return Double.compare(a, b); }
    public static int hashCode(float value) { return floatToIntBits(value); }
    public static int floatToIntBits(float value) { return (int) Reals.toBits(value, 23, MAX_EXPONENT); }
    public static int floatToRawIntBits(float value) { return floatToIntBits(value); }
    public static float intBitsToFloat(int bits) { return (float) Reals.fromBits(bits, 23, MAX_EXPONENT); }

    public static float parseFloat(String text) {
        byte[] plain = Reals.plainDecimal(text);
        return plain == null ? (float) Reals.named(text) : Native.parseFloat(plain);
    }
}
