// A sorted map. Its entries lie in order in the middle of an array, and are found by binary search.

public class TreeMap<K, V> extends OrderedMap<K, V> implements Cloneable {
    MapEntry<K, V>[] items = new MapEntry[4];
    int first;
    int size;
    Comparator<? super K> keyOrder;

    public TreeMap() { wholeMap = this; }

    public TreeMap(Comparator<? super K> order) {
        wholeMap = this;
        keyOrder = order;
    }

    public TreeMap(Map<? extends K, ? extends V> source) {
        wholeMap = this;
        putAll(source);
    }

    public TreeMap(SortedMap<K, ? extends V> source) {
        this(source.comparator());
        putAll(source);
    }

    public int size() { return size; }
    public Object clone() { return new TreeMap<K, V>((SortedMap<K, V>) this); }

    int compareKeys(Object a, Object b) {
        return keyOrder == null ? ((Comparable<Object>) a).compareTo(b) : keyOrder.compare((K) a, (K) b);
    }

    // Returns the key's cell, or -1 minus the cell where it belongs.
    private int searchCells(Object key) {
        int low = first;
        int high = first + size;
        while (low < high) {
            int middle = (low + high) / 2;
            int sign = compareKeys(key, items[middle].key);
            if (sign == 0) return middle;
            if (sign < 0) high = middle;
            else low = middle + 1;
        }
        return -1 - low;
    }

    // Returns the first cell above the key, or at the key unless that is to be passed.
    int cutAt(Object key, boolean passesEqual) {
        int cell = searchCells(key);
        return cell < 0 ? -1 - cell : passesEqual ? cell + 1 : cell;
    }

    private int lookUpCell(Object key) {
        if (size == 0 && keyOrder == null && (Comparable<?>) key == null) throw new NullPointerException();
        return searchCells(key);
    }

    MapEntry<K, V> entryOf(Object key) {
        int cell = lookUpCell(key);
        return cell < 0 ? null : items[cell];
    }

    public V put(K key, V value) {
        // Even the first key must be one that can be compared.
        if (size == 0) compareKeys(key, key);
        int cell = searchCells(key);
        if (cell >= 0) return items[cell].setValue(value);
        int index = -1 - cell - first;
        boolean isNearFront = index < size / 2;
        if (isNearFront ? first == 0 : first + size == items.length) makeRoomAtEnds();
        MapEntry<K, V>[] cells = items;
        if (isNearFront) first--;
        cell = first + index;
        if (isNearFront) for (int i = first; i < cell; i++) cells[i] = cells[i + 1];
        else for (int i = first + size; i > cell; i--) cells[i] = cells[i - 1];
        cells[cell] = new MapEntry<K, V>(key, value);
        size++;
        modCount++;
        return null;
    }

    private void makeRoomAtEnds() {
        int margin = size / 2 + 4;
        MapEntry<K, V>[] larger = new MapEntry[size + 2 * margin];
        for (int i = 0; i < size; i++) larger[margin + i] = items[first + i];
        items = larger;
        first = margin;
    }

    public V remove(Object key) {
        int cell = lookUpCell(key);
        return cell < 0 ? null : removeCell(cell).value;
    }

    MapEntry<K, V> removeCell(int cell) {
        MapEntry<K, V>[] cells = items;
        MapEntry<K, V> entry = cells[cell];
        size--;
        if (cell - first < size / 2) {
            for (int i = cell; i > first; i--) cells[i] = cells[i - 1];
            first++;
        } else {
            for (int i = cell; i < first + size; i++) cells[i] = cells[i + 1];
        }
        modCount++;
        return entry;
    }

    public void clear() {
        size = 0;
        modCount++;
    }

    public V computeIfAbsent(K key, Function<? super K, ? extends V> function) {
        V value = get(key);
        if (value != null) return value;
        value = ifUnchanged(modCount, function.apply(key));
        if (value != null) put(key, value);
        return value;
    }

    public V compute(K key, BiFunction<? super K, ? super V, ? extends V> function) {
        MapEntry<K, V> entry = entryOf(key);
        V value = ifUnchanged(modCount, function.apply(key, entry == null ? null : entry.value));
        if (value == null) remove(key);
        else if (entry == null) put(key, value);
        else entry.value = value;
        return value;
    }
}

// Constants compare by their position, so a sorted map has the right order.
public class EnumMap<K extends Enum<K>, V> extends AbstractMap<K, V> {
    final TreeMap<K, V> backing = new TreeMap<K, V>();

    public EnumMap(Class<K> type) {}
    public EnumMap(Map<K, ? extends V> source) {
        if (source.isEmpty() && !(source instanceof EnumMap)) {
            throw new IllegalArgumentException("Specified map is empty");
        }
        putAll(source);
    }

    public int size() { return backing.size; }
    public V put(K key, V value) { return backing.put(key, value); }
    public V remove(Object key) { return containsKey(key) ? backing.remove(key) : null; }
    public Set<Map.Entry<K, V>> entrySet() { return new MapEntries<K, V>(this); }
    public void clear() { backing.clear(); }
    <T> Iterator<T> cursorOver(int part) { return new EnumMapCursor<T>(backing, part); }

    MapEntry<K, V> entryOf(Object key) {
        for (int i = backing.first; i < backing.first + backing.size; i++) {
            if (backing.items[i].key == key) return backing.items[i];
        }
        return null;
    }
}

// An EnumMap may change while it is iterated, so each step searches from the key before.
class EnumMapCursor<T> implements Iterator<T> {
    private final TreeMap<?, ?> source;
    private final int part;
    private Object lastKey;
    private boolean mayRemove;

    EnumMapCursor(TreeMap<?, ?> source, int part) {
        this.source = source;
        this.part = part;
    }

    private int nextCell() { return lastKey == null ? source.first : source.cutAt(lastKey, true); }
    public boolean hasNext() { return nextCell() < source.endCell(); }

    public T next() {
        if (!hasNext()) throw new NoSuchElementException();
        MapEntry<?, ?> entry = source.items[nextCell()];
        lastKey = entry.key;
        mayRemove = true;
        if (part == MapCursor.KEYS) return (T) entry.key;
        return part == MapCursor.VALUES ? (T) entry.value : (T) entry;
    }

    public void remove() {
        if (!mayRemove) throw new IllegalStateException();
        source.remove(lastKey);
        mayRemove = false;
    }
}
