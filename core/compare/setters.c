#include "compare/setters.h"

#include "base/os.h"
#include "manifest/read.h"
#include "manifest/template_functions.h"

/* Of helpers that include each other; and of the actions that are searched for an assignment. */
enum { MOST_ROUNDS = 16, MOST_LOOKED_BACK = 1000 };

/* A map that an action changes. */
typedef struct target {
    enum { OTHER_MAP, VALUES, ARGUMENT /* of the helper that it lies in */ } kind;
    ct_str chain; /* below `.Values` */
} target;

/* What a helper changes. */
typedef struct helper {
    ct_str values; /* a chain that covers all that it changes in `.Values`, or a NULL `ptr` */
    bool changes_argument;
    uint64_t hash; /* of the actions that do that, in the round of that number */
    int round;
} helper;

typedef struct found_setters {
    ct_setters list;
    ct_table helpers; /* by name */
    int round;
    bool has_grown;
} found_setters;

/* One file, at one of its actions. */
typedef struct reading {
    ct_arena *arena, *scratch;
    found_setters *found;
    const ct_member *file;
    ct_locator locator;
    ct_texts actions;
    size_t index;
    ct_texts open; /* each `if` and the like around it, followed by its `else`s so far */
} reading;

/* The first operand: a chain, or all within brackets. */
static ct_str operand_of(ct_str rest) {
    rest = ct_str_trim(rest);
    size_t depth = 0;
    for (size_t i = 0; ct_str_starts(rest, "(") && i < rest.len; i++) {
        depth += (size_t)(rest.ptr[i] == '(') - (size_t)(rest.ptr[i] == ')');
        if (!depth)
            return (ct_str){rest.ptr, i + 1};
    }
    return ct_chain_at(rest);
}

/* The last action before the one at `*index` that assigns the variable, or a NULL `ptr`. */
static ct_str assignment_of(const reading *r, ct_str variable, size_t *index) {
    for (size_t left = MOST_LOOKED_BACK; *index && left; left--) {
        ct_str action = r->actions.at[--*index];
        const char *sign = memchr(action.ptr, '=', action.len);
        const char *name =
            sign ? ct_memmem(action.ptr, (size_t)(sign - action.ptr), variable.ptr, variable.len)
                 : NULL;
        if (name && !ct_is_word(name[variable.len]))
            return action;
    }
    return (ct_str){0};
}

static ct_str variable_of(ct_str chain) {
    return ct_str_cut(&chain, '.');
}

/* The chain after the next `.Values` in `rest`, or a NULL `ptr`. */
static ct_str take_values(ct_str *rest) {
    const char *values = ct_memmem(rest->ptr, rest->len, ".Values", strlen(".Values"));
    if (!values)
        return (ct_str){0};
    *rest = ct_str_between(values + strlen(".Values"), rest->ptr + rest->len);
    return ct_chain_at(*rest);
}

/* The expression of the innermost `with` or `range` among the first `*depth` open actions, or a
 * NULL `ptr`. */
static ct_str subject_of_dot(const reading *r, size_t *depth) {
    while (*depth) {
        ct_str rest = ct_action_body(r->open.at[--*depth]);
        ct_verb verb = ct_take_verb(&rest);
        if (verb != CT_VERB_WITH && verb != CT_VERB_RANGE)
            continue;
        if (ct_str_has(rest, ":="))
            ct_str_cut(&rest, '=');
        return rest;
    }
    return (ct_str){0};
}

static ct_str helper_name(const reading *r) {
    ct_str rest = r->open.len ? ct_action_body(r->open.at[0]) : CT_STR("");
    return ct_take_verb(&rest) == CT_VERB_DEFINE ? ct_take_literal(&rest) : (ct_str){0};
}

/* Which map an expression gives, in the action at `index` and within `depth` open ones. */
static target target_of(const reading *r, ct_str expression, size_t index, size_t depth) {
    if (ct_str_any(expression, ct_str_has, CT_WORDS("eepCopy", "romYaml", "romJson")))
        return (target){.kind = OTHER_MAP};
    ct_str first = expression;
    while (ct_str_starts(first = ct_str_trim(first), "("))
        first = ct_str_from(first, 1);
    ct_str chain = ct_chain_at(first);
    if (ct_str_is(chain, "dict"))
        return (target){.kind = OTHER_MAP};
    if (ct_str_starts(chain, "merge") || ct_str_starts(chain, "mustMerge"))
        return target_of(r, operand_of(ct_str_from(first, chain.len)), index, depth);
    ct_str values = take_values(&expression);
    if (values.ptr)
        return (target){VALUES, take_values(&expression).ptr ? CT_STR("") : values};
    /* A function such as `index` or `default` gives a part of one of its operands. */
    while (first.len && first.ptr[0] != '$' && first.ptr[0] != '.')
        first = ct_take_literal(&first).ptr ? first : ct_str_from(first, 1);
    ct_str variable = variable_of(ct_chain_at(first));
    ct_str source = {0};
    if (variable.len > 1 && (source = assignment_of(r, variable, &index)).ptr)
        ct_str_cut(&source, '=');
    else if (first.len && !variable.len)
        source = subject_of_dot(r, &depth);
    if (!source.ptr)
        return (target){.kind = first.len && helper_name(r).ptr ? ARGUMENT : OTHER_MAP};
    /* `$a = x | merge $a` leaves the variable what it was. */
    const char *piped = ct_str_find(source, ct_str_of("| merge"));
    return target_of(r, piped ? ct_str_between(piped + 1, source.ptr + source.len) : source, index,
                     depth);
}

static void add_with_assignments(const reading *r, ct_setter *setter, ct_str action) {
    for (size_t at = 0; at < action.len; at++) {
        ct_str variable = variable_of(ct_chain_at(ct_str_from(action, at)));
        size_t index = r->index;
        ct_str assignment = action.ptr[at] == '$' && variable.len > 1
                                ? assignment_of(r, variable, &index)
                                : (ct_str){0};
        if (assignment.ptr)
            CT_PUSH(r->arena, setter->actions, assignment);
    }
    CT_PUSH(r->arena, setter->actions, action);
}

static bool lies_in(ct_str chain, ct_str outer) {
    return chain.len >= outer.len && memcmp(chain.ptr, outer.ptr, outer.len) == 0 &&
           (chain.len == outer.len || chain.ptr[outer.len] == '.');
}

static void note_in_helper(const reading *r, ct_str name, target to, const ct_setter *setter) {
    helper *own = CT_ENTRY(&r->found->helpers, r->arena, name, helper);
    helper before = *own;
    if (to.kind == ARGUMENT) {
        own->changes_argument = true;
        own->hash = own->round == r->found->round ? own->hash : 0;
        own->round = r->found->round;
        for (size_t i = 0; i < setter->actions.len; i++)
            own->hash = ct_hash_mix(own->hash, ct_str_hash(setter->actions.at[i]));
    } else if (!own->values.ptr) {
        own->values = setter->target;
    }
    while (to.kind == VALUES && own->values.len && !lies_in(setter->target, own->values))
        own->values.len--;
    r->found->has_grown |= own->changes_argument != before.changes_argument ||
                           own->values.ptr != before.values.ptr ||
                           own->values.len != before.values.len;
}

/* `through` is the helper that changes the map, if the action does not do so itself. */
static void add_setter(reading *r, target to, const helper *through) {
    if (to.kind == OTHER_MAP)
        return;
    ct_str action = r->actions.at[r->index];
    ct_setter *setter = CT_NEW(r->arena, ct_setter);
    setter->target = (ct_str){to.chain.len ? ct_arena_copy(r->arena, to.chain) : "", to.chain.len};
    setter->file = r->file;
    setter->place =
        ct_locate(&r->locator, r->file->path, (size_t)(action.ptr - r->locator.text.ptr));
    setter->helper_hash = through ? through->hash : 0;
    for (size_t i = 0; i < r->open.len; i++)
        add_with_assignments(r, setter, r->open.at[i]);
    add_with_assignments(r, setter, action);
    if (to.kind == VALUES)
        CT_PUSH(r->arena, r->found->list, setter);
    if (helper_name(r).ptr)
        note_in_helper(r, helper_name(r), to, setter);
}

static void read_include(reading *r, ct_str rest) {
    ct_str name = ct_take_literal(&rest);
    const helper *included = name.ptr ? ct_table_get(&r->found->helpers, name) : NULL;
    if (included && included->values.ptr)
        add_setter(r, (target){VALUES, included->values}, NULL);
    if (!included || !included->changes_argument)
        return;
    ct_str argument = operand_of(rest);
    if (!ct_str_has(argument, ".Values"))
        add_setter(r, target_of(r, argument, r->index, r->open.len), included);
    for (ct_str chain; (chain = take_values(&argument)).ptr;)
        add_setter(r, (target){VALUES, chain}, included);
}

/* `rest` follows the name of a function. */
static void read_call(reading *r, ct_str function, ct_str rest) {
    bool takes_key = ct_str_is(function, "set") || ct_str_is(function, "unset");
    if (ct_str_is(function, "include") || ct_str_is(function, "template"))
        read_include(r, rest);
    if (!takes_key && !ct_str_among(function, ct_template_merges))
        return;
    ct_str operand = operand_of(rest);
    target to = target_of(r, operand, r->index, r->open.len);
    rest = ct_str_between(operand.ptr + operand.len, rest.ptr + rest.len);
    ct_str key = takes_key ? ct_take_literal(&rest) : (ct_str){0};
    if (key.ptr && to.kind == VALUES && operand.ptr[0] != '(' && ct_str_has(operand, ".Values"))
        to.chain = ct_str_printf(r->scratch, "%.*s.%.*s", CT_FMT(to.chain), CT_FMT(key));
    add_setter(r, to, NULL);
}

static void read_action(reading *r) {
    ct_str action = r->actions.at[r->index];
    ct_str rest = ct_action_body(action);
    for (ct_token token; (token = ct_take_token(&rest)).kind;)
        if (token.kind == CT_TOKEN_FUNCTION)
            read_call(r, token.text, rest);
    ct_branches_follow(&r->open, r->scratch, action);
}

/* Each round finds those that include the helpers of the round before. */
static found_setters *find_setters(ct_arena *arena, const ct_package_files *chart) {
    found_setters *found = CT_NEW(arena, found_setters);
    ct_arena scratch = {0};
    for (; found->round < MOST_ROUNDS && (!found->round || found->has_grown); found->round++) {
        found->list.len = 0;
        found->has_grown = false;
        for (size_t i = 0; i < chart->members.len; i++, ct_arena_reset(&scratch)) {
            const ct_member *file = &chart->members.at[i];
            reading r = {arena,
                         &scratch,
                         found,
                         file,
                         .actions = file->actions,
                         .locator = {.text = file->text, .first_line = 1, .first_column = 1}};
            for (; r.index < r.actions.len; r.index++)
                read_action(&r);
        }
    }
    ct_arena_free(&scratch);
    return found;
}

/* A subchart's values lie below its name in those of its parent, so in another chart the same value
 * may have a longer or a shorter path. */
static bool overlaps(ct_str a, ct_str b, bool in_other_chart) {
    for (size_t at = 0; at < a.len && (!at || in_other_chart); at++)
        if (a.ptr[at] == '.' && (lies_in(ct_str_from(a, at), b) || lies_in(b, ct_str_from(a, at))))
            return true;
    return !a.len;
}

ct_setters ct_setters_of(ct_comparison *c, ct_home home, ct_str chain) {
    void **slot = ct_table_put(&c->setters, c->arena, ct_str_of(home.chart->place.file));
    const found_setters *found = *slot = *slot ? *slot : find_setters(c->arena, home.chart);
    ct_setters some = {0};
    for (size_t i = 0; i < found->list.len; i++) {
        const ct_setter *setter = found->list.at[i];
        bool is_other = strcmp(setter->file->folder->subchart, home.subchart) != 0;
        if (overlaps(chain, setter->target, is_other) || overlaps(setter->target, chain, is_other))
            CT_PUSH(&c->scratch, some, setter);
    }
    return some;
}

/* Helm renders files in the order of their paths, so a setter that moves may come too late. */
bool ct_setter_equals(const ct_setter *a, const ct_setter *b) {
    bool equal = a->actions.len == b->actions.len && a->helper_hash == b->helper_hash &&
                 strcmp(a->file->relative, b->file->relative) == 0;
    for (size_t i = 0; equal && i < a->actions.len; i++)
        equal = ct_str_equal(a->actions.at[i], b->actions.at[i]);
    return equal;
}
