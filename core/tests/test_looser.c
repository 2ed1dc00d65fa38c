/* What is a loosening, and what is not. */
#include "loosen/looser.h"
#include "tests/support/suite.h"

#define OPEN "type: object, x-kubernetes-preserve-unknown-fields: true"
#define FIELD(schema) "type: object, properties: {a: {" schema "}}"
#define LIST(schema) "type: array, items: {" schema "}"
#define RULE(text) "x-kubernetes-validations: [{rule: '" text "'}], "
#define STRING "type: string"
#define DURATION "type: string, format: duration"
#define KEYED(keys) "x-kubernetes-list-type: map, x-kubernetes-list-map-keys: [" keys "], "
#define KEPT(schema) OPEN ", properties: {a: {" schema "}}"
#define NOT(schema) "not: {properties: {a: {" schema "}}}, "
#define ATOMIC "x-kubernetes-map-type: atomic, "
#define SEES(observer)                                                                             \
    "is no longer declared, so " observer " may see a null that used to be dropped"
#define SEES_UNKNOWN(observer)                                                                     \
    "is new, so " observer " may see an unknown field that used to be dropped"
#define PRESERVE_OF(field) "`x-kubernetes-preserve-unknown-fields` of " field " "
#define WITHDRAWAL                                                                                 \
    "is no longer declared, so server-side apply deletes other managers' fields in it when one manager drops its own"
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
    {FIELD(LIST(FIELD(LIST("type: string, nullable: true")))), OPEN, ""},
    {FIELD(FIELD(STRING)), OPEN, "`a` " WITHDRAWAL},
    {FIELD("x-kubernetes-preserve-unknown-fields: true"), OPEN, "`a` " WITHDRAWAL},
    {"type: object, additionalProperties: {" OPEN "}", OPEN, "the schema " WITHDRAWAL},
    {ATOMIC FIELD(FIELD(STRING)), ATOMIC OPEN, ""},
    {LIST(FIELD(FIELD(STRING))), LIST(OPEN), ""},
    {"type: object, properties: {metadata: {type: object}}", OPEN, ""},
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
    {RULE("self.a < self.a") FIELD(DURATION), FIELD(STRING), ""},
    {RULE("self.kind != \"a\"") FIELD(DURATION), RULE("self.kind != \"a\"") FIELD(STRING), ""},
    {RULE("self.a < self.a") FIELD(DURATION), RULE("self.a < self.a") FIELD(STRING),
     "`format` of `a` " PLAIN_STRING},
    {RULE("self.a < self.a") FIELD(STRING ", format: uuid"), RULE("self.a < self.a") FIELD(STRING),
     ""},
    {RULE("self.a__dash__b > self.a__dash__b") "type: object, properties: {a-b: {" DURATION "}}",
     RULE("self.a__dash__b > self.a__dash__b") "type: object, properties: {a-b: {" STRING "}}",
     "`format` of `a-b` " PLAIN_STRING},
    {RULE("has(self.a)") FIELD(FIELD(DURATION)), RULE("has(self.a)") FIELD(FIELD(STRING)), ""},
    {RULE("has(self.a)") FIELD(FIELD(DURATION)), RULE("has(self.a)") FIELD(OPEN), ""},
    {RULE("oldSelf == self") FIELD(FIELD(DURATION)), RULE("oldSelf == self") FIELD(FIELD(STRING)),
     "`format` of `a.a` " PLAIN_STRING},
    {RULE("[self.a].all(x, x in [oldSelf.a])") FIELD(FIELD(DURATION)),
     RULE("[self.a].all(x, x in [oldSelf.a])") FIELD(FIELD(STRING)),
     "`format` of `a.a` " PLAIN_STRING},
    {RULE("self.novel()") FIELD(DURATION), RULE("self.novel()") FIELD(STRING),
     "`format` of `a` " PLAIN_STRING},

    /* What would see a null or an unknown field */
    {RULE("self == oldSelf") FIELD(STRING), RULE("self == oldSelf") OPEN,
     PRESERVE_OF("the schema") SEES_UNKNOWN("a CEL rule of the root")},
    {RULE("self == oldSelf") FIELD(KEPT(STRING)), RULE("self == oldSelf") FIELD(OPEN),
     "`a.a` " SEES("a CEL rule of the root")},
    {RULE("oldSelf.all(x, x in self)") LIST(KEPT(DURATION)),
     RULE("oldSelf.all(x, x in self)") LIST(OPEN), "`a` " SEES("a CEL rule of the root")},
    {"maxProperties: 1, " KEPT(STRING), "maxProperties: 1, " OPEN,
     "`a` " SEES("the `maxProperties` of the root")},
    {"maxProperties: 1, " KEPT(STRING), OPEN, ""},
    {"minProperties: 1, " KEPT(STRING), "minProperties: 1, " OPEN,
     "`a` " SEES("the `minProperties` of the root")},
    {"required: [a], " KEPT(STRING), "required: [a], " OPEN,
     "`a` " SEES("the `required` of the root")},
    {"required: [a], " FIELD(FIELD(STRING)), "required: [a], " FIELD(OPEN), ""},
    {"maxProperties: 1, " FIELD(FIELD(STRING)), "maxProperties: 1, " FIELD(OPEN), ""},
    {"enum: [{a: {}}], " FIELD(KEPT(STRING)), "enum: [{a: {}}], " FIELD(OPEN),
     "`a.a` " SEES("the `enum` of the root")},
    {"x-kubernetes-list-type: set, " LIST(ATOMIC KEPT(STRING)),
     "x-kubernetes-list-type: set, " LIST(ATOMIC OPEN),
     "`a` " SEES("the check for duplicates of the root")},
    {NOT("required: [a]") FIELD(KEPT(STRING)), NOT("required: [a]") FIELD(OPEN),
     "`a.a` " SEES("the `not` of the root")},
    {NOT("required: [b]") FIELD(KEPT(STRING)), NOT("required: [b]") FIELD(OPEN), ""},
    {NOT("required: [b]") FIELD(FIELD(STRING)), NOT("required: [b]") FIELD(KEPT(STRING)),
     PRESERVE_OF("`a`") SEES_UNKNOWN("the `not` of the root")},
    {NOT("items: {anyOf: [{maxProperties: 1}]}") FIELD(LIST(KEPT(STRING))),
     NOT("items: {anyOf: [{maxProperties: 1}]}") FIELD(LIST(OPEN)),
     "`a.a` " SEES("the `not` of the root")},
    {NOT("enum: [{}]") FIELD(FIELD(KEPT(STRING))), NOT("enum: [{}]") FIELD(FIELD(OPEN)),
     "`a.a.a` " SEES("the `not` of the root")},
};

static const ct_node *schema_of(const char *entries) {
    ct_reading reading = ct_test_read_all(ct_str_of(CT_TEXT("a: {%s}", entries)), false);
    ck_assert_msg(!reading.error, "%s: %s", entries, reading.error);
    return CT_GET(reading.trees.at[0]->root, "a");
}

static const char *objection_to(const ct_node *before, const ct_node *after) {
    const char *objection = ct_looser_objection(ct_test_arena(), before, after, NULL);
    return ct_or_empty(objection);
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

START_TEST(the_scale_subresource_sees_a_null) {
    const ct_node *before = schema_of(FIELD(KEPT("type: integer")));
    const ct_node *after = schema_of(FIELD(OPEN));
    const ct_node *scaled = schema_of("subresources: {scale: {specReplicasPath: .a.a}}");
    const ct_node *other = schema_of("subresources: {scale: {specReplicasPath: .a.b}}");
    ck_assert_str_eq(ct_looser_objection(ct_test_arena(), before, after, scaled),
                     "`a.a` " SEES("the `scale` subresource"));
    ck_assert_ptr_null(ct_looser_objection(ct_test_arena(), before, after, other));
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, pairs_are_judged, 0, CT_LENGTH(pairs));
    tcase_add_loop_test(tests, a_schema_is_no_stricter_than_itself, 0, CT_LENGTH(pairs));
    tcase_add_test(tests, the_scale_subresource_sees_a_null);
}
