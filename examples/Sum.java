class Sum {
    /** 1 + 2 + ... + n. */
    //@ requires n >= 0;
    //@ ensures 2 * s == n * (n + 1);
    int sum(int n) {
        int s = 0;
        int i = 0;
        while (i < n) {
            s = s + i;
            i = i + 1;
        }
        return s;
    }
}
