#include <pthread.h>

struct account {
    pthread_mutex_t lock;
    int balance;
};

struct account bank[2] = {
    {PTHREAD_MUTEX_INITIALIZER, 100},
    {PTHREAD_MUTEX_INITIALIZER, 100},
};

void *pay(void *arg) {
    long from = (long) arg, to = 1 - from;
    long first = from, second = to;
    pthread_mutex_lock(&bank[first].lock);
    pthread_mutex_lock(&bank[second].lock);
    bank[from].balance -= 10;
    bank[to].balance += 10;
    pthread_mutex_unlock(&bank[second].lock);
    pthread_mutex_unlock(&bank[first].lock);
    return NULL;
}

int main(void) {
    pthread_t a, b;
    pthread_create(&a, NULL, pay, (void *) 0);
    pthread_create(&b, NULL, pay, (void *) 1);
    pthread_join(a, NULL);
    pthread_join(b, NULL);
    return 0;
}
