/* testdata/reader: odd files, and in kubectl.json what kubectl 1.34.3 makes of each. */
#include "manifest/emit.h"
#include "manifest/objects.h"
#include "tests/support/oracles.h"
#include "tests/support/suite.h"

/* kubectl reads these, and crdtrim says why it will not. */
static const struct {
    const char *file, *cause;
} refused[] = {
    {"028-tags.yaml", "!!binary"},
    {"077-escape.yaml", "unknown escape"},
    {"078-invalid-utf-8.yaml", "save the file as UTF-8"},
    {"079-invalid-utf-8-comment.yaml", "save the file as UTF-8"},
    {"087-json-invalid-utf-8.yaml", "save the file as UTF-8"},
    {"103-flow-a.yaml", "unexpected ':'"},
    {"104-flow-a.yaml", "unexpected ':'"},
};

static const char *cause_of_refusal(const char *file) {
    for (size_t i = 0; i < CT_LENGTH(refused); i++)
        if (strcmp(refused[i].file, file) == 0)
            return refused[i].cause;
    return NULL;
}

static void check_case(const char *path, const ct_node *verdict) {
    ct_arena *arena = ct_test_arena();
    const char *file = ct_path_name(path);
    ct_reading reading = ct_test_read_all(ct_test_read(path), false);
    const char *error = reading.error;
    ck_assert_msg(!error || (reading.place.line && reading.place.column), "%s: no place", file);
    CT_VEC(const ct_node *) values = {0};
    for (size_t i = 0; !error && i < reading.trees.len; i++) {
        ct_objects objects = ct_objects_find(arena, reading.trees.at[i]->root);
        error = objects.complaint;
        for (size_t j = 0; j < objects.list.len; j++)
            CT_PUSH(arena, values, CT_GET(objects.list.at[j].node, "v"));
    }
    const char *cause = cause_of_refusal(file);
    if (cause || CT_GET(verdict, "error")) {
        ck_assert_msg(error && strstr(error, ct_or_empty(cause)), "%s is not refused so", file);
        return;
    }
    ck_assert_msg(!error, "%s: %s", file, error);
    const ct_node *wanted = CT_GET(verdict, "v");
    ck_assert_msg(values.len == ct_node_count(wanted), "%s: %zu objects", file, values.len);
    for (size_t i = 0; i < values.len; i++)
        ck_assert_msg(ct_node_equal(values.at[i], ct_node_at(wanted, i)), "%s: read as %s", file,
                      ct_json_text(arena, values.at[i]).ptr);
}

START_TEST(cases_read_as_in_kubectl) {
    ct_str text = ct_test_read(CT_TESTDATA "/reader/kubectl.json");
    const ct_node *verdicts = ct_tree_read(ct_test_arena(), text, CT_SYNTAX_JSON)->root;
    ct_strvec files = ct_test_files("reader/*.yaml");
    ck_assert_uint_eq(files.len, ct_node_count(verdicts));
    for (size_t i = 0; i < files.len; i++) {
        const ct_node *verdict = ct_node_get(verdicts, ct_str_of(ct_path_name(files.at[i])));
        ck_assert_msg(verdict != NULL, "%s has no verdict", files.at[i]);
        check_case(files.at[i], verdict);
        ck_assert_pstr_eq(ct_oracle_scanner(ct_test_arena(), ct_test_read(files.at[i])), NULL);
    }
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_test(tests, cases_read_as_in_kubectl);
}
