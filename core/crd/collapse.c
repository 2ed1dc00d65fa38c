#include "crd/collapse.h"

#include "base/buf.h"
#include "base/units.h"

static ct_str type_of(const ct_schema *schema) {
    return ct_node_string(CT_GET(schema->node, "type"));
}

static const ct_schema *child_by(const ct_schema *schema, ct_link link) {
    const ct_schema *child = schema->first_child;
    while (child && child->link != link)
        child = child->next_sibling;
    return child;
}

const ct_schema *ct_collapse_target(const ct_schema *field) {
    const ct_schema *items = child_by(field, CT_LINK_ITEMS);
    return items ? ct_collapse_target(items) : field;
}

bool ct_collapse_is_done(const ct_schema *schema) {
    const ct_node *node = schema->node;
    size_t expected = 2 + (CT_GET(node, "nullable") != NULL) + (CT_GET(node, "default") != NULL) +
                      (CT_GET(node, "x-kubernetes-map-type") != NULL);
    for (int i = 0; i < CT_DOC_KEYWORDS; i++)
        expected += schema->docs[i] != NULL;
    return node->len == expected && ct_str_is(type_of(schema), "object") &&
           ct_node_is_true(CT_GET(node, "x-kubernetes-preserve-unknown-fields"));
}

static bool has_word(ct_str text, ct_str word) {
    const char *end = text.ptr + text.len;
    const char *at = text.ptr;
    while (word.len && at < end && (at = memmem(at, (size_t)(end - at), word.ptr, word.len))) {
        /* Underscores may stand around it: CEL spells a reserved word `__if__`. */
        bool starts = at == text.ptr || !ct_is_word(at[-1]) || at[-1] == '_';
        at += word.len;
        if (starts && (at == end || !ct_is_word(*at) || *at == '_'))
            return true;
    }
    return false;
}

static bool names_field(ct_str expression, ct_str name) {
    if (has_word(expression, name))
        return true;
    if (!ct_str_has(expression, "__"))
        return false;
    ct_buf spelled = {0};
    for (size_t i = 0; i < name.len; i++) {
        char c = name.ptr[i];
        if (c == '_' && i + 1 < name.len && name.ptr[i + 1] == '_') {
            ct_buf_puts(&spelled, "__underscores__");
            i++;
        } else if (c == '.' || c == '-' || c == '/') {
            ct_buf_puts(&spelled, c == '.' ? "__dot__" : c == '-' ? "__dash__" : "__slash__");
        } else {
            ct_buf_putc(&spelled, c);
        }
    }
    bool found = has_word(expression, ct_buf_str(&spelled));
    ct_buf_free(&spelled);
    return found;
}

static bool names_the_way(ct_str expression, const ct_schema *from, const ct_schema *to) {
    for (; to != from; to = to->parent)
        if (to->link == CT_LINK_PROPERTY && !names_field(expression, to->name))
            return false;
    return true;
}

static bool names_a_child(ct_str expression, const ct_schema *schema) {
    if (ct_node_is_true(CT_GET(schema->node, "x-kubernetes-embedded-resource")) &&
        (has_word(expression, CT_STR("kind")) || has_word(expression, CT_STR("apiVersion")) ||
         has_word(expression, CT_STR("metadata"))))
        return true;
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        if (child->link == CT_LINK_ADDITIONAL ||
            (child->link == CT_LINK_PROPERTY && names_field(expression, child->name)))
            return true;
    return false;
}

/* An expression of `owner`'s rules that leads to `target` or, if `inside`, past it. */
static const ct_node *rule_reaching(const ct_schema *owner, const ct_schema *target, bool inside) {
    static const char *const expressions[] = {"rule", "messageExpression", "fieldPath", NULL};
    const ct_node *rule = NULL;
    CT_EACH(rule, owner->validations) {
        for (size_t i = 0; expressions[i]; i++) {
            const ct_node *node = ct_node_get(rule, ct_str_of(expressions[i]));
            ct_str text = ct_node_string(node);
            if (text.len && names_the_way(text, owner, target) &&
                (!inside || names_a_child(text, target)))
                return node;
        }
    }
    return NULL;
}

static const char *place_of(ct_arena *arena, const ct_schema *schema) {
    return schema->depth ? ct_arena_printf(arena, "`%s`", ct_schema_path(arena, schema))
                         : "the root";
}

static bool is_element(const ct_schema *schema) {
    return schema->link == CT_LINK_ITEMS || schema->link == CT_LINK_ADDITIONAL;
}

static bool is_unbounded(const ct_schema *list) {
    return !CT_GET(list->node, "maxItems") && !CT_GET(list->node, "maxProperties");
}

static bool has_rules_above(const ct_schema *schema) {
    while (schema->parent && !ct_node_count(schema->parent->validations))
        schema = schema->parent;
    return schema->parent != NULL;
}

static bool has_junctor(const ct_schema *schema) {
    const ct_node *node = schema->node;
    return CT_GET(node, "allOf") || CT_GET(node, "anyOf") || CT_GET(node, "oneOf") ||
           CT_GET(node, "not");
}

static bool repeats_without_bound(const ct_schema *schema) {
    while (schema->parent && !(is_element(schema) && is_unbounded(schema->parent)))
        schema = schema->parent;
    return schema->parent != NULL;
}

/* Where nothing else bounds how often a value occurs, the server divides the size of a request by
 * that of the smallest such value, which `required` makes. A smaller value thus raises the cost of
 * its own rules, and of the rules that run over its list. */
static const ct_schema *rule_that_would_cost_more(const ct_schema *schema) {
    if (!ct_node_count(CT_GET(schema->node, "required")) || !has_rules_above(schema))
        return NULL;
    const ct_schema *value = schema;
    while (value->link == CT_LINK_PROPERTY &&
           ct_node_has_item(CT_GET(value->parent->node, "required"), value->name)) {
        value = value->parent;
        if (ct_node_count(value->validations) && repeats_without_bound(value))
            return value;
    }
    const ct_schema *list = is_element(value) && is_unbounded(value->parent) ? value->parent : NULL;
    for (const ct_schema *owner = list; owner; owner = owner->parent)
        if (rule_reaching(owner, list, false))
            return owner;
    return NULL;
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
        if (pointer.len && is_inside(ct_str_slice(pointer, 1, pointer.len), path))
            return ct_arena_printf(arena, "the selectable field `%.*s` is inside it",
                                   CT_FMT(pointer));
    }
    const ct_schema *root = schema->version->schema;
    if (schema == root || !has_junctor(root))
        return NULL;
    for (const ct_schema *top = root->first_child; top; top = top->next_sibling) {
        const ct_schema *inner = top;
        for (uint32_t i = 0; top->link == CT_LINK_JUNCTOR && i < top->nodes; i++) {
            if (is_inside(ct_str_of(ct_schema_path(arena, inner)), path))
                return ct_arena_printf(arena, "the root's `%.*s` names %s, which is inside it",
                                       CT_FMT(top->name), place_of(arena, inner));
            inner = inner->next;
        }
    }
    return NULL;
}

static const char *wrong_place(ct_arena *arena, const ct_schema *schema) {
    if (schema->in_junctor || schema->link == CT_LINK_LEGACY)
        return "it is part of a value validation, where no type may be set";
    if (schema->depth == 1 && schema->link == CT_LINK_PROPERTY &&
        ct_str_is(schema->name, "metadata"))
        return "the API server allows no open schema for the root's `metadata`";
    ct_str type = type_of(schema);
    if (schema->parent && !ct_str_is(type, "object"))
        return type.len ? ct_arena_printf(arena, "it holds values of type %.*s, not objects",
                                          CT_FMT(type))
                        : "it has no type, and would accept only objects";
    if (!schema->parent || schema->link != CT_LINK_ITEMS)
        return NULL;
    ct_str list = ct_node_string(CT_GET(schema->parent->node, "x-kubernetes-list-type"));
    if (!ct_str_is(list, "map") && !ct_str_is(list, "set"))
        return NULL;
    return ct_arena_printf(arena, "the API server needs the schema of the items of a %.*s list",
                           CT_FMT(list));
}

const char *ct_collapse_obstacle(ct_arena *arena, const ct_schema *schema) {
    const char *reason = wrong_place(arena, schema);
    if (reason || (reason = pointer_inside(arena, schema)))
        return reason;
    for (const ct_schema *owner = schema->parent; owner; owner = owner->parent) {
        const ct_node *rule = rule_reaching(owner, schema, true);
        if (!rule)
            continue;
        ct_str text = ct_str_trim(ct_node_text(rule));
        size_t shown = text.len < 120 ? text.len : 120;
        while (shown < text.len && (text.ptr[shown] & 0xc0) == 0x80)
            shown--;
        return ct_arena_printf(arena, "a CEL %.*s of %s names a field inside it: %.*s%s",
                               CT_FMT(ct_node_key(rule)), place_of(arena, owner), (int)shown,
                               text.ptr, shown < text.len ? "..." : "");
    }
    const ct_schema *owner = rule_that_would_cost_more(schema);
    if (!owner)
        return NULL;
    return ct_arena_printf(arena,
                           "without its required fields, a CEL rule of %s may cost more than the "
                           "API server allows; set maxItems on the list first",
                           place_of(arena, owner));
}

static size_t count_defaults(const ct_schema *schema) {
    return CT_GET(schema->node, "default") != NULL;
}

static size_t count_rules(const ct_schema *schema) {
    return ct_node_count(schema->validations);
}

static size_t count_merged_lists(const ct_schema *schema) {
    ct_str type = ct_node_string(CT_GET(schema->node, "x-kubernetes-list-type"));
    return ct_str_is(type, "map") || ct_str_is(type, "set");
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
                ct_buf_printf(&places, "%s%s", owners > 1 ? ", " : "", place_of(arena, inner));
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
