/* Reads which versions a cluster has ever stored, from saved output of `kubectl get crd`. A history
 * is as in ct_pass. */
#ifndef CT_ENGINE_INPUTS_SAVED_H
#define CT_ENGINE_INPUTS_SAVED_H

#include "engine/inputs/inputs.h"
#include "manifest/objects.h"

/* What one path of --saved holds. */
typedef struct ct_saved_path {
    ct_table names;   /* of its CRDs */
    bool has_objects; /* of a custom kind, with managedFields; known only with a `usage` */
} ct_saved_path;

typedef struct ct_saved {
    struct ct_usage *usage; /* given, or NULL: it gains the versions that managedFields name */
    ct_table history;
    ct_saved_path *paths;
} ct_saved;

/* Adds --saved to the history. False, having recorded a problem, if a file cannot be read, or if
 * they hold no CRD. */
bool ct_saved_read(const ct_options *options, ct_result *result, ct_saved *saved);
/* After the pass: warns of each file that holds none of the result's CRDs. */
void ct_saved_warn_of_unmatched(const ct_options *options, ct_result *result,
                                const ct_saved *saved);
/* Adds the history that stands among the command's own inputs. */
void ct_saved_read_inputs(ct_result *result, const ct_inputs *inputs, ct_table *history);
/* Adds the history of the CRDs among the objects. `names` may be NULL; it gets theirs. */
void ct_saved_add(ct_arena *arena, const ct_objects *objects, ct_table *history, ct_table *names);

#endif
