// Reads a regular expression and lays it out as steps.

class RegexCompiler {
    static final String LINE_ENDS = "\n\n\r\r\205\205" + (char) 0x2028 + (char) 0x2029;

    RegexStep[] steps = new RegexStep[8];
    int stepCount;
    int groupCount;
    private final String regex;
    private int flags;
    private int at;
    private int depth;

    RegexCompiler(String regex, int flags) {
        if ((flags & ~(Pattern.CASE_INSENSITIVE | Pattern.MULTILINE | Pattern.DOTALL)) != 0) Native.unsupported();
        this.regex = regex.contains("\\Q") ? unquote(regex) : regex;
        this.flags = flags;
        alternatives();
        if (peek() >= 0) throw error("Unmatched closing ')'", at - 1);
        add(RegexStep.ACCEPT, 0);
    }

    // Rewrites the text between \Q and \E with a backslash before each symbol.
    private static String unquote(String regex) {
        StringBuilder result = new StringBuilder();
        boolean isQuoted = false;
        for (int i = 0; i < regex.length(); i++) {
            char c = regex.charAt(i);
            if (regex.startsWith(isQuoted ? "\\E" : "\\Q", i)) {
                isQuoted = !isQuoted;
                i++;
                continue;
            }
            if (isQuoted && c < 128 && !Character.isLetterOrDigit(c)) result.append('\\');
            result.append(c);
            if (!isQuoted && c == '\\' && i + 1 < regex.length()) result.append(regex.charAt(++i));
        }
        return result.toString();
    }

    private int peek() { return at < Native.length(regex) ? Native.unit(regex, at) : -1; }
    private boolean atDigit() { return peek() >= '0' && peek() <= '9'; }
    private boolean isOn(int flag) { return (flags & flag) != 0; }
    private UnitSet setOf(String ranges, boolean not) {
        return new UnitSet(ranges, not, isOn(Pattern.CASE_INSENSITIVE));
    }
    private RuntimeException error(String problem, int index) {
        return new PatternSyntaxException(problem, regex, index);
    }
    private RegexStep add(int kind, int operand) { return insert(stepCount, kind, operand); }

    private boolean take(char c) {
        if (peek() != c) return false;
        at++;
        return true;
    }

    // Jumps are relative, so a step can be put in front of a finished part.
    private RegexStep insert(int place, int kind, int operand) {
        if (stepCount == steps.length) {
            RegexStep[] longer = new RegexStep[2 * stepCount];
            for (int i = 0; i < stepCount; i++) longer[i] = steps[i];
            steps = longer;
        }
        for (int i = stepCount++; i > place; i--) steps[i] = steps[i - 1];
        steps[place] = new RegexStep(kind, operand);
        return steps[place];
    }

    private RegexStep enclose(int start, int opening, int closing) {
        add(closing, stepCount + 1 - start);
        return insert(start, opening, stepCount + 1 - start);
    }

    private void alternatives() {
        int start = stepCount;
        sequence();
        while (take('|')) {
            insert(start, RegexStep.CHOICE, stepCount + 2 - start);
            int jump = stepCount;
            add(RegexStep.JUMP, 0);
            sequence();
            steps[jump].operand = stepCount - jump;
        }
    }

    private void sequence() {
        while (peek() >= 0 && peek() != '|' && peek() != ')') {
            int start = stepCount;
            boolean isGroup = peek() == '(';
            atom();
            count(start, !isGroup && steps[start].kind == RegexStep.UNITS);
        }
    }

    private void atom() {
        char c = regex.charAt(at++);
        if (c == '*' || c == '+' || c == '?') throw error("Dangling meta character '" + c + "'", at - 1);
        if (c == '{' && !atDigit()) throw error("Illegal repetition", at);
        if (c == '{' || Character.isSurrogate(c)) Native.unsupported();
        if (c == '(') {
            group();
        } else if (c == '^' || c == '$') {
            add(RegexStep.ANCHOR, isOn(Pattern.MULTILINE) ? c : c == '^' ? 'A' : 'Z');
        } else if (c == '\\' && "bBAzZ".indexOf(peek()) >= 0) {
            add(RegexStep.ANCHOR, regex.charAt(at++));
        } else if (c == '\\' && atDigit() && peek() != '0') {
            add(RegexStep.REFERENCE, regex.charAt(at++) - '0').ignoresCase = isOn(Pattern.CASE_INSENSITIVE);
            if (atDigit() && groupCount > 9) Native.unsupported();
        } else {
            UnitSet set = c == '[' ? bracket() : c == '\\' ? namedSet() : null;
            if (c == '.') set = setOf(isOn(Pattern.DOTALL) ? "" : LINE_ENDS, true);
            if (set == null) set = setOf(String.valueOf(c == '\\' ? escaped() : c).repeat(2), false);
            add(RegexStep.UNITS, 0).set = set;
        }
    }

    private void count(int start, boolean isOneUnit) {
        int least = peek() == '+' ? 1 : 0;
        int most = peek() == '?' ? 1 : RegexStep.MANY;
        if (take('{')) {
            if (!atDigit()) throw error("Illegal repetition", at);
            least = number();
            if (!take(',')) most = least;
            else if (atDigit()) most = number();
            if (!take('}')) throw error("Unclosed counted closure", at);
            if (most < least) throw error("Illegal repetition range", at - 1);
        } else if (!take('*') && !take('+') && !take('?')) {
            return;
        }
        // A possessive count gives nothing back, neither a whole round nor part of one.
        if (peek() == '+' && !isOneUnit) enclose(start, RegexStep.ATOMIC, RegexStep.DONE);
        RegexStep step = isOneUnit ? steps[start] : enclose(start, RegexStep.LOOP, RegexStep.AGAIN);
        step.least = least;
        step.most = most;
        step.isLazy = take('?');
        step.isPossessive = !step.isLazy && take('+');
        if (step.isPossessive && !isOneUnit) enclose(start, RegexStep.ATOMIC, RegexStep.DONE);
    }

    private int number() {
        int start = at;
        while (atDigit()) at++;
        if (at - start > 9) Native.unsupported();
        return Integer.parseInt(regex.substring(start, at));
    }

    private void group() {
        int start = stepCount;
        int outerFlags = flags;
        int kind = RegexStep.OPEN;
        boolean isNegated = false;
        if (take('?')) {
            boolean looksBack = take('<');
            isNegated = take('!');
            if (isNegated || take('=')) kind = looksBack ? RegexStep.BEHIND : RegexStep.AHEAD;
            else if (looksBack) Native.unsupported();
            else if (take('>')) kind = RegexStep.ATOMIC;
            else if (inlineFlags()) kind = RegexStep.JUMP;
            else return;
        }
        int number = kind == RegexStep.OPEN ? ++groupCount : 0;
        if (++depth > 50) Native.unsupported();
        alternatives();
        depth--;
        flags = outerFlags;
        if (!take(')')) throw error("Unclosed group", at);
        if (kind == RegexStep.OPEN) {
            insert(start, RegexStep.OPEN, number);
            add(RegexStep.CLOSE, number);
        } else if (kind != RegexStep.JUMP) {
            int reach = kind == RegexStep.BEHIND ? reach(start) : 0;
            RegexStep step = enclose(start, kind, kind == RegexStep.BEHIND ? RegexStep.ARRIVE : RegexStep.DONE);
            step.isNegated = isNegated;
            step.most = reach;
        }
    }

    // Tells whether a body follows, as in (?i:x), rather than the flags holding from here on, as in (?i).
    private boolean inlineFlags() {
        boolean turnsOn = true;
        while (!take(':')) {
            if (take(')')) {
                if ("*+?{".indexOf(peek()) >= 0) Native.unsupported();
                return false;
            }
            if ("duxUc".indexOf(peek()) >= 0) Native.unsupported();
            int flag = take('i') ? Pattern.CASE_INSENSITIVE : take('m') ? Pattern.MULTILINE
                    : take('s') ? Pattern.DOTALL : 0;
            if (flag != 0) flags = turnsOn ? flags | flag : flags & ~flag;
            else if (turnsOn && take('-')) turnsOn = false;
            else throw error("Unknown inline modifier", at);
        }
        return true;
    }

    // Bounds how far back a look-behind can begin.
    private int reach(int start) {
        int reach = 0;
        for (int i = start; i < stepCount; i++) {
            RegexStep step = steps[i];
            if (step.kind == RegexStep.LOOP || step.kind == RegexStep.REFERENCE) Native.unsupported();
            if (step.most > 9999) Native.unsupported();
            if (step.kind == RegexStep.UNITS) reach += step.most;
        }
        return reach;
    }

    private UnitSet bracket() {
        if (++depth > 50) Native.unsupported();
        UnitSet whole = setOf("", take('^'));
        UnitSet part = whole;
        int start = at;
        while (at == start || !take(']')) {
            if (regex.startsWith("&&", at)) {
                if (at == start || regex.startsWith("&&]", at) || regex.startsWith("&&&", at)) Native.unsupported();
                at += 2;
                part.intersected = setOf("", false);
                part = part.intersected;
            }
            boolean isEscape = take('\\');
            UnitSet member = isEscape ? namedSet() : take('[') ? bracket() : null;
            if (member != null) {
                member.nextMember = part.firstMember;
                part.firstMember = member;
                continue;
            }
            char first = isEscape ? escaped() : bracketUnit();
            char last = first;
            if (!regex.startsWith("-]", at) && !regex.startsWith("-[", at) && take('-')) {
                boolean endsInEscape = take('\\');
                if (endsInEscape && namedSet() != null) throw error("Illegal character range", at - 1);
                last = endsInEscape ? escaped() : bracketUnit();
                if (last < first) throw error("Illegal character range", at - 1);
            }
            part.ranges = part.ranges + first + last;
        }
        depth--;
        return whole;
    }

    private char bracketUnit() {
        if (peek() < 0) throw error("Unclosed character class", at - 1);
        return regex.charAt(at++);
    }

    // Reads what follows a backslash if it names a set, and otherwise gives null.
    private UnitSet namedSet() {
        int c = peek();
        if ("dswpDSWP".indexOf(c) < 0) return null;
        at++;
        String name = String.valueOf((char) Character.toLowerCase(c));
        boolean isUnicode = false;
        if (name.equals("p")) {
            int close = regex.indexOf('}', at);
            if (!take('{') || close < 0) Native.unsupported();
            name = regex.substring(at, close);
            at = close + 1;
            isUnicode = name.length() < 3;
        }
        UnitSet set = setOf(rangesOf(name), c < 'a');
        set.knowsOnlyAscii = isUnicode;
        return set;
    }

    private static String rangesOf(String name) {
        if (name.equals("s") || name.equals("Space")) return "  \t\r";
        if (name.equals("d") || name.equals("Digit") || name.equals("N") || name.equals("Nd")) return "09";
        if (name.equals("w")) return "azAZ09__";
        if (name.equals("Alpha") || name.equals("L")) return "azAZ";
        if (name.equals("Lower") || name.equals("Ll")) return "az";
        if (name.equals("Upper") || name.equals("Lu")) return "AZ";
        if (name.equals("Alnum")) return "azAZ09";
        if (name.equals("Punct")) return "!/:@[`{~";
        if (name.equals("XDigit")) return "09afAF";
        if (name.equals("Blank")) return "  \t\t";
        if (name.equals("Graph")) return "!~";
        if (name.equals("Print")) return " ~";
        if (name.equals("Cntrl")) return "\0\37\177\177";
        if (!name.equals("ASCII")) Native.unsupported();
        return "\0\177";
    }

    private char escaped() {
        if (peek() < 0) throw error("Unexpected internal error", at);
        char c = regex.charAt(at++);
        int control = "tnrfae".indexOf(c);
        if (control >= 0) return "\t\n\r\f\7\33".charAt(control);
        if (c > 127 || !Character.isLetterOrDigit(c)) return c;
        if ("0chHvVRXGkN".indexOf(c) >= 0 || c == 'x' && peek() == '{') Native.unsupported();
        if (c != 'x' && c != 'u') throw error("Illegal/unsupported escape sequence", at - 1);
        int code = 0;
        for (int left = c == 'x' ? 2 : 4; left > 0; left--) {
            int digit = Character.digit(peek(), 16);
            if (digit < 0) throw error("Illegal " + (c == 'x' ? "hexadecimal" : "Unicode") + " escape sequence", at);
            code = code * 16 + digit;
            at++;
        }
        return (char) code;
    }
}
