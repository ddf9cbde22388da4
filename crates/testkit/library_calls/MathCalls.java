// Makes generated calls to Math, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class MathCalls {
    interface Call {
        Object run() throws Exception;
    }

    static long state;

    static int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static String pick(String... choices) {
        return choices[below(choices.length)];
    }

    static void show(String label, Call call) {
        String result;
        try {
            result = String.valueOf(call.run());
        } catch (Exception e) {
            boolean isVague = e instanceof NullPointerException || e instanceof ClassCastException
                    || e instanceof ArrayStoreException || e instanceof PatternSyntaxException;
            result = e.getClass().getName() + (isVague ? "" : ": " + e.getMessage());
        }
        StringBuilder line = new StringBuilder();
        for (char c : (label + " = " + result).toCharArray()) {
            if (c >= ' ' && c < 127) line.append(c);
            else line.append('<').append((int) c).append('>');
        }
        System.out.println(line);
    }

    static long whole() {
        long[] edges = {0, 1, -1, 127, -128, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE, Long.MIN_VALUE};
        return below(2) == 0 ? edges[below(edges.length)] : state >> below(64);
    }

    static double real() {
        double[] edges = {0.0, -0.0, 1, -1, 0.5, -2.5, 0.49999999999999994, Double.NaN, Double.MIN_VALUE,
                Double.MAX_VALUE, Double.MIN_NORMAL, Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY,
                Float.MIN_VALUE, Float.MAX_VALUE};
        return below(2) == 0 ? edges[below(edges.length)] : (below(2000001) - 1000000) / 64.0;
    }

    static long bits(double x) {
        return Double.doubleToLongBits(x);
    }

    // The last bits of these functions differ between machines.
    static String rough(double x) {
        return String.format("%.5e", x);
    }

    static void round() throws Exception {
        long a = whole(), b = whole();
        int i = (int) a, j = (int) b, power = below(41) - 20;
        double x = real(), y = real(), small = (below(4001) - 2000) / 1000.0;
        float f = (float) x, g = (float) y;
        show("Math.abs", () -> Math.abs(i));
        show("Math.absExact", () -> Math.absExact(i));
        show("Math.incrementExact", () -> Math.incrementExact(i));
        show("Math.decrementExact", () -> Math.decrementExact(i));
        show("Math.negateExact", () -> Math.negateExact(i));
        show("Math.min", () -> Math.min(i, j));
        show("Math.max", () -> Math.max(i, j));
        show("Math.floorDiv", () -> Math.floorDiv(i, j));
        show("Math.floorMod", () -> Math.floorMod(i, j));
        show("Math.addExact", () -> Math.addExact(i, j));
        show("Math.subtractExact", () -> Math.subtractExact(i, j));
        show("Math.multiplyExact", () -> Math.multiplyExact(i, j));
        show("Math.abs", () -> Math.abs(a));
        show("Math.absExact", () -> Math.absExact(a));
        show("Math.incrementExact", () -> Math.incrementExact(a));
        show("Math.decrementExact", () -> Math.decrementExact(a));
        show("Math.negateExact", () -> Math.negateExact(a));
        show("Math.min", () -> Math.min(a, b));
        show("Math.max", () -> Math.max(a, b));
        show("Math.floorDiv", () -> Math.floorDiv(a, b));
        show("Math.floorMod", () -> Math.floorMod(a, b));
        show("Math.addExact", () -> Math.addExact(a, b));
        show("Math.subtractExact", () -> Math.subtractExact(a, b));
        show("Math.multiplyExact", () -> Math.multiplyExact(a, b));
        show("Math.round", () -> Math.round(x));
        show("Math.getExponent", () -> Math.getExponent(x));
        show("Math.abs", () -> bits(Math.abs(x)));
        show("Math.signum", () -> bits(Math.signum(x)));
        show("Math.ulp", () -> bits(Math.ulp(x)));
        show("Math.nextUp", () -> bits(Math.nextUp(x)));
        show("Math.nextDown", () -> bits(Math.nextDown(x)));
        show("Math.min", () -> bits(Math.min(x, y)));
        show("Math.max", () -> bits(Math.max(x, y)));
        show("Math.nextAfter", () -> bits(Math.nextAfter(x, y)));
        show("Math.scalb", () -> bits(Math.scalb(x, power)));
        show("Math.copySign", () -> bits(Math.copySign(x, power)));
        show("Math.round", () -> Math.round(f));
        show("Math.getExponent", () -> Math.getExponent(f));
        show("Math.abs", () -> bits(Math.abs(f)));
        show("Math.signum", () -> bits(Math.signum(f)));
        show("Math.ulp", () -> bits(Math.ulp(f)));
        show("Math.nextUp", () -> bits(Math.nextUp(f)));
        show("Math.nextDown", () -> bits(Math.nextDown(f)));
        show("Math.min", () -> bits(Math.min(f, g)));
        show("Math.max", () -> bits(Math.max(f, g)));
        show("Math.nextAfter", () -> bits(Math.nextAfter(f, g)));
        show("Math.scalb", () -> bits(Math.scalb(f, power)));
        show("Math.copySign", () -> bits(Math.copySign(f, power)));
        show("Math.sqrt", () -> bits(Math.sqrt(x)));
        show("Math.floor", () -> bits(Math.floor(x)));
        show("Math.ceil", () -> bits(Math.ceil(x)));
        show("Math.rint", () -> bits(Math.rint(x)));
        show("Math.toRadians", () -> bits(Math.toRadians(x)));
        show("Math.toDegrees", () -> bits(Math.toDegrees(x)));
        show("Math.cbrt", () -> rough(Math.cbrt(small)));
        show("Math.exp", () -> rough(Math.exp(small)));
        show("Math.expm1", () -> rough(Math.expm1(small)));
        show("Math.log", () -> rough(Math.log(small)));
        show("Math.log10", () -> rough(Math.log10(small)));
        show("Math.log1p", () -> rough(Math.log1p(small)));
        show("Math.sin", () -> rough(Math.sin(small)));
        show("Math.cos", () -> rough(Math.cos(small)));
        show("Math.tan", () -> rough(Math.tan(small)));
        show("Math.asin", () -> rough(Math.asin(small)));
        show("Math.acos", () -> rough(Math.acos(small)));
        show("Math.atan", () -> rough(Math.atan(small)));
        show("Math.sinh", () -> rough(Math.sinh(small)));
        show("Math.cosh", () -> rough(Math.cosh(small)));
        show("Math.tanh", () -> rough(Math.tanh(small)));
        show("Math.pow", () -> rough(Math.pow(small, power)));
        show("Math.atan2", () -> rough(Math.atan2(small, power)));
        show("Math.hypot", () -> rough(Math.hypot(small, power)));
        show("Math.IEEEremainder", () -> rough(Math.IEEEremainder(small, power)));
        show("Math.floorMod", () -> Math.floorMod(a, j));
        show("Math.toIntExact", () -> Math.toIntExact(a));
        show("Math.multiplyFull", () -> Math.multiplyFull(i, j));
        show("Math.random", () -> Math.random() < 1);
        show("values", () -> Math.PI + " " + Math.E);
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 5; i++) round();
    }
}
