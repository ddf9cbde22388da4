//! How to call the functions of `string.h`, `ctype.h` and `stdlib.h`, and those that read lines.

use super::arguments::fill;
use super::{Accuracy, Programs};

pub(super) fn add_programs(programs: &mut Programs) {
    for (functions, patterns) in [TEXTS, MEMORY, NUMBERS, SORTING, INPUT].concat() {
        for function in functions.split_whitespace() {
            programs.add(function, Accuracy::Exact, |draft| fill(draft.pick(patterns), draft).replace('@', function));
        }
    }
    for function in CLASSES.split_whitespace() {
        // The calls share out every value of a `char` and of an `unsigned char`.
        let mut end = -128;
        programs.add(function, Accuracy::Exact, |_| {
            let start = end;
            end += 384_usize.div_ceil(super::CALLS) as i32;
            format!("for (int c = {start}; c < {end} && c < 256; c++) printf(\" %d\", {function}(c));")
        });
    }
}

const CLASSES: &str = "isalnum isalpha isascii isblank iscntrl isdigit isgraph islower isprint ispunct isspace isupper
    isxdigit toascii tolower toupper";

/// Some functions, and the ways to call them. `@` stands for the function.
type Patterns = &'static [(&'static str, &'static [&'static str])];

const TEXTS: Patterns = &[
    (
        "strcpy strcat",
        &[r#"char to[20] = $text "\0zzzzzzzzzz";
            my_show_place(@(to, $text), to);
            my_show_bytes(to, 20);"#],
    ),
    (
        "strncpy strncat",
        &[r#"char to[20] = $text "\0zzzzzzzzzz";
            my_show_place(@(to, $text, $count), to);
            my_show_bytes(to, 20);"#],
    ),
    // The `0 +` keeps two literals from being compared before the run.
    ("strcmp strcoll strcasecmp strcmpi stricmp", &[r#"printf("%d", @(0 + $similar_texts));"#]),
    ("strncmp strncasecmp", &[r#"printf("%d", @($similar_texts, $count));"#]),
    ("strchr strrchr", &["char text[] = $text; my_show_place(@(text, $character), text);"]),
    ("strstr strpbrk", &["char text[] = $text; my_show_place(@(text, $part), text);"]),
    ("strspn strcspn", &[r#"printf("%zu", @($text, $part $part));"#]),
    ("strxfrm", &[r#"char to[20] = ""; printf("%zu", @(to, $text, 20)); my_show_bytes(to, 20);"#]),
    ("strerror", &[r#"int errors[] = {0, 22, 33, 34}; printf("%s", @(errors[$count % 4]));"#]),
    ("strnlen", &[r#"printf("%zu", @($text, $count));"#]),
    ("strdup", &["char *copy = @($text); my_show_bytes(copy, strlen(copy)); free(copy);"]),
    ("strndup", &["char *copy = @($text, $count); my_show_bytes(copy, strlen(copy)); free(copy);"]),
    ("strrev strlwr strupr", &["char text[] = $text; my_show_place(@(text), text); my_show_bytes(text, sizeof text);"]),
    (
        "strtok",
        &["char text[] = $text $text;
            my_show_place(@(text, $part), text);
            for (int i = 0; i < 4; i++) my_show_place(@(NULL, i % 2 ? $part : $text), text);
            my_show_bytes(text, sizeof text);"],
    ),
    (
        "strtok_r",
        &["char text[] = $text $text, *rest;
            for (int i = 0; i < 4; i++) my_show_place(@(i ? NULL : text, $part, &rest), text);
            my_show_place(rest, text);
            my_show_bytes(text, sizeof text);"],
    ),
];

/// A size in bytes often ends in the middle of an integer.
const MEMORY: Patterns = &[
    (
        "memcpy",
        &[
            r#"$integer_type to[] = {$integers};
            printf("%d", @(to, to + 8, $small * sizeof *to + $count % sizeof *to) == to);
            for (int i = 0; i < 5; i++) printf(" %ld", (long) to[i]);"#,
            r#"double to[4] = {0}, from[4] = {$key, $key, $key};
            @(to, from, $small * sizeof *to);
            for (int i = 0; i < 4; i++) printf(" %g", to[i]);"#,
        ],
    ),
    (
        "memmove",
        &[
            r#"$integer_type to[] = {$integers};
            printf("%d", @(to + $small, to + $small, $count + $small * (sizeof *to - 1)) == to);
            for (int i = 0; i < 12; i++) printf(" %ld", (long) to[i]);"#,
            r#"struct my_pair to[] = {$pairs};
            @(to + $small, to + $small, $count * sizeof *to);
            for (int i = 0; i < 12; i++) printf(" %d:%g", to[i].key, to[i].weight);"#,
        ],
    ),
    (
        "memset",
        &[
            r#"$integer_type to[] = {$integers};
            printf("%d", @(to + $small, $byte, $count + $small * (sizeof *to - 1)) == to);
            for (int i = 0; i < 12; i++) printf(" %ld", (long) to[i]);"#,
            r#"struct my_pair to[] = {$pairs};
            @(to + $small, 0, $count * sizeof *to);
            for (int i = 0; i < 12; i++) printf(" %d:%g", to[i].key, to[i].weight);"#,
            r#"int grid[4][4] = {$keys};
            @(grid, $byte, $small * sizeof grid[0] + $count);
            for (int i = 0; i < 16; i++) printf(" %d", grid[i / 4][i % 4]);"#,
        ],
    ),
    ("bzero", &[r#"int keys[] = {$keys}; @(keys, $count); for (int i = 0; i < 4; i++) printf(" %d", keys[i]);"#]),
    // Only the sign is compared, because the size of glibc's result depends on how near the bytes are to a page's end.
    (
        "memcmp",
        &[
            "$integer_type values[] = {$integers}; my_show_sign(@(values + $small, values + $small, $count));",
            "char texts[2][8] = {$similar_texts}; my_show_sign(@(texts[0], texts[1], $count));",
        ],
    ),
    (
        "memchr",
        &[
            "char text[8] = $text; my_show_place(@(text, $character, $count), text);",
            r#"int keys[] = {$keys}, *found = @(keys, 1 + $key, $count * 7);
            printf("%ld", found ? found - keys : -1);"#,
        ],
    ),
];

const NUMBERS: Patterns = &[
    ("atoi atol atoll", &[r#"printf("%lld", (long long) @($integer_text));"#]),
    ("atof", &[r#"printf("%.17g", @($real_text));"#]),
    (
        "strtol strtoll strtoul strtoull",
        &[
            r#"char *text = $integer_text, *end;
            printf("%lld", (long long) @(text, &end, $base));
            my_show_place(end, text);"#,
            r#"printf("%lld", (long long) @($integer_text, NULL, 10));"#,
        ],
    ),
    ("strtod strtof", &[r#"char *text = $real_text, *end; printf("%.17g", @(text, &end)); my_show_place(end, text);"#]),
    ("rand random", &[r#"for (int i = 0; i <= $count; i++) printf(" %d", (int) @());"#]),
    ("difftime", &[r#"printf("%g", @($count, $count));"#]),
    ("srand srandom", &[r#"@($seed); for (int i = 0; i <= 5 * $count; i++) printf(" %d", rand());"#]),
];

/// The comparators print what they are asked, and take some different keys for equal.
const SORTING: Patterns = &[
    (
        "qsort",
        &[
            r#"int keys[] = {$keys};
            @(keys, $count + $count, sizeof(int), my_compare);
            for (int i = 0; i < 16; i++) printf(" %d", keys[i]);"#,
            r#"int rows[8][2] = {$keys};
            @(rows, $count, sizeof rows[0], my_compare);
            for (int i = 0; i < 8; i++) printf(" %d,%d", rows[i][0], rows[i][1]);"#,
            r#"struct my_pair pairs[] = {$pairs};
            @(pairs, $count + $small, sizeof *pairs, my_compare_pairs);
            for (int i = 0; i < 12; i++) printf(" %d:%g", pairs[i].key, pairs[i].weight);"#,
            "char texts[4][40] = {$similar_texts, $text, $text};
            @(texts, 4, sizeof texts[0], my_compare_texts);
            for (int i = 0; i < 4; i++) my_show_bytes(texts[i], 8);",
        ],
    ),
    (
        "bsearch",
        &[
            r#"int keys[16], key = $key;
            for (int i = 0; i < 16; i++) keys[i] = i * $small + $small;
            int *found = @(&key, keys, $count + $count, sizeof(int), my_compare);
            printf(" %ld", found ? found - keys : -1);"#,
            r#"struct my_pair pairs[8];
            for (int i = 0; i < 8; i++) pairs[i] = (struct my_pair){i * $small + $small, i};
            struct my_pair *found = @(&(int){$key}, pairs, $count, sizeof *pairs, my_compare_key_with_pair);
            printf(" %g", found ? found->weight : -1);"#,
        ],
    ),
];

const INPUT: Patterns = &[
    ("fgets", &[r#"char line[] = "zzzzzzzzz"; my_show_place(@(line, $count, stdin), line); my_show_bytes(line, 9);"#]),
    ("gets", &[r#"char line[] = "zzzzzzzzzzzz"; my_show_place(@(line), line); my_show_bytes(line, 12);"#]),
    (
        "ungetc",
        &[r#"int c = getchar();
            printf("%d", @(c, stdin));
            for (int i = 0; i < $count; i++) printf(" %d", getchar());"#],
    ),
];
