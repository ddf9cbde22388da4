// Views that refuse every change. Those made by `of` and `copyOf` also refuse to look for null.

class ReadOnlyCollection<E> extends AbstractCollection<E> {
    final Collection<E> backing;
    final boolean refusesNull;

    ReadOnlyCollection(Collection<? extends E> backing, boolean refusesNull) {
        this.backing = (Collection<E>) Objects.requireNonNull(backing);
        this.refusesNull = refusesNull;
    }

    Object sought(Object item) { return refusesNull ? Objects.requireNonNull(item) : item; }
    public int size() { return backing.size(); }
    public boolean contains(Object item) { return backing.contains(sought(item)); }
    public Iterator<E> iterator() { return new ReadOnlyCursor<E>(backing.iterator()); }
    public String toString() { return backing.toString(); }
    public boolean addAll(Collection<? extends E> others) { throw new UnsupportedOperationException(); }
    public boolean remove(Object item) { throw new UnsupportedOperationException(); }
    public boolean removeIf(Predicate<? super E> filter) { throw new UnsupportedOperationException(); }
}

class ReadOnlySet<E> extends ReadOnlyCollection<E> implements Set<E> {
    ReadOnlySet(Set<? extends E> set, boolean refusesNull) { super(set, refusesNull); }
    public boolean equals(Object other) { return backing.equals(other); }
    public int hashCode() { return backing.hashCode(); }
}

class ReadOnlyList<E> extends ReadOnlyCollection<E> implements List<E> {
    private final List<E> list;

    ReadOnlyList(List<? extends E> list, boolean refusesNull) {
        super(list, refusesNull);
        this.list = (List<E>) list;
    }

    static <E> List<E> holding(Object[] items) {
        for (Object item : items) if (item == null) throw new NullPointerException();
        return new ReadOnlyList<E>(new FixedList<E>(items.clone()), true);
    }

    public E get(int index) {
        // Java has a class of its own, with another message, for one or two elements.
        if (refusesNull && (index < 0 || index >= size()) && list instanceof FixedList && size() > 0 && size() < 3) {
            throw new IndexOutOfBoundsException("Index: " + index + " Size: " + size());
        }
        return list.get(index);
    }

    public ListIterator<E> listIterator(int index) {
        if (refusesNull && (index < 0 || index > size())) {
            throw new IndexOutOfBoundsException("Index: " + index + " Size: " + size());
        }
        return new ReadOnlyCursor<E>(list.listIterator(index));
    }

    public ListIterator<E> listIterator() { return listIterator(0); }
    public int indexOf(Object item) { return list.indexOf(sought(item)); }
    public int lastIndexOf(Object item) { return list.lastIndexOf(sought(item)); }
    public List<E> subList(int from, int to) { return new ReadOnlyList<E>(list.subList(from, to), refusesNull); }
    public boolean equals(Object other) { return list.equals(other); }
    public int hashCode() { return list.hashCode(); }
    public E set(int index, E item) { throw new UnsupportedOperationException(); }
    public void add(int index, E item) { throw new UnsupportedOperationException(); }
    public boolean addAll(int index, Collection<? extends E> others) { throw new UnsupportedOperationException(); }
    public E remove(int index) { throw new UnsupportedOperationException(); }
    public void replaceAll(UnaryOperator<E> operator) { throw new UnsupportedOperationException(); }
    public void sort(Comparator<? super E> order) { throw new UnsupportedOperationException(); }
}

class ReadOnlyCursor<E> implements ListIterator<E> {
    private final Iterator<E> cursor;

    ReadOnlyCursor(Iterator<E> cursor) { this.cursor = cursor; }
    public boolean hasNext() { return cursor.hasNext(); }
    public E next() { return cursor.next(); }
    public boolean hasPrevious() { return ((ListIterator<E>) cursor).hasPrevious(); }
    public E previous() { return ((ListIterator<E>) cursor).previous(); }
    public int nextIndex() { return ((ListIterator<E>) cursor).nextIndex(); }
    public int previousIndex() { return nextIndex() - 1; }
    public void remove() { throw new UnsupportedOperationException(); }
    public void set(E item) { throw new UnsupportedOperationException(); }
    public void add(E item) { throw new UnsupportedOperationException(); }
}

class ReadOnlyMap<K, V> extends AbstractMap<K, V> {
    final Map<K, V> backing;
    private final boolean refusesNull;

    ReadOnlyMap(Map<? extends K, ? extends V> backing, boolean refusesNull) {
        this.backing = (Map<K, V>) Objects.requireNonNull(backing);
        this.refusesNull = refusesNull;
    }

    static <K, V> Map<K, V> holding(Object... pairs) {
        Map<K, V> map = new LinkedHashMap<K, V>();
        for (int i = 0; i < pairs.length; i += 2) {
            if (pairs[i] == null || pairs[i + 1] == null) throw new NullPointerException();
            V old = map.put((K) pairs[i], (V) pairs[i + 1]);
            if (old != null) throw new IllegalArgumentException("duplicate key: " + pairs[i]);
        }
        return new ReadOnlyMap<K, V>(map, true);
    }

    private Object sought(Object item) { return refusesNull ? Objects.requireNonNull(item) : item; }
    private V refuse() { throw new UnsupportedOperationException(); }
    public int size() { return backing.size(); }
    public V get(Object key) { return backing.get(sought(key)); }
    public boolean containsKey(Object key) { return backing.containsKey(sought(key)); }
    public boolean containsValue(Object value) { return backing.containsValue(sought(value)); }
    public Set<K> keySet() { return new ReadOnlySet<K>(backing.keySet(), refusesNull); }
    public Collection<V> values() { return new ReadOnlyCollection<V>(backing.values(), false); }
    public Set<Map.Entry<K, V>> entrySet() { return new ReadOnlyEntries<K, V>(backing.entrySet()); }
    public V remove(Object key) { return refuse(); }
    public boolean remove(Object key, Object value) { throw new UnsupportedOperationException(); }
    public void putAll(Map<? extends K, ? extends V> source) { refuse(); }
    public V putIfAbsent(K key, V value) { return refuse(); }
    public V replace(K key, V value) { return refuse(); }
    public boolean replace(K key, V old, V value) { throw new UnsupportedOperationException(); }
    public void replaceAll(BiFunction<? super K, ? super V, ? extends V> function) { refuse(); }
    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) { return refuse(); }
    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) { return refuse(); }
    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) { return refuse(); }
    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) { return refuse(); }
}

class ReadOnlyEntries<K, V> extends ReadOnlySet<Map.Entry<K, V>> {
    ReadOnlyEntries(Set<Map.Entry<K, V>> entries) { super(entries, false); }
    public Iterator<Map.Entry<K, V>> iterator() { return new ReadOnlyEntryCursor<K, V>(backing.iterator()); }
}

class ReadOnlyEntryCursor<K, V> extends ReadOnlyCursor<Map.Entry<K, V>> {
    ReadOnlyEntryCursor(Iterator<Map.Entry<K, V>> entries) { super(entries); }
    public Map.Entry<K, V> next() { return new AbstractMap.SimpleImmutableEntry<K, V>(super.next()); }
}
