// Maps in the order of their keys, and what a TreeMap shares with the views of its ranges.

public interface SortedMap<K, V> extends Map<K, V> {
    Comparator<? super K> comparator();
    K firstKey();
    K lastKey();
    SortedMap<K, V> headMap(K to);
    SortedMap<K, V> tailMap(K from);
    SortedMap<K, V> subMap(K from, K to);
}

public interface NavigableMap<K, V> extends SortedMap<K, V> {
    K lowerKey(K key);
    K floorKey(K key);
    K ceilingKey(K key);
    K higherKey(K key);
    Map.Entry<K, V> lowerEntry(K key);
    Map.Entry<K, V> floorEntry(K key);
    Map.Entry<K, V> ceilingEntry(K key);
    Map.Entry<K, V> higherEntry(K key);
    Map.Entry<K, V> firstEntry();
    Map.Entry<K, V> lastEntry();
    Map.Entry<K, V> pollFirstEntry();
    Map.Entry<K, V> pollLastEntry();
    NavigableSet<K> navigableKeySet();
    NavigableSet<K> descendingKeySet();
    NavigableMap<K, V> descendingMap();
    NavigableMap<K, V> headMap(K to, boolean inclusive);
    NavigableMap<K, V> tailMap(K from, boolean inclusive);
    NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive);
}

class KeyBound {
    final Object limit;
    final boolean isInclusive;

    KeyBound(Object limit, boolean isInclusive) {
        this.limit = limit;
        this.isInclusive = isInclusive;
    }
}

// It covers the cells of a TreeMap between two bounds. A bound that is null leaves that side open.
abstract class OrderedMap<K, V> extends CountingMap<K, V> implements NavigableMap<K, V> {
    TreeMap<K, V> wholeMap;
    KeyBound lowBound;
    KeyBound highBound;
    boolean isDescending;

    public K firstKey() { return requireKey(endEntry(false)); }
    public K lastKey() { return requireKey(endEntry(true)); }
    public K lowerKey(K key) { return keyOrNull(nearEntry(key, false, false)); }
    public K floorKey(K key) { return keyOrNull(nearEntry(key, false, true)); }
    public K ceilingKey(K key) { return keyOrNull(nearEntry(key, true, true)); }
    public K higherKey(K key) { return keyOrNull(nearEntry(key, true, false)); }
    public Map.Entry<K, V> lowerEntry(K key) { return snapshotOf(nearEntry(key, false, false)); }
    public Map.Entry<K, V> floorEntry(K key) { return snapshotOf(nearEntry(key, false, true)); }
    public Map.Entry<K, V> ceilingEntry(K key) { return snapshotOf(nearEntry(key, true, true)); }
    public Map.Entry<K, V> higherEntry(K key) { return snapshotOf(nearEntry(key, true, false)); }
    public Map.Entry<K, V> firstEntry() { return snapshotOf(endEntry(false)); }
    public Map.Entry<K, V> lastEntry() { return snapshotOf(endEntry(true)); }
    public Map.Entry<K, V> pollFirstEntry() { return snapshotOf(pollEnd(false)); }
    public Map.Entry<K, V> pollLastEntry() { return snapshotOf(pollEnd(true)); }
    public Set<K> keySet() { return navigableKeySet(); }
    public NavigableSet<K> navigableKeySet() { return new TreeSet<K>(this, false); }
    public NavigableSet<K> descendingKeySet() { return descendingMap().navigableKeySet(); }
    public NavigableMap<K, V> descendingMap() {
        return new MapRange<K, V>(wholeMap, lowBound, highBound, !isDescending);
    }
    public SortedMap<K, V> headMap(K to) { return headMap(to, false); }
    public SortedMap<K, V> tailMap(K from) { return tailMap(from, true); }
    public SortedMap<K, V> subMap(K from, K to) { return subMap(from, true, to, false); }
    public NavigableMap<K, V> headMap(K to, boolean inclusive) { return rangeOf(null, boundAt(to, inclusive, "to")); }

    public NavigableMap<K, V> tailMap(K from, boolean inclusive) {
        return rangeOf(boundAt(from, inclusive, "from"), null);
    }

    public NavigableMap<K, V> subMap(K from, boolean fromInclusive, K to, boolean toInclusive) {
        return rangeOf(boundAt(from, fromInclusive, "from"), boundAt(to, toInclusive, "to"));
    }

    public Comparator<? super K> comparator() {
        Comparator<K> order = (Comparator<K>) wholeMap.keyOrder;
        return isDescending ? Collections.reverseOrder(order) : order;
    }

    <T> Iterator<T> cursorOver(int part) { return new OrderedCursor<T>(this, part); }
    int startCell() {
        return lowBound == null ? wholeMap.first : wholeMap.cutAt(lowBound.limit, !lowBound.isInclusive);
    }

    int endCell() {
        if (highBound == null) return wholeMap.first + wholeMap.size;
        return wholeMap.cutAt(highBound.limit, highBound.isInclusive);
    }

    K keyOrNull(MapEntry<K, V> entry) { return entry == null ? null : entry.key; }

    private K requireKey(MapEntry<K, V> entry) {
        if (entry == null) throw new NoSuchElementException();
        return entry.key;
    }

    private Map.Entry<K, V> snapshotOf(MapEntry<K, V> entry) {
        return entry == null ? null : new AbstractMap.SimpleImmutableEntry<K, V>(entry.key, entry.value);
    }

    private MapEntry<K, V> edgeOf(int start, int end, boolean isTop) {
        return start < end ? wholeMap.items[isTop ? end - 1 : start] : null;
    }

    private MapEntry<K, V> endEntry(boolean isLast) { return edgeOf(startCell(), endCell(), isLast != isDescending); }

    private MapEntry<K, V> nearEntry(K key, boolean isLater, boolean mayEqual) {
        if (isLater != isDescending) {
            return edgeOf(Math.max(startCell(), wholeMap.cutAt(key, !mayEqual)), endCell(), false);
        }
        return edgeOf(startCell(), Math.min(endCell(), wholeMap.cutAt(key, mayEqual)), true);
    }

    MapEntry<K, V> pollEnd(boolean isLast) {
        if (startCell() >= endCell()) return null;
        return wholeMap.removeCell(isLast != isDescending ? endCell() - 1 : startCell());
    }

    boolean coversKey(Object key, boolean mayTouch) {
        if (lowBound != null) {
            int sign = wholeMap.compareKeys(key, lowBound.limit);
            if (sign < 0 || sign == 0 && !lowBound.isInclusive && !mayTouch) return false;
        }
        if (highBound == null) return true;
        int sign = wholeMap.compareKeys(key, highBound.limit);
        return sign < 0 || sign == 0 && (highBound.isInclusive || mayTouch);
    }

    private KeyBound boundAt(K key, boolean inclusive, String side) {
        if (!coversKey(key, !inclusive)) throw new IllegalArgumentException(side + "Key out of range");
        wholeMap.compareKeys(key, key);
        return new KeyBound(key, inclusive);
    }

    private NavigableMap<K, V> rangeOf(KeyBound from, KeyBound to) {
        KeyBound low = isDescending ? to : from;
        KeyBound high = isDescending ? from : to;
        if (low == null) low = lowBound;
        if (high == null) high = highBound;
        if (low != null && high != null && wholeMap.compareKeys(low.limit, high.limit) > 0) {
            throw new IllegalArgumentException("fromKey > toKey");
        }
        return new MapRange<K, V>(wholeMap, low, high, isDescending);
    }
}

class MapRange<K, V> extends OrderedMap<K, V> {
    MapRange(TreeMap<K, V> map, KeyBound low, KeyBound high, boolean descending) {
        wholeMap = map;
        lowBound = low;
        highBound = high;
        isDescending = descending;
    }

    public int size() { return Math.max(endCell() - startCell(), 0); }
    public V remove(Object key) { return coversKey(key, false) ? wholeMap.remove(key) : null; }
    MapEntry<K, V> entryOf(Object key) { return coversKey(key, false) ? wholeMap.entryOf(key) : null; }

    public V put(K key, V value) {
        if (!coversKey(key, false)) throw new IllegalArgumentException("key out of range");
        return wholeMap.put(key, value);
    }

    public void clear() {
        for (int count = size(); count > 0; count--) pollEnd(!isDescending);
    }
}

class OrderedCursor<T> extends MapCursor<T> {
    private final TreeMap<?, ?> source;
    private final int direction;
    private int index;
    private int remaining;

    OrderedCursor(OrderedMap<?, ?> map, int part) {
        super(map.wholeMap, part);
        source = map.wholeMap;
        direction = map.isDescending ? -1 : 1;
        index = (map.isDescending ? map.endCell() : map.startCell() - 1) - source.first;
        remaining = map.size();
        advance();
    }

    void advance() {
        index += direction;
        upcoming = remaining-- > 0 ? source.items[source.first + index] : null;
    }

    void discard(MapEntry<?, ?> entry) {
        source.removeCell(source.first + index - direction);
        if (direction > 0) index--;
    }
}
