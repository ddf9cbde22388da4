// Makes generated calls to Scanner, the readers, the writers and the streams, and prints what they give.

import java.io.*;
import java.util.*;
import java.util.regex.*;

public class InputOutputCalls {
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

    static class Countdown extends InputStream {
        int left = 5;

        public int read() {
            return left == 0 ? -1 : '0' + left--;
        }
    }

    static String input() {
        String text = "";
        for (int left = below(14); left > 0; left--) {
            text += pick("7", "-12", "+3", "300", "70000", "99999999999", "1,234", "12,34", "2.5", ".5", "5.", "1e3",
                    "1e", "NaN", "ff", "word", "True", "-", "" + below(100));
            text += pick(" ", " ", " ", "  ", "\n", "\r\n", ",", " , ");
        }
        return text;
    }

    static void round() throws Exception {
        String text = input();
        Scanner in = (below(2) == 0 ? new Scanner(text) : new Scanner(new StringReader(text))).useLocale(Locale.US);
        int i = below(4) - 1, kind = below(6);
        if (kind == 0) in.useDelimiter(pick(",", "", "\\s*,\\s*", "\\n", "\\s*"));
        if (kind == 1) in.useDelimiter(Pattern.compile("[ ,]+"));
        show("values", () -> text + kind);
        show("in.hasNextInt", () -> in.hasNextInt());
        show("in.nextInt", () -> in.nextInt());
        show("in.hasNextInt", () -> in.hasNextInt(16));
        show("in.nextInt", () -> in.nextInt(16));
        show("in.hasNextLong", () -> in.hasNextLong());
        show("in.nextLong", () -> in.nextLong());
        show("in.hasNextShort", () -> in.hasNextShort());
        show("in.nextShort", () -> in.nextShort());
        show("in.hasNextByte", () -> in.hasNextByte());
        show("in.nextByte", () -> in.nextByte());
        show("in.hasNextDouble", () -> in.hasNextDouble());
        show("in.nextDouble", () -> in.nextDouble());
        show("in.hasNextFloat", () -> in.hasNextFloat());
        show("in.nextFloat", () -> in.nextFloat());
        show("in.hasNextBoolean", () -> in.hasNextBoolean());
        show("in.nextBoolean", () -> in.nextBoolean());
        show("in.hasNext", () -> in.hasNext("[a-z]+"));
        show("in.next", () -> in.next("[a-z]+"));
        show("in.hasNext", () -> in.hasNext());
        show("in.next", () -> in.next());
        show("in.hasNextLine", () -> in.hasNextLine());
        show("in.nextLine", () -> in.nextLine());
        show("in.close", () -> { in.close(); return in.hasNext(); });
        BufferedReader reader = new BufferedReader(new StringReader(text), 1 + below(9));
        char[] units = {'a', 'b', 'c'};
        show("reader.read", () -> reader.read() + " " + reader.ready());
        show("reader.readLine", () -> reader.readLine());
        show("StringReader", () -> new StringReader(text).read(units) + new String(units));
        show("StringReader", () -> new StringReader(text).read(units, i, 2));
        show("reader.readLine", () -> reader.readLine() + reader.readLine());
        show("reader.close", () -> { reader.close(); return reader.readLine(); });
        show("BufferedReader", () -> new BufferedReader(reader, i) != null);
        byte[] bytes = {65, 66, 10};
        InputStream stream = new BufferedInputStream(new Countdown(), 4);
        show("stream.read", () -> stream.read() + " " + stream.read(new byte[2]));
        show("InputStreamReader", () -> new InputStreamReader(new Countdown(), "UTF-8").read());
        show("Countdown", () -> new Countdown().read(new byte[3], i, 2));
        show("Scanner", () -> new Scanner(new BufferedInputStream(new Countdown()), "UTF-8").next());
        stream.close();
        StringWriter sink = new StringWriter();
        BufferedWriter buffered = new BufferedWriter(sink, 4);
        buffered.append('x').append("yz").write(65);
        buffered.write("hello", 1, 2);
        buffered.newLine();
        show("sink.toString", () -> sink.toString());
        show("buffered.write", () -> { buffered.write(units, 1, 2); buffered.flush(); return sink.getBuffer(); });
        show("buffered.close", () -> { buffered.close(); buffered.write("late"); return sink; });
        PrintWriter writer = kind < 3 ? new PrintWriter(System.out, kind == 0)
                : new PrintWriter(new BufferedWriter(new OutputStreamWriter(System.out, "UTF-8")), kind == 3);
        writer.print(i);
        writer.println(i);
        writer.print(state);
        writer.println(state);
        writer.print('c');
        writer.println('c');
        writer.print(i / 2f);
        writer.println(i / 2f);
        writer.print(i / 4.0);
        writer.println(i / 4.0);
        writer.print(i > 0);
        writer.println(i > 0);
        writer.print("text");
        writer.println("text");
        writer.print((Object) null);
        writer.println((Object) null);
        writer.print(new char[] {65});
        writer.println(new char[] {65});
        writer.printf("%d%n", i).format("%3s", "a").printf(Locale.US, "%b", i).format(Locale.US,
                "%%").append('c').append("d");
        writer.write(66);
        writer.println();
        show("writer.printf", () -> writer.printf("before %d", "bad") == null);
        writer.flush();
        PrintStream printer = kind < 2 ? System.out : new PrintStream(new BufferedOutputStream(System.out, 512),
                kind == 2);
        printer.print(i);
        printer.println(i);
        printer.print(state);
        printer.println(state);
        printer.print('c');
        printer.println('c');
        printer.print(i / 2f);
        printer.println(i / 2f);
        printer.print(i / 4.0);
        printer.println(i / 4.0);
        printer.print(i > 0);
        printer.println(i > 0);
        printer.print("text");
        printer.println("text");
        printer.print((Object) null);
        printer.println((Object) null);
        printer.print(new char[] {65});
        printer.println(new char[] {65});
        printer.printf("%d%n", i).format("%3s", "a").printf(Locale.US, "%b", i).format(Locale.US,
                "%%").append('c').append("d");
        printer.write(66);
        printer.println();
        show("printer.printf", () -> printer.printf("before %d", "bad") == null);
        printer.flush();
        OutputStream out = new BufferedOutputStream(new PrintStream(System.out));
        out.write(bytes);
        out.write(67);
        out.write(bytes, 1, 2);
        System.out.println("first");
        out.flush();
        System.err.print("");
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 4; i++) round();
        show("rest", () -> new BufferedReader(new InputStreamReader(System.in)) != null);
        PrintWriter unflushed = new PrintWriter(System.out);
        for (int i = 0; i < 170; i++) unflushed.println("0123456789".repeat(10));
        PrintWriter closed = new PrintWriter(new OutputStreamWriter(System.out));
        closed.print("kept");
        closed.close();
    }
}
