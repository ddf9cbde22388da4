// The mathematical functions.

public final class Math {
    public static final double PI = 3.141592653589793;
    public static final double E = 2.718281828459045;

    public static int abs(int x) { return x < 0 ? -x : x; }
    public static int max(int a, int b) { return a > b ? a : b; }
    public static int min(int a, int b) { return a < b ? a : b; }
    public static long abs(long x) { return x < 0 ? -x : x; }
    public static long max(long a, long b) { return a > b ? a : b; }
    public static long min(long a, long b) { return a < b ? a : b; }
    public static double abs(double x) { return x <= 0 ? 0.0 - x : x; }
    public static double max(double a, double b) { return Double.compare(a, b) > 0 ? a : b; }
    public static double min(double a, double b) { return -max(-a, -b); }
    public static float abs(float x) { return (float) abs((double) x); }
    public static float max(float a, float b) { return (float) max((double) a, (double) b); }
    public static float min(float a, float b) { return (float) min((double) a, (double) b); }

    public static double sqrt(double x) { return Native.math("sqrt", x); }
    public static double cbrt(double x) { return Native.math("cbrt", x); }
    public static double exp(double x) { return Native.math("exp", x); }
    public static double expm1(double x) { return Native.math("expm1", x); }
    public static double log(double x) { return Native.math("log", x); }
    public static double log10(double x) { return Native.math("log10", x); }
    public static double log1p(double x) { return Native.math("log1p", x); }
    public static double sin(double x) { return Native.math("sin", x); }
    public static double cos(double x) { return Native.math("cos", x); }
    public static double tan(double x) { return Native.math("tan", x); }
    public static double asin(double x) { return Native.math("asin", x); }
    public static double acos(double x) { return Native.math("acos", x); }
    public static double atan(double x) { return Native.math("atan", x); }
    public static double sinh(double x) { return Native.math("sinh", x); }
    public static double cosh(double x) { return Native.math("cosh", x); }
    public static double tanh(double x) { return Native.math("tanh", x); }
    public static double floor(double x) { return Native.math("floor", x); }
    public static double ceil(double x) { return Native.math("ceil", x); }
    public static double rint(double x) { return Native.math("rint", x); }
    public static double atan2(double y, double x) { return Native.math("atan2", y, x); }
    public static double hypot(double x, double y) { return Native.math("hypot", x, y); }
    public static double IEEEremainder(double x, double y) { return Native.math("remainder", x, y); }
    public static double copySign(double x, double sign) { return Native.math("copysign", x, sign); }
    public static float copySign(float x, float sign) { return (float) copySign((double) x, (double) sign); }
    public static double scalb(double x, int power) { return Native.math("ldexp", x, (double) power); }
    public static float scalb(float x, int power) { return (float) scalb((double) x, power); }
    public static double signum(double x) { return x > 0 ? 1.0 : x < 0 ? -1.0 : x; }
    public static float signum(float x) { return (float) signum((double) x); }
    public static double toRadians(double degrees) { return degrees * (PI / 180); }
    public static double toDegrees(double radians) { return radians * (180 / PI); }
    public static double random() { return Dice.SHARED.nextDouble(); }

    public static double pow(double base, double power) {
        // C says 1 here, and Java does not.
        if (abs(base) == 1 && !Double.isFinite(power)) return Double.NaN;
        return Native.math("pow", base, power);
    }

    public static int round(float x) { return (int) (double) round((double) x); }

    public static long round(double x) {
        double below = floor(x);
        return (long) (x - below >= 0.5 ? below + 1 : below);
    }

    public static int floorDiv(int a, int b) { return (int) floorDiv((long) a, (long) b); }
    public static long floorDiv(long a, long b) { return a % b != 0 && (a < 0) != (b < 0) ? a / b - 1 : a / b; }
    public static int floorMod(int a, int b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; }
    public static int floorMod(long a, int b) { return (int) floorMod(a, (long) b); }
    public static long floorMod(long a, long b) { return a % b != 0 && (a < 0) != (b < 0) ? a % b + b : a % b; }

    public static long multiplyFull(int a, int b) { return (long) a * b; }
    public static int addExact(int a, int b) { return toIntExact((long) a + b); }
    public static int subtractExact(int a, int b) { return toIntExact((long) a - b); }
    public static int multiplyExact(int a, int b) { return toIntExact((long) a * b); }
    public static int incrementExact(int x) { return addExact(x, 1); }
    public static int decrementExact(int x) { return subtractExact(x, 1); }
    public static int negateExact(int x) { return subtractExact(0, x); }
    public static long incrementExact(long x) { return addExact(x, 1); }
    public static long decrementExact(long x) { return subtractExact(x, 1); }
    public static long negateExact(long x) { return subtractExact(0, x); }

    public static int toIntExact(long x) {
        if ((int) x != x) throw new ArithmeticException("integer overflow");
        return (int) x;
    }

    public static long addExact(long a, long b) {
        if ((a + b < a) != (b < 0)) throw new ArithmeticException("long overflow");
        return a + b;
    }

    public static long subtractExact(long a, long b) {
        if ((a - b > a) != (b < 0)) throw new ArithmeticException("long overflow");
        return a - b;
    }

    public static long multiplyExact(long a, long b) {
        if (b == -1 ? a == Long.MIN_VALUE : b != 0 && a * b / b != a) throw new ArithmeticException("long overflow");
        return a * b;
    }

    public static int absExact(int x) {
        if (x == Integer.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Integer.MIN_VALUE");
        }
        return abs(x);
    }

    public static long absExact(long x) {
        if (x == Long.MIN_VALUE) {
            throw new ArithmeticException("Overflow to represent absolute value of Long.MIN_VALUE");
        }
        return abs(x);
    }

    public static int getExponent(double x) { return Reals.exponent(x, Double.MAX_EXPONENT); }
    public static double nextDown(double x) { return -nextUp(-x); }

    public static double nextUp(double x) {
        if (x != x || x > Double.MAX_VALUE) return x;
        return x == 0 ? Double.MIN_VALUE : Double.longBitsToDouble(Double.doubleToLongBits(x) + (x > 0 ? 1 : -1));
    }

    public static double nextAfter(double x, double goal) {
        return goal > x ? nextUp(x) : goal < x ? nextDown(x) : goal == x ? goal : Double.NaN;
    }

    public static double ulp(double x) {
        return Double.isFinite(x) ? scalb(1.0, max(getExponent(x), Double.MIN_EXPONENT) - 52) : abs(x);
    }

    public static int getExponent(float x) { return Reals.exponent(x, Float.MAX_EXPONENT); }
    public static float nextDown(float x) { return -nextUp(-x); }

    public static float nextUp(float x) {
        if (x != x || x > Float.MAX_VALUE) return x;
        return x == 0 ? Float.MIN_VALUE : Float.intBitsToFloat(Float.floatToIntBits(x) + (x > 0 ? 1 : -1));
    }

    public static float nextAfter(float x, double goal) {
        return goal > x ? nextUp(x) : goal < x ? nextDown(x) : goal == x ? (float) goal : Float.NaN;
    }

    public static float ulp(float x) {
        return Float.isFinite(x) ? scalb(1.0f, max(getExponent(x), Float.MIN_EXPONENT) - 23) : abs(x);
    }
}

// The seed is fixed so that a run can be replayed.
class Dice {
    static final Random SHARED = new Random(42);
}
