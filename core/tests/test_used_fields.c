/* Which fields of a Widget each form of evidence shows to be set. */
#include "engine/inputs/evidence.h"
#include "tests/support/stripping.h"
#include "tests/support/suite.h"
#include "usage/scan.h"
#include "usage/used_fields.h"

static const char widget_crd[] =
    "metadata: {name: widgets.example.com}\n"
    "spec:\n"
    "  group: example.com\n"
    "  names: {kind: Widget}\n"
    "  versions:\n"
    "  - name: v2\n"
    "    schema:\n"
    "      openAPIV3Schema:\n"
    "        properties:\n"
    "          spec:\n"
    "            properties:\n"
    "              a: {properties: {p: {}, q: {}}}\n"
    "              b: {properties: {p: {}, q: {}}}\n"
    "              list: {items: {properties: {p: {}, q: {}}}}\n"
    "              map: {additionalProperties: {properties: {p: {}, q: {}}}}\n"
    "          status: {properties: {conditions: {}, id: {}}}\n";

#define WIDGET "apiVersion: example.com/v1, kind: Widget"
#define OTHER "apiVersion: example.com/v1, kind: Other"
#define OBJECT "apiVersion: kubernetes.crossplane.io/v1alpha2, kind: Object"
#define BLOCK_WIDGET "apiVersion: example.com/v1\nkind: Widget\n"
#define BLOCK_OTHER "apiVersion: example.com/v1\nkind: Other\n"
#define COMPOSITION(composite, rest)                                                               \
    "{apiVersion: apiextensions.crossplane.io/v1, kind: Composition, spec: {compositeTypeRef: "    \
    "{" composite "}, " rest "}}"
#define COMPOSED(base, rest) COMPOSITION(OTHER, "resources: [{base: {" base "}, " rest "}]")
#define COMPOSITE(rest) COMPOSITION(WIDGET, "resources: [{base: {" OTHER "}, " rest "}]")
#define STEP(function, input) "{step: s, functionRef: {name: " function "}, input: {" input "}}"
#define PATCH_STEP(input) STEP("f", "apiVersion: pt.fn.crossplane.io/v1beta1, " input)
#define GO_STEP(text)                                                                              \
    STEP("f", "apiVersion: gotemplating.fn.crossplane.io/v1beta1, inline: {template: \"" text "\"}")
#define A_TO_B "fromFieldPath: spec.a.p, toFieldPath: spec.b.q"
#define COMBINE "combine: {variables: [{fromFieldPath: spec.a.p}]}, toFieldPath: spec.b.q"
#define COUNT(value) "apiserver_storage_objects{resource=\"widgets.example.com\"} " value "\n"

typedef struct example {
    const char *evidence;
    const char *expected; /* the leaves that are set, or "blind" */
} example;

static const example manifests[] = {
    {"{" OTHER ", spec: {a: {p: 1}}}", ""},
    {"{apiVersion: example.org/v1, kind: Widget, spec: {a: {p: 1}}}", ""},
    {"{" WIDGET ", spec: {a: {p: 1}}}\n---\n{" WIDGET ", status: {id: null}}",
     "spec.a.p status.id"},
    {"{" WIDGET ", spec: {list: [{p: 1}, {q: 1}], map: {q: {p: 1}}}}",
     "spec.list.p spec.list.q spec.map.p"},
    {"{" WIDGET ", spec: {a: '${A}', b: {p: '{{text}}'}}}", "spec.a.p spec.a.q spec.b.p"},
    {"{apiVersion: v1, kind: List, items: [{" WIDGET ", spec: {a: {p: 1}}}]}", "spec.a.p"},
    {"{apiVersion: example.com/v1, kind: WidgetList, items: [{spec: {a: {p: 1}}}]}", "spec.a.p"},
    {"{" OBJECT ", spec: {forProvider: {manifest: {" WIDGET ", spec: {a: {p: 1}}}}, references: "
     "[{patchesFrom: {" OTHER ", fieldPath: spec.a.q}, toFieldPath: spec.b.p}]}}",
     "spec.a.p spec.b.p"},
    {"{" OTHER
     ", text: '{\"apiVersion\":\"example.com/v1\",\"kind\":\"Widget\",\"status\":{\"id\":1}}'}",
     "status.id"},
    {BLOCK_OTHER "text: |\n  apiVersion: example.com/v1\n  kind: Widget\n  spec:\n    a: {{all}}\n"
                 "    b:\n      p: {{one}}\n",
     "spec.a.p spec.a.q spec.b.p"},
    {"{apiVersion: apiextensions.crossplane.io/v1, kind: CompositeResourceDefinition, spec: {group: "
     "example.com, names: {kind: Widget}, claimNames: {kind: Other}}}\n---\n{" OTHER
     ", spec: {a: {p: 1}}}",
     "spec.a.p"},
};

static const example patches[] = {
    {COMPOSED(WIDGET ", spec: {a: {q: 1}}", "patches: [{" A_TO_B "}]"), "spec.a.q spec.b.q"},
    {COMPOSITE("patches: [{" A_TO_B "}]"), "spec.a.p"},
    {COMPOSED(WIDGET, "patches: [{type: ToCompositeFieldPath, " A_TO_B "}]"), "spec.a.p"},
    {COMPOSITE("patches: [{type: ToCompositeFieldPath, " A_TO_B "}]"), "spec.b.q"},
    {COMPOSED(WIDGET, "patches: [{type: CombineFromComposite, " COMBINE "}]"), "spec.b.q"},
    {COMPOSITE("patches: [{type: CombineFromComposite, " COMBINE "}]"), "spec.a.p"},
    {COMPOSED(WIDGET, "patches: [{type: CombineToComposite, " COMBINE "}]"), "spec.a.p"},
    {COMPOSED(WIDGET, "patches: [{type: FromEnvironmentFieldPath, " A_TO_B "}]"), "spec.b.q"},
    {COMPOSITE("patches: [{type: FromEnvironmentFieldPath, " A_TO_B "}]"), ""},
    {COMPOSED(WIDGET, "patches: [{type: ToEnvironmentFieldPath, " A_TO_B "}]"), "spec.a.p"},
    {COMPOSED(WIDGET, "patches: [{type: Novel, " A_TO_B "}]"), "spec.a.p spec.b.q"},
    {COMPOSITION(WIDGET, "environment: {patches: [{" A_TO_B "}]}"), "spec.a.p"},
    {COMPOSITION(WIDGET, "environment: {patches: [{type: ToCompositeFieldPath, " A_TO_B "}]}"),
     "spec.b.q"},
    {COMPOSITION(WIDGET, "environment: {patches: [{type: ToEnvironmentFieldPath, " A_TO_B "}]}"),
     "spec.a.p"},
    {COMPOSED(WIDGET, "patches: [{fromFieldPath: spec.a}]"), "spec.a.p spec.a.q"},
    {COMPOSED(WIDGET, "patches: [{fromFieldPath: 'spec.list[0].p'}]"), "spec.list.p"},
    {COMPOSED(WIDGET, "patches: [{fromFieldPath: 'spec.list[*].q'}]"), "spec.list.q"},
    {COMPOSED(WIDGET, "patches: [{fromFieldPath: 'spec.map[a.b].q'}]"), "spec.map.q"},
    {COMPOSED(WIDGET, "patches: [{fromFieldPath: 'spec[\"a\"][p]'}]"), "spec.a.p"},
    {COMPOSED(WIDGET, "patches: [{fromFieldPath: 'spec.a[p'}]"), "spec.a.p spec.a.q"},
    {COMPOSED(WIDGET, "connectionDetails: [{fromFieldPath: status.id}], readinessChecks: "
                      "[{fieldPath: spec.a.p}, {matchCondition: {}}]"),
     "spec.a.p status.conditions status.id"},
    {COMPOSITION(OTHER, "pipeline: [" PATCH_STEP(
                            "patchSets: [{name: unused, patches: [{fromFieldPath: status}]}, "
                            "{name: s, patches: [{" A_TO_B "}]}], resources: [{base: {" WIDGET
                            "}, patches: [{type: PatchSet, patchSetName: s}]}]") "]"),
     "spec.b.q"},
    {COMPOSITION(OTHER,
                 "pipeline: [" PATCH_STEP(
                     "resources: [{name: r, base: {" WIDGET
                     "}}]") ", " PATCH_STEP("resources: [{name: r, patches: [{" A_TO_B "}]}]") "]"),
     "spec.b.q"},
    {COMPOSED(OBJECT ", spec: {forProvider: {manifest: {" WIDGET "}}}",
              "patches: [{fromFieldPath: x, toFieldPath: spec.forProvider.manifest.spec.a.p}, "
              "{type: ToCompositeFieldPath, fromFieldPath: status.atProvider.manifest.status.id}]"),
     "spec.a.p status.id"},
    {COMPOSED(OTHER ", spec: {template: {" WIDGET ", spec: {}}}",
              "patches: [{fromFieldPath: spec.template.spec.b}]"),
     "spec.b.p spec.b.q"},
    {COMPOSED(OBJECT, "patches: [{fromFieldPath: spec.forProvider.manifest}]"), "blind"},
    {COMPOSED(OTHER, "patches: [{fromFieldPath: x, toFieldPath: kind}]"), "blind"},
    {COMPOSED(WIDGET, "patches: [{type: PatchSet, patchSetName: missing}]"), "blind"},
};

static const example unreadable[] = {
    {BLOCK_WIDGET "spec:\n  {{- toYaml .Values.spec | nindent 2 }}\n", "blind"},
    {BLOCK_OTHER "spec:\n  {{- toYaml .Values.spec | nindent 2 }}\n", ""},
    {BLOCK_WIDGET "spec:\n  a: {{ .Values.a }}\n", "blind"},
    {BLOCK_WIDGET "spec: #@ data.values.spec\n", "blind"},
    {"apiVersion: example.com/v1\nkind: {{ .kind }}\n", "blind"},
    {"apiVersion: example.org/v1\nkind: {{ .kind }}\n", ""},
    {"apiVersion: {{ .api }}\nkind: Widget\n", "blind"},
    {"apiVersion: {{ .api }}\nkind: Deployment\n", ""},
    {"apiVersion: example.com/v1\nkind: ${KIND}\n", "blind"},
    {"{{- range .Values.extra }}\n{{ toYaml . }}\n{{- end }}\n", "blind"},
    {"{{- define \"labels\" }}\n{{ toYaml . }}\n{{- end }}\n", ""},
    {BLOCK_OTHER
     "script: |\n  kubectl apply -f - <<END\n  apiVersion: example.com/v1\n  kind: Widget\n",
     "blind"},
    {"patches: [{target: {kind: Widget}, path: patch.json}]", "blind"},
    {"patches: [{target: {kind: Wid.*}, path: patch.json}]", "blind"},
    {"patches: [{target: {labelSelector: a=b}, path: patch.json}]", "blind"},
    {"patchesJson6902: [{target: {group: example.com, kind: Other}, path: patch.json}]", ""},
    {"replacements: [{targets: [{select: {kind: Widget}, fieldPaths: [spec.a]}]}]", "blind"},
    {COMPOSITION(OTHER, "pipeline: [" GO_STEP("apiVersion: example.com/v1\\nkind: Widget") "]"),
     "blind"},
    {COMPOSITION(OTHER, "pipeline: [" GO_STEP("apiVersion: example.com/v1\\nkind: Third") "]"), ""},
    {COMPOSITION(OTHER, "pipeline: [" GO_STEP("{{ toYaml .context }}\\n") "]"), "blind"},
    {COMPOSITION(WIDGET, "pipeline: [" GO_STEP("apiVersion: v1\\nkind: Secret") "]"), "blind"},
    {COMPOSITION(OTHER, "pipeline: [" STEP("function-kcl", "spec: {source: 'oci://x'}") "]"),
     "blind"},
    {COMPOSITION(OTHER, "pipeline: [" STEP("function-of-ours", "") "]"), "blind"},
    {COMPOSITION(OTHER, "pipeline: [" STEP("function-auto-ready", "") "]"), ""},
};

static ct_usage *read_evidence(const char *text) {
    ct_str given = ct_str_of(*text ? text : "# nothing");
    const char *path = "-";
    ct_options options = {.settings = ct_default_settings(), .input.text = &given};
    ct_result *result = CT_NEW(ct_test_arena(), ct_result);
    ct_usage *usage = CT_NEW(ct_test_arena(), ct_usage);
    usage->wants_fields = true;
    ck_assert_msg(ct_evidence_read(&options, result, &(ct_strvec){&path, 1, 1}, usage, NULL), "%s",
                  text);
    ct_arena_adopt(ct_test_arena(), &result->arena);
    ct_result_free(result);
    usage->arena = ct_test_arena();
    return usage;
}

static const char *set_leaves(const ct_usage *usage) {
    ct_arena *arena = ct_test_arena();
    const ct_tree *tree = ct_tree_read(arena, ct_str_of(widget_crd), CT_SYNTAX_YAML);
    const ct_version *version = ct_crd_build(arena, tree->root, false)->versions;
    ct_used_fields used = ct_used_fields_of(arena, usage, version);
    ct_buf out = {0};
    CT_EACH_SCHEMA(schema, version) {
        bool is_set = used.is_set[ct_schema_index(schema)];
        ck_assert(is_set || !used.blind);
        ck_assert(!is_set || !schema->parent || used.is_set[ct_schema_index(schema->parent)]);
        if (is_set && !schema->first_child)
            ct_buf_printf(&out, "%s%s", out.len ? " " : "", ct_schema_path(arena, schema));
    }
    const char *leaves = ct_buf_finish(&out, arena).ptr;
    return used.blind ? "blind" : leaves;
}

static void check_example(example each) {
    const char *got = set_leaves(read_evidence(each.evidence));
    ck_assert_msg(strcmp(got, each.expected) == 0, "`%s`, not `%s`, from %s", got, each.expected,
                  each.evidence);
}

START_TEST(objects_set_fields) {
    check_example(manifests[_i]);
}

START_TEST(patches_set_fields_on_their_own_side) {
    check_example(patches[_i]);
}

START_TEST(unreadable_evidence_hides_the_kinds_that_it_may_use) {
    check_example(unreadable[_i]);
}

static const char *with_metrics(const char *evidence, const char *metrics) {
    ct_usage *usage = read_evidence(evidence);
    ck_assert(ct_metrics_add(usage->arena, &usage->metrics, "metrics", ct_str_of(metrics)));
    ct_usage_hide_by_metrics(usage);
    return set_leaves(usage);
}

START_TEST(metrics_hide_a_kind_whose_objects_are_not_shown) {
    ck_assert_str_eq(with_metrics("", COUNT("0")), "");
    ck_assert_str_eq(with_metrics("", COUNT("2")), "blind");
    ck_assert_str_eq(with_metrics("", COUNT("-1")), "blind");
    ck_assert_str_eq(with_metrics("", "apiserver_storage_objects{resource=\"pods\"} 0"), "blind");
    ck_assert_str_eq(with_metrics("owner: {" WIDGET ", name: one}", COUNT("2")), "blind");
    ck_assert_str_eq(with_metrics("{" WIDGET ", spec: {a: {p: 1}}}", COUNT("2")), "spec.a.p");
}

START_TEST(the_keys_of_a_large_map_are_merged) {
    ct_buf text = {0};
    ct_buf_puts(&text, BLOCK_WIDGET "spec:\n  map:\n");
    for (int i = 0; i < 5000; i++)
        ct_buf_printf(&text, "    key%d: {}\n", i);
    ct_buf_puts(&text, "    last: {q: 1}\n");
    const ct_usage *usage = read_evidence(ct_buf_finish(&text, ct_test_arena()).ptr);
    ck_assert_str_eq(set_leaves(usage), "spec.map.q");
    ct_field_trie *trie =
        &ct_usage_fields((ct_usage *)usage, CT_STR("example.com"), CT_STR("Widget"))->trie;
    trie = ct_field_trie_child(usage->arena, trie, CT_STR("spec"));
    trie = ct_field_trie_child(usage->arena, trie, CT_STR("map"));
    size_t keys = 0;
    for (const ct_field_trie *key = trie->first_child; key; key = key->next_sibling)
        keys++;
    ck_assert_uint_eq(keys, 256);
}

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, objects_set_fields, 0, CT_LENGTH(manifests));
    tcase_add_loop_test(tests, patches_set_fields_on_their_own_side, 0, CT_LENGTH(patches));
    tcase_add_loop_test(tests, unreadable_evidence_hides_the_kinds_that_it_may_use, 0,
                        CT_LENGTH(unreadable));
    tcase_add_test(tests, metrics_hide_a_kind_whose_objects_are_not_shown);
    tcase_add_test(tests, the_keys_of_a_large_map_are_merged);
}
