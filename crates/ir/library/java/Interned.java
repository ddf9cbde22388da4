// The strings that `intern` gives: the program's literals, and those that were interned earlier.

class Interned {
    private static final ArrayList<String> EARLIER = new ArrayList<>();

    static String of(String text) {
        for (int i = 0; Native.literal(i) != null; i++) {
            if (text.equals(Native.literal(i))) return Native.literal(i);
        }
        for (int i = 0; i < EARLIER.size(); i++) {
            if (text.equals(EARLIER.get(i))) return EARLIER.get(i);
        }
        EARLIER.add(text);
        return text;
    }
}
