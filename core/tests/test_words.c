/* What users type and read: numbers, sizes, mistyped words and patterns. */
#include "base/escape.h"
#include "base/pattern.h"
#include "base/suggest.h"
#include "base/units.h"
#include "tests/support/suite.h"

START_TEST(numbers_are_shown) {
    ct_arena *arena = ct_test_arena();
    ck_assert_str_eq(ct_show_number(arena, 0), "0");
    ck_assert_str_eq(ct_show_number(arena, -100), "-100");
    ck_assert_str_eq(ct_show_number(arena, 485005), "485,005");
    ck_assert_str_eq(ct_show_number(arena, INT64_MIN), "-9,223,372,036,854,775,808");
    ck_assert_str_eq(ct_show_bytes(arena, 999), "999 B");
    ck_assert_str_eq(ct_show_bytes(arena, -1536), "-1.5 KiB");
    ck_assert_str_eq(ct_show_bytes(arena, 262144), "256 KiB");
    ck_assert_str_eq(ct_show_bytes(arena, 1048000), "1.0 MiB");
    ck_assert_str_eq(ct_show_count(arena, 1, "CRD"), "1 CRD");
    ck_assert_str_eq(ct_show_count(arena, 2065, "CRD"), "2,065 CRDs");
    ck_assert_int_eq(ct_percent(2, 3), 67);
    ck_assert_int_eq(ct_percent(2, 0), 0);
}
END_TEST

static const struct {
    const char *text;
    int64_t value; /* -1 if it is no size */
} sizes[] = {{"262144", 262144}, {"256Ki", 262144}, {"1.5MiB", 1572864}, {"2GB", 2000000000},
             {"3 kb", 3000},     {"10B", 10},       {"4.1M", 4100000},   {"1.001k", 1001},
             {"", -1},           {"-1", -1},        {"262.144", -1},     {"1,000", -1},
             {"1e3", -1},        {"0x10", -1},      {"1.2.3M", -1},      {"Mi", -1},
             {"5 apples", -1},   {"inf", -1},       {"99999999999G", -1}};

START_TEST(sizes_are_parsed) {
    int64_t value = 0;
    ck_assert_int_eq(ct_parse_bytes(sizes[_i].text, &value) ? value : -1, sizes[_i].value);
}
END_TEST

START_TEST(counts_and_shares_are_parsed) {
    int64_t count = 0;
    double share = 0;
    ck_assert(ct_parse_count("010", &count) && count == 10);
    ck_assert(!ct_parse_count("", &count) && !ct_parse_count("-1", &count));
    ck_assert(!ct_parse_count("3x", &count) && !ct_parse_count("99999999999999999999", &count));
    ck_assert(ct_parse_percent("2.5%", &share) && share == 2.5);
    ck_assert(!ct_parse_percent("2", &share) && !ct_parse_percent("101%", &share));
}
END_TEST

START_TEST(text_stays_text) {
    ct_arena *arena = ct_test_arena();
    ck_assert_str_eq(ct_shell_quote(arena, CT_STR("crds/a-b.yaml")), "crds/a-b.yaml");
    ck_assert_str_eq(ct_shell_quote(arena, CT_STR("")), "''");
    ck_assert_str_eq(ct_shell_quote(arena, CT_STR("it's $x")), "'it'\\''s $x'");
    ct_buf shown = {0};
    ct_buf_add_printable(&shown, CT_STR("é\n\x1b[1m\xff##[x]\xc2\x9b"));
    ck_assert_str_eq(ct_buf_finish(&shown, arena).ptr, "é\\n\\x1b[1m\\xff\\x23#[x]\\u009b");
}
END_TEST

START_TEST(mistyped_words_are_guessed) {
    static const char *const words[] = {"limits", "exclude", "ignore", NULL};
    ct_arena *arena = ct_test_arena();
    ck_assert_str_eq(ct_suggestion_among(arena, "limtis", words), "; did you mean `limits`?");
    ck_assert_str_eq(ct_suggestion_among(arena, "EXCLUDES", words), "; did you mean `exclude`?");
    ck_assert_str_eq(ct_suggestion_among(arena, "colour", words),
                     "; known: limits, exclude, ignore");
    ck_assert_has(ct_suggestion_among(arena, CT_TEXT("%0500d", 0), words), "; known: ");
}
END_TEST

static ct_match match(const char *source, const char *unit, size_t times, const char *tail) {
    const char *error = NULL;
    const ct_pattern *pattern = ct_pattern_compile(ct_test_arena(), source, &error);
    ck_assert_pstr_eq(error, NULL);
    ck_assert_has(ct_pattern_complaint(pattern), source);
    ct_buf text = {0};
    ct_buf_repeat(&text, unit, times);
    ct_buf_puts(&text, tail);
    return ct_pattern_match(pattern, ct_buf_finish(&text, ct_test_arena()));
}

START_TEST(sound_patterns_match_long_texts) {
    ck_assert_int_eq(match("(?i)\\bdeprecated\\b", "some words ", 100000, "Deprecated."), CT_MATCH);
    ck_assert_int_eq(match("\\b(TODO|FIXME)\\b", "some words ", 100000, ""), CT_NO_MATCH);
    ck_assert_int_eq(match("^.$", "é", 1, ""), CT_MATCH);
    ck_assert_int_eq(match("^$", "", 0, ""), CT_MATCH);
    const char *error = NULL;
    ck_assert_ptr_null(ct_pattern_compile(ct_test_arena(), "a(b", &error));
    ck_assert_has(error, "`a(b` is wrong at character 4");
}
END_TEST

START_TEST(patterns_that_backtrack_are_stopped) {
    ck_assert_int_eq(match("^(a+)+$", "a", 60, "!"), CT_MATCH_GAVE_UP);
    ck_assert_int_eq(match("(\\w+\\s?)*!$", "some words ", 20, "!?"), CT_MATCH_GAVE_UP);
    /* Each start stays below PCRE2's own limit; together they would take minutes. */
    ck_assert_int_eq(match("(a+)+[bc]", "aaaaaaaaaaaaaaaaaa ", 5000, ""), CT_MATCH_GAVE_UP);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_test(tests, numbers_are_shown);
    tcase_add_loop_test(tests, sizes_are_parsed, 0, CT_LENGTH(sizes));
    tcase_add_test(tests, counts_and_shares_are_parsed);
    tcase_add_test(tests, text_stays_text);
    tcase_add_test(tests, mistyped_words_are_guessed);
    tcase_add_test(tests, sound_patterns_match_long_texts);
    tcase_add_test(tests, patterns_that_backtrack_are_stopped);
}
