class Pairs {
    /** How many whole pairs n socks make. */
    //@ requires n >= 0 && n <= 1000;
    //@ ensures \result == n / 2;
    int pairs(int n) {
        int count = 0;
        int left = n;
        while (left != 0) {
            left = left - 2;
            count = count + 1;
        }
        return count;
    }
}
