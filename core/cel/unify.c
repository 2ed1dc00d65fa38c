#include "cel/unify.h"

#include "cel/library.h"

enum { MOST_STEPS = 10000000, MOST_DEPTH = 3000, MOST_INNER = 3000 };

/* Each true answer is paired with a leave(). */
static bool enter(ct_cel_unifier *u, const ct_cel_type *type) {
    u->is_exhausted |= ++u->steps > MOST_STEPS || u->depth > MOST_DEPTH || type->inner > MOST_INNER;
    u->depth += !u->is_exhausted;
    return !u->is_exhausted;
}

static bool leave(ct_cel_unifier *u, bool result) {
    u->depth--;
    return result;
}

void ct_cel_note_read(const ct_cel_unifier *u, const ct_cel_type *type) {
    ct_cel_decl *decl = type->decl;
    if (decl && decl != u->self && !decl->read_by)
        decl->read_by = u->reader;
}

/* Notes a use of the whole of each schema node in the type. */
static void note_whole(ct_cel_unifier *u, const ct_cel_type *type, bool is_exposed) {
    if (!type || !enter(u, type))
        return;
    if (!type->decl) {
        note_whole(u, type->bound ? type->bound : type->of[0], is_exposed);
        note_whole(u, type->of[1], is_exposed);
    } else if (is_exposed) {
        ct_cel_note_read(u, type);
        type->decl->exposed_by = type->decl->exposed_by ? type->decl->exposed_by : u->reader;
    } else if (!type->decl->compared_by) {
        type->decl->compared_by = u->reader;
    }
    leave(u, true);
}

/* What becomes dyn can be read in ways that no type shows. */
static void note_exposed(ct_cel_unifier *u, const ct_cel_type *type) {
    note_whole(u, type, true);
}

void ct_cel_note_compared(ct_cel_unifier *u, const ct_cel_type *type) {
    note_whole(u, type, false);
}

static bool is_open(const ct_cel_type *type) {
    return type->kind == CT_CEL_DYN || type->kind == CT_CEL_VARIABLE;
}

static bool is_as_general(const ct_cel_type *a, const ct_cel_type *b) {
    if (is_open(a) || is_open(b))
        return is_open(a);
    if (a->kind != b->kind || a->kind == CT_CEL_OBJECT)
        return a == b;
    return a->kind == CT_CEL_TYPE || !a->of[0] ||
           (is_as_general(a->of[0], b->of[0]) && (!a->of[1] || is_as_general(a->of[1], b->of[1])));
}

static bool occurs(ct_cel_unifier *u, const ct_cel_type *variable, const ct_cel_type *type) {
    if (!type || !type->has_variable)
        return false;
    if (type == variable || !enter(u, type))
        return true;
    return leave(u, occurs(u, variable, type->bound) || occurs(u, variable, type->of[0]) ||
                        occurs(u, variable, type->of[1]));
}

static bool agree(ct_cel_unifier *u, const ct_cel_type *a, const ct_cel_type *b);

/* A variable that is already bound widens to the more general of the two types. */
static bool bind(ct_cel_unifier *u, const ct_cel_type *variable, const ct_cel_type *type) {
    const ct_cel_type *before = variable->bound;
    if (before && !agree(u, type, before))
        return false;
    if (u->is_exhausted)
        return true;
    const ct_cel_type *after = !before || is_as_general(type, before) ? type : before;
    if (occurs(u, variable, after))
        return before != NULL;
    CT_PUSH(u->arena, u->trail, (ct_cel_binding){(ct_cel_type *)variable, variable->bound});
    ((ct_cel_type *)variable)->bound = after;
    return true;
}

static bool agree_in_kind(ct_cel_unifier *u, const ct_cel_type *a, const ct_cel_type *b) {
    if (a->kind == CT_CEL_DYN || b->kind == CT_CEL_DYN) {
        note_exposed(u, a->kind == CT_CEL_DYN ? b : a);
        return true;
    }
    if (a->kind == CT_CEL_NULL || b->kind == CT_CEL_NULL) {
        bool is_nullable = a->kind >= CT_CEL_DURATION || b->kind >= CT_CEL_DURATION;
        u->is_exhausted |= u->has_wrapper && !is_nullable;
        return is_nullable;
    }
    if (a->kind != b->kind || a->kind == CT_CEL_OBJECT)
        return false;
    if (a->kind == CT_CEL_MAP) {
        ct_cel_note_read(u, a);
        ct_cel_note_read(u, b);
    }
    return a->kind == CT_CEL_TYPE || !a->of[0] ||
           (agree(u, a->of[0], b->of[0]) && (!a->of[1] || agree(u, a->of[1], b->of[1])));
}

static bool agree(ct_cel_unifier *u, const ct_cel_type *a, const ct_cel_type *b) {
    if (a == b || !enter(u, a->inner > b->inner ? a : b))
        return true;
    if (b->kind == CT_CEL_VARIABLE) {
        bool was_bound = b->bound != NULL;
        bool binds = bind(u, b, a);
        if (binds || was_bound)
            return leave(u, binds);
    }
    return leave(u, a->kind == CT_CEL_VARIABLE ? bind(u, a, b) : agree_in_kind(u, a, b));
}

bool ct_cel_unify(ct_cel_unifier *u, const ct_cel_type *const *a, const ct_cel_type *const *b,
                  size_t count) {
    bool agrees = true;
    u->trail.len = 0;
    for (size_t i = 0; agrees && i < count; i++)
        agrees = agree(u, a[i], b[i]);
    for (size_t i = u->trail.len; !agrees && i-- > 0;)
        u->trail.at[i].variable->bound = u->trail.at[i].before;
    return agrees || u->is_exhausted;
}

const ct_cel_type *ct_cel_join(ct_cel_unifier *u, const ct_cel_type *a, const ct_cel_type *b) {
    if (ct_cel_unify(u, &a, &b, 1) && !u->is_exhausted)
        return is_as_general(a, b) ? a : b;
    note_exposed(u, a);
    note_exposed(u, b);
    return CT_CEL(DYN);
}

const ct_cel_type *ct_cel_resolve(ct_cel_unifier *u, const ct_cel_type *type, bool at_last) {
    if (!type || (!type->has_variable && type->inner <= MOST_INNER))
        return type;
    if (!enter(u, type))
        return CT_CEL(DYN);
    if (type->bound)
        type = ct_cel_resolve(u, type->bound, at_last);
    else if (type->kind == CT_CEL_VARIABLE)
        type = at_last ? CT_CEL(DYN) : type;
    else
        type = ct_cel_type_new(u->arena, type->kind, ct_cel_resolve(u, type->of[0], at_last),
                               ct_cel_resolve(u, type->of[1], at_last));
    leave(u, true);
    return type;
}

const ct_cel_type *ct_cel_instantiate(ct_cel_unifier *u, const ct_cel_type *type,
                                      const ct_cel_type *fresh[2]) {
    if (!type || !type->has_variable)
        return type;
    if (type->kind != CT_CEL_VARIABLE)
        return ct_cel_type_new(u->arena, type->kind, ct_cel_instantiate(u, type->of[0], fresh),
                               ct_cel_instantiate(u, type->of[1], fresh));
    const ct_cel_type **own = &fresh[type - ct_cel_parameters];
    if (!*own)
        *own = ct_cel_type_new(u->arena, CT_CEL_VARIABLE, NULL, NULL);
    return *own;
}
