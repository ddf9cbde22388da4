class Total {
    /** The price of n tickets at 3 each, and of posting them. */
    //@ requires n >= 0 && postage >= 0;
    //@ ensures \result >= postage;
    int total(int n, int postage) {
        int sum = postage;
        int i = 0;
        while (i < n) {
            sum = sum + 3;
            i = i + 1;
        }
        return sum;
    }
}
