// Turns the arrays of a test's input into collections.

class Given {
    static Object[] items(Object array) {
        if (array == null || array instanceof Object[]) return (Object[]) array;
        Object[] boxes = new Object[lengthOf(array)];
        for (int i = 0; i < boxes.length; i++) boxes[i] = boxAt(array, i);
        return boxes;
    }

    // Returns -1 for anything but an array of primitives.
    static int lengthOf(Object array) {
        if (array instanceof int[]) return ((int[]) array).length;
        if (array instanceof long[]) return ((long[]) array).length;
        if (array instanceof double[]) return ((double[]) array).length;
        if (array instanceof char[]) return ((char[]) array).length;
        if (array instanceof boolean[]) return ((boolean[]) array).length;
        if (array instanceof float[]) return ((float[]) array).length;
        if (array instanceof short[]) return ((short[]) array).length;
        if (array instanceof byte[]) return ((byte[]) array).length;
        return -1;
    }

    private static Object boxAt(Object array, int index) {
        if (array instanceof int[]) return ((int[]) array)[index];
        if (array instanceof long[]) return ((long[]) array)[index];
        if (array instanceof double[]) return ((double[]) array)[index];
        if (array instanceof char[]) return ((char[]) array)[index];
        if (array instanceof boolean[]) return ((boolean[]) array)[index];
        if (array instanceof float[]) return ((float[]) array)[index];
        if (array instanceof short[]) return ((short[]) array)[index];
        return ((byte[]) array)[index];
    }

    static Object fill(Collection<Object> to, Object[] items) {
        if (items == null) return null;
        for (Object item : items) to.add(item);
        return to;
    }

    static Object fill(Map<Object, Object> to, Object[] keys, Object[] values) {
        if (keys == null) return null;
        for (int i = 0; i < keys.length; i++) to.put(keys[i], values[i]);
        return to;
    }
}
