// Calls every kind of set.
import java.util.*;
import java.util.function.*;

public class SetCalls {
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

    static void collection(Collection<Integer> c) {
        show("add", () -> c.add(item()));
        show("addAll", () -> c.addAll(some(9)));
        show("size", () -> c.size() + " " + c.isEmpty() + " " + c);
        show("contains", () -> c.contains(item()));
        show("containsAll", () -> c.containsAll(some(2)));
        show("remove", () -> c.remove(item()));
        show("removeAll", () -> c.removeAll(some(2)));
        show("retainAll", () -> c.retainAll(some(30)));
        show("removeIf", () -> c.removeIf(x -> x != null && x % 5 == 0));
        show("toString", () -> Arrays.toString(c.toArray()));
        show("toString", () -> Arrays.toString(c.toArray(new Integer[below(6)])));
        show("toString", () -> Arrays.toString(c.toArray(Integer[]::new)));
        show("addAll", () -> c.addAll(some(12)));
        act("forEach", () -> c.forEach(x -> note(x)));
        act("iterator", () -> c.iterator().forEachRemaining(x -> note(x)));
        act("loop", () ->
            { for (Iterator<Integer> i = c.iterator(); i.hasNext(); ) { note(i.next()); if (flip()) i.remove(); } });
        act("loop", () -> { for (Integer x : c) if (below(3) == 0) note(c.remove(x)); });
        act("loop", () -> { for (Integer x : c) if (below(6) == 0) note(c.add(number())); });
        act("iterator", () -> c.iterator().remove());
        act("below", () -> { if (below(6) == 0) c.clear(); });
        show("contents", () -> c);
    }

    static void set(Set<Integer> s) {
        collection(s);
        show("hashCode", () -> s.hashCode());
        show("equals", () -> s.equals(new HashSet<>(s)));
        show("equals", () -> s.equals(new TreeSet<>(some(2))));
        show("HashSet", () -> new HashSet<>(s));
    }

    static void sorted(NavigableSet<Integer> s) {
        show("addAll", () -> s.addAll(some(12)));
        show("first", () -> s.first());
        show("last", () -> s.last());
        show("lower", () -> s.lower(number()));
        show("floor", () -> s.floor(number()));
        show("ceiling", () -> s.ceiling(number()));
        show("higher", () -> s.higher(number()));
        show("headSet", () -> s.headSet(item()));
        show("tailSet", () -> s.tailSet(item()));
        show("subSet", () -> s.subSet(number(), number()));
        show("headSet", () -> s.headSet(number(), flip()));
        show("tailSet", () -> s.tailSet(number(), flip()));
        show("subSet", () -> s.subSet(number(), flip(), number(), flip()));
        show("descendingIterator", () -> s.descendingIterator().next());
        show("comparator", () -> s.comparator() == null);
        show("TreeSet", () -> new TreeSet<>(s));
        show("pollFirst", () -> s.pollFirst());
        show("pollLast", () -> s.pollLast());
        set(s);
    }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 2; round++) {
            set(new HashSet<>());
            set(new HashSet<>(below(9)));
            set(new HashSet<>(below(9), 2f));
            set(new LinkedHashSet<>(some(9)));
            set(Collections.unmodifiableSet(new HashSet<>(some(9))));
            sorted(new TreeSet<>());
            sorted(new TreeSet<Integer>(Comparator.reverseOrder()));
            TreeSet<Integer> whole = new TreeSet<>(some(20));
            sorted(whole.subSet(0, flip(), 49, flip()));
            sorted(whole.descendingSet().headSet(7, flip()));
            show("clone", () -> whole.clone());
            show("HashSet", () -> new HashSet<>(some(20)).clone());
            show("LinkedHashSet", () -> new LinkedHashSet<>(some(9)).clone());
            show("LinkedHashSet", () -> new LinkedHashSet<Integer>(index()));
            show("LinkedHashSet", () -> new LinkedHashSet<Integer>(4, index()));
            show("LinkedHashSet", () -> new LinkedHashSet<Integer>());
            show("TreeSet", () -> new TreeSet<>(Set.of(item(), item(), item())));
            show("copyOf", () -> Set.copyOf(some(9)).size());
            show("of", () -> Set.of(1).contains(item()));
            show("of", () -> Set.of(1).remove(2));
        }
    }
}
