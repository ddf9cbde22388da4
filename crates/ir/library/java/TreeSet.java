// Sorted sets. A TreeSet is the keys of a sorted map, or of a range of one.

public interface SortedSet<E> extends Set<E> {
    Comparator<? super E> comparator();
    E first();
    E last();
    SortedSet<E> headSet(E to);
    SortedSet<E> tailSet(E from);
    SortedSet<E> subSet(E from, E to);
}

public interface NavigableSet<E> extends SortedSet<E> {
    E lower(E item);
    E floor(E item);
    E ceiling(E item);
    E higher(E item);
    E pollFirst();
    E pollLast();
    Iterator<E> descendingIterator();
    NavigableSet<E> descendingSet();
    NavigableSet<E> headSet(E to, boolean inclusive);
    NavigableSet<E> tailSet(E from, boolean inclusive);
    NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive);
}

public class TreeSet<E> extends AbstractSet<E> implements NavigableSet<E>, Cloneable {
    final OrderedMap<E, Object> backing;
    // The keys of a program's own map cannot be added to, as there would be no value.
    private final boolean mayAdd;

    TreeSet(Object map, boolean mayAdd) {
        backing = (OrderedMap<E, Object>) map;
        this.mayAdd = mayAdd;
    }

    public TreeSet() { this(new TreeMap<E, Object>(), true); }
    public TreeSet(Comparator<? super E> order) { this(new TreeMap<E, Object>(order), true); }

    public TreeSet(Collection<? extends E> source) {
        this();
        addAll(source);
    }

    public TreeSet(SortedSet<E> source) {
        this(source.comparator());
        addAll(source);
    }

    public boolean add(E item) {
        if (!mayAdd) throw new UnsupportedOperationException();
        return backing.put(item, "") == null;
    }

    public boolean remove(Object item) {
        int before = backing.wholeMap.size;
        backing.remove(item);
        return backing.wholeMap.size < before;
    }

    public int size() { return backing.size(); }
    public boolean contains(Object item) { return backing.entryOf(item) != null; }
    public void clear() { backing.clear(); }
    public Iterator<E> iterator() { return backing.cursorOver(MapCursor.KEYS); }
    public Iterator<E> descendingIterator() { return descendingSet().iterator(); }
    public Comparator<? super E> comparator() { return backing.comparator(); }
    public E first() { return backing.firstKey(); }
    public E last() { return backing.lastKey(); }
    public E lower(E item) { return backing.lowerKey(item); }
    public E floor(E item) { return backing.floorKey(item); }
    public E ceiling(E item) { return backing.ceilingKey(item); }
    public E higher(E item) { return backing.higherKey(item); }
    public E pollFirst() { return backing.keyOrNull(backing.pollEnd(false)); }
    public E pollLast() { return backing.keyOrNull(backing.pollEnd(true)); }
    public Object clone() { return new TreeSet<E>((SortedSet<E>) this); }
    private NavigableSet<E> keysOf(Object map) { return new TreeSet<E>(map, mayAdd); }
    public NavigableSet<E> descendingSet() { return keysOf(backing.descendingMap()); }
    public SortedSet<E> headSet(E to) { return headSet(to, false); }
    public SortedSet<E> tailSet(E from) { return tailSet(from, true); }
    public SortedSet<E> subSet(E from, E to) { return subSet(from, true, to, false); }
    public NavigableSet<E> headSet(E to, boolean inclusive) { return keysOf(backing.headMap(to, inclusive)); }
    public NavigableSet<E> tailSet(E from, boolean inclusive) { return keysOf(backing.tailMap(from, inclusive)); }

    public NavigableSet<E> subSet(E from, boolean fromInclusive, E to, boolean toInclusive) {
        return keysOf(backing.subMap(from, fromInclusive, to, toInclusive));
    }
}
