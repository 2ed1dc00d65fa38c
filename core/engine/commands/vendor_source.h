/* What `vendor` takes from its PATHs: the CRDs that would be installed, and what the source itself
 * needs of them. */
#ifndef CT_ENGINE_COMMANDS_VENDOR_SOURCE_H
#define CT_ENGINE_COMMANDS_VENDOR_SOURCE_H

#include "engine/pass/doc.h"

typedef struct ct_vendor_source {
    ct_inputs inputs;     /* with what Helm or kustomize prints, under --render */
    ct_inputs unrendered; /* under --render: the files themselves */
    ct_strvec apis;       /* that its CRDs add, if Helm may have to be told of them */
    /* What a chart prints only once the cluster has its CRDs, and the templates that may print more
     * in a real cluster. */
    ct_input_list more;
} ct_vendor_source;

/* False, having recorded a problem, if it cannot be read. */
bool ct_vendor_source_open(const ct_options *options, ct_result *result, ct_vendor_source *source);
/* Adds the objects that it installs to `usage`, and gives what its roles watch. */
ct_watches ct_vendor_source_read_needs(const ct_options *options, ct_result *result,
                                       const ct_vendor_source *source, ct_usage *usage);
/* Without --render: the path of a role that Helm or kustomize may change; or NULL. */
const char *ct_vendor_source_unprinted_role(ct_arena *arena, const ct_vendor_source *source);
/* After the pass: names the CRDs that a chart has not printed, although a cluster needs them. */
void ct_vendor_source_report_switched_off(const ct_options *options, ct_result *result,
                                          const ct_vendor_source *source, const ct_usage *usage);

/* Why a CRD cannot be written as a plain file. */
typedef struct ct_vendor_obstacle {
    const char *what; /* the names of the CRDs follow it */
    const char *advice;
} ct_vendor_obstacle;

/* A constant, or NULL if there is none. */
const ct_vendor_obstacle *ct_vendor_obstacle_of(const ct_doc *doc, const ct_crd *crd);

#endif
