// loop: s == a + i
// loop: i <= b
// exit: return == orig(a) + orig(b)
//@ requires b >= 0;
int add(int a, int b) {
    int s = a;
    for (int i = 0; i < b; i++) s++;
    return s;
}
