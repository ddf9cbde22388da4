class LeapYear {
    /** How many days February has. */
    //@ requires year >= 1583 && year <= 9999;
    //@ ensures \result == (year % 4 == 0 && (year % 100 != 0 || year % 400 == 0) ? 29 : 28);
    int february(int year) {
        int days = 28;
        if (year % 4 == 0) {
            days = 29;
            if (year % 100 == 0 && year % 400 == 0) {
                days = 28;
            }
        }
        return days;
    }
}
