// The base that builds a map from its entries, and the views of keys, values and entries.

public abstract class AbstractMap<K, V> implements Map<K, V> {
    public int size() { return entrySet().size(); }
    public boolean isEmpty() { return size() == 0; }
    public boolean containsKey(Object key) { return entryOf(key) != null; }
    public boolean containsValue(Object value) { return values().contains(value); }
    public V put(K key, V value) { throw new UnsupportedOperationException(); }
    public void clear() { entrySet().clear(); }
    public Set<K> keySet() { return new MapKeys<K>(this); }
    public Collection<V> values() { return new MapValues<V>(this); }
    <T> Iterator<T> cursorOver(int part) { return new EntryPartCursor<T>(entrySet().iterator(), part); }

    <T> void visitEach(int part, Consumer<? super T> action) {
        Iterator<T> cursor = cursorOver(part);
        cursor.forEachRemaining(action);
    }

    MapEntry<K, V> entryOf(Object key) {
        for (Map.Entry<K, V> entry : entrySet()) {
            if (Objects.equals(key, entry.getKey())) return new MapEntry<K, V>(entry.getKey(), entry.getValue());
        }
        return null;
    }

    public V get(Object key) {
        MapEntry<K, V> entry = entryOf(key);
        return entry == null ? null : entry.value;
    }

    public V remove(Object key) {
        V old = get(key);
        AbstractCollection.removeMatch(cursorOver(MapCursor.KEYS), key);
        return old;
    }

    public void putAll(Map<? extends K, ? extends V> source) {
        for (Map.Entry<K, V> entry : ((Map<K, V>) source).entrySet()) put(entry.getKey(), entry.getValue());
    }

    public boolean equals(Object other) {
        if (other == this) return true;
        if (!(other instanceof Map) || ((Map<?, ?>) other).size() != size()) return false;
        try {
            for (Map.Entry<K, V> entry : entrySet()) {
                if (!MapEntry.isIn((Map<?, ?>) other, entry.getKey(), entry.getValue())) return false;
            }
            return true;
        } catch (ClassCastException | NullPointerException unfit) {
            return false;
        }
    }

    public int hashCode() { return entrySet().hashCode(); }

    public String toString() {
        StringBuilder text = new StringBuilder("{");
        for (Map.Entry<K, V> entry : entrySet()) {
            if (text.length() > 1) text.append(", ");
            text.append(textOfPart(entry.getKey())).append('=').append(textOfPart(entry.getValue()));
        }
        return text.append('}').toString();
    }

    private String textOfPart(Object part) { return part == this ? "(this Map)" : String.valueOf(part); }

    public static class SimpleEntry<K, V> extends MapEntry<K, V> {
        public SimpleEntry(K key, V value) { super(key, value); }
        public SimpleEntry(Map.Entry<? extends K, ? extends V> entry) { super(entry.getKey(), entry.getValue()); }
    }

    public static class SimpleImmutableEntry<K, V> extends MapEntry<K, V> {
        public SimpleImmutableEntry(K key, V value) { super(key, value); }
        public SimpleImmutableEntry(Map.Entry<? extends K, ? extends V> entry) {
            super(entry.getKey(), entry.getValue());
        }
        public V setValue(V value) { throw new UnsupportedOperationException(); }
    }
}

class MapEntry<K, V> implements Map.Entry<K, V> {
    final K key;
    V value;

    MapEntry(K key, V value) {
        this.key = key;
        this.value = value;
    }

    static boolean isIn(Map<?, ?> map, Object key, Object value) {
        Object found = map.get(key);
        return value == null ? found == null && map.containsKey(key) : value.equals(found);
    }

    public K getKey() { return key; }
    public V getValue() { return value; }
    public int hashCode() { return Objects.hashCode(key) ^ Objects.hashCode(value); }
    public String toString() { return key + "=" + value; }

    public V setValue(V value) {
        V old = this.value;
        this.value = value;
        return old;
    }

    public boolean equals(Object other) {
        if (!(other instanceof Map.Entry)) return false;
        Map.Entry<?, ?> entry = (Map.Entry<?, ?>) other;
        return Objects.equals(key, entry.getKey()) && Objects.equals(value, entry.getValue());
    }
}

class FrozenEntry<K, V> extends MapEntry<K, V> {
    FrozenEntry(K key, V value) { super(key, value); }
    public V setValue(V value) { throw new UnsupportedOperationException("not supported"); }
}

// The library's own maps count their changes, so that their cursors can notice one.
abstract class CountingMap<K, V> extends AbstractMap<K, V> {
    int modCount;

    public Set<Map.Entry<K, V>> entrySet() { return new MapEntries<K, V>(this); }

    // The caller reads the count first, and then works out the result with the program's function.
    V ifUnchanged(int expected, V result) {
        if (modCount != expected) throw new ConcurrentModificationException();
        return result;
    }

    <T> void visitEach(int part, Consumer<? super T> action) {
        int expected = modCount;
        super.visitEach(part, action);
        ifUnchanged(expected, null);
    }
}

// It looks one entry ahead, so a change made at the last entry goes unnoticed, as in Java.
abstract class MapCursor<T> implements Iterator<T> {
    static final int KEYS = 0;
    static final int VALUES = 1;
    static final int ENTRIES = 2;
    private final CountingMap<?, ?> map;
    private final int part;
    private int expected;
    private MapEntry<?, ?> returned;
    MapEntry<?, ?> upcoming;

    MapCursor(CountingMap<?, ?> map, int part) {
        this.map = map;
        this.part = part;
        expected = map.modCount;
    }

    abstract void advance();
    public boolean hasNext() { return upcoming != null; }

    public T next() {
        if (map.modCount != expected) throw new ConcurrentModificationException();
        if (upcoming == null) throw new NoSuchElementException();
        returned = upcoming;
        advance();
        return (T) partOf(returned, part);
    }

    static Object partOf(MapEntry<?, ?> entry, int part) {
        if (part == KEYS) return entry.key;
        if (part == VALUES) return entry.value;
        return entry;
    }

    public void remove() {
        if (returned == null) throw new IllegalStateException();
        if (map.modCount != expected) throw new ConcurrentModificationException();
        discard(returned);
        returned = null;
        expected = map.modCount;
    }

    abstract void discard(MapEntry<?, ?> entry);
}

class EntryPartCursor<T> implements Iterator<T> {
    private final Iterator<?> entries;
    private final int part;

    EntryPartCursor(Iterator<?> entries, int part) {
        this.entries = entries;
        this.part = part;
    }

    public boolean hasNext() { return entries.hasNext(); }
    public void remove() { entries.remove(); }

    public T next() {
        Map.Entry<T, T> entry = (Map.Entry<T, T>) entries.next();
        return part == MapCursor.KEYS ? entry.getKey() : entry.getValue();
    }
}

class MapKeys<K> extends AbstractSet<K> {
    final AbstractMap<K, ?> backing;

    MapKeys(AbstractMap<K, ?> backing) { this.backing = backing; }
    public int size() { return backing.size(); }
    public void clear() { backing.clear(); }
    public boolean contains(Object key) { return backing.containsKey(key); }
    public Iterator<K> iterator() { return backing.cursorOver(MapCursor.KEYS); }
    public void forEach(Consumer<? super K> action) { backing.visitEach(MapCursor.KEYS, action); }

    public boolean remove(Object key) {
        if (!backing.containsKey(key)) return false;
        backing.remove(key);
        return true;
    }
}

class MapValues<V> extends AbstractCollection<V> {
    final AbstractMap<?, V> valuesOf;

    MapValues(AbstractMap<?, V> map) { valuesOf = map; }
    public int size() { return valuesOf.size(); }
    public void clear() { valuesOf.clear(); }
    public Iterator<V> iterator() { return valuesOf.cursorOver(MapCursor.VALUES); }
    public void forEach(Consumer<? super V> action) { valuesOf.visitEach(MapCursor.VALUES, action); }
}

class MapEntries<K, V> extends AbstractSet<Map.Entry<K, V>> {
    final AbstractMap<K, V> entriesOf;

    MapEntries(AbstractMap<K, V> map) { entriesOf = map; }
    public int size() { return entriesOf.size(); }
    public void clear() { entriesOf.clear(); }
    public Iterator<Map.Entry<K, V>> iterator() { return entriesOf.cursorOver(MapCursor.ENTRIES); }
    public void forEach(Consumer<? super Map.Entry<K, V>> action) { entriesOf.visitEach(MapCursor.ENTRIES, action); }

    public boolean contains(Object item) {
        return item instanceof Map.Entry && item.equals(entriesOf.entryOf(((Map.Entry<?, ?>) item).getKey()));
    }

    public boolean remove(Object item) {
        if (!contains(item)) return false;
        entriesOf.remove(((Map.Entry<?, ?>) item).getKey());
        return true;
    }
}
