#include <assert.h>
#include <pthread.h>

int squares[4];

void *square(void *arg) {
    int n = *(int *) arg;
    squares[n] = n * n;
    return NULL;
}

int main(void) {
    pthread_t t[3];
    int numbers[3] = {0, 1, 2};
    for (int i = 0; i < 3; i++)
        pthread_create(&t[i], NULL, square, &i);
    for (int k = 0; k < 3; k++)
        pthread_join(t[k], NULL);
    assert(squares[1] + squares[2] == 5);
    return 0;
}
