/* C leaves these orders open, and gcc has its habits. */
#include <stdio.h>

int my_count, my_cells[20];

int my_next(void) { return ++my_count; }
int my_both(int a, int b) { return 100 * a + b; }

int main(void) {
    printf("%d %d %d\n", my_next(), my_next(), my_next());
    printf("%d\n", my_both(my_count, my_next()));
    printf("%d\n", my_both(my_next(), my_count));
    printf("%d\n", my_next() - my_next());
    printf("%d\n", my_count - my_next());
    printf("%d\n", my_count + my_next());
    printf("%d\n", my_count < my_next());
    my_cells[my_count] = my_next();
    my_cells[my_count] = my_next() + 1;
    my_cells[my_count] += my_next();
    for (int i = 0; i < 20; i++) printf("%d ", my_cells[i]);
    my_count += my_next();
    printf("%d\n", my_count);
    return 0;
}
