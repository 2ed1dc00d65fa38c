#include "object/judge.h"

#include "base/buf.h"
#include "manifest/build.h"
#include "manifest/words.h"

enum { MOST_QUOTED = 64, MOST_OF_VALUE = 40 };

const char *ct_judge_quote(const ct_judge *judge, ct_str text) {
    return ct_judge_excerpt(judge, text, MOST_QUOTED);
}

/* Only with a default can the schema itself be what a chart has printed from its values. */
const char *ct_judge_excerpt(const ct_judge *judge, ct_str text, size_t most) {
    bool may_quote = !judge->is_default || ct_words_spell_text(judge->validator->quotable, text);
    return may_quote ? ct_str_excerpt(judge->arena, text, most) : "...";
}

/* A default is part of a CRD, which anyone may read. */
bool ct_judge_may_show(const ct_judge *judge, const ct_structural *schema, const ct_node *scalar) {
    return scalar->type == CT_BOOL ||
           (ct_words_spell_text(judge->validator->quotable, ct_node_text(scalar)) &&
            (judge->is_default || !ct_may_be_secret(schema, scalar)));
}

const char *ct_judge_describe(const ct_judge *judge, const ct_structural *schema,
                              const ct_node *node) {
    static const char *const types[] = {[CT_BOOL] = "boolean",
                                        [CT_NUMBER] = "number",
                                        [CT_STRING] = "string",
                                        [CT_SEQ] = "list",
                                        [CT_MAP] = "map"};
    if (node->type == CT_NULL)
        return "null";
    if (node->type >= CT_SEQ || !ct_judge_may_show(judge, schema, node))
        return ct_arena_printf(judge->arena, "a %s", types[node->type]);
    const char *quotes = node->type == CT_STRING ? "\"" : "";
    return ct_arena_printf(judge->arena, "the %s %s%s%s", types[node->type], quotes,
                           ct_str_excerpt(judge->arena, ct_node_text(node), MOST_OF_VALUE), quotes);
}

static bool is_in_name(char c) {
    return c != ':' && c != '=';
}

/* As `b` does in `{password: a, b}`. */
static bool may_continue_secret(const ct_node *entry) {
    bool may = ct_may_be_secret(NULL, entry->parent);
    for (size_t i = 0; !may && i < entry->parent->len; i++)
        may = entry->parent->kids[i] != entry && ct_may_be_secret(NULL, entry->parent->kids[i]);
    return may;
}

/* A key may come from a chart's values. Or it may be a secret that a slip has put there, as in
 * `{password:abc}`; its own value is then null. */
static const char *key_of(const ct_judge *judge, const ct_node *entry) {
    ct_str key = ct_node_key(entry);
    if (entry->mark & (CT_MARK_DECLARED | CT_MARK_DEFAULTED) || judge->is_default)
        return ct_judge_quote(judge, key);
    size_t end = entry->type == CT_NULL ? ct_str_skip(key, 0, is_in_name) : key.len;
    if (!ct_words_spell_text(judge->validator->quotable, ct_str_slice(key, 0, end)) ||
        (entry->type == CT_NULL && end == key.len && may_continue_secret(entry)))
        return "***";
    return ct_arena_printf(judge->arena, "%s%s",
                           ct_judge_quote(judge, ct_str_slice(key, 0, CT_MIN(end + 1, key.len))),
                           end + 1 < key.len ? "***" : "");
}

static void add_path(const ct_judge *judge, ct_buf *out, const ct_node *node, bool with_indices) {
    const ct_node *parent = node->parent;
    if (!parent || node->mark & CT_MARK_TOP)
        return;
    add_path(judge, out, parent, with_indices);
    /* A field that is absent may have been sought in a value of any type. */
    if (parent->type == CT_MAP || ct_node_key(node).len) {
        ct_buf_printf(out, "%s%s", out->len ? "." : "", key_of(judge, node));
    } else if (with_indices) {
        size_t index = 0;
        while (index < parent->len && parent->kids[index] != node)
            index++;
        ct_buf_printf(out, "[%zu]", index);
    }
}

static const char *path_of(const ct_judge *judge, const ct_node *node, bool with_indices) {
    ct_buf out = {0};
    add_path(judge, &out, node, with_indices);
    return ct_buf_finish(&out, judge->arena).ptr;
}

static ct_objection *add(ct_judge *judge, ct_objection_kind kind, const ct_node *node,
                         const char *problem) {
    bool has_own_place = node->type != CT_NULL && node->type < CT_SEQ;
    ct_objection objection = {.violation = {node, path_of(judge, node, true), .problem = problem},
                              .kind = kind,
                              .field = path_of(judge, node, false),
                              .offset = has_own_place ? node->start : node->entry};
    CT_PUSH(judge->arena, judge->found, objection);
    return &judge->found.at[judge->found.len - 1];
}

ct_objection *ct_refuse(ct_judge *judge, const ct_node *node, const char *cause, const char *format,
                        ...) {
    if (!ct_judge_listens(judge))
        return CT_NEW(judge->arena, ct_objection);
    CT_FORMAT_TEXT(judge->arena, format);
    judge->refusals++;
    ct_objection *objection = add(judge, CT_OBJECTION_INVALID, node, text);
    objection->violation.cause = cause;
    if (node->mark & CT_MARK_DEFAULTED)
        objection->violation.advice = "set the field; its value comes from a default in the CRD";
    return objection;
}

void ct_doubt_value(ct_judge *judge, const ct_node *node, const char *format, ...) {
    if (judge->quiet || judge->is_unsure)
        return;
    CT_FORMAT_TEXT(judge->arena, format);
    judge->is_unsure = true;
    add(judge, CT_OBJECTION_UNCHECKED, node, text)->violation.cause = "unchecked";
}

void ct_refuse_field(ct_judge *judge, const ct_node *entry, const char *nearest) {
    ct_objection *objection = ct_refuse(
        judge, entry, "unknown", "is not in the schema%s%s%s", nearest ? "; did you mean `" : "",
        nearest ? ct_judge_quote(judge, ct_str_of(nearest)) : "", nearest ? "`?" : "");
    objection->kind = CT_OBJECTION_UNKNOWN_FIELD;
    objection->offset = entry->entry;
    if (judge->is_default)
        objection->violation.advice = "correct its name, declare it in `properties`, or remove it";
}

const ct_node *ct_absent_field(ct_judge *judge, const ct_node *map, ct_str name) {
    ct_node *entry = ct_build_scalar(judge->arena, name, CT_NULL, CT_STR("null"));
    entry->parent = ct_node_mutable(map);
    entry->mark = CT_MARK_DECLARED;
    entry->entry = entry->start = entry->end = map->entry;
    return entry;
}
