class BinarySearch {
    /** Where key stands in the sorted array a, or -1 if it is not there. */
    /*@ requires (\forall int k; k >= 1 && k < a.length; a[k - 1] <= a[k]);
      @ ensures \result >= -1 && \result < a.length;
      @ ensures \result >= 0 ==> a[\result] == key;
      @ ensures \result == -1 ==> (\forall int k; k >= 0 && k < a.length; a[k] != key);
      @*/
    int search(int[] a, int key) {
        int low = 0;
        int high = a.length - 1;
        while (low < high) {
            int mid = (low + high) / 2;
            if (a[mid] == key) {
                return mid;
            }
            if (a[mid] < key) {
                low = mid + 1;
            } else {
                high = mid - 1;
            }
        }
        return -1;
    }
}
