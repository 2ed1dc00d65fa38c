/* Made-up CRDs in varied layouts are stripped, shortened and minified to what they were made from,
 * less their documentation. None may be refused. */
#include "tests/support/oracles.h"
#include "tests/support/sample.h"
#include "tests/support/stripping.h"
#include "tests/support/suite.h"

enum { SAMPLES = 1000, LENGTH = 30 };

static const ct_node *only_root(ct_str text) {
    ct_reading reading = ct_test_read_all(text, false);
    return !reading.error && reading.trees.len == 1 ? reading.trees.at[0]->root : NULL;
}

/* `bare` is `full` without documentation, so what it lacks is what may be shorter or gone. */
static bool is_shortened(const ct_node *got, const ct_node *full, const ct_node *bare) {
    if (!bare && ct_str_is(ct_node_key(full), "description")) {
        ct_str whole = ct_node_text(full);
        ct_str start = ct_node_text(got);
        if (ct_utf8_count(whole) > LENGTH)
            return ct_utf8_count(start) <= LENGTH && start.len < whole.len &&
                   memcmp(start.ptr, whole.ptr, start.len) == 0;
    }
    if (!got || !bare || full->type < CT_SEQ)
        return got && ct_node_equal(got, full);
    bool is_map = full->type == CT_MAP;
    size_t found = 0;
    for (size_t i = 0; i < full->len; i++) {
        ct_str key = ct_node_key(full->kids[i]);
        const ct_node *kid = is_map ? ct_node_get(got, key) : ct_node_at(got, i);
        found += kid != NULL;
        if (!is_shortened(kid, full->kids[i],
                          is_map ? ct_node_get(bare, key) : ct_node_at(bare, i)))
            return false;
    }
    return got->type == full->type && found == got->len;
}

static bool mixes_line_ends(ct_str text) {
    size_t crlf = 0;
    size_t lf = 0;
    for (size_t i = 0; i < text.len; i++) {
        lf += text.ptr[i] == '\n';
        crlf += text.ptr[i] == '\r';
    }
    return crlf && crlf != lf;
}

static const char *judge(const ct_sample *sample, ct_str text, ct_strip_mode mode) {
    ct_arena *arena = ct_test_arena();
    ct_stripped once = ct_strip_bytes(arena, text, mode);
    if (once.error || once.refusal || once.held)
        return once.error ? once.error : once.refusal ? once.refusal : "something was held back";
    const ct_node *full = only_root(ct_sample_meaning(arena, sample, true));
    const ct_node *bare = only_root(ct_sample_meaning(arena, sample, false));
    const ct_node *got = only_root(once.text);
    if (mode.max_length ? !is_shortened(got, full, bare) : !ct_node_equal(got, bare))
        return CT_TEXT("it means something else:\n%s", once.text.ptr);
    if (mixes_line_ends(once.text))
        return CT_TEXT("line ends are mixed:\n%s", once.text.ptr);
    ct_stripped twice = ct_strip_bytes(arena, once.text, mode);
    if (twice.refusal || !ct_str_equal(once.text, twice.text))
        return CT_TEXT("a second strip does not keep it:\n%s", once.text.ptr);
    return ct_strip_priced_right(&once, &twice) ? NULL
                                                : "it costs something else than was promised";
}

static const ct_strip_mode modes[] = {{0}, {.minify = true}, {.max_length = LENGTH}};

START_TEST(only_documentation_goes) {
    ct_arena *arena = ct_test_arena();
    for (uint64_t seed = 0; seed < SAMPLES; seed++, ct_arena_reset(arena)) {
        ct_random random = {.seed = seed};
        const ct_sample *sample = ct_sample_crd(arena, &random);
        ct_str text = ct_sample_write(arena, &random, sample);
        const char *fault = judge(sample, text, modes[_i]);
        if (fault) {
            fprintf(stderr, "%s\n%s\n", text.ptr, fault);
            ck_abort_msg("seed %d is not stripped as it should be", (int)seed);
        }
    }
}
END_TEST

/* The schemas of one or two versions, in which a saving is not simply an entry and its comma. */
static const char *const schemas[][2] = {
    {"{type: array, items: {description: It is all that its map has., title: t}}"},
    {"{type: object, nullable: true, properties: {a: {type: string, description: It is hidden. Very much so.}}}"},
    {"{type: string, description: \"One <b>. Then\\n\\u00e9 \\u2028 more.\", example: {a: [1]}}"},
    {"{description: '', type: string}"},
    {"{description: Only an empty entry stays., required: []}"},
    {"{type: string, description: One}", "{type: string, description: Two}"},
    {"{type: string, description: One}", "{type: array, items: {type: string, description: Two}}"},
};

START_TEST(savings_are_exact) {
    const char *text =
        "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\nspec:\n  versions:\n";
    for (size_t i = 0; i < 2 && schemas[_i][i]; i++)
        text = CT_TEXT("%s  - {name: v%zu, served: %s, schema: {openAPIV3Schema: %s}}\n", text,
                       i + 1, i ? "false" : "true", schemas[_i][i]);
    ck_assert_str_ne(ct_strip_bytes(ct_test_arena(), ct_str_of(text), modes[0]).text.ptr, text);
    ck_assert_pstr_eq(ct_oracle_strip(ct_test_arena(), ct_str_of(text)), NULL);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, savings_are_exact, 0, CT_LENGTH(schemas));
    tcase_add_loop_test(tests, only_documentation_goes, 0, CT_LENGTH(modes));
}
