#include <float.h>
#include <limits.h>
#include <stdio.h>

int main(void) {
    int integers[] = {0, 1, -1, 42, 255, INT_MAX, INT_MIN};
    for (int i = 0; i < 7; i++) {
        int n = integers[i];
        printf("%d|%5d|%-5d|%05d|%+d|% d|%.3d|%8.3d|%.0d|%i\n", n, n, n, n, n, n, n, n, n, n);
        printf("%u|%x|%X|%#x|%#X|%o|%#o|%#08x|%hd|%hhu\n", n, n, n, n, n, n, n, n, n, n);
    }
    double reals[] = {0, -0.0, 0.5, 1.5, 2.5, 0.125, 0.1, 99.995, -1e-5, 123456789.0, 1e100, DBL_MIN};
    for (int i = 0; i < 12; i++) {
        double x = reals[i];
        printf("%f|%.0f|%.2f|%8.1f|%-8.1f|%08.2f|%+.1f|%#.0f\n", x, x, x, x, x, x, x, x);
        printf("%e|%.0e|%.2E|%g|%.3g|%G|%#g|%10g\n", x, x, x, x, x, x, x, x);
    }
    double zero = 0;
    printf("%f|%5.1f|%e|%F|%06f\n", 1 / zero, -1 / zero, 1 / zero, 1 / zero, 1 / zero);
    printf("%ld|%lu|%lld|%lx|%zu\n", LONG_MIN, ULONG_MAX, LLONG_MAX, -1L, sizeof(long));
    printf("%c|%3c|%-3c|%s|%6s|%-6s|%.2s|%%\n", 'a', 'b', 256 + 'c', "text", "ab", "ab", "abcdef");
    printf("%d\n", printf("four"));
    printf("%d\n", putchar('x'));
    puts("line");
    fputs("no line", stdout);
    fprintf(stdout, "%d\n", 1);
    fprintf(stderr, "%d\n", 2);
    printf(zero ? "yes\n" : "no\n");

    /* Mistakes whose effect is certain on x86-64. */
    printf("%d\n", 1, 2);
    printf("%f %d\n", 1, 2.0);
    printf("%d %ld\n", 4294967297L, integers[2]);
    printf("100%\n");
    printf("%y\n");
    return 0;
}
