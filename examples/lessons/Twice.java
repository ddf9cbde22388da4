class Twice {
    /** Doubles n by counting. */
    //@ requires 0 <= n && n <= 1000;
    int twice(int n) {
        int total = 0;
        int i = 0;
        while (i < n) {
            total = total + 2;
            i = i + 1;
        }
        return total;
    }
}
