/* Go's regexp. The verdicts and matches are those of Go 1.25, but for \p{Old_Italic}, which
 * earlier releases accept. */
#include "regexp/regexp.h"
#include "tests/support/suite.h"

/* clang-format off */
static const char *const accepted[] = {
    "\\x{41}", "\\Qa.\\E", "\\_", "a{1000}", "a{,3}", "(?<n>a)", "(?P<n>a)", "(?P<1n>a)",
    "(?P<n>a)(?P<n>b)", "[\\w-.]", "[\\d-z]", "[:alpha:]", "[[.a.]]", "^*", "$+", "\\b+", "\\pL",
    "\\p{Greek}", "\\p{greek}", "\\p{Letter}", "\\p{ASCII}", "\\p{Assigned}", "\\p{Cn}",
    "\\x{D800}", "(?U)a", "[]a]", "", "a*(?i)*", "(a{0}){1000}", "(a{10}){100}", "a{01}", "\\0\\12",
    "\\p{Old_Italic}", "[\\p{^Lu}-]", "\\Qa(", "[[:a]"};

static const char *const refused[] = {
    "(?=a)", "(?!a)", "(?<=a)b", "(?<!a)b", "(a)\\1", "(?>a)", "a*+", "a++", "a**", "(?R)",
    "(a)?(?(1)b)", "(?#c)", "(?x)a", "(?|a)", "\\Z", "\\G", "\\K", "\\h", "\\R", "\\X", "\\e",
    "\\cA", "\\C", "[\\b]", "\\u0041", "\\xZ", "a\\E", "\\8", "\\é", "a{1001}", "(a{100}){11}",
    "a{2,1}", "a{2}{3}", "(?'n'a)", "[a-\\d]", "[[:foo:]]", "(?i)*", "\\p{Alpha}", "\\p{Xan}",
    "\\p{L&}", "(?-)a", "(*UTF)a", "[]"};
/* clang-format on */

static const char *error_of(const char *pattern) {
    return ct_regexp_error(ct_test_arena(), ct_str_of(pattern));
}

START_TEST(what_go_accepts_is_no_error) {
    ck_assert_pstr_eq(error_of(accepted[_i]), NULL);
}
END_TEST

START_TEST(what_go_refuses_is_an_error) {
    ck_assert_msg(error_of(refused[_i]), "%s", refused[_i]);
}
END_TEST

START_TEST(complaints_quote_the_part_and_give_the_cure) {
    ck_assert_has(error_of("^(?!kube-).*$"), "`(?!` is a lookahead");
    ck_assert_has(error_of("^a\\Z"), "`\\Z` is no escape in Go's regexp: write `\\z`");
    ck_assert_has(error_of("[a-\\d]"), "`\\d` cannot end a range");
    ck_assert_has(error_of("[\\w.-+]"), "`.-+` is a range that runs backwards");
    ck_assert_has(error_of("^.{1,2048}$"), "`{1,2048}` repeats more than 1,000 times");
    ck_assert_has(error_of("*.example.com"), "`*` has nothing to repeat: write `.*`");
    ck_assert_has(error_of("a(b\n(c)"), "`(b (c)` lacks its `)`");
    ck_assert_has(error_of("a\xff"), "`?` is not UTF-8");
}
END_TEST

static const char *repeated(const char *start, size_t times, const char *middle, const char *end) {
    ct_buf text = {0};
    ct_buf_repeat(&text, start, times);
    ct_buf_puts(&text, middle);
    ct_buf_repeat(&text, end, times);
    return ct_buf_finish(&text, ct_test_arena()).ptr;
}

START_TEST(limits_are_those_of_go) {
    ck_assert_pstr_eq(error_of(repeated("(", 999, "a", ")")), NULL);
    ck_assert_has(error_of(repeated("(", 1000, "a", ")")), "nests more than 1,000 deep");
    ck_assert_pstr_eq(error_of(repeated("(?:", 200000, "a", ")")), NULL);
    ck_assert_pstr_eq(error_of(repeated(".{1000}", 3355, "", "")), NULL);
    ck_assert_has(error_of(repeated(".{1000}", 3356, "", "")), "is too large");
    ck_assert_has(error_of(repeated("[[:", 300000, "", "")), "lacks its `]`");
}
END_TEST

/* Given the same pattern, PCRE2 would answer most of these otherwise, or not at all. */
static const struct {
    const char *pattern, *text;
    ct_answer answer;
} matches[] = {{"b", "abc", CT_YES},
               {"^a$", "a\n", CT_NO},
               {"(?m)^a$", "b\na\nc", CT_YES},
               {"(?m)\\n^", "a\n", CT_YES},
               {"\\s", "\v", CT_NO},
               {"[^\\S]", "\v", CT_NO},
               {"[[:space:]]", "\v", CT_YES},
               {"\\v", "\n", CT_NO},
               {"^[\\w-.]+$", "a-.", CT_YES},
               {"^[:alpha:]$", ":", CT_YES},
               {"^*a\\b+", "a", CT_YES},
               {"^a{,3}$", "a{,3}", CT_YES},
               {"^.$", "é", CT_YES},
               {"^(?s:.).$", "\n\n", CT_NO},
               {"^(a(?i)b|c)d$", "Cd", CT_YES},
               {"^(a(?i)b|c)d$", "CD", CT_NO},
               {"(?i)\\W", "k", CT_NO},
               {"(?i)[[:^lower:]]", "A", CT_NO},
               {"(?i)\\p{Lu}", "é", CT_YES},
               {"\\p{Lu}", "é", CT_NO},
               {"\\pL", "λ", CT_UNSURE},
               {"^a*(?i)+$", "aa", CT_UNSURE},
               {"(?=a)", "a", CT_UNSURE},
               {"^(a+)+$", "aaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaaa!", CT_UNSURE}};

START_TEST(matches_are_those_of_go_or_unsure) {
    ck_assert_int_eq(ct_regexp_match(ct_test_arena(), ct_str_of(matches[_i].pattern),
                                     ct_str_of(matches[_i].text)),
                     matches[_i].answer);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, what_go_accepts_is_no_error, 0, CT_LENGTH(accepted));
    tcase_add_loop_test(tests, what_go_refuses_is_an_error, 0, CT_LENGTH(refused));
    tcase_add_test(tests, complaints_quote_the_part_and_give_the_cure);
    tcase_add_test(tests, limits_are_those_of_go);
    tcase_add_loop_test(tests, matches_are_those_of_go_or_unsure, 0, CT_LENGTH(matches));
}
