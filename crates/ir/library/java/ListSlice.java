// The view that subList returns.

class ListSlice<E> extends AbstractList<E> {
    final AbstractList<E> backing;
    final int offset;
    int size;

    ListSlice(AbstractList<E> backing, int offset, int size) {
        this.backing = backing;
        this.offset = offset;
        this.size = size;
        modCount = backing.modCount;
    }

    public int size() {
        if (backing.modCount != modCount) throw new ConcurrentModificationException();
        if (backing instanceof ListSlice) backing.size();
        return size;
    }

    private int locate(int index) {
        Objects.checkIndex(index, size);
        size();
        return offset + index;
    }

    private void resizeBy(int change) {
        size += change;
        modCount = backing.modCount;
    }

    public E get(int index) { return backing.get(locate(index)); }
    public E set(int index, E item) { return backing.set(locate(index), item); }

    public void add(int index, E item) {
        checkInsertionPoint(index);
        backing.add(offset + index, item);
        resizeBy(1);
    }

    public E remove(int index) {
        E item = backing.remove(locate(index));
        resizeBy(-1);
        return item;
    }

    protected void removeRange(int from, int to) {
        backing.removeRange(offset + from, offset + to);
        resizeBy(from - to);
    }
}
