#include <stdio.h>
#include <stdlib.h>

typedef struct node {
    int value;
    struct node *next;
} Node;

Node *insert(Node *head, int value) {
    Node *fresh = malloc(sizeof(Node));
    fresh->value = value;
    fresh->next = NULL;
    if (head == NULL || value < head->value) {
        fresh->next = head;
        return fresh;
    }
    Node *at = head;
    while (at->next != NULL && at->next->value < value)
        at = at->next;
    fresh->next = at->next;
    at->next = fresh;
    return head;
}

Node *drop_first(Node *head) {
    if (head == NULL) return NULL;
    Node *rest = head->next;
    free(head);
    return rest;
}

void release(Node *head) {
    while (head != NULL) {
        Node *dead = head;
        head = head->next;
        free(dead);
    }
}

int main(void) {
    Node *list = NULL;
    int n, x;
    scanf("%d", &n);
    for (int i = 0; i < n; i++) {
        scanf("%d", &x);
        list = insert(list, x);
    }
    list = drop_first(list);
    for (Node *p = list; p != NULL; p = p->next)
        printf("%d ", p->value);
    printf("end\n");
    release(list);
    return 0;
}
