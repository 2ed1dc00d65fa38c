#include "crd/schema_pair.h"

#include "base/buf.h"
#include "cel/names.h"

static void add_path(ct_buf *out, const ct_schema_pair *at) {
    if (at->parent)
        add_path(out, at->parent);
    if (!at->is_property)
        return;
    ct_buf_puts(out, out->len ? "." : "");
    ct_str name = ct_node_key(at->before ? at->before : at->after);
    /* Where a template's branches repeat a key, a NUL and a number follow it. */
    for (size_t i = 0; i < name.len && name.ptr[i]; i++) {
        if (strchr(".:*\\", name.ptr[i]))
            ct_buf_putc(out, '\\');
        ct_buf_putc(out, name.ptr[i]);
    }
}

const char *ct_schema_pair_path(ct_arena *arena, const ct_schema_pair *at) {
    ct_buf out = {0};
    add_path(&out, at);
    return ct_buf_finish(&out, arena).ptr;
}

typedef enum use { UNNAMED, NAMED, COMPARED } use;

static use stronger(use a, use b) {
    return a > b ? a : b;
}

static use use_of_word(ct_str rule, ct_str word) {
    use found = UNNAMED;
    for (size_t start = 0, end = 0; start < rule.len; start = ++end) {
        while (end < rule.len && ct_is_word(rule.ptr[end]))
            end++;
        if (!word.len || !ct_str_equal(ct_str_slice(rule, start, end), word))
            continue;
        ct_str rest = ct_str_trim(ct_str_slice(rule, end, rule.len));
        bool is_element = ct_str_starts(rest, "[");
        while (ct_str_starts(rest, "["))
            ct_str_cut(&rest, ']');
        if (ct_str_starts(rest, "==") || ct_str_starts(rest, "!=") ||
            (is_element && !ct_str_starts(rest, ".")))
            return COMPARED;
        found = NAMED;
    }
    return found;
}

/* How a rule that stands at `owner` uses the value `at`. */
static use use_of(ct_arena *arena, ct_str rule, const ct_schema_pair *owner,
                  const ct_schema_pair *at) {
    if (at == owner)
        return stronger(use_of_word(rule, CT_STR("self")), use_of_word(rule, CT_STR("oldSelf")));
    use outer = use_of(arena, rule, owner, at->parent);
    if (outer != NAMED)
        return outer;
    ct_str key = ct_node_key(at->before);
    if (at->is_property)
        return stronger(use_of_word(rule, key), use_of_word(rule, ct_cel_escape(arena, key)));
    bool is_searched = ct_str_has(rule, " in self") || ct_str_has(rule, " in oldSelf");
    return is_searched && ct_str_is(key, "items") ? COMPARED : NAMED;
}

bool ct_schema_pair_is_seen_by_rule(ct_arena *arena, const ct_schema_pair *at) {
    /* A rule cannot name what is gone, but it can still compare what held that. */
    use enough = at->after ? NAMED : COMPARED;
    while (!at->after && at->parent)
        at = at->parent;
    for (const ct_schema_pair *owner = at; owner; owner = owner->parent) {
        const ct_node *rules = CT_GET(owner->after, "x-kubernetes-validations");
        const ct_node *rule = NULL;
        CT_EACH(rule, rules) {
            if (use_of(arena, ct_node_string(CT_GET(rule, "rule")), owner, at) >= enough)
                return true;
        }
    }
    return false;
}
