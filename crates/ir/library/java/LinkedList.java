// A list that is quick at both ends. It is a ring in an array, which costs fewer steps than nodes do.

public class LinkedList<E> extends AbstractList<E> implements Deque<E>, Cloneable {
    Object[] items = new Object[4];
    int first;
    int size;

    public LinkedList() {}
    public LinkedList(Collection<? extends E> source) { addAll(source); }
    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public E get(int index) { return (E) items[cellOf(index)]; }
    public E peekFirst() { return size == 0 ? null : (E) items[first]; }
    public E peekLast() { return size == 0 ? null : (E) items[(first + size - 1) % items.length]; }
    public void addLast(E item) { appendToRing(item); }
    public boolean add(E item) { return appendToRing(item); }
    public boolean addAll(Collection<? extends E> others) { return addAll(size, others); }
    public Iterator<E> iterator() { return new LinkedListCursor<E>(this, 0); }
    public Iterator<E> descendingIterator() { return new BackwardCursor<E>(listIterator(size)); }
    public Object clone() { return new LinkedList<E>(this); }

    public ListIterator<E> listIterator(int index) {
        checkInsertionPoint(index);
        return new LinkedListCursor<E>(this, index);
    }

    private int cellOf(int index) {
        if (index < 0 || index >= size) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size);
        return (first + index) % items.length;
    }

    private void growRing() {
        Object[] larger = new Object[2 * size];
        for (int i = 0; i < size; i++) larger[i] = items[(first + i) % size];
        items = larger;
        first = 0;
    }

    private boolean appendToRing(E item) {
        if (size == items.length) growRing();
        items[(first + size++) % items.length] = item;
        modCount++;
        return true;
    }

    public void addFirst(E item) {
        if (size == items.length) growRing();
        first = (first == 0 ? items.length : first) - 1;
        items[first] = item;
        size++;
        modCount++;
    }

    public E pollFirst() {
        if (size == 0) return null;
        E item = (E) items[first];
        first = (first + 1) % items.length;
        size--;
        modCount++;
        return item;
    }

    public E pollLast() {
        if (size == 0) return null;
        modCount++;
        return (E) items[(first + --size) % items.length];
    }

    public E set(int index, E item) {
        int cell = cellOf(index);
        E old = (E) items[cell];
        items[cell] = item;
        return old;
    }

    public void add(int index, E item) {
        checkInsertionPoint(index);
        if (size == items.length) growRing();
        int cells = items.length;
        if (index < size / 2) {
            first = (first + cells - 1) % cells;
            for (int i = first; i < first + index; i++) items[i % cells] = items[(i + 1) % cells];
        } else {
            for (int i = first + size; i > first + index; i--) items[i % cells] = items[(i - 1) % cells];
        }
        items[(first + index) % cells] = item;
        size++;
        modCount++;
    }

    public E remove(int index) {
        E old = (E) items[cellOf(index)];
        int cells = items.length;
        if (index < size / 2) {
            for (int i = first + index; i > first; i--) items[i % cells] = items[(i - 1) % cells];
            first = (first + 1) % cells;
        } else {
            for (int i = first + index + 1; i < first + size; i++) items[(i - 1) % cells] = items[i % cells];
        }
        size--;
        modCount++;
        return old;
    }

    public void clear() {
        size = 0;
        modCount++;
    }
}

class LinkedListCursor<E> extends ListCursor<E> {
    LinkedListCursor(LinkedList<E> list, int position) { super(list, position); }

    // Unlike in an ArrayList, removing the last element in a loop goes unnoticed too.
    public boolean hasNext() { return position < list.size(); }

    void checkReturned() {
        checkUnchanged();
        if (returned < 0) throw new IllegalStateException();
    }

    public void set(E item) {
        super.checkReturned();
        list.set(returned, item);
    }
}

class BackwardCursor<E> implements Iterator<E> {
    private final ListIterator<E> cursor;

    BackwardCursor(ListIterator<E> cursor) { this.cursor = cursor; }
    public boolean hasNext() { return cursor.hasPrevious(); }
    public E next() { return cursor.previous(); }
    public void remove() { cursor.remove(); }
}
