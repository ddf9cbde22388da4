class Choose {
    // The number of ways to choose k things out of n.
    static int choose(int n, int k) {
        if (k < 0 || k > n)
            return 0;
        if (k == 0)
            return 1;
        if (k == n)
            return n;
        return choose(n - 1, k - 1) + choose(n - 1, k);
    }
}
