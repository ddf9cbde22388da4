// One % field of a format, as read by String.format and printf.

class FormatField {
    private static final String FLAGS = "-#+ 0,(<";

    private final String format;
    private final int start;
    private int end;
    private int index;
    private String flags = "";
    private int width;
    private int precision = -1;
    private char letter;
    private char conversion;
    private FormatField following;

    // The whole format is checked before anything is written, but a bad value is only noticed in its turn.
    static void format(StringBuilder out, String format, Object[] values) {
        int done = 0;
        int ordinary = 0;
        int chosen = -1;
        for (FormatField field = parse(format); field != null; field = field.following) {
            out.put(format, done, field.start);
            done = field.end;
            if (field.conversion == 'n' || field.conversion == '%') {
                out.append(field.pad(field.conversion == 'n' ? "\n" : "%"));
                continue;
            }
            if (!field.has('<')) chosen = field.index > 0 ? field.index - 1 : ordinary++;
            if (chosen < 0 || values != null && chosen >= values.length) {
                throw new MissingFormatArgumentException(field.written());
            }
            String text = field.convert(values == null ? null : values[chosen]);
            out.append(field.pad(field.letter == field.conversion ? text : text.toUpperCase()));
        }
        out.put(format, done, format.length());
    }

    // The text before a bad value is printed all the same.
    static void print(Printer<?> printer, String format, Object[] values) {
        StringBuilder text = new StringBuilder();
        try {
            format(text, format, values);
        } finally {
            printer.print(text.toString());
        }
    }

    private static FormatField parse(String format) {
        FormatField first = null;
        FormatField last = null;
        for (int at = format.indexOf('%', 0); at >= 0; at = format.indexOf('%', last.end)) {
            FormatField field = new FormatField(format, at);
            if (last == null) first = field;
            else last.following = field;
            last = field;
        }
        return first;
    }

    private FormatField(String format, int start) {
        this.format = format;
        this.start = start;
        end = start + 1;
        int number = readNumber();
        if (number >= 0 && peek() == '$') {
            if (number == 0) Native.unsupported();
            index = number;
            end++;
        } else {
            end = start + 1;
        }
        int flagsStart = end;
        while (peek() < 'A' && FLAGS.indexOf(peek(), 0) >= 0) end++;
        String given = end == flagsStart ? "" : format.substring(flagsStart, end);
        width = readNumber();
        if (peek() == '.') {
            end++;
            precision = readNumber();
            if (precision < 0) throw unknown(format.charAt(start + 1));
        }
        letter = peek();
        end++;
        if (letter != '%' && (letter > 'z' || !Character.isLetter(letter))) {
            throw unknown(start + 1 < format.length() ? format.charAt(start + 1) : '%');
        }
        if (!given.isEmpty()) setFlags(given);
        conversion = Character.toLowerCase(letter);
        if ("dsfn%cxbegohSCXBEGH".indexOf(letter, 0) < 0) {
            if ("at".indexOf(conversion) >= 0) Native.unsupported();
            throw unknown(letter);
        }
        if (precision >= 0 || width >= 0 || !given.isEmpty()) check();
    }

    private char peek() { return end < Native.length(format) ? Native.unit(format, end) : '?'; }
    private boolean has(char flag) { return Native.length(flags) > 0 && flags.indexOf(flag, 0) >= 0; }
    private static RuntimeException unknown(char c) { return new UnknownFormatConversionException(String.valueOf(c)); }

    private int readNumber() {
        int number = -1;
        for (char c = peek(); c >= '0' && c <= '9'; c = peek()) {
            if (number > 9999999) Native.unsupported();
            number = Math.max(number, 0) * 10 + c - '0';
            end++;
        }
        return number;
    }

    // Messages list the flags in a fixed order, however they were written.
    private void setFlags(String given) {
        for (int i = 1; i < given.length(); i++) {
            if (given.indexOf(given.charAt(i)) < i) throw new DuplicateFormatFlagsException(given.substring(i, i + 1));
        }
        if (given.length() == 1) flags = given;
        for (int i = 0; flags.length() < given.length(); i++) {
            if (given.indexOf(FLAGS.charAt(i)) >= 0) flags += FLAGS.charAt(i);
        }
    }

    private String written() {
        return "%" + flags + (index > 0 && !has('<') && letter != '%' ? index + "$" : "")
                + (width < 0 ? "" : "" + width) + (precision < 0 ? "" : "." + precision) + letter;
    }

    private RuntimeException badFlags() {
        if (letter == conversion) return new IllegalFormatFlagsException(flags);
        return new IllegalFormatFlagsException(has('-') ? "-^" + flags.substring(1) : "^" + flags);
    }

    private void check() {
        boolean isNumber = "dfxego".indexOf(conversion) >= 0;
        if (precision >= 0 && "cn%".indexOf(conversion) >= 0) throw new IllegalFormatPrecisionException(precision);
        if (conversion == 'n' && width >= 0) throw new IllegalFormatWidthException(width);
        if (conversion == 'n' || conversion == '%' && !flags.isEmpty() && !flags.equals("-")) throw badFlags();
        if (conversion == 'c') forbid("#+ 0,(");
        if (conversion == 'b' || conversion == 'h') forbid("#");
        if (width < 0 && (has('-') || isNumber && has('0'))) throw new MissingFormatWidthException(written());
        if (!isNumber) forbid("+ 0,(");
        if (has('+') && has(' ') || has('-') && has('0')) throw badFlags();
        if (precision >= 0 && "dxo".indexOf(conversion) >= 0) throw new IllegalFormatPrecisionException(precision);
        if (conversion != 'f' && isNumber) forbid(conversion == 'd' || conversion == 'g' ? "#" : ",");
    }

    private void forbid(String banned) {
        for (int i = 0; i < Native.length(flags); i++) {
            if (banned.indexOf(flags.charAt(i)) >= 0) {
                throw new FormatFlagsConversionMismatchException(flags.substring(i, i + 1), conversion);
            }
        }
    }

    private String convert(Object value) {
        if (conversion == 'b') return clip(value instanceof Boolean ? value.toString() : String.valueOf(value != null));
        if (conversion == 's') forbid("#");
        if (conversion == 's' || value == null) return clip(String.valueOf(value));
        if (conversion == 'h') return clip(Integer.toHexString(value.hashCode()));
        if (conversion == 'f' || conversion == 'e' || conversion == 'g') {
            if (value instanceof Double || value instanceof Float) return real(((Number) value).doubleValue());
        } else if (conversion == 'c' && value instanceof Character) {
            return value.toString();
        } else if (value instanceof Integer) {
            return whole(((Integer) value).value, 0xffffffffL);
        } else if (value instanceof Long && conversion != 'c') {
            return whole(((Long) value).value, -1L);
        } else if (value instanceof Short || value instanceof Byte) {
            return whole(((Number) value).longValue(), value instanceof Short ? 0xffff : 0xff);
        }
        throw new IllegalFormatConversionException(conversion, value.getClass());
    }

    private String whole(long value, long mask) {
        if (conversion == 'c') {
            if (value < 0 || value > 0x10ffff) throw new IllegalFormatCodePointException((int) value);
            return Character.toString((int) value);
        }
        if (conversion == 'd') return signed(value < 0, String.valueOf(value).substring(value < 0 ? 1 : 0), true);
        if (has('(')) forbid("(");
        forbid("+ ");
        String prefix = !has('#') ? "" : conversion == 'x' ? "0x" : "0";
        return fill(prefix, Digits.unsigned(value & mask, conversion == 'x' ? 16 : 8), "");
    }

    private String real(double value) {
        if (value != value) return "NaN";
        if (Double.isInfinite(value)) return signed(value < 0, "Infinity", false);
        int places = precision < 0 ? 6 : precision;
        double size = Math.abs(value);
        String digits = conversion == 'g' ? general(size, Math.max(places, 1)) : digits(size, places, conversion == 'f');
        if (places == 0 && has('#')) digits = conversion == 'f' ? digits + "." : digits.replace("e", ".e");
        return signed(value < 0 || 1 / value < 0, digits, true);
    }

    private static String digits(double size, int places, boolean isFixed) {
        char[] cells = new char[330 + places];
        return String.of(cells, 0, isFixed ? Native.printFixed(cells, size, places) : Native.printExponent(cells, size, places));
    }

    // The form is chosen by the size of the rounded number.
    private static String general(double size, int figures) {
        String scientific = digits(size, figures - 1, false);
        int exponent = Integer.parseInt(scientific.substring(scientific.indexOf('e') + 1));
        return exponent < -4 || exponent >= figures ? scientific : digits(size, figures - 1 - exponent, true);
    }

    private String signed(boolean isNegative, String digits, boolean isFinite) {
        if (flags.isEmpty()) return isNegative ? "-" + digits : digits;
        if (isFinite && has(',') && digits.indexOf('e') < 0) {
            int point = digits.indexOf('.');
            for (int at = (point < 0 ? digits.length() : point) - 3; at > 0; at -= 3) {
                digits = digits.substring(0, at) + "," + digits.substring(at);
            }
        }
        String prefix = isNegative ? (has('(') ? "(" : "-") : has('+') ? "+" : isFinite && has(' ') ? " " : "";
        String suffix = isNegative && has('(') ? ")" : "";
        return isFinite ? fill(prefix, digits, suffix) : prefix + digits + suffix;
    }

    private String fill(String prefix, String digits, String suffix) {
        int zeros = has('0') ? width - prefix.length() - digits.length() - suffix.length() : 0;
        return prefix + "0".repeat(Math.max(zeros, 0)) + digits + suffix;
    }

    private String clip(String text) {
        return precision >= 0 && precision < text.length() ? text.substring(0, precision) : text;
    }

    private String pad(String text) {
        if (width <= text.length()) return text;
        String spaces = " ".repeat(width - text.length());
        return has('-') ? text + spaces : spaces + text;
    }
}
