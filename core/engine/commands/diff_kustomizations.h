/* Unless kustomize is run, the CRD files of two sides may be equal although their kustomizations
 * build other CRDs. This finds the entries that may make such a difference. */
#ifndef CT_ENGINE_COMMANDS_DIFF_KUSTOMIZATIONS_H
#define CT_ENGINE_COMMANDS_DIFF_KUSTOMIZATIONS_H

#include "engine/commands/sides.h"

/* An entry is not quoted, since a URL may
 * hold a token. */
ct_unseen_list ct_diff_kustomizations(ct_result *result, const ct_sides *sides);

#endif
