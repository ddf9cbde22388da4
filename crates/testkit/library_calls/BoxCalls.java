// Makes generated calls to the boxes of numbers and booleans, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class BoxCalls {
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

    static String views(Number n) {
        return n + " " + n.byteValue() + " " + n.shortValue() + " " + n.intValue() + " " + n.longValue() + " "
                + Float.hashCode(n.floatValue()) + " " + Double.hashCode(n.doubleValue());
    }

    static void round() throws Exception {
        long a = whole(), b = whole();
        int i = (int) a, j = (int) b, radix = below(3) == 0 ? below(40) : 16;
        short s = (short) a, t = (short) b;
        byte u = (byte) a, v = (byte) b;
        double x = real(), y = real();
        float f = (float) x, g = (float) y;
        boolean p = below(2) == 0, q = below(2) == 0;
        String text = below(2) == 0 ? "" + whole() : pick(null, "", "-", "+7", "fF", " 1 ", "2147483648", "-129",
                "1.2.3", ".5", "5.", "1e", "-1.5E+2f", "NaN", "-Infinity", "TRUE", ".", "9223372036854775808");
        show("Integer.parseInt", () -> Integer.parseInt(text));
        show("Integer.valueOf", () -> Integer.valueOf(text));
        show("Integer", () -> new Integer(text));
        show("Integer.toString", () -> Integer.toString(i) + " " + Integer.hashCode(i) + " " + Integer.compare(i, j));
        show("Integer.valueOf", () -> Integer.valueOf(i).compareTo(j) + " " + new Integer(i).equals(j) + " "
                + Integer.valueOf(i).hashCode());
        show("views", () -> views(i));
        show("values", () -> Integer.MIN_VALUE + " " + Integer.MAX_VALUE + " " + Integer.SIZE + " " + Integer.BYTES);
        show("Integer.parseInt", () -> Integer.parseInt(text, radix));
        show("Integer.valueOf", () -> Integer.valueOf(text, radix));
        show("Integer.sum", () -> Integer.sum(i, j) + " " + Integer.min(i, j) + " " + Integer.max(i, j));
        show("Integer.toBinaryString", () -> Integer.toBinaryString(i) + " " + Integer.toOctalString(i) + " "
                + Integer.toHexString(i) + " " + Integer.toUnsignedString(i));
        show("Integer.signum", () -> Integer.signum(i) + " " + Integer.bitCount(i) + " " + Integer.reverse(i) + " "
                + Integer.lowestOneBit(i) + " " + Integer.highestOneBit(i) + " " + Integer.numberOfLeadingZeros(i)
                + " " + Integer.numberOfTrailingZeros(i));
        show("Integer.rotateLeft", () -> Integer.rotateLeft(i, radix) + " " + Integer.rotateRight(i, radix) + " "
                + Integer.toString(i, radix));
        show("Integer.compareUnsigned", () -> Integer.compareUnsigned(i, j));
        show("Long.parseLong", () -> Long.parseLong(text));
        show("Long.valueOf", () -> Long.valueOf(text));
        show("Long", () -> new Long(text));
        show("Long.toString", () -> Long.toString(a) + " " + Long.hashCode(a) + " " + Long.compare(a, b));
        show("Long.valueOf", () -> Long.valueOf(a).compareTo(b) + " " + new Long(a).equals(b) + " "
                + Long.valueOf(a).hashCode());
        show("views", () -> views(a));
        show("values", () -> Long.MIN_VALUE + " " + Long.MAX_VALUE + " " + Long.SIZE + " " + Long.BYTES);
        show("Long.parseLong", () -> Long.parseLong(text, radix));
        show("Long.valueOf", () -> Long.valueOf(text, radix));
        show("Long.sum", () -> Long.sum(a, b) + " " + Long.min(a, b) + " " + Long.max(a, b));
        show("Long.toBinaryString", () -> Long.toBinaryString(a) + " " + Long.toOctalString(a) + " "
                + Long.toHexString(a) + " " + Long.toUnsignedString(a));
        show("Long.signum", () -> Long.signum(a) + " " + Long.bitCount(a) + " " + Long.reverse(a) + " "
                + Long.lowestOneBit(a) + " " + Long.highestOneBit(a) + " " + Long.numberOfLeadingZeros(a) + " "
                + Long.numberOfTrailingZeros(a));
        show("Long.rotateLeft", () -> Long.rotateLeft(a, radix) + " " + Long.rotateRight(a, radix) + " "
                + Long.toString(a, radix));
        show("Long.compareUnsigned", () -> Long.compareUnsigned(a, b));
        show("Short.parseShort", () -> Short.parseShort(text));
        show("Short.valueOf", () -> Short.valueOf(text));
        show("Short", () -> new Short(text));
        show("Short.toString", () -> Short.toString(s) + " " + Short.hashCode(s) + " " + Short.compare(s, t));
        show("Short.valueOf", () -> Short.valueOf(s).compareTo(t) + " " + new Short(s).equals(t) + " "
                + Short.valueOf(s).hashCode());
        show("views", () -> views(s));
        show("values", () -> Short.MIN_VALUE + " " + Short.MAX_VALUE + " " + Short.SIZE + " " + Short.BYTES);
        show("Short.parseShort", () -> Short.parseShort(text, radix));
        show("Short.valueOf", () -> Short.valueOf(text, radix));
        show("Byte.parseByte", () -> Byte.parseByte(text));
        show("Byte.valueOf", () -> Byte.valueOf(text));
        show("Byte", () -> new Byte(text));
        show("Byte.toString", () -> Byte.toString(u) + " " + Byte.hashCode(u) + " " + Byte.compare(u, v));
        show("Byte.valueOf", () -> Byte.valueOf(u).compareTo(v) + " " + new Byte(u).equals(v) + " "
                + Byte.valueOf(u).hashCode());
        show("views", () -> views(u));
        show("values", () -> Byte.MIN_VALUE + " " + Byte.MAX_VALUE + " " + Byte.SIZE + " " + Byte.BYTES);
        show("Byte.parseByte", () -> Byte.parseByte(text, radix));
        show("Byte.valueOf", () -> Byte.valueOf(text, radix));
        show("Double.parseDouble", () -> Double.parseDouble(text));
        show("Double.valueOf", () -> Double.valueOf(text));
        show("Double", () -> new Double(text));
        show("Double.toString", () -> Double.toString(x) + " " + Double.hashCode(x) + " " + Double.compare(x, y));
        show("Double.valueOf", () -> Double.valueOf(x).compareTo(y) + " " + new Double(x).equals(y) + " "
                + Double.valueOf(x).hashCode());
        show("views", () -> views(x));
        show("values", () -> Double.MIN_VALUE + " " + Double.MAX_VALUE + " " + Double.SIZE + " " + Double.BYTES);
        show("Double.sum", () -> Double.sum(x, y) + " " + Double.min(x, y) + " " + Double.max(x, y));
        show("Double.isNaN", () -> Double.isNaN(x) + " " + Double.isInfinite(x) + " " + Double.isFinite(x));
        show("Double.valueOf", () -> Double.valueOf(x).isNaN() + " " + Double.valueOf(x).isInfinite());
        // Before version 19, Java prints some large floats with a needless digit, so these print their bits.
        show("Float.parseFloat", () -> Float.floatToIntBits(Float.parseFloat(text)));
        show("Float.valueOf", () -> Float.floatToIntBits(Float.valueOf(text)));
        show("Float", () -> Float.floatToIntBits(new Float(text)));
        show("Float.toString", () -> Float.toString(f) + " " + Float.hashCode(f) + " " + Float.compare(f, g));
        show("Float.valueOf", () -> Float.valueOf(f).compareTo(g) + " " + new Float(f).equals(g) + " "
                + Float.valueOf(f).hashCode());
        show("views", () -> views(f));
        show("values", () -> Float.MIN_VALUE + " " + Float.MAX_VALUE + " " + Float.SIZE + " " + Float.BYTES);
        show("Float.sum", () -> Float.sum(f, g) + " " + Float.min(f, g) + " " + Float.max(f, g));
        show("Float.isNaN", () -> Float.isNaN(f) + " " + Float.isInfinite(f) + " " + Float.isFinite(f));
        show("Float.valueOf", () -> Float.valueOf(f).isNaN() + " " + Float.valueOf(f).isInfinite());
        show("Boolean.parseBoolean", () -> Boolean.parseBoolean(text));
        show("Boolean.valueOf", () -> Boolean.valueOf(text));
        show("Boolean", () -> new Boolean(text));
        show("Boolean.toString", () -> Boolean.toString(p) + " " + Boolean.hashCode(p) + " " + Boolean.compare(p, q));
        show("Boolean.valueOf", () -> Boolean.valueOf(p).compareTo(q) + " " + new Boolean(p).equals(q) + " "
                + Boolean.valueOf(p).hashCode());
        show("Boolean.logicalAnd", () -> Boolean.logicalAnd(p, q) + " " + Boolean.logicalOr(p, q) + " "
                + Boolean.logicalXor(p, q));
        show("Boolean.TRUE.booleanValue", () -> Boolean.TRUE.booleanValue() + " " + Boolean.FALSE);
        show("Integer.toUnsignedLong", () -> Integer.toUnsignedLong(i) + " " + Short.toUnsignedInt(s) + " "
                + Byte.toUnsignedInt(u));
        show("Double.doubleToLongBits", () -> Double.doubleToLongBits(x) + " "
                + Double.doubleToRawLongBits(y == y ? y : 0));
        show("Float.floatToIntBits", () -> Float.floatToIntBits(f) + " " + Float.floatToRawIntBits(g == g ? g : 0));
        show("Double.doubleToLongBits", () -> Double.doubleToLongBits(Double.longBitsToDouble(a)));
        show("Float.floatToIntBits", () -> Float.floatToIntBits(Float.intBitsToFloat(i)));
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 3; i++) round();
    }
}
