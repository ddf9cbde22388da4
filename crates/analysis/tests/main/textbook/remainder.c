// loop: r >= 0
// exit: return >= 0
// exit: return < orig(b)
//@ requires a >= 0 && b > 0;
int rest(int a, int b) {
    int r = a;
    while (r >= b) r -= b;
    return r;
}
