/* Changes to x-kubernetes-validations. Rules are paired by their text, in any order. */
#include "diff/changes.h"

#include "base/buf.h"
#include "diff/vacuous.h"
#include "object/rules.h"
#include "schema/equal.h"

/* Spaces and line breaks count only within quotes, and between words. With an escape, a comment or
 * triple quotes it is not so plain where quotes end, and then they all count. */
static ct_str identity_of(ct_arena *arena, const ct_node *rule) {
    ct_str text = ct_str_trim(ct_node_text(CT_GET(rule, "rule")));
    bool is_intricate = ct_str_has(text, "\\") || ct_str_has(text, "//") ||
                        ct_str_has(text, "'''") || ct_str_has(text, "\"\"\"");
    ct_buf out = {0};
    ct_buf_putc(&out, ct_node_is_true(CT_GET(rule, "optionalOldSelf")) ? '?' : ' ');
    char quote = 0;
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        if (quote ? c == quote : c == '\'' || c == '"')
            quote = (char)(quote ? 0 : c);
        if (quote || is_intricate || !ct_is_space(c))
            ct_buf_putc(&out, c);
        else if (ct_is_word(text.ptr[i - 1]) &&
                 ct_is_word(ct_str_trim(ct_str_from(text, i)).ptr[0]))
            ct_buf_putc(&out, ' ');
    }
    return ct_buf_finish(&out, arena);
}

static ct_table by_identity(ct_arena *arena, const ct_node *rules) {
    ct_table table = {0};
    for (size_t i = 0; i < ct_node_count(rules); i++)
        *ct_table_put(&table, arena, identity_of(arena, rules->kids[i])) = rules->kids[i];
    return table;
}

static bool is_no_wording(const ct_node *entry) {
    static const char *const keys[] = {"message", "messageExpression", "reason", "fieldPath", NULL};
    return !ct_effective(entry) || !ct_str_among(ct_node_key(entry), keys);
}

/* Places in the list of lost rules, as a heap with the first on top. */
typedef CT_VEC(size_t) places;

static void push_place(ct_arena *arena, places *heap, size_t place) {
    CT_PUSH(arena, *heap, place);
    for (size_t at = heap->len - 1; at && heap->at[(at - 1) / 2] > place; at = (at - 1) / 2) {
        heap->at[at] = heap->at[(at - 1) / 2];
        heap->at[(at - 1) / 2] = place;
    }
}

static size_t pop_place(places *heap) {
    size_t first = heap->at[0];
    size_t last = heap->at[--heap->len];
    size_t at = 0;
    for (size_t child = 1; child < heap->len; at = child, child = 2 * at + 1) {
        child += child + 1 < heap->len && heap->at[child + 1] < heap->at[child];
        if (heap->at[child] >= last)
            break;
        heap->at[at] = heap->at[child];
    }
    heap->at[at] = last;
    return first;
}

static places *places_of(ct_arena *arena, ct_table *by_message, const ct_node *rule) {
    uint64_t hash = ct_node_hash(CT_GET(rule, "message"));
    return CT_ENTRY(by_message, arena, CT_BYTES(hash), places);
}

/* Takes from `lost` the rule that `rule` stands in for: the first with its message, or the only
 * one. The last then moves to that place, so the heaps also hold places that are past the end. */
static const ct_node *take_forerunner(ct_arena *arena, ct_nodes *lost, ct_table *by_message,
                                      const ct_node *rule, bool is_only_new) {
    if (is_only_new && lost->len == 1)
        return lost->at[--lost->len];
    places *same = places_of(arena, by_message, rule);
    if (!CT_EFFECTIVE(rule, "message") || !same->len || same->at[0] >= lost->len ||
        !ct_node_equal(CT_GET(rule, "message"), CT_GET(lost->at[same->at[0]], "message")))
        return NULL;
    size_t place = pop_place(same);
    const ct_node *forerunner = lost->at[place];
    lost->at[place] = lost->at[--lost->len];
    if (place < lost->len)
        push_place(arena, places_of(arena, by_message, lost->at[place]), place);
    return forerunner;
}

static void judge_new_rule(ct_classifier *c, const ct_node *rule, const ct_node *forerunner) {
    ct_arena *arena = c->scratch;
    const ct_node *text = CT_GET(rule, "rule");
    const ct_node *was = CT_GET(forerunner, "rule");
    bool is_vacuous = ct_rule_is_vacuous(arena, c->site->schema, rule);
    const char *what = NULL;
    if (was && ct_node_equal(was, text))
        what = ct_arena_printf(arena, "changes the `optionalOldSelf` of the CEL rule %s",
                               ct_show_value(c, text, NULL));
    else if (was && text)
        what = ct_arena_printf(arena, "changes a CEL rule from %s to %s",
                               ct_show_value(c, was, text), ct_show_value(c, text, was));
    else if (ct_node_string(CT_GET(rule, "message")).len)
        what = ct_arena_printf(arena, "has a new CEL rule, which says %s",
                               ct_show_value(c, CT_GET(rule, "message"), NULL));
    else
        what = ct_arena_printf(arena, "has a new CEL rule: %s", ct_show_value(c, text, NULL));
    ct_change *change =
        CT_CHANGE_ADD(c, is_vacuous ? CT_CHANGE_COMPATIBLE : CT_CHANGE_RISKY, CT_KIND_CEL_RULE,
                      "%s%s", what, is_vacuous ? "; it holds while no new field is set" : "");
    ct_change_move(c, change, rule);
    change->cause = ct_rule_cause(c->keep, ct_node_string(text));
    change->reads_old_self = ct_str_has(ct_node_string(text), "oldSelf");
}

void ct_judge_rules(ct_classifier *c, ct_entries e) {
    ct_arena *arena = c->scratch;
    size_t before = c->changes->len;
    ct_table olds = by_identity(arena, e.old);
    ct_table news = by_identity(arena, e.now);
    ct_nodes lost = {0};
    ct_nodes added = {0};
    const ct_node *rule = NULL;
    CT_EACH(rule, e.old) {
        if (!ct_table_get(&news, identity_of(arena, rule)))
            CT_PUSH(arena, lost, rule);
    }
    CT_EACH(rule, e.now) {
        const ct_node *twin = ct_table_get(&olds, identity_of(arena, rule));
        if (!twin)
            CT_PUSH(arena, added, rule);
        else if (!ct_equal(twin, rule, (ct_equality){.ignores = is_no_wording}))
            ct_change_move(c,
                           CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_CEL_RULE,
                                         "changes what the CEL rule %s says when it fails",
                                         ct_show_value(c, CT_GET(rule, "rule"), NULL)),
                           rule);
    }
    ct_table by_message = {0};
    for (size_t i = 0; i < lost.len; i++)
        push_place(arena, places_of(arena, &by_message, lost.at[i]), i);
    for (size_t i = 0; i < added.len; i++)
        judge_new_rule(c, added.at[i],
                       take_forerunner(arena, &lost, &by_message, added.at[i], added.len == 1));
    for (size_t i = 0; i < lost.len; i++)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_CEL_RULE, "has lost the CEL rule %s",
                      ct_show_value(c, CT_GET(lost.at[i], "rule"), NULL));
    if (c->changes->len == before)
        CT_CHANGE_ADD(c, CT_CHANGE_COMPATIBLE, CT_KIND_CEL_RULE,
                      "has its CEL rules in another order or layout");
}
