// A value that may be absent.

public final class Optional<T> {
    private final T content;

    private Optional(T content) { this.content = content; }
    public static <T> Optional<T> empty() { return new Optional<T>(null); }
    public static <T> Optional<T> of(T item) { return new Optional<T>(Objects.requireNonNull(item)); }
    public static <T> Optional<T> ofNullable(T item) { return new Optional<T>(item); }
    public boolean isPresent() { return content != null; }
    public boolean isEmpty() { return content == null; }
    public T orElse(T fallback) { return content != null ? content : fallback; }
    public T orElseGet(Supplier<? extends T> fallback) { return content != null ? content : fallback.get(); }
    public T orElseThrow() { return get(); }
    public int hashCode() { return Objects.hashCode(content); }
    public String toString() { return content == null ? "Optional.empty" : "Optional[" + content + "]"; }

    public T get() {
        if (content == null) throw new NoSuchElementException("No value present");
        return content;
    }

    public <X extends Throwable> T orElseThrow(Supplier<? extends X> failure) throws X {
        if (content == null) throw failure.get();
        return content;
    }

    public void ifPresent(Consumer<? super T> action) {
        if (content != null) action.accept(content);
    }

    public void ifPresentOrElse(Consumer<? super T> action, Runnable otherwise) {
        if (content != null) action.accept(content);
        else otherwise.run();
    }

    public Optional<T> filter(Predicate<? super T> test) {
        Objects.requireNonNull(test);
        return content == null || test.test(content) ? this : new Optional<T>(null);
    }

    public <U> Optional<U> map(Function<? super T, ? extends U> function) {
        Objects.requireNonNull(function);
        return new Optional<U>(content == null ? null : function.apply(content));
    }

    public <U> Optional<U> flatMap(Function<? super T, ? extends Optional<? extends U>> function) {
        Objects.requireNonNull(function);
        return new Optional<U>(content == null ? null : ((Optional<U>) function.apply(content)).content);
    }

    public Optional<T> or(Supplier<? extends Optional<? extends T>> fallback) {
        Objects.requireNonNull(fallback);
        return content != null ? this : new Optional<T>(((Optional<T>) fallback.get()).content);
    }

    public boolean equals(Object other) {
        return other instanceof Optional && Objects.equals(content, ((Optional<?>) other).content);
    }
}
