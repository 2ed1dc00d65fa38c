#include "words.h"

#include <stdlib.h>

bool ct_word_among(ct_str word, const char *const *choices) {
    while (*choices && !ct_str_is(word, *choices))
        choices++;
    return *choices != NULL;
}

size_t ct_word_find(ct_str word, const char *bytes) {
    size_t at = 0;
    while (at < word.len && (!word.ptr[at] || !strchr(bytes, word.ptr[at])))
        at++;
    return at;
}

ct_str ct_word_cut(ct_str *rest, const char *separator) {
    ct_str first = {rest->ptr, ct_word_find(*rest, separator)};
    *rest = ct_str_from(*rest, first.len + (first.len < rest->len));
    return first;
}

static int by_text(const void *a, const void *b) {
    ct_str x = ((const ct_word *)a)->text;
    ct_str y = ((const ct_word *)b)->text;
    if (x.len != y.len)
        return x.len < y.len ? -1 : 1;
    return x.len ? memcmp(x.ptr, y.ptr, x.len) : 0;
}

static int by_text_and_index(const void *a, const void *b) {
    int order = by_text(a, b);
    return order ? order : CT_ORDER(((const ct_word *)a)->index, ((const ct_word *)b)->index);
}

void ct_words_read(const ct_check *c, const ct_node *list, const char *key, ct_words *words) {
    words->count = c->h->count(list);
    words->sorted = words->count <= CT_FEW_WORDS
                        ? words->few
                        : c->h->alloc(c->run, words->count * sizeof(ct_word));
    for (size_t i = 0; i < words->count; i++) {
        const ct_node *item = c->h->at(list, i);
        words->sorted[i] = (ct_word){key ? ct_get_string(c, item, key) : ct_string(c, item), i};
    }
    qsort(words->sorted, words->count, sizeof(ct_word), by_text_and_index);
}

bool ct_words_have(const ct_words *words, ct_str word) {
    ct_word wanted = {word, 0};
    return bsearch(&wanted, words->sorted, words->count, sizeof wanted, by_text) != NULL;
}

void ct_words_check_unique(ct_check *c, const ct_node *list, const char *key) {
    ct_words words;
    ct_words_read(c, list, key, &words);
    for (size_t i = 1; i < words.count; i++) {
        const ct_word *word = &words.sorted[i];
        if (by_text(word - 1, word) == 0)
            ct_check_relation(c, c->h->at(list, word->index), "remove or rename one of the two",
                              "`%s` has \"%s\" twice", ct_excerpt_of(c->h->key(list)).text,
                              ct_excerpt_of(word->text).text);
    }
}
