// A hash table whose buckets fill and split as Java's do, so that it iterates in the same order.

public class HashMap<K, V> extends CountingMap<K, V> implements Cloneable {
    HashEntry<K, V>[] table;
    int size;
    // Until there is a table, this is the number of buckets asked for, or 0.
    private int threshold;
    private float loadFactor = 0.75f;
    // Java turns a crowded bucket into a tree, and the order within such a bucket is not modelled.
    boolean hasTreeBucket;

    public HashMap() {}
    public HashMap(int capacity) { this(capacity, 0.75f); }
    public HashMap(Map<? extends K, ? extends V> source) { storeAll((Map<K, V>) source); }

    public HashMap(int capacity, float loadFactor) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal initial capacity: " + capacity);
        if (!(loadFactor > 0)) throw new IllegalArgumentException("Illegal load factor: " + loadFactor);
        this.loadFactor = loadFactor;
        threshold = bucketsFor(capacity);
    }

    public int size() { return size; }
    public boolean isEmpty() { return size == 0; }
    public V put(K key, V value) { return storeEntry(key, value, true); }
    public V putIfAbsent(K key, V value) { return storeEntry(key, value, false); }
    public void putAll(Map<? extends K, ? extends V> source) { storeAll((Map<K, V>) source); }
    <T> Iterator<T> cursorOver(int part) { return new BucketCursor<T>(this, part); }

    // Unlike a cursor, `forEach` goes on after a change, and complains only at the end.
    <T> void visitEach(int part, Consumer<? super T> action) {
        if (size == 0) return;
        if (hasTreeBucket) Native.unsupported();
        int expected = modCount;
        for (HashEntry<K, V> entry : table) {
            for (; entry != null; entry = entry.next) action.accept((T) MapCursor.partOf(entry, part));
        }
        ifUnchanged(expected, null);
    }

    // LinkedHashMap keeps its order through these.
    HashEntry<K, V> makeEntry(K key, V value) { return new HashEntry<K, V>(key, value); }
    void noteUse(HashEntry<K, V> entry) {}
    void noteInsertion() {}

    private static int bucketsFor(int capacity) {
        int buckets = 1;
        while (buckets < capacity && buckets < 1 << 30) buckets *= 2;
        return buckets;
    }

    private static int spreadHash(Object key) {
        if (key == null) return 0;
        int hash = key.hashCode();
        return hash ^ hash >>> 16;
    }

    MapEntry<K, V> entryOf(Object key) { return size == 0 ? null : searchBucket(key, spreadHash(key)); }

    private HashEntry<K, V> searchBucket(Object key, int hash) {
        for (HashEntry<K, V> entry = table[hash & table.length - 1]; entry != null; entry = entry.next) {
            if (entry.hash == hash && (entry.key == key || key != null && key.equals(entry.key))) return entry;
        }
        return null;
    }

    public V get(Object key) {
        if (size == 0) return null;
        HashEntry<K, V> entry = searchBucket(key, spreadHash(key));
        return entry == null ? null : entry.value;
    }

    public V getOrDefault(Object key, V fallback) {
        MapEntry<K, V> entry = entryOf(key);
        return entry == null ? fallback : entry.value;
    }

    public boolean containsValue(Object value) {
        if (size == 0) return false;
        for (HashEntry<K, V> entry : table) {
            for (; entry != null; entry = entry.next) if (Objects.equals(value, entry.value)) return true;
        }
        return false;
    }

    private void growTable() {
        HashEntry<K, V>[] old = table;
        int buckets = old != null ? 2 * old.length : threshold > 0 ? threshold : 16;
        threshold = old != null && old.length >= 16 ? 2 * threshold : (int) (buckets * loadFactor);
        table = new HashEntry[buckets];
        if (old == null) return;
        for (int bucket = 0; bucket < old.length; bucket++) {
            HashEntry<K, V> entry = old[bucket];
            old[bucket] = null;
            while (entry != null) {
                HashEntry<K, V> following = entry.next;
                entry.next = null;
                appendToBucket(entry);
                entry = following;
            }
        }
    }

    // Returns how many entries the bucket held before.
    private int appendToBucket(HashEntry<K, V> entry) {
        int bucket = entry.hash & table.length - 1;
        HashEntry<K, V> last = table[bucket];
        if (last == null) {
            table[bucket] = entry;
            return 0;
        }
        int count = 1;
        for (; last.next != null; last = last.next) count++;
        last.next = entry;
        return count;
    }

    private void relieveCrowding() {
        if (table.length < 64) growTable();
        else hasTreeBucket = true;
    }

    V storeEntry(K key, V value, boolean overwrites) {
        if (table == null) growTable();
        int hash = spreadHash(key);
        HashEntry<K, V> entry = searchBucket(key, hash);
        if (entry != null) {
            V old = entry.value;
            if (overwrites || old == null) entry.value = value;
            noteUse(entry);
            return old;
        }
        entry = makeEntry(key, value);
        entry.hash = hash;
        if (appendToBucket(entry) >= 8) relieveCrowding();
        modCount++;
        if (++size > threshold) growTable();
        noteInsertion();
        return null;
    }

    void storeAll(Map<K, V> source) {
        int count = source.size();
        if (count == 0) return;
        if (table == null) threshold = Math.max(threshold, bucketsFor((int) (count / loadFactor + 1)));
        else while (count > threshold) growTable();
        for (Map.Entry<K, V> entry : source.entrySet()) storeEntry(entry.getKey(), entry.getValue(), true);
    }

    public V remove(Object key) {
        MapEntry<K, V> entry = entryOf(key);
        if (entry == null) return null;
        unlinkEntry((HashEntry<K, V>) entry);
        return entry.value;
    }

    void unlinkEntry(HashEntry<K, V> entry) {
        int bucket = entry.hash & table.length - 1;
        HashEntry<K, V> previous = table[bucket];
        if (previous == entry) {
            table[bucket] = entry.next;
        } else {
            while (previous.next != entry) previous = previous.next;
            previous.next = entry.next;
        }
        size--;
        modCount++;
    }

    public void clear() {
        if (size > 0) for (int i = 0; i < table.length; i++) table[i] = null;
        size = 0;
        hasTreeBucket = false;
        modCount++;
    }

    // Unlike put, the computing methods grow the table before they look, and add at the front of a bucket.
    private HashEntry<K, V> searchToCompute(K key, int hash) {
        if (table == null || size > threshold) growTable();
        return searchBucket(key, hash);
    }

    private V storeComputed(HashEntry<K, V> entry, K key, int hash, V value) {
        if (entry != null && value == null) {
            unlinkEntry(entry);
        } else if (entry != null) {
            entry.value = value;
            noteUse(entry);
        } else if (value != null) {
            int bucket = hash & table.length - 1;
            entry = makeEntry(key, value);
            entry.hash = hash;
            entry.next = table[bucket];
            table[bucket] = entry;
            int count = 0;
            for (; entry != null; entry = entry.next) count++;
            if (count >= 8) relieveCrowding();
            size++;
            modCount++;
            noteInsertion();
        }
        return value;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        int hash = spreadHash(key);
        HashEntry<K, V> entry = searchToCompute(key, hash);
        V value = entry != null && entry.value != null ? entry.value : ifUnchanged(modCount, function.apply(key));
        return value == null ? null : storeComputed(entry, key, hash, value);
    }

    public V computeIfPresent(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        HashEntry<K, V> entry = (HashEntry<K, V>) entryOf(key);
        if (entry == null || entry.value == null) return null;
        return storeComputed(entry, key, entry.hash, ifUnchanged(modCount, function.apply(key, entry.value)));
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        int hash = spreadHash(key);
        HashEntry<K, V> entry = searchToCompute(key, hash);
        V old = entry == null ? null : entry.value;
        return storeComputed(entry, key, hash, ifUnchanged(modCount, function.apply(key, old)));
    }

    public V merge(K key, V value, BiFunction<? super V, ? super V, ? extends V> function) {
        if (value == null) throw new NullPointerException();
        int hash = spreadHash(key);
        HashEntry<K, V> entry = searchToCompute(key, hash);
        if (entry != null && entry.value != null) value = ifUnchanged(modCount, function.apply(entry.value, value));
        return storeComputed(entry, key, hash, value);
    }

    public Object clone() {
        HashMap<K, V> copy = (HashMap<K, V>) Native.copy(this);
        copy.table = null;
        copy.size = 0;
        copy.threshold = 0;
        copy.clear();
        copy.storeAll(this);
        return copy;
    }
}

class HashEntry<K, V> extends MapEntry<K, V> {
    int hash;
    HashEntry<K, V> next;

    HashEntry(K key, V value) { super(key, value); }
}

class BucketCursor<T> extends MapCursor<T> {
    private final HashMap<Object, Object> source;
    private int bucket;

    BucketCursor(HashMap<?, ?> map, int part) {
        super(map, part);
        source = (HashMap<Object, Object>) map;
        if (map.size == 0) return;
        if (map.hasTreeBucket) Native.unsupported();
        advance();
    }

    void advance() {
        HashEntry<?, ?>[] buckets = source.table;
        HashEntry<?, ?> entry = upcoming == null ? null : ((HashEntry<?, ?>) upcoming).next;
        while (entry == null && bucket < buckets.length) entry = buckets[bucket++];
        upcoming = entry;
    }

    // A key that was changed after it was put is no longer found, and so it stays.
    void discard(MapEntry<?, ?> entry) { source.remove(entry.key); }
}
