// Methods on arrays. Those that are rarely hot box the elements and share the code for objects.

public class Arrays {
    private Arrays() {}
    public static <T> List<T> asList(T... items) { return new FixedList<T>(items); }

    // Returns the start, so that a caller can check and use it in one expression.
    private static int checkRange(int length, int from, int to) {
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        if (from < 0) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + from);
        if (to > length) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + to);
        return from;
    }

    public static String toString(int[] a) { return toString(Given.items(a)); }
    public static String toString(long[] a) { return toString(Given.items(a)); }
    public static String toString(double[] a) { return toString(Given.items(a)); }
    public static String toString(char[] a) { return toString(Given.items(a)); }
    public static String toString(boolean[] a) { return toString(Given.items(a)); }
    public static String toString(float[] a) { return toString(Given.items(a)); }
    public static String toString(short[] a) { return toString(Given.items(a)); }
    public static String toString(byte[] a) { return toString(Given.items(a)); }

    public static String toString(Object[] a) {
        if (a == null) return "null";
        StringBuilder text = new StringBuilder("[");
        for (int i = 0; i < a.length; i++) {
            if (i > 0) text.append(", ");
            text.append(String.valueOf(a[i]));
        }
        return text.append(']').toString();
    }

    public static String deepToString(Object[] a) { return deepText(a, new ArrayList<Object>()); }

    private static String deepText(Object item, ArrayList<Object> enclosing) {
        if (!(item instanceof Object[])) {
            return Given.lengthOf(item) < 0 ? String.valueOf(item) : toString(Given.items(item));
        }
        for (Object outer : enclosing) if (outer == item) return "[...]";
        Object[] a = (Object[]) item;
        Object[] texts = new Object[a.length];
        enclosing.add(item);
        for (int i = 0; i < a.length; i++) texts[i] = deepText(a[i], enclosing);
        enclosing.remove(enclosing.size() - 1);
        return toString(texts);
    }

    public static int hashCode(int[] a) { return hashCode(Given.items(a)); }
    public static int hashCode(long[] a) { return hashCode(Given.items(a)); }
    public static int hashCode(double[] a) { return hashCode(Given.items(a)); }
    public static int hashCode(char[] a) { return hashCode(Given.items(a)); }
    public static int hashCode(boolean[] a) { return hashCode(Given.items(a)); }

    public static int hashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object item : a) hash = 31 * hash + (item == null ? 0 : item.hashCode());
        return hash;
    }

    public static int deepHashCode(Object[] a) {
        if (a == null) return 0;
        int hash = 1;
        for (Object item : a) {
            boolean isArray = item instanceof Object[] || Given.lengthOf(item) >= 0;
            hash = 31 * hash + (isArray ? deepHashCode(Given.items(item)) : Objects.hashCode(item));
        }
        return hash;
    }

    public static boolean equals(long[] a, long[] b) { return equals(Given.items(a), Given.items(b)); }
    public static boolean equals(double[] a, double[] b) { return equals(Given.items(a), Given.items(b)); }
    public static boolean equals(boolean[] a, boolean[] b) { return equals(Given.items(a), Given.items(b)); }
    public static boolean equals(float[] a, float[] b) { return equals(Given.items(a), Given.items(b)); }
    public static boolean equals(short[] a, short[] b) { return equals(Given.items(a), Given.items(b)); }
    public static boolean equals(byte[] a, byte[] b) { return equals(Given.items(a), Given.items(b)); }

    public static boolean equals(int[] a, int[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static boolean equals(char[] a, char[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (a[i] != b[i]) return false;
        return true;
    }

    public static boolean equals(Object[] a, Object[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (!Objects.equals(a[i], b[i])) return false;
        return true;
    }

    public static boolean deepEquals(Object[] a, Object[] b) {
        if (a == null || b == null || a.length != b.length) return a == b;
        for (int i = 0; i < a.length; i++) if (!areDeeplyEqual(a[i], b[i])) return false;
        return true;
    }

    static boolean areDeeplyEqual(Object a, Object b) {
        if (a == b || a == null || b == null) return a == b;
        if (a instanceof Object[] && b instanceof Object[]) return deepEquals((Object[]) a, (Object[]) b);
        if (Given.lengthOf(a) < 0) return a.equals(b);
        return Native.classOf(a) == Native.classOf(b) && equals(Given.items(a), Given.items(b));
    }

    public static void sort(int[] a) { sort(a, 0, a.length); }
    public static void sort(long[] a) { sort(a, 0, a.length); }
    public static void sort(double[] a) { sort(a, 0, a.length); }
    public static void sort(char[] a) { sort(a, 0, a.length); }
    public static void sort(float[] a) { sort(a, 0, a.length); }
    public static void sort(short[] a) { sort(a, 0, a.length); }
    public static void sort(byte[] a) { sort(a, 0, a.length); }
    public static void sort(Object[] a) { sort(a, 0, a.length); }
    public static void sort(Object[] a, int from, int to) { sort(a, from, to, null); }
    public static <T> void sort(T[] a, Comparator<? super T> order) { sort(a, 0, a.length, order); }

    public static void sort(int[] a, int from, int to) {
        NumberSort.sort(a, checkRange(a.length, from, to), to, null);
    }

    public static void sort(long[] a, int from, int to) {
        NumberSort.sort(a, checkRange(a.length, from, to), to, null);
    }

    public static void sort(double[] a, int from, int to) {
        NumberSort.sort(a, checkRange(a.length, from, to), to, null);
    }

    public static void sort(char[] a, int from, int to) { NumberSort.sort(a, checkRange(a.length, from, to), to); }
    public static void sort(float[] a, int from, int to) { NumberSort.sort(a, checkRange(a.length, from, to), to); }
    public static void sort(short[] a, int from, int to) { NumberSort.sort(a, checkRange(a.length, from, to), to); }
    public static void sort(byte[] a, int from, int to) { NumberSort.sort(a, checkRange(a.length, from, to), to); }

    public static <T> void sort(T[] a, int from, int to, Comparator<? super T> order) {
        ObjectSort.sort(a, checkRange(a.length, from, to), to, order);
    }

    public static void fill(int[] a, int item) { fill(a, 0, a.length, item); }
    public static void fill(long[] a, long item) { fill(a, 0, a.length, item); }
    public static void fill(double[] a, double item) { fill(a, 0, a.length, item); }
    public static void fill(char[] a, char item) { fill(a, 0, a.length, item); }
    public static void fill(boolean[] a, boolean item) { fill(a, 0, a.length, item); }
    public static void fill(Object[] a, Object item) { fill(a, 0, a.length, item); }
    public static void fill(float[] a, float item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(short[] a, short item) { for (int i = 0; i < a.length; i++) a[i] = item; }
    public static void fill(byte[] a, byte item) { for (int i = 0; i < a.length; i++) a[i] = item; }

    public static void fill(int[] a, int from, int to, int item) {
        for (int i = checkRange(a.length, from, to); i < to; i++) a[i] = item;
    }

    public static void fill(long[] a, int from, int to, long item) {
        for (int i = checkRange(a.length, from, to); i < to; i++) a[i] = item;
    }

    public static void fill(double[] a, int from, int to, double item) {
        for (int i = checkRange(a.length, from, to); i < to; i++) a[i] = item;
    }

    public static void fill(char[] a, int from, int to, char item) {
        for (int i = checkRange(a.length, from, to); i < to; i++) a[i] = item;
    }

    public static void fill(boolean[] a, int from, int to, boolean item) {
        for (int i = checkRange(a.length, from, to); i < to; i++) a[i] = item;
    }

    public static void fill(Object[] a, int from, int to, Object item) {
        for (int i = checkRange(a.length, from, to); i < to; i++) a[i] = item;
    }

    public static void setAll(int[] a, IntUnaryOperator generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsInt(i);
    }

    public static void setAll(long[] a, IntToLongFunction generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsLong(i);
    }

    public static void setAll(double[] a, IntToDoubleFunction generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.applyAsDouble(i);
    }

    public static <T> void setAll(T[] a, IntFunction<? extends T> generator) {
        for (int i = 0; i < a.length; i++) a[i] = generator.apply(i);
    }

    private static Object copied(Object source, int length, int from, Object copy, int count) {
        System.arraycopy(source, from, copy, 0, Math.min(length - from, count));
        return copy;
    }

    private static int width(int from, int to) {
        if (to - from < 0) throw new IllegalArgumentException(from + " > " + to);
        return to - from;
    }

    public static int[] copyOf(int[] a, int n) { return (int[]) copied(a, a.length, 0, new int[n], n); }
    public static long[] copyOf(long[] a, int n) { return (long[]) copied(a, a.length, 0, new long[n], n); }
    public static double[] copyOf(double[] a, int n) { return (double[]) copied(a, a.length, 0, new double[n], n); }
    public static char[] copyOf(char[] a, int n) { return (char[]) copied(a, a.length, 0, new char[n], n); }
    public static boolean[] copyOf(boolean[] a, int n) { return (boolean[]) copied(a, a.length, 0, new boolean[n], n); }
    public static float[] copyOf(float[] a, int n) { return (float[]) copied(a, a.length, 0, new float[n], n); }
    public static short[] copyOf(short[] a, int n) { return (short[]) copied(a, a.length, 0, new short[n], n); }
    public static byte[] copyOf(byte[] a, int n) { return (byte[]) copied(a, a.length, 0, new byte[n], n); }
    public static <T> T[] copyOf(T[] a, int n) { return (T[]) copied(a, a.length, 0, new Object[n], n); }

    public static int[] copyOfRange(int[] a, int from, int to) {
        return (int[]) copied(a, a.length, from, new int[width(from, to)], to - from);
    }

    public static long[] copyOfRange(long[] a, int from, int to) {
        return (long[]) copied(a, a.length, from, new long[width(from, to)], to - from);
    }

    public static double[] copyOfRange(double[] a, int from, int to) {
        return (double[]) copied(a, a.length, from, new double[width(from, to)], to - from);
    }

    public static char[] copyOfRange(char[] a, int from, int to) {
        return (char[]) copied(a, a.length, from, new char[width(from, to)], to - from);
    }

    public static boolean[] copyOfRange(boolean[] a, int from, int to) {
        return (boolean[]) copied(a, a.length, from, new boolean[width(from, to)], to - from);
    }

    public static <T> T[] copyOfRange(T[] a, int from, int to) {
        return (T[]) copied(a, a.length, from, new Object[width(from, to)], to - from);
    }

    public static int binarySearch(int[] a, int key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(long[] a, long key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(double[] a, double key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(char[] a, char key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(Object[] a, Object key) { return binarySearch(a, 0, a.length, key); }
    public static int binarySearch(Object[] a, int from, int to, Object key) {
        return binarySearch(a, from, to, key, null);
    }

    public static int binarySearch(int[] a, int from, int to, int key) {
        checkRange(a.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) / 2;
            if (a[middle] == key) return middle;
            if (a[middle] < key) from = middle + 1;
            else to = middle;
        }
        return -1 - from;
    }

    public static int binarySearch(long[] a, int from, int to, long key) {
        checkRange(a.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) / 2;
            if (a[middle] == key) return middle;
            if (a[middle] < key) from = middle + 1;
            else to = middle;
        }
        return -1 - from;
    }

    public static int binarySearch(double[] a, int from, int to, double key) {
        checkRange(a.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) / 2;
            if (Double.compare(a[middle], key) == 0) return middle;
            if (Double.compare(a[middle], key) < 0) from = middle + 1;
            else to = middle;
        }
        return -1 - from;
    }

    public static int binarySearch(char[] a, int from, int to, char key) {
        checkRange(a.length, from, to);
        while (from < to) {
            int middle = (from + to - 1) / 2;
            if (a[middle] == key) return middle;
            if (a[middle] < key) from = middle + 1;
            else to = middle;
        }
        return -1 - from;
    }

    public static <T> int binarySearch(T[] a, T key, Comparator<? super T> order) {
        return binarySearch(a, 0, a.length, key, order);
    }

    public static <T> int binarySearch(T[] a, int from, int to, T key, Comparator<? super T> order) {
        return ObjectSort.search(new FixedList<T>(a), checkRange(a.length, from, to), to, key, order);
    }
}
