class Triangle {
    /** 1 if the triangle is scalene, 2 if isosceles, 3 if equilateral, and 0 if there is none. */
    /*@ requires a > 0 && b > 0 && c > 0;
      @ ensures a + b <= c || b + c <= a || a + c <= b ==> \result == 0;
      @ ensures a + b > c && b + c > a && a + c > b ==>
      @     \result == (a == b && b == c ? 3 : a == b || b == c || a == c ? 2 : 1);
      @*/
    int classify(int a, int b, int c) {
        int equalPairs = 0;
        if (a == b) {
            equalPairs = equalPairs + 1;
        }
        if (b == c) {
            equalPairs = equalPairs + 1;
        }
        if (a == c) {
            equalPairs = equalPairs + 1;
        }
        int kind = 1;
        if (a + b <= c || b + c <= a || a + c <= b) {
            kind = 0;
        } else if (equalPairs == 3) {
            kind = 3;
        } else if (equalPairs == 2) {
            kind = 2;
        }
        return kind;
    }
}
