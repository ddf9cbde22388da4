// loop: i == size(a[]) - j - 1
// exit: a[] is the reverse of orig(a[])
void reverse(int[] a) {
    for (int i = 0, j = a.length - 1; i < j; i++, j--) {
        int held = a[i];
        a[i] = a[j];
        a[j] = held;
    }
}
