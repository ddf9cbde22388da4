import java.util.*;
import java.util.function.*;

// Each step could end in two ways, and prints which of them came first.
class my_Sample {
    static class Node {
        Node next;
        String name;
        int value;
        int weigh(int given) { return given; }
    }

    static class Leaf extends Node {}

    interface Marked {
        int MARK = trace(1);
        default int mark() { return MARK; }
    }

    static class Base {
        static { new Derived(); trace(2); }
    }

    static class Derived extends Base implements Marked {}

    static Node none;
    static Object number = 1;
    static int[] cells = new int[2];
    static int[] noCells;

    static int trace(int value) {
        System.out.print("<" + value + ">");
        return value;
    }

    static Node traced() {
        trace(0);
        return new Node();
    }

    static void attempt(Runnable step) {
        try {
            step.run();
            System.out.println("done");
        } catch (RuntimeException thrown) {
            System.out.println(thrown.getClass().getSimpleName());
        }
    }

    static void changeDuringForEach(Map<String, Integer> map) {
        for (String key : List.of("b", "d", "f")) map.put(key, map.size());
        attempt(() -> map.forEach((key, value) -> map.put("e", trace(value))));
        attempt(() -> map.keySet().forEach(key -> trace(map.remove(key))));
        map.put("x", 7);
        map.put("y", 8);
        attempt(() -> map.values().forEach(value -> {
            for (int more = trace(value); more < 40; more++) map.putIfAbsent("k" + more, 40);
        }));
    }

    public static void main(String[] args) {
        attempt(() -> none.next = traced());
        attempt(() -> trace(none.value = 3));
        attempt(() -> trace(cells[2] = 3));
        attempt(() -> trace(noCells.length + trace(4)));
        attempt(() -> ((String) number).concat(none.name));
        attempt(() -> none.name.compareTo((String) number));
        attempt(() -> System.out.println((String) number + (new int[3])[5]));
        attempt(() -> Optional.<Integer>empty().map((Function<Integer, Integer>) null));
        attempt(() -> new HashMap<String, String>().forEach(null));
        int count = 3;
        try {
            ((Leaf) new Node()).weigh(count += count);
        } catch (ClassCastException thrown) {
            trace(count);
        }
        try {
            ((Leaf) new Node()).value ^= count += count;
        } catch (ClassCastException thrown) {
            trace(count);
        }
        attempt(() -> new Derived());
        changeDuringForEach(new HashMap<>());
        changeDuringForEach(new LinkedHashMap<>());
        changeDuringForEach(new TreeMap<>());
    }
}
