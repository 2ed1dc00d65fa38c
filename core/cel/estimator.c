/* The server finds the size of a value by its path from `self`, and remembers it for that node.
 * When it looks matters, as paths share storage (see extend()), so the order here is the server's.
 */
#include "cel/estimator.h"

#include "cel/call_cost.h"
#include "cel/names.h"

enum { LIST_COST = 10, MAP_COST = 30, MESSAGE_COST = 40 };

/* More than any schema's bounds would give, were all sizes known. */
static const uint64_t huge_cost = UINT64_MAX / 64;

typedef struct path {
    ct_str *steps;
    uint32_t len, cap;
} path;

/* The sizes within a list or a map that the expression builds itself. */
typedef struct entry_sizes {
    ct_cel_kind kind; /* list or map */
    ct_cel_size key, value;
} entry_sizes;

/* What is known of one value: that of a node, or of a variable. */
typedef struct facts {
    path path;
    ct_cel_size size;
    const entry_sizes *entries; /* NULL if they are unknown */
} facts;

typedef struct variable {
    ct_str name;
    facts facts;
    const struct variable *outer;
} variable;

typedef struct estimator {
    ct_arena *arena;
    const ct_cel_checked *checked;
    const ct_cel_trial *trial;
    int kubernetes;
    facts *nodes; /* by id */
    const variable *scope;
    ct_cel_estimate result;
} estimator;

static uint64_t cost_of(estimator *e, const ct_cel_expr *expr);

/* Go's append(), which writes in place while there is room. Two paths that grow from one may
 * therefore overwrite each other's last step, and the server then reads the wrong field's size. */
static path extend(estimator *e, path base, ct_str step) {
    if (base.len == base.cap) {
        base.cap = base.cap ? base.cap * 2 : 1;
        ct_str *steps = ct_arena_take(e->arena, base.cap * sizeof *steps);
        base.steps = base.len ? memcpy(steps, base.steps, base.len * sizeof *steps) : steps;
    }
    base.steps[base.len++] = step;
    return base;
}

static const facts *variable_of(const estimator *e, const ct_cel_expr *expr) {
    for (const variable *each = e->scope; each && expr->form == CT_EXPR_NAME; each = each->outer)
        if (ct_str_equal(each->name, expr->text))
            return &each->facts;
    return NULL;
}

static path path_of(const estimator *e, const ct_cel_expr *expr) {
    const facts *local = variable_of(e, expr);
    return (local ? local : &e->nodes[expr->id])->path;
}

static const entry_sizes *entries_of(const estimator *e, const ct_cel_expr *expr) {
    const facts *local = variable_of(e, expr);
    return (local ? local : &e->nodes[expr->id])->entries;
}

static ct_cel_size exactly(uint64_t size) {
    return (ct_cel_size){size, size, true};
}

static ct_cel_size size_of_decl(estimator *e, ct_cel_decl *decl) {
    /* Before 1.34, the `maxLength` of an int-or-string did not count. */
    if (decl->type->kind == CT_CEL_DYN && e->kubernetes < 34)
        return (ct_cel_size){0, decl->fixed_size, true};
    if (decl->bound_keyword)
        CT_PUSH(e->arena, e->result.sized, decl);
    return (ct_cel_size){0, ct_cel_max_size(decl, e->trial), true};
}

/* The first step is skipped, whatever it is. So a value with no path from `self`, such as a loop's
 * variable over a literal, may get the size of `self`. */
static ct_cel_size look_up(estimator *e, path way, bool wants_item) {
    ct_cel_decl *decl = way.len ? e->checked->self : NULL;
    for (size_t i = 1; decl && i < way.len; i++) {
        ct_str step = way.steps[i];
        if (step.ptr[0] != '@') {
            ct_str field = ct_cel_unescape(e->arena, step);
            decl = field.len ? ct_cel_decl_field(decl, field) : NULL;
        } else if (ct_str_is(step, "@keys")) {
            bool is_key = decl->type->kind == CT_CEL_MAP && i + 1 == way.len && !wants_item;
            return is_key ? exactly(0) : CT_CEL_UNSIZED;
        } else {
            decl = ct_str_is(step, "@indices") ? NULL : decl->element;
        }
    }
    decl = decl && wants_item ? decl->element : decl;
    return decl ? size_of_decl(e, decl) : CT_CEL_UNSIZED;
}

static bool is_scalar(const ct_cel_type *type) {
    while (type->kind == CT_CEL_OPTIONAL)
        type = type->of[0];
    return (type->kind >= CT_CEL_BOOL && type->kind <= CT_CEL_DOUBLE) ||
           type->kind == CT_CEL_DURATION || type->kind == CT_CEL_TIMESTAMP;
}

static ct_cel_size size_of(estimator *e, const ct_cel_expr *expr) {
    facts *known = &e->nodes[expr->id];
    if (!known->size.is_known)
        known->size = look_up(e, path_of(e, expr), false);
    if (known->size.is_known)
        return known->size;
    if (is_scalar(ct_cel_type_of(e->checked, expr)))
        return exactly(1);
    const facts *local = variable_of(e, expr);
    return local ? local->size : CT_CEL_UNSIZED;
}

static void blame(estimator *e, const ct_cel_expr *expr, ct_cel_size size, uint64_t cost) {
    if (cost > huge_cost && size.max > huge_cost && !e->result.unsized)
        e->result.unsized = expr;
}

static const entry_sizes *new_entries(estimator *e, ct_cel_kind kind, ct_cel_size key,
                                      ct_cel_size value) {
    entry_sizes *entries = ct_arena_take(e->arena, sizeof *entries);
    *entries = (entry_sizes){kind, key, value};
    return entries;
}

static const entry_sizes *entries_of_both(estimator *e, const ct_cel_expr *first,
                                          const ct_cel_expr *second) {
    const entry_sizes *a = entries_of(e, first);
    const entry_sizes *b = entries_of(e, second);
    return a && b ? new_entries(e, a->kind, ct_cel_size_union(a->key, b->key),
                                ct_cel_size_union(a->value, b->value))
                  : NULL;
}

static uint64_t selection_cost(estimator *e, const ct_cel_expr *expr) {
    const ct_cel_expr *operand = expr->operands[0];
    uint64_t cost = cost_of(e, operand);
    if (expr->form != CT_EXPR_SELECT)
        return ct_cel_plus(cost, expr->form == CT_EXPR_OPTIONAL_SELECT);
    e->nodes[expr->id].path = extend(e, path_of(e, operand), expr->text);
    ct_cel_kind kind = ct_cel_type_of(e->checked, operand)->kind;
    return ct_cel_plus(cost, kind == CT_CEL_OBJECT || kind == CT_CEL_MAP);
}

static uint64_t aggregate_cost(estimator *e, const ct_cel_expr *expr) {
    bool is_map = expr->form == CT_EXPR_MAP;
    size_t stride = is_map ? 2 : 1;
    uint64_t cost = is_map ? MAP_COST : LIST_COST;
    ct_cel_size sizes[2] = {{expr->count ? UINT64_MAX : 0, 0, true},
                            {expr->count ? UINT64_MAX : 0, 0, true}};
    for (size_t first = 0; first < expr->count; first += stride) {
        for (size_t i = 0; i < stride; i++)
            cost = ct_cel_plus(cost, cost_of(e, expr->operands[first + i]));
        for (size_t i = 0; i < stride; i++)
            sizes[i] = ct_cel_size_union(sizes[i], size_of(e, expr->operands[first + i]));
    }
    facts *known = &e->nodes[expr->id];
    known->size = exactly(expr->count / stride);
    known->entries = is_map ? new_entries(e, CT_CEL_MAP, sizes[0], sizes[1])
                            : new_entries(e, CT_CEL_LIST, exactly(1), sizes[0]);
    return cost;
}

/* Prices one overload, and widens `*size` to its result. */
static uint64_t overload_cost(estimator *e, const ct_cel_expr *call,
                              const ct_cel_overload *overload, ct_cel_operand *operands,
                              ct_cel_size *size) {
    facts *known = &e->nodes[call->id];
    ct_cel_pricing pricing = overload->pricing;
    if (pricing == CT_PRICE_SEARCH || pricing == CT_PRICE_INCLUDES || pricing == CT_PRICE_JOIN)
        operands[0].item_size = look_up(e, path_of(e, call->operands[0]), true);
    ct_cel_call_cost price = ct_cel_price_call(overload, operands, e->kubernetes);
    if (price.size.is_known)
        *size = size->is_known ? ct_cel_size_union(*size, price.size) : price.size;
    if (pricing == CT_PRICE_CONDITIONAL || pricing == CT_PRICE_ADD_LIST ||
        pricing == CT_PRICE_ADD_TEXT) {
        known->entries =
            entries_of_both(e, call->operands[call->count - 2], call->operands[call->count - 1]);
    } else if (pricing == CT_PRICE_DYN) {
        *size = operands[0].size;
        known->entries = entries_of(e, call->operands[0]);
    } else if (pricing == CT_PRICE_LIST_INDEX || pricing == CT_PRICE_MAP_INDEX) {
        const entry_sizes *entries = entries_of(e, call->operands[0]);
        *size = entries ? entries->value : CT_CEL_UNSIZED;
        known->path = extend(e, path_of(e, call->operands[0]),
                             pricing == CT_PRICE_LIST_INDEX ? CT_STR("@items") : CT_STR("@values"));
    }
    if (!size->is_known)
        *size = size_of(e, call);
    return price.cost;
}

static uint64_t call_cost(estimator *e, const ct_cel_expr *call) {
    ct_cel_operand operands[CT_CEL_MOST_OPERANDS] = {0};
    uint64_t costs[CT_CEL_MOST_OPERANDS] = {0};
    for (size_t turn = 0; turn < call->count; turn++) {
        size_t i = (turn + call->is_method) % call->count; /* the receiver comes last */
        const ct_cel_expr *operand = call->operands[i];
        costs[i] = cost_of(e, operand);
        operands[i] = (ct_cel_operand){
            operand, ct_cel_type_of(e->checked, operand), size_of(e, operand), {0}};
    }
    uint64_t cost = 0;
    ct_cel_size size = CT_CEL_UNSIZED;
    const ct_cel_overload *overload = call->function->overloads;
    if (overload->pricing == CT_PRICE_CONDITIONAL) /* only one branch runs */
        costs[costs[1] < costs[2] ? 1 : 2] = 0;
    for (uint32_t left = e->checked->nodes[call->id].overloads; left; left >>= 1, overload++) {
        uint64_t own = left & 1 ? overload_cost(e, call, overload, operands, &size) : 0;
        cost = own > cost ? own : cost;
    }
    if (size.is_known)
        e->nodes[call->id].size = size;
    for (size_t i = 0; i < call->count; i++)
        blame(e, operands[i].expr, operands[i].size, cost);
    if (call->count)
        blame(e, operands[0].expr, operands[0].item_size, cost);
    for (size_t i = 0; i < call->count; i++)
        cost = ct_cel_plus(cost, costs[i]);
    return cost;
}

/* The caller takes it out of scope again. */
static void declare_value(estimator *e, variable *local, ct_str name, const ct_cel_expr *value) {
    *local =
        (variable){name, {path_of(e, value), size_of(e, value), entries_of(e, value)}, e->scope};
    e->scope = local;
}

/* A loop's first variable takes keys or indices if there is a second, or if the range is no list.
 */
static void declare_element(estimator *e, variable *local, const ct_cel_expr *loop,
                            bool is_second) {
    const ct_cel_expr *range = loop->operands[CT_LOOP_RANGE];
    const entry_sizes *entries = entries_of(e, range);
    bool is_list =
        (entries ? entries->kind : ct_cel_type_of(e->checked, range)->kind) == CT_CEL_LIST;
    bool is_value = is_second || (is_list && !loop->second.len);
    ct_str step = is_list ? CT_STR("@indices") : CT_STR("@keys");
    if (is_value)
        step = is_list ? CT_STR("@items") : CT_STR("@values");
    facts known = {extend(e, path_of(e, range), step), CT_CEL_UNSIZED, NULL};
    if (entries)
        known.size = is_value ? entries->value : entries->key;
    *local = (variable){is_second ? loop->second : loop->text, known, e->scope};
    e->scope = local;
}

static uint64_t loop_cost(estimator *e, const ct_cel_expr *loop) {
    ct_cel_expr *const *parts = loop->operands;
    uint64_t cost = cost_of(e, parts[CT_LOOP_RANGE]);
    cost = ct_cel_plus(cost, cost_of(e, parts[CT_LOOP_INITIAL]));
    variable accumulator;
    variable elements[2];
    declare_value(e, &accumulator, CT_CEL_ACCUMULATOR, parts[CT_LOOP_INITIAL]);
    declare_element(e, &elements[0], loop, false);
    if (loop->second.len)
        declare_element(e, &elements[1], loop, true);
    uint64_t turn = cost_of(e, parts[CT_LOOP_CONDITION]);
    turn = ct_cel_plus(turn, cost_of(e, parts[CT_LOOP_STEP]));
    e->scope = &accumulator;
    cost = ct_cel_plus(cost, cost_of(e, parts[CT_LOOP_RESULT]));
    e->scope = accumulator.outer;

    ct_cel_size turns = size_of(e, parts[CT_LOOP_RANGE]);
    blame(e, parts[CT_LOOP_RANGE], turns, turns.max);
    /* Before 1.30, what a loop collects had no size. */
    if (parts[CT_LOOP_INITIAL]->form != CT_EXPR_LITERAL && e->kubernetes >= 30) {
        e->nodes[loop->id].size = (ct_cel_size){turns.min, turns.max, true};
        e->nodes[loop->id].entries = entries_of(e, parts[CT_LOOP_STEP]);
    }
    return ct_cel_plus(cost, ct_cel_times(turns.max, turn));
}

/* The server makes it a loop over an empty list. */
static uint64_t binding_cost(estimator *e, const ct_cel_expr *expr) {
    uint64_t cost = ct_cel_plus(LIST_COST, cost_of(e, expr->operands[0]));
    variable local;
    declare_value(e, &local, expr->text, expr->operands[0]);
    cost = ct_cel_plus(cost, cost_of(e, expr->operands[1]));
    e->scope = local.outer;
    e->nodes[expr->id].size = size_of(e, expr->operands[1]);
    e->nodes[expr->id].entries = entries_of(e, expr->operands[1]);
    return cost;
}

static uint64_t literal_size(const ct_cel_expr *literal) {
    if (literal->kind == CT_CEL_STRING)
        return ct_utf8_count(literal->text);
    return literal->kind == CT_CEL_BYTES ? literal->text.len : 1;
}

static uint64_t cost_of(estimator *e, const ct_cel_expr *expr) {
    facts *known = &e->nodes[expr->id];
    *known = (facts){0};
    uint64_t cost = expr->form == CT_EXPR_MESSAGE ? MESSAGE_COST : 0;
    switch (expr->form) {
    case CT_EXPR_LITERAL:
        known->size = exactly(literal_size(expr));
        return 0;
    case CT_EXPR_NAME:
        known->path = variable_of(e, expr) ? path_of(e, expr) : extend(e, known->path, expr->text);
        return 1;
    case CT_EXPR_LOGIC:
    case CT_EXPR_MESSAGE:
        for (size_t i = 0; i < expr->count; i++)
            cost = ct_cel_plus(cost, cost_of(e, expr->operands[i]));
        return cost;
    case CT_EXPR_CALL:
        return call_cost(e, expr);
    case CT_EXPR_LIST:
    case CT_EXPR_MAP:
        return aggregate_cost(e, expr);
    case CT_EXPR_LOOP:
        return loop_cost(e, expr);
    case CT_EXPR_BIND:
        return binding_cost(e, expr);
    default:
        return selection_cost(e, expr);
    }
}

ct_cel_estimate ct_cel_estimate_cost(ct_arena *arena, const ct_cel_checked *checked,
                                     const ct_cel_trial *trial, int kubernetes) {
    estimator e = {.arena = arena,
                   .checked = checked,
                   .trial = trial,
                   .kubernetes = kubernetes,
                   .nodes = ct_arena_take(arena, checked->program->count * sizeof(facts))};
    e.result.cost = cost_of(&e, checked->program->root);
    return e.result;
}
