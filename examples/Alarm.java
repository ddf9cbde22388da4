class Alarm {
    //@ requires 0 <= heat && heat <= 9;
    //@ ensures \result == (smoke && heat > 7);
    boolean alarm(int heat, boolean smoke) {
        int risk = 2 * heat;
        if (smoke && heat > 2) {
            risk = risk + 6;
        }
        return risk > 20;
    }
}
