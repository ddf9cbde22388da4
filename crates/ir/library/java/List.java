// Lists, and the base that builds a list from get and size.

public interface ListIterator<E> extends Iterator<E> {
    boolean hasPrevious();
    E previous();
    int nextIndex();
    int previousIndex();
    void set(E item);
    void add(E item);
}

public interface RandomAccess {}

public interface List<E> extends Collection<E> {
    E get(int index);
    E set(int index, E item);
    void add(int index, E item);
    boolean addAll(int index, Collection<? extends E> others);
    E remove(int index);
    int indexOf(Object item);
    int lastIndexOf(Object item);
    ListIterator<E> listIterator();
    ListIterator<E> listIterator(int index);
    List<E> subList(int from, int to);
    static <E> List<E> of(E... items) { return ReadOnlyList.holding(items); }
    static <E> List<E> copyOf(Collection<? extends E> source) { return ReadOnlyList.holding(source.toArray()); }

    default void replaceAll(UnaryOperator<E> operator) {
        for (ListIterator<E> cursor = listIterator(); cursor.hasNext(); ) cursor.set(operator.apply(cursor.next()));
    }

    default void sort(Comparator<? super E> order) {
        Object[] sorted = toArray();
        ObjectSort.sort(sorted, 0, sorted.length, order);
        for (int i = 0; i < sorted.length; i++) set(i, (E) sorted[i]);
    }
}

public abstract class AbstractList<E> extends AbstractCollection<E> implements List<E> {
    protected int modCount;

    public E set(int index, E item) { throw new UnsupportedOperationException(); }
    public void add(int index, E item) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public void clear() { removeRange(0, size()); }
    public Iterator<E> iterator() { return new ListCursor<E>(this, 0); }
    public ListIterator<E> listIterator() { return listIterator(0); }

    public ListIterator<E> listIterator(int index) {
        checkInsertionPoint(index);
        return new ListCursor<E>(this, index);
    }

    void checkInsertionPoint(int index) {
        if (index < 0 || index > size()) throw new IndexOutOfBoundsException("Index: " + index + ", Size: " + size());
    }

    public boolean add(E item) {
        add(size(), item);
        return true;
    }

    public boolean addAll(int index, Collection<? extends E> others) {
        checkInsertionPoint(index);
        Object[] added = others.toArray();
        for (Object item : added) add(index++, (E) item);
        return added.length > 0;
    }

    protected void removeRange(int from, int to) {
        while (to > from) remove(--to);
    }

    public int indexOf(Object item) {
        for (int i = 0; i < size(); i++) if (Objects.equals(item, get(i))) return i;
        return -1;
    }

    public int lastIndexOf(Object item) {
        for (int i = size() - 1; i >= 0; i--) if (Objects.equals(item, get(i))) return i;
        return -1;
    }

    public List<E> subList(int from, int to) {
        if (from < 0) throw new IndexOutOfBoundsException("fromIndex = " + from);
        if (to > size()) throw new IndexOutOfBoundsException("toIndex = " + to);
        if (from > to) throw new IllegalArgumentException("fromIndex(" + from + ") > toIndex(" + to + ")");
        return new ListSlice<E>(this, from, to - from);
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof List)) return false;
        Iterator<?> theirs = ((List<?>) other).iterator();
        for (E item : this) if (!theirs.hasNext() || !Objects.equals(item, theirs.next())) return false;
        return !theirs.hasNext();
    }

    public int hashCode() {
        int hash = 1;
        for (E item : this) hash = 31 * hash + (item == null ? 0 : item.hashCode());
        return hash;
    }
}

class ListCursor<E> implements ListIterator<E> {
    final AbstractList<E> list;
    int position;
    int returned = -1;
    int expected;

    ListCursor(AbstractList<E> list, int position) {
        this.list = list;
        this.position = position;
        expected = list.modCount;
    }

    // Java misses the removal of the second last element because of this test.
    public boolean hasNext() { return position != list.size(); }
    public boolean hasPrevious() { return position != 0; }
    public int nextIndex() { return position; }
    public int previousIndex() { return position - 1; }

    void checkUnchanged() {
        if (list.modCount != expected) throw new ConcurrentModificationException();
    }

    public E next() {
        if (list.modCount != expected) throw new ConcurrentModificationException();
        if (position >= list.size()) throw new NoSuchElementException();
        returned = position++;
        return list.get(returned);
    }

    public E previous() {
        checkUnchanged();
        if (position <= 0) throw new NoSuchElementException();
        returned = --position;
        return list.get(returned);
    }

    void checkReturned() {
        if (returned < 0) throw new IllegalStateException();
        checkUnchanged();
    }

    public void set(E item) {
        checkReturned();
        list.set(returned, item);
    }

    public void remove() {
        checkReturned();
        list.remove(returned);
        resumeAt(returned);
    }

    public void add(E item) {
        checkUnchanged();
        list.add(position, item);
        resumeAt(position + 1);
    }

    private void resumeAt(int index) {
        position = index;
        returned = -1;
        expected = list.modCount;
    }
}
