/* Past a limit, a refusal that names it; at the limit, none. ci/bench-limits measures the time. */
#include "manifest/emit.h"
#include "manifest/readers.h"
#include "tests/support/suite.h"

/* Enough for a map to get an index, and for a list to span several of an arena's blocks. */
enum { MANY = 5000 };

#ifdef CT_SANITIZED
/* The sanitizer checks the whole haystack at each memmem(): minutes, for a million actions. */
const char *__asan_default_options(void) {
    return "intercept_memmem=0";
}
#endif

static ct_str repeated(const char *head, const char *middle, size_t times, const char *tail) {
    ct_buf text = {0};
    ct_buf_puts(&text, head);
    ct_buf_repeat(&text, middle, times);
    ct_buf_puts(&text, tail);
    return ct_buf_finish(&text, ct_test_arena());
}

static const char *error_of(ct_str text) {
    return ct_test_read_all(text, false).error;
}

static const ct_node *root_of(ct_str text, bool is_template) {
    ct_reading reading = ct_test_read_all(text, is_template);
    ck_assert_pstr_eq(reading.error, NULL);
    ck_assert_uint_eq(reading.trees.len, 1);
    return reading.trees.at[0]->root;
}

/* An anchor sends a document to libyaml. */
static const struct {
    const char *head, *open, *close, *tail;
} nestings[] = {
    {"v: ", "[", "]", ""},       {"v: &a ", "[", "]", ""}, {"v: ", "{a: ", "}", ""},
    {"v: &a ", "{a: ", "}", ""}, {"v:\n", "- ", "", ""},   {"v: &a\n", "- ", "", ""},
    {"{\"v\":", "[", "]", "}"},
};

static ct_str nested(int form, size_t levels) {
    ct_str opened = repeated(nestings[form].head, nestings[form].open, levels - 1, "1");
    return repeated(opened.ptr, nestings[form].close, levels - 1, nestings[form].tail);
}

START_TEST(nesting) {
    ck_assert_pstr_eq(error_of(nested(_i, CT_MAX_DEPTH)), NULL);
    ck_assert_has(error_of(nested(_i, CT_MAX_DEPTH + 1)), "limit of 1000 levels");
    ck_assert_has(error_of(nested(_i, 200000)), "limit of 1000 levels"); /* beyond any stack */
}
END_TEST

START_TEST(an_empty_list_is_a_level) {
    ct_str opened = repeated(nestings[_i].head, nestings[_i].open, CT_MAX_DEPTH - 1, "[]");
    ct_str text = repeated(opened.ptr, nestings[_i].close, CT_MAX_DEPTH - 1, nestings[_i].tail);
    ck_assert_has(error_of(text), "limit of 1000 levels");
}
END_TEST

START_TEST(nesting_through_an_alias) {
    const char *deep = nested(1, 600).ptr;
    ct_str opened = repeated(CT_TEXT("%s\nw: ", deep), "[", 600, "*a");
    ck_assert_has(error_of(repeated(opened.ptr, "]", 600, "")), "limit of 1000 levels");
}
END_TEST

START_TEST(alias_bombs) {
    const char *text = "a0: &a0 [x, x]\n";
    for (int i = 1; i < 60; i++)
        text = CT_TEXT("%sa%d: &a%d [*a%d, *a%d]\n", text, i, i, i - 1, i - 1);
    ck_assert_has(error_of(ct_str_of(text)), "kubectl's limit");
    ct_str long_text = repeated("a: &a ", "0123456789abcdef", 65536, "\nb: [");
    ck_assert_has(error_of(repeated(long_text.ptr, "*a,", 100, "]")), "64 MiB");
    ct_str list = repeated("a: &a [", "1,", 340000, "]\nb: [*a, *a, *a]");
    ck_assert_has(error_of(list), "limit of 1000000 values");
}
END_TEST

START_TEST(merges_within_merges) {
    ct_buf entries = {0};
    for (int i = 0; i < 2000; i++)
        ct_buf_printf(&entries, "f%d: 1,", i);
    const char *map = CT_TEXT("{%s}", ct_buf_finish(&entries, ct_test_arena()).ptr);
    ct_str opened = repeated("v: ", "{<<: ", 900, map);
    ck_assert_has(error_of(repeated(opened.ptr, "}", 900, "")), "limit of 250000 entries");
}
END_TEST

/* Each has four values. */
static const struct {
    bool (*read)(ct_tree *);
    const char *text;
} counted[] = {
    {ct_json_read, "{\"a\": [1, 2]}"}, {ct_scanner_read, "a: [1, 2]"},
    {ct_scanner_read, "a:\n- 1\n- 2"}, {ct_scanner_read, "a: 1\nb:\n  c: 2"},
    {ct_events_read, "a: [1, 2]"},     {ct_events_read, "a: 1\nb:\n  c: 2"},
    {ct_events_read, "[&a 1, *a, 2]"},
};

/* The count starts near the limit, which spares millions of values. */
START_TEST(each_reader_counts_values) {
    ct_str text = ct_str_of(counted[_i].text);
    ct_tree full = {.arena = ct_test_arena(), .text = text, .nodes = CT_MAX_NODES - 4};
    ck_assert(counted[_i].read(&full));
    ct_tree over = {.arena = ct_test_arena(), .text = text, .nodes = CT_MAX_NODES - 3};
    ck_assert(!counted[_i].read(&over));
    ck_assert_has(over.error, "limit of 4000000 values");
    ck_assert_int_eq(text.ptr[over.error_offset], '2');
}
END_TEST

START_TEST(counting_agrees_with_reading) {
    void (*count)(ct_tree *) = counted[_i].read == ct_json_read ? ct_json_count : ct_events_count;
    ct_str text = ct_str_of(counted[_i].text);
    ct_tree full = {.arena = ct_test_arena(), .text = text, .nodes = CT_MAX_NODES - 4};
    count(&full);
    ck_assert_pstr_eq(full.error, NULL);
    ct_tree over = {.arena = ct_test_arena(), .text = text, .nodes = CT_MAX_NODES - 3};
    count(&over);
    ck_assert_has(over.error, "limit of 4000000 values");
    ck_assert_int_eq(text.ptr[over.error_offset], '2');
}
END_TEST

/* JSON is refused by its count. The YAML is too deep to be counted, so the scanner refuses it. */
START_TEST(too_many_values) {
    ct_str opened = repeated("{\"v\": ", "[", CT_BURIED_DEPTH + 1, "");
    ct_str text = repeated(opened.ptr, "1,", CT_MAX_NODES, "");
    ct_tree *tree = ct_tree_read(ct_test_arena(), text, _i ? CT_SYNTAX_YAML : CT_SYNTAX_JSON);
    ck_assert_has(tree->error, "limit of 4000000 values");
    ck_assert_int_eq(tree->stack.len > 0, _i);
}
END_TEST

START_TEST(punctuation_in_text_is_no_value) {
    ct_str text = repeated(_i ? "v: ['" : "{\"v\": [\"", "-:?,[{", CT_MAX_NODES / 5,
                           _i ? "', 2]" : "\", 2]}");
    ck_assert_uint_eq(ct_node_count(CT_GET(root_of(text, false), "v")), 2);
}
END_TEST

static ct_str buried(const char *head, size_t depth, size_t count) {
    ct_str filled = repeated(repeated(head, "[", depth, "").ptr, "1,", count, "");
    return repeated(filled.ptr, "]", depth, "");
}

START_TEST(values_deep_in_brackets) {
    ck_assert_has(error_of(buried("v: &a ", 65, 10001)), "limit of 10000 values");
    ck_assert_pstr_eq(error_of(buried("v: &a ", 65, 10000)), NULL);
    ck_assert_pstr_eq(error_of(buried("v: &a ", 64, 10001)), NULL);
    ck_assert_pstr_eq(error_of(buried("v: ", 990, 10001)), NULL);
    /* The map in `[a: b]` has no bracket of its own. */
    ct_str pairs = buried(repeated("v: &a ", "[a: ", 32, "").ptr, 32, 10001);
    ck_assert_pstr_eq(error_of(repeated(pairs.ptr, "]", 32, "")), NULL);
}
END_TEST

START_TEST(nesting_of_actions) {
    const char *opener = "{{ if .a }}\n";
    ck_assert_ptr_nonnull(root_of(repeated("a: 1\n", opener, CT_MAX_DEPTH, ""), _i));
    ct_str text = repeated("a: 1\n", opener, CT_MAX_DEPTH + 1, "");
    ck_assert_has(ct_test_read_all(text, _i).error, "limit of 1000 levels");
}
END_TEST

START_TEST(items_know_their_position) {
    const ct_node *root = root_of(repeated("a: &a [", "{b: 1},", MANY, "]\nb: *a"), false);
    size_t right = 0;
    const ct_node *item = NULL;
    CT_EACH(item, ct_node_at(root, _i)) {
        right += ct_node_position(item) == item_index;
    }
    ck_assert_uint_eq(right, MANY);
}
END_TEST

START_TEST(too_many_actions) {
    ct_str text = repeated("a: 1\n", "{{ .a }}\n", CT_MAX_ACTIONS + 1, "");
    ck_assert_has(ct_test_read_all(text, _i).error, "limit of 1000000 Helm actions");
}
END_TEST

START_TEST(too_large_a_document) {
    ct_str mebibyte = repeated("", "0123456789abcdef", 65536, "");
    ct_reading reading = ct_test_read_all(repeated("a: 1\n---\nv: ", mebibyte.ptr, 128, ""), false);
    ck_assert_has(reading.error, "limit of 128 MiB");
    ck_assert_uint_eq(reading.place.line, 3);
}
END_TEST

enum { SHUFFLED = 1, FOR_LIBYAML = 2, WITH_DUPLICATE = 4, FORMS_OF_MAPS = 8 };

START_TEST(many_fields) {
    size_t stride = _i & SHUFFLED ? 7919 : 1;
    ct_buf text = {0};
    ct_buf_puts(&text, _i & FOR_LIBYAML ? "&a\n" : "");
    for (size_t i = 0; i < MANY; i++)
        ct_buf_printf(&text, "f%06zu: %zu\n", i * stride % MANY, i * stride % MANY);
    ct_buf_puts(&text, _i & WITH_DUPLICATE ? "f000007: 7\n" : "");
    const ct_node *map = root_of(ct_buf_finish(&text, ct_test_arena()), false);
    ck_assert_uint_eq(ct_node_count(map), MANY);
    size_t found = 0;
    const ct_node *field = NULL;
    CT_EACH(field, map) {
        found += ct_node_get(map, ct_node_key(field)) == field;
    }
    ck_assert_uint_eq(found, MANY);
    ck_assert(ct_str_is(ct_node_text(CT_GET(map, "f001234")), "1234"));
}
END_TEST

START_TEST(many_documents) {
    ct_str text = repeated("", _i ? "{\"a\":1}" : "a: 1\n---\n", 100, "{]");
    ct_reading reading = ct_test_read_all(text, false);
    ck_assert_uint_eq(reading.trees.len, 100);
    ck_assert_uint_eq(reading.place.line, _i ? 1 : 201);
    ck_assert_uint_eq(reading.place.column, _i ? 702 : 2);
}
END_TEST

START_TEST(a_long_description) {
    ct_str text =
        repeated("v: >\n", "  Forty-nine bytes of text and the space after them\n", MANY, "");
    ck_assert_uint_eq(ct_node_text(CT_GET(root_of(text, false), "v")).len, (size_t)50 * MANY);
}
END_TEST

START_TEST(a_long_line_of_json) {
    static const char *const heads[] = {"{\"v\":[", "---\n{\"v\":[", "&a {\"v\":["};
    const ct_node *root =
        root_of(repeated(heads[_i], "{\"a\":\"é\",\"b\":[123]},", MANY, "1]}"), false);
    ck_assert_int_eq(ct_json_bytes(root), 21 * MANY + 9);
}
END_TEST

START_TEST(many_actions) {
    const ct_node *list =
        root_of(repeated("", "{{- if .a }}\n- {{ .b }}\n{{- end }}\n", MANY / 2, ""), true);
    ck_assert_uint_eq(ct_node_count(list), MANY / 2);
    list = root_of(repeated(repeated("", "-\n", MANY, "").ptr, "\n", MANY, "{{ .a }}\n- b"), true);
    ck_assert(!(ct_node_at(list, 0)->flags & CT_NODE_DYNAMIC));
    ck_assert(ct_node_at(list, MANY - 1)->flags & CT_NODE_DYNAMIC);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, nesting, 0, CT_LENGTH(nestings));
    tcase_add_loop_test(tests, an_empty_list_is_a_level, 0, CT_LENGTH(nestings));
    tcase_add_test(tests, nesting_through_an_alias);
    tcase_add_test(tests, alias_bombs);
    tcase_add_test(tests, merges_within_merges);
    tcase_add_loop_test(tests, each_reader_counts_values, 0, CT_LENGTH(counted));
    tcase_add_loop_test(tests, counting_agrees_with_reading, 0, CT_LENGTH(counted));
    tcase_add_loop_test(tests, too_many_values, 0, 2);
    tcase_add_loop_test(tests, punctuation_in_text_is_no_value, 0, 2);
    tcase_add_test(tests, values_deep_in_brackets);
    tcase_add_loop_test(tests, too_many_actions, 0, 2);
    tcase_add_loop_test(tests, nesting_of_actions, 0, 2);
    tcase_add_loop_test(tests, items_know_their_position, 0, 2);
    tcase_add_test(tests, too_large_a_document);
    tcase_add_loop_test(tests, many_fields, 0, FORMS_OF_MAPS);
    tcase_add_loop_test(tests, many_documents, 0, 2);
    tcase_add_test(tests, a_long_description);
    tcase_add_loop_test(tests, a_long_line_of_json, 0, 3);
    tcase_add_test(tests, many_actions);
}
