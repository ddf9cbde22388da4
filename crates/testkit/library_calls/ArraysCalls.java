// Calls Arrays on every type of element.
import java.util.*;
import java.util.function.*;

public class ArraysCalls {
    static long state;

    static int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static boolean flip() { return below(2) == 0; }
    static int index() { return below(9) - 1; }
    static Integer number() { return below(12) * 7 - 14; }
    static Integer item() { return below(15) == 0 ? null : number(); }

    static List<Integer> some(int most) {
        List<Integer> list = new ArrayList<>();
        for (int count = below(most + 1); count > 0; count--) list.add(number());
        return list;
    }

    static void show(String name, Supplier<Object> call) {
        try {
            System.out.println(name + " " + call.get());
        } catch (RuntimeException e) {
            boolean isQuiet = e instanceof NullPointerException || e instanceof ClassCastException;
            System.out.println(name + " " + e.getClass().getName() + (isQuiet ? "" : " " + e.getMessage()));
        }
    }

    static void act(String name, Runnable call) {
        show(name, () -> {
            call.run();
            return "done";
        });
    }

    static void note(Object item) { System.out.print(item + " "); }

    static int anyInt() { return number(); }

    static void ofInt() {
        int[] a = new int[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyInt();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        show("binarySearch", () -> Arrays.binarySearch(a, anyInt()));
        show("binarySearch", () -> Arrays.binarySearch(a, index(), index(), anyInt()));
        act("fill", () -> Arrays.fill(a, index(), index(), anyInt()));
        show("hashCode", () -> Arrays.hashCode(a));
        show("toString", () -> Arrays.toString(Arrays.copyOfRange(a, index(), index())));
        act("setAll", () -> Arrays.setAll(a, i -> anyInt()));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyInt()));
        show("toString", () -> Arrays.toString(a));
    }

    static long anyLong() { return number() * 5000000000L; }

    static void ofLong() {
        long[] a = new long[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyLong();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        show("binarySearch", () -> Arrays.binarySearch(a, anyLong()));
        show("binarySearch", () -> Arrays.binarySearch(a, index(), index(), anyLong()));
        act("fill", () -> Arrays.fill(a, index(), index(), anyLong()));
        show("hashCode", () -> Arrays.hashCode(a));
        show("toString", () -> Arrays.toString(Arrays.copyOfRange(a, index(), index())));
        act("setAll", () -> Arrays.setAll(a, i -> anyLong()));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyLong()));
        show("toString", () -> Arrays.toString(a));
    }

    static double anyDouble() { return flip() ? number() / -2.0 : 0.0 / below(3); }

    static void ofDouble() {
        double[] a = new double[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyDouble();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        show("binarySearch", () -> Arrays.binarySearch(a, anyDouble()));
        show("binarySearch", () -> Arrays.binarySearch(a, index(), index(), anyDouble()));
        act("fill", () -> Arrays.fill(a, index(), index(), anyDouble()));
        show("hashCode", () -> Arrays.hashCode(a));
        show("toString", () -> Arrays.toString(Arrays.copyOfRange(a, index(), index())));
        act("setAll", () -> Arrays.setAll(a, i -> anyDouble()));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyDouble()));
        show("toString", () -> Arrays.toString(a));
    }

    static char anyChar() { return (char) ('a' + below(9)); }

    static void ofChar() {
        char[] a = new char[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyChar();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        show("binarySearch", () -> Arrays.binarySearch(a, anyChar()));
        show("binarySearch", () -> Arrays.binarySearch(a, index(), index(), anyChar()));
        act("fill", () -> Arrays.fill(a, index(), index(), anyChar()));
        show("hashCode", () -> Arrays.hashCode(a));
        show("toString", () -> Arrays.toString(Arrays.copyOfRange(a, index(), index())));
        act("fill", () -> Arrays.fill(a, anyChar()));
        show("toString", () -> Arrays.toString(a));
    }

    static boolean anyBoolean() { return flip(); }

    static void ofBoolean() {
        boolean[] a = new boolean[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyBoolean();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("fill", () -> Arrays.fill(a, index(), index(), anyBoolean()));
        show("hashCode", () -> Arrays.hashCode(a));
        show("toString", () -> Arrays.toString(Arrays.copyOfRange(a, index(), index())));
        act("fill", () -> Arrays.fill(a, anyBoolean()));
        show("toString", () -> Arrays.toString(a));
    }

    static float anyFloat() { return number() / -2f; }

    static void ofFloat() {
        float[] a = new float[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyFloat();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyFloat()));
        show("toString", () -> Arrays.toString(a));
    }

    static short anyShort() { return (short) below(99); }

    static void ofShort() {
        short[] a = new short[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyShort();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyShort()));
        show("toString", () -> Arrays.toString(a));
    }

    static byte anyByte() { return (byte) below(256); }

    static void ofByte() {
        byte[] a = new byte[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyByte();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyByte()));
        show("toString", () -> Arrays.toString(a));
    }

    static String anyString() { return "w" + below(20); }

    static void ofString() {
        String[] a = new String[below(flip() ? 9 : 50)];
        for (int i = 0; i < a.length; i++) a[i] = anyString();
        show("toString", () -> Arrays.toString(Arrays.copyOf(a, index())));
        show("equals", () -> Arrays.equals(a, Arrays.copyOf(a, a.length + below(2))));
        act("sort", () -> Arrays.sort(a, index(), index()));
        show("toString", () -> Arrays.toString(a));
        act("sort", () -> Arrays.sort(a));
        show("toString", () -> Arrays.toString(a));
        show("binarySearch", () -> Arrays.binarySearch(a, anyString()));
        show("binarySearch", () -> Arrays.binarySearch(a, index(), index(), anyString()));
        Comparator<String> byLength = (x, y) -> x.length() - y.length();
        act("sort", () -> Arrays.sort(a, index(), index(), byLength));
        act("sort", () -> Arrays.sort(a, byLength));
        show("binarySearch", () -> Arrays.binarySearch(a, "ab", byLength));
        show("binarySearch", () -> Arrays.binarySearch(a, index(), index(), "abc", byLength));
        act("fill", () -> Arrays.fill(a, index(), index(), anyString()));
        show("hashCode", () -> Arrays.hashCode(a));
        show("toString", () -> Arrays.toString(Arrays.copyOfRange(a, index(), index())));
        act("setAll", () -> Arrays.setAll(a, i -> anyString()));
        show("toString", () -> Arrays.toString(a));
        act("fill", () -> Arrays.fill(a, anyString()));
        show("toString", () -> Arrays.toString(a));
    }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 3; round++) {
            ofInt();
            ofLong();
            ofDouble();
            ofChar();
            ofBoolean();
            ofFloat();
            ofShort();
            ofByte();
            ofString();
            Object[] a = {new int[] {below(2)}, new String[] {"s", null}, item(), new double[below(2)]};
            Object[] b = {new int[] {below(2)}, new String[] {"s", null}, a[2], a[3]};
            show("deepEquals", () -> Arrays.deepEquals(a, b));
            show("deepEquals", () -> Objects.deepEquals(a[0], b[0]));
            show("deepHashCode", () -> Arrays.deepHashCode(a));
            show("toString", () -> Arrays.toString((int[]) null));
            a[2] = a;
            show("deepToString", () -> Arrays.deepToString(a));
            show("deepToString", () -> Arrays.deepToString(null));
        }
    }
}
