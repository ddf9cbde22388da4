// Makes generated calls to the assertions of JUnit 5. `Five.txt` is what it prints with JUnit 5.9.2.

import static org.junit.jupiter.api.Assertions.*;

import java.util.*;

public class Five {
    interface Call {
        void run() throws Throwable;
    }

    static long state = 7;
    static List<String> results = new ArrayList<>();

    static int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static void check(String label, Call... forms) {
        String line = label;
        for (Call form : forms) {
            try {
                form.run();
                line += " passes";
            } catch (AssertionError failure) {
                line += String.valueOf(failure.getMessage()).contains("why") ? " explains" : " fails";
            } catch (Throwable other) {
                line += " " + other.getClass().getSimpleName();
            }
        }
        results.add(line);
    }

    static int risky(int choice) {
        if (choice == 0) throw new NumberFormatException();
        return 1 / (choice - 1);
    }

    static void round() {
        Object[] objects = {null, "a", new String("a"), 1, 1L};
        double[] reals = {0.0, -0.0, 1, 1.25, Double.NaN};
        Object a = objects[below(5)], b = objects[below(5)];
        int i = below(2), j = below(2), choice = below(3);
        long m = below(2), n = below(2);
        char c = (char) ('a' + below(2)), d = 'a';
        double x = reals[below(5)], y = reals[below(5)], delta = below(2) / 2.0;
        float p = (float) x, q = (float) y;
        int[] ints = new int[1 + below(2)], others = {i};
        Object[] nested = {a, ints}, otherNested = {a, others};
        check("assertTrue", () -> assertTrue(i == j),
                () -> assertTrue(i == j, "why"),
                () -> assertTrue(i == j, () -> "why"));
        check("assertFalse", () -> assertFalse(i == j),
                () -> assertFalse(i == j, "why"),
                () -> assertFalse(i == j, () -> "why"));
        check("assertNull", () -> assertNull(a), () -> assertNull(a, "why"), () -> assertNull(a, () -> "why"));
        check("assertNotNull", () -> assertNotNull(a),
                () -> assertNotNull(a, "why"),
                () -> assertNotNull(a, () -> "why"));
        check("assertSame", () -> assertSame(a, b), () -> assertSame(a, b, "why"), () -> assertSame(a, b, () -> "why"));
        check("assertNotSame", () -> assertNotSame(a, b),
                () -> assertNotSame(a, b, "why"),
                () -> assertNotSame(a, b, () -> "why"));
        check("assertEquals", () -> assertEquals(a, b),
                () -> assertEquals(a, b, "why"),
                () -> assertEquals(a, b, () -> "why"));
        check("assertEquals", () -> assertEquals(m, n),
                () -> assertEquals(m, n, "why"),
                () -> assertEquals(m, n, () -> "why"));
        check("assertEquals", () -> assertEquals(x, y, delta),
                () -> assertEquals(x, y, delta, "why"),
                () -> assertEquals(x, y, delta, () -> "why"));
        check("assertEquals", () -> assertEquals(p, q, 0.5f),
                () -> assertEquals(p, q, 0.5f, "why"),
                () -> assertEquals(p, q, 0.5f, () -> "why"));
        check("assertEquals", () -> assertEquals(c, d),
                () -> assertEquals(c, d, "why"),
                () -> assertEquals(c, d, () -> "why"));
        check("assertEquals", () -> assertEquals(x, y),
                () -> assertEquals(x, y, "why"),
                () -> assertEquals(x, y, () -> "why"));
        check("assertEquals", () -> assertEquals(p, q),
                () -> assertEquals(p, q, "why"),
                () -> assertEquals(p, q, () -> "why"));
        check("assertEquals", () -> assertEquals(i, (Integer) j),
                () -> assertEquals(i, (Integer) j, "why"),
                () -> assertEquals(i, (Integer) j, () -> "why"));
        check("assertEquals", () -> assertEquals((Integer) i, j),
                () -> assertEquals((Integer) i, j, "why"),
                () -> assertEquals((Integer) i, j, () -> "why"));
        check("assertEquals", () -> assertEquals((Integer) i, (Integer) j),
                () -> assertEquals((Integer) i, (Integer) j, "why"),
                () -> assertEquals((Integer) i, (Integer) j, () -> "why"));
        check("assertEquals", () -> assertEquals(m, (Long) n),
                () -> assertEquals(m, (Long) n, "why"),
                () -> assertEquals(m, (Long) n, () -> "why"));
        check("assertEquals", () -> assertEquals((Long) m, n),
                () -> assertEquals((Long) m, n, "why"),
                () -> assertEquals((Long) m, n, () -> "why"));
        check("assertEquals", () -> assertEquals((Long) m, (Long) n),
                () -> assertEquals((Long) m, (Long) n, "why"),
                () -> assertEquals((Long) m, (Long) n, () -> "why"));
        check("assertEquals", () -> assertEquals(x, (Double) y),
                () -> assertEquals(x, (Double) y, "why"),
                () -> assertEquals(x, (Double) y, () -> "why"));
        check("assertEquals", () -> assertEquals((Double) x, y),
                () -> assertEquals((Double) x, y, "why"),
                () -> assertEquals((Double) x, y, () -> "why"));
        check("assertEquals", () -> assertEquals((Double) x, (Double) y),
                () -> assertEquals((Double) x, (Double) y, "why"),
                () -> assertEquals((Double) x, (Double) y, () -> "why"));
        check("assertEquals", () -> assertEquals(c, (Character) d),
                () -> assertEquals(c, (Character) d, "why"),
                () -> assertEquals(c, (Character) d, () -> "why"));
        check("assertEquals", () -> assertEquals((Character) c, d),
                () -> assertEquals((Character) c, d, "why"),
                () -> assertEquals((Character) c, d, () -> "why"));
        check("assertEquals", () -> assertEquals((Character) c, (Character) d),
                () -> assertEquals((Character) c, (Character) d, "why"),
                () -> assertEquals((Character) c, (Character) d, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(a, b),
                () -> assertNotEquals(a, b, "why"),
                () -> assertNotEquals(a, b, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(m, n),
                () -> assertNotEquals(m, n, "why"),
                () -> assertNotEquals(m, n, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(x, y, delta),
                () -> assertNotEquals(x, y, delta, "why"),
                () -> assertNotEquals(x, y, delta, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(p, q, 0.5f),
                () -> assertNotEquals(p, q, 0.5f, "why"),
                () -> assertNotEquals(p, q, 0.5f, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(c, d),
                () -> assertNotEquals(c, d, "why"),
                () -> assertNotEquals(c, d, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(x, y),
                () -> assertNotEquals(x, y, "why"),
                () -> assertNotEquals(x, y, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(p, q),
                () -> assertNotEquals(p, q, "why"),
                () -> assertNotEquals(p, q, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(i, (Integer) j),
                () -> assertNotEquals(i, (Integer) j, "why"),
                () -> assertNotEquals(i, (Integer) j, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Integer) i, j),
                () -> assertNotEquals((Integer) i, j, "why"),
                () -> assertNotEquals((Integer) i, j, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Integer) i, (Integer) j),
                () -> assertNotEquals((Integer) i, (Integer) j, "why"),
                () -> assertNotEquals((Integer) i, (Integer) j, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(m, (Long) n),
                () -> assertNotEquals(m, (Long) n, "why"),
                () -> assertNotEquals(m, (Long) n, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Long) m, n),
                () -> assertNotEquals((Long) m, n, "why"),
                () -> assertNotEquals((Long) m, n, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Long) m, (Long) n),
                () -> assertNotEquals((Long) m, (Long) n, "why"),
                () -> assertNotEquals((Long) m, (Long) n, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(x, (Double) y),
                () -> assertNotEquals(x, (Double) y, "why"),
                () -> assertNotEquals(x, (Double) y, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Double) x, y),
                () -> assertNotEquals((Double) x, y, "why"),
                () -> assertNotEquals((Double) x, y, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Double) x, (Double) y),
                () -> assertNotEquals((Double) x, (Double) y, "why"),
                () -> assertNotEquals((Double) x, (Double) y, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals(c, (Character) d),
                () -> assertNotEquals(c, (Character) d, "why"),
                () -> assertNotEquals(c, (Character) d, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Character) c, d),
                () -> assertNotEquals((Character) c, d, "why"),
                () -> assertNotEquals((Character) c, d, () -> "why"));
        check("assertNotEquals", () -> assertNotEquals((Character) c, (Character) d),
                () -> assertNotEquals((Character) c, (Character) d, "why"),
                () -> assertNotEquals((Character) c, (Character) d, () -> "why"));
        check("assertArrayEquals", () -> assertArrayEquals(ints, others),
                () -> assertArrayEquals(ints, others, "why"),
                () -> assertArrayEquals(ints, others, () -> "why"));
        check("assertArrayEquals", () -> assertArrayEquals(nested, otherNested),
                () -> assertArrayEquals(nested, otherNested, "why"),
                () -> assertArrayEquals(nested, otherNested, () -> "why"));
        check("assertArrayEquals", () -> assertArrayEquals(new double[] {x}, new double[] {y}, delta),
                () -> assertArrayEquals(new double[] {x}, new double[] {y}, delta, "why"),
                () -> assertArrayEquals(new double[] {x}, new double[] {y}, delta, () -> "why"));
        check("assertThrows", () -> assertThrows(IllegalArgumentException.class, () -> risky(choice)),
                () -> assertThrows(IllegalArgumentException.class, () -> risky(choice), "why"),
                () -> assertThrows(IllegalArgumentException.class, () -> risky(choice), () -> "why"));
        check("assertIterableEquals", () -> assertIterableEquals(Arrays.asList(a, i), Arrays.asList(a, j)),
                () -> assertIterableEquals(Arrays.asList(a, i), Arrays.asList(a, j), "why"),
                () -> assertIterableEquals(Arrays.asList(a, i), Arrays.asList(a, j), () -> "why"));
        check("assertInstanceOf", () -> assertInstanceOf(String.class, a),
                () -> assertInstanceOf(String.class, a, "why"),
                () -> assertInstanceOf(String.class, a, () -> "why"));
        check("assertDoesNotThrow", () -> assertDoesNotThrow(() -> risky(choice)),
                () -> assertDoesNotThrow(() -> risky(choice), "why"),
                () -> assertDoesNotThrow(() -> risky(choice), () -> "why"));
        check("assertDoesNotThrow", () -> assertDoesNotThrow(() -> { risky(choice); }),
                () -> assertDoesNotThrow(() -> { risky(choice); }, "why"),
                () -> assertDoesNotThrow(() -> { risky(choice); }, () -> "why"));
        check("assertAll", () -> assertAll(() -> assertNull(a), () -> risky(2)),
                () -> assertAll("why", () -> assertNull(a)));
        check("fail", () -> fail(), () -> fail("why"), () -> fail(() -> "why"),
                () -> fail(new Error()), () -> fail("why", new Error()));
        System.out.println(String.join("; ", results));
        results.clear();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 12; i++) round();
    }
}
