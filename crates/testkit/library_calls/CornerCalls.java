// Calls what the other drivers do not reach: views of maps, rare constructors, and `Math` through references.

import java.io.*;
import java.util.*;
import java.util.function.*;
import java.util.regex.*;

public class CornerCalls {
    interface Call {
        Object run() throws Exception;
    }

    static long state;

    static int below(int bound) {
        state = state * 6364136223846793005L + 1442695040888963407L;
        return (int) ((state >>> 33) % bound);
    }

    static String pick(String... choices) {
        return choices[below(choices.length)];
    }

    static void show(String label, Call call) {
        String result;
        try {
            result = String.valueOf(call.run());
        } catch (Exception e) {
            boolean isVague = e instanceof NullPointerException || e instanceof ClassCastException
                    || e instanceof ArrayStoreException || e instanceof PatternSyntaxException;
            result = e.getClass().getName() + (isVague ? "" : ": " + e.getMessage());
        }
        StringBuilder line = new StringBuilder();
        for (char c : (label + " = " + result).toCharArray()) {
            if (c >= ' ' && c < 127) line.append(c);
            else line.append('<').append((int) c).append('>');
        }
        System.out.println(line);
    }

    static void views(Map<String, Integer> map) {
        for (int i = below(4); i > 0; i--) map.put(pick("a", "b", "cd", "ef"), below(3));
        String key = pick("a", "b", "z");
        List<Object> seen = new ArrayList<>();
        map.keySet().forEach(seen::add);
        map.values().forEach(seen::add);
        show("views", () -> seen + " " + map.keySet().size() + " " + map.values().size() + " " + map.keySet().contains(key));
        if (below(2) == 0) map.keySet().clear();
        else map.values().clear();
        show("cleared", () -> map);
    }

    static void collections() {
        for (Deque<Integer> deque : List.<Deque<Integer>>of(new ArrayDeque<>(), new LinkedList<>())) {
            for (int i = below(4); i > 0; i--) deque.push(below(9));
            deque.clear();
            deque.add(below(9));
            show("clear", () -> deque);
        }
        int count = below(3);
        show("nCopies.set", () -> Collections.nCopies(count, "a").set(0, "b"));
        show("nCopies.sort", () -> { Collections.nCopies(count, "a").sort(null); return "sorted"; });
        show("read-only add", () -> { Collections.unmodifiableList(new ArrayList<>()).listIterator().add(1); return "added"; });
    }

    static void texts() {
        String text = pick("1", "-128", "300", "1.5", "TRUE", "", "a,b;c");
        show("boxes", () -> new Boolean(text) + " " + new Double(text) + " " + new Float(text));
        show("whole boxes", () -> new Integer(text) + " " + new Long(text) + " " + new Short(text) + " " + new Byte(text));
        show("useDelimiter", () -> new Scanner(text).useDelimiter("[,.]").next());
        show("StringTokenizer", () -> new StringTokenizer(text, ";.").countTokens());
        String copy = new String(text), fresh = text + state;
        show("intern", () -> (copy.intern() == text) + " " + (fresh.intern() == fresh) + " " + (new String(fresh).intern() == fresh));
        Object small = below(2) * 1000, other = below(2) * 1000;
        show("==", () -> small == other);
        String[] words = {text, "b"};
        show("format", () -> String.format("%s", (Object[]) words) + String.format("%s %s", (Object[]) words));
    }

    static void streams() throws IOException {
        StringBuilder bytes = new StringBuilder();
        OutputStream sink = new OutputStream() {
            public void write(int value) { bytes.append(value).append(' '); }
        };
        sink.write(new byte[] {1, 2, 3}, below(2), below(2));
        try (Writer writer = new OutputStreamWriter(new BufferedOutputStream(sink), "UTF-8")) {
            writer.write(pick("ab", "", "c").toCharArray());
        }
        show("written", () -> bytes);
        Reader empty = new Reader() {
            public int read() { return -1; }
            public int read(char[] target, int offset, int length) { return -1; }
            public void close() {}
        };
        show("ready", () -> empty.ready());
    }

    static void math() {
        double x = (below(41) - 20) / 8.0, y = (below(41) - 20) / 4.0;
        int i = below(9) - 4, j = below(9) - 4;
        List<DoubleUnaryOperator> ofOne = List.of(Math::sqrt, Math::cbrt, Math::exp, Math::expm1, Math::log, Math::log10,
                Math::log1p, Math::sin, Math::cos, Math::tan, Math::asin, Math::acos, Math::atan, Math::sinh, Math::cosh,
                Math::tanh, Math::ceil, Math::rint);
        // Java lets the last bit of these vary.
        for (DoubleUnaryOperator function : ofOne) show("of " + x, () -> (float) function.applyAsDouble(x));
        List<BiFunction<Double, Double, Double>> ofTwo = List.of(Math::atan2, Math::hypot, Math::pow, Math::min, Math::max);
        for (BiFunction<Double, Double, Double> function : ofTwo) show("of two", () -> function.apply(x, y).floatValue());
        List<BinaryOperator<Integer>> ofInts = List.of(Math::min, Integer::min, Integer::max);
        for (BinaryOperator<Integer> function : ofInts) show("of ints", () -> function.apply(i, j));
        List<BinaryOperator<Long>> ofLongs = List.of(Math::min, Math::max);
        for (BinaryOperator<Long> function : ofLongs) show("of longs", () -> function.apply(state, (long) j));
        List<BinaryOperator<Float>> ofFloats = List.of(Math::min, Math::max);
        for (BinaryOperator<Float> function : ofFloats) show("of floats", () -> function.apply((float) x, (float) y));
    }

    public static void main(String[] args) throws IOException {
        InputStreamReader keyboard = new InputStreamReader(System.in);
        show("ready", () -> keyboard.ready());
        state = Long.parseLong(new BufferedReader(keyboard).readLine());
        keyboard.close();
        for (int round = 0; round < 8; round++) {
            views(new TreeMap<>());
            views(new LinkedHashMap<>());
            views(new HashMap<>());
            collections();
            texts();
            streams();
            math();
        }
    }
}
