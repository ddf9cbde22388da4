class Minimum {
    /** The least element of tab. */
    /*@ requires tab.length == 4;
      @ ensures (\forall int k; k >= 0 && k < tab.length; tab[k] >= min);
      @*/
    int minimum(int[] tab) {
        int min = tab[0];
        int i = 1;
        while (i < tab.length - 1) {
            if (tab[i] < min) {
                min = tab[i];
            }
            i = i + 1;
        }
        return min;
    }
}
