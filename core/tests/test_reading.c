/* Places of errors, spans, quirks, files that arrive in pieces, and Helm templates. */
#include "manifest/readers.h"
#include "manifest/template.h"
#include "tests/support/suite.h"

#include <stdlib.h>
#include <unistd.h>

static ct_tree *tree_of(const char *text, bool is_template) {
    ct_reading reading = ct_test_read_all(ct_str_of(text), is_template);
    ck_assert_pstr_eq(reading.error, NULL);
    return reading.trees.at[0];
}

static const struct {
    const char *text, *shown;
} errors[] = {
    {"a: 1\n---\né: ü: 1\n", "3:5: mapping values are not allowed"},
    {"a: 1\r\nb:\r\n\t- 1\r\n", "3:1: found character that cannot start any token"},
    {"a: 1\nb: 'open\n  still\n", "2:4: found unexpected end of stream"},
    {"a: 1\n--- b\n", "2:1: kubectl allows only a comment"},
    {"\xef\xbb\xbfv: *b\n", "1:4: this `*` names an unknown anchor"},
    {"{\"a\": 1,\n \"b\": 2 \"c\": 3}", "2:9: invalid JSON: expected `,` or `}`"},
    {"{} {} {\"é\": tru}", "1:13: invalid JSON: expected a value"},
    {"# a\n%YAML 1.2\n---\na: 1\n", "2:1: kubectl cannot read a `%` directive"},
    {"a: 1\r\r\nb: 2\r\r\n", "1:5: this line ends in two carriage returns"},
    {"a: 1\n\xef\xbb\xbfz: 2\n", "2:1: kubectl takes this byte order mark for text"},
    {"a: &a 1e7\n*a : 2\n", "2:1: an alias of a number"},
    {"\xff\xfe\x61\x61\x01\xd8\x61\x61", "1:2: the file starts as UTF-16"},
};

START_TEST(errors_have_place_and_cause) {
    const char *shown = ct_test_show(ct_str_of(errors[_i].text), false);
    ck_assert_msg(ct_str_starts(ct_str_of(shown), errors[_i].shown), "got %s", shown);
}
END_TEST

static const char *const fast[] = {
    "---\r\na:\r\n- b: c # d\r\n  e: |-\r\n    f\r\n\r\n    g\r\n",
    "  a: 'b\n    c'\n  d: e\n    f",
    "a: [\"v1\", b, {c: 1}]\nd: {\n  e: f, # g\n}\n",
    "a: > # b\n  c\n     \n  d\n",
    "---\n{\"a\":{\"b\":[1,true]}}\n",
};

START_TEST(usual_layouts_need_no_libyaml) {
    ct_tree tree = {.arena = ct_test_arena(), .text = ct_str_of(fast[_i])};
    ck_assert(ct_scanner_read(&tree));
}
END_TEST

static const char *span(const ct_tree *tree, uint32_t start, uint32_t end) {
    return ct_arena_copy(ct_test_arena(), ct_str_slice(tree->text, start, end));
}

START_TEST(spans_are_bytes_and_leave_out_comments) {
    const ct_tree *tree = tree_of(
        CT_TEXT("é: %s1\nl:\n-  ü: |\n     ö\n\n# c\nz: 'x' # d\n", _i ? "&a " : ""), false);
    const ct_node *item = ct_node_at(CT_GET(tree->root, "l"), 0);
    ck_assert_str_eq(span(tree, item->entry, item->start), "-  ");
    ck_assert_str_eq(span(tree, item->start, item->end), "ü: |\n     ö");
    const ct_node *last = CT_GET(tree->root, "z");
    ck_assert_str_eq(span(tree, last->entry, tree->root->end), "z: 'x'");
}
END_TEST

START_TEST(quirks_are_noted) {
    const ct_quirk *quirk = tree_of("on: 1\na: 2\na: 3\n...\nlost: 4\n", false)->quirks;
    ck_assert(quirk->kind == CT_QUIRK_RETYPED_KEY && ct_str_is(quirk->written, "on"));
    quirk = quirk->next;
    ck_assert(quirk->kind == CT_QUIRK_DUPLICATE_KEY && quirk->offset == 6);
    quirk = quirk->next;
    ck_assert(quirk->kind == CT_QUIRK_IGNORED_TEXT && ct_str_is(quirk->written, "lost: 4\n"));
    ck_assert_ptr_null(quirk->next);
}
END_TEST

START_TEST(encodings_come_back) {
    ct_buf bytes = {0};
    ct_buf_add(&bytes, ct_encoding_bom(_i));
    ct_encoding_add(&bytes, CT_STR("a: é🙂\r\n---\r\nb: 2"), _i);
    ck_assert_str_eq(ct_test_show(ct_buf_finish(&bytes, ct_test_arena()), false),
                     "{\"a\":\"é🙂\"} {\"b\":2}");
}
END_TEST

/* A file is read 256 KiB at a time; the separator crosses that border at each of its bytes. */
START_TEST(a_separator_between_two_pieces) {
    size_t first = (size_t)256 * 1024 - (size_t)_i + 1;
    ct_buf text = {0};
    ct_buf_repeat(&text, "#", first - 1);
    ct_buf_puts(&text, "\n--- # c\nb: 2\n");
    char path[] = P_tmpdir "/crdtrim-test-XXXXXX";
    close(mkstemp(path));
    ck_assert_int_eq(ct_file_write(path, ct_buf_finish(&text, ct_test_arena())), 0);
    ct_source source;
    ct_chunk chunk;
    ck_assert(ct_source_open(&source, path, false));
    unlink(path);
    ck_assert(ct_source_next(&source, &chunk) && chunk.text.len == first);
    ck_assert(ct_source_next(&source, &chunk) && ct_str_is(chunk.text, "b: 2\n"));
    ck_assert_uint_eq(chunk.line, 3);
    ck_assert(!ct_source_next(&source, &chunk) && !source.error);
    ct_source_close(&source);
}
END_TEST

static const struct {
    const char *text, *shown;
} templates[] = {
    {"{{- if .a }}\na: 1\n    {{- else }}\nb: 2\n{{- end }}", "{\"a\":1,\"b\":2}"},
    {"{{/* a\n}} b */}}\r\na: 1\r\n", "{\"a\":1}"},
    {"a: {{ .b }}-c\n", "{\"a\":\"xxxxxxxx-c\"}"},
    {"a: \"{{ \"}}\" }}\"\n", "{\"a\":\"xxxxxxxxxx\"}"},
    {"a: {{- with .b }}\n  c: 1\n{{- end }}\n", "{\"a\":{\"c\":1}}"},
    {"a: {{- toYaml .b | nindent 2 }}\n  c: 1\n", "{\"a\":{\"c\":1}}"},
    {"{{ if .b }} # c\na: 'd'{{ end }}\ne: 1\n", "{\"a\":\"d\",\"e\":1}"},
    {"a: 1\nb: {{ .c\n", "2:4: this Helm action has no closing `}}`"},
};

START_TEST(templates_show_all_branches) {
    ck_assert_str_eq(ct_test_show(ct_str_of(templates[_i].text), true), templates[_i].shown);
}
END_TEST

START_TEST(unknown_output_is_flagged) {
    const ct_tree *tree =
        tree_of("a: {{ .a }}\nb: {{ `{{` }}\nc:\n  {{- toYaml .c | nindent 2 }}\nd:\n"
                "e: 1\n{{ if .f }}\nf: 1\n{{ end }}\ng: 1\n",
                true);
    const ct_node *entry = NULL;
    CT_EACH(entry, tree->root) {
        ck_assert_int_eq(!!(entry->flags & CT_NODE_DYNAMIC), !!strchr("ac", entry->key[0]));
        ck_assert_int_eq(ct_template_branch_at(tree, entry->entry) != 0, entry->key[0] == 'f');
    }
    ck_assert_int_eq(tree->actions.at[2].indent, 2);
}
END_TEST

START_TEST(braces_alone_make_no_template) {
    ck_assert_uint_eq(tree_of("a: |\n  {{ if .b }}\n", false)->actions.len, 0);
    ck_assert_uint_eq(tree_of("{{ if .b }}\na: 1\n{{ end }}\n", false)->actions.len, 2);
    ck_assert_has(ct_test_show(CT_STR("a: {{ .b }}\n"), false), "if this is a Helm template");
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, errors_have_place_and_cause, 0, CT_LENGTH(errors));
    tcase_add_loop_test(tests, usual_layouts_need_no_libyaml, 0, CT_LENGTH(fast));
    tcase_add_loop_test(tests, spans_are_bytes_and_leave_out_comments, 0, 2);
    tcase_add_test(tests, quirks_are_noted);
    tcase_add_loop_test(tests, encodings_come_back, CT_UTF8, CT_UTF16_BE + 1);
    tcase_add_loop_test(tests, a_separator_between_two_pieces, 0, 11);
    tcase_add_loop_test(tests, templates_show_all_branches, 0, CT_LENGTH(templates));
    tcase_add_test(tests, unknown_output_is_flagged);
    tcase_add_test(tests, braces_alone_make_no_template);
}
