void my_show_bytes(const char *bytes, int count) {
    for (int i = 0; i < count; i++)
        printf(" %d", bytes[i]);
}

void my_show_place(const char *found, const char *text) {
    printf(" %ld", found == NULL ? -1 : found - text);
}

void my_show_sign(int order) {
    printf("%d", (order > 0) - (order < 0));
}

int my_compare(const void *a, const void *b) {
    int first = *(const int *) a, second = *(const int *) b;
    printf(" %d?%d", first, second);
    return first / 3 - second / 3;
}

struct my_pair {
    int key;
    double weight;
};

int my_compare_pairs(const void *a, const void *b) {
    return my_compare(&((const struct my_pair *) a)->key, &((const struct my_pair *) b)->key);
}

int my_compare_key_with_pair(const void *key, const void *pair) {
    return my_compare(key, &((const struct my_pair *) pair)->key);
}

int my_compare_texts(const void *a, const void *b) {
    return strcmp(a, b);
}
