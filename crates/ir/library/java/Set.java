// Sets, and the two that keep their elements as the keys of a hash map.

public interface Set<E> extends Collection<E> {
    static <E> Set<E> of(E... items) {
        Set<E> set = new LinkedHashSet<E>();
        for (E item : items) {
            if (!set.add(Objects.requireNonNull(item))) {
                throw new IllegalArgumentException("duplicate element: " + item);
            }
        }
        return new ReadOnlySet<E>(set, true);
    }

    static <E> Set<E> copyOf(Collection<? extends E> source) {
        return Set.of((E[]) new LinkedHashSet<E>(source).toArray());
    }
}

public abstract class AbstractSet<E> extends AbstractCollection<E> implements Set<E> {
    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Set) || ((Set<?>) other).size() != size()) return false;
        try {
            return containsAll((Set<?>) other);
        } catch (ClassCastException | NullPointerException unfit) {
            return false;
        }
    }

    public int hashCode() {
        int hash = 0;
        for (E item : this) if (item != null) hash += item.hashCode();
        return hash;
    }

    public boolean removeAll(Collection<?> others) {
        if (size() <= others.size()) return removeBy(others, true);
        boolean changed = false;
        for (Object item : others) if (remove(item)) changed = true;
        return changed;
    }
}

public class HashSet<E> extends AbstractSet<E> implements Cloneable {
    HashMap<E, Object> backing;

    HashSet(HashMap<E, Object> backing) { this.backing = backing; }
    public HashSet() { backing = new HashMap<E, Object>(); }
    public HashSet(int capacity) { this(capacity, 0.75f); }
    public HashSet(int capacity, float loadFactor) { backing = new HashMap<E, Object>(capacity, loadFactor); }

    public HashSet(Collection<? extends E> source) {
        this(Math.max(source.size() * 4 / 3 + 1, 16));
        addAll(source);
    }

    public int size() { return backing.size; }
    public boolean isEmpty() { return backing.size == 0; }
    public boolean contains(Object item) { return backing.entryOf(item) != null; }
    // Any value other than null marks a key as present.
    public boolean add(E item) { return backing.storeEntry(item, "", true) == null; }
    public boolean remove(Object item) { return backing.remove(item) != null; }
    public void clear() { backing.clear(); }
    public Iterator<E> iterator() { return backing.cursorOver(MapCursor.KEYS); }

    public Object clone() {
        HashSet<E> copy = (HashSet<E>) Native.copy(this);
        copy.backing = (HashMap<E, Object>) backing.clone();
        return copy;
    }
}

public class LinkedHashSet<E> extends HashSet<E> {
    public LinkedHashSet() { this(16); }
    public LinkedHashSet(int capacity) { this(capacity, 0.75f); }
    public LinkedHashSet(int capacity, float loadFactor) { super(new LinkedHashMap<E, Object>(capacity, loadFactor)); }

    public LinkedHashSet(Collection<? extends E> source) {
        this(16);
        addAll(source);
    }
}
