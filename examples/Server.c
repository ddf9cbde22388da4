#include <pthread.h>

pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
int requests, bytes, latest;
int served[2], sizes[2];

void *serve(void *arg) {
    long id = (long) arg;
    for (int size = 1; size <= 24; size++) {
        pthread_mutex_lock(&lock);
        requests = requests + 1;
        bytes = bytes + size;
        pthread_mutex_unlock(&lock);
        latest = size;
        sizes[id] = size;
        served[id] = served[id] + 1;
    }
    return NULL;
}

int main(void) {
    pthread_t a, b;
    pthread_create(&a, NULL, serve, (void *) 0);
    pthread_create(&b, NULL, serve, (void *) 1);
    pthread_join(a, NULL);
    pthread_join(b, NULL);
    return 0;
}
