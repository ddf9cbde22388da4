class BubbleSort {
    //@ ensures (\forall int k; k >= 1 && k < a.length; a[k - 1] <= a[k]);
    void sort(int[] a) {
        int end = a.length - 1;
        int sorted = 0;
        int i = 0;
        int held = 0;
        while (sorted == 0) {
            sorted = 1;
            i = 1;
            while (i < end) {
                if (a[i - 1] > a[i]) {
                    held = a[i - 1];
                    a[i - 1] = a[i];
                    a[i] = held;
                    sorted = 0;
                }
                i = i + 1;
            }
            end = end - 1;
        }
    }
}
