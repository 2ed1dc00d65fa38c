/* A cost never falls as a bound rises, so the largest bound that fits is found by bisection. */
#include "cel/bounds.h"

#include "cel/call_cost.h"

enum {
    MOST_CANDIDATES = 64,
    MOST_TRIED_ALONE = 16,
    MOST_WEIGHT = 50000 /* nodes of all expressions that one trial prices again */
};

static const int64_t largest_bound = 1LL << 40;

typedef struct candidate {
    ct_cel_bound view;
    int64_t least; /* its schema's own minimum, and its defaults, allow no smaller bound */
} candidate;

typedef struct search {
    const ct_cel_rules *rules;
    const ct_cel_expression *target;
    uint64_t limit;
    ct_cel_cure *cure;
    candidate *candidates;
    size_t count;
} search;

typedef struct budget {
    const ct_cel_expression *expression;
    uint64_t limit;
} budget;

/* Some candidates that get one bound, and the expressions that this affects. */
typedef struct attempt {
    const ct_node *nodes[MOST_CANDIDATES];
    size_t count;
    int64_t least;
    CT_VEC(budget) affected;
    uint64_t others; /* the cost of the rest */
    uint64_t total_limit;
} attempt;

/* The size of the largest value at `inner` within a value of `outer`. */
static int64_t largest_within(const ct_node *value, const ct_schema *outer,
                              const ct_schema *inner) {
    if (!value || outer == inner)
        return (int64_t)(ct_node_count(value) + ct_utf8_count(ct_node_string(value)));
    const ct_schema *step = inner;
    while (step->parent != outer)
        step = step->parent;
    if (step->link == CT_LINK_PROPERTY)
        return largest_within(ct_node_get(value, step->name), step, inner);
    int64_t size = 0;
    const ct_node *element = NULL;
    CT_EACH(element, value) {
        size = ct_larger(size, largest_within(element, step, inner));
    }
    return size;
}

static void add_candidate(search *s, const ct_schema *schema, const char *keyword) {
    for (size_t i = 0; i < s->count; i++)
        if (s->candidates[i].view.schema == schema)
            return;
    /* A field that Crossplane adds is not in the text. */
    if (schema->node->start == schema->node->end)
        return;
    int64_t written = ct_cel_written_bound(schema->node, keyword);
    /* An enum bounds a string by itself. */
    if (s->count == MOST_CANDIDATES ||
        (written < 0 && ct_node_count(CT_GET(schema->node, "enum")) && !schema->first_child))
        return;
    const char *minimum = ct_arena_printf(s->rules->decls.arena, "min%s", keyword + strlen("max"));
    int64_t least = ct_larger(1, ct_cel_written_bound(schema->node, minimum));
    for (const ct_schema *outer = schema; outer; outer = outer->parent)
        least = ct_larger(least, largest_within(CT_GET(outer->node, "default"), outer, schema));
    s->candidates[s->count++] =
        (candidate){{.schema = schema, .keyword = keyword, .written = written}, least};
}

static void add_drivers(search *s, const ct_cel_expression *expression) {
    for (const ct_schema *outer = expression->schema->parent; outer && !expression->is_message;
         outer = outer->parent)
        if (ct_cel_count_keyword(outer->node))
            add_candidate(s, outer, ct_cel_count_keyword(outer->node));
    ct_cel_decl_list sized = ((const ct_cel_compiled *)expression)->sized;
    for (size_t i = 0; i < sized.len && s->count < MOST_CANDIDATES; i++) {
        s->cure->reads_added_field |= !sized.at[i]->node && sized.at[i]->bound < 0;
        const ct_schema *schema = sized.at[i]->node ? expression->schema : NULL;
        while (schema && schema->node != sized.at[i]->node)
            schema = schema->next;
        if (schema)
            add_candidate(s, schema, sized.at[i]->bound_keyword);
    }
}

static int compare_dearest_first(const void *a, const void *b) {
    return CT_ORDER(((const budget *)b)->limit, ((const budget *)a)->limit);
}

static void add_drivers_of_total(search *s) {
    CT_VEC(budget) all = {0};
    for (const ct_cel_expression *each = s->rules->first; each; each = each->next)
        if (each->is_priced)
            CT_PUSH(s->rules->decls.arena, all, (budget){each, each->cost});
    CT_SORT(all, compare_dearest_first);
    for (size_t i = 0; i < all.len && i < MOST_CANDIDATES; i++)
        add_drivers(s, all.at[i].expression);
}

static bool depends_on(const ct_cel_expression *expression, const ct_cel_trial *trial) {
    ct_cel_decl_list sized = ((const ct_cel_compiled *)expression)->sized;
    for (size_t i = 0; i < sized.len; i++)
        if (ct_cel_trial_has(trial, sized.at[i]->node))
            return true;
    for (const ct_schema *outer = expression->schema->parent; outer; outer = outer->parent)
        if (ct_cel_trial_has(trial, outer->node))
            return true;
    return false;
}

/* Sets the limits that the attempt must keep: the goal, and each budget that its least bound keeps.
 * False if there is too much to price. */
static bool prepare(const search *s, attempt *a) {
    ct_cel_trial trial = {a->nodes, a->count, a->least, 0};
    uint64_t weight = 0;
    uint64_t least_total = 0;
    for (const ct_cel_expression *each = s->rules->first; each; each = each->next) {
        if (!each->is_priced)
            continue;
        if (each != s->target && !depends_on(each, &trial)) {
            a->others = ct_cel_plus(a->others, each->cost);
            continue;
        }
        weight += ((const ct_cel_compiled *)each)->checked.program->root->weight;
        if (weight > MOST_WEIGHT)
            return false;
        uint64_t cost = ct_cel_try(s->rules, each, &trial);
        uint64_t limit = cost <= CT_MAX_CEL_RULE ? CT_MAX_CEL_RULE : UINT64_MAX;
        CT_PUSH(s->rules->decls.arena, a->affected,
                (budget){each, each == s->target ? s->limit : limit});
        least_total = ct_cel_plus(least_total, cost);
    }
    bool total_can_fit = ct_cel_plus(least_total, a->others) <= CT_MAX_CEL_TOTAL;
    a->total_limit = total_can_fit ? CT_MAX_CEL_TOTAL : UINT64_MAX;
    a->total_limit = s->target ? a->total_limit : s->limit;
    return true;
}

static bool fits(const search *s, const attempt *a, int64_t bound) {
    ct_cel_trial trial = {a->nodes, a->count, bound, 0};
    uint64_t total = a->others;
    for (size_t i = 0; i < a->affected.len; i++) {
        uint64_t cost = ct_cel_try(s->rules, a->affected.at[i].expression, &trial);
        if (cost > a->affected.at[i].limit)
            return false;
        total = ct_cel_plus(total, cost);
    }
    return total <= a->total_limit;
}

/* 0 if none fits. */
static int64_t largest_that_fits(const search *s, attempt *a) {
    if (a->least >= largest_bound || !prepare(s, a) || !fits(s, a, a->least))
        return 0;
    int64_t low = a->least;
    int64_t high = low * 2;
    for (; high < largest_bound && fits(s, a, high); high *= 2)
        low = high;
    while (high - low > 1) {
        int64_t middle = low + (high - low) / 2;
        *(fits(s, a, middle) ? &low : &high) = middle;
    }
    return low;
}

static void include(attempt *a, const candidate *c) {
    a->nodes[a->count++] = c->view.schema->node;
    a->least = ct_larger(a->least, c->least);
}

/* One bound for the unbounded candidates, or for all, less those that turn out to need none. */
static void bound_together(search *s, bool only_unbounded) {
    attempt all = {0};
    candidate *members[MOST_CANDIDATES];
    for (candidate *c = s->candidates; c < s->candidates + s->count; c++) {
        if (only_unbounded && c->view.written >= 0)
            continue;
        members[all.count] = c;
        include(&all, c);
    }
    int64_t bound = all.count > 1 ? largest_that_fits(s, &all) : 0;
    for (size_t i = all.count; bound && i-- > 0;) {
        attempt fewer = all;
        fewer.nodes[i] = fewer.nodes[--fewer.count];
        members[i]->view.is_needed_together = !fits(s, &fewer, bound);
        all = members[i]->view.is_needed_together ? all : fewer;
    }
    s->cure->together = all.count > 1 ? bound : 0;
}

/* Unbounded ones first, and of those the one that may stay largest. */
static int compare_candidates(const void *left, const void *right) {
    const ct_cel_bound *a = left;
    const ct_cel_bound *b = right;
    if ((a->written < 0) != (b->written < 0))
        return a->written < 0 ? -1 : 1;
    if (a->largest != b->largest)
        return CT_ORDER(b->largest, a->largest);
    return CT_ORDER(a->schema->node->entry, b->schema->node->entry);
}

const ct_cel_cure *ct_cel_find_cure(const ct_cel_rules *rules, const ct_cel_expression *expression,
                                    uint64_t limit) {
    ct_arena *arena = rules->decls.arena;
    search s = {rules,
                expression,
                limit,
                CT_NEW(arena, ct_cel_cure),
                CT_NEW_ARRAY(arena, candidate, MOST_CANDIDATES),
                0};
    if (!expression)
        add_drivers_of_total(&s);
    else if (expression->is_priced)
        add_drivers(&s, expression);
    bool one_is_enough = false;
    for (size_t i = 0; i < s.count && i < MOST_TRIED_ALONE; i++) {
        attempt alone = {0};
        include(&alone, &s.candidates[i]);
        s.candidates[i].view.largest = largest_that_fits(&s, &alone);
        one_is_enough |= s.candidates[i].view.largest > 0;
    }
    bound_together(&s, true);
    if (!s.cure->together && (!one_is_enough || !expression))
        bound_together(&s, false);
    ct_sort(s.candidates, s.count, sizeof *s.candidates, compare_candidates);
    for (size_t i = s.count; i-- > 0;) {
        s.candidates[i].view.next = s.cure->bounds;
        s.cure->bounds = &s.candidates[i].view;
    }
    return s.cure;
}
