#include <limits.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define MY_MAX(a, b) ((a) > (b) ? (a) : (b))

enum my_colour { my_red, my_green = MY_MAX(2, 5), my_blue };
struct my_node { char tag; long value; struct my_node *next; };
struct my_box { struct my_node nodes[2]; short sides[3]; };
int my_twice;
int my_twice = 2;
const char *my_names[] = {"zero", "one"};
int *my_pointer = &my_twice;

int my_ticket(void) {
    static int last = 10;
    return last++;
}

my_old(a, b) int a; char *b; { return a + *b; }

int my_trace(int n, int table[n][n]) {
    int sum = 0;
    while (n--) sum += table[n][n];
    return sum;
}

void my_swap(void *a, void *b) {
    int held = *(int *) a;
    *(int *) a = *(int *) b;
    *(int *) b = held;
}

int my_bumped(int n) {
    int *p = &n;
    ++*p;
    return n;
}

int my_jumps(int n) {
    int sum = 0;
    goto test;
again:
    sum += n;
first:
    sum++;
test:
    if (--n > 2) goto again;
    if (n > 0) goto first;
    switch (sum % 2) {
        int skipped[2];
    default:
        skipped[1] = 5;
        sum += skipped[1];
    }
    return sum;
}

int main(void) {
    printf("%d %d %d\n", my_red, my_green, my_blue);
    printf("%zu %zu %zu %zu\n", sizeof(struct my_node), sizeof(struct my_box), sizeof my_names, sizeof(1 < 2));
    struct my_node last = {'z', 2, NULL}, first = {.value = 1, &last};
    for (struct my_node *node = &first; node; node = node->next) printf("%ld ", node->value);
    struct my_box box = {first, {'y', 3}, 7, 8}, copy = box;
    first = *first.next;
    copy.nodes[1].value = 9;
    printf("%c %ld %ld %d\n", first.tag, box.nodes[1].value, copy.nodes[1].value, copy.sides[1]);
    my_ticket();
    printf("%d %s %d %d\n", my_ticket(), my_names[1], *my_pointer, my_old(1, "a"));
    int n = 3, table[n][n];
    for (int i = 0; i < n * n; i++) table[i / n][i % n] = i;
    n++;
    printf("%d %zu %ld\n", my_trace(3, table), sizeof table, &table[2] - &table[0]);
    int a = 1, b = 2;
    my_swap(&a, &b);
    printf("%d %d %d %d\n", a, b, my_bumped(4), my_jumps(6));
    char text[8] = "hi", rows[][4] = {"ab", "cde"};
    printf("%zu %zu %s %c %d\n", strlen(text), sizeof rows, rows[1], 1["xy"], text[7]);
    bool flag = 256;
    flag++;
    printf("%d %d %d %d\n", flag, -1 < 1u, -1L < 1u, (int) (long) (void *) -5L);
    printf("%d %d %u %ld\n", -7 / 2, -7 % 2, UINT_MAX + 1, labs(-3));
    printf("%d %d %d %d\n", atoi(" \t-120x"), atoi("+7"), atoi("-2147483648"), atoi("--1"));
    printf("%d\n", my_later(2));
    return 0;
}

int my_later(int n) { return n << 3; }
