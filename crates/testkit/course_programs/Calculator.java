import java.util.*;
import java.util.function.BinaryOperator;

class SyntaxException extends Exception {
    private static final long serialVersionUID = 1L;
    final int position;

    SyntaxException(String message, int position, Throwable cause) {
        super(message, cause);
        this.position = position;
    }

    SyntaxException(String message, int position) { this(message, position, null); }
}

class UnknownVariableException extends RuntimeException {
    public UnknownVariableException(String name) { super("unknown variable '" + name + "'"); }
}

sealed interface Expr permits Num, Var, Binary {
    int eval(Map<String, Integer> env);
}

record Num(int value) implements Expr {
    public int eval(Map<String, Integer> env) { return value; }
}

record Var(String name) implements Expr {
    public int eval(Map<String, Integer> env) {
        return Optional.ofNullable(env.get(name)).orElseThrow(() -> new UnknownVariableException(name));
    }
}

record Binary(char op, Expr left, Expr right) implements Expr {
    static final Map<Character, BinaryOperator<Integer>> OPS = new HashMap<>();

    static {
        OPS.put('+', Math::addExact);
        OPS.put('-', (a, b) -> a - b);
        OPS.put('*', Math::multiplyExact);
        OPS.put('/', (a, b) -> a / b);
    }

    public int eval(Map<String, Integer> env) { return OPS.get(op).apply(left.eval(env), right.eval(env)); }
}

public class Calculator implements AutoCloseable {
    private final List<String> tokens = new ArrayList<>();
    private int pos;

    Calculator(String text) {
        StringTokenizer st = new StringTokenizer(text, "+-*/() ", true);
        while (st.hasMoreTokens()) {
            String token = st.nextToken();
            if (!token.isBlank()) tokens.add(token);
        }
    }

    String peek() { return pos < tokens.size() ? tokens.get(pos) : "$"; }

    Expr sum() throws SyntaxException {
        Expr e = product();
        while (peek().equals("+") || "-".equals(peek())) e = new Binary(tokens.get(pos++).charAt(0), e, product());
        return e;
    }

    Expr product() throws SyntaxException {
        Expr e = atom();
        while ("*/".indexOf(peek()) >= 0) e = new Binary(tokens.get(pos++).charAt(0), e, atom());
        return e;
    }

    Expr atom() throws SyntaxException {
        String token = peek();
        pos++;
        switch (token) {
            case "(":
                Expr inner = sum();
                if (!peek().equals(")")) throw new SyntaxException("expected )", pos);
                pos++;
                return inner;
            case "-":
                return new Binary('-', new Num(0), atom());
            default:
                if (token.matches("[a-zA-Z_]\\w*")) return new Var(token);
                try {
                    return new Num(Integer.parseInt(token));
                } catch (NumberFormatException e) {
                    throw new SyntaxException("bad number", pos, e);
                }
        }
    }

    @Override
    public void close() { System.out.print("(" + tokens.size() + " tokens) "); }

    public static void main(String[] args) {
        Map<String, Integer> env = new TreeMap<>();
        int done = 0;
        try (Scanner in = new Scanner(System.in)) {
            while (in.hasNextLine()) {
                String[] parts = in.nextLine().split("\\s*=\\s*", 2);
                try (Calculator c = new Calculator(parts[parts.length - 1])) {
                    Expr e = c.sum();
                    int value = e.eval(env);
                    if (parts.length == 2) env.put(parts[0], value);
                    System.out.print(e + " is " + value + " ");
                } catch (SyntaxException e) {
                    System.out.print(e + " at " + e.position + ", cause " + e.getCause());
                    continue;
                } catch (ArithmeticException | UnknownVariableException e) {
                    System.out.print("Error: " + e.getMessage());
                } finally {
                    System.out.println(" #" + ++done);
                }
            }
        }
        System.out.println(env);
    }
}
