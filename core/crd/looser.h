/* The proof that one schema is another with less validation: each object that was valid still is,
 * and is stored and merged as before. It shares no code with what loosens a schema.
 *
 * An object is valid here if the server neither refuses it nor drops a field or a null from it.
 * Whether the server accepts the new schema itself is for the guard rules to say. No `parent`
 * pointer is followed, so the two trees may share nodes. */
#ifndef CT_CRD_LOOSER_H
#define CT_CRD_LOOSER_H

#include "crd/schema_pair.h"

/* Why `after` is not merely `before` with less validation and documentation, or NULL. Both are
 * schema nodes. The clause names a field by its path from them. CEL rules above them are not
 * seen, so give the roots of two versions where that is possible. Whether a rule sees a lost
 * `format` is guessed from its words; `trusts_formats` is for a caller that has compiled it. */
const char *ct_looser_objection(ct_arena *arena, const ct_node *before, const ct_node *after,
                                bool trusts_formats);

typedef enum ct_loss {
    CT_LOST_FIELD,      /* a property, with all below it */
    CT_LOST_ELEMENTS,   /* the schema of a map's values or a list's items, with all below it */
    CT_LOST_CONSTRAINT, /* a keyword, or some of its items */
    CT_LOST_PRUNING,    /* unknown fields are now preserved; the entry is of `after` */
    CT_LOST_NOTHING     /* a marker that had no effect */
} ct_loss;

/* `entry` is of the schema `at->before`, or of its `properties`. `at` lasts for the call. */
typedef void ct_loss_handler(void *context, const ct_schema_pair *at, const ct_node *entry,
                             ct_loss loss);

/* Gives each difference that only loosens, whatever else differs beside it. */
void ct_looser_losses(ct_arena *arena, const ct_node *before, const ct_node *after,
                      ct_loss_handler *handler, void *context);

#endif
