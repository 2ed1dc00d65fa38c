/* What the name of a file says of its content. Pure functions. */
#ifndef CT_FILES_NAMES_H
#define CT_FILES_NAMES_H

#include <stdbool.h>

bool ct_is_archive_name(const char *path);
/* The same, or that of a file which is compressed or encrypted. */
bool ct_is_packed_name(const char *path);
/* Whether it is that of a template, or of a program that may compose resources. */
bool ct_is_evidence_name(const char *path);
typedef struct ct_language {
    const char *extension, *name;
    bool is_general; /* most programs in it have nothing to do with manifests */
} ct_language;

/* The language of such a program, or NULL. */
const ct_language *ct_program_language(const char *path);

#endif
