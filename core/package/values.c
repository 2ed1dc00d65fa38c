#include "package/values.h"

#include "base/os.h"
#include "manifest/tokens.h"

enum { MOST_BRACKETS = 32 };

static ct_node *with_key(ct_arena *arena, const ct_node *value, ct_str key) {
    ct_node *entry = CT_NEW(arena, ct_node);
    ct_node_text(value); /* so that the copy needs no decoding */
    *entry = *value;
    entry->key = key.ptr;
    entry->key_len = (uint32_t)key.len;
    return entry;
}

static int compare_keys(const void *a, const void *b) {
    return ct_str_compare(ct_node_key(*(ct_node *const *)a), ct_node_key(*(ct_node *const *)b));
}

static const ct_node *map_of(ct_arena *arena, ct_node **entries, size_t count) {
    ct_node *map = CT_NEW(arena, ct_node);
    ct_sort((void *)entries, count, sizeof(ct_node *), compare_keys);
    *map = (ct_node){.type = CT_MAP, .kids = entries, .len = (uint32_t)count};
    ct_node_index(map, arena);
    return map;
}

const ct_node *ct_values_under(ct_arena *arena, ct_str key, const ct_node *value) {
    ct_node **entry = CT_NEW(arena, ct_node *);
    *entry = with_key(arena, value ? value : map_of(arena, NULL, 0), key);
    return map_of(arena, entry, 1);
}

const ct_node *ct_values_merge(ct_arena *arena, const ct_node *over, const ct_node *under) {
    if (!over || (over->type == CT_NULL && ct_node_type(under) == CT_MAP))
        return under;
    if (over->type != CT_MAP || ct_node_type(under) != CT_MAP)
        return over;
    CT_VEC(ct_node *) entries = {0};
    const ct_node *entry = NULL;
    CT_EACH(entry, over) {
        ct_str key = ct_node_key(entry);
        CT_PUSH(arena, entries,
                with_key(arena, ct_values_merge(arena, entry, ct_node_get(under, key)), key));
    }
    CT_EACH(entry, under) {
        if (!ct_node_get(over, ct_node_key(entry)))
            CT_PUSH(arena, entries, ct_node_mutable(entry));
    }
    return map_of(arena, entries.at, entries.len);
}

const ct_node *ct_values_at(const ct_node *values, ct_str path) {
    while (path.len && values)
        values = ct_node_get(values, ct_str_cut(&path, '.'));
    return values;
}

bool ct_values_enable(const ct_node *dependency, const ct_node *values, const ct_node *tags) {
    for (ct_str paths = ct_str_trim(ct_node_string(CT_GET(dependency, "condition"))); paths.len;) {
        const ct_node *value = ct_values_at(values, ct_str_cut(&paths, ','));
        if (ct_node_type(value) == CT_BOOL)
            return ct_node_is_true(value);
    }
    bool has_false = false;
    const ct_node *tag = NULL;
    CT_EACH(tag, CT_GET(dependency, "tags")) {
        const ct_node *value = ct_node_get(tags, ct_node_text(tag));
        if (ct_node_is_true(value))
            return true;
        has_false |= ct_node_type(value) == CT_BOOL;
    }
    return !has_false;
}

static const ct_node *nested(ct_arena *arena, ct_str path, const ct_node *value) {
    ct_str key = ct_str_cut(&path, '.');
    value = path.len ? nested(arena, path, value) : value;
    return key.len ? ct_values_under(arena, key, value) : value;
}

const ct_node *ct_values_imported(ct_arena *arena, const ct_node *dependency,
                                  const ct_node *values) {
    enum { LONGEST_PATH = 1000 };
    const ct_node *all = NULL;
    const ct_node *import = NULL;
    CT_EACH(import, CT_GET(dependency, "import-values")) {
        ct_str parent = ct_node_string(CT_GET(import, "parent"));
        const ct_node *child = import->type == CT_MAP
                                   ? ct_values_at(values, ct_node_string(CT_GET(import, "child")))
                                   : ct_values_at(CT_GET(values, "exports"), ct_node_text(import));
        if (ct_node_type(child) == CT_MAP && parent.len < LONGEST_PATH)
            all = ct_values_merge(arena, all, nested(arena, parent, child));
    }
    return all;
}

typedef struct parser {
    const ct_node *values, *dot;
    ct_str rest;
    int depth;
} parser;

static ct_value truth_of(bool is_true) {
    return (ct_value){.truth = is_true ? CT_TRUE : CT_FALSE};
}

static ct_value value_of(const ct_node *node) {
    ct_str text = ct_node_text(node);
    ct_value value =
        truth_of(!ct_node_is_empty(node) && !(node->type == CT_NUMBER && ct_str_is(text, "0")));
    value.node = node;
    if (ct_node_type(node) < CT_SEQ)
        value.text = node ? text : CT_STR("null");
    return value;
}

/* Up to the next blank, bracket or pipe. It takes at least one byte. */
static ct_str take_token(parser *p) {
    size_t len = 1;
    while (len < p->rest.len && !ct_is_space(p->rest.ptr[len]) && !strchr("()|", p->rest.ptr[len]))
        len++;
    ct_str token = {p->rest.ptr, len};
    p->rest = ct_str_slice(p->rest, len, p->rest.len);
    return token;
}

static ct_value value_of_token(const parser *p, ct_str token) {
    static const char values[] = ".Values";
    const char *found = ct_memmem(token.ptr, token.len, values, strlen(values));
    if (found &&
        (found + strlen(values) == token.ptr + token.len || found[strlen(values)] == '.')) {
        if (!p->values)
            return (ct_value){0};
        ct_str path = ct_str_between(found + 1, token.ptr + token.len);
        ct_str_cut(&path, '.');
        return value_of(ct_values_at(p->values, path));
    }
    if (token.ptr[0] == '.' && p->dot)
        return value_of(ct_values_at(p->dot, ct_str_slice(token, 1, token.len)));
    if (!ct_str_is(token, "true") && !ct_str_is(token, "false") &&
        (!ct_is_digit(token.ptr[0]) || ct_str_has(token, ".")))
        return (ct_value){0};
    ct_value literal = truth_of(!ct_str_is(token, "false") && !ct_str_is(token, "0"));
    literal.text = token;
    return literal;
}

static bool at_operand(parser *p) {
    p->rest = ct_str_trim(p->rest);
    return p->rest.len && p->rest.ptr[0] != ')' && p->rest.ptr[0] != '|';
}

static ct_value take_pipeline(parser *p);

static ct_value take_operand(parser *p) {
    ct_str literal = ct_take_literal(&p->rest);
    if (literal.ptr)
        return (ct_value){.truth = literal.len ? CT_TRUE : CT_FALSE, .text = literal};
    if (p->rest.ptr[0] != '(' || p->depth == MOST_BRACKETS)
        return value_of_token(p, take_token(p));
    p->rest = ct_str_slice(p->rest, 1, p->rest.len);
    p->depth++;
    ct_value value = take_pipeline(p);
    p->depth--;
    p->rest = ct_str_slice(p->rest, p->rest.len > 0, p->rest.len);
    if (!ct_str_starts(p->rest, "."))
        return value;
    ct_str path = take_token(p);
    bool is_known = value.node || value.truth == CT_FALSE;
    return is_known ? value_of(ct_values_at(value.node, ct_str_slice(path, 1, path.len)))
                    : (ct_value){0};
}

/* `and` is decided by an operand that is false, and `or` by one that is true. */
static ct_value take_junction(parser *p, bool decisive) {
    ct_value result = truth_of(!decisive);
    ct_value decided = truth_of(decisive);
    while (at_operand(p)) {
        ct_value operand = take_operand(p);
        if (result.truth != decided.truth && operand.truth != truth_of(!decisive).truth)
            result.truth = operand.truth;
    }
    return result;
}

static ct_value take_comparison(parser *p, ct_str name) {
    ct_value a = at_operand(p) ? take_operand(p) : (ct_value){0};
    ct_value b = at_operand(p) ? take_operand(p) : (ct_value){0};
    if (!a.text.ptr || !b.text.ptr)
        return (ct_value){0};
    if (ct_str_is(name, "contains"))
        return truth_of(ct_memmem(b.text.ptr, b.text.len, a.text.ptr, a.text.len) != NULL);
    return truth_of(ct_str_equal(a.text, b.text) == ct_str_is(name, "eq"));
}

static ct_value take_call(parser *p) {
    parser ahead = *p;
    ct_str name = take_token(&ahead);
    /* Many charts still ask for these, which no server has had for years. */
    ct_str api = ct_str_ends(name, ".APIVersions.Has") ? ct_take_literal(&ahead.rest) : (ct_str){0};
    if (api.ptr &&
        (ct_str_starts(api, "policy/v1beta1") || ct_str_starts(api, "extensions/v1beta1"))) {
        *p = ahead;
        return truth_of(false);
    }
    static const char *const known[] = {"and", "or", "not", "empty", "eq", "ne", "contains", NULL};
    if (!ct_str_among(name, known))
        return take_operand(p);
    *p = ahead;
    if (ct_str_is(name, "and") || ct_str_is(name, "or"))
        return take_junction(p, ct_str_is(name, "or"));
    if (ct_str_is(name, "eq") || ct_str_is(name, "ne") || ct_str_is(name, "contains"))
        return take_comparison(p, name);
    ct_value operand = at_operand(p) ? take_operand(p) : (ct_value){0};
    return operand.truth == CT_UNKNOWN ? (ct_value){0} : truth_of(operand.truth == CT_FALSE);
}

/* Up to a closing bracket. Whatever is left over after one call makes it unknown. */
static ct_value take_pipeline(parser *p) {
    ct_value value = at_operand(p) ? take_call(p) : (ct_value){0};
    while (at_operand(p) || ct_str_starts(p->rest, "|")) {
        take_operand(p);
        value = (ct_value){0};
    }
    return value;
}

ct_value ct_values_evaluate(const ct_node *values, const ct_node *dot, ct_str expression) {
    return take_pipeline(&(parser){values, dot, expression, 0});
}

const ct_node *ct_values_first_in(const ct_node *values, const ct_node *dot, ct_str pipeline) {
    parser p = {values, dot, pipeline, MOST_BRACKETS};
    while ((p.rest = ct_str_trim(p.rest)).len) {
        if (p.rest.ptr[0] == '(') {
            p.rest = ct_str_slice(p.rest, 1, p.rest.len);
            continue;
        }
        const ct_node *node = take_operand(&p).node;
        if (node)
            return node;
    }
    return NULL;
}
