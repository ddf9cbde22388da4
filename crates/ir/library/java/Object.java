// The root of all classes, and the small types that the language itself leans on.

public class Object {
    public boolean equals(Object other) { return this == other; }
    public int hashCode() { return System.identityHashCode(this); }
    public String toString() { return getClass().getName() + "@" + Integer.toHexString(hashCode()); }
    public final Class<?> getClass() { return new Class<Object>(Native.classOf(this)); }

    protected Object clone() {
        if (!(this instanceof Cloneable)) throw new CloneNotSupportedException(getClass().getName());
        return Native.copy(this);
    }
}

public final class Class<T> {
    int number;

    Class(int number) { this.number = number; }

    public String getName() { return Native.className(number); }
    public boolean isInstance(Object object) { return object != null && Native.isInstance(object, number); }
    public boolean equals(Object other) { return other instanceof Class && ((Class<?>) other).number == number; }
    public int hashCode() { return number; }
    public String toString() { return "class " + getName(); }

    public String getSimpleName() {
        String name = getName();
        if (name.charAt(0) == '[') Native.unsupported();
        int start = Math.max(name.lastIndexOf('.'), name.lastIndexOf('$')) + 1;
        // The compiler numbers local and anonymous classes, and that number is no part of the simple name.
        while (start < name.length() && name.charAt(start) >= '0' && name.charAt(start) <= '9') start++;
        return name.substring(start);
    }
}

public abstract class Enum<E extends Enum<E>> implements Comparable<E>, Serializable {
    String name;
    int ordinal;

    public final String name() { return name; }
    public final int ordinal() { return ordinal; }
    public String toString() { return name; }
    public final int compareTo(E other) { return ordinal - ((Enum<?>) other).ordinal; }

    public static Object constantNamed(Object[] constants, String name, String className) {
        if (name == null) throw new NullPointerException("Name is null");
        for (Object constant : constants) {
            if (((Enum<?>) constant).name.equals(name)) return constant;
        }
        throw new IllegalArgumentException("No enum constant " + className.replace('$', '.') + "." + name);
    }
}

public abstract class Record {}

public interface Comparable<T> {
    int compareTo(T other);
}

public interface CharSequence {
    int length();
    char charAt(int index);
    CharSequence subSequence(int start, int end);
    default boolean isEmpty() { return length() == 0; }
}

public interface Cloneable {}

public interface Serializable {}

public interface AutoCloseable {
    void close();
}

public interface Closeable extends AutoCloseable {}
