// Locales that are accepted and ignored. Only those that write numbers and letters as the default does are offered.

public final class Locale {
    public static final Locale ROOT = new Locale("");
    public static final Locale ENGLISH = new Locale("en");
    public static final Locale US = new Locale("en_US");
    public static final Locale UK = new Locale("en_GB");
    public static final Locale CANADA = new Locale("en_CA");

    private final String tag;

    private Locale(String tag) { this.tag = tag; }

    public static Locale getDefault() { return US; }
    public static void setDefault(Locale ignored) {}
    public String toString() { return tag; }
}
