// A hash map that also chains its entries, in the order of their insertion or of their last use.

public class LinkedHashMap<K, V> extends HashMap<K, V> {
    ChainedEntry<K, V> eldest;
    private ChainedEntry<K, V> youngest;
    private boolean isInOrderOfUse;
    // No entry is evicted while a constructor copies another map.
    private boolean mayEvict = true;

    public LinkedHashMap() {}
    public LinkedHashMap(int capacity) { super(capacity); }
    public LinkedHashMap(int capacity, float loadFactor) { super(capacity, loadFactor); }

    public LinkedHashMap(int capacity, float loadFactor, boolean accessOrder) {
        super(capacity, loadFactor);
        isInOrderOfUse = accessOrder;
    }

    public LinkedHashMap(Map<? extends K, ? extends V> source) {
        mayEvict = false;
        storeAll((Map<K, V>) source);
        mayEvict = true;
    }

    protected boolean removeEldestEntry(Map.Entry<K, V> entry) { return false; }
    public V get(Object key) { return useEntry(key, null); }
    public V getOrDefault(Object key, V fallback) { return useEntry(key, fallback); }
    <T> Iterator<T> cursorOver(int part) { return new ChainCursor<T>(this, part); }

    <T> void visitEach(int part, Consumer<? super T> action) {
        int expected = modCount;
        for (ChainedEntry<K, V> entry = eldest; entry != null; entry = entry.after) {
            action.accept((T) MapCursor.partOf(entry, part));
        }
        ifUnchanged(expected, null);
    }
    HashEntry<K, V> makeEntry(K key, V value) { return joinChain(new ChainedEntry<K, V>(key, value)); }

    private V useEntry(Object key, V fallback) {
        HashEntry<K, V> entry = (HashEntry<K, V>) entryOf(key);
        if (entry == null) return fallback;
        if (isInOrderOfUse) noteUse(entry);
        return entry.value;
    }

    // A value that does not match must not count as a use.
    public boolean remove(Object key, Object value) {
        return entrySet().remove(new MapEntry<Object, Object>(key, value));
    }

    public boolean replace(K key, V old, V value) {
        return entrySet().contains(new MapEntry<K, V>(key, old)) && super.replace(key, old, value);
    }

    private ChainedEntry<K, V> joinChain(ChainedEntry<K, V> entry) {
        entry.before = youngest;
        entry.after = null;
        if (youngest == null) eldest = entry;
        else youngest.after = entry;
        return youngest = entry;
    }

    private void leaveChain(ChainedEntry<K, V> entry) {
        if (entry.before == null) eldest = entry.after;
        else entry.before.after = entry.after;
        if (entry.after == null) youngest = entry.before;
        else entry.after.before = entry.before;
        entry.after = null;
    }

    void noteUse(HashEntry<K, V> entry) {
        if (!isInOrderOfUse || entry == youngest) return;
        leaveChain((ChainedEntry<K, V>) entry);
        joinChain((ChainedEntry<K, V>) entry);
        modCount++;
    }

    void noteInsertion() {
        if (mayEvict && removeEldestEntry(eldest) && eldest != null) unlinkEntry(eldest);
    }

    void unlinkEntry(HashEntry<K, V> entry) {
        super.unlinkEntry(entry);
        leaveChain((ChainedEntry<K, V>) entry);
    }

    public void clear() {
        super.clear();
        eldest = null;
        youngest = null;
    }
}

class ChainedEntry<K, V> extends HashEntry<K, V> {
    ChainedEntry<K, V> before;
    ChainedEntry<K, V> after;

    ChainedEntry(K key, V value) { super(key, value); }
}

class ChainCursor<T> extends MapCursor<T> {
    private final LinkedHashMap<?, ?> source;

    ChainCursor(LinkedHashMap<?, ?> map, int part) {
        super(map, part);
        source = map;
        upcoming = map.eldest;
    }

    void advance() { upcoming = ((ChainedEntry<?, ?>) upcoming).after; }
    void discard(MapEntry<?, ?> entry) { source.remove(entry.key); }
}
