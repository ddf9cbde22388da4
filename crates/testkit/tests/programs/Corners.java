import java.util.*;

class my_Sample {
    static final int TWO = 2;
    static int count = TWO + 1;
    static int[] cells = new int[8];

    static int next() { return ++count; }
    static int kind(int x) { return 1; }
    static int kind(long x) { return 2; }
    static int kind(double x) { return 3; }
    static int kind(int[] x) { return 4; }
    static int kind(int x, int y) { return 5; }

    public static void main(String[] args) {
        System.out.println(kind('a') + " " + kind(1L) + " " + kind(1f) + " " + kind(cells) + " " + kind(1, 2));
        System.out.println(count + next() + " " + count + " " + (count > 3 ? "big" : count) + my_Sample.next());
        int i = 1;
        cells[i] = i = 2;
        cells[i++] += i++ + i;
        i = i++;
        i += i++ * 2;
        for (var cell : cells) System.out.print(cell + " ");
        byte small = TWO * 50;
        small += 100;
        char letter = 97;
        letter *= 1.01;
        System.out.println(i + " " + small + " " + letter + (i > 0 ? letter : 0) + (i > 0 ? letter : i));
        System.out.println((int) 1e20 + " " + (byte) 300.7 + " " + (long) Double.NaN + " " + (1 << 33) + (-1 >>> 28));
        int[][] ragged = {{1}, {2, 3}, {}}, later = new int[2][];
        later[1] = ragged[1].clone();
        Arrays.fill(ragged[1], 1, 2, 7);
        System.out.println(later[1][1] + " " + ragged[1][1] + " " + ragged[2].length + " " + (later[0] == null));
        switch (small / -28) {
            case TWO -> System.out.println("two");
            default -> System.out.println("other");
        }
        double[] reals = {0, -0.0, 0.1, -7.5, 2.5, 1e18, 1 / 0.0, 0 / 0.0};
        for (double x : reals) {
            for (double y : reals) System.out.printf("%.8e %.6e ", x % y, (float) x % (float) y);
            System.out.println();
        }
        found: {
            for (int k = 0, j = 5; k < j; k++, j--) if (k == 2) break found;
            System.out.println("not found");
        }
        System.out.println(Math.abs(-2147483648) + " " + Math.max(-0.0, 0.0) + " " + Long.MAX_VALUE);
    }
}
