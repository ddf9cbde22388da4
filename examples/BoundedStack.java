class BoundedStack {
    int[] items = new int[3];
    int size;

    //@ invariant 0 <= size && size <= items.length;

    BoundedStack() {
        size = 0;
    }

    //@ requires size <= items.length;
    void push(int item) {
        items[size] = item;
        size++;
    }

    //@ requires size > 0;
    int pop() {
        size--;
        return items[size];
    }

    //@ requires 0 <= depth && depth < size;
    int peek(int depth) {
        return items[size - 1 - depth];
    }
}
