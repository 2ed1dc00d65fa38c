/* The searches that touch every byte of the input. Each takes 16 bytes at a time where SSE2 is
 * there, and finishes with its portable twin, which the tests hold it to. A search that finds
 * nothing gives `end`. */
#ifndef CT_BASE_BYTES_H
#define CT_BASE_BYTES_H

#include <stddef.h>

size_t ct_bytes_count_lines(const char *at, const char *end);
/* The line feed before a line that starts with "---". */
const char *ct_bytes_find_separator(const char *at, const char *end);
/* A byte that is neither printable ASCII nor a line feed. */
const char *ct_bytes_find_unusual(const char *at, const char *end);
/* A byte that Go's JSON encoder escapes, or that may start a character which it escapes. */
const char *ct_bytes_find_escape(const char *at, const char *end);
const char *ct_bytes_find_either(const char *at, const char *end, char a, char b);

size_t ct_portable_count_lines(const char *at, const char *end);
const char *ct_portable_find_separator(const char *at, const char *end);
const char *ct_portable_find_unusual(const char *at, const char *end);
const char *ct_portable_find_escape(const char *at, const char *end);
const char *ct_portable_find_either(const char *at, const char *end, char a, char b);

#endif
