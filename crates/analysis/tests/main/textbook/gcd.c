// loop: a >= 1
// loop: b >= 1
// exit: orig(a) % return == 0
// exit: orig(b) % return == 0
//@ requires a > 0 && b > 0;
int gcd(int a, int b) {
    while (a != b) {
        if (a > b) a -= b;
        else b -= a;
    }
    return a;
}
