// Makes generated calls to Object, Class, Enum and System, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class ObjectCalls {
    interface Call {
        Object run() throws Exception;
    }

    static long state;

    static int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static String pick(String... choices) {
        return choices[below(choices.length)];
    }

    static void show(String label, Call call) {
        String result;
        try {
            result = String.valueOf(call.run());
        } catch (Exception e) {
            boolean isVague = e instanceof NullPointerException || e instanceof ClassCastException
                    || e instanceof ArrayStoreException || e instanceof PatternSyntaxException;
            result = e.getClass().getName() + (isVague ? "" : ": " + e.getMessage());
        }
        StringBuilder line = new StringBuilder();
        for (char c : (label + " = " + result).toCharArray()) {
            if (c >= ' ' && c < 127) line.append(c);
            else line.append('<').append((int) c).append('>');
        }
        System.out.println(line);
    }

    enum Suit { CLUBS, HEARTS }

    static class Sheep implements Cloneable {
        int age = below(9);

        Sheep copy() throws CloneNotSupportedException {
            return (Sheep) clone();
        }
    }

    static void round() throws Exception {
        Object[] things = {"text", 1, 2.0, new Sheep(), new Object(), Suit.CLUBS, new StringBuilder(), new Error()};
        Object a = things[below(things.length)], b = things[below(things.length)];
        Suit suit = Suit.values()[below(2)];
        String name = pick("CLUBS", "HEARTS", "clubs", null);
        show("a.getClass", () -> a.getClass().getName() + " " + a.getClass().getSimpleName() + " " + a.getClass());
        show("a.getClass", () -> a.getClass().isInstance(b) + " " + a.getClass().equals(b.getClass()) + " "
                + a.equals(b));
        show("a.getClass", () -> a.getClass().hashCode() == a.getClass().hashCode());
        show(".toString", () -> things[4].toString().equals("java.lang.Object@"
                + Integer.toHexString(things[4].hashCode())));
        show("Sheep", () -> new Sheep().copy().age);
        show("suit.name", () -> suit.name() + suit + suit.ordinal() + suit.compareTo(Suit.HEARTS));
        show("Suit.valueOf", () -> Suit.valueOf(name));
        show("System.identityHashCode", () -> System.identityHashCode(null) + System.lineSeparator()
                + (System.identityHashCode(things) == things.hashCode()));
        show("System.nanoTime", () -> System.nanoTime() * 0 + System.currentTimeMillis() * 0);
        int from = below(5) - 1, to = below(5) - 1, count = below(5) - 1;
        int[] ints = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(ints, from, ints, to, count); return Arrays.toString(ints);
                });
        long[] longs = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(longs, from, longs, to, count);
                return Arrays.toString(longs); });
        short[] shorts = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(shorts, from, shorts, to, count);
                return Arrays.toString(shorts); });
        byte[] bytes = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(bytes, from, bytes, to, count);
                return Arrays.toString(bytes); });
        char[] chars = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(chars, from, chars, to, count);
                return Arrays.toString(chars); });
        float[] floats = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(floats, from, floats, to, count);
                return Arrays.toString(floats); });
        double[] doubles = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(doubles, from, doubles, to, count);
                return Arrays.toString(doubles); });
        Object[] objects = {1, 2, 3, 4};
        show("System.arraycopy", () -> { System.arraycopy(objects, from, objects, to, count);
                return Arrays.toString(objects); });
        boolean[] booleans = {true, false, false, true};
        show("System.arraycopy", () -> { System.arraycopy(booleans, from, booleans, to, count);
                return Arrays.toString(booleans); });
        show("System.arraycopy", () -> { System.arraycopy(ints, 0, longs, 0, 1); return null; });
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 6; i++) round();
        System.gc();
        System.exit(0);
    }
}
