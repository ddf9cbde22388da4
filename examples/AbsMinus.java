class AbsMinus {
    /** The distance between i and j. */
    //@ ensures i < j ==> result == j - i;
    //@ ensures i >= j ==> result == i - j;
    int absMinus(int i, int j) {
        int result;
        int k = 0;
        if (i <= j) {
            k = k + 2; }
        if (k == 1 && i != j) {
            result = j - i; }
        else {
            result = i - j; }
        return result;
    }
}
