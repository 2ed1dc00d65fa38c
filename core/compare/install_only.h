/* Conditions that hold at a first install and not at an upgrade. `helm template` answers as for the
 * install, so even rendering does not show that the upgrade would lose what they guard. */
#ifndef CT_COMPARE_INSTALL_ONLY_H
#define CT_COMPARE_INSTALL_ONLY_H

#include "base/str.h"

/* Whether the template has the CRD of this name under an `if` that surely fails in an upgrade: it
 * asks for `.Release.IsInstall`, or that the cluster lacks this very CRD. */
bool ct_is_install_only(ct_arena *scratch, ct_str template, ct_str name);

#endif
