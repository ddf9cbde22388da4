// Merge sort of numbers, with insertion sort for short runs. The narrower types are sorted in a wider copy.

class NumberSort {
    static void sort(int[] a, int from, int to, int[] spare) {
        if (to - from < 12) {
            for (int end = from + 1; end < to; end++) {
                int item = a[end];
                int i = end;
                for (; i > from && item < a[i - 1]; i--) a[i] = a[i - 1];
                a[i] = item;
            }
            return;
        }
        int half = (to - from) / 2;
        int right = from + half;
        if (spare == null) spare = new int[half];
        sort(a, from, right, spare);
        sort(a, right, to, spare);
        for (int i = 0; i < half; i++) spare[i] = a[from + i];
        for (int left = 0; left < half; from++) {
            a[from] = right < to && a[right] < spare[left] ? a[right++] : spare[left++];
        }
    }

    static void sort(long[] a, int from, int to, long[] spare) {
        if (to - from < 12) {
            for (int end = from + 1; end < to; end++) {
                long item = a[end];
                int i = end;
                for (; i > from && item < a[i - 1]; i--) a[i] = a[i - 1];
                a[i] = item;
            }
            return;
        }
        int half = (to - from) / 2;
        int right = from + half;
        if (spare == null) spare = new long[half];
        sort(a, from, right, spare);
        sort(a, right, to, spare);
        for (int i = 0; i < half; i++) spare[i] = a[from + i];
        for (int left = 0; left < half; from++) {
            a[from] = right < to && a[right] < spare[left] ? a[right++] : spare[left++];
        }
    }

    static void sort(double[] a, int from, int to, double[] spare) {
        if (to - from < 12) {
            for (int end = from + 1; end < to; end++) {
                double item = a[end];
                int i = end;
                for (; i > from && Double.compare(item, a[i - 1]) < 0; i--) a[i] = a[i - 1];
                a[i] = item;
            }
            return;
        }
        int half = (to - from) / 2;
        int right = from + half;
        if (spare == null) spare = new double[half];
        sort(a, from, right, spare);
        sort(a, right, to, spare);
        for (int i = 0; i < half; i++) spare[i] = a[from + i];
        for (int left = 0; left < half; from++) {
            a[from] = right < to && Double.compare(a[right], spare[left]) < 0 ? a[right++] : spare[left++];
        }
    }

    static void sort(char[] a, int from, int to) {
        int[] wide = new int[to - from];
        for (int i = from; i < to; i++) wide[i - from] = a[i];
        sort(wide, 0, wide.length, null);
        for (int i = from; i < to; i++) a[i] = (char) wide[i - from];
    }

    static void sort(short[] a, int from, int to) {
        int[] wide = new int[to - from];
        for (int i = from; i < to; i++) wide[i - from] = a[i];
        sort(wide, 0, wide.length, null);
        for (int i = from; i < to; i++) a[i] = (short) wide[i - from];
    }

    static void sort(byte[] a, int from, int to) {
        int[] wide = new int[to - from];
        for (int i = from; i < to; i++) wide[i - from] = a[i];
        sort(wide, 0, wide.length, null);
        for (int i = from; i < to; i++) a[i] = (byte) wide[i - from];
    }

    static void sort(float[] a, int from, int to) {
        double[] wide = new double[to - from];
        for (int i = from; i < to; i++) wide[i - from] = a[i];
        sort(wide, 0, wide.length, null);
        for (int i = from; i < to; i++) a[i] = (float) wide[i - from];
    }
}
