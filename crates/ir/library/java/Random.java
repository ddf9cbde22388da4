// The linear congruential generator that Java documents. Without a seed it uses 42, so that runs repeat.

public class Random {
    private static final long MULTIPLIER = 0x5DEECE66DL;
    private static final long LOW_48_BITS = 0xFFFFFFFFFFFFL;
    private long state;
    private double spareGaussian;
    private boolean hasSpareGaussian;

    public Random() { this(42); }
    public Random(long seed) { setSeed(seed); }

    public void setSeed(long seed) {
        state = (seed ^ MULTIPLIER) & LOW_48_BITS;
        hasSpareGaussian = false;
    }

    protected int next(int bits) {
        state = (state * MULTIPLIER + 11) & LOW_48_BITS;
        return (int) (state >>> (48 - bits));
    }

    public int nextInt() { return next(32); }
    public long nextLong() { return ((long) next(32) << 32) + next(32); }
    public boolean nextBoolean() { return next(1) != 0; }
    public float nextFloat() { return next(24) / 16777216f; }
    public double nextDouble() { return (((long) next(26) << 27) + next(27)) / 9007199254740992.0; }

    public int nextInt(int bound) {
        if (bound <= 0) throw new IllegalArgumentException("bound must be positive");
        if ((bound & (bound - 1)) == 0) return (int) ((long) bound * next(31) >> 31);
        // A draw from the last, incomplete multiple of the bound would favour small results.
        int draw = next(31);
        while (draw - draw % bound + (bound - 1) < 0) draw = next(31);
        return draw % bound;
    }

    public int nextInt(int origin, int bound) {
        if (origin >= bound) throw new IllegalArgumentException("bound must be greater than origin");
        int width = bound - origin;
        if ((width & (width - 1)) == 0) return origin + (nextInt() & (width - 1));
        if (width > 0) return origin + nextInt(width);
        int draw = nextInt();
        while (draw < origin || draw >= bound) draw = nextInt();
        return draw;
    }

    // The polar method yields two values at a time.
    public double nextGaussian() {
        hasSpareGaussian = !hasSpareGaussian;
        if (!hasSpareGaussian) return spareGaussian;
        while (true) {
            double x = 2 * nextDouble() - 1;
            double y = 2 * nextDouble() - 1;
            double square = x * x + y * y;
            if (square >= 1 || square == 0) continue;
            double scale = Math.sqrt(-2 * Math.log(square) / square);
            spareGaussian = y * scale;
            return x * scale;
        }
    }
}
