// loop: s == i**2
// loop: i <= n
// exit: return == orig(n)**2
//@ requires n >= 0;
int odds(int n) {
    int s = 0;
    for (int i = 0; i < n; i++) s += 2 * i + 1;
    return s;
}
