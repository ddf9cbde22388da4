#include <stdio.h>
#include <stdlib.h>

struct cell {
    int value;
    struct cell *prev, *next;
};
struct deque {
    struct cell *first, *last;
};

void append(struct deque *q, int value) {
    struct cell *cell = malloc(sizeof *cell);
    *cell = (struct cell) {value, q->last, NULL};
    if (q->last != NULL)
        q->last->next = cell;
    else
        q->first = cell;
    q->last = cell;
}

int twice(int x) { return 2 * x; }

int main(void) {
    struct deque q = {NULL, NULL};
    int (*scale)(int) = twice;
    int n, x;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        append(&q, (*scale)(x + 1));
    }
    for (struct cell *c = q.last; c != NULL; c = c->prev)
        printf("%d ", c->value);
    for (struct cell *d = q.first; d != NULL; d = d->next)
        printf("%d ", d->value);
    printf("end\n");
    return 0;
}
