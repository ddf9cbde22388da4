// Regular expressions, compiled to a list of steps that Matcher follows.

public final class Pattern {
    public static final int CASE_INSENSITIVE = 2;
    public static final int MULTILINE = 8;
    public static final int DOTALL = 32;

    private final String regex;
    final RegexCompiler program;

    private Pattern(String regex, int flags) {
        this.regex = regex;
        program = new RegexCompiler(regex, flags);
    }

    public static Pattern compile(String regex) { return new Pattern(regex, 0); }
    public static Pattern compile(String regex, int flags) { return new Pattern(regex, flags); }
    public static boolean matches(String regex, CharSequence text) { return compile(regex).matcher(text).matches(); }
    public static String quote(String text) { return "\\Q" + text.replace("\\E", "\\E\\\\E\\Q") + "\\E"; }
    public Matcher matcher(CharSequence text) { return new Matcher(this, text.toString()); }
    public String[] split(CharSequence text) { return split(text, 0); }
    public String[] split(CharSequence text, int limit) {
        return Texts.split(text.toString(), "", matcher(text), limit);
    }
    public String pattern() { return regex; }
    public String toString() { return regex; }
}

class RegexStep {
    static final int UNITS = 0, CHOICE = 1, JUMP = 2, OPEN = 3, CLOSE = 4, LOOP = 5, AGAIN = 6, ANCHOR = 7;
    static final int REFERENCE = 8, AHEAD = 9, BEHIND = 10, ATOMIC = 11, DONE = 12, ARRIVE = 13, ACCEPT = 14;
    static final int MANY = Integer.MAX_VALUE;

    final int kind;
    // This is a distance to another step, a group's number or an anchor's letter, depending on the kind.
    int operand;
    int least = 1;
    int most = 1;
    boolean isLazy;
    boolean isPossessive;
    boolean isNegated;
    boolean ignoresCase;
    UnitSet set;

    RegexStep(int kind, int operand) {
        this.kind = kind;
        this.operand = operand;
    }
}

class UnitSet {
    // Each pair of characters is the first and the last of a range.
    String ranges;
    boolean isNegated;
    boolean ignoresCase;
    boolean knowsOnlyAscii;
    UnitSet firstMember;
    UnitSet nextMember;
    UnitSet intersected;

    UnitSet(String ranges, boolean isNegated, boolean ignoresCase) {
        this.ranges = ranges;
        this.isNegated = isNegated;
        this.ignoresCase = ignoresCase;
    }

    boolean has(char c) {
        if (c > 127 && (knowsOnlyAscii || Character.isSurrogate(c))) Native.unsupported();
        int twin = ignoresCase ? otherCase(c) : c;
        boolean found = false;
        for (int i = 0; !found && i < Native.length(ranges); i += 2) {
            char first = Native.unit(ranges, i);
            char last = Native.unit(ranges, i + 1);
            found = c >= first && c <= last || twin >= first && twin <= last;
        }
        for (UnitSet member = firstMember; !found && member != null; member = member.nextMember) found = member.has(c);
        return (found && (intersected == null || intersected.has(c))) != isNegated;
    }

    static int otherCase(char c) { return c >= 'a' && c <= 'z' ? c - 32 : c >= 'A' && c <= 'Z' ? c + 32 : c; }
}
