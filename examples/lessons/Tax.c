/* The tax on an income: a tenth of all above 500. */
//@ requires 0 <= income && income <= 100000;
int tax(int income) {
    int due = 0;
    if (income > 500) {
        due = (income - 500) / 10;
    }
    return due;
}
