// JUnit 4's assertions, which take their message first. Of two values, a is the expected one.

public class Assert {
    public static void assertTrue(boolean value) { Checks.expect(value, true, false, null); }
    public static void assertTrue(String note, boolean value) { Checks.expect(value, true, false, note); }

    public static void assertFalse(boolean value) { Checks.expect(!value, false, true, null); }
    public static void assertFalse(String note, boolean value) { Checks.expect(!value, false, true, note); }

    public static void assertNull(Object value) { Checks.expect(value == null, null, value, null); }
    public static void assertNull(String note, Object value) { Checks.expect(value == null, null, value, note); }

    public static void assertNotNull(Object value) { Checks.reject(value == null, null, null); }
    public static void assertNotNull(String note, Object value) { Checks.reject(value == null, null, note); }

    public static void assertSame(Object a, Object b) { Checks.same(a, b, null); }
    public static void assertSame(String note, Object a, Object b) { Checks.same(a, b, note); }

    public static void assertNotSame(Object a, Object b) { Checks.reject(Boxes.isSame(a, b), b, null); }
    public static void assertNotSame(String note, Object a, Object b) { Checks.reject(Boxes.isSame(a, b), b, note); }

    public static void assertEquals(Object a, Object b) { Checks.equal(a, b, null); }
    public static void assertEquals(String note, Object a, Object b) { Checks.equal(a, b, note); }

    public static void assertEquals(long a, long b) { Checks.equal(a, b, null); }
    public static void assertEquals(String note, long a, long b) { Checks.equal(a, b, note); }

    public static void assertEquals(double a, double b, double delta) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, null);
    }
    public static void assertEquals(String note, double a, double b, double delta) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, note);
    }

    public static void assertEquals(float a, float b, float delta) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, null);
    }
    public static void assertEquals(String note, float a, float b, float delta) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, note);
    }

    public static void assertNotEquals(Object a, Object b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(String note, Object a, Object b) { Checks.differ(a, b, note); }

    public static void assertNotEquals(long a, long b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(String note, long a, long b) { Checks.differ(a, b, note); }

    public static void assertNotEquals(double a, double b, double delta) {
        Checks.reject(Checks.areNear(a, b, delta), b, null);
    }
    public static void assertNotEquals(String note, double a, double b, double delta) {
        Checks.reject(Checks.areNear(a, b, delta), b, note);
    }

    public static void assertNotEquals(float a, float b, float delta) {
        Checks.reject(Checks.areNear(a, b, delta), b, null);
    }
    public static void assertNotEquals(String note, float a, float b, float delta) {
        Checks.reject(Checks.areNear(a, b, delta), b, note);
    }

    // JUnit 4 refuses to compare doubles exactly.
    public static void assertEquals(double a, double b) {
        fail("Use assertEquals(expected, actual, delta) to compare floating-point numbers");
    }
    public static void assertEquals(String note, double a, double b) {
        fail("Use assertEquals(expected, actual, delta) to compare floating-point numbers");
    }

    public static void assertArrayEquals(Object a, Object b) { Checks.arrays(a, b, -1, "", null); }
    public static void assertArrayEquals(String note, Object a, Object b) { Checks.arrays(a, b, -1, "", note); }

    public static void assertArrayEquals(Object a, Object b, double delta) { Checks.arrays(a, b, delta, "", null); }
    public static void assertArrayEquals(String note, Object a, Object b, double delta) {
        Checks.arrays(a, b, delta, "", note);
    }

    public static <T extends Throwable> T assertThrows(Class<T> type, ThrowingRunnable code) {
        return Checks.thrown(type, () -> code.run(), null);
    }
    public static <T extends Throwable> T assertThrows(String note, Class<T> type, ThrowingRunnable code) {
        return Checks.thrown(type, () -> code.run(), note);
    }

    public static void fail() { throw new AssertionError(); }
    public static void fail(String note) { throw new AssertionError(note, null); }
}
