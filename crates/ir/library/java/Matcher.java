// Follows the steps of a pattern over a text, going back to the latest choice whenever one fails.

public final class Matcher {
    private final Pattern pattern;
    private final RegexStep[] steps;
    private final int[] starts;
    private final int[] ends;
    // These hold where each open group began, and the count and the place of each loop's current round.
    private final int[] openedAt;
    private final int[] rounds;
    private final int[] roundStarts;
    private String text;
    private boolean hasMatch;
    private boolean mustReachEnd;
    private int lookBehindGoal;
    private int searchFrom;
    private int appended;

    Matcher(Pattern pattern, String text) {
        this.pattern = pattern;
        this.text = text;
        steps = pattern.program.steps;
        starts = new int[pattern.program.groupCount + 1];
        ends = new int[starts.length];
        openedAt = new int[starts.length];
        rounds = new int[steps.length];
        roundStarts = new int[steps.length];
        reset();
    }

    public Pattern pattern() { return pattern; }
    public int groupCount() { return starts.length - 1; }
    public boolean matches() { return search(0, 0, true); }
    public boolean lookingAt() { return search(0, 0, false); }
    public boolean find() { return search(searchFrom, text.length(), false); }
    public int start() { return start(0); }
    public int end() { return end(0); }
    public String group() { return group(0); }
    public int start(int group) { return starts[checked(group, "No match available")]; }
    public int end(int group) { return ends[checked(group, "No match available")]; }
    public String replaceAll(String replacement) { return replace(replacement, true); }
    public String replaceFirst(String replacement) { return replace(replacement, false); }
    public static String quoteReplacement(String text) { return text.replace("\\", "\\\\").replace("$", "\\$"); }

    public String group(int group) {
        return starts[checked(group, "No match found")] < 0 ? null : text.substring(starts[group], ends[group]);
    }

    public boolean find(int from) {
        if (from < 0 || from > text.length()) throw new IndexOutOfBoundsException("Illegal start index");
        return reset().search(from, text.length(), false);
    }

    public Matcher reset() {
        hasMatch = false;
        searchFrom = 0;
        appended = 0;
        return this;
    }

    public Matcher reset(CharSequence text) {
        this.text = text.toString();
        return reset();
    }

    public Matcher appendReplacement(StringBuilder out, String replacement) { return substitute(out, replacement); }
    public Matcher appendReplacement(StringBuffer out, String replacement) { return substitute(out, replacement); }
    public StringBuilder appendTail(StringBuilder out) { return out.append(text.substring(appended)); }
    public StringBuffer appendTail(StringBuffer out) { return out.append(text.substring(appended)); }

    private int checked(int group, String complaint) {
        if (!hasMatch) throw new IllegalStateException(complaint);
        if (group < 0 || group >= starts.length) throw new IndexOutOfBoundsException("No group " + group);
        return group;
    }

    private String replace(String replacement, boolean all) {
        if (!reset().find()) return text;
        StringBuilder out = new StringBuilder();
        do {
            substitute(out, replacement);
        } while (all && find());
        return appendTail(out).toString();
    }

    private Matcher substitute(EditableText<?> out, String replacement) {
        out.put(text, appended, start());
        appended = ends[0];
        int length = replacement.length();
        for (int i = 0; i < length; i++) {
            char c = Native.unit(replacement, i);
            if (c == '\\' && ++i == length) throw new IllegalArgumentException("character to be escaped is missing");
            if (c != '$') {
                out.append(Native.unit(replacement, i));
                continue;
            }
            if (++i == length) throw new IllegalArgumentException("Illegal group reference: group index is missing");
            if (replacement.charAt(i) == '{') Native.unsupported();
            int group = replacement.charAt(i) - '0';
            if (group < 0 || group > 9) throw new IllegalArgumentException("Illegal group reference");
            // A further digit belongs to the number only if there are that many groups.
            while (i + 1 < length) {
                int digit = replacement.charAt(i + 1) - '0';
                if (digit < 0 || digit > 9 || group * 10 + digit > groupCount()) break;
                group = group * 10 + digit;
                i++;
            }
            if (start(group) >= 0) out.put(text, starts[group], ends[group]);
        }
        return this;
    }

    // Looks for a match that begins anywhere from first to last.
    boolean search(int first, int last, boolean mustReachEnd) {
        this.mustReachEnd = mustReachEnd;
        for (int group = 0; group < starts.length; group++) {
            starts[group] = -1;
            ends[group] = -1;
        }
        // As in Java, a search from beyond the end leaves a match whose groups are all unset.
        if (first <= last) hasMatch = false;
        for (int at = first; at <= last; at++) {
            int end = run(0, at);
            if (end < 0) continue;
            hasMatch = true;
            starts[0] = at;
            ends[0] = end;
            searchFrom = Math.max(end, at + 1);
            return true;
        }
        return false;
    }

    // Gives the end of the match that continues with this step at this place, or -1.
    private int run(int index, int at) {
        while (at >= 0) {
            RegexStep step = steps[index];
            int kind = step.kind;
            if (kind == RegexStep.UNITS) {
                if (step.least != 1 || step.most != 1) return repeatUnit(step, index + 1, at);
                if (at == Native.length(text) || !step.set.has(Native.unit(text, at++))) return -1;
                index++;
            } else if (kind == RegexStep.ACCEPT) {
                return mustReachEnd && at < Native.length(text) ? -1 : at;
            } else if (kind == RegexStep.CHOICE || kind == RegexStep.JUMP) {
                int end = kind == RegexStep.CHOICE ? run(index + 1, at) : -1;
                if (end >= 0) return end;
                index += step.operand;
            } else if (kind == RegexStep.OPEN || kind == RegexStep.CLOSE) {
                return mark(step, index + 1, at);
            } else if (kind == RegexStep.LOOP) {
                return repeatGroup(index, at, 0);
            } else if (kind == RegexStep.AGAIN) {
                index -= step.operand;
                // A round that matched nothing would repeat for ever.
                if (at > roundStarts[index]) return repeatGroup(index, at, rounds[index]);
                index += step.operand + 1;
            } else if (kind == RegexStep.ANCHOR) {
                if (!holds(step.operand, at)) return -1;
                index++;
            } else if (kind == RegexStep.REFERENCE) {
                at = repeatCapture(step, at);
                index++;
            } else if (kind == RegexStep.DONE || kind == RegexStep.ARRIVE) {
                return kind == RegexStep.DONE || at == lookBehindGoal ? at : -1;
            } else {
                int end = kind == RegexStep.BEHIND ? lookBehind(index, at) : run(index + 1, at);
                if ((end >= 0) == step.isNegated) return -1;
                if (kind == RegexStep.ATOMIC) at = end;
                index += step.operand;
            }
        }
        return -1;
    }

    private int repeatUnit(RegexStep step, int rest, int start) {
        int limit = start + Math.min(step.most, Native.length(text) - start);
        int at = start;
        while (true) {
            int end = step.isLazy && at - start >= step.least ? run(rest, at) : -1;
            if (end >= 0) return end;
            if (at == limit || !step.set.has(Native.unit(text, at))) break;
            at++;
        }
        for (; !step.isLazy && at - start >= step.least; at--) {
            int end = run(rest, at);
            if (end >= 0 || step.isPossessive) return end;
        }
        return -1;
    }

    private int repeatGroup(int index, int at, int done) {
        RegexStep loop = steps[index];
        boolean mayLeave = done >= loop.least;
        int end = loop.isLazy && mayLeave ? run(index + loop.operand, at) : -1;
        if (end < 0 && done < loop.most) {
            int oldRounds = rounds[index];
            int oldStart = roundStarts[index];
            rounds[index] = done + 1;
            roundStarts[index] = at;
            end = run(index + 1, at);
            rounds[index] = oldRounds;
            roundStarts[index] = oldStart;
        }
        return end < 0 && !loop.isLazy && mayLeave ? run(index + loop.operand, at) : end;
    }

    private int mark(RegexStep step, int rest, int at) {
        int group = step.operand;
        int oldOpening = openedAt[group];
        int oldStart = starts[group];
        int oldEnd = ends[group];
        if (step.kind == RegexStep.OPEN) {
            openedAt[group] = at;
        } else {
            starts[group] = oldOpening;
            ends[group] = at;
        }
        int end = run(rest, at);
        if (end < 0) {
            openedAt[group] = oldOpening;
            starts[group] = oldStart;
            ends[group] = oldEnd;
        }
        return end;
    }

    private int repeatCapture(RegexStep step, int at) {
        int group = step.operand;
        if (group > groupCount() || starts[group] < 0) return -1;
        for (int i = starts[group]; i < ends[group]; i++) {
            int c = unitAt(at++);
            if (c != unitAt(i) && !(step.ignoresCase && c == UnitSet.otherCase(text.charAt(i)))) return -1;
        }
        return at;
    }

    private int lookBehind(int index, int at) {
        int outerGoal = lookBehindGoal;
        lookBehindGoal = at;
        int end = -1;
        for (int from = at; end < 0 && from >= 0 && at - from <= steps[index].most; from--) end = run(index + 1, from);
        lookBehindGoal = outerGoal;
        return end;
    }

    private boolean holds(int anchor, int at) {
        int left = text.length() - at;
        if (anchor == 'A') return at == 0;
        if (anchor == 'z') return left == 0;
        if (anchor == 'b' || anchor == 'B') return (isWordAt(at - 1) != isWordAt(at)) == (anchor == 'b');
        if (unitAt(at - 1) == '\r' && unitAt(at) == '\n') return false;
        if (anchor == '^') return left > 0 && (at == 0 || isLineEndAt(at - 1));
        if (anchor == '$' || left < 2) return left == 0 || isLineEndAt(at);
        return left == 2 && text.endsWith("\r\n");
    }

    private int unitAt(int at) { return at >= 0 && at < Native.length(text) ? Native.unit(text, at) : -1; }
    private boolean isWordAt(int at) { return unitAt(at) == '_' || Character.isLetterOrDigit(unitAt(at)); }
    private boolean isLineEndAt(int at) { return RegexCompiler.LINE_ENDS.indexOf(unitAt(at)) >= 0; }
}
