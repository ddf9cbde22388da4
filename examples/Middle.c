/* The middle one of three numbers. */
int middle(int x, int y, int z) {
    int low = x;
    int high = y;
    if (x > y) {
        low = y;
        high = x;
    }
    int mid = z;
    if (z < low) {
        mid = x;
    } else if (z > high) {
        mid = high;
    }
    return mid;
}
