/* Reports the settings that cannot take effect, so that nobody relies on them. */
#ifndef CT_ENGINE_COMMANDS_IDLE_SETTINGS_H
#define CT_ENGINE_COMMANDS_IDLE_SETTINGS_H

#include "engine/result.h"

/* After the command has run. */
void ct_idle_settings_report(const ct_options *options, ct_result *result);

#endif
