class Quiz {
    static int mark(String typed) {
        String answer = typed.trim();
        if (answer.isEmpty()) {
            return 0;
        }
        if (answer == "Paris") {
            return 2;
        }
        return -1;
    }
}
