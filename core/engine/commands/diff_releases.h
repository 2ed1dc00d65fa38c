/* The part of `diff` and `verify` that compares Helm releases: a CRD that leaves one, by whatever
 * route, is deleted by `helm upgrade` with all its objects. One under crds/ is never upgraded. */
#ifndef CT_ENGINE_COMMANDS_DIFF_RELEASES_H
#define CT_ENGINE_COMMANDS_DIFF_RELEASES_H

#include "compare/compare.h"
#include "engine/commands/sides.h"

/* Comes after the pairs have been classified, and takes the place of what they say of where such a
 * CRD is installed from. */
void ct_diff_releases(const ct_options *options, ct_result *result, ct_sides *sides);
/* Gives the handler each CRD that only one side's release holds. Both functions add a fault to NEW
 * for each chart at which Helm now fails. */
void ct_verify_releases(const ct_options *options, ct_result *result, ct_sides *sides, bool renders,
                        ct_difference_handler *handler, void *context);

#endif
