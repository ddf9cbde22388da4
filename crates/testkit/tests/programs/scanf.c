#include <stdio.h>

int main(void) {
    int a = 0, b = 0, c = 0, cells[2] = {0};
    unsigned u;
    long wide = -1;
    float single;
    double real = 2;
    char letter, word[8];
    printf("%d ", scanf("%d%d,%c", &a, &b, &letter));
    printf("%d %d %c\n", a, b, letter);
    scanf("%i %i %x", &a, cells + 1, &u);
    printf("%d %d %u\n", a, cells[1], u);
    scanf("%2d%3d%d", &a, &b, &c);
    printf("%d %d %d\n", a, b, c);
    scanf("%f%lf%s", &single, &real, word);
    printf("%f %f %s\n", single, real, word);
    printf("%d ", scanf("%d:%d", &a, &b));
    scanf("%d %*s", &c);
    printf("%d %d %d\n", a, b, c);

    /* A directive of the wrong type changes some of the variable's bytes. */
    scanf("%d %f", &wide, &real);
    printf("%ld %.17g\n", wide, real);
    scanf("%d %d", &single, &cells[0]);
    printf("%g %d\n", single, cells[0]);
    a = 256;
    scanf(" %c", &a);
    printf("%d\n", a);

    printf("%d ", scanf("%d%%", &a));
    printf("%d ", scanf("%d", &a));
    while ((c = getchar()) != EOF) putchar(c);
    printf(" %d %d\n", scanf("%d", &a), a);
    return 0;
}
