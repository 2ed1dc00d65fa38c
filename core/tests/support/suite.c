#include "tests/support/suite.h"

ct_arena *ct_test_arena(void) {
    static ct_arena arena;
    return &arena;
}

static void empty_arena(void) {
    ct_arena_free(ct_test_arena());
}

int main(int argc, char **argv) {
    Suite *suite = suite_create(argc ? argv[0] : "");
    TCase *tests = tcase_create("all");
    /* No test is timed; meson stops one that hangs. */
    tcase_set_timeout(tests, 0);
    tcase_add_checked_fixture(tests, NULL, empty_arena);
    ct_add_tests(tests);
    suite_add_tcase(suite, tests);
    SRunner *runner = srunner_create(suite);
    srunner_run_all(runner, CK_ENV);
    int failed = srunner_ntests_failed(runner);
    srunner_free(runner);
    return failed ? 1 : 0;
}
