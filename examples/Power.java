class Power {
    /** 2 to the power n, by repeated squaring. */
    //@ requires n >= 0 && n <= 30;
    //@ ensures \result == 1 << n;
    int powerOfTwo(int n) {
        if (n == 0) {
            return 1;
        }
        int half = powerOfTwo(n / 2);
        int power = half * half;
        if (n % 2 == 1) {
            power = power + 2;
        }
        return power;
    }
}
