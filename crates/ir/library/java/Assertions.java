// JUnit 5's assertions, which take their message last. Of two values, a is the expected one.

public class Assertions {
    public static void assertTrue(boolean value) { Checks.expect(value, true, false, null); }
    public static void assertTrue(boolean value, String note) { Checks.expect(value, true, false, note); }
    public static void assertTrue(boolean value, Supplier<String> note) { Checks.expect(value, true, false, note); }

    public static void assertFalse(boolean value) { Checks.expect(!value, false, true, null); }
    public static void assertFalse(boolean value, String note) { Checks.expect(!value, false, true, note); }
    public static void assertFalse(boolean value, Supplier<String> note) { Checks.expect(!value, false, true, note); }

    public static void assertNull(Object value) { Checks.expect(value == null, null, value, null); }
    public static void assertNull(Object value, String note) { Checks.expect(value == null, null, value, note); }
    public static void assertNull(Object value, Supplier<String> note) {
        Checks.expect(value == null, null, value, note);
    }

    public static void assertNotNull(Object value) { Checks.reject(value == null, null, null); }
    public static void assertNotNull(Object value, String note) { Checks.reject(value == null, null, note); }
    public static void assertNotNull(Object value, Supplier<String> note) { Checks.reject(value == null, null, note); }

    public static void assertSame(Object a, Object b) { Checks.same(a, b, null); }
    public static void assertSame(Object a, Object b, String note) { Checks.same(a, b, note); }
    public static void assertSame(Object a, Object b, Supplier<String> note) { Checks.same(a, b, note); }

    public static void assertNotSame(Object a, Object b) { Checks.reject(Boxes.isSame(a, b), b, null); }
    public static void assertNotSame(Object a, Object b, String note) { Checks.reject(Boxes.isSame(a, b), b, note); }
    public static void assertNotSame(Object a, Object b, Supplier<String> note) {
        Checks.reject(Boxes.isSame(a, b), b, note);
    }

    public static void assertEquals(Object a, Object b) { Checks.equal(a, b, null); }
    public static void assertEquals(Object a, Object b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Object a, Object b, Supplier<String> note) { Checks.equal(a, b, note); }

    public static void assertEquals(long a, long b) { Checks.equal(a, b, null); }
    public static void assertEquals(long a, long b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(long a, long b, Supplier<String> note) { Checks.equal(a, b, note); }

    public static void assertEquals(char a, char b) { Checks.equal(a, b, null); }
    public static void assertEquals(char a, char b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(char a, char b, Supplier<String> note) { Checks.equal(a, b, note); }

    public static void assertEquals(double a, double b) { Checks.equal(a, b, null); }
    public static void assertEquals(double a, double b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(double a, double b, Supplier<String> note) { Checks.equal(a, b, note); }

    public static void assertEquals(float a, float b) { Checks.equal(a, b, null); }
    public static void assertEquals(float a, float b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(float a, float b, Supplier<String> note) { Checks.equal(a, b, note); }

    public static void assertEquals(double a, double b, double delta) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, null);
    }
    public static void assertEquals(double a, double b, double delta, String note) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, note);
    }
    public static void assertEquals(double a, double b, double delta, Supplier<String> note) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, note);
    }

    public static void assertEquals(float a, float b, float delta) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, null);
    }
    public static void assertEquals(float a, float b, float delta, String note) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, note);
    }
    public static void assertEquals(float a, float b, float delta, Supplier<String> note) {
        Checks.expect(Checks.areNear(a, b, delta), a, b, note);
    }

    public static void assertNotEquals(Object a, Object b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Object a, Object b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Object a, Object b, Supplier<String> note) { Checks.differ(a, b, note); }

    public static void assertNotEquals(long a, long b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(long a, long b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(long a, long b, Supplier<String> note) { Checks.differ(a, b, note); }

    public static void assertNotEquals(char a, char b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(char a, char b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(char a, char b, Supplier<String> note) { Checks.differ(a, b, note); }

    public static void assertNotEquals(double a, double b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(double a, double b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(double a, double b, Supplier<String> note) { Checks.differ(a, b, note); }

    public static void assertNotEquals(float a, float b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(float a, float b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(float a, float b, Supplier<String> note) { Checks.differ(a, b, note); }

    public static void assertNotEquals(double a, double b, double delta) {
        Checks.reject(Checks.areNear(a, b, delta), b, null);
    }
    public static void assertNotEquals(double a, double b, double delta, String note) {
        Checks.reject(Checks.areNear(a, b, delta), b, note);
    }
    public static void assertNotEquals(double a, double b, double delta, Supplier<String> note) {
        Checks.reject(Checks.areNear(a, b, delta), b, note);
    }

    public static void assertNotEquals(float a, float b, float delta) {
        Checks.reject(Checks.areNear(a, b, delta), b, null);
    }
    public static void assertNotEquals(float a, float b, float delta, String note) {
        Checks.reject(Checks.areNear(a, b, delta), b, note);
    }
    public static void assertNotEquals(float a, float b, float delta, Supplier<String> note) {
        Checks.reject(Checks.areNear(a, b, delta), b, note);
    }

    public static void assertArrayEquals(Object a, Object b) { Checks.arrays(a, b, -1, "", null); }
    public static void assertArrayEquals(Object a, Object b, String note) { Checks.arrays(a, b, -1, "", note); }
    public static void assertArrayEquals(Object a, Object b, Supplier<String> note) {
        Checks.arrays(a, b, -1, "", note);
    }

    public static void assertArrayEquals(Object a, Object b, double delta) { Checks.arrays(a, b, delta, "", null); }
    public static void assertArrayEquals(Object a, Object b, double delta, String note) {
        Checks.arrays(a, b, delta, "", note);
    }
    public static void assertArrayEquals(Object a, Object b, double delta, Supplier<String> note) {
        Checks.arrays(a, b, delta, "", note);
    }

    public static void assertIterableEquals(Iterable<?> a, Iterable<?> b) { Checks.iterables(a, b, null); }
    public static void assertIterableEquals(Iterable<?> a, Iterable<?> b, String note) { Checks.iterables(a, b, note); }
    public static void assertIterableEquals(Iterable<?> a, Iterable<?> b, Supplier<String> note) {
        Checks.iterables(a, b, note);
    }

    public static <T extends Throwable> T assertThrows(Class<T> type, Executable code) {
        return Checks.thrown(type, code, null);
    }
    public static <T extends Throwable> T assertThrows(Class<T> type, Executable code, String note) {
        return Checks.thrown(type, code, note);
    }
    public static <T extends Throwable> T assertThrows(Class<T> type, Executable code, Supplier<String> note) {
        return Checks.thrown(type, code, note);
    }

    public static <T> T assertInstanceOf(Class<T> type, Object value) { return Checks.instance(type, value, null); }
    public static <T> T assertInstanceOf(Class<T> type, Object value, String note) {
        return Checks.instance(type, value, note);
    }
    public static <T> T assertInstanceOf(Class<T> type, Object value, Supplier<String> note) {
        return Checks.instance(type, value, note);
    }

    public static void assertDoesNotThrow(Executable code) { Checks.completes(code, null); }
    public static void assertDoesNotThrow(Executable code, String note) { Checks.completes(code, note); }
    public static void assertDoesNotThrow(Executable code, Supplier<String> note) { Checks.completes(code, note); }

    public static <T> T assertDoesNotThrow(ThrowingSupplier<T> code) { return Checks.result(code, null); }
    public static <T> T assertDoesNotThrow(ThrowingSupplier<T> code, String note) { return Checks.result(code, note); }
    public static <T> T assertDoesNotThrow(ThrowingSupplier<T> code, Supplier<String> note) {
        return Checks.result(code, note);
    }

    public static void assertAll(Executable... checks) { Checks.all(checks, null); }
    public static void assertAll(String note, Executable... checks) { Checks.all(checks, note); }
    public static <V> V fail() { throw new AssertionFailedError(); }
    public static <V> V fail(String note) { throw new AssertionFailedError(note); }
    public static <V> V fail(Supplier<String> note) { throw new AssertionFailedError(note.get()); }
    public static <V> V fail(Throwable cause) { throw new AssertionFailedError(null, cause); }
    public static <V> V fail(String note, Throwable cause) { throw new AssertionFailedError(note, cause); }

    // Without these, a call with one primitive and one box would be ambiguous.
    public static void assertEquals(int a, Integer b) { Checks.equal(a, b, null); }
    public static void assertEquals(int a, Integer b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(int a, Integer b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Integer a, int b) { Checks.equal(a, b, null); }
    public static void assertEquals(Integer a, int b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Integer a, int b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Integer a, Integer b) { Checks.equal(a, b, null); }
    public static void assertEquals(Integer a, Integer b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Integer a, Integer b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(long a, Long b) { Checks.equal(a, b, null); }
    public static void assertEquals(long a, Long b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(long a, Long b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Long a, long b) { Checks.equal(a, b, null); }
    public static void assertEquals(Long a, long b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Long a, long b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Long a, Long b) { Checks.equal(a, b, null); }
    public static void assertEquals(Long a, Long b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Long a, Long b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(double a, Double b) { Checks.equal(a, b, null); }
    public static void assertEquals(double a, Double b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(double a, Double b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Double a, double b) { Checks.equal(a, b, null); }
    public static void assertEquals(Double a, double b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Double a, double b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Double a, Double b) { Checks.equal(a, b, null); }
    public static void assertEquals(Double a, Double b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Double a, Double b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(char a, Character b) { Checks.equal(a, b, null); }
    public static void assertEquals(char a, Character b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(char a, Character b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Character a, char b) { Checks.equal(a, b, null); }
    public static void assertEquals(Character a, char b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Character a, char b, Supplier<String> note) { Checks.equal(a, b, note); }
    public static void assertEquals(Character a, Character b) { Checks.equal(a, b, null); }
    public static void assertEquals(Character a, Character b, String note) { Checks.equal(a, b, note); }
    public static void assertEquals(Character a, Character b, Supplier<String> note) { Checks.equal(a, b, note); }

    public static void assertNotEquals(int a, Integer b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(int a, Integer b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(int a, Integer b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Integer a, int b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Integer a, int b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Integer a, int b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Integer a, Integer b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Integer a, Integer b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Integer a, Integer b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(long a, Long b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(long a, Long b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(long a, Long b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Long a, long b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Long a, long b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Long a, long b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Long a, Long b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Long a, Long b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Long a, Long b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(double a, Double b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(double a, Double b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(double a, Double b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Double a, double b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Double a, double b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Double a, double b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Double a, Double b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Double a, Double b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Double a, Double b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(char a, Character b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(char a, Character b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(char a, Character b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Character a, char b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Character a, char b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Character a, char b, Supplier<String> note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Character a, Character b) { Checks.differ(a, b, null); }
    public static void assertNotEquals(Character a, Character b, String note) { Checks.differ(a, b, note); }
    public static void assertNotEquals(Character a, Character b, Supplier<String> note) { Checks.differ(a, b, note); }
}
