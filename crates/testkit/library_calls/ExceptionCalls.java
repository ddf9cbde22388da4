// Makes generated calls to Throwable and its subclasses, and prints what they give.

import java.io.*;
import java.util.*;
import java.util.regex.*;

public class ExceptionCalls {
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

    static void round() throws Exception {
        String text = pick("one", "two", "");
        int i = below(9);
        IOException cause = new IOException(text);
        Throwable[] all = {
            new Exception(),
            new Exception(text),
            new Exception(text, cause),
            new Exception(cause),
            new RuntimeException(),
            new RuntimeException(text),
            new RuntimeException(text, cause),
            new RuntimeException(cause),
            new IllegalArgumentException(),
            new IllegalArgumentException(text),
            new IllegalArgumentException(text, cause),
            new IllegalArgumentException(cause),
            new IllegalStateException(),
            new IllegalStateException(text),
            new IllegalStateException(text, cause),
            new IllegalStateException(cause),
            new UnsupportedOperationException(),
            new UnsupportedOperationException(text),
            new UnsupportedOperationException(text, cause),
            new UnsupportedOperationException(cause),
            new SecurityException(),
            new SecurityException(text),
            new SecurityException(text, cause),
            new SecurityException(cause),
            new ArithmeticException(),
            new ArithmeticException(text),
            new ArrayStoreException(),
            new ArrayStoreException(text),
            new ClassCastException(),
            new ClassCastException(text),
            new NegativeArraySizeException(),
            new NegativeArraySizeException(text),
            new NullPointerException(),
            new NullPointerException(text),
            new NumberFormatException(),
            new NumberFormatException(text),
            new IndexOutOfBoundsException(),
            new IndexOutOfBoundsException(text),
            new IndexOutOfBoundsException(i),
            new ArrayIndexOutOfBoundsException(),
            new ArrayIndexOutOfBoundsException(text),
            new ArrayIndexOutOfBoundsException(i),
            new StringIndexOutOfBoundsException(),
            new StringIndexOutOfBoundsException(text),
            new StringIndexOutOfBoundsException(i),
            new CloneNotSupportedException(),
            new CloneNotSupportedException(text),
            new InterruptedException(),
            new InterruptedException(text),
            new ReflectiveOperationException(),
            new ReflectiveOperationException(text),
            new ClassNotFoundException(),
            new ClassNotFoundException(text),
            new IllegalAccessException(),
            new IllegalAccessException(text),
            new InstantiationException(),
            new InstantiationException(text),
            new NoSuchFieldException(),
            new NoSuchFieldException(text),
            new NoSuchMethodException(),
            new NoSuchMethodException(text),
            new Error(),
            new Error(text),
            new Error(text, cause),
            new Error(cause),
            new AssertionError(),
            new AssertionError(cause),
            new AssertionError(text, cause),
            new StackOverflowError(),
            new StackOverflowError(text),
            new OutOfMemoryError(),
            new OutOfMemoryError(text),
            new InternalError(),
            new InternalError(text),
            new NoSuchElementException(),
            new NoSuchElementException(text),
            new NoSuchElementException(text, cause),
            new NoSuchElementException(cause),
            new InputMismatchException(),
            new InputMismatchException(text),
            new ConcurrentModificationException(),
            new ConcurrentModificationException(text),
            new ConcurrentModificationException(text, cause),
            new ConcurrentModificationException(cause),
            new UnknownFormatConversionException(text),
            new MissingFormatArgumentException(text),
            new MissingFormatWidthException(text),
            new IllegalFormatConversionException('d', String.class),
            new IllegalFormatPrecisionException(i),
            new IllegalFormatWidthException(i),
            new IllegalFormatCodePointException(i),
            new IllegalFormatFlagsException(text),
            new DuplicateFormatFlagsException(text),
            new FormatFlagsConversionMismatchException(text, 'd'),
            new IOException(),
            new IOException(text),
            new IOException(text, cause),
            new IOException(cause),
            new FileNotFoundException(),
            new FileNotFoundException(text),
            new EOFException(),
            new EOFException(text),
            new UnsupportedEncodingException(),
            new UnsupportedEncodingException(text),
            new UncheckedIOException(cause),
            new UncheckedIOException(text, cause),
            new EmptyStackException(),
            new PatternSyntaxException(text, "abc", i - 1),
            new Throwable(),
            new Throwable(text),
            new Throwable(cause),
            new Throwable(text, cause),
        };
        for (Throwable t : all) {
            show("t.getCause", () -> t + " " + t.getCause() + " " + (t instanceof RuntimeException)
                    + (t instanceof IllegalArgumentException));
        }
        Throwable t = all[below(all.length)];
        show("t.getMessage", () -> t.getMessage() + t.getLocalizedMessage() + (t.fillInStackTrace() == t));
        show("t.initCause", () -> t.initCause(cause).getCause());
        show("t.initCause", () -> t.initCause(null));
        show("t.addSuppressed", () -> { t.addSuppressed(cause); return Arrays.toString(t.getSuppressed()); });
        show("t.addSuppressed", () -> { t.addSuppressed(t); return null; });
        t.printStackTrace();
    }

    public static void main(String[] args) throws Exception {
        state = new Scanner(System.in).nextLong();
        for (int i = 0; i < 2; i++) round();
    }
}
