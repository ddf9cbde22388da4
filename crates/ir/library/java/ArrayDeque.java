// A queue with two ends, in a ring. Its iterator notices a change only on meeting an empty cell, so the ring is laid
// out as Java's is.

public class ArrayDeque<E> extends AbstractCollection<E> implements Deque<E>, Cloneable {
    Object[] items;
    int first;
    int size;

    public ArrayDeque() { items = new Object[17]; }
    public ArrayDeque(int capacity) { items = new Object[Math.max(capacity, 0) + 1]; }

    public ArrayDeque(Collection<? extends E> source) {
        this(source.size());
        addAll(source);
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public E peekFirst() { return (E) items[first]; }
    public E peekLast() { return size == 0 ? null : (E) items[(first + size - 1) % items.length]; }
    public Iterator<E> iterator() { return new RingCursor<E>(this, first, 1); }
    public Iterator<E> descendingIterator() { return new RingCursor<E>(this, first + size - 1, -1); }

    private void growRing(int needed) {
        int cells = items.length;
        int extra = Math.max(needed, cells < 64 ? cells + 2 : cells / 2);
        int shift = first + size >= cells ? extra : 0;
        Object[] larger = new Object[cells + extra];
        for (int i = 0; i < cells; i++) larger[i < first ? i : i + shift] = items[i];
        items = larger;
        first += shift;
    }

    public void addFirst(E item) {
        if (item == null) throw new NullPointerException();
        first = (first == 0 ? items.length : first) - 1;
        items[first] = item;
        if (++size == items.length) growRing(1);
    }

    public void addLast(E item) {
        if (item == null) throw new NullPointerException();
        items[(first + size) % items.length] = item;
        if (++size == items.length) growRing(1);
    }

    public boolean add(E item) {
        addLast(item);
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        int needed = size + others.size() + 1 - items.length;
        if (needed > 0) growRing(needed);
        return super.addAll(others);
    }

    public E pollFirst() {
        if (size == 0) return null;
        E item = (E) items[first];
        items[first] = null;
        first = (first + 1) % items.length;
        size--;
        return item;
    }

    public E pollLast() {
        if (size == 0) return null;
        int cell = (first + --size) % items.length;
        E item = (E) items[cell];
        items[cell] = null;
        return item;
    }

    // Closes the gap from the nearer end, and returns the direction in which the elements moved.
    int removeCell(int cell) {
        int cells = items.length;
        int index = (cell - first + cells) % cells;
        if (index < size - 1 - index) {
            for (int i = first + index; i > first; i--) items[i % cells] = items[(i - 1) % cells];
            pollFirst();
            return 1;
        }
        for (int i = first + index + 1; i < first + size; i++) items[(i - 1) % cells] = items[i % cells];
        pollLast();
        return -1;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        ArrayList<E> kept = new ArrayList<E>(this);
        if (!kept.removeIf(filter)) return false;
        while (size > 0) pollLast();
        for (E item : kept) addLast(item);
        return true;
    }

    public void clear() {
        while (size > 0) pollLast();
        first = 0;
    }

    public void forEach(Consumer<? super E> action) {
        int end = (first + size) % items.length;
        for (E item : this) action.accept(item);
        if (end != (first + size) % items.length) throw new ConcurrentModificationException();
    }

    public ArrayDeque<E> clone() {
        ArrayDeque<E> copy = (ArrayDeque<E>) Native.copy(this);
        copy.items = items.clone();
        return copy;
    }
}

class RingCursor<E> implements Iterator<E> {
    private final ArrayDeque<E> ring;
    private final int direction;
    private int cell;
    private int remaining;
    private int returned = -1;

    RingCursor(ArrayDeque<E> ring, int start, int direction) {
        this.ring = ring;
        this.direction = direction;
        cell = start % ring.items.length;
        remaining = ring.size;
    }

    public boolean hasNext() { return remaining > 0; }

    public E next() {
        if (remaining == 0) throw new NoSuchElementException();
        Object[] cells = ring.items;
        if (cells[cell] == null) throw new ConcurrentModificationException();
        returned = cell;
        cell = (cell + direction + cells.length) % cells.length;
        remaining--;
        return (E) cells[returned];
    }

    public void remove() {
        if (returned < 0) throw new IllegalStateException();
        if (ring.removeCell(returned) != direction) cell = returned;
        returned = -1;
    }
}
