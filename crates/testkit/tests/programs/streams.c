#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    setbuf(stdout, NULL);
    setvbuf(stdout, NULL, _IONBF, 0);

    char *line = NULL, *field;
    size_t room = 0;
    printf("%ld\n", (long) getline(&line, &room, stdin));
    for (char *rest = line; (field = strsep(&rest, ",")) != NULL;) {
        errno = 0;
        long number = strtol(field, NULL, 10);
        printf(errno == ERANGE ? "%ld is too far\n" : "%ld\n", number);
    }
    free(line);

    /* The end is met only by a read that looks past it. */
    int number = 0;
    char letter = 0;
    while (!feof(stdin)) {
        int count = scanf("%d%c", &number, &letter);
        printf("%d %d %d %d\n", count, number, letter, feof(stdin) != 0);
    }
}
