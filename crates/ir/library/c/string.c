/* The functions of string.h and strings.h, and a few of Turbo C's. */

/* Measuring and copying */

size_t strnlen(const char *text, size_t limit) {
    size_t length = 0;
    while (length < limit && text[length] != '\0')
        length++;
    return length;
}

char *strcpy(char *to, const char *from) {
    size_t i = 0;
    while ((to[i] = from[i]) != '\0')
        i++;
    return to;
}

/* A short text is padded with zeros, and a long one gets no final zero. */
char *strncpy(char *to, const char *from, size_t size) {
    size_t i = 0;
    while (i < size && (to[i] = from[i]) != '\0')
        i++;
    for (; i < size; i++)
        to[i] = '\0';
    return to;
}

char *strcat(char *to, const char *from) {
    strcpy(to + strlen(to), from);
    return to;
}

char *strncat(char *to, const char *from, size_t limit) {
    char *end = to + strlen(to);
    size_t i = 0;
    while (i < limit && (end[i] = from[i]) != '\0')
        i++;
    end[i] = '\0';
    return to;
}

char *strdup(const char *text) {
    char *copy = malloc(strlen(text) + 1);
    return copy == NULL ? NULL : strcpy(copy, text);
}

char *strndup(const char *text, size_t limit) {
    size_t length = strnlen(text, limit);
    char *copy = malloc(length + 1);
    if (copy == NULL)
        return NULL;
    copy[length] = '\0';
    return strncpy(copy, text, length);
}

/* Comparing. As in glibc, the result is the difference of the first bytes that differ. */

int strcmp(const char *a, const char *b) {
    size_t i = 0;
    while (a[i] == b[i] && a[i] != '\0')
        i++;
    return (unsigned char) a[i] - (unsigned char) b[i];
}

int strncmp(const char *a, const char *b, size_t limit) {
    if (limit == 0)
        return 0;
    size_t i = 0;
    while (i < limit - 1 && a[i] == b[i] && a[i] != '\0')
        i++;
    return (unsigned char) a[i] - (unsigned char) b[i];
}

/* The only locale is C's own, in which a string stands for itself. */
size_t strxfrm(char *to, const char *from, size_t room) {
    size_t length = strlen(from);
    if (length < room)
        strcpy(to, from);
    return length;
}

/* These are the errors that the headers here have names for. */
char *strerror(int error) {
    switch (error) {
    case 0: return "Success";
    case EINVAL: return "Invalid argument";
    case EDOM: return "Numerical argument out of domain";
    case ERANGE: return "Numerical result out of range";
    default: return "Unknown error";
    }
}

/* The "C" locale orders texts by their bytes. */
int strcoll(const char *a, const char *b) {
    return strcmp(a, b);
}

static int lower_case(unsigned char c) {
    return c + (c >= 'A' && c <= 'Z') * 32;
}

int strncasecmp(const char *a, const char *b, size_t limit) {
    if (limit == 0)
        return 0;
    size_t i = 0;
    while (i < limit - 1 && a[i] != '\0' && (a[i] == b[i] || lower_case(a[i]) == lower_case(b[i])))
        i++;
    return lower_case(a[i]) - lower_case(b[i]);
}

int strcasecmp(const char *a, const char *b) {
    return strncasecmp(a, b, ULONG_MAX);
}

/* Searching */

/* The final zero counts as a part of the text, so it can be found. */
char *strchr(const char *text, int c) {
    size_t i = 0;
    while (text[i] != (char) c && text[i] != '\0')
        i++;
    return text[i] == (char) c ? (char *) text + i : NULL;
}

char *strrchr(const char *text, int c) {
    size_t i = strlen(text);
    while (i > 0 && text[i] != (char) c)
        i--;
    return text[i] == (char) c ? (char *) text + i : NULL;
}

char *strstr(const char *text, const char *part) {
    for (size_t start = 0;; start++) {
        size_t i = 0;
        while (part[i] != '\0' && text[start + i] == part[i])
            i++;
        if (part[i] == '\0')
            return (char *) text + start;
        if (text[start + i] == '\0')
            return NULL;
    }
}

size_t strspn(const char *text, const char *allowed) {
    size_t length = 0;
    while (text[length] != '\0' && strchr(allowed, text[length]) != NULL)
        length++;
    return length;
}

/* The loop stops at the end of the text too, because strchr finds a zero in every set. */
size_t strcspn(const char *text, const char *stops) {
    size_t length = 0;
    while (strchr(stops, text[length]) == NULL)
        length++;
    return length;
}

char *strpbrk(const char *text, const char *wanted) {
    size_t i = strcspn(text, wanted);
    return text[i] != '\0' ? (char *) text + i : NULL;
}

/* Splitting */

char *strtok_r(char *text, const char *separators, char **rest) {
    if (text == NULL)
        text = *rest;
    char *token = text + strspn(text, separators);
    char *end = token + strcspn(token, separators);
    if (*end != '\0')
        *end++ = '\0';
    *rest = end;
    return *token != '\0' ? token : NULL;
}

char *strtok(char *text, const char *separators) {
    static char *rest;
    return strtok_r(text, separators, &rest);
}

char *strsep(char **rest, const char *separators) {
    char *token = *rest;
    if (token == NULL)
        return NULL;
    char *end = token + strcspn(token, separators);
    *rest = *end != '\0' ? end + 1 : NULL;
    *end = '\0';
    return token;
}

/* Turbo C */

char *strrev(char *text) {
    size_t length = strlen(text);
    for (size_t i = 0; i < length / 2; i++) {
        char first = text[i];
        text[i] = text[length - 1 - i];
        text[length - 1 - i] = first;
    }
    return text;
}

char *strlwr(char *text) {
    for (size_t i = 0; text[i] != '\0'; i++)
        text[i] += (text[i] >= 'A' && text[i] <= 'Z') * 32;
    return text;
}

char *strupr(char *text) {
    for (size_t i = 0; text[i] != '\0'; i++)
        text[i] -= (text[i] >= 'a' && text[i] <= 'z') * 32;
    return text;
}

int stricmp(const char *a, const char *b) {
    return strcasecmp(a, b);
}

int strcmpi(const char *a, const char *b) {
    return strcasecmp(a, b);
}

/* Memory. It is made of typed cells, so `element` stands for the type that the caller's pointer points to. */

/* The direction is such that an element is read before it is overwritten. */
static void move_elements(element *to, const element *from, size_t count) {
    if (to <= from) {
        for (size_t i = 0; i < count; i++)
            to[i] = from[i];
    } else {
        for (size_t i = count; i > 0; i--)
            to[i - 1] = from[i - 1];
    }
}

element *memmove(element *to, const element *from, size_t bytes) {
    __needs_whole_values(bytes % sizeof(element) == 0);
    move_elements(to, from, bytes / sizeof(element));
    return to;
}

/* C leaves a copy between blocks that overlap undefined, and glibc treats it as memmove does. */
element *memcpy(element *to, const element *from, size_t bytes) {
    return memmove(to, from, bytes);
}

element *memset(element *to, int byte, size_t bytes) {
    __needs_whole_values((unsigned char) byte == 0 && bytes % sizeof(element) == 0);
    __fill(to, bytes / sizeof(element), 0);
    return to;
}

void bzero(element *to, size_t bytes) {
    memset(to, 0, bytes);
}

/* Memory that holds integers. Their bytes are known: on x86, the lowest comes first. */

static unsigned long with_low_bytes(unsigned long value, unsigned long low, size_t bytes) {
    unsigned long mask = (1UL << (8 * bytes)) - 1;
    return (value & ~mask) | (low & mask);
}

static int byte_at(const element *values, size_t offset) {
    return (unsigned char) ((unsigned long) values[offset / sizeof(element)] >> (8 * (offset % sizeof(element))));
}

element *memmove_of_integers(element *to, const element *from, size_t bytes) {
    size_t count = bytes / sizeof(element), left_over = bytes % sizeof(element);
    /* The move may overwrite the element that is copied in part, so that one is read first. */
    element last = left_over > 0 ? from[count] : 0;
    move_elements(to, from, count);
    if (left_over > 0)
        to[count] = (element) with_low_bytes(to[count], last, left_over);
    return to;
}

element *memcpy_of_integers(element *to, const element *from, size_t bytes) {
    return memmove_of_integers(to, from, bytes);
}

element *memset_of_integers(element *to, int byte, size_t bytes) {
    size_t count = bytes / sizeof(element), left_over = bytes % sizeof(element);
    element repeated = (element) ((unsigned char) byte * 0x0101010101010101UL);
    __fill(to, count, repeated);
    if (left_over > 0)
        to[count] = (element) with_low_bytes(to[count], repeated, left_over);
    return to;
}

int memcmp_of_integers(const element *a, const element *b, size_t bytes) {
    size_t count = bytes / sizeof(element), equal = 0;
    while (equal < count && a[equal] == b[equal])
        equal++;
    int difference = 0;
    for (size_t i = equal * sizeof(element); i < bytes && difference == 0; i++)
        difference = byte_at(a, i) - byte_at(b, i);
    return difference;
}

element *memchr_of_integers(const element *values, int byte, size_t bytes) {
    size_t i = 0;
    while (i < bytes && byte_at(values, i) != (unsigned char) byte)
        i++;
    if (i == bytes)
        return NULL;
    /* No pointer can point into the middle of a cell. */
    __needs_whole_values(i % sizeof(element) == 0);
    return (element *) values + i / sizeof(element);
}
