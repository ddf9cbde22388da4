// Makes generated calls to Character, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class CharacterCalls {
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
        int[] firsts = {0, 0, 32, 64, 128, 192, 0x391, 0x3b1, 0x400, 0x2000, 0x3041, 0xac00};
        int[] counts = {128, 64, 64, 64, 64, 64, 25, 25, 96, 112, 86, 999};
        int block = below(firsts.length), radix = below(40), digit = below(40) - 2;
        char c = (char) (firsts[block] + below(counts[block])), d = (char) below(65536);
        int codePoint = below(0x120000);
        show("Character.toString", () -> Character.toString(c) + " " + Character.isDigit(c) + " "
                + Character.isLetter(c) + " " + Character.isLetterOrDigit(c) + " " + Character.isAlphabetic(c) + " "
                + Character.isUpperCase(c) + " " + Character.isLowerCase(c) + " " + Character.isWhitespace(c) + " "
                + Character.isSpaceChar(c) + " " + Character.isISOControl(c) + " " + Character.toUpperCase(c) + " "
                + Character.toLowerCase(c) + " " + Character.hashCode(c));
        show("Character.toUpperCase", () -> Character.toUpperCase((int) c) + " " + Character.toLowerCase((int) c));
        show("Character.isSurrogate", () -> Character.isSurrogate(d) + " " + Character.isHighSurrogate(d) + " "
                + Character.isLowSurrogate(d));
        show("Character.toString", () -> Character.toString(codePoint) + " " + Character.charCount(codePoint));
        show("Character.compare", () -> Character.compare(c, d) + " " + Character.toCodePoint(c, d));
        show("Character.digit", () -> Character.digit(c, radix) + " " + Character.forDigit(digit, radix));
        show("Character.getNumericValue", () -> Character.getNumericValue(c < 0x2500 ? c : 'z'));
        show("Character.toChars", () -> Character.toChars(codePoint).length);
        show("Character.valueOf", () -> Character.valueOf(c).compareTo(d) + " " + new Character(c).equals(d) + " "
                + Character.valueOf(c).charValue() + Character.valueOf(c).hashCode() + Character.valueOf(c));
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 40; i++) round();
    }
}
