// Lists whose size never changes.

// A view of an array, as Arrays.asList returns.
class FixedList<E> extends AbstractList<E> implements RandomAccess {
    final Object[] items;
    final int size;

    FixedList(Object[] items) {
        this.items = items;
        size = items.length;
    }

    public int size() { return size; }
    public E get(int index) { return (E) items[index]; }
    public Iterator<E> iterator() { return new FixedCursor<E>(items); }

    public E set(int index, E item) {
        E old = (E) items[index];
        items[index] = item;
        return old;
    }
}

class FixedCursor<E> implements Iterator<E> {
    private final Object[] cells;
    private int position;

    FixedCursor(Object[] cells) { this.cells = cells; }
    public boolean hasNext() { return position < cells.length; }

    public E next() {
        if (position >= cells.length) throw new NoSuchElementException();
        return (E) cells[position++];
    }
}

// One element, any number of times.
class RepeatedList<E> extends FixedList<E> {
    RepeatedList(int count, E item) {
        super(new Object[count]);
        for (int i = 0; i < count; i++) items[i] = item;
    }

    public E get(int index) {
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException("Index: " + index + (size == 0 ? "" : ", Size: " + size));
        }
        return (E) items[index];
    }

    public E set(int index, E item) { throw new UnsupportedOperationException(); }
    public Iterator<E> iterator() { return new ListCursor<E>(this, 0); }

    public void sort(Comparator<? super E> order) {
        if (size > 0) throw new UnsupportedOperationException();
    }
}

class SingletonList<E> extends RepeatedList<E> {
    SingletonList(E item) { super(1, item); }

    public void sort(Comparator<? super E> order) {}
}
