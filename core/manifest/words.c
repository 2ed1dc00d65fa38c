#include "manifest/words.h"

#include "manifest/tokens.h"

/* Empty at the end of the text. */
static ct_str take_word(ct_str *rest) {
    while (rest->len && !ct_is_letter(rest->ptr[0]))
        *rest = ct_str_from(*rest, 1);
    return ct_take_word(rest);
}

void ct_words_add(ct_table *words, ct_arena *arena, ct_str text) {
    for (ct_str word; (word = take_word(&text)).len;)
        ct_table_add(words, arena, word);
}

bool ct_words_spell_text(const ct_table *words, ct_str text) {
    for (ct_str word; words && (word = take_word(&text)).len;)
        if (!ct_table_get(words, word))
            return false;
    return true;
}

bool ct_words_spell(const ct_table *words, const ct_node *value) {
    for (size_t i = 0; words && i < ct_node_count(value); i++)
        if (!ct_words_spell(words, value->kids[i]))
            return false;
    return ct_node_type(value) < CT_NUMBER || ct_words_spell_text(words, ct_node_text(value));
}
