/* What is a loosening, and what is not. */
#include "crd/looser.h"
#include "crd/skeleton.h"
#include "tests/support/suite.h"

#define OPEN "type: object, x-kubernetes-preserve-unknown-fields: true"
#define FIELD(schema) "type: object, properties: {a: {" schema "}}"
#define LIST(schema) "type: array, items: {" schema "}"
#define RULE(text) "x-kubernetes-validations: [{rule: '" text "'}], "
#define STRING "type: string"
#define DURATION "type: string, format: duration"
#define KEYED(keys) "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [" keys "], "
#define PLAIN_STRING "is gone, so a CEL rule would see a plain string there"

static const struct {
    const char *before, *after;
    const char *objection; /* "" for none */
} pairs[] = {
    /* Constraints and documentation */
    {STRING ", maxLength: 3, pattern: a, enum: [a], format: uuid", STRING, ""},
    {STRING ", description: a, title: b", STRING ", description: c, example: d", ""},
    {STRING ", nullable: false, enum: []", STRING ", required: []", ""},
    {STRING, STRING ", minLength: 0", "`minLength` of the schema is new"},
    {STRING ", maxLength: 3", STRING ", maxLength: 4", "`maxLength` of the schema differs"},
    {STRING ", enum: [a, b]", STRING ", enum: [a]", "`enum` of the schema differs"},
    {"required: [a, b, c]", "required: [c, a]", ""},
    {"required: [a]", "required: [b]", "`required` of the schema differs"},
    {"x-kubernetes-validations: [{rule: a}, {rule: b}]", RULE("b"), ""},
    {RULE("a"), RULE("b"), "`x-kubernetes-validations` of the schema differs"},
    {"oneOf: [{required: [a]}, {required: [b]}], not: {}", "", ""},
    {"anyOf: [{required: [a]}, {required: [b]}]", "anyOf: [{required: [a]}]",
     "`anyOf` of the schema differs"},
    {"not: {required: [a, b]}", "not: {required: [a]}", "`not` of the schema differs"},
    {"allOf: [{title: a, properties: {a: {title: b}}}]", "allOf: [{properties: {a: {}}}]", ""},
    {"not: {properties: {title: {}, a: {}}}", "not: {properties: {a: {}}}",
     "`not` of the schema differs"},
    {"not: {enum: [{title: a}]}", "not: {enum: [{}]}", "`not` of the schema differs"},

    /* A node that stays */
    {FIELD(STRING), FIELD("type: integer"), "`type` of `a` differs"},
    {FIELD(STRING), FIELD("x-kubernetes-preserve-unknown-fields: true"), "`type` of `a` is gone"},
    {FIELD("nullable: true"), FIELD(""), "`nullable` of `a` is gone"},
    {FIELD(""), FIELD("nullable: true"), "`nullable` of `a` is new"},
    {"x-kubernetes-int-or-string: true", "", "`x-kubernetes-int-or-string` of the schema is gone"},
    {FIELD("default: false"), FIELD(""), "`default` of `a` is gone"},
    {FIELD("default: {title: a}"), FIELD("default: {}"), "`default` of `a` differs"},
    {FIELD(""), FIELD("default: ''"), "`default` of `a` is new"},
    {"x-kubernetes-list-type: atomic, x-kubernetes-map-type: granular", "", ""},
    {KEYED("a, b"), KEYED("a"), "`x-kubernetes-list-map-keys` of the schema differs"},
    {LIST(STRING), "type: array", "`items` of the schema is gone"},

    /* Fields that go */
    {FIELD(FIELD(LIST("type: string, nullable: true"))), OPEN, ""},
    {"type: object, properties: {default: {}, items: {}}", OPEN, ""},
    {FIELD(STRING), "type: object",
     "the schema has lost fields, and does not preserve unknown ones"},
    {"type: object, properties: {title: {}}", "type: object",
     "the schema has lost fields, and does not preserve unknown ones"},
    {FIELD(LIST("properties: {b.c: {default: 0}}")), OPEN, "`default` of `a.b\\.c` is gone"},
    {FIELD("additionalProperties: {default: a}"), OPEN, "`default` of `a` is gone"},
    {FIELD("x-kubernetes-list-type: set"), OPEN, "`x-kubernetes-list-type` of `a` is gone"},
    {FIELD("x-kubernetes-map-type: atomic"), OPEN, "`x-kubernetes-map-type` of `a` is gone"},
    {FIELD("x-kubernetes-embedded-resource: true"), OPEN,
     "`x-kubernetes-embedded-resource` of `a` is gone"},
    {FIELD("x-kubernetes-patch-strategy: merge"), OPEN, ""},
    {FIELD("'{{ .key }}': b"), OPEN, "`{{ .key }}` of `a` is gone"},
    {FIELD("$ref: b"), OPEN, "`$ref` of `a` is gone"},
    {FIELD("properties: b"), OPEN, "`properties` of `a` is gone, and was no map"},
    {OPEN ", properties: {b: {}}", OPEN ", properties: {a: {}}", "`a` is new"},

    /* Pruning */
    {"type: object, additionalProperties: {" STRING "}", OPEN, ""},
    {"type: object, additionalProperties: true", OPEN, ""},
    {"type: object, additionalProperties: true", "type: object",
     "the schema has lost fields, and does not preserve unknown ones"},
    {FIELD(OPEN) ", additionalProperties: true", OPEN ", additionalProperties: true",
     "the schema has lost fields, which its `additionalProperties` would prune"},
    {"additionalProperties: {" OPEN "}", "additionalProperties: true",
     "the schema has another kind of schema"},
    {OPEN, OPEN ", additionalProperties: true", "`additionalProperties` of the schema is new"},
    {OPEN, "type: object", "`x-kubernetes-preserve-unknown-fields` of the schema is gone"},
    {OPEN ", additionalProperties: {}", "type: object, additionalProperties: {}", ""},
    {"x-kubernetes-preserve-unknown-fields: true, " LIST("type: object"), LIST(OPEN), ""},
    {"x-kubernetes-preserve-unknown-fields: true, " LIST("type: object"), LIST("type: object"),
     "`x-kubernetes-preserve-unknown-fields` of the schema is gone"},

    /* What a rule that stays can see */
    {RULE("self.a < self.b") FIELD(DURATION), FIELD(STRING), ""},
    {RULE("has(self.ab)") FIELD(DURATION), RULE("has(self.ab)") FIELD(STRING), ""},
    {RULE("self.a < self.b") FIELD(DURATION), RULE("self.a < self.b") FIELD(STRING),
     "`format` of `a` " PLAIN_STRING},
    {RULE("self.a < self.b") FIELD(STRING ", format: uuid"), RULE("self.a < self.b") FIELD(STRING),
     ""},
    {RULE("self.a__dash__b > self.c") "properties: {a-b: {format: date}}",
     RULE("self.a__dash__b > self.c") "properties: {a-b: {}}", "`format` of `a-b` " PLAIN_STRING},
    {RULE("self == oldSelf") FIELD(DURATION), RULE("self == oldSelf") OPEN,
     "`format` of `a` " PLAIN_STRING},
    {RULE("self == oldSelf") FIELD(STRING), RULE("self == oldSelf") OPEN, ""},
    {RULE("has(self.a)") FIELD(FIELD(DURATION)), RULE("has(self.a)") FIELD(OPEN), ""},
    {RULE("oldSelf.all(x, x in self)") LIST(FIELD(DURATION)),
     RULE("oldSelf.all(x, x in self)") LIST(OPEN), "`format` of `a` " PLAIN_STRING},
};

static const ct_node *schema_of(const char *entries) {
    ct_reading reading = ct_test_read_all(ct_str_of(CT_TEXT("a: {%s}", entries)), false);
    ck_assert_msg(!reading.error, "%s: %s", entries, reading.error);
    return CT_GET(reading.trees.at[0]->root, "a");
}

static const char *objection_to(const ct_node *before, const ct_node *after) {
    const char *objection = ct_looser_objection(ct_test_arena(), before, after, false);
    return objection ? objection : "";
}

START_TEST(pairs_are_judged) {
    ck_assert_str_eq(objection_to(schema_of(pairs[_i].before), schema_of(pairs[_i].after)),
                     pairs[_i].objection);
}
END_TEST

START_TEST(a_schema_is_no_stricter_than_itself) {
    ck_assert_str_eq(objection_to(schema_of(pairs[_i].before), schema_of(pairs[_i].before)), "");
}
END_TEST

START_TEST(a_skeleton_is_looser_and_not_the_reverse) {
    const ct_node *schema = schema_of(
        FIELD(KEYED("k") LIST("type: object, required: [j, k], properties: {j: {" STRING "}, "
                              "k: {" DURATION "}, m: {type: object, additionalProperties: {" FIELD(
                                  "type: integer, minimum: 1, default: 2") "}}}")));
    const ct_node *skeleton = ct_skeleton_of(ct_test_arena(), schema);
    ck_assert_str_eq(objection_to(schema, skeleton), "");
    ck_assert_str_ne(objection_to(skeleton, schema), "");
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pairs_are_judged, 0, CT_LENGTH(pairs));
    tcase_add_loop_test(tests, a_schema_is_no_stricter_than_itself, 0, CT_LENGTH(pairs));
    tcase_add_test(tests, a_skeleton_is_looser_and_not_the_reverse);
}
