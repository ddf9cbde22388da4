#include <assert.h>
#include <stdlib.h>

struct node { int value; struct node *below; };
struct node *top;

void push(int value) {
    struct node *added = malloc(sizeof *added);
    added->value = value;
    added->below = top;
    top = added;
}

void pop(void) {
    struct node *old = top;
    struct node *rest = top;
    top = rest;
    free(old);
}

int main(void) {
    push(1);
    push(2);
    pop();
    assert(top->value == 1);
    return 0;
}
