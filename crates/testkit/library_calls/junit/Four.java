// Makes generated calls to the assertions of JUnit 4. `Four.txt` is what it prints with JUnit 4.13.2.

import static org.junit.Assert.*;

import java.util.*;

public class Four {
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
        check("assertTrue", () -> assertTrue(i == j), () -> assertTrue("why", i == j));
        check("assertFalse", () -> assertFalse(i == j), () -> assertFalse("why", i == j));
        check("assertNull", () -> assertNull(a), () -> assertNull("why", a));
        check("assertNotNull", () -> assertNotNull(a), () -> assertNotNull("why", a));
        check("assertSame", () -> assertSame(a, b), () -> assertSame("why", a, b));
        check("assertNotSame", () -> assertNotSame(a, b), () -> assertNotSame("why", a, b));
        check("assertEquals", () -> assertEquals(a, b), () -> assertEquals("why", a, b));
        check("assertEquals", () -> assertEquals(m, n), () -> assertEquals("why", m, n));
        check("assertEquals", () -> assertEquals(x, y, delta), () -> assertEquals("why", x, y, delta));
        check("assertEquals", () -> assertEquals(p, q, 0.5f), () -> assertEquals("why", p, q, 0.5f));
        check("assertNotEquals", () -> assertNotEquals(a, b), () -> assertNotEquals("why", a, b));
        check("assertNotEquals", () -> assertNotEquals(m, n), () -> assertNotEquals("why", m, n));
        check("assertNotEquals", () -> assertNotEquals(x, y, delta), () -> assertNotEquals("why", x, y, delta));
        check("assertNotEquals", () -> assertNotEquals(p, q, 0.5f), () -> assertNotEquals("why", p, q, 0.5f));
        check("assertEquals", () -> assertEquals(x, y), () -> assertEquals("why", x, y));
        check("assertArrayEquals", () -> assertArrayEquals(ints, others), () -> assertArrayEquals("why", ints, others));
        check("assertArrayEquals", () -> assertArrayEquals(nested, otherNested),
                () -> assertArrayEquals("why", nested, otherNested));
        check("assertArrayEquals", () -> assertArrayEquals(new double[] {x}, new double[] {y}, delta),
                () -> assertArrayEquals("why", new double[] {x}, new double[] {y}, delta));
        check("assertThrows", () -> assertThrows(IllegalArgumentException.class, () -> risky(choice)),
                () -> assertThrows("why", IllegalArgumentException.class, () -> risky(choice)));
        check("fail", () -> fail(), () -> fail("why"));
        System.out.println(String.join("; ", results));
        results.clear();
    }

    public static void main(String[] args) {
        for (int i = 0; i < 12; i++) round();
    }
}
