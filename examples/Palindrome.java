class Palindrome {
    /** Whether a reads the same from both ends. */
    //@ ensures \result == (\forall int k; k >= 0 && k < a.length; a[k] == a[a.length - 1 - k]);
    boolean isPalindrome(int[] a) {
        int left = 0;
        int right = a.length;
        while (left < right) {
            if (a[left] != a[right]) {
                return false;
            }
            left = left + 1;
            right = right - 1;
        }
        return true;
    }
}
