/* Made-up CRDs in varied layouts read as what they were made from, by either YAML reader. */
#include "manifest/readers.h"
#include "tests/support/oracles.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

enum { SAMPLES = 2000 };

START_TEST(layouts_read_as_made) {
    ct_arena *arena = ct_test_arena();
    size_t scanned = 0;
    for (uint64_t seed = 0; seed < SAMPLES; seed++, ct_arena_reset(arena)) {
        ct_random random = {.seed = seed};
        const ct_sample *sample = ct_sample_crd(arena, &random);
        ct_str text = ct_sample_write(arena, &random, sample);
        ct_reading read = ct_test_read_all(text, false);
        ct_tree *meant =
            ct_tree_read(arena, ct_sample_meaning(arena, sample, true), CT_SYNTAX_JSON);
        const char *fault = read.error ? ct_test_show(text, false) : ct_oracle_scanner(arena, text);
        if (!fault && (read.trees.len != 1 || !ct_node_equal(read.trees.at[0]->root, meant->root)))
            fault = CT_TEXT("read as %s\nmade as %s", ct_test_show(text, false), meant->text.ptr);
        if (fault) {
            fprintf(stderr, "%s\n%s\n", text.ptr, fault);
            ck_abort_msg("seed %d is misread", (int)seed);
        }
        ct_tree_restart(read.trees.at[0]);
        scanned += ct_scanner_read(read.trees.at[0]);
    }
    /* Otherwise one of the two readers would hardly have been tried. */
    ck_assert_uint_gt(scanned, SAMPLES / 3);
    ck_assert_uint_lt(scanned, SAMPLES * 9 / 10);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_test(tests, layouts_read_as_made);
}
