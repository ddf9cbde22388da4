class Fence {
    /** The length of fence around a field. */
    //@ requires 0 <= w && w <= 1000 && 0 <= h && h <= 1000;
    //@ ensures \result == 2 * (w + h);
    int fence(int w, int h) {
        int across = 2 * w;
        int along = 2 + h;
        int area = w * h;
        int total = across + along;
        return total;
    }
}
