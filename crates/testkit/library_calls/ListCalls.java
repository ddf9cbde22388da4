// Calls every kind of list.
import java.util.*;
import java.util.function.*;

public class ListCalls {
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

    static class Shelf extends AbstractList<Integer> {
        final List<Integer> held = some(5);
        public int size() { return held.size(); }
        public Integer get(int index) { return held.get(index); }
    }

    static void list(List<Integer> l) {
        collection(l);
        show("get", () -> l.get(index()));
        show("set", () -> l.set(index(), item()));
        show("remove", () -> l.remove(index()));
        show("addAll", () -> l.addAll(index(), some(3)));
        act("add", () -> l.add(index(), item()));
        act("replaceAll", () -> l.replaceAll(x -> x == null ? 0 : x + 7));
        act("sort", () -> l.sort(flip() ? null : (a, b) -> b - a));
        show("indexOf", () -> l.indexOf(item()));
        show("lastIndexOf", () -> l.lastIndexOf(item()));
        show("hashCode", () -> l.hashCode());
        show("equals", () -> l.equals(some(1)));
        show("equals", () -> l.equals(new ArrayList<>(l)));
        show("subList", () -> l.subList(index(), index()));
        show("listIterator", () -> l.listIterator(index()).previousIndex());
        ListIterator<Integer> i = l.listIterator();
        act("hasNext", () ->
            { while (i.hasNext()) { note(i.next()); if (flip()) i.set(number()); else if (flip()) i.add(number()); } });
        act("hasPrevious", () ->
            { while (i.hasPrevious()) { note(i.previous() + "@" + i.nextIndex()); if (flip()) i.remove(); } });
        show("contents", () -> l);
    }

    static void vector(Stack<Integer> s) {
        show("pop", () -> s.pop());
        show("peek", () -> s.peek());
        show("empty", () -> s.empty());
        show("firstElement", () -> s.firstElement());
        show("push", () -> s.push(item()));
        show("addAll", () -> s.addAll(some(12)));
        show("search", () -> s.search(item()));
        show("lastElement", () -> s.lastElement());
        show("elementAt", () -> s.elementAt(index()));
        show("removeElement", () -> s.removeElement(item()));
        show("capacity", () -> s.capacity());
        show("peek", () -> s.peek());
        show("pop", () -> s.pop());
        act("addElement", () -> s.addElement(item()));
        act("insertElementAt", () -> s.insertElementAt(item(), index()));
        act("setElementAt", () -> s.setElementAt(item(), index()));
        act("removeElementAt", () -> s.removeElementAt(index()));
        act("trimToSize", () -> s.trimToSize());
        act("ensureCapacity", () -> s.ensureCapacity(below(30)));
        show("capacity", () -> s.capacity());
        show("clone", () -> s.clone());
        act("removeAllElements", () -> s.removeAllElements());
        list(s);
    }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 2; round++) {
            ArrayList<Integer> whole = new ArrayList<>(some(9));
            list(whole);
            whole.addAll(Arrays.asList(1, 2, 3, 4));
            List<Integer> part = whole.subList(1, 4);
            list(part);
            act("ensureCapacity", () -> whole.ensureCapacity(3));
            act("trimToSize", () -> whole.trimToSize());
            act("forEach", () -> whole.forEach(x -> whole.add(x)));
            show("size", () -> part.size());
            show("clone", () -> whole.clone());
            show("ArrayList", () -> new ArrayList<Integer>(index()));
            show("Vector", () -> new Vector<Integer>(index()));
            show("Vector", () -> new Vector<>(some(3)));
            show("ArrayList", () -> new ArrayList<Integer>().iterator().next());
            list(new LinkedList<>(some(9)));
            vector(new Stack<>());
            list(Arrays.asList(some(6).toArray(new Integer[0])));
            list(List.copyOf(some(4)));
            list(Collections.unmodifiableList(some(6)));
            list(new Shelf());
            show("of", () -> List.of(item(), item()).get(index()));
            show("of", () -> List.of());
        }
    }
}
