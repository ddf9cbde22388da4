// Calls Objects, Optional, Random and the functional interfaces.
import java.util.*;
import java.util.function.*;

public class FunctionsCalls {
    static long state;

    static int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static boolean flip() { return below(2) == 0; }
    static int index() { return below(9) - 1; }
    static Integer number() { return below(12) * 7 - 14; }
    static Integer item() { return below(15) == 0 ? null : number(); }

    static List<Integer> some(int most) {
        List<Integer> list = new ArrayList<>();
        for (int count = below(most + 1); count > 0; count--) list.add(number());
        return list;
    }

    static void show(String name, Supplier<Object> call) {
        try {
            System.out.println(name + " " + call.get());
        } catch (RuntimeException e) {
            boolean isQuiet = e instanceof NullPointerException || e instanceof ClassCastException;
            System.out.println(name + " " + e.getClass().getName() + (isQuiet ? "" : " " + e.getMessage()));
        }
    }

    static void act(String name, Runnable call) {
        show(name, () -> {
            call.run();
            return "done";
        });
    }

    static void note(Object item) { System.out.print(item + " "); }

    public static void main(String[] args) {
        state = new Scanner(System.in).nextLong();
        for (int round = 0; round < 6; round++) {
            show("equals", () -> Objects.equals(item(), item()));
            show("hashCode", () -> Objects.hashCode(item()));
            show("hash", () -> Objects.hash(item(), "a"));
            show("toString", () -> Objects.toString(item()));
            show("toString", () -> Objects.toString(null, "none"));
            show("isNull", () -> Objects.isNull(item()));
            show("nonNull", () -> Objects.nonNull(item()));
            show("requireNonNull", () -> Objects.requireNonNull(item()));
            show("requireNonNull", () -> Objects.requireNonNull(item(), "item"));
            show("requireNonNullElse", () -> Objects.requireNonNullElse(item(), item()));
            show("checkIndex", () -> Objects.checkIndex(index(), 4));
            show("compare", () -> Objects.compare(number(), number(), (a, b) -> a - b));
            Optional<Integer> o = flip() ? Optional.empty() : Optional.ofNullable(item());
            show("get", () -> o.get());
            show("isPresent", () -> o.isPresent());
            show("isEmpty", () -> o.isEmpty());
            show("orElse", () -> o.orElse(1));
            show("orElseGet", () -> o.orElseGet(() -> 2));
            show("orElseThrow", () -> o.orElseThrow());
            show("hashCode", () -> o.hashCode());
            show("orElseThrow", () -> o.orElseThrow(() -> new IllegalStateException("none")));
            show("filter", () -> o.filter(x -> x > 9));
            show("map", () -> o.map(x -> item()));
            show("flatMap", () -> o.flatMap(x -> Optional.of(item())));
            show("or", () -> o.or(() -> Optional.of(3)));
            show("equals", () -> o.equals(Optional.empty()));
            act("ifPresent", () -> o.ifPresent(x -> note(x)));
            act("ifPresentOrElse", () -> o.ifPresentOrElse(x -> note(x), () -> note("none")));
            Random r = new Random();
            r.setSeed(state);
            show("nextInt", () -> r.nextInt());
            show("nextInt", () -> r.nextInt(number()));
            show("nextInt", () -> r.nextInt(16));
            show("nextInt", () -> r.nextInt(1500000000));
            show("nextInt", () -> r.nextInt(number(), number()));
            show("nextInt", () -> r.nextInt(3, 11));
            show("nextInt", () -> r.nextInt(-2000000000, 2000000000));
            show("nextInt", () -> r.nextInt(0, 1500000000));
            show("nextLong", () -> r.nextLong());
            show("nextDouble", () -> r.nextDouble());
            show("nextFloat", () -> r.nextFloat());
            show("nextBoolean", () -> r.nextBoolean());
            for (int i = 0; i < 3; i++) System.out.println(Math.round(r.nextGaussian() * 1e9));
            Function<Integer, Integer> twice = x -> 2 * x;
            BinaryOperator<Integer> least = BinaryOperator.minBy(Integer::compare);
            BinaryOperator<Integer> most = BinaryOperator.maxBy(Integer::compare);
            show("andThen", () -> twice.andThen(x -> x + 1).apply(item()));
            show("compose", () -> twice.compose((Integer x) -> x + 1).apply(item()));
            show("identity", () -> Function.identity().apply(item()));
            show("identity", () -> UnaryOperator.identity().apply(item()));
            show("andThen", () -> least.andThen(twice).apply(number(), most.apply(number(), number())));
            Predicate<Integer> even = x -> x % 2 == 0;
            BiPredicate<Integer, Integer> less = (a, b) -> a < b;
            IntPredicate odd = x -> x % 2 != 0;
            show("and", () -> even.and(x -> x > 9).or(Predicate.isEqual(7)).negate().test(item()));
            show("not", () -> Predicate.not(even).test(item()));
            show("negate", () -> less.negate().and((a, b) -> a > 9).or((a, b) -> b < 0).test(number(), number()));
            show("negate", () -> odd.negate().and(x -> x > 9).or(x -> x < 0).test(number()));
            Consumer<Integer> one = x -> note(x);
            BiConsumer<Integer, Integer> two = (a, b) -> note(a - b);
            IntConsumer plain = x -> note(x);
            act("andThen", () -> one.andThen(one).accept(item()));
            act("andThen", () -> two.andThen(two).accept(item(), item()));
            act("andThen", () -> plain.andThen(plain).accept(index()));
            show("identity", () ->
                IntUnaryOperator.identity().andThen(x -> x + 1).compose(x -> x * 3).applyAsInt(number()));
            show("identity", () ->
                DoubleUnaryOperator.identity().andThen(x -> x + 1).compose(x -> x / 4).applyAsDouble(number()));
        }
    }
}
