// Makes generated calls to Pattern and Matcher, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class RegexCalls {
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

    static String word(int longest) {
        String word = "";
        for (int left = below(longest + 1); left > 0; left--) word += pick("a", "a", "a", "b", "b", "A", "1", " ",
                "\n", ".");
        return word;
    }

    // What a group holds after a repeated, atomic or look-ahead part fails is not specified, so none is nested there.
    static String withoutLeaks(String regex) {
        String result = "";
        int depth = 0;
        for (int i = 0; i < regex.length(); i++) {
            char c = regex.charAt(i);
            if (c == ')') depth--;
            result += c == '(' && depth++ > 0 && regex.charAt(i + 1) != '?' ? "(?:" : "" + c;
        }
        return result;
    }

    static String expression(int depth) {
        String regex = "";
        for (int left = 1 + below(2); left > 0; left--) {
            if (below(6) == 0) {
                regex += pick("^", "$", "\\b", "\\B", "\\A", "\\z", "\\Z", "(?i)a", "(?<=a)", "(?<!b|a1?)", "(.)\\1");
                continue;
            }
            if (depth > 0 && below(3) == 0) {
                regex += pick("(", "(", "(?:", "(?i:", "(?=", "(?!", "(?>") + expression(depth - 1) + ")";
            } else {
                regex += pick("a", "a", "b", ".", "\\.", "\\d", "\\w", "\\s", "\\S", "\\W", "[ab]", "[^a]", "[a-c1]",
                        "[\\d\\s-]", "[a-z&&[^b]]", "\\p{Alpha}", "\\p{Punct}", "\\P{Lower}", "\\p{L}", "\\x61", "\\n");
            }
            if (below(2) == 0) regex += pick("*", "+", "?", "{2}", "{1,2}", "{1,}") + pick("", "", "", "?", "+");
        }
        return below(5) == 0 ? regex + "|" + expression(depth - 1) : regex;
    }

    static void round() throws Exception {
        String regex = below(12) == 0 ? pick("(", "a)", "[a", "*a", "a{2", "a{3,1}", "[b-a]", "\\", "\\y", "a{x",
                "(?z)") : withoutLeaks(expression(2));
        String text = word(8), replacement = pick("-", "", "<$0>", "$1", "\\$", "$", "$x", "\\", "$12");
        int[] flagChoices = {0, 0, Pattern.CASE_INSENSITIVE, Pattern.MULTILINE, Pattern.DOTALL};
        int flags = flagChoices[below(5)], i = below(5) - 1;
        show("values", () -> regex + " on " + text + " with " + flags);
        show("Pattern.matches", () -> Pattern.matches(regex, text));
        show("text.replaceAll", () -> text.replaceAll(regex, replacement));
        show("text.replaceFirst", () -> text.replaceFirst(regex, replacement));
        show("Arrays.toString", () -> Arrays.toString(Pattern.compile(regex).split(text))
                + Arrays.toString(Pattern.compile(regex).split(text, i)));
        show("regex.matches", () -> regex.matches(Pattern.quote(regex)) + Matcher.quoteReplacement(replacement));
        Matcher m;
        try {
            m = Pattern.compile(regex, flags).matcher(text);
        } catch (PatternSyntaxException e) {
            return;
        }
        show("m.pattern", () -> m.pattern().pattern() + m.pattern() + m.groupCount());
        show("m.group", () -> m.group());
        show("m.matches", () -> m.matches() + " " + m.lookingAt());
        show("m.reset", () -> m.reset().find() + " " + m.start() + " " + m.end() + m.group());
        show("m.find", () -> m.find() + " " + m.group(i) + m.start(i) + " " + m.end(i));
        show("m.find", () -> m.find(i));
        StringBuilder builder = new StringBuilder();
        StringBuffer buffer = new StringBuffer();
        m.reset(text + "a");
        show("m.find", () -> m.find() ? m.appendReplacement(builder, "x").appendTail(builder) : null);
        show("m.find", () -> m.find() ? m.appendReplacement(buffer, "$0").appendTail(buffer) : null);
        show("m.replaceAll", () -> m.replaceAll("[$0]") + m.replaceFirst("_"));
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 14; i++) round();
    }
}
