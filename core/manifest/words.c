#include "manifest/words.h"

static bool is_letter(char c) {
    return ct_is_word(c) || (unsigned char)c >= 0x80;
}

/* Empty at the end of the text. */
static ct_str take_word(ct_str *rest) {
    size_t start = 0;
    while (start < rest->len && !is_letter(rest->ptr[start]))
        start++;
    size_t end = start;
    while (end < rest->len && is_letter(rest->ptr[end]))
        end++;
    ct_str word = ct_str_slice(*rest, start, end);
    *rest = ct_str_slice(*rest, end, rest->len);
    return word;
}

void ct_words_add(ct_table *words, ct_arena *arena, ct_str text) {
    for (ct_str word; (word = take_word(&text)).len;)
        *ct_table_put(words, arena, word) = words;
}

bool ct_words_spell(const ct_table *words, const ct_node *value) {
    if (!words)
        return true;
    ct_str text = ct_node_string(value);
    for (ct_str word; (word = take_word(&text)).len;)
        if (!ct_table_get(words, word))
            return false;
    const ct_node *kid = NULL;
    CT_EACH(kid, value) {
        if (!ct_words_spell(words, kid))
            return false;
    }
    return true;
}
