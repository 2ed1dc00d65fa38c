/* A chart may choose what it prints by `.Capabilities.APIVersions`. An object that it prints only
 * once the cluster serves NEW has no verdict under OLD, but must be valid all the same. */
#ifndef CT_ENGINE_COMMANDS_DIFF_CAPABILITIES_H
#define CT_ENGINE_COMMANDS_DIFF_CAPABILITIES_H

#include "engine/commands/sides.h"

/* Adds a breaking change for each such object under --used-by that NEW refuses, and for each chart
 * that Helm can then no longer render. `old_apis` are those that OLD serves. */
void ct_diff_capabilities(const ct_options *options, ct_result *result, const ct_sides *sides,
                          ct_strvec old_apis);

#endif
