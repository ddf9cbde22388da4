// Calls Collections and Comparator.
import java.util.*;
import java.util.function.*;

public class CollectionsCalls {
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

    static void order(Comparator<Integer> order) {
        List<Integer> l = some(flip() ? 9 : 70);
        act("sort", () -> Collections.sort(l, order));
        show("contents", () -> l);
        show("min", () -> Collections.min(l, order));
        show("max", () -> Collections.max(l, order));
        show("binarySearch", () -> Collections.binarySearch(l, number(), order));
        show("compare", () -> order.compare(item(), item()));
    }

    static void small(Collection<Integer> c) {
        show("add", () -> c.add(1));
        show("remove", () -> c.remove(item()));
        show("contains", () -> c.contains(item()));
        show("size", () -> c.size() + " " + c);
        act("clear", () -> c.clear());
    }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 2; round++) {
            List<Integer> l = some(12);
            act("reverse", () -> Collections.reverse(l));
            act("rotate", () -> Collections.rotate(l, number()));
            act("swap", () -> Collections.swap(l, index(), index()));
            act("shuffle", () -> Collections.shuffle(l, new Random(below(99))));
            act("shuffle", () -> Collections.shuffle(some(3)));
            show("addAll", () -> Collections.addAll(l, number(), number()) + " " + l);
            show("min", () -> Collections.min(l));
            show("max", () -> Collections.max(some(2)));
            show("frequency", () -> Collections.frequency(l, item()));
            show("disjoint", () -> Collections.disjoint(l, some(2)));
            act("sort", () -> Collections.sort(l));
            show("binarySearch", () -> Collections.binarySearch(l, number()));
            act("fill", () -> Collections.fill(l, item()));
            show("contents", () -> l);
            show("nCopies", () -> Collections.nCopies(index(), item()));
            show("nCopies", () -> Collections.nCopies(3, 1).get(index()));
            show("emptyList", () -> Collections.emptyList().get(index()));
            show("singletonList", () -> Collections.singletonList(1).get(index()));
            show("emptyMap", () -> Collections.emptyMap().get(1));
            show("emptyMap", () -> Collections.emptyMap().put(1, 2));
            show("emptyIterator", () -> Collections.emptyIterator().next());
            show("singletonMap", () -> Collections.singletonMap(item(), item()));
            small(Collections.emptyList());
            small(Collections.emptySet());
            small(Collections.singleton(number()));
            small(Collections.singletonList(number()));
            small(Collections.unmodifiableCollection(some(3)));
            Comparator<Integer> coarse = Comparator.comparingInt(x -> x % 3);
            order(coarse.reversed());
            order(coarse.thenComparing(Comparator.<Integer>naturalOrder()));
            order(coarse.thenComparing(x -> "" + x));
            order(coarse.thenComparing(x -> x % 5, Collections.reverseOrder()));
            order(coarse.thenComparingInt(x -> x % 2).thenComparingLong(x -> x % 5).thenComparingDouble(x -> -x));
            order(Comparator.comparing(x -> "" + x));
            order(Comparator.comparing(x -> x / 9, Comparator.reverseOrder()));
            order(Comparator.nullsFirst(Comparator.comparingLong(x -> x / 20)));
            order(Comparator.nullsLast(Comparator.comparingDouble(x -> x % 4)));
            order(Collections.reverseOrder(coarse));
            List<Integer> faulty = some(31);
            faulty.sort((a, b) -> a > b ? 1 : -below(2));
            show("contents", () -> faulty);
        }
    }
}
