#include <assert.h>
#include <stdlib.h>

struct node { struct node *prev, *next; };

/* Adds a node between left and the next. */
void add(struct node *left) {
    struct node *added = malloc(sizeof *added);
    added->prev = left;
    added->next = left->next;
    left->next->prev = left;
    left->next = added;
}

int main(void) {
    struct node head = {NULL, NULL};
    struct node tail = {&head, NULL};
    head.next = &tail;
    add(&head);
    assert(head.next->next == &tail && tail.prev == head.next);
    return 0;
}
