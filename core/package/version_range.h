/* A chart's version, and the ranges by which Flux and Argo CD ask for one. Pure functions. */
#ifndef CT_PACKAGE_VERSION_RANGE_H
#define CT_PACKAGE_VERSION_RANGE_H

#include "base/str.h"

/* The range is a version, or has wildcards, `^`, `~`, comparisons and `||`. Any other form allows
 * nothing, and a prerelease must be named exactly. */
bool ct_range_allows(ct_str range, ct_str version);
/* Rises with the version, whatever follows its three numbers. */
int64_t ct_version_rank(ct_str version);

#endif
