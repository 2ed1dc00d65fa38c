/* Counts a document's values without building them, many times faster than a reader, so that a
 * document past a limit is refused before the reader has spent seconds and gigabytes on it.
 *
 * In valid YAML or JSON it never counts more than a reader does; it leaves out what aliases copy.
 * It finds no mistakes, and its figures mean little after one. */
#ifndef CT_MANIFEST_SURVEY_H
#define CT_MANIFEST_SURVEY_H

#include "base/str.h"

typedef struct ct_survey_count {
    size_t count;
    size_t offset; /* of the first value past the limit, if there is one */
} ct_survey_count;

typedef struct ct_survey {
    ct_survey_count values; /* up to one more than CT_MAX_NODES */
    ct_survey_count buried; /* those within more than CT_BURIED_DEPTH brackets */
} ct_survey;

ct_survey ct_survey_of(ct_str text);

#endif
