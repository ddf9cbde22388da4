#include <assert.h>
#include <string.h>

/* Reverses a string in its place. */
void reverse(char *text) {
    char *left = text;
    char *right = text + strlen(text);
    while (left < right) {
        char kept = *left;
        *left = *right;
        *right = kept;
        left++;
        right--;
    }
}

int main(void) {
    char word[] = "star";
    reverse(word);
    assert(strcmp(word, "rats") == 0);
    return 0;
}
