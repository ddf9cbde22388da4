class Spread {
    /** The largest of three numbers less the smallest. */
    /*@ requires -1000 <= a && a <= 1000 && -1000 <= b && b <= 1000 && -1000 <= c && c <= 1000;
      @ ensures \result >= a - b && \result >= b - a && \result >= a - c;
      @ ensures \result >= c - a && \result >= b - c && \result >= c - b;
      @ ensures \result == a - b || \result == b - a || \result == a - c
      @      || \result == c - a || \result == b - c || \result == c - b;
      @*/
    int spread(int a, int b, int c) {
        int low = a;
        int high = a;
        if (b < low) {
            low = b;
        }
        if (b > high) {
            high = b;
        }
        if (c < low) {
            low = c;
        }
        if (c > high) {
            high = c;
        }
        return high - low;
    }
}
