class Steps {
    /** Three stairs, each one higher than the last. */
    //@ requires 0 <= floor && floor <= 100;
    //@ ensures low == floor + 1 && high == floor + 3;
    void steps(int floor) {
        int rise = 2;
        int low = floor + rise;
        int high = floor + 3 * rise;
    }
}
