// Makes generated calls to String.format, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class FormatCalls {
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

    static void round() throws Exception {
        String letter = pick("d", "d", "d", "f", "f", "f", "s", "s", "S", "c", "b", "x", "X", "o", "e", "E", "n",
                "%", "q", "");
        String format = pick("", "a ") + "%" + pick("", "", "", "", "", "1$", "2$", "3$") + pick("", "", "", "", "-",
                "0", ",", "+", " ", "(", "#", "<", ",(", "0+", "-0", "--") + pick("", "1", "8", "14") + pick("", "",
                "", "", ".0", ".2") + letter + pick("", "", "", "!", " %s", " %<s");
        Object[] others = {null, "text", 'c', true, (byte) -3, (short) -300, 1.5f, 65, Long.MIN_VALUE, Double.NaN,
                Double.NEGATIVE_INFINITY, -0.0};
        Object number = "feE".contains(letter) ? (Object) ((below(2000001) - 1000000) / 16.0)
                : (Object) (below(99999) - 40000);
        Object value = below(3) == 0 ? others[below(others.length)] : number;
        int way = below(3);
        show(format + " of " + value, () -> way == 0 ? format.formatted(value, 7) : way == 1 ? String.format(format,
                value, 7) : String.format(Locale.US, format, value, 7));
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 120; i++) round();
    }
}
