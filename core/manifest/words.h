/* The words that some files spell out. A message may quote what Helm has rendered only if the
 * chart's templates have all its words: any other may come from the values, and be a password. */
#ifndef CT_MANIFEST_WORDS_H
#define CT_MANIFEST_WORDS_H

#include "base/table.h"
#include "manifest/node.h"

/* The text must outlast the table. */
void ct_words_add(ct_table *words, ct_arena *arena, ct_str text);
/* Whether the table has each word of the text, or of each scalar in the value. NULL stands for all
 * words. */
bool ct_words_spell_text(const ct_table *words, ct_str text);
bool ct_words_spell(const ct_table *words, const ct_node *value);

#endif
