class Ticket {
    /** A ticket costs 10, or 5 under the age of 18. At night it costs 2 more. */
    //@ requires age >= 0 && age <= 120 && hour >= 0 && hour <= 23;
    //@ ensures \result == (age < 18 ? 5 : 10) + (hour >= 22 || hour < 6 ? 2 : 0);
    int price(int age, int hour) {
        boolean reduced = false;
        boolean night = false;
        if (age <= 18) {
            reduced = true;
        }
        if (hour >= 22 && hour < 6) {
            night = true;
        }
        return (reduced ? 5 : 10) + (night ? 2 : 0);
    }
}
