// Makes generated calls to String and the classes that build and cut text, and prints what they give.

import java.util.*;
import java.util.regex.*;

public class StringCalls {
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
        for (int left = below(longest + 1); left > 0; left--) word += pick("a", "a", "b", "B", " ", ",", "\t",
                "\u00e9", "\u00df");
        return word;
    }

    static void round() throws Exception {
        String s = word(9), t = below(12) == 0 ? null : word(2), u = word(1), ascii = "plain text";
        int i = below(8) - 1, j = below(10) - 1, k = below(4);
        char c = "ab ,".charAt(below(4));
        char[] units = s.toCharArray();
        show("values", () -> s + "/" + t + "/" + u + "/" + i + "/" + j + "/" + k);
        show("s.length", () -> s.length() + " " + s.isEmpty() + s.isBlank() + s.hashCode() + s.toString());
        show("ascii.charAt", () -> ascii.charAt(i + j));
        show("ascii.codePointAt", () -> ascii.codePointAt(i + j));
        show("s.equals", () -> s.equals(t) + " " + s.equalsIgnoreCase(t) + s.equals(new String(s)));
        show("s.compareTo", () -> s.compareTo(t));
        show("s.compareToIgnoreCase", () -> s.compareToIgnoreCase(t));
        show("String.CASE_INSENSITIVE_ORDER.compare", () -> String.CASE_INSENSITIVE_ORDER.compare(s, u));
        show("s.contentEquals", () -> s.contentEquals(u));
        show("s.contains", () -> s.contains(t));
        show("s.startsWith", () -> s.startsWith(t));
        show("s.startsWith", () -> s.startsWith(u, i));
        show("s.endsWith", () -> s.endsWith(t));
        show("s.regionMatches", () -> s.regionMatches(i, u, 0, k) + " " + s.regionMatches(true, i, s.toUpperCase(),
                i, k));
        show("s.indexOf", () -> s.indexOf(c) + " " + s.indexOf(c, i) + " " + s.indexOf(u) + " " + s.indexOf(u, j));
        show("s.lastIndexOf", () -> s.lastIndexOf(c) + " " + s.lastIndexOf(c, i) + " " + s.lastIndexOf(u) + " "
                + s.lastIndexOf(u, j));
        show("s.substring", () -> s.substring(i));
        show("s.substring", () -> s.substring(i, j));
        show("s.subSequence", () -> s.subSequence(i, j));
        show("s.concat", () -> s.concat(t));
        show("u.repeat", () -> u.repeat(i));
        show("s.trim", () -> s.trim() + "/" + s.strip() + "/" + s.stripLeading() + "/" + s.stripTrailing());
        show("s.toUpperCase", () -> s.toUpperCase() + s.toLowerCase() + s.toUpperCase(Locale.ROOT)
                + s.toLowerCase(Locale.US));
        show("s.replace", () -> s.replace(c, 'x'));
        show("s.replace", () -> s.replace(t, u));
        show("s.replaceAll", () -> s.replaceAll(u, "-"));
        show("s.replaceFirst", () -> s.replaceFirst(u, "-"));
        show("s.matches", () -> s.matches(u));
        show("Arrays.toString", () -> Arrays.toString(s.split(u)) + s.split(u).length + Arrays.toString(s.split(u, i)));
        show("String.join", () -> String.join(u, s, t) + String.join(",", Arrays.asList(s, t)));
        show("String", () -> new String() + new String(units) + new String(new StringBuilder(s))
                + new String(new StringBuffer(s)));
        show("String", () -> new String(units, i, k));
        show("String", () -> new String(ascii.getBytes()) + new String(ascii.getBytes(), j, k));
        show("String.valueOf", () -> String.valueOf(units) + String.copyValueOf(units));
        show("String.valueOf", () -> String.valueOf(units, i, k) + String.copyValueOf(units, i, k));
        show("String.valueOf", () -> String.valueOf(i) + String.valueOf(c) + String.valueOf(i / 4f)
                + String.valueOf(j / 8.0) + String.valueOf(i < j) + String.valueOf(state) + String.valueOf((Object) t));
        show("s.getChars", () -> { char[] target = new char[4]; s.getChars(i, i + k, target, 1);
                return new String(target); });
        StringBuilder b = below(2) == 0 ? new StringBuilder(ascii) : new StringBuilder(k).append(ascii);
        show("b.append", () -> b.append(c).append(t).append(i).append(state).append(0.5f).append(0.25).append(true)
                .append((Object) t).capacity());
        show("b.append", () -> b.append(units).appendCodePoint(0x1f600).reverse());
        show("b.delete", () -> b.delete(k, 99));
        show("StringBuilder", () -> new StringBuilder().append(s, i, j));
        show("StringBuilder", () -> new StringBuilder().append(units, i, k));
        show("b.insert", () -> b.insert(i, t));
        show("b.insert", () -> b.insert(0, c).insert(1, i).insert(1, 7L).insert(0, 1f).insert(2, 2.0).insert(0, false));
        show("b.insert", () -> b.insert(k, units).insert(k, (Object) t));
        show("b.replace", () -> b.replace(i, j, u));
        show("b.delete", () -> b.delete(i, j));
        show("b.deleteCharAt", () -> b.deleteCharAt(i));
        show("b.charAt", () -> b.charAt(i));
        show("b.substring", () -> b.substring(i));
        show("b.substring", () -> b.substring(i, j));
        show("b.subSequence", () -> b.subSequence(i, j));
        show("b.indexOf", () -> b.indexOf(u) + " " + b.indexOf(u, i) + " " + b.lastIndexOf(u) + " "
                + b.lastIndexOf(u, j));
        show("b.setCharAt", () -> { b.setCharAt(i, c); return b; });
        show("b.setLength", () -> { b.setLength(j); b.ensureCapacity(i); b.setLength(j + 1); return b; });
        show("b.length", () -> b.length() + " " + b.isEmpty() + b.compareTo(new StringBuilder(s)));
        show("StringBuffer", () -> new StringBuffer(s).append(i).reverse().compareTo(new StringBuffer(k)
                .append(new StringBuffer())));
        StringTokenizer tokens = k == 0 ? new StringTokenizer(s) : k == 1 ? new StringTokenizer(s, ", ")
                : new StringTokenizer(s, "a,", k == 2);
        show("tokens.countTokens", () -> tokens.countTokens());
        show("tokens.nextToken", () -> tokens.nextToken());
        show("tokens.nextToken", () -> tokens.nextToken("b"));
        show("tokens.hasMoreTokens", () -> tokens.hasMoreTokens() + " " + tokens.hasMoreElements());
        show("tokens.nextElement", () -> tokens.nextElement());
        StringJoiner joiner = k < 2 ? new StringJoiner(u) : new StringJoiner(u, "[", "]");
        show("joiner.length", () -> joiner.length() + " " + joiner);
        show("joiner.setEmptyValue", () -> joiner.setEmptyValue(t));
        show("joiner.add", () -> joiner.add(s).add(t).merge(new StringJoiner("-", "<", ">").add("x").add(u)));
        show("Locale.getDefault", () -> Locale.ENGLISH + " " + Locale.UK + " " + Locale.CANADA + " "
                + (Locale.getDefault() != null));
        Locale.setDefault(Locale.US);
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 4; i++) round();
    }
}
