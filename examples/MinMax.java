class MinMax {
    /** The greatest of three numbers less the least. */
    //@ ensures \result == Math.max(a, Math.max(b, c)) - Math.min(a, Math.min(b, c));
    int spread(int a, int b, int c) {
        int least = a;
        int most = a;
        if (b < least) {
            least = b;
        }
        if (b > most) {
            most = b;
        }
        if (c < least) {
            most = c;
        }
        if (c > most) {
            most = c;
        }
        return most - least;
    }
}
