/* Corners of the library in which a type or a constant is hidden. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static int rising(const void *a, const void *b) {
    return *(const int *) a - *(const int *) b;
}

int main(void) {
    int values[] = {3, 1, 2}, copy[3];
    qsort((void *) values, 3, sizeof(int), rising);
    memcpy((void *) copy, (const void *) values, sizeof copy);
    memset((void *) values, 0, sizeof values);
    printf("%d %d %d\n", copy[0], copy[2], values[1]);

    size_t (*measure)(const char *) = strlen;
    size_t huge = (size_t) 1 << 62;
    printf("%zu %d %d\n", measure("four"), strcmp("a", "c"), calloc(huge, 4) == NULL);
    return 0;
}
