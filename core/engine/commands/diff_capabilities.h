/* A chart may choose what it prints by `.Capabilities.APIVersions`. The evidence has what it prints
 * for a cluster with just OLD's CRDs. This is about what it prints once the cluster serves NEW, and
 * where the cluster also has the other CRDs that the chart asks for. */
#ifndef CT_ENGINE_COMMANDS_DIFF_CAPABILITIES_H
#define CT_ENGINE_COMMANDS_DIFF_CAPABILITIES_H

#include "engine/commands/sides.h"
#include "usage/usage.h"

/* Adds those documents to the usage, and marks the ones that NEW supersedes. It is a breaking
 * change if NEW refuses an object that is printed only for NEW, or if Helm then fails. */
void ct_diff_capabilities(const ct_options *options, ct_result *result, const ct_sides *sides,
                          ct_usage *usage);

#endif
