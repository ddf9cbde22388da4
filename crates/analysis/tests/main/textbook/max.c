// exit: return >= orig(a)
// exit: return >= orig(b)
// exit: orig(a) > orig(b) ==> return == orig(a)
int max(int a, int b) {
    return a > b ? a : b;
}
