/* Holds a new result of `vendor` against the earlier one, as `diff` would. */
#ifndef CT_ENGINE_COMMANDS_VENDOR_UPGRADE_H
#define CT_ENGINE_COMMANDS_VENDOR_UPGRADE_H

#include "engine/commands/vendor_folder.h"

/* The folder is prepared. Adds the changes that drop a CRD or a version, or that may break an
 * object in use: as errors, unless the user has accepted them. `options` are those for the
 * evidence. */
void ct_vendor_upgrade_judge(const ct_options *options, ct_result *result,
                             const ct_vendor_folder *folder);

#endif
