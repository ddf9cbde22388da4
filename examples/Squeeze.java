class Squeeze {
    // Keeps one space after each word, and drops the others.
    static String squeeze(String line) {
        StringBuilder kept = new StringBuilder();
        boolean afterWord = true;
        for (int i = 0; i < line.length(); i++) {
            char c = line.charAt(i);
            if (c != ' ') {
                kept.append(c);
                afterWord = true;
            } else if (afterWord) {
                kept.append(' ');
                afterWord = false;
            }
        }
        return kept.toString();
    }
}
