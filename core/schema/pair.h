/* One place in two schemas, for a walk over both that cannot use the model. */
#ifndef CT_SCHEMA_PAIR_H
#define CT_SCHEMA_PAIR_H

#include "schema/access.h"

typedef struct ct_schema_pair {
    const struct ct_schema_pair *parent; /* NULL where the walk began */
    const ct_node *before, *after;       /* NULL on the side that lacks the node */
    bool is_property;
} ct_schema_pair;

static inline ct_str ct_pair_key(const ct_schema_pair *at) {
    return ct_node_key(at->before ? at->before : at->after);
}

static inline ct_schema_pair ct_pair_property(const ct_schema_pair *owner, ct_str name) {
    return (ct_schema_pair){owner, ct_schema_property(owner->before, name),
                            ct_schema_property(owner->after, name), true};
}

static inline ct_schema_pair ct_pair_items(const ct_schema_pair *list) {
    return (ct_schema_pair){list, CT_KEYWORD(list->before, ITEMS), CT_KEYWORD(list->after, ITEMS),
                            false};
}

/* From where the walk began, spelled as a FIELD. It is "" for that place itself. */
const char *ct_schema_pair_path(ct_arena *arena, const ct_schema_pair *at);

#endif
