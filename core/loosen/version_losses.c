#include "loosen/version_losses.h"

#include "loosen/cross_pruning.h"

typedef struct search {
    ct_arena *arena;
    ct_version_loss_handler *handler;
    void *context;
    ct_version_loss loss; /* its cause and its versions */
    ct_table unstored;
} search;

static ct_str key_of(ct_arena *arena, ct_str version, const char *field, bool is_whole) {
    return ct_str_printf(arena, "%.*s %s%s", CT_FMT(version), field, is_whole ? "" : ".*");
}

void ct_lost_fields_add(ct_table *lost, ct_arena *arena, ct_str version, const char *field,
                        bool is_whole) {
    ct_table_add(lost, arena, key_of(arena, version, field, is_whole));
}

bool ct_lost_fields_cover(const ct_table *lost, ct_arena *arena, ct_str version, const char *field,
                          bool is_whole) {
    ct_str key = key_of(arena, version, field, is_whole);
    for (size_t end = key.len; end > version.len; end--)
        if ((end == key.len || key.ptr[end] == '.') &&
            ct_table_get(lost, ct_str_slice(key, 0, end)))
            return true;
    return false;
}

static void on_drop(void *context, const ct_schema_pair *at, bool is_whole) {
    search *s = context;
    ct_version_loss loss = s->loss;
    if (loss.cause == CT_LOST_DEFAULT && !(is_whole && CT_KEYWORD(at->before, DEFAULT) &&
                                           CT_KEYWORD(at->before, DEFAULT)->type != CT_NULL))
        return;
    const char *path = ct_schema_pair_path(s->arena, at);
    loss.field = *path ? path : ".";
    loss.is_whole = is_whole;
    for (const ct_schema_pair *around = at; !loss.node; around = around->parent)
        loss.node = around->before;
    if (loss.cause == CT_LOST_IN_STORAGE)
        ct_lost_fields_add(&s->unstored, s->arena, loss.holder->name, loss.field, is_whole);
    else if (ct_lost_fields_cover(&s->unstored, s->arena, loss.holder->name, loss.field, is_whole))
        return;
    s->handler(s->context, &loss, at);
}

static void compare(search *s, ct_loss_cause cause, const ct_version *holder,
                    const ct_version *lacker) {
    if (holder == lacker || !holder->schema || !lacker->schema)
        return;
    s->loss = (ct_version_loss){.cause = cause, .holder = holder, .lacker = lacker};
    ct_each_dropped_field(holder->schema->node, lacker->schema->node, on_drop, s);
}

/* False if the versions cannot differ in what they keep, or if the server refuses them. */
static bool find_roles(const ct_crd *crd, const ct_version **storage,
                       const ct_version **preferred) {
    *storage = *preferred = NULL;
    /* A v1beta1 CRD is not pruned unless it asks for that. */
    if (crd->legacy || crd->equal_schemas ||
        ct_node_is_true(CT_GET(crd->spec, "preserveUnknownFields")))
        return false;
    CT_EACH_VERSION(version, crd) {
        if (version->storage && *storage)
            return false;
        *storage = version->storage ? version : *storage;
    }
    *preferred = ct_crd_preferred_version(crd);
    return *storage && *preferred;
}

void ct_each_version_loss(ct_arena *arena, const ct_crd *crd, ct_version_loss_handler *handler,
                          void *context) {
    const ct_version *storage = NULL;
    const ct_version *preferred = NULL;
    if (!find_roles(crd, &storage, &preferred))
        return;
    search s = {arena, handler, context, .unstored = {0}};
    CT_EACH_VERSION(version, crd) {
        if (!version->served)
            continue;
        compare(&s, CT_LOST_IN_STORAGE, version, storage);
        if (preferred != storage)
            compare(&s, CT_LOST_IN_PREFERRED, version, preferred);
        /* A default that the preferred version lacks is among the losses of the line above. */
        if (version != preferred && storage->served)
            compare(&s, CT_LOST_DEFAULT, storage, version);
    }
}

static bool takes_type_of(const ct_node *schema, const ct_node *other) {
    ct_str type = ct_schema_type(schema);
    ct_str given = ct_schema_type(other);
    if (CT_IS_SET(schema, INT_OR_STRING))
        return !given.len || ct_str_among(given, CT_WORDS("integer", "string"));
    return !type.len || ct_str_equal(type, given) ||
           (ct_str_is(type, "number") && ct_str_is(given, "integer")) ||
           (!given.len && !CT_IS_SET(other, INT_OR_STRING));
}

static void find_clashes(ct_version_clash *clash, const ct_schema_pair *at,
                         ct_version_clash_handler *handler, void *context) {
    if (ct_node_type(at->before) != CT_MAP || ct_node_type(at->after) != CT_MAP)
        return;
    const ct_node *value = CT_KEYWORD(at->before, DEFAULT);
    clash->is_of_type = !takes_type_of(at->before, at->after);
    if (clash->is_of_type ||
        (ct_node_type(value) != CT_NULL && !ct_node_equal(value, CT_KEYWORD(at->after, DEFAULT))))
        handler(context, clash, at);
    if (clash->is_of_type)
        return;
    const ct_node *field = NULL;
    CT_EACH(field, CT_KEYWORD(at->before, PROPERTIES)) {
        ct_schema_pair inner = ct_pair_property(at, ct_node_key(field));
        find_clashes(clash, &inner, handler, context);
    }
    ct_schema_pair items = ct_pair_items(at);
    find_clashes(clash, &items, handler, context);
    find_clashes(clash,
                 &(ct_schema_pair){at, CT_KEYWORD(at->before, ADDITIONAL),
                                   CT_KEYWORD(at->after, ADDITIONAL), false},
                 handler, context);
}

void ct_each_version_clash(const ct_crd *crd, ct_version_clash_handler *handler, void *context) {
    const ct_version *storage = NULL;
    const ct_version *preferred = NULL;
    if (!find_roles(crd, &storage, &preferred) || !storage->schema)
        return;
    CT_EACH_VERSION(version, crd) {
        if (!version->served || !version->schema || version == storage)
            continue;
        const ct_version *pair[] = {version, storage};
        for (size_t i = 0; i < CT_LENGTH(pair); i++)
            find_clashes(
                &(ct_version_clash){pair[i], pair[1 - i], .gets_all = i || version == preferred},
                &(ct_schema_pair){NULL, pair[i]->schema->node, pair[1 - i]->schema->node, false},
                handler, context);
    }
}
