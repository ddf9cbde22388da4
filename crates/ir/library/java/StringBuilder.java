// Text that can be changed in place.

// The type parameter is the subclass, which the methods return so that calls can be chained.
abstract class EditableText<T> implements CharSequence, Serializable {
    char[] units;
    int count;

    EditableText(int capacity) { units = new char[capacity]; }

    EditableText(CharSequence text) {
        this(text.length() + 16);
        append(text.toString());
    }

    public int length() { return count; }
    public int capacity() { return units.length; }
    public String toString() { return String.of(units, 0, count); }
    public int indexOf(String part) { return toString().indexOf(part); }
    public int indexOf(String part, int from) { return toString().indexOf(part, from); }
    public int lastIndexOf(String part) { return toString().lastIndexOf(part); }
    public int lastIndexOf(String part, int from) { return toString().lastIndexOf(part, from); }
    public String substring(int start) { return substring(start, count); }
    public CharSequence subSequence(int start, int end) { return substring(start, end); }

    public String substring(int start, int end) {
        checkRange(start, end);
        return String.of(units, start, end - start);
    }

    public char charAt(int index) {
        checkIndex(index);
        return units[index];
    }

    public void setCharAt(int index, char c) {
        checkIndex(index);
        units[index] = c;
    }

    public void setLength(int length) {
        if (length < 0) throw new StringIndexOutOfBoundsException(length);
        ensureCapacity(length);
        while (count < length) units[count++] = 0;
        count = length;
    }

    public void ensureCapacity(int capacity) {
        if (capacity <= units.length) return;
        char[] larger = new char[Math.max(capacity, 2 * units.length + 2)];
        for (int i = 0; i < count; i++) larger[i] = units[i];
        units = larger;
    }

    public T append(char c) {
        if (count == units.length) ensureCapacity(count + 1);
        units[count++] = c;
        return (T) this;
    }

    public T append(String text) {
        if (text == null) text = "null";
        put(text, 0, Native.length(text));
        return (T) this;
    }

    public T append(CharSequence text, int start, int end) {
        String all = String.valueOf(text);
        if (start < 0 || start > end || end > all.length()) {
            throw new IndexOutOfBoundsException("start " + start + ", end " + end + ", length " + all.length());
        }
        put(all, start, end);
        return (T) this;
    }

    public T append(char[] text, int start, int size) { return append(String.valueOf(text), start, start + size); }
    public T append(Object value) { return append(String.valueOf(value)); }
    public T append(char[] value) { return append(String.valueOf(value)); }
    public T append(boolean value) { return append(String.valueOf(value)); }
    public T append(int value) { return append(String.valueOf((long) value)); }
    public T append(long value) { return append(String.valueOf(value)); }
    public T append(float value) { return append(String.valueOf(value)); }
    public T append(double value) { return append(String.valueOf(value)); }
    public T appendCodePoint(int codePoint) { return append(Character.toChars(codePoint)); }

    public T insert(int offset, Object value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, char[] value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, boolean value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, char value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, int value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, long value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, float value) { return insert(offset, String.valueOf(value)); }
    public T insert(int offset, double value) { return insert(offset, String.valueOf(value)); }

    public T insert(int offset, String text) {
        if (offset < 0 || offset > count) {
            throw new StringIndexOutOfBoundsException("offset " + offset + ", length " + count);
        }
        return replace(offset, offset, text == null ? "null" : text);
    }

    public T delete(int start, int end) { return replace(start, end, ""); }

    public T deleteCharAt(int index) {
        checkIndex(index);
        count--;
        for (int i = index; i < count; i++) units[i] = units[i + 1];
        return (T) this;
    }

    public T replace(int start, int end, String text) {
        end = Math.min(end, count);
        checkRange(start, end);
        int growth = text.length() - (end - start);
        ensureCapacity(count + growth);
        if (growth > 0) {
            for (int i = count - 1; i >= end; i--) units[i + growth] = units[i];
        } else if (growth < 0) {
            for (int i = end; i < count; i++) units[i + growth] = units[i];
        }
        for (int i = 0; i < Native.length(text); i++) units[start + i] = Native.unit(text, i);
        count += growth;
        return (T) this;
    }

    public T reverse() {
        for (int i = 0; i < count / 2; i++) swap(i, count - 1 - i);
        // The two halves of a surrogate pair must keep their order.
        for (int i = 1; i < count; i++) {
            if (units[i] >= 0xd800 && units[i] < 0xdc00 && Character.isLowSurrogate(units[i - 1])) {
                swap(i - 1, i);
                i++;
            }
        }
        return (T) this;
    }

    void put(String text, int start, int end) {
        if (count + end - start > units.length) ensureCapacity(count + end - start);
        for (int i = start; i < end; i++) units[count++] = Native.unit(text, i);
    }

    private void swap(int i, int j) {
        char held = units[i];
        units[i] = units[j];
        units[j] = held;
    }

    private void checkIndex(int index) {
        if (index < 0 || index >= count) {
            throw new StringIndexOutOfBoundsException("index " + index + ", length " + count);
        }
    }

    private void checkRange(int start, int end) {
        if (start < 0 || start > end || end > count) {
            throw new StringIndexOutOfBoundsException("start " + start + ", end " + end + ", length " + count);
        }
    }
}

public final class StringBuilder extends EditableText<StringBuilder> implements Comparable<StringBuilder> {
    public StringBuilder() { super(16); }
    public StringBuilder(int capacity) { super(capacity); }
    public StringBuilder(CharSequence text) { super(text); }

    public int compareTo(StringBuilder other) { return toString().compareTo(other.toString()); }
}

public final class StringBuffer extends EditableText<StringBuffer> implements Comparable<StringBuffer> {
    public StringBuffer() { super(16); }
    public StringBuffer(int capacity) { super(capacity); }
    public StringBuffer(CharSequence text) { super(text); }

    public int compareTo(StringBuffer other) { return toString().compareTo(other.toString()); }
}
