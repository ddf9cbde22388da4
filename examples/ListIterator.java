// After de Caso and others, ICSE 2011.
class ListIterator {
    int size;
    int cursor;
    int last; // index returned last, or -1

    //@ invariant 0 <= cursor && cursor <= size && size <= 100;
    //@ invariant -1 <= last && last < size;
    //@ invariant last == -1 || last == cursor || last == cursor - 1;

    //@ requires 0 <= length && length <= 100;
    ListIterator(int length) {
        size = length;
        cursor = 0;
        last = -1;
    }

    //@ requires cursor < size;
    void next() {
        last = cursor;
        cursor++;
    }

    //@ requires cursor > 0;
    void previous() {
        cursor--;
        last = cursor;
    }

    //@ requires last >= 0;
    void remove() {
        size--;
        cursor = last;
        last = -1;
    }

    //@ requires last >= 0;
    void set() {
    }

    void add() {
        if (size < 100) {
            size++;
            cursor++;
        }
        last = -1;
    }
}
