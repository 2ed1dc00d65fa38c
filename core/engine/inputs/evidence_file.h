/* Reads one file under --used-by as what it turns out to be: manifests, a template, a program, a
 * script, metrics, or what a failed command has left. */
#ifndef CT_ENGINE_INPUTS_EVIDENCE_FILE_H
#define CT_ENGINE_INPUTS_EVIDENCE_FILE_H

#include "engine/inputs/inputs.h"
#include "usage/usage.h"

typedef struct ct_evidence_reader {
    ct_result *result;
    ct_usage *usage;
    ct_table *history; /* as in ct_pass; may be NULL */
    /* If set, it gets the manifests, with what Helm or kustomize has printed in place of its
     * sources. */
    ct_inputs *applied;
    ct_table known; /* the real paths of the files that were read */
} ct_evidence_reader;

/* Adds to the usage or, if a file that the user has named cannot be read, records a problem. Gives
 * whether it has now been read as manifests. */
bool ct_evidence_read_file(ct_evidence_reader *r, const ct_input *input);

#endif
