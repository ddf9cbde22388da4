#include <stdio.h>

/* Reads a count and then that many temperatures in Celsius, and prints the highest. */
int main(void) {
    int count, reading;
    scanf("%d", &count);
    int highest = 0;
    for (int i = 0; i < count; i++) {
        scanf("%d", &reading);
        if (reading > highest) {
            highest = reading;
        }
    }
    printf("highest: %d\n", highest);
    return 0;
}
