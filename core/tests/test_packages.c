/* The parts from which the size of a Helm release is worked out, and a chart as a whole. */
#include "tests/support/suite.h"

#include "base/base64.h"
#include "manifest/read.h"
#include "package/files.h"
#include "package/flate.h"
#include "package/guess.h"
#include "package/gzip.h"
#include "package/helmignore.h"
#include "package/patch.h"

#include <ftw.h>
#include <stdlib.h>
#include <unistd.h>
#include <zlib.h>

static const char *text_of(ct_str text) {
    return ct_arena_copy(ct_test_arena(), text);
}

/* Bytes that do not compress, the same on every run. */
static ct_str noise(size_t len) {
    char *bytes = ct_arena_zeroed(ct_test_arena(), len + 1);
    for (size_t i = 0; i < len; i++)
        bytes[i] = (char)(ct_hash_mix(i, len) >> 24);
    return (ct_str){bytes, len};
}

static ct_str repeated(ct_str text, size_t times) {
    ct_buf out = {0};
    while (times--)
        ct_buf_add(&out, text);
    return ct_buf_finish(&out, ct_test_arena());
}

/* ---- .helmignore ---- */

static const struct {
    const char *rules, *name;
    bool is_folder, hidden;
} ignores[] = {
    {"*.md", "README.md", false, true},     {"*.md", "docs/deep/a.md", false, true},
    {"*.md", "a.mdx", false, false},        {"*", ".git", true, true},
    {"/a.txt", "a.txt", false, true},       {"/a.txt", "sub/a.txt", false, false},
    {"docs/*", "docs/a", false, true},      {"docs/*", "docs/a/b", false, false},
    {"docs/*", "sub/docs/a", false, false}, {"tmp/", "sub/tmp", true, true},
    {"tmp/", "sub/tmp", false, false},      {"a?[0-9]", "ab7", false, true},
    {"[!a].bin", "b.bin", false, false},    {"[!a].bin", "a.bin", false, true},
    {"[^a].bin", "b.bin", false, true},     {"[[:alpha:]].bin", "b.bin", false, false},
    {"?.bin", "ö.bin", false, true},        {"?\?.bin", "ö.bin", false, false},
    {"[öä].bin", "ö.bin", false, true},     {"[a\\-c].bin", "b.bin", false, false},
    {"[a\\-c].bin", "-.bin", false, true},  {"[c-a].bin", "c.bin", false, false},
    {"x*[", "xy[", false, false},           {"# a\r\n\r\n  b  \r\n", "b", false, true},
    {"# a\n", "# a", false, false},         {"!*.yaml", "a.txt", false, true},
    {"!*.yaml", "a.yaml", false, false},    {"*.yaml\n!a.yaml", "a.yaml", false, true},
};

START_TEST(helmignore_hides_what_helm_hides) {
    ct_helmignore ignore = {0};
    ck_assert_uint_eq(ct_helmignore_add(&ignore, ct_test_arena(), ct_str_of(ignores[_i].rules)), 0);
    ck_assert_msg(ct_helmignore_hides(&ignore, ignores[_i].name, ignores[_i].is_folder) ==
                      ignores[_i].hidden,
                  "`%s` on `%s`", ignores[_i].rules, ignores[_i].name);
}
END_TEST

START_TEST(helmignore_refuses_bad_patterns_by_line) {
    ct_helmignore ignore = {0};
    ck_assert_uint_eq(ct_helmignore_add(&ignore, ct_test_arena(), CT_STR("# **\n\na\nb/**\n")), 4);
    ck_assert_uint_eq(ct_helmignore_add(&ignore, ct_test_arena(), CT_STR("a\n[a-].bin\n")), 2);
}
END_TEST

/* ---- Packing ---- */

START_TEST(base64_is_that_of_rfc_4648) {
    static const char *const encoded[] = {"",         "Zg==",     "Zm8=",    "Zm9v",
                                          "Zm9vYg==", "Zm9vYmE=", "Zm9vYmFy"};
    for (size_t len = 0; len < CT_LENGTH(encoded); len++) {
        ct_buf out = {0};
        ct_base64_encode(&out, (ct_str){"foobar", len});
        ct_str text = ct_buf_finish(&out, ct_test_arena());
        ck_assert_str_eq(text.ptr, encoded[len]);
        ck_assert_int_eq(ct_base64_bytes((int64_t)len), (int64_t)text.len);
    }
}
END_TEST

/* zlib's stream with gzip's frame, which is 12 bytes longer than zlib's own. */
static int64_t zlib_bytes(ct_str text, int level) {
    uLongf len = compressBound(text.len);
    Bytef *out = ct_arena_take(ct_test_arena(), len);
    ck_assert_int_eq(compress2(out, &len, (const Bytef *)text.ptr, text.len, level), Z_OK);
    return (int64_t)len + 12;
}

static ct_str schema_like(size_t fields) {
    ct_buf out = {0};
    for (size_t i = 0; i < fields; i++)
        ct_buf_printf(&out, "field%x:\n  description: The size of part %u.\n  type: %s\n",
                      (unsigned)(ct_hash_mix(i, 1) % 4096), (unsigned)(ct_hash_mix(i, 2) % 1000),
                      i % 3 ? "string" : "integer");
    return ct_buf_finish(&out, ct_test_arena());
}

START_TEST(gzip_counts_all_pieces_of_a_long_text) {
    ct_str text = schema_like(40000);
    ck_assert_uint_gt(text.len, 2 << 20);
    ck_assert_int_eq(ct_gzip_bytes(text), zlib_bytes(text, Z_DEFAULT_COMPRESSION) + 5);
}
END_TEST

START_TEST(the_count_of_nothing_is_the_frame) {
    ck_assert_int_eq(ct_flate_gzip_bytes(CT_STR("")), 10 + 5 + 8);
}
END_TEST

START_TEST(the_count_is_near_zlib_on_ordinary_text) {
    ct_str text = schema_like(5000);
    int64_t theirs = zlib_bytes(text, Z_BEST_COMPRESSION);
    ck_assert_int_lt(llabs(ct_flate_gzip_bytes(text) - theirs), theirs / 50);
}
END_TEST

START_TEST(noise_is_stored_in_blocks) {
    ck_assert_int_eq(ct_flate_gzip_bytes(noise(1000)), 1000 + 5 + 23);
    int64_t bytes = ct_flate_gzip_bytes(noise(100000));
    ck_assert(bytes > 100000 && bytes <= 100000 + 7 * 5 + 23);
}
END_TEST

/* This is why zlib is not used: it misses the first of these too. */
START_TEST(a_repeat_is_found_to_the_end_of_the_window) {
    ck_assert_int_lt(ct_flate_gzip_bytes(repeated(noise(32768), 3)), 34000);
    ck_assert_int_gt(ct_flate_gzip_bytes(repeated(noise(32769), 3)), 3 * 32769L);
    ck_assert_int_gt(zlib_bytes(repeated(noise(32768), 3), Z_BEST_COMPRESSION), 3 * 32768L);
}
END_TEST

START_TEST(a_shared_start_changes_no_count) {
    ct_buf start = {0};
    ct_base64_encode(&start, schema_like(20000));
    ct_buf_add(&start, noise(40000));
    size_t shared = start.len;
    ct_flate_mark mark = {0};
    for (size_t end = 0; end < 3; end++) {
        start.len = shared;
        ct_buf_add(&start, end == 1 ? CT_STR("") : noise(40000 + end));
        ct_str text = ct_buf_str(&start);
        ck_assert_int_eq(ct_flate_gzip_bytes_from(text, shared, &mark), ct_flate_gzip_bytes(text));
        ck_assert_uint_gt(mark.place, shared - 20000);
    }
    ct_buf_free(&start);
}
END_TEST

/* Each is a heap block of its exact length, for the sanitizers to watch. */
START_TEST(short_texts_are_not_read_past_their_end) {
    for (size_t len = 1; len < 300; len += len < 12 ? 1 : 7) {
        char *text = memset(ct_heap_zeroed(len, 1), 'a', len);
        int64_t bytes = ct_flate_gzip_bytes((ct_str){text, len});
        free(text);
        ck_assert(bytes > 23 && bytes <= 23 + 5 + (int64_t)len && bytes < 50);
    }
}
END_TEST

/* ---- Rendering ---- */

static const struct {
    const char *template, *printed;
    bool has_logic;
} guesses[] = {
    {"a: 1\n", "a: 1\n", false},
    {"a: {{`{{ x }}`}}\n", "a: {{ x }}\n", false},
    {"a: {{ \"b\\\"c\" }}\n", "a: b\"c\n", false},
    {"a: b  {{- \"c\" -}}  d\n", "a: bcd\n", false},
    {"a: 1\n{{- /* why */}}\nb: 2\n", "a: 1\nb: 2\n", false},
    {"a: {{ .Values.word | quote }}\n", "a: \"hi\"\n", true},
    {"a: {{ \"b\" | upper }}\n", "a: B\n", true},
    {"x:\n{{- if f . }}\n  a: 1\n{{- else }}\n  b: 22\n{{- end }}\n", "x:\n  b: 22\n", true},
    {"a: {{ .b\n", "a: {{ .b\n", true},
    {"{{ if .Values.no }}long{{ else if .Values.yes }}b{{ else }}long{{ end }}", "b", true},
    {"{{ if and .Values.yes (not $.Values.none.deep) }}a{{ else }}long{{ end }}", "a", true},
    {"{{ if and (f .) .Values.no }}long{{ end }}", "", true},
    {"{{ if or (f .) .Values.no }}maybe{{ end }}", "maybe", true},
    {"{{ if .Values.no | default true }}maybe{{ end }}", "maybe", true},
    {"{{ if eq .Values.word \"ho\" }}long{{ else }}b{{ end }}", "b", true},
    {"{{ with .Values.map }}{{ if .off }}long{{ end }}{{ .n }}{{ end }}", "7", true},
    {"{{ range $i, $v := .Values.list }}<{{ . }}>{{ end }}", "<p><q>", true},
    {"{{ range .Values.none }}long{{ else }}b{{ end }}", "b", true},
    {"{{ define \"h\" }}a{{ if f }}{{ include \"h\" \"b\" }}{{ end }}{{ end }}<{{ include \"h\" . }}>",
     "<ab>", true},
    {"<{{ .Files.Get \"defs/a.txt\" }}>", "<w{{ .Values.word }}>", true},
    {"<{{ tpl (.Files.Get \"defs/a.txt\") . }}>", "<whi>", true},
    {"<{{ .Files.Get \"defs/deep/b.txt\" | b64enc }}>", "<Qg==>", true},
    {"<{{ .Files.Get \"defs/a.txt\" | sha256sum | len }}>", "<64>", true},
    {"{{ range $p, $_ := .Files.Glob \"**/b.*\" }}<{{ $.Files.Get $p }}>{{ end }}", "<B>", true},
    {"{{ range $p, $text := .Files.Glob \"**/b.*\" }}<{{ $text }}>{{ end }}", "<B>", true},
    {"{{ range $p, $_ := .Files.Glob \"**/b.*\" }}<{{ $p }}>{{ end }}", "<defs/deep/b.txt>", true},
    {"{{ if .Capabilities.APIVersions.Has \"policy/v1beta1\" }}long{{ end }}", "", true},
    {"{{ if .Capabilities.APIVersions.Has \"example.com/v1\" }}maybe{{ end }}", "maybe", true},
    {"{{ if contains \"ho\" .Values.word }}long{{ end }}", "", true},
    {"{{ range $p, $_ := .Files.Glob \"*.txt\" }}<{{ $.Files.Get $p }}>{{ end }}", "", true},
};

/* What cannot be followed, with `f` for any function that is not known. */
static const struct {
    const char *template, *printed, *without_stand_ins, *shortest;
} doubts[] = {
    {"<{{ f .Values.word .Values.list }}>", "<hi- p\n- q>", "<>", "<>"},
    {"{{ if f }}long{{ else }}b{{ end }}", "long", "long", "b"},
    {"{{ if f }}long{{ end }}", "long", "long", ""},
    {"{{ $a := 1 }}{{ if f }}{{ $a = 333 }}{{ end }}{{ $a }}", "333", "333", "1"},
    {"{{ if f }}{{ $_ := set .Values \"up\" true }}{{ end }}{{ if .Values.up }}long{{ end }}",
     "long", "long", ""},
    {"{{ if f }}{{ $_ := unset .Values \"yes\" }}{{ end }}{{ if not .Values.yes }}long{{ end }}",
     "long", "long", ""},
    {"{{ ternary \"a\" \"long\" f }}", "long", "long", "a"},
    {"{{ index (dict \"a\" 1 \"b\" 333) (f \"a\") }}", "333", "333", ""},
    {"{{ range f \"text\" }}<{{ . }}>{{ end }}", "<text>", "", ""},
    {"{{ range .Values.list }}{{ . }}{{ if f }}{{ break }}{{ end }}{{ end }}", "pq", "pq", "p"},
    {"{{ .Files.Get (f 1) }}", "w{{ .Values.word }}\n---\nB", "", ""},
    {"{{ .Files.Get (printf \"defs/deep/%s\" f) }}", "B", "", ""},
    {"{{ .Files.Get (printf \"none/%s\" f) }}", "", "", ""},
    {"{{ define \"a\" }}a{{ end }}{{ define \"b\" }}long{{ end }}{{ include (f \"a\") . }}", "long",
     "", ""},
};

/* Neither time nor memory may be up to the chart. */
static const char *const endless[] = {
    "{{ define \"h\" }}a{{ include \"h\" . }}{{ end }}{{ include \"h\" . }}",
    "{{ range 1e18 }}{{ end }}",
    "{{ repeat 1e18 \"a\" | len }}",
    "{{ indent 1e18 \"a\" }}",
    "{{ $a := dict }}{{ set $a \"a\" $a | toYaml }}",
    "{{ $a := dict }}{{ set $a \"a\" $a | deepCopy | len }}",
    "{{ $a := \"a\" }}{{ range until 99 }}{{ $a = print $a $a }}{{ end }}",
    "{{ $t := \"{{ tpl . . }}\" }}{{ tpl $t $t }}",
    "{{ repeat f (repeat 20000 \"a\") }}",
    "{{ range splitList \" \" (f 9) }}{{ repeat 20000 \"a\" }}{{ end }}",
    "{{ range f }}{{ repeat 20000 \"a\" }}{{ end }}",
};

static ct_guesser guess(const char *text, ct_branches branches, const char **printed) {
    static const char values[] =
        "{\"yes\": true, \"no\": false, word: hi, list: [p, q], map: {\"off\": 0, \"n\": 7}}";
    ct_arena *arena = ct_test_arena();
    const ct_member template = {
        .own_name = CT_STR("templates/t"), .path = "t", .bytes = ct_str_of(text)};
    const ct_member files[] = {{.name = "defs/a.txt",
                                .own_name = CT_STR("defs/a.txt"),
                                .path = "a",
                                .bytes = CT_STR("w{{ .Values.word }}")},
                               {.name = "defs/deep/b.txt",
                                .own_name = CT_STR("defs/deep/b.txt"),
                                .path = "b",
                                .bytes = CT_STR("B")}};
    ct_chart_folder folder = {0};
    ct_chart_scope scope = {.folder = &folder,
                            .source = "c",
                            .name = CT_STR("c"),
                            .enabled = true,
                            .values = ct_tree_read(arena, ct_str_of(values), CT_SYNTAX_YAML)->root};
    for (size_t i = 0; i < CT_LENGTH(files); i++)
        CT_PUSH(arena, folder.files, &files[i]);
    ct_chart chart = {.name = scope.name, .kube_version = CT_STR("1.34.0")};
    CT_PUSH(arena, chart.scopes, &scope);
    CT_PUSH(arena, chart.run_order, (ct_chart_template){&template, &scope, "c/templates/t", 1});
    ct_guesser guesser = {.arena = arena, .chart = &chart, .branches = branches};
    *printed = text_of(ct_guess(&guesser, &scope, &template));
    return guesser;
}

START_TEST(a_guess_follows_the_values) {
    const char *printed = NULL;
    ct_guesser guesser = guess(guesses[_i].template, CT_BY_VALUES, &printed);
    ck_assert_str_eq(printed, guesses[_i].printed);
    ck_assert(guesser.has_logic == guesses[_i].has_logic);
    ck_assert_uint_eq(guesser.unseen.len, 0);
}
END_TEST

START_TEST(what_is_not_followed_has_bounds) {
    const char *printed = NULL;
    ck_assert_uint_eq(guess(doubts[_i].template, CT_BY_VALUES, &printed).doubts.len, 1);
    ck_assert_str_eq(printed, doubts[_i].printed);
    guess(doubts[_i].template, CT_WITHOUT_STAND_INS, &printed);
    ck_assert_str_eq(printed, doubts[_i].without_stand_ins);
    guess(doubts[_i].template, CT_SHORTEST, &printed);
    ck_assert_str_eq(printed, doubts[_i].shortest);
}
END_TEST

START_TEST(what_has_no_bounds_is_unseen) {
    const char *printed = NULL;
    ck_assert_uint_eq(guess(endless[_i], CT_BY_VALUES, &printed).unseen.len, 1);
}
END_TEST

START_TEST(helms_output_is_read_without_the_crds_folders) {
    const char *n = _i ? "\r\n" : "\n";
    ct_rendering read = ct_rendering_read(
        ct_test_arena(),
        ct_str_of(CT_TEXT("---%s# Source: c/crds/a.yaml%sa: 1%s---%sa: 2%s"
                          "---%s# Source: c/charts/sub/crds/b.yaml%sb: 1%s"
                          "---%s# Source: c/templates/crds/c.yaml%sc: 1%sd: 1%s---%s",
                          n, n, n, n, n, n, n, n, n, n, n, n, n)));
    ck_assert_uint_eq(read.len, 1);
    ck_assert_str_eq(text_of(read.at[0].source), "c/templates/crds/c.yaml");
    ck_assert_str_eq(text_of(read.at[0].text), "c: 1\nd: 1");
}
END_TEST

#define HEAD(plural) "kind: CustomResourceDefinition\nplural: " plural "\n"

static const char *patched(const char *before, const char *after, const char *rendered) {
    ct_patch patch = {.arena = ct_test_arena()};
    ct_patch_add_old(&patch, ct_str_of(before));
    ct_patch_add_new(&patch, ct_str_of(after));
    return text_of(ct_patch_apply(&patch, ct_str_of(rendered)));
}

START_TEST(a_rewrite_carries_over_to_what_was_rendered) {
    const char *before = HEAD("as") "a:\n  text: same\nb:\n  text: same\n  more: long\n";
    const char *after = HEAD("as") "a:\n  text: same\nb:\n  more: cut\n";
    ck_assert_str_eq(
        patched(before, after, HEAD("as") "v: 1\na:\n  text: same\nb:\n  text: same\n  more: long"),
        HEAD("as") "v: 1\na:\n  text: same\nb:\n  more: cut");
    /* Neither a branch that is off nor another CRD saves anything. */
    ck_assert_str_eq(patched(before, after, HEAD("as") "a:\n  text: same"),
                     HEAD("as") "a:\n  text: same");
    ck_assert_str_eq(patched(before, after, HEAD("bs") "b:\n  text: same"),
                     HEAD("bs") "b:\n  text: same");
}
END_TEST

/* ---- A chart ---- */

static void put(const char *path, ct_str bytes) {
    ck_assert(ct_file_make_parents(path) == 0 && ct_file_write(path, bytes) == 0);
}

static void enter_chart(void) {
    char folder[] = P_tmpdir "/crdtrim-test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    put("./Chart.yaml", CT_STR("name: top\n"));
    put("charts/sub/Chart.yaml", CT_STR("name: sub\n"));
    put("./.helmignore", CT_STR("*.bak\n"));
}

static int remove_entry(const char *path, const struct stat *info, int type, struct FTW *walk) {
    (void)info, (void)type, (void)walk;
    return remove(path);
}

static void leave_chart(void) {
    const char *folder = ct_path_real(ct_test_arena(), ".");
    ck_assert(chdir("/") == 0 && nftw(folder, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0);
}

static ct_package_files *load(const char **error) {
    ct_package_files *files =
        ct_package_open(&(ct_table){0}, NULL, ct_test_arena(), CT_PACKAGE_HELM, ".");
    if (ct_package_load(files, (ct_chart_options){.kube_version = ""}))
        ct_package_survey(files, false, &(ct_package){0});
    *error = files->error.what;
    return *error ? NULL : files;
}

static int64_t packed_bytes(const ct_table *rewritten) {
    const char *error = NULL;
    const ct_package_files *files = load(&error);
    ck_assert_msg(files, "%s", error);
    ct_package package = {0};
    ct_package_measure(files, rewritten, &package);
    return package.packed_bytes;
}

static const struct {
    const char *path;
    int64_t copies;
} places[] = {
    {"templates/a.yaml", 2},  {"templates/_a.tpl", 1},
    {"crds/a.yaml", 1},       {"charts/sub/templates/a.yaml", 1},
    {"templates/.a.yaml", 0}, {"charts/sub/crds/a.yaml", 0},
    {"crds/a.bak", 0},
};

START_TEST(a_file_counts_by_where_it_is) {
    enum { BYTES = 60000, PACKED = BYTES / 3 * 4 };
    enter_chart();
    int64_t empty = packed_bytes(NULL);
    ct_buf text = {0};
    ct_base64_encode(&text, noise(BYTES));
    put(places[_i].path, ct_buf_finish(&text, ct_test_arena()));
    const char *real = ct_path_real(ct_test_arena(), places[_i].path);
    /* A stored file is encoded once more before the gzip, which cannot quite undo that. */
    ck_assert_int_eq((packed_bytes(NULL) - empty) / PACKED, places[_i].copies);
    const char *error = NULL;
    ck_assert((ct_package_roles(load(&error), real) & CT_FILE_COUNTS) == (places[_i].copies > 0));

    ct_table rewritten = {0};
    ct_str nothing = CT_STR("");
    *ct_table_put(&rewritten, ct_test_arena(), ct_str_of(real)) = &nothing;
    ck_assert_int_lt(packed_bytes(&rewritten), empty + 200);
    leave_chart();
}
END_TEST

START_TEST(a_loop_of_links_is_an_error) {
    enter_chart();
    ck_assert_int_eq(symlink("..", "charts/up"), 0);
    const char *error = NULL;
    ck_assert_ptr_null(load(&error));
    ck_assert_has(error, "leads to a folder that holds it");
    leave_chart();
}
END_TEST

START_TEST(only_a_charts_templates_folder_holds_templates) {
    enter_chart();
    ck_assert(ct_package_is_template(NULL, ct_test_arena(), "templates/deep/a.yaml"));
    ck_assert(ct_package_is_template(NULL, ct_test_arena(), "./charts/sub/templates/a.yaml"));
    ck_assert(!ct_package_is_template(NULL, ct_test_arena(), "templates/../crds/a.yaml"));
    ck_assert(!ct_package_is_template(NULL, ct_test_arena(), "files/templates/a.yaml"));
    leave_chart();
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, helmignore_hides_what_helm_hides, 0, CT_LENGTH(ignores));
    tcase_add_test(tests, helmignore_refuses_bad_patterns_by_line);
    tcase_add_test(tests, base64_is_that_of_rfc_4648);
    tcase_add_test(tests, gzip_counts_all_pieces_of_a_long_text);
    tcase_add_test(tests, the_count_of_nothing_is_the_frame);
    tcase_add_test(tests, the_count_is_near_zlib_on_ordinary_text);
    tcase_add_test(tests, noise_is_stored_in_blocks);
    tcase_add_test(tests, a_repeat_is_found_to_the_end_of_the_window);
    tcase_add_test(tests, a_shared_start_changes_no_count);
    tcase_add_test(tests, short_texts_are_not_read_past_their_end);
    tcase_add_loop_test(tests, what_is_not_followed_has_bounds, 0, CT_LENGTH(doubts));
    tcase_add_loop_test(tests, what_has_no_bounds_is_unseen, 0, CT_LENGTH(endless));
    tcase_add_loop_test(tests, a_guess_follows_the_values, 0, CT_LENGTH(guesses));
    tcase_add_loop_test(tests, helms_output_is_read_without_the_crds_folders, 0, 2);
    tcase_add_test(tests, a_rewrite_carries_over_to_what_was_rendered);
    tcase_add_loop_test(tests, a_file_counts_by_where_it_is, 0, CT_LENGTH(places));
    tcase_add_test(tests, a_loop_of_links_is_an_error);
    tcase_add_test(tests, only_a_charts_templates_folder_holds_templates);
}
