#include <stdio.h>
#include <stdlib.h>

struct tree {
    int key, count;
    struct tree *left, *right;
};

struct tree *add(struct tree *root, int key) {
    if (root == NULL) {
        struct tree *leaf = (struct tree *) malloc(sizeof(struct tree));
        leaf->key = key;
        leaf->count = 1;
        leaf->left = leaf->right = NULL;
        return leaf;
    }
    if (key < root->key)
        root->left = add(root->left, key);
    else if (key > root->key)
        root->right = add(root->right, key);
    else
        root->count++;
    return root;
}

int height(struct tree *root) {
    if (root == NULL) return 0;
    int a = height(root->left);
    int b = height(root->right);
    return 1 + (a > b ? a : b);
}

void show(struct tree *root) {
    if (root == NULL) return;
    show(root->left);
    printf("%d:%d ", root->key, root->count);
    show(root->right);
}

void release(struct tree *root) {
    if (root == NULL) return;
    release(root->left);
    release(root->right);
    free(root);
}

int main(void) {
    struct tree *root = NULL;
    int n, key;
    scanf("%d", &n);
    while (n-- > 0) {
        scanf("%d", &key);
        root = add(root, key);
    }
    show(root);
    printf("height %d\n", height(root));
    release(root);
    return 0;
}
