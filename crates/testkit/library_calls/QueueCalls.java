// Calls the queues and deques.
import java.util.*;
import java.util.function.*;

public class QueueCalls {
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

    static void queue(Queue<Integer> q) {
        show("remove", () -> q.remove());
        show("element", () -> q.element());
        show("poll", () -> q.poll());
        show("peek", () -> q.peek());
        show("offer", () -> q.offer(item()));
        collection(q);
        show("remove", () -> q.remove());
        show("element", () -> q.element());
        show("poll", () -> q.poll());
        show("peek", () -> q.peek());
        show("contents", () -> q);
    }

    static void deque(Deque<Integer> d) {
        show("removeFirst", () -> d.removeFirst());
        show("removeLast", () -> d.removeLast());
        show("getFirst", () -> d.getFirst());
        show("getLast", () -> d.getLast());
        show("pop", () -> d.pop());
        show("peekLast", () -> d.peekLast());
        show("pollLast", () -> d.pollLast());
        act("loop", () ->
            { for (int n = below(20); n > 0; n--) if (flip()) d.addFirst(number()); else d.addLast(number()); });
        act("push", () -> d.push(item()));
        show("offerFirst", () -> d.offerFirst(item()));
        show("offerLast", () -> d.offerLast(item()));
        show("peekFirst", () -> d.peekFirst());
        show("pollFirst", () -> d.pollFirst());
        show("getLast", () -> d.getLast());
        show("removeLast", () -> d.removeLast());
        show("removeFirstOccurrence", () -> d.removeFirstOccurrence(item()));
        show("removeLastOccurrence", () -> d.removeLastOccurrence(item()));
        Iterator<Integer> i = d.descendingIterator();
        act("hasNext", () -> { while (i.hasNext()) { note(i.next()); if (below(4) == 0) i.remove(); } });
        show("next", () -> i.next());
        queue(d);
    }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 2; round++) {
            deque(new ArrayDeque<>());
            deque(new ArrayDeque<>(index()));
            deque(new ArrayDeque<>(some(5)));
            deque(new LinkedList<>());
            queue(new PriorityQueue<>());
            queue(new PriorityQueue<>(some(30)));
            queue(new PriorityQueue<>((a, b) -> a % 4 - b % 4));
            queue(new PriorityQueue<>(new PriorityQueue<Integer>(3, Collections.reverseOrder())));
            show("PriorityQueue", () -> new PriorityQueue<Integer>(index()).comparator());
            show("PriorityQueue", () -> new PriorityQueue<Object>().add(some(1)));
            show("PriorityQueue", () -> new PriorityQueue<>(new TreeSet<>(some(5))));
            show("ArrayDeque", () -> new ArrayDeque<>(some(4)).clone());
            show("LinkedList", () -> new LinkedList<>(some(4)).clone());
        }
    }
}
