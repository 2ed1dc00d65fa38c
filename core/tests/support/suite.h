/* What the Check suites share. Each test program defines ct_add_tests(); suite.c has main(). */
#ifndef CT_TESTS_SUITE_H
#define CT_TESTS_SUITE_H

#include "base/buf.h"
#include "manifest/source.h"

#include <check.h>

void ct_add_tests(TCase *tests);

/* Emptied after each test. */
ct_arena *ct_test_arena(void);
#define CT_TEXT(...) ct_arena_printf(ct_test_arena(), __VA_ARGS__)

ct_str ct_test_read(const char *path);
/* The files that match a glob below testdata/, in order. */
ct_strvec ct_test_files(const char *pattern);

/* All documents of a file, up to the first error. */
typedef struct ct_reading {
    CT_VEC(ct_tree *) trees; /* without the empty ones */
    const char *error;
    ct_place place;
} ct_reading;

ct_reading ct_test_read_all(ct_str bytes, bool is_template);
/* The documents as JSON with a space between them, or "LINE:COLUMN: ERROR". */
const char *ct_test_show(ct_str bytes, bool is_template);

#define ck_assert_has(text, part)                                                                  \
    do {                                                                                           \
        const char *whole_ = (text);                                                               \
        ck_assert_msg(whole_ &&strstr(whole_, part), "`%.300s` lacks `%s`",                        \
                      whole_ ? whole_ : "(null)", part);                                           \
    } while (0)

#endif
