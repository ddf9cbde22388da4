// The exception of java.util.regex.

public class PatternSyntaxException extends IllegalArgumentException {
    public PatternSyntaxException(String description, String pattern, int index) {
        super(description + (index < 0 ? "" : " near index " + index) + "\n" + pattern
                + (index >= 0 && index < pattern.length() ? "\n" + " ".repeat(index) + "^" : ""));
    }
}
