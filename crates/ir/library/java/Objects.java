// Methods on objects that may be null.

public class Objects {
    private Objects() {}
    public static boolean equals(Object a, Object b) { return a == b || a != null && a.equals(b); }
    public static boolean deepEquals(Object a, Object b) { return Arrays.areDeeplyEqual(a, b); }
    public static int hashCode(Object item) { return item == null ? 0 : item.hashCode(); }
    public static int hash(Object... items) { return Arrays.hashCode(items); }
    public static String toString(Object item) { return String.valueOf(item); }
    public static String toString(Object item, String ifNull) { return item == null ? ifNull : item.toString(); }
    public static boolean isNull(Object item) { return item == null; }
    public static boolean nonNull(Object item) { return item != null; }
    public static <T> int compare(T a, T b, Comparator<? super T> order) { return a == b ? 0 : order.compare(a, b); }

    public static <T> T requireNonNull(T item) {
        if (item == null) throw new NullPointerException();
        return item;
    }

    public static <T> T requireNonNull(T item, String message) {
        if (item == null) throw new NullPointerException(message);
        return item;
    }

    public static <T> T requireNonNullElse(T item, T fallback) {
        return item != null ? item : requireNonNull(fallback, "defaultObj");
    }

    public static int checkIndex(int index, int length) {
        if (index < 0 || index >= length) {
            throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + length);
        }
        return index;
    }
}
