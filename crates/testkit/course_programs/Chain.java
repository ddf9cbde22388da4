import java.util.*;

public class Chain<E> implements Iterable<E> {
    private class Node {
        E item;
        Node next;

        Node(E item, Node next) {
            this.item = item;
            this.next = next;
        }
    }

    private Node head = new Node(null, null);
    private int size = 0, modCount = 0;

    public Chain<E> add(E item) {
        add(size, item);
        return this;
    }

    public void add(int index, E item) {
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        Node p = head;
        while (index-- > 0) p = p.next;
        p.next = new Node(item, p.next);
        size++;
        modCount++;
    }

    public void reverse() {
        Node previous = null, current = head.next;
        while (current != null) {
            Node next = current.next;
            current.next = previous;
            previous = current;
            current = next;
        }
        head.next = previous;
    }

    @SuppressWarnings("unchecked")
    public E[] toArray() {
        E[] result = (E[]) new Object[2];
        int n = 0;
        for (E e : this) {
            if (n == result.length) {
                E[] bigger = (E[]) new Object[2 * n];
                System.arraycopy(result, 0, bigger, 0, n);
                result = bigger;
            }
            result[n++] = e;
        }
        return Arrays.copyOf(result, n);
    }

    @Override
    public Iterator<E> iterator() { return new ChainIterator(); }

    private class ChainIterator implements Iterator<E> {
        private Node before = null, current = head;
        private int expected = modCount;

        public boolean hasNext() { return current.next != null; }

        public E next() {
            if (expected != Chain.this.modCount) throw new ConcurrentModificationException();
            if (!hasNext()) throw new NoSuchElementException("no more");
            before = current;
            current = current.next;
            return current.item;
        }

        public void remove() {
            if (before == null) throw new IllegalStateException();
            before.next = current.next;
            current = before;
            before = null;
            size--;
        }
    }

    public String toString() {
        StringJoiner joiner = new StringJoiner(" -> ", "(", ")");
        forEach(e -> joiner.add(String.valueOf(e)));
        return joiner.toString();
    }

    public static void main(String args[]) {
        Chain<Integer> chain = new Chain<>();
        for (int i = 1; i <= 7; i++) chain.add(i * i);
        for (Iterator<Integer> it = chain.iterator(); it.hasNext(); ) {
            if (it.next() % 2 == 0) it.remove();
        }
        chain.reverse();
        System.out.println(chain);
        Object[] items = chain.toArray();
        System.out.println(Arrays.toString(items));
        try {
            for (int n : chain) chain.add(n);
        } catch (ConcurrentModificationException e) {
            System.out.println(e + " " + e.getMessage());
        }
        try {
            chain.add(9, 0);
        } catch (RuntimeException e) {
            System.out.println(e.getClass().getName() + ": " + e.getMessage());
        }
        LinkedList<String> names = new LinkedList<>(Arrays.asList("ann", "bob", "cy", "di"));
        ListIterator<String> it = names.listIterator();
        while (it.hasNext()) {
            String name = it.next();
            if (name.length() == 2) it.add("&");
            else it.set(Character.toUpperCase(name.charAt(0)) + name.substring(1));
        }
        while (it.hasPrevious()) System.out.print(it.previous() + " ");
        System.out.println();
        try {
            for (String name : names) if (name.equals("&")) names.remove(name);
        } catch (ConcurrentModificationException e) {
            System.out.println("changed: " + names);
        }
    }
}
