/* The functions of stdlib.h that read numbers, draw random ones, sort and search. */

int *__errno_location(void) {
    static int error;
    return &error;
}

/* Reading integers */

static const char *after_spaces(const char *text) {
    while (*text == ' ' || (*text >= '\t' && *text <= '\r'))
        text++;
    return text;
}

static const char *after_sign(const char *text) {
    return text + (*text == '+' || *text == '-');
}

/* Setting the bit of 32 puts a letter in lower case. What is no digit gets 36, which is too much for every base. */
static int digit_value(char c) {
    return c >= '0' && c <= '9' ? c - '0' : (c | 32) >= 'a' && (c | 32) <= 'z' ? (c | 32) - 'a' + 10 : 36;
}

static int starts_with_0x(const char *text) {
    return text[0] == '0' && (text[1] | 32) == 'x';
}

/* A number that its type cannot hold becomes the nearest one that it can. */
static unsigned long read_integer(const char *text, char **end, int base, int is_signed) {
    if (base < 0 || base == 1 || base > 36)
        return 0;
    const char *sign = after_spaces(text);
    const char *digits = after_sign(sign);
    if ((base == 0 || base == 16) && starts_with_0x(digits) && digit_value(digits[2]) < 16) {
        base = 16;
        digits += 2;
    } else if (base == 0) {
        base = digits[0] == '0' ? 8 : 10;
    }

    unsigned long value = 0, digit;
    int too_big = 0;
    size_t length = 0;
    for (; (digit = digit_value(digits[length])) < (unsigned long) base; length++) {
        too_big |= value > ULONG_MAX / base || value * base > ULONG_MAX - digit;
        value = value * base + digit;
    }
    if (end != NULL)
        *end = (char *) (length > 0 ? digits + length : text);

    int negative = *sign == '-';
    unsigned long limit = is_signed ? (unsigned long) LONG_MAX + negative : ULONG_MAX;
    if (too_big || value > limit) {
        errno = ERANGE;
        return limit;
    }
    return negative ? -value : value;
}

long strtol(const char *text, char **end, int base) {
    return (long) read_integer(text, end, base, 1);
}

long long strtoll(const char *text, char **end, int base) {
    return (long long) read_integer(text, end, base, 1);
}

unsigned long strtoul(const char *text, char **end, int base) {
    return read_integer(text, end, base, 0);
}

unsigned long long strtoull(const char *text, char **end, int base) {
    return read_integer(text, end, base, 0);
}

int atoi(const char *text) {
    return (int) read_integer(text, NULL, 10, 1);
}

long atol(const char *text) {
    return (long) read_integer(text, NULL, 10, 1);
}

long long atoll(const char *text) {
    return (long long) read_integer(text, NULL, 10, 1);
}

/* Reading floating-point numbers. These functions find where the number ends, and sscanf rounds it. */

static const char *after_digits(const char *text, int base) {
    while (digit_value(*text) < base)
        text++;
    return text;
}

static int starts_with_digits(const char *text, int base) {
    return digit_value(text[*text == '.']) < base;
}

/* An exponent without digits is no part of the number. */
static const char *after_numeral(const char *text, int base, char exponent_letter) {
    text = after_digits(text, base);
    if (*text == '.')
        text = after_digits(text + 1, base);
    if ((*text | 32) == exponent_letter && digit_value(*after_sign(text + 1)) < 10)
        text = after_digits(after_sign(text + 1), 10);
    return text;
}

static int starts_with_letters(const char *text, char first, char second, char third) {
    return (text[0] | 32) == first && (text[1] | 32) == second && (text[2] | 32) == third;
}

/* "inf" may go on to "infinity". */
static const char *after_infinity(const char *text) {
    int in_full = starts_with_letters(text + 3, 'i', 'n', 'i') && starts_with_letters(text + 5, 'i', 't', 'y');
    return text + (in_full ? 8 : 3);
}

/* "nan" may be followed by a name in brackets. */
static const char *after_nan(const char *text) {
    if (text[3] != '(')
        return text + 3;
    size_t i = 4;
    while (digit_value(text[i]) < 36 || text[i] == '_')
        i++;
    return text + (text[i] == ')' ? i + 1 : 3);
}

static const char *after_real(const char *text) {
    const char *start = after_sign(after_spaces(text));
    if (starts_with_0x(start) && starts_with_digits(start + 2, 16))
        return after_numeral(start + 2, 16, 'p');
    if (starts_with_digits(start, 10))
        return after_numeral(start, 10, 'e');
    if (starts_with_letters(start, 'i', 'n', 'f'))
        return after_infinity(start);
    if (starts_with_letters(start, 'n', 'a', 'n'))
        return after_nan(start);
    return text;
}

/* The number is cut out because sscanf would read on, and fail, where strtod steps back, as in "0x" and "infinite". */
static void cut_out(char *number, const char *text, size_t length, char **end) {
    for (size_t i = 0; i < length; i++)
        number[i] = text[i];
    number[length] = '\0';
    if (end != NULL)
        *end = (char *) text + length;
}

double strtod(const char *text, char **end) {
    size_t length = after_real(text) - text;
    char number[length + 1];
    cut_out(number, text, length, end);
    double value = 0;
    sscanf(number, "%lf", &value);
    return value;
}

/* Going through a double would round twice. */
float strtof(const char *text, char **end) {
    size_t length = after_real(text) - text;
    char number[length + 1];
    cut_out(number, text, length, end);
    float value = 0;
    sscanf(number, "%f", &value);
    return value;
}

double atof(const char *text) {
    return strtod(text, NULL);
}

/* Random numbers, in glibc's sequence: each is the sum of the ones that came 3 and 31 places before it. */

/* The ring holds the last 31 numbers. The first 310 sums are dropped, as they still resemble the seed. */
static void seed_ring(unsigned *ring, unsigned seed) {
    long number = seed == 0 ? 1 : (int) seed;
    for (int i = 0; i < 31; i++) {
        ring[(i + 28) % 31] = (unsigned) number;
        number = (number * 16807 % 2147483647 + 2147483647) % 2147483647;
    }
    for (int i = 0; i < 310; i++)
        ring[i % 31] += ring[(i + 28) % 31];
}

/* This function owns the state of both rand and srand. A seed takes effect at the next draw. */
static int seed_or_draw(int is_seeding, unsigned new_seed) {
    static unsigned ring[31], seed;
    static int is_ready, oldest;
    if (is_seeding) {
        seed = new_seed;
        is_ready = 0;
        return 0;
    }
    if (!is_ready) {
        seed_ring(ring, seed);
        oldest = 0;
        is_ready = 1;
    }
    unsigned sum = ring[oldest] + ring[(oldest + 28) % 31];
    ring[oldest] = sum;
    oldest = (oldest + 1) % 31;
    return (int) (sum >> 1);
}

void srand(unsigned seed) {
    seed_or_draw(1, seed);
}

int rand(void) {
    return seed_or_draw(0, 0);
}

/* glibc draws these from the same sequence. */
void srandom(unsigned seed) {
    srand(seed);
}

long random(void) {
    return rand();
}

double difftime(time_t end, time_t start) {
    return (double) end - start;
}

/* Sorting and searching. `element` stands for the type that the caller's pointer points to.
   An item is `width` elements, which is more than one if the items are arrays. */

/* A merge sort compares the same pairs as glibc does, so even a faulty comparator gives the same order. */
static void merge_sort(element *items, size_t count, size_t width, element *merged,
                       int (*compare)(const void *, const void *)) {
    size_t half = count / 2, middle = half * width, end = count * width;
    if (half > 1)
        merge_sort(items, half, width, merged, compare);
    if (count - half > 1)
        merge_sort(items + middle, count - half, width, merged, compare);

    size_t left = 0, right = middle, filled = 0;
    while (left < middle) {
        if (right == end || compare(items + left, items + right) <= 0) {
            do
                merged[filled++] = items[left++];
            while (filled % width != 0);
        } else {
            do
                merged[filled++] = items[right++];
            while (filled % width != 0);
        }
    }
    /* What remains of the right half is in its place already. */
    for (size_t i = 0; i < filled; i++)
        items[i] = merged[i];
}

void qsort(element *base, size_t count, size_t size, int (*compare)(const void *, const void *)) {
    if (count < 2 || size == 0)
        return;
    __needs_size_of_element(size % sizeof(element) == 0);
    size_t width = size / sizeof(element);
    element merged[count * width];
    merge_sort(base, count, width, merged, compare);
}

/* Only the comparator looks at the key, so it may be of another type than the items. */
element *bsearch(const void *key, const element *base, size_t count, size_t size,
                 int (*compare)(const void *, const void *)) {
    __needs_size_of_element(size % sizeof(element) == 0);
    size_t low = 0, high = count;
    while (low < high) {
        size_t middle = (low + high) / 2;
        const element *item = base + middle * (size / sizeof(element));
        int order = compare(key, item);
        if (order == 0)
            return (element *) item;
        if (order < 0)
            high = middle;
        else
            low = middle + 1;
    }
    return NULL;
}
