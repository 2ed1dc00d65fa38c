/* Loads the plugins and the configuration. */
#ifndef CT_CONFIG_SETUP_H
#define CT_CONFIG_SETUP_H

#include "config/settings.h"

/* Of the invocation, only --plugin, --config and --no-config count. `pack_folder` has the built-in
 * packs; `plugin_path` has files and folders, parted by colons, and may be NULL. Every key of the
 * configuration is checked, whichever command runs. Close the setup even after a problem, once the
 * last result that was made with it is freed. */
ct_problem ct_setup_open(ct_setup *setup, const ct_invocation *invocation, const char *pack_folder,
                         const char *plugin_path);
void ct_setup_close(ct_setup *setup);

#endif
