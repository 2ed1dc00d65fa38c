/* The proof that one schema is another with less validation: each object that was valid still is,
 * and is stored and merged as before. It shares no code with what loosens a schema.
 *
 * An object is valid here if the server neither refuses it nor drops a field or a null from it. One
 * from which it dropped something may now be stored with that, but no check that stays may see it.
 * What is valid in another version must be pruned as before. Whether the server accepts the new
 * schema itself is for the guard rules to say. No `parent` pointer is followed within a schema, so
 * the two trees may share nodes. */
#ifndef CT_LOOSEN_LOOSER_H
#define CT_LOOSEN_LOOSER_H

#include "schema/pair.h"

/* Why `after` is not merely `before` with less validation and documentation, or NULL. Both are the
 * roots of schemas, and `version` is the node of `after`'s version, or NULL. */
const char *ct_looser_objection(ct_arena *arena, const ct_node *before, const ct_node *after,
                                const ct_node *version);

typedef enum ct_loss {
    CT_LOST_FIELD,      /* a property, with all below it */
    CT_LOST_ELEMENTS,   /* the schema of a map's values or a list's items, with all below it */
    CT_LOST_CONSTRAINT, /* a keyword, or some of its items */
    CT_LOST_PRUNING,    /* unknown fields are now preserved; the entry is of `after` */
    CT_LOST_NOTHING     /* a marker that had no effect */
} ct_loss;

/* How a difference that looks like a loosening does more. */
typedef struct ct_harm {
    bool changes_merging; /* otherwise a check that stays may answer differently */
    const char *effect;   /* a clause, in the arena */
} ct_harm;

/* `entry` is of the schema `at->before`, or of its `properties`. `at` lasts for the call. */
typedef struct ct_loss_handlers {
    void (*lose)(void *context, const ct_schema_pair *at, const ct_node *entry, ct_loss loss);
    void (*harm)(void *context, const ct_node *entry, ct_harm harm);
    void *context;
} ct_loss_handlers;

/* Gives each difference that only loosens, and each that would but for its harm, whatever else
 * differs beside them. */
void ct_looser_losses(ct_arena *arena, const ct_node *before, const ct_node *after,
                      const ct_node *version, const ct_loss_handlers *handlers);

#endif
