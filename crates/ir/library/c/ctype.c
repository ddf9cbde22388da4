/* The functions of ctype.h, in the "C" locale.
   Each is one expression, so that the solver follows it exactly.
   "True" is the same power of two as in glibc, because a program may print it or compare it with 1. */

int isupper(int c) {
    return (c >= 'A' && c <= 'Z') * 256;
}

int islower(int c) {
    return (c >= 'a' && c <= 'z') * 512;
}

int isalpha(int c) {
    return ((c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z')) * 1024;
}

int isdigit(int c) {
    return (c >= '0' && c <= '9') * 2048;
}

int isxdigit(int c) {
    return ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'F') || (c >= 'a' && c <= 'f')) * 4096;
}

int isalnum(int c) {
    return ((c >= '0' && c <= '9') || (c >= 'A' && c <= 'Z') || (c >= 'a' && c <= 'z')) * 8;
}

int isspace(int c) {
    return (c == ' ' || (c >= '\t' && c <= '\r')) * 8192;
}

int isblank(int c) {
    return c == ' ' || c == '\t';
}

int isprint(int c) {
    return (c >= ' ' && c <= '~') * 16384;
}

int isgraph(int c) {
    return (c > ' ' && c <= '~') * 32768;
}

int ispunct(int c) {
    return ((c >= '!' && c <= '/') || (c >= ':' && c <= '@') || (c >= '[' && c <= '`') || (c >= '{' && c <= '~')) * 4;
}

int iscntrl(int c) {
    return ((c >= 0 && c < ' ') || c == 127) * 2;
}

int isascii(int c) {
    return c >= 0 && c <= 127;
}

/* As in glibc, a negative char other than EOF comes back as an unsigned char. */
int tolower(int c) {
    return c + (c >= 'A' && c <= 'Z') * 32 + (c >= -128 && c < -1) * 256;
}

int toupper(int c) {
    return c - (c >= 'a' && c <= 'z') * 32 + (c >= -128 && c < -1) * 256;
}

int toascii(int c) {
    return c & 127;
}
