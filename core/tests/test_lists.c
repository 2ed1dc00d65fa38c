/* Which Lists are cut into parts. The oracle holds the parts to the whole. */
#include "tests/support/oracles.h"
#include "tests/support/suite.h"

#define LIST(items) "apiVersion: v1\nitems:\n" items "kind: List\n"

static const struct {
    const char *text;
    size_t parts;
} lists[] = {
    {LIST("- a: 1\n- b: 2\n- {c: 3}\n"), 3},
    {"---\r\nkind: List\r\nitems: # all\r\n\r\n  - a: é\r\n\r\n# next\r\n  - \"b\": |\r\n      - c: d\r\n",
     2},
    {"a: b\n---\n" LIST("- a: 1\n- b: 2\n") "---\nc: d\n", 2},
    {LIST("- a: it's \"so\"\n- b: &c 1\n  d: *c\n- e: a *word*\n"), 3},
    {LIST("- a: |\n    {{ .text }}\n- b: 2\n"), 2},
    {LIST("- a: |+\n    b\n- c: 2\n"), 2},
    {LIST("- a: [b\n- c]\n- d: 2\n"), 2},
    {LIST("- a: 1\n- b: c: d\n- e: 2\n"), 3},
    {"{\"items\": [{\"a\": [1, 2]}, {\"items\": [3, 4]}], \"kind\": \"List\"}", 2},
    {"{\"é\": 1} {\n  \"kind\": \"List\",\n  \"items\": [\n    {} ,\n    {\"a\": \"]\"}, 3\n  ]\n}\n",
     3},
    /* What looks like an item, or like the end, is inside quotes. */
    {LIST("- a: \"b\n- c: d\"\n- e: 2\n"), 0},
    {LIST("- a: \"b \\\"\n- c: d\"\n- e: 2\n"), 0},
    {LIST("- a: 'b ''c''\n- d: e'\n- f: 2\n"), 0},
    {LIST("- a: 1\n- b: \"c\nd: e\"\n"), 0},
    {"a: \"\nitems:\n- b: 1\n- c: 2\nd: \"\nkind: List\n", 0},
    /* An item needs another, or the head. */
    {LIST("- a: &b 1\n- c: *b\n"), 0},
    {"a: &b 1\n" LIST("- c: *b\n- d: 2\n"), 0},
    {LIST("- a: 1\n  {{- if .b }}\n- c: 2\n  {{- end }}\n"), 0},
    /* Without its second item, the block scalar would take in the lines that follow. */
    {LIST("- a: |+\n    b\n- c: 2\n\n- d: 3\n"), 0},
    {LIST("- a: |\n    b\n- c: 2\n    # note\n- d: 3\n"), 0},
    {"kind: List\nitems:\n- a: |\n    b\n- c: 2", 0},
    /* It is no List, or these are not its items. */
    {"items:\n- a: 1\n- b: 2\n", 0},
    {LIST("- a: 1\n- b: 2\n") "items: []\n", 0},
    {LIST("- a: 1\n- b: 2\n...\n"), 0},
    {"{\"items\": [1, 2], \"kind\": \"List\", \"items\": []}", 0},
    {"{\"a\": {\"items\": [1, 2]}, \"b\": [3, 4], \"items\": [], \"kind\": \"List\"}", 0},
};

START_TEST(only_items_that_stand_alone_are_cut_apart) {
    ct_str text = ct_str_of(lists[_i].text);
    ct_source source;
    ck_assert(ct_source_open_bytes(&source, text, false));
    source.part_bytes = 1;
    size_t parts = 0;
    for (ct_chunk chunk; ct_source_next(&source, &chunk);)
        parts += chunk.parts.len;
    ct_source_close(&source);
    ck_assert_uint_eq(parts, lists[_i].parts);
    ck_assert_pstr_eq(ct_oracle_scanner(ct_test_arena(), text), NULL);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, only_items_that_stand_alone_are_cut_apart, 0, CT_LENGTH(lists));
}
