class SquareRoot {
    //@ ensures res * res <= val && (res + 1) * (res + 1) > val;
    int squareRoot()
    {
        int val = 50;
        int i = 1;
        int v = 0;
        int res = 0;
        while (v < val) {
            v = v + 2 * i + 1;
            i = i + 1;
        }
        res = i;
        return res;
    }
}
