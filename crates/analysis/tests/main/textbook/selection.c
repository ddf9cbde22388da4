// loop: i <= n
// exit: a[] sorted by <=
void sort(int a[], int n) {
    for (int i = 0; i < n; i++) {
        int least = i;
        for (int j = i + 1; j < n; j++) {
            if (a[j] < a[least]) least = j;
        }
        int held = a[i];
        a[i] = a[least];
        a[least] = held;
    }
}
