/* The read-back refuses each kind of wrong splice, whether the scanner or libyaml reads the result.
 */
#include "manifest/readers.h"
#include "rewrite/read_back.h"
#include "tests/support/sample.h"
#include "tests/support/suite.h"

static const char right[] = "a:\n"
                            "  b: word\n"
                            "  c: two words\n"
                            "  d: |-\n"
                            "    line\n"
                            "    line\n"
                            "  e: {}\n"
                            "  f:\n"
                            "  - 1\n"
                            "  - g: \"true\"\n"
                            "    h: folded\n"
                            "      text\n"
                            "  - last\n"
                            "  \"on\": [x, z]\n"
                            "i: null\n"
                            "j: end\n";

static const struct {
    const char *kind, *from, *to;
} wrong[] = {
    {"an entry is left in front", "a:\n", "a:\n  about: x\n"},
    {"an entry is left at the end", "z]\n", "z]\n  p: x\n"},
    {"a first entry is lost", "  b: word\n", ""},
    {"a middle entry is lost", "  c: two words\n", ""},
    {"a last entry is lost", "  \"on\": [x, z]\n", ""},
    {"the end is lost", "j: end\n", ""},
    {"a null is lost", "i: null\n", ""},
    {"a key is cut", "  b:", "  bb:"},
    {"a key loses its quotes", "\"on\"", "on"},
    {"a word is cut", "word\n", "wor\n"},
    {"a text is cut", "two words", "two word"},
    {"a string loses its quotes", "\"true\"", "true"},
    {"a number gains quotes", "- 1", "- '1'"},
    {"a line joins the word above", "word\n", "word\n    more\n"},
    {"a line joins the text above", "      text\n", "      text\n      more\n"},
    {"a line of a text is lost", "      text\n", ""},
    {"a comment joins a block scalar", "  e:", "    # note\n  e:"},
    {"a blank line joins a block scalar", "line\n    line", "line\n\n    line"},
    {"a block scalar ends in another way", "|-", "|"},
    {"a block scalar is folded", "|-", ">-"},
    {"an emptied map becomes null", " {}", ""},
    {"an emptied map becomes a list", "{}", "[]"},
    {"a null gains a value", "i: null", "i:\n  k: v"},
    {"an entry moves out", "  \"on\"", "\"on\""},
    {"an entry moves in", "i: null", "  i: null"},
    {"an item is lost", "  - last\n", ""},
    {"an item is left", "  - last\n", "  - last\n  - last\n"},
    {"an item is split", "    h:", "  - h:"},
    {"items change places", "[x, z]", "[z, x]"},
    {"a duplicate takes an entry's place", "  c:", "  b: other\n  c:"},
    {"a separator appears", "j:", "---\nj:"},
    {"a character is cut in half", "j: end\n", "j: end # \xc3\n"},
    {"the indentation is broken", "  c:", " c:"},
};

/* Reads back one cut of the text, which is meant to leave its meaning as it is. */
static const char *fault_of(const char *text, const char *from, const char *to) {
    ct_chunk chunk = {.text = ct_str_of(text), .syntax = CT_SYNTAX_YAML};
    const ct_tree *tree = ct_tree_read(ct_test_arena(), chunk.text, chunk.syntax);
    ck_assert_pstr_eq(tree->error, NULL);
    uint32_t start = (uint32_t)(strstr(text, from) - text);
    ct_cut cut = {start, start + (uint32_t)strlen(from), ct_str_of(to)};
    return ct_read_back(tree, &chunk, (ct_cuts){&cut, 1, 1}, tree->root);
}

START_TEST(wrong_splices_are_refused) {
    ck_assert_msg(fault_of(right, wrong[_i].from, wrong[_i].to), "%s", wrong[_i].kind);
    const char *with_anchor = CT_TEXT("k: &k v\n%s", right);
    ck_assert_msg(fault_of(with_anchor, wrong[_i].from, wrong[_i].to), "%s", wrong[_i].kind);
}
END_TEST

START_TEST(another_spelling_is_taken) {
    const ct_node *root = ct_tree_read(ct_test_arena(), ct_str_of(right), CT_SYNTAX_YAML)->root;
    ck_assert(ct_scanner_confirms(ct_test_arena(), ct_str_of(right), root));
    ck_assert_pstr_eq(fault_of(right, "two words", "'two words' # note"), NULL);
    ck_assert_pstr_eq(fault_of(right, "i: null\nj: end\n", "j: end\ni:\n"), NULL);
}
END_TEST

/* Only a fault of the planner could intend that, and no text means it. */
START_TEST(a_tree_with_one_key_twice_is_not_confirmed) {
    ct_node *root = ct_tree_read(ct_test_arena(), CT_STR("b: x\na: x\n"), CT_SYNTAX_YAML)->root;
    ct_node_set_key(root->kids[1], CT_STR("b"));
    ck_assert(!ct_scanner_confirms(ct_test_arena(), CT_STR("b: x\nb: x\n"), root));
}
END_TEST

/* Cuts of chance, of a few bytes or of whole lines. */
START_TEST(what_is_confirmed_reads_the_same_in_libyaml) {
    enum { SAMPLES = 300, CUTS = 40 };
    ct_arena *arena = ct_test_arena();
    size_t confirmed = 0;
    for (uint64_t seed = 0; seed < SAMPLES; seed++, ct_arena_reset(arena)) {
        ct_random random = {.seed = seed};
        ct_str text = ct_sample_write(arena, &random, ct_sample_crd(arena, &random));
        const ct_node *root = ct_tree_read(arena, text, CT_SYNTAX_YAML)->root;
        for (int i = 0; root && i < CUTS; i++) {
            size_t start = ct_random_below(&random, text.len);
            size_t end = i % 2 ? ct_line_next(text, start) : start + 1;
            start = i % 4 == 1 ? ct_line_start(text, start) : start;
            ct_str cut = ct_str_printf(arena, "%.*s%s", (int)start, text.ptr, text.ptr + end);
            if (!ct_scanner_confirms(arena, cut, root))
                continue;
            ct_tree theirs = {.arena = arena, .source = cut, .text = cut};
            ck_assert_msg(ct_events_read(&theirs) && ct_node_equal(theirs.root, root),
                          "seed %d, cut %d", (int)seed, i);
            confirmed++;
        }
    }
    ck_assert_uint_gt(confirmed, SAMPLES / 3);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, wrong_splices_are_refused, 0, CT_LENGTH(wrong));
    tcase_add_test(tests, another_spelling_is_taken);
    tcase_add_test(tests, a_tree_with_one_key_twice_is_not_confirmed);
    tcase_add_test(tests, what_is_confirmed_reads_the_same_in_libyaml);
}
