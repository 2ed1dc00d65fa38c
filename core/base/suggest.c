#include "base/suggest.h"

#include "base/buf.h"

enum { LONGEST_WORD = 63 };

/* Edits from one word to the other; swapping two neighbours counts as one. */
static size_t distance(ct_str a, ct_str b) {
    unsigned char d[LONGEST_WORD + 1][LONGEST_WORD + 1];
    for (size_t i = 0; i <= a.len; i++) {
        for (size_t j = 0; j <= b.len; j++) {
            int best = (int)(i + j);
            if (i && j) {
                best = d[i - 1][j - 1] + ((a.ptr[i - 1] | 0x20) != (b.ptr[j - 1] | 0x20));
                best = d[i - 1][j] < best ? d[i - 1][j] + 1 : best;
                best = d[i][j - 1] < best ? d[i][j - 1] + 1 : best;
            }
            if (i > 1 && j > 1 && a.ptr[i - 1] == b.ptr[j - 2] && a.ptr[i - 2] == b.ptr[j - 1])
                best = d[i - 2][j - 2] < best ? d[i - 2][j - 2] + 1 : best;
            d[i][j] = (unsigned char)best;
        }
    }
    return d[a.len][b.len];
}

void ct_suggestion_offer(ct_suggestion *suggestion, const char *candidate) {
    ct_str typed = ct_str_of(suggestion->typed);
    if (typed.len > LONGEST_WORD || strlen(candidate) > LONGEST_WORD)
        return;
    size_t allowed = typed.len < 2 ? 0 : typed.len / 3 + 1;
    size_t edits = distance(typed, ct_str_of(candidate));
    if (edits > allowed && typed.len >= 3 && strstr(candidate, suggestion->typed))
        edits = allowed;
    if (edits <= allowed && (!suggestion->best || edits < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = edits;
    }
}

const char *ct_suggestion_hint(const ct_suggestion *suggestion, ct_arena *arena,
                               const char *prefix) {
    return suggestion->best
               ? ct_arena_printf(arena, "; did you mean `%s%s`?", prefix, suggestion->best)
               : "";
}

const char *ct_suggestion_among(ct_arena *arena, const char *typed, const char *const *candidates) {
    ct_suggestion suggestion = {.typed = typed};
    for (size_t i = 0; candidates[i]; i++)
        ct_suggestion_offer(&suggestion, candidates[i]);
    if (suggestion.best)
        return ct_suggestion_hint(&suggestion, arena, "");
    ct_buf list = {0};
    for (size_t i = 0; candidates[i]; i++)
        ct_buf_printf(&list, "%s%s", i ? ", " : "; known: ", candidates[i]);
    return ct_buf_finish(&list, arena).ptr;
}

int ct_word_index(const char *word, const char *const *words) {
    for (int i = 0; words[i]; i++)
        if (strcmp(word, words[i]) == 0)
            return i;
    return -1;
}
