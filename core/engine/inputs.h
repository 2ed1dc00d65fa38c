/* From paths to files: sorted, each real file once, with the charts and bundles among them.
 * All is in the result's arena, or in its archives. */
#ifndef CT_ENGINE_INPUTS_H
#define CT_ENGINE_INPUTS_H

#include "engine/input.h"
#include "engine/result.h"

typedef struct ct_inputs {
    CT_VEC(ct_input) files;
    CT_VEC(ct_input *) containers; /* the packed charts that lie in no other */
    CT_VEC(ct_input_package *) packages;
    ct_archives *archives;
    ct_table by_real;  /* to the files, once there are packages and they are loaded */
    ct_strvec ignored; /* by git: the paths of the manifests and folders that were left out */
    ct_table rendered; /* a CRD's name to its ct_cost in the output of `helm template` */
} ct_inputs;

/* The manifests under the paths. What cannot be listed or unpacked is recorded as a problem. */
ct_inputs ct_inputs_find(const ct_options *options, ct_result *result, const char *const *paths,
                         size_t count);
/* The same for what kubectl or Helm has printed: nothing is excluded, and there are no packages. */
ct_inputs ct_inputs_find_dumps(const ct_options *options, ct_result *result,
                               const char *const *paths, size_t count);
/* The same for --used-by: files of every name, hidden ones too, less those of --exclude. */
ct_inputs ct_inputs_find_evidence(const ct_options *options, ct_result *result,
                                  const char *const *paths, size_t count);

#endif
