// loop: i <= size(a[])
// exit: return < size(a[])
// exit: return >= 0 ==> orig(x) == a[return]
// exit: return == -1 ==> a[] elements != orig(x)
int search(int[] a, int x) {
    for (int i = 0; i < a.length; i++) {
        if (a[i] == x) return i;
    }
    return -1;
}
