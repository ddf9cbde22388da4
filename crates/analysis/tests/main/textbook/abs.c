// exit: return >= 0
// exit: orig(x) < 0 ==> return == -orig(x)
// exit: orig(x) >= 0 ==> return == orig(x)
int absolute(int x) {
    int r = x;
    if (x < 0) r = -x;
    return r;
}
