// A list in an array that grows.

public class ArrayList<E> extends GrowingList<E> {
    public ArrayList() { items = new Object[4]; }

    public ArrayList(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        items = new Object[Math.min(capacity, 16)];
    }

    public ArrayList(Collection<? extends E> source) {
        items = source.toArray();
        size = items.length;
    }

    public E get(int index) {
        if (index < 0 || index >= size) {
            throw new IndexOutOfBoundsException("Index " + index + " out of bounds for length " + size);
        }
        return (E) items[index];
    }

    public E set(int index, E item) {
        E old = (E) items[Objects.checkIndex(index, size)];
        items[index] = item;
        return old;
    }

    public void add(int index, E item) {
        checkInsertionPoint(index);
        openGap(index, 1);
        items[index] = item;
    }

    public E remove(int index) {
        E old = (E) items[Objects.checkIndex(index, size)];
        closeGap(index, index + 1);
        return old;
    }

    public Object clone() { return new ArrayList<E>(this); }
}

// ArrayList and Vector differ mostly in what they throw for a bad index.
abstract class GrowingList<E> extends AbstractList<E> implements RandomAccess, Cloneable {
    Object[] items;
    int size;

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public boolean contains(Object item) { return indexOf(item) >= 0; }
    public Iterator<E> iterator() { return new GrowingListCursor<E>(this); }
    public Object[] toArray() { return itemsIn(size); }
    public boolean addAll(Collection<? extends E> others) { return addAll(size, others); }
    public void ensureCapacity(int capacity) {}
    public void trimToSize() { modCount++; }
    protected void removeRange(int from, int to) { closeGap(from, to); }

    Object[] itemsIn(int capacity) {
        Object[] copy = new Object[capacity];
        for (int i = 0; i < size; i++) copy[i] = items[i];
        return copy;
    }

    void openGap(int index, int width) {
        if (size + width > items.length) items = itemsIn(Math.max(size + width, 2 * items.length));
        for (int i = size - 1; i >= index; i--) items[i + width] = items[i];
        size += width;
        modCount++;
    }

    void closeGap(int from, int to) {
        while (to < size) items[from++] = items[to++];
        size = from;
        modCount++;
    }

    public boolean add(E item) {
        if (size == items.length) items = itemsIn(size == 0 ? 1 : 2 * size);
        items[size++] = item;
        modCount++;
        return true;
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        checkInsertionPoint(index);
        Object[] added = others.toArray();
        openGap(index, added.length);
        for (Object item : added) items[index++] = item;
        return added.length > 0;
    }

    public int indexOf(Object item) {
        for (int i = 0; i < size; i++) if (item == null ? items[i] == null : item.equals(items[i])) return i;
        return -1;
    }

    public boolean remove(Object item) {
        int index = indexOf(item);
        if (index >= 0) closeGap(index, index + 1);
        return index >= 0;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        int expected = modCount;
        boolean[] isRemoved = new boolean[size];
        for (int i = 0; i < isRemoved.length; i++) isRemoved[i] = filter.test((E) items[i]);
        if (modCount != expected) throw new ConcurrentModificationException();
        int kept = 0;
        for (int i = 0; i < size; i++) if (!isRemoved[i]) items[kept++] = items[i];
        if (kept == size) return false;
        closeGap(kept, size);
        return true;
    }

    public void forEach(Consumer<? super E> action) {
        int expected = modCount;
        for (int i = 0; i < size; i++) {
            action.accept((E) items[i]);
            if (modCount != expected) throw new ConcurrentModificationException();
        }
    }

    public void replaceAll(UnaryOperator<E> operator) {
        int expected = modCount;
        for (int i = 0; i < size; i++) {
            items[i] = operator.apply((E) items[i]);
            if (modCount != expected) throw new ConcurrentModificationException();
        }
        modCount++;
    }

    public void sort(Comparator<? super E> order) {
        ObjectSort.sort(items, 0, size, order);
        modCount++;
    }
}

// Loops over lists are so common that they get a cursor which reads the array directly.
class GrowingListCursor<E> extends ListCursor<E> {
    private final GrowingList<E> source;

    GrowingListCursor(GrowingList<E> source) {
        super(source, 0);
        this.source = source;
    }

    public boolean hasNext() { return position != source.size; }

    public E next() {
        if (source.modCount != expected) throw new ConcurrentModificationException();
        if (position >= source.size) throw new NoSuchElementException();
        return (E) source.items[returned = position++];
    }
}
