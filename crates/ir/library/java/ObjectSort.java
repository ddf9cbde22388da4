// Stable sorting and binary search of objects. An order that is null means the natural one.

class ObjectSort {
    static int compare(Object a, Object b, Comparator<?> order) {
        return order == null ? ((Comparable<Object>) a).compareTo(b) : ((Comparator<Object>) order).compare(a, b);
    }

    static void sort(Object[] items, int from, int to, Comparator<?> order) {
        if (to - from < 32) insertionSort(items, from, to, order);
        else mergeSort(items, from, to, order, new Object[(to - from) / 2]);
    }

    private static void mergeSort(Object[] items, int from, int to, Comparator<?> order, Object[] spare) {
        if (to - from < 8) {
            insertionSort(items, from, to, order);
            return;
        }
        int half = (to - from) / 2;
        int right = from + half;
        mergeSort(items, from, right, order, spare);
        mergeSort(items, right, to, order, spare);
        for (int i = 0; i < half; i++) spare[i] = items[from + i];
        for (int left = 0; left < half; from++) {
            items[from] = right < to && compare(items[right], spare[left], order) < 0 ? items[right++] : spare[left++];
        }
    }

    // It compares the pairs that Java compares, so that a faulty comparator gives the same wrong order.
    private static void insertionSort(Object[] items, int from, int to, Comparator<?> order) {
        if (to - from < 2) return;
        boolean isFalling = compare(items[from + 1], items[from], order) < 0;
        int end = from + 2;
        while (end < to && (compare(items[end], items[end - 1], order) < 0) == isFalling) end++;
        for (int i = from, j = end - 1; isFalling && i < j; i++, j--) {
            Object item = items[i];
            items[i] = items[j];
            items[j] = item;
        }
        for (; end < to; end++) {
            Object item = items[end];
            int low = from;
            int high = end;
            while (low < high) {
                int middle = (low + high) / 2;
                if (compare(item, items[middle], order) < 0) high = middle;
                else low = middle + 1;
            }
            for (int i = end; i > low; i--) items[i] = items[i - 1];
            items[low] = item;
        }
    }

    static int search(List<?> list, int from, int to, Object key, Comparator<?> order) {
        while (from < to) {
            int middle = (from + to - 1) / 2;
            int sign = compare(list.get(middle), key, order);
            if (sign == 0) return middle;
            if (sign < 0) from = middle + 1;
            else to = middle;
        }
        return -1 - from;
    }
}
