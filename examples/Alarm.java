class Alarm {
    //@ requires 0 <= heat && heat <= 99;
    //@ ensures \result == (smoke && armed && heat > 89);
    boolean alarm(int heat, boolean smoke, boolean armed) {
        int risk = heat + 1;
        if (smoke && armed) {
            risk = 2 * risk;
        }
        return risk > 180;
    }
}
