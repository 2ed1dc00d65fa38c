/* The part of `diff` that compares Helm releases: a CRD that leaves one, by whatever route, is
 * deleted by `helm upgrade` with all its objects. */
#ifndef CT_ENGINE_DIFF_RELEASES_H
#define CT_ENGINE_DIFF_RELEASES_H

#include "engine/sides.h"

/* Comes after the pairs have been classified, and takes the place of what they say of where such a
 * CRD is installed from. */
void ct_diff_releases(const ct_options *options, ct_result *result, const ct_sides *sides);

#endif
