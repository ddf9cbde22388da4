// The interfaces that lambdas and method references most often stand for.

public interface Function<T, R> {
    R apply(T argument);
    default <V> Function<T, V> andThen(Function<? super R, ? extends V> then) { return x -> then.apply(apply(x)); }
    default <V> Function<V, R> compose(Function<? super V, ? extends T> inner) { return x -> apply(inner.apply(x)); }
    static <T> Function<T, T> identity() { return x -> x; }
}

public interface BiFunction<T, U, R> {
    R apply(T a, U b);

    default <V> BiFunction<T, U, V> andThen(Function<? super R, ? extends V> then) {
        return (a, b) -> then.apply(apply(a, b));
    }
}

public interface UnaryOperator<T> extends Function<T, T> {
    static <T> UnaryOperator<T> identity() { return x -> x; }
}

public interface BinaryOperator<T> extends BiFunction<T, T, T> {
    static <T> BinaryOperator<T> minBy(Comparator<? super T> by) { return (a, b) -> by.compare(a, b) <= 0 ? a : b; }
    static <T> BinaryOperator<T> maxBy(Comparator<? super T> by) { return (a, b) -> by.compare(a, b) >= 0 ? a : b; }
}

public interface Predicate<T> {
    boolean test(T argument);
    default Predicate<T> and(Predicate<? super T> other) { return x -> test(x) && other.test(x); }
    default Predicate<T> or(Predicate<? super T> other) { return x -> test(x) || other.test(x); }
    default Predicate<T> negate() { return x -> !test(x); }
    static <T> Predicate<T> not(Predicate<? super T> other) { return x -> !other.test(x); }
    static <T> Predicate<T> isEqual(Object target) { return x -> Objects.equals(target, x); }
}

public interface BiPredicate<T, U> {
    boolean test(T a, U b);
    default BiPredicate<T, U> and(BiPredicate<? super T, ? super U> p) { return (a, b) -> test(a, b) && p.test(a, b); }
    default BiPredicate<T, U> or(BiPredicate<? super T, ? super U> p) { return (a, b) -> test(a, b) || p.test(a, b); }
    default BiPredicate<T, U> negate() { return (a, b) -> !test(a, b); }
}

public interface IntPredicate {
    boolean test(int argument);
    default IntPredicate and(IntPredicate other) { return x -> test(x) && other.test(x); }
    default IntPredicate or(IntPredicate other) { return x -> test(x) || other.test(x); }
    default IntPredicate negate() { return x -> !test(x); }
}

public interface Consumer<T> {
    void accept(T argument);
    default Consumer<T> andThen(Consumer<? super T> then) { return x -> { accept(x); then.accept(x); }; }
}

public interface BiConsumer<T, U> {
    void accept(T a, U b);

    default BiConsumer<T, U> andThen(BiConsumer<? super T, ? super U> then) {
        return (a, b) -> { accept(a, b); then.accept(a, b); };
    }
}

public interface IntConsumer {
    void accept(int argument);
    default IntConsumer andThen(IntConsumer then) { return x -> { accept(x); then.accept(x); }; }
}

public interface IntUnaryOperator {
    int applyAsInt(int argument);
    default IntUnaryOperator andThen(IntUnaryOperator then) { return x -> then.applyAsInt(applyAsInt(x)); }
    default IntUnaryOperator compose(IntUnaryOperator inner) { return inner.andThen(this); }
    static IntUnaryOperator identity() { return x -> x; }
}

public interface DoubleUnaryOperator {
    double applyAsDouble(double argument);
    default DoubleUnaryOperator andThen(DoubleUnaryOperator then) { return x -> then.applyAsDouble(applyAsDouble(x)); }
    default DoubleUnaryOperator compose(DoubleUnaryOperator inner) { return inner.andThen(this); }
    static DoubleUnaryOperator identity() { return x -> x; }
}

public interface Runnable { void run(); }
public interface Supplier<T> { T get(); }
public interface IntSupplier { int getAsInt(); }
public interface DoubleSupplier { double getAsDouble(); }
public interface BooleanSupplier { boolean getAsBoolean(); }
public interface IntFunction<R> { R apply(int argument); }
public interface DoubleFunction<R> { R apply(double argument); }
public interface ToIntFunction<T> { int applyAsInt(T argument); }
public interface ToLongFunction<T> { long applyAsLong(T argument); }
public interface ToDoubleFunction<T> { double applyAsDouble(T argument); }
public interface ToIntBiFunction<T, U> { int applyAsInt(T a, U b); }
public interface IntToLongFunction { long applyAsLong(int argument); }
public interface IntToDoubleFunction { double applyAsDouble(int argument); }
public interface IntBinaryOperator { int applyAsInt(int a, int b); }
public interface LongBinaryOperator { long applyAsLong(long a, long b); }
public interface DoubleBinaryOperator { double applyAsDouble(double a, double b); }
