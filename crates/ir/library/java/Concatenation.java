// What `+` does with two strings. Unlike `concat`, it takes null, and always makes a new string.
final class Concatenation {
    public static String join(String left, String right) {
        if (left == null) left = "null";
        if (right == null) right = "null";
        int start = Native.length(left);
        int more = Native.length(right);
        String joined = Native.newString(start + more);
        for (int i = 0; i < start; i++) Native.setUnit(joined, i, Native.unit(left, i));
        for (int i = 0; i < more; i++) Native.setUnit(joined, start + i, Native.unit(right, i));
        return joined;
    }
}
