/* The vector searches against their portable twins. It needs no library, not even Check, so that
 * ci/portable-test can build it for another processor. */
#include "base/bytes.h"
#include "tests/support/random.h"

#include <stdio.h>
#include <stdlib.h>

#if (defined(__x86_64__) || defined(__AARCH64EL__)) && !defined(CT_LANES)
#error "this processor has lost its vector paths"
#endif

static const char *spaces_before(const char *start, const char *at) {
    while (at > start && at[-1] == ' ')
        at--;
    return at;
}

static bool twins_agree(const char *at, const char *end) {
    return ct_bytes_skip_spaces_back(at, end) == spaces_before(at, end) &&
           ct_bytes_count_lines(at, end) == ct_portable_count_lines(at, end) &&
           ct_bytes_find_separator(at, end) == ct_portable_find_word(at, end, "\n---", 4) &&
           ct_bytes_find_word(at, end, "-\n", 2) == ct_portable_find_word(at, end, "-\n", 2) &&
           ct_bytes_find_unusual(at, end) == ct_portable_find_unusual(at, end) &&
           ct_bytes_find_escape(at, end) == ct_portable_find_escape(at, end) &&
           ct_bytes_skip_spaces(at, end) == ct_portable_skip_spaces(at, end) &&
           ct_bytes_find_either(at, end, ':', '\xef') ==
               ct_portable_find_either(at, end, ':', '\xef');
}

static bool every_byte_in_every_lane(void) {
    char text[64 + 37];
    for (const char *filler = "a "; *filler; filler++) {
        for (int byte = 0; byte < 256; byte++) {
            for (size_t lane = 0; lane < sizeof text; lane++) {
                memset(text, *filler, sizeof text);
                text[lane] = (char)byte;
                if (!twins_agree(text, text + sizeof text)) {
                    printf("they differ for byte %d at %zu, among '%c'\n", byte, lane, *filler);
                    return false;
                }
            }
        }
    }
    return true;
}

static bool every_length_and_alignment(void) {
    static const char bytes[] = "\n\n------   a:\"";
    ct_random random = {.seed = 1};
    for (int round = 0; round < 20000; round++) {
        size_t len = 1 + ct_random_below(&random, 160);
        char *text = malloc(len); /* of its own, so that a sanitizer sees a read beyond it */
        for (size_t i = 0; text && i < len; i++)
            text[i] = CT_PICK(&random, bytes);
        bool agree = text && twins_agree(text + ct_random_below(&random, len + 1), text + len);
        free(text);
        if (!agree) {
            printf("they differ in round %d\n", round);
            return false;
        }
    }
    return true;
}

static bool more_lines_than_a_lane_counts(void) {
    char text[16 * 600 + 3];
    memset(text, '\n', sizeof text);
    size_t count = ct_bytes_count_lines(text, text + sizeof text);
    if (count != sizeof text)
        printf("%zu lines were counted as %zu\n", sizeof text, count);
    return count == sizeof text;
}

int main(void) {
    return !(every_byte_in_every_lane() && every_length_and_alignment() &&
             more_lines_than_a_lane_counts());
}
