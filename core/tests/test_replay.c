/* testdata/fuzz: the fuzzers' seeds, and the inputs with which they found faults. */
#include "tests/support/oracles.h"
#include "tests/support/stripping.h"
#include "tests/support/suite.h"

static const char *(*const oracles[])(ct_arena *, ct_str) = {
    ct_oracle_scanner, ct_oracle_json, ct_oracle_template,  ct_oracle_strip,    ct_oracle_archive,
    ct_oracle_pattern, ct_oracle_cel,  ct_oracle_evaluator, ct_oracle_validator};

START_TEST(no_input_shows_a_fault) {
    ct_strvec files = ct_test_files("{fuzz,reader}/*");
    for (size_t i = 0; i < files.len; i++) {
        const char *fault = oracles[_i](ct_test_arena(), ct_test_read(files.at[i]));
        ck_assert_msg(!fault, "%s: %.1000s", files.at[i], fault);
    }
}
END_TEST

/* The oracle lets a refusal pass, so for these it would prove nothing. */
START_TEST(layouts_are_not_refused) {
    ct_strvec files = ct_test_files("fuzz/{seed,layout}-*");
    for (size_t i = 0; i < files.len; i++) {
        ct_str text = ct_strip_frame(ct_test_arena(), ct_test_read(files.at[i]));
        ct_stripped result =
            ct_strip_bytes(ct_test_arena(), text, (ct_strip_mode){.max_length = _i ? 12 : 0});
        const char *why = result.error ? result.error : result.refusal;
        ck_assert_msg(!why, "%s: %s", files.at[i], why);
    }
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, no_input_shows_a_fault, 0, CT_LENGTH(oracles));
    tcase_add_loop_test(tests, layouts_are_not_refused, 0, 2);
}
