import java.util.*;

class my_Sample {
    static Scanner in = new Scanner(System.in);

    static int sum(Scanner from) {
        int sum = 0;
        while (from.hasNextInt()) sum += from.nextInt();
        return sum;
    }

    public static void main(String[] args) {
        for (int n : new int[] {0, -1, 42, 1234567, Integer.MIN_VALUE}) {
            System.out.printf("%d|%5d|%-5d|%05d|%+d|% d|%,d|%x|%X|%#x|%o|%s%n", n, n, n, n, n, n, n, n, n, n, n, n);
            System.out.printf("%x|%x|%d|%#o%n", (byte) n, (long) n, (short) n, n);
        }
        double[] reals = {0, -0.0, 0.5, 2.5, 0.125, 0.15, 1.005, 99.995, -1e-5, 1e7, 1234567.891, 1e100, 0.001, 1 / 3.0};
        for (double x : reals) {
            System.out.printf("%f|%.0f|%.2f|%8.1f|%-8.1f|%08.2f|%+.1f|%,.2f|%e|%.2E%n", x, x, x, x, x, x, x, x, x, x);
            System.out.println(x + " " + (float) x + " " + String.format("%.3f", (float) x));
        }
        double zero = 0;
        System.out.println(1 / zero + " " + -1 / zero + " " + zero / zero + " " + Double.MAX_VALUE);
        System.out.println(Double.MIN_VALUE + " " + Float.MIN_VALUE + " " + Float.MAX_VALUE);
        System.out.printf("%f|%5.1f|%b|%6b|%c|%c|%-4s|%4s|%%%n", 1 / zero, zero / zero, true, false, 'a', 98, "ab", 'c');
        System.out.println(1 + 2 + "x" + 1 + 2 + 'c' + (char) ('a' + 1) + ('a' + 1) + true + 1.0f + 2L);
        System.out.print('q');
        System.out.println();

        System.out.println(in.nextInt() + " " + in.nextInt() + " " + in.hasNextInt() + " " + in.nextLong());
        System.out.println(in.nextDouble() + " " + in.nextFloat() + " " + in.nextBoolean());
        System.out.println(in.nextByte() + " " + in.nextShort() + " " + sum(in));
        System.out.println(in.hasNext() + " " + in.hasNextDouble());
    }
}
