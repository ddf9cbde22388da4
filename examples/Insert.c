#include <assert.h>
#include <stdlib.h>

struct node { int value; struct node *next; };

/* Adds a node between prev and the next. */
void insert(struct node *prev, int value) {
    struct node *added = malloc(sizeof *added);
    added->value = value;
    added->next = prev;
    prev->next = added;
}

int main(void) {
    struct node *head = calloc(1, sizeof *head);
    struct node *tail = calloc(1, sizeof *tail);
    head->value = 1;
    tail->value = 3;
    head->next = tail;
    insert(head, 2);
    assert(head->next->value == 2);
    assert(head->next->next == tail);
    return 0;
}
