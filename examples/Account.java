class Account {
    private /*@ spec_public @*/ int balance;
    //@ public invariant balance >= 0;

    /*@ requires 0 < amount && amount <= 1000;
      @ ensures balance == \old(balance) - (\result ? amount + 2 : 0);
      @*/
    public boolean withdraw(int amount) {
        int cost = amount + 2;
        if (amount > balance) {
            return false;
        }
        balance = balance - cost;
        return true;
    }
}
