// The box of boolean.

public final class Boolean implements Comparable<Boolean>, Serializable {
    public static final Boolean TRUE = new Boolean(true);
    public static final Boolean FALSE = new Boolean(false);

    final boolean value;

    public Boolean(boolean value) { this.value = value; }
    public Boolean(String text) { value = parseBoolean(text); }

    public static Boolean valueOf(boolean value) { return new Boolean(value); }
    public static Boolean valueOf(String text) { return new Boolean(parseBoolean(text)); }
    public static String toString(boolean value) { return String.valueOf(value); }
    public String toString() { return String.valueOf(value); }
    public int compareTo(Boolean other) { return compare(value, other.value); }
    public boolean booleanValue() { return value; }
    public boolean equals(Object other) { return other instanceof Boolean && ((Boolean) other).value == value; }
    public int hashCode() { return value ? 1231 : 1237; }
    public static int hashCode(boolean value) { return value ? 1231 : 1237; }

    public static boolean parseBoolean(String text) { return "true".equalsIgnoreCase(text); }
    public static int compare(boolean a, boolean b) { return a == b ? 0 : a ? 1 : -1; }
    public static boolean logicalAnd(boolean a, boolean b) { return a && b; }
    public static boolean logicalOr(boolean a, boolean b) { return a || b; }
    public static boolean logicalXor(boolean a, boolean b) { return a != b; }
}
