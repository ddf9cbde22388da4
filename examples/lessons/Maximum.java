class Maximum {
    /** The greatest element of a. */
    /*@ requires a.length > 0;
      @ ensures (\forall int k; 0 <= k && k < a.length; \old(a[k]) <= \result);
      @ ensures (\exists int k; 0 <= k && k < a.length; \old(a[k]) == \result);
      @*/
    int maximum(int[] a) {
        int max = 0;
        for (int i = 1; i < a.length; i++) {
            if (a[i] > max) {
                max = a[i];
            }
        }
        return max;
    }
}
