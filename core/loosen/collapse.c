#include "loosen/collapse.h"

#include "base/buf.h"
#include "base/units.h"
#include "cel/dependents.h"
#include "manifest/build.h"

const ct_schema *ct_collapse_target(const ct_schema *field) {
    const ct_schema *items = ct_schema_items(field);
    return items ? ct_collapse_target(items) : field;
}

const ct_node *ct_preserve_unknown_fields(ct_arena *arena) {
    return ct_build_scalar(arena, ct_str_of(ct_keyword_names[CT_KW_PRESERVE]), CT_BOOL,
                           CT_STR("true"));
}

const ct_node *ct_open_schema_of(ct_arena *arena, const ct_node *schema) {
    /* A `nullable` that Helm has yet to fill in stays, so that the plan refuses the edit. */
    const ct_node *nullable = CT_KEYWORD(schema, NULLABLE);
    bool is_false = ct_node_type(nullable) == CT_BOOL && !ct_node_is_true(nullable);
    /* In the alphabetical order in which generators write them. */
    const ct_node *entries[] = {CT_KEYWORD(schema, DEFAULT), is_false ? NULL : nullable,
                                ct_build_scalar(arena, CT_STR("type"), CT_STRING, CT_STR("object")),
                                CT_KEYWORD(schema, MAP_TYPE), ct_preserve_unknown_fields(arena)};
    ct_node *kids[CT_LENGTH(entries)];
    ct_node open = {.type = CT_MAP, .key = schema->key, .key_len = schema->key_len, .kids = kids};
    for (size_t i = 0; i < CT_LENGTH(entries); i++)
        if (ct_node_type(entries[i]) != CT_NULL)
            kids[open.len++] = ct_node_mutable(entries[i]);
    return ct_build_sharing(arena, &open);
}

bool ct_collapse_is_done(const ct_schema *schema) {
    const ct_node *node = schema->node;
    size_t expected = 2 + (CT_KEYWORD(node, NULLABLE) != NULL) +
                      (CT_KEYWORD(node, DEFAULT) != NULL) + (CT_KEYWORD(node, MAP_TYPE) != NULL);
    for (int i = 0; i < CT_DOC_KEYWORDS; i++)
        expected += schema->docs[i] != NULL;
    return node->len == expected && ct_schema_has_type(schema->node, "object") &&
           CT_IS_SET(node, PRESERVE);
}

static bool is_inside(ct_str path, const char *outer) {
    size_t len = strlen(outer);
    return !len || (ct_str_starts(path, outer) && path.len > len && path.ptr[len] == '.');
}

static const char *pointer_inside(ct_arena *arena, const ct_schema *schema) {
    const char *path = ct_schema_path(arena, schema);
    const ct_node *field = NULL;
    CT_EACH(field, CT_GET(schema->version->node, "selectableFields")) {
        ct_str pointer = ct_node_string(CT_GET(field, "jsonPath"));
        if (pointer.len && is_inside(ct_str_from(pointer, 1), path))
            return ct_arena_printf(arena, "the selectable field `%.*s` is inside it",
                                   CT_FMT(pointer));
    }
    const ct_schema *root = schema->version->schema;
    bool has_junctor = CT_KEYWORD_IN(root, ALL_OF) || CT_KEYWORD_IN(root, ANY_OF) ||
                       CT_KEYWORD_IN(root, ONE_OF) || CT_KEYWORD_IN(root, NOT);
    if (schema == root || !has_junctor)
        return NULL;
    for (const ct_schema *top = root->first_child; top; top = top->next_sibling) {
        const ct_schema *inner = top;
        for (uint32_t i = 0; top->link == CT_LINK_JUNCTOR && i < top->nodes; i++) {
            if (is_inside(ct_str_of(ct_schema_path(arena, inner)), path))
                return ct_arena_printf(arena, "the root's `%.*s` names %s, which is inside it",
                                       CT_FMT(top->name), ct_schema_place(arena, inner));
            inner = inner->next;
        }
    }
    return NULL;
}

static const char *wrong_place(ct_arena *arena, const ct_schema *schema) {
    if (schema->in_junctor || schema->link == CT_LINK_LEGACY)
        return "it is part of a value validation, where no type may be set";
    if (ct_schema_is_top_field(schema, "metadata"))
        return "the API server allows no open schema for the root's `metadata`";
    ct_str type = ct_schema_type(schema->node);
    if (schema->parent && !ct_str_is(type, "object"))
        return type.len ? ct_arena_printf(arena, "it holds values of type %.*s, not objects",
                                          CT_FMT(type))
                        : "it has no type, and would accept only objects";
    if (!schema->parent || schema->link != CT_LINK_ITEMS ||
        !ct_schema_is_merged_list(schema->parent->node))
        return NULL;
    return ct_arena_printf(arena, "the API server needs the schema of the items of a %.*s list",
                           CT_FMT(ct_node_string(CT_KEYWORD(schema->parent->node, LIST_TYPE))));
}

static const char *rule_above(ct_arena *arena, const ct_schema *schema) {
    const ct_cel_rules *rules = ct_version_rules(schema->version);
    ct_cel_dependent dependent = rules ? ct_cel_dependent_of(rules, schema) : (ct_cel_dependent){0};
    if (dependent.need == CT_CEL_NEEDS_NOTHING)
        return NULL;
    const ct_cel_expression *expression = dependent.expression;
    const ct_node *node = dependent.node;
    const char *what = "reads inside it";
    if (dependent.need == CT_CEL_WOULD_COST_MORE)
        what = ct_arena_printf(
            arena,
            "would cost %s without its required fields, of the %s allowed; bound the list or map around it first",
            ct_show_number(arena, dependent.cost > INT64_MAX ? INT64_MAX : (int64_t)dependent.cost),
            ct_show_number(arena, CT_MAX_CEL_RULE));
    else if (dependent.need == CT_CEL_COMPARES)
        what =
            "compares it whole, and would answer otherwise without its defaults, formats and list types";
    else if (dependent.need == CT_CEL_MAY_READ_INSIDE)
        what = expression->outcome.verdict == CT_CEL_COMPILES
                   ? "may read inside it, through dyn"
                   : "cannot be compiled, and may read inside it";
    return ct_arena_printf(arena, "a CEL %.*s of %s %s: %s", CT_FMT(ct_node_key(node)),
                           ct_schema_place(arena, expression->schema), what,
                           ct_cel_excerpt(arena, ct_node_text(node)));
}

const char *ct_collapse_obstacle(ct_arena *arena, const ct_schema *schema) {
    const char *reason = wrong_place(arena, schema);
    reason = reason ? reason : pointer_inside(arena, schema);
    return reason ? reason : rule_above(arena, schema);
}

static size_t count_defaults(const ct_schema *schema) {
    return CT_KEYWORD(schema->node, DEFAULT) != NULL;
}

static size_t count_rules(const ct_schema *schema) {
    return ct_node_count(schema->validations);
}

static size_t count_merged_lists(const ct_schema *schema) {
    return ct_schema_is_merged_list(schema->node);
}

ct_strvec ct_collapse_losses(ct_arena *arena, const ct_schema *schema) {
    enum { SHOWN = 5 };
    static const struct {
        size_t (*count)(const ct_schema *);
        bool own_stays; /* that of the collapsed node itself */
        const char *noun, *effect;
    } kinds[] = {{count_defaults, true, "default", "no longer applied"},
                 {count_rules, false, "CEL rule", "no longer checked"},
                 {count_merged_lists, false, "list",
                  "no longer merged, so one manager's apply can delete another's items"}};
    ct_strvec lines = {0};
    CT_PUSH(arena, lines,
            ct_arena_printf(arena, "%s no longer validated or pruned",
                            ct_show_count(arena, schema->nodes, "schema node")));
    for (size_t k = 0; k < CT_LENGTH(kinds); k++) {
        ct_buf places = {0};
        size_t total = 0;
        size_t owners = 0;
        const ct_schema *inner = schema;
        for (uint32_t i = 0; i < schema->nodes; i++, inner = inner->next) {
            size_t count = inner == schema && kinds[k].own_stays ? 0 : kinds[k].count(inner);
            total += count;
            if (count && ++owners <= SHOWN)
                ct_buf_printf(&places, "%s%s", owners > 1 ? ", " : "",
                              ct_schema_place(arena, inner));
        }
        if (owners > SHOWN)
            ct_buf_printf(&places, " and %zu more", owners - SHOWN);
        if (total)
            CT_PUSH(arena, lines,
                    ct_arena_printf(arena, "%s %s: %s",
                                    ct_show_count(arena, (int64_t)total, kinds[k].noun),
                                    kinds[k].effect, places.data));
        ct_buf_free(&places);
    }
    return lines;
}
