// Calls every kind of map.
import java.util.*;
import java.util.function.*;

public class MapCalls {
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

    enum Suit { CLUBS, DIAMONDS, HEARTS, SPADES }

    static class Recent extends LinkedHashMap<Integer, Integer> {
        Recent() { super(4, 0.75f, true); }
        protected boolean removeEldestEntry(Map.Entry<Integer, Integer> eldest) { return size() > 5; }
    }

    static class Plain extends AbstractMap<Integer, Integer> {
        final Map<Integer, Integer> held = pairs(6);
        public Set<Map.Entry<Integer, Integer>> entrySet() { return held.entrySet(); }
        public Integer put(Integer key, Integer value) { return held.put(key, value); }
    }

    static Map<Integer, Integer> pairs(int most) {
        Map<Integer, Integer> map = new LinkedHashMap<>();
        for (Integer key : some(most)) map.put(key, number());
        return map;
    }

    static void map(Map<Integer, Integer> m) {
        act("putAll", () -> m.putAll(pairs(20)));
        show("put", () -> m.put(item(), item()));
        show("get", () -> m.get(item()));
        show("getOrDefault", () -> m.getOrDefault(item(), 1));
        show("putIfAbsent", () -> m.putIfAbsent(item(), item()));
        show("containsKey", () -> m.containsKey(item()));
        show("containsValue", () -> m.containsValue(item()));
        show("remove", () -> m.remove(item()));
        show("remove", () -> m.remove(item(), item()));
        show("replace", () -> m.replace(item(), item()));
        show("replace", () -> m.replace(item(), item(), item()));
        show("computeIfAbsent", () -> m.computeIfAbsent(number(), k -> item()));
        show("computeIfPresent", () -> m.computeIfPresent(number(), (k, v) -> item()));
        show("compute", () -> m.compute(number(), (k, v) -> item()));
        show("merge", () -> m.merge(number(), number(), (a, b) -> item()));
        show("size", () -> m.size() + " " + m.isEmpty() + " " + m);
        show("hashCode", () -> m.hashCode());
        show("equals", () -> m.equals(new HashMap<>(m)));
        show("equals", () -> m.equals(pairs(1)));
        show("keySet", () -> m.keySet().remove(item()));
        show("values", () -> m.values().remove(item()));
        show("keySet", () -> m.keySet().add(1));
        show("entrySet", () -> m.entrySet().contains(Map.entry(number(), number())));
        show("values", () -> m.values());
        show("keySet", () -> m.keySet());
        show("entrySet", () -> m.entrySet().remove(Map.entry(number(), number())));
        show("entrySet", () -> m.entrySet().removeIf(e -> below(5) == 0));
        act("replaceAll", () -> m.replaceAll((k, v) -> number()));
        act("forEach", () -> m.forEach((k, v) -> note(k + ":" + v)));
        act("loop", () -> { for (Map.Entry<Integer, Integer> e : m.entrySet()) note(e.setValue(number())); });
        act("loop", () -> { for (Integer k : m.keySet()) if (below(5) == 0) m.remove(k); });
        act("flip", () -> { if (flip()) m.clear(); });
        show("entrySet", () -> m.entrySet());
    }

    static void sorted(NavigableMap<Integer, Integer> m) {
        show("firstKey", () -> m.firstKey());
        show("lastKey", () -> m.lastKey());
        show("lowerKey", () -> m.lowerKey(number()));
        show("floorKey", () -> m.floorKey(number()));
        show("ceilingKey", () -> m.ceilingKey(number()));
        show("higherKey", () -> m.higherKey(number()));
        show("lowerEntry", () -> m.lowerEntry(number()));
        show("floorEntry", () -> m.floorEntry(number()));
        show("ceilingEntry", () -> m.ceilingEntry(number()));
        show("higherEntry", () -> m.higherEntry(number()));
        show("firstEntry", () -> m.firstEntry().setValue(1));
        show("lastEntry", () -> m.lastEntry());
        show("headMap", () -> m.headMap(item()));
        show("tailMap", () -> m.tailMap(item()));
        show("subMap", () -> m.subMap(number(), number()));
        show("headMap", () -> m.headMap(number(), flip()));
        show("tailMap", () -> m.tailMap(number(), flip()));
        show("subMap", () -> m.subMap(number(), flip(), number(), flip()));
        show("navigableKeySet", () -> m.navigableKeySet());
        show("descendingKeySet", () -> m.descendingKeySet());
        show("pollFirstEntry", () -> m.pollFirstEntry());
        show("pollLastEntry", () -> m.pollLastEntry());
        show("comparator", () -> m.comparator() == null);
        show("TreeMap", () -> new TreeMap<>(m));
    }

    // The keys collide often, but a bucket never gets enough of them to become a tree.
    static void growth(HashMap<Integer, Integer> m) {
        for (int n = below(60); n > 0; n--) {
            int key = below(7) * 64 + below(4) * 16 + below(3);
            int way = below(4);
            if (way == 0) m.put(key, n);
            if (way == 1) m.merge(key, n, Integer::sum);
            if (way == 2) m.computeIfAbsent(key, k -> 1);
            if (way == 3) m.compute(key, (k, v) -> 2);
            if (n % 12 == 1) System.out.println(m.keySet());
        }
        show("computeIfAbsent", () -> m.computeIfAbsent(-1, k -> m.put(-2, 0)));
    }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 2; round++) {
            map(new HashMap<>());
            map(new HashMap<>(below(9), flip() ? 0.5f : 3f));
            map(new LinkedHashMap<>(pairs(5)));
            map(new Recent());
            map(new Plain());
            map(Collections.unmodifiableMap(pairs(5)));
            TreeMap<Integer, Integer> tree = new TreeMap<>(pairs(20));
            sorted(tree);
            sorted(tree.descendingMap().subMap(49, flip(), 0, flip()));
            map(tree);
            map(new TreeMap<Integer, Integer>(Comparator.reverseOrder()).descendingMap());
            growth(new HashMap<>());
            growth(new HashMap<>(below(40)));
            show("computeIfAbsent", () -> tree.computeIfAbsent(-1, k -> tree.put(-2, 0)));
            show("clone", () -> tree.clone());
            show("HashMap", () -> new HashMap<>(pairs(20)).clone());
            show("index", () -> new HashMap<Integer, Integer>(index()));
            show("index", () -> new LinkedHashMap<Integer, Integer>(index(), index()));
            show("index", () -> new LinkedHashMap<Integer, Integer>(index()));
            show("of", () -> Map.of());
            show("of", () -> Map.of(item(), item()).get(item()));
            show("of", () -> Map.of(number(), 1, number(), 2).size());
            show("ofEntries", () -> Map.ofEntries(Map.entry(item(), 1)));
            show("entry", () -> Map.entry(1, 2).setValue(3));
            show("TreeMap", () -> new TreeMap<>(Map.copyOf(pairs(5))));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8)));
            show("TreeMap", () -> new TreeMap<>(Map.of(0, 0, 1, 1, 2, 2, 3, 3, 4, 4, 5, 5, 6, 6, 7, 7, 8, 8, 9, 9)));
            Map.Entry<Integer, Integer> a = new AbstractMap.SimpleEntry<>(Map.entry(number(), number()));
            Map.Entry<Integer, Integer> b = new AbstractMap.SimpleImmutableEntry<>(number(), number());
            show("setValue", () -> a.setValue(number()));
            show("setValue", () -> b.setValue(1));
            show("equals", () -> a.equals(b));
            show("SimpleEntry", () -> new AbstractMap.SimpleEntry<>(item(), item()).hashCode());
            show("comparingByKey", () -> Map.Entry.<Integer, Integer>comparingByKey().compare(a, b));
            show("comparingByValue", () -> Map.Entry.<Integer, Integer>comparingByValue().compare(a, b));
            show("comparingByKey", () -> Map.Entry.<Integer, Integer>comparingByKey((x, y) -> y - x).compare(a, b));
            show("comparingByValue", () -> Map.Entry.<Integer, Integer>comparingByValue((x, y) -> y - x).compare(a, b));
            Map<Suit, Integer> suits = new EnumMap<>(Suit.class);
            show("EnumMap", () -> new EnumMap<>(new HashMap<>(suits)));
            for (Integer n : some(6)) suits.merge(Suit.values()[below(4)], n, Integer::sum);
            show("EnumMap", () -> new EnumMap<>(suits));
            show("get", () -> suits.get(null));
            show("put", () -> suits.put(null, 1));
            show("values", () -> suits.values().removeIf(n -> flip()));
            act("loop", () -> { for (Suit suit : suits.keySet()) note(suits.remove(suit)); });
            act("clear", () -> suits.clear());
        }
    }
}
