// What JUnit 4's Assert and JUnit 5's Assertions share. A note is the test's own message: a string, a supplier or null.

public interface Executable {
    void execute();
}

public interface ThrowingRunnable {
    void run();
}

public interface ThrowingSupplier<T> {
    T get();
}

public class AssertionFailedError extends AssertionError {
    public AssertionFailedError() {}
    public AssertionFailedError(String message) { super(message, null); }
    public AssertionFailedError(String message, Throwable cause) { super(message, cause); }
}

public class ComparisonFailure extends AssertionError {
    public ComparisonFailure(String note, String expected, String actual) {
        super((note == null ? "" : note + " ") + Checks.contrast(expected, actual), null);
    }
}

class Checks {
    static String contrast(Object expected, Object actual) {
        return "expected:<" + expected + "> but was:<" + actual + ">";
    }

    static AssertionError failure(Object note, String problem) {
        if (note instanceof Supplier) note = ((Supplier<?>) note).get();
        return new AssertionFailedError(note == null ? problem : note + " " + problem);
    }

    static boolean areEqual(Object a, Object b) { return a == null ? b == null : a.equals(b); }
    static boolean areNear(double a, double b, double delta) {
        return Double.compare(a, b) == 0 || Math.abs(a - b) <= delta;
    }
    static boolean areNear(float a, float b, float delta) {
        return Float.compare(a, b) == 0 || Math.abs(a - b) <= delta;
    }

    static void expect(boolean holds, Object expected, Object actual, Object note) {
        if (!holds) throw failure(note, contrast(expected, actual));
    }

    static void reject(boolean holds, Object actual, Object note) {
        if (holds) throw failure(note, "expected anything but:<" + actual + ">");
    }

    static void equal(Object expected, Object actual, Object note) {
        if (!areEqual(expected, actual)) throw failure(note, contrast(expected, actual));
    }

    static void differ(Object a, Object b, Object note) { reject(areEqual(a, b), b, note); }

    static void same(Object expected, Object actual, Object note) {
        if (!Boxes.isSame(expected, actual)) throw failure(note, "not the same object, " + contrast(expected, actual));
    }

    // A negative delta asks for exact equality.
    static void arrays(Object expected, Object actual, double delta, String path, Object note) {
        Object[] a = cells(expected);
        Object[] b = cells(actual);
        if (a != null && b != null) {
            if (a.length != b.length) throw failure(note, "array" + path + " length " + contrast(a.length, b.length));
            for (int i = 0; i < a.length; i++) {
                if (!areEqual(a[i], b[i])) arrays(a[i], b[i], delta, path + "[" + i + "]", note);
            }
        } else if (delta >= 0 && expected instanceof Number) {
            if (areNear(((Number) expected).doubleValue(), ((Number) actual).doubleValue(), delta)) return;
            throw failure(note, "array" + path + " " + contrast(expected, actual));
        } else if (!areEqual(expected, actual)) {
            throw failure(note, "array" + path + " " + contrast(expected, actual));
        }
    }

    // Gives the boxed cells of any array, or null for what is not an array.
    private static Object[] cells(Object array) {
        Object[] cells = null;
        if (array instanceof Object[]) {
            cells = (Object[]) array;
        } else if (array instanceof int[]) {
            cells = new Object[((int[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((int[]) array)[i];
        } else if (array instanceof long[]) {
            cells = new Object[((long[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((long[]) array)[i];
        } else if (array instanceof double[]) {
            cells = new Object[((double[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((double[]) array)[i];
        } else if (array instanceof char[]) {
            cells = new Object[((char[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((char[]) array)[i];
        } else if (array instanceof boolean[]) {
            cells = new Object[((boolean[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((boolean[]) array)[i];
        } else if (array instanceof float[]) {
            cells = new Object[((float[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((float[]) array)[i];
        } else if (array instanceof short[]) {
            cells = new Object[((short[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((short[]) array)[i];
        } else if (array instanceof byte[]) {
            cells = new Object[((byte[]) array).length];
            for (int i = 0; i < cells.length; i++) cells[i] = ((byte[]) array)[i];
        }
        return cells;
    }

    static void iterables(Iterable<?> expected, Iterable<?> actual, Object note) {
        if (expected == actual) return;
        expect(expected != null && actual != null, expected, actual, note);
        Iterator<?> rest = actual.iterator();
        for (Object a : expected) {
            expect(rest.hasNext(), expected, actual, note);
            Object b = rest.next();
            if (areEqual(a, b)) continue;
            expect(a instanceof Iterable && b instanceof Iterable, expected, actual, note);
            iterables((Iterable<?>) a, (Iterable<?>) b, note);
        }
        expect(!rest.hasNext(), expected, actual, note);
    }

    static <T> T instance(Class<T> type, Object value, Object note) {
        if (type.isInstance(value)) return (T) value;
        throw failure(note, contrast(type.getName(), value == null ? null : value.getClass().getName()));
    }

    static <T> T thrown(Class<T> type, Executable code, Object note) {
        try {
            code.execute();
        } catch (Throwable thrown) {
            return instance(type, thrown, note);
        }
        throw failure(note, "expected " + type.getName() + " to be thrown, but nothing was thrown");
    }

    static <T> T result(ThrowingSupplier<T> code, Object note) {
        try {
            return code.get();
        } catch (Throwable thrown) {
            throw failure(note, "unexpected exception thrown: " + thrown);
        }
    }

    static void completes(Executable code, Object note) {
        try {
            code.execute();
        } catch (Throwable thrown) {
            throw failure(note, "unexpected exception thrown: " + thrown);
        }
    }

    static void all(Executable[] checks, Object note) {
        String problems = "";
        for (Executable check : checks) {
            try {
                check.execute();
            } catch (Throwable thrown) {
                problems += (problems.isEmpty() ? "" : "; ") + (thrown.message == null ? thrown : thrown.message);
            }
        }
        if (!problems.isEmpty()) throw failure(note, problems);
    }
}
