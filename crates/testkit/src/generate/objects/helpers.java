static int fuel = 60;

static void spend() {
    if (--fuel < 0) throw new IllegalStateException("out of fuel");
}

static void show(Object value) {
    System.out.println(value);
}

static int trace(int value) {
    System.out.print("<" + value + ">");
    return value;
}

static String clip(String text) {
    return text == null || text.length() < 24 ? text : text.substring(0, 24);
}

// The messages that are left out name variables and classes, in words that differ between JVMs.
static void report(Throwable thrown) {
    boolean isVague = thrown instanceof NullPointerException || thrown instanceof ClassCastException;
    show(thrown.getClass().getSimpleName() + (isVague ? "" : ": " + thrown.getMessage()));
    for (Throwable suppressed : thrown.getSuppressed()) report(suppressed);
    if (thrown instanceof Trouble && thrown.getCause() != null) report(thrown.getCause());
}

static int overloaded(long value) { return 1; }
static int overloaded(Integer value) { return 2; }
static int overloaded(Object value) { return 3; }
static int overloaded(CharSequence value) { return 4; }
static int overloaded(Collection<?> value) { return 5; }
static int overloaded(Shape value) { return 6; }

static int sum(int... values) {
    int total = values.length;
    for (int value : values) total += value;
    return total;
}

static <T extends Comparable<T>> T larger(T left, T right) {
    return left.compareTo(right) < 0 ? right : left;
}

static class Trouble extends RuntimeException {
    Trouble(String message) { super(message); }
    Trouble(String message, Throwable cause) { super(message, cause); }
}

static class DeepTrouble extends Trouble {
    final int code;
    DeepTrouble(int code) { super("deep"); this.code = code; }
    @Override public String getMessage() { return super.getMessage() + code; }
}

static class Refusal extends Exception {
    Refusal(String message) { super(message); }
}

static class Resource implements AutoCloseable {
    private final int number;
    Resource(int number) { this.number = trace(number); }
    public void close() {
        if (trace(number) % 3 == 0) throw new DeepTrouble(number);
    }
}

static class Cell<T> {
    T content;
    Cell(T content) { this.content = content; }
    <R> Cell<R> map(Function<T, R> change) { return new Cell<>(change.apply(content)); }
}

static class Countdown implements Iterable<Integer> {
    private int left;
    Countdown(int start) { left = start; }
    public Iterator<Integer> iterator() {
        return new Iterator<Integer>() {
            public boolean hasNext() { return left > 0; }
            public Integer next() { return left--; }
        };
    }
}

