/* The functions of stdio.h that are made of getchar. Their stream is always standard input. */

char *fgets(char *line, int size) {
    if (size <= 0)
        return NULL;
    int length = 0, c = 0;
    while (length < size - 1 && c != '\n' && (c = getchar()) != EOF)
        line[length++] = c;
    if (c == EOF && length == 0)
        return NULL;
    line[length] = '\0';
    return line;
}

char *gets(char *line) {
    int length = 0, c;
    while ((c = getchar()) != EOF && c != '\n')
        line[length++] = c;
    if (c == EOF && length == 0)
        return NULL;
    line[length] = '\0';
    return line;
}

long getline(char **line, size_t *room) {
    /* This is the size of glibc's first block. */
    if (*line == NULL || *room == 0)
        *line = malloc(*room = 120);
    size_t length = 0;
    for (int c = 0; c != '\n' && (c = getchar()) != EOF; length++) {
        if (length + 2 > *room)
            *line = realloc(*line, *room *= 2);
        (*line)[length] = c;
    }
    if (length == 0)
        return -1;
    (*line)[length] = '\0';
    return length;
}

/* Counts the copies of a byte that come next in the input, and leaves them to be read. */
static int copies_ahead(int byte) {
    int copies = 0, c;
    while ((c = getchar()) == byte)
        copies++;
    for (int taken = copies + (c != EOF); taken > 0; taken--)
        __unread();
    return copies;
}

/* The input cannot be changed, so a step back must put one more copy of the byte ahead.
   A look at the next byte alone would be fooled at the start of the input, where there is no step back. */
int ungetc(int c) {
    if (c == EOF)
        return EOF;
    int byte = (unsigned char) c;
    int copies = copies_ahead(byte);
    __unread();
    __needs_same_character(copies_ahead(byte) == copies + 1);
    return byte;
}
