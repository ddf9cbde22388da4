// The standard streams, and copying between arrays.

public final class System {
    public static final InputStream in = new KeyboardStream();
    public static final PrintStream out = new PrintStream(true);
    public static final PrintStream err = new PrintStream(false);

    public static String lineSeparator() { return "\n"; }
    public static void gc() {}
    public static void exit(int status) { Native.exit(); }

    public static int identityHashCode(Object object) {
        if (object == null) return 0;
        // Scrambled, as the JVM's are, so that a hash set does not happen to keep objects in the order of their making.
        int code = Native.identity(object) * 0x9e3779b9 >>> 1;
        // A table chooses its bucket by the low bits, so with those inverted it keeps the opposite order.
        return Native.mirrorsHashes() ? code ^ 0xffff : code;
    }

    // The clock stands still so that a run can be replayed.
    public static long currentTimeMillis() { return 0; }
    public static long nanoTime() { return 0; }

    public static void arraycopy(Object source, int from, Object target, int to, int count) {
        if (source == null || target == null) throw new NullPointerException();
        // Copying backwards keeps a move to the right from overwriting cells that it has yet to read.
        int step = source == target && from < to ? -1 : 1;
        int first = step < 0 ? count - 1 : 0;
        int stop = step < 0 ? -1 : count;
        if (source instanceof Object[] && target instanceof Object[]) {
            Object[] a = (Object[]) source, b = (Object[]) target;
            checkCopy("object array", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof int[] && target instanceof int[]) {
            int[] a = (int[]) source, b = (int[]) target;
            checkCopy("int", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof char[] && target instanceof char[]) {
            char[] a = (char[]) source, b = (char[]) target;
            checkCopy("char", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof long[] && target instanceof long[]) {
            long[] a = (long[]) source, b = (long[]) target;
            checkCopy("long", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof double[] && target instanceof double[]) {
            double[] a = (double[]) source, b = (double[]) target;
            checkCopy("double", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof boolean[] && target instanceof boolean[]) {
            boolean[] a = (boolean[]) source, b = (boolean[]) target;
            checkCopy("boolean", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof byte[] && target instanceof byte[]) {
            byte[] a = (byte[]) source, b = (byte[]) target;
            checkCopy("byte", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof float[] && target instanceof float[]) {
            float[] a = (float[]) source, b = (float[]) target;
            checkCopy("float", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else if (source instanceof short[] && target instanceof short[]) {
            short[] a = (short[]) source, b = (short[]) target;
            checkCopy("short", a.length, from, b.length, to, count);
            for (int i = first; i != stop; i += step) b[to + i] = a[from + i];
        } else {
            throw new ArrayStoreException("arraycopy: type mismatch");
        }
    }

    private static void checkCopy(String type, int sourceLength, int from, int targetLength, int to, int count) {
        if (from < 0) throw outside("source", from, type, sourceLength);
        if (to < 0) throw outside("destination", to, type, targetLength);
        if (count < 0) throw new ArrayIndexOutOfBoundsException("arraycopy: length " + count + " is negative");
        if (count > sourceLength - from) throw outside("last source", (long) from + count, type, sourceLength);
        if (count > targetLength - to) throw outside("last destination", (long) to + count, type, targetLength);
    }

    private static RuntimeException outside(String role, long index, String type, int length) {
        return new ArrayIndexOutOfBoundsException(
                "arraycopy: " + role + " index " + index + " out of bounds for " + type + "[" + length + "]");
    }
}
