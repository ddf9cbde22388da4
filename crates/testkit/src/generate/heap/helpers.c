typedef NUMBER my_number;

static void *my_kept[16];

void *my_allocate(size_t bytes) {
    void *block = malloc(bytes);
    if (block == NULL)
        exit(1);
    return block;
}

void *my_resize(void *block, size_t bytes) {
    void *moved = realloc(block, bytes);
    if (moved == NULL)
        exit(1);
    return moved;
}

void my_release(void *block) {
    free(block);
}

int my_half(int value) {
    return value / 2;
}

int my_mirror(int value) {
    return 99 - value;
}

int my_scramble(int value) {
    return (value * 7 + 3) % 100;
}

typedef int (*my_change)(int);

my_change my_changes[] = {my_half, my_mirror, &my_scramble};

my_change my_choose(int value) {
    return value % 2 == 0 ? my_half : my_scramble;
}

int my_ascending(const void *a, const void *b) {
    my_number first = *(const my_number *) a, second = *(const my_number *) b;
    return (first > second) - (first < second);
}

int my_descending(const void *a, const void *b) {
    return my_ascending(b, a);
}

void my_map(my_number *numbers, int count, int (*change)(int)) {
    for (my_number *at = numbers; at < numbers + count; at++)
        *at = (*change)(*at);
}

void my_print_numbers(const my_number *numbers, int count) {
    for (int i = 0; i < count; i++)
        printf("%d ", (int) numbers[i]);
    printf("\n");
}

char *my_copy_text(const char *text) {
    return strcpy(malloc(strlen(text) + 1), text);
}

void my_print_pieces(const char *text, const char *separators) {
    char *copy = strdup(text);
    for (char *piece = strtok(copy, separators); piece != NULL; piece = strtok(NULL, separators))
        printf("<%s>", piece);
    printf("\n");
    free(copy);
}

int my_alphabetical(const void *a, const void *b) {
    return strcmp(*(char *const *) a, *(char *const *) b);
}

struct my_node {
    int value;
    struct my_node *next;
};

struct my_node *my_push(struct my_node *next, int value) {
    struct my_node *node = malloc(sizeof *node);
    node->value = value;
    node->next = next;
    return node;
}

void my_insert_in_order(struct my_node **link, int value) {
    while (*link != NULL && (*link)->value < value)
        link = &(*link)->next;
    struct my_node *node = (struct my_node *) my_allocate(sizeof(struct my_node));
    *node = (struct my_node){.next = *link, .value = value};
    *link = node;
}

void my_remove_at(struct my_node **link, int position) {
    while (position-- > 0)
        link = &(*link)->next;
    struct my_node *removed = *link;
    *link = removed->next;
    free(removed);
}

struct my_node *my_reverse(struct my_node *list) {
    struct my_node *reversed = NULL;
    while (list) {
        struct my_node *next = list->next;
        list->next = reversed;
        reversed = list;
        list = next;
    }
    return reversed;
}

void my_print_list(const struct my_node *list) {
    for (; list != NULL; list = list->next)
        printf("%d -> ", list->value);
    printf("end\n");
}

void my_free_list(struct my_node *list) {
    while (list != NULL) {
        struct my_node *next = list->next;
        free(list);
        list = next;
    }
}

struct my_tree {
    int key;
    struct my_tree *child[2];
};

struct my_tree *my_plant(struct my_tree *tree, int key) {
    if (tree == NULL) {
        tree = calloc(1, sizeof(struct my_tree));
        tree->key = key;
    } else {
        int side = key >= tree->key;
        tree->child[side] = my_plant(tree->child[side], key);
    }
    return tree;
}

struct my_tree *my_remove_least(struct my_tree *tree) {
    if (tree->child[0] != NULL) {
        tree->child[0] = my_remove_least(tree->child[0]);
        return tree;
    }
    struct my_tree *rest = tree->child[1];
    free(tree);
    return rest;
}

void my_print_key(int key, void *context) {
    int *count = context;
    printf("%d:%d ", ++*count, key);
}

void my_walk(const struct my_tree *tree, void (*visit)(int, void *), void *context) {
    if (tree == NULL)
        return;
    my_walk(tree->child[0], visit, context);
    visit(tree->key, context);
    my_walk(tree->child[1], visit, context);
}

void my_free_tree(struct my_tree *tree, void (*release)(void *)) {
    if (tree == NULL)
        return;
    my_free_tree(tree->child[0], release);
    my_free_tree(tree->child[1], release);
    release(tree);
}

struct my_record {
    int score;
    char *name;
    int (*change)(int);
};

int my_by_score(const void *a, const void *b) {
    const struct my_record *first = a, *second = b;
    return first->score / 10 - second->score / 10;
}

void my_print_record(const struct my_record *record) {
    printf("%s=%d ", record->name, record->change(record->score));
}
