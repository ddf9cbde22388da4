// Queues with one end and with two. Most of their methods are other names for a few.

public interface Queue<E> extends Collection<E> {
    boolean offer(E item);
    E poll();
    E peek();

    default E remove() {
        if (isEmpty()) throw new NoSuchElementException();
        return poll();
    }

    default E element() {
        if (isEmpty()) throw new NoSuchElementException();
        return peek();
    }
}

public interface Deque<E> extends Queue<E> {
    void addFirst(E item);
    void addLast(E item);
    E pollFirst();
    E pollLast();
    E peekFirst();
    E peekLast();
    Iterator<E> descendingIterator();
    default boolean offer(E item) { return add(item); }
    default boolean offerLast(E item) { return add(item); }
    default E poll() { return pollFirst(); }
    default E peek() { return peekFirst(); }
    default void push(E item) { addFirst(item); }
    default E pop() { return removeFirst(); }
    default E getFirst() { return element(); }
    default boolean removeFirstOccurrence(Object item) { return remove(item); }
    default boolean removeLastOccurrence(Object item) {
        return AbstractCollection.removeMatch(descendingIterator(), item);
    }

    default boolean offerFirst(E item) {
        addFirst(item);
        return true;
    }

    default E removeFirst() {
        if (isEmpty()) throw new NoSuchElementException();
        return pollFirst();
    }

    default E removeLast() {
        if (isEmpty()) throw new NoSuchElementException();
        return pollLast();
    }

    default E getLast() {
        if (isEmpty()) throw new NoSuchElementException();
        return peekLast();
    }
}
