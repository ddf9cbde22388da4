#include <stdio.h>

/* Reads two whole numbers, and prints their average with one decimal. */
int main(void) {
    int a, b;
    printf("Give two numbers: ");
    scanf("%d %d", &a, &b);
    double average = (a + b) / 2;
    printf("%.1f\n", average);
    return 0;
}
