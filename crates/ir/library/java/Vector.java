// Java's oldest list, and the stack built on it. Their capacity shows in some messages, so it follows Java's.

public class Vector<E> extends GrowingList<E> {
    public Vector() { items = new Object[10]; }

    public Vector(int capacity) {
        if (capacity < 0) throw new IllegalArgumentException("Illegal Capacity: " + capacity);
        items = new Object[capacity];
    }

    public Vector(Collection<? extends E> source) {
        items = source.toArray();
        size = items.length;
    }

    public int capacity() { return items.length; }
    public void addElement(E item) { add(item); }
    public boolean removeElement(Object item) { return remove(item); }
    public void removeAllElements() { clear(); }
    public void insertElementAt(E item, int index) { add(index, item); }
    public E firstElement() { return endAt(0); }
    public E lastElement() { return endAt(size - 1); }

    private E endAt(int index) {
        if (size == 0) throw new NoSuchElementException();
        return (E) items[index];
    }

    public void ensureCapacity(int capacity) {
        if (capacity > 0) modCount++;
        if (capacity > items.length) items = itemsIn(Math.max(capacity, 2 * items.length));
    }

    public void trimToSize() {
        items = itemsIn(size);
        modCount++;
    }

    void checkInsertionPoint(int index) {
        if (index < 0 || index > size) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + index);
    }

    public ListIterator<E> listIterator(int index) {
        if (index < 0 || index > size) throw new IndexOutOfBoundsException("Index: " + index);
        return new ListCursor<E>(this, index);
    }

    public E get(int index) {
        if (index >= size) throw new ArrayIndexOutOfBoundsException("Array index out of range: " + index);
        return (E) items[index];
    }

    public E elementAt(int index) {
        if (index >= size) throw new ArrayIndexOutOfBoundsException(index + " >= " + size);
        return (E) items[index];
    }

    public E set(int index, E item) {
        E old = get(index);
        items[index] = item;
        return old;
    }

    public void setElementAt(E item, int index) {
        elementAt(index);
        items[index] = item;
    }

    public void add(int index, E item) {
        if (index > size) throw new ArrayIndexOutOfBoundsException(index + " > " + size);
        if (index < 0) {
            ensureCapacity(size + 1);
            throw new ArrayIndexOutOfBoundsException(
                "arraycopy: source index " + index + " out of bounds for object array[" + items.length + "]");
        }
        openGap(index, 1);
        items[index] = item;
    }

    public E remove(int index) {
        E old = get(index);
        closeGap(index, index + 1);
        return old;
    }

    public void removeElementAt(int index) {
        if (index >= size) throw new ArrayIndexOutOfBoundsException(index + " >= " + size);
        checkInsertionPoint(index);
        closeGap(index, index + 1);
    }

    public Object clone() {
        Vector<E> copy = (Vector<E>) Native.copy(this);
        copy.items = itemsIn(size);
        return copy;
    }
}

public class Stack<E> extends Vector<E> {
    public boolean empty() { return size == 0; }

    public E push(E item) {
        add(item);
        return item;
    }

    public E peek() {
        if (size == 0) throw new EmptyStackException();
        return (E) items[size - 1];
    }

    public E pop() {
        if (size == 0) throw new EmptyStackException();
        modCount++;
        return (E) items[--size];
    }

    public int search(Object item) {
        int index = lastIndexOf(item);
        return index < 0 ? -1 : size - index;
    }
}
