class Clamp {
    /** The number nearest to x from low to high. */
    //@ requires low <= high;
    //@ ensures x < low ==> \result == low;
    //@ ensures x > high ==> \result == high;
    //@ ensures low <= x && x <= high ==> \result == x;
    int clamp(int x, int low, int high) {
        int y = x;
        if (x < low) {
            y = low;
        }
        if (x > low) {
            y = high;
        }
        return y;
    }
}
