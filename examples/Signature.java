// java.security.Signature, without its keys.
// After de Caso and others, ICSE 2011.
class Signature {
    static final int UNINITIALIZED = 0, SIGN = 2, VERIFY = 3;

    int state;
    boolean hasData;

    //@ invariant state == UNINITIALIZED || state == SIGN || state == VERIFY;

    Signature() {
        state = UNINITIALIZED;
    }

    void initSign() {
        state = SIGN;
        hasData = false;
    }

    void initVerify() {
        state = VERIFY;
        hasData = false;
    }

    //@ requires state == SIGN || state == VERIFY;
    void update(byte b) {
        hasData = true;
    }

    //@ requires state == SIGN;
    void sign() {
        hasData = false;
    }

    //@ requires state == VERIFY;
    void verify() {
        hasData = false;
    }
}
