#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *capitalised(const char *word) {
    char *copy = malloc(strlen(word) + 1);
    strcpy(copy, word);
    copy[0] = toupper(copy[0]);
    return copy;
}

int main(void) {
    char word[20], line[100] = "";
    while (scanf("%19s", word) == 1) {
        if (strcmp(word, "stop") == 0)
            break;
        char *part = capitalised(word);
        strcat(line, part);
        free(part);
    }
    printf("[%s]\n", line);
    return 0;
}
