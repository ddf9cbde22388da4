// Algorithms on collections, and small or unchangeable collections.

public class Collections {
    private Collections() {}
    public static <T extends Comparable<? super T>> void sort(List<T> list) { list.sort(null); }
    public static <T> void sort(List<T> list, Comparator<? super T> order) { list.sort(order); }
    public static void reverse(List<?> list) { reverseRange(list, 0, list.size()); }
    public static void shuffle(List<?> list) { shuffle(list, new Random()); }

    public static void swap(List<?> list, int i, int j) {
        List<Object> items = (List<Object>) list;
        items.set(i, items.set(j, items.get(i)));
    }

    private static void reverseRange(List<?> list, int from, int to) {
        while (from < --to) swap(list, from++, to);
    }

    public static void shuffle(List<?> list, Random random) {
        for (int count = list.size(); count > 1; count--) swap(list, count - 1, random.nextInt(count));
    }

    public static void rotate(List<?> list, int distance) {
        int size = list.size();
        if (size == 0 || distance % size == 0) return;
        int cut = (distance % size + size) % size;
        reverseRange(list, 0, size);
        reverseRange(list, 0, cut);
        reverseRange(list, cut, size);
    }

    public static <T> void fill(List<? super T> list, T item) {
        for (int i = 0; i < list.size(); i++) list.set(i, item);
    }

    public static <T> boolean addAll(Collection<? super T> to, T... items) {
        boolean changed = false;
        for (T item : items) if (to.add(item)) changed = true;
        return changed;
    }

    public static <T extends Comparable<? super T>> T min(Collection<? extends T> items) { return min(items, null); }
    public static <T extends Comparable<? super T>> T max(Collection<? extends T> items) { return max(items, null); }

    public static <T> T min(Collection<? extends T> items, Comparator<? super T> order) {
        return (T) extreme(items.iterator(), order, false);
    }

    public static <T> T max(Collection<? extends T> items, Comparator<? super T> order) {
        return (T) extreme(items.iterator(), order, true);
    }

    private static Object extreme(Iterator<?> cursor, Comparator<?> order, boolean isGreatest) {
        Object best = cursor.next();
        while (cursor.hasNext()) {
            Object item = cursor.next();
            int sign = ObjectSort.compare(item, best, order);
            if (isGreatest ? sign > 0 : sign < 0) best = item;
        }
        return best;
    }

    public static int frequency(Collection<?> items, Object sought) {
        int count = 0;
        for (Object item : items) if (Objects.equals(sought, item)) count++;
        return count;
    }

    public static boolean disjoint(Collection<?> a, Collection<?> b) {
        boolean searchesA = a instanceof Set || !(b instanceof Set) && a.size() > b.size();
        Collection<?> searched = searchesA ? a : b;
        Collection<?> walked = searchesA ? b : a;
        for (Object item : walked) if (searched.contains(item)) return false;
        return true;
    }

    public static <T> int binarySearch(List<? extends Comparable<? super T>> list, T key) {
        return ObjectSort.search(list, 0, list.size(), key, null);
    }

    public static <T> int binarySearch(List<? extends T> list, T key, Comparator<? super T> order) {
        return ObjectSort.search(list, 0, list.size(), key, order);
    }

    public static <T> Comparator<T> reverseOrder() { return (a, b) -> ((Comparable<T>) b).compareTo(a); }

    public static <T> Comparator<T> reverseOrder(Comparator<T> order) {
        if (order == null) return reverseOrder();
        return (a, b) -> order.compare(b, a);
    }

    public static <T> List<T> nCopies(int count, T item) {
        if (count < 0) throw new IllegalArgumentException("List length = " + count);
        return new RepeatedList<T>(count, item);
    }

    public static <T> List<T> emptyList() { return new RepeatedList<T>(0, null); }
    public static <T> Set<T> emptySet() { return new SmallSet<T>(new RepeatedList<T>(0, null)); }
    public static <K, V> Map<K, V> emptyMap() { return new SmallMap<K, V>(new RepeatedList<Map.Entry<K, V>>(0, null)); }
    public static <T> Iterator<T> emptyIterator() { return new RepeatedList<T>(0, null).iterator(); }
    public static <T> List<T> singletonList(T item) { return new SingletonList<T>(item); }
    public static <T> Set<T> singleton(T item) { return new SmallSet<T>(new RepeatedList<T>(1, item)); }

    public static <K, V> Map<K, V> singletonMap(K key, V value) {
        Map.Entry<K, V> entry = new AbstractMap.SimpleImmutableEntry<K, V>(key, value);
        return new SmallMap<K, V>(new RepeatedList<Map.Entry<K, V>>(1, entry));
    }

    public static <T> List<T> unmodifiableList(List<? extends T> list) { return new ReadOnlyList<T>(list, false); }
    public static <T> Set<T> unmodifiableSet(Set<? extends T> set) { return new ReadOnlySet<T>(set, false); }

    public static <T> Collection<T> unmodifiableCollection(Collection<? extends T> items) {
        return new ReadOnlyCollection<T>(items, false);
    }

    public static <K, V> Map<K, V> unmodifiableMap(Map<? extends K, ? extends V> map) {
        return new ReadOnlyMap<K, V>(map, false);
    }
}

// Unlike a read-only view, it allows a removal that finds nothing to remove.
class SmallSet<E> extends AbstractSet<E> {
    final List<E> backing;

    SmallSet(List<E> backing) { this.backing = backing; }
    public int size() { return backing.size(); }
    public Iterator<E> iterator() { return backing.iterator(); }
}

class SmallMap<K, V> extends AbstractMap<K, V> {
    final Object[] items;
    final int size;
    private final Set<Map.Entry<K, V>> entries;

    SmallMap(FixedList<Map.Entry<K, V>> list) {
        items = list.items;
        size = list.size;
        entries = new SmallSet<Map.Entry<K, V>>(list);
    }

    public Set<Map.Entry<K, V>> entrySet() { return entries; }
}
