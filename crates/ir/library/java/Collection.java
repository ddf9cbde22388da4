// What every collection can do, and the base that builds it all from an iterator.

public interface Iterable<T> {
    Iterator<T> iterator();

    default void forEach(Consumer<? super T> action) {
        for (T item : this) action.accept(item);
    }
}

public interface Iterator<E> {
    boolean hasNext();
    E next();
    default void remove() { throw new UnsupportedOperationException("remove"); }

    default void forEachRemaining(Consumer<? super E> action) {
        while (hasNext()) action.accept(next());
    }
}

public interface Collection<E> extends Iterable<E> {
    int size();
    boolean isEmpty();
    boolean contains(Object item);
    boolean containsAll(Collection<?> others);
    boolean add(E item);
    boolean addAll(Collection<? extends E> others);
    boolean remove(Object item);
    boolean removeAll(Collection<?> others);
    boolean retainAll(Collection<?> others);
    void clear();
    Object[] toArray();
    <T> T[] toArray(T[] array);
    default <T> T[] toArray(IntFunction<T[]> maker) { return toArray(maker.apply(0)); }

    default boolean removeIf(Predicate<? super E> filter) {
        boolean changed = false;
        for (Iterator<E> cursor = iterator(); cursor.hasNext(); ) {
            if (filter.test(cursor.next())) {
                cursor.remove();
                changed = true;
            }
        }
        return changed;
    }
}

public abstract class AbstractCollection<E> implements Collection<E> {
    public boolean isEmpty() { return size() == 0; }
    public boolean add(E item) { throw new UnsupportedOperationException(); }
    public void clear() { removeIf(item -> true); }
    public boolean removeAll(Collection<?> others) { return removeBy(Objects.requireNonNull(others), true); }
    public boolean retainAll(Collection<?> others) { return removeBy(Objects.requireNonNull(others), false); }
    public boolean remove(Object item) { return removeMatch(iterator(), item); }
    boolean removeBy(Collection<?> others, boolean isIn) { return removeIf(item -> others.contains(item) == isIn); }

    static boolean removeMatch(Iterator<?> cursor, Object item) {
        while (cursor.hasNext()) {
            if (Objects.equals(item, cursor.next())) {
                cursor.remove();
                return true;
            }
        }
        return false;
    }

    public boolean contains(Object item) {
        for (E own : this) if (Objects.equals(item, own)) return true;
        return false;
    }

    public boolean containsAll(Collection<?> others) {
        for (Object item : others) if (!contains(item)) return false;
        return true;
    }

    public boolean addAll(Collection<? extends E> others) {
        boolean changed = false;
        for (E item : others) if (add(item)) changed = true;
        return changed;
    }

    public Object[] toArray() { return toArray(new Object[size()]); }

    public <T> T[] toArray(T[] array) {
        if (array.length < size()) array = Arrays.copyOf(array, size());
        int count = 0;
        for (E item : this) array[count++] = (T) item;
        if (count < array.length) array[count] = null;
        return array;
    }

    public String toString() {
        StringBuilder text = new StringBuilder("[");
        for (Iterator<E> cursor = iterator(); cursor.hasNext(); ) {
            Object item = cursor.next();
            text.append(item == this ? "(this Collection)" : String.valueOf(item));
            if (cursor.hasNext()) text.append(", ");
        }
        return text.append(']').toString();
    }
}
