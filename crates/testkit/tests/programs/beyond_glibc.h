/* What gcc needs before it can run the programs that call the library. */

#include <ctype.h>
#include <string.h>
#include <strings.h>

/* glibc still has this function, but no longer declares it. */
char *gets(char *line);

/* Turbo C's functions are written here in another way than in the library that is tested. */
#define strcmpi strcasecmp
#define stricmp strcasecmp

static char *strrev(char *text) {
    char copy[strlen(text) + 1], *to = text + strlen(text);
    for (char *from = strcpy(copy, text); *from; from++)
        *--to = *from;
    return text;
}

static char *map_text(char *text, int (*change)(int)) {
    for (char *at = text; *at; at++)
        *at = change((unsigned char) *at);
    return text;
}

#define strlwr(text) map_text(text, tolower)
#define strupr(text) map_text(text, toupper)
