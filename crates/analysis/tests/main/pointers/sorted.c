#include <math.h>
#include <stdio.h>
#include <stdlib.h>

int rising(const void *a, const void *b) {
    return *(const int *) a - *(const int *) b;
}

int falling(const void *a, const void *b) {
    return *(const int *) b - *(const int *) a;
}

int main(void) {
    int room = 2, used = 0, n;
    int *items = malloc(room * sizeof(int));
    scanf("%d", &n);
    while (used < n) {
        if (used == room) {
            room *= 2;
            items = realloc(items, room * sizeof *items);
        }
        scanf("%d", &items[used]);
        used++;
    }
    qsort(items, used, sizeof(int), rising);
    int half = ceil(used / 2.0);
    for (int i = 0; i < half; i++)
        printf("%d ", items[i]);
    printf("end\n");
    free(items);
    return 0;
}
