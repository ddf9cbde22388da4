// A binary heap. Printing or iterating it shows the array, so elements move as they do in Java's.

public class PriorityQueue<E> extends AbstractCollection<E> implements Queue<E> {
    Object[] items = new Object[8];
    int size;
    int modCount;
    private Comparator<? super E> order;

    public PriorityQueue() {}
    public PriorityQueue(int capacity) { this(capacity, null); }
    public PriorityQueue(Comparator<? super E> order) { this.order = order; }

    public PriorityQueue(int capacity, Comparator<? super E> order) {
        if (capacity < 1) throw new IllegalArgumentException();
        this.order = order;
    }

    public PriorityQueue(Collection<? extends E> source) {
        if (source instanceof PriorityQueue) order = ((PriorityQueue<E>) source).comparator();
        if (source instanceof SortedSet) order = ((SortedSet<E>) source).comparator();
        buildHeap(source.toArray());
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public Comparator<? super E> comparator() { return order; }
    public boolean add(E item) { return offer(item); }
    public E peek() { return size == 0 ? null : (E) items[0]; }
    public Iterator<E> iterator() { return new HeapCursor<E>(this); }

    private void buildHeap(Object[] source) {
        for (Object item : source) if (item == null) throw new NullPointerException();
        items = source;
        size = source.length;
        for (int i = size / 2 - 1; i >= 0; i--) sinkFrom(i, items[i]);
    }

    private int compareItems(Object a, Object b) {
        return order == null ? ((Comparable<Object>) a).compareTo(b) : order.compare((E) a, (E) b);
    }

    private int riseFrom(int index, Object item) {
        while (index > 0) {
            int parent = (index - 1) / 2;
            if (compareItems(item, items[parent]) >= 0) break;
            items[index] = items[parent];
            index = parent;
        }
        items[index] = item;
        return index;
    }

    private int sinkFrom(int index, Object item) {
        for (int child = 2 * index + 1; child < size; child = 2 * index + 1) {
            if (child + 1 < size && compareItems(items[child], items[child + 1]) > 0) child++;
            if (compareItems(item, items[child]) <= 0) break;
            items[index] = items[child];
            index = child;
        }
        items[index] = item;
        return index;
    }

    public boolean offer(E item) {
        if (item == null) throw new NullPointerException();
        if (order == null && !(item instanceof Comparable)) throw Crashes.badCast();
        if (size == items.length) items = Arrays.copyOf(items, 2 * size + 2);
        modCount++;
        riseFrom(size, item);
        size++;
        return true;
    }

    public E poll() {
        if (size == 0) return null;
        E least = (E) items[0];
        removeCell(0);
        return least;
    }

    // The last element fills the gap. It is returned if it rose, since an iterator would then miss it.
    E removeCell(int index) {
        modCount++;
        Object last = items[--size];
        if (index == size || sinkFrom(index, last) != index || riseFrom(index, last) == index) return null;
        return (E) last;
    }

    public boolean removeIf(Predicate<? super E> filter) {
        ArrayList<E> kept = new ArrayList<E>(this);
        if (!kept.removeIf(filter)) return false;
        modCount++;
        buildHeap(kept.toArray());
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        if (others == this) throw new IllegalArgumentException();
        return super.addAll(others);
    }

    public void clear() {
        size = 0;
        modCount++;
    }
}

class HeapCursor<E> implements Iterator<E> {
    private final PriorityQueue<E> heap;
    private int position;
    private int expected;
    private E returned;
    private boolean isCatchingUp;
    private LinkedList<E> missed;

    HeapCursor(PriorityQueue<E> heap) {
        this.heap = heap;
        expected = heap.modCount;
    }

    public boolean hasNext() { return position < heap.size || missed != null && !missed.isEmpty(); }

    public E next() {
        if (heap.modCount != expected) throw new ConcurrentModificationException();
        if (!hasNext()) throw new NoSuchElementException();
        isCatchingUp = position >= heap.size;
        return returned = isCatchingUp ? missed.poll() : (E) heap.items[position++];
    }

    public void remove() {
        if (heap.modCount != expected) throw new ConcurrentModificationException();
        if (returned == null) throw new IllegalStateException();
        if (isCatchingUp) {
            int index = 0;
            while (heap.items[index] != returned) index++;
            heap.removeCell(index);
        } else {
            E risen = heap.removeCell(position - 1);
            if (risen == null) {
                position--;
            } else {
                if (missed == null) missed = new LinkedList<E>();
                missed.add(risen);
            }
        }
        returned = null;
        expected = heap.modCount;
    }
}
