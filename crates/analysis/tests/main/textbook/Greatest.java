// loop: best in a[]
// exit: return in a[]
// exit: a[] elements <= return
//@ requires a.length > 0;
int greatest(int[] a) {
    int best = a[0];
    for (int i = 1; i < a.length; i++) {
        if (a[i] > best) best = a[i];
    }
    return best;
}
