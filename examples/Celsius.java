class Celsius {
    /** Converts from degrees Celsius to degrees Fahrenheit. */
    //@ requires celsius >= -100 && celsius <= 100;
    //@ ensures Math.abs(\result - (celsius * 1.8f + 32)) < 0.01f;
    float fahrenheit(float celsius) {
        float ratio = 9 / 5;
        float scaled = celsius * ratio;
        return scaled + 32;
    }
}
