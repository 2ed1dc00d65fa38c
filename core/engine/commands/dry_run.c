#include "engine/commands/dry_run.h"

void ct_dry_run_report(const ct_options *options, const ct_pass_result *done, ct_result *result) {
    for (size_t i = 0; options->output.check && i < done->changed.len; i++) {
        const char *path = done->changed.at[i];
        const char *action = result->command == CT_SELECT ? "leave CRDs out of" : "change";
        if (ct_table_get(&done->emptied, ct_str_of(path)))
            action = "leave out";
        ct_result_report(result, CT_ID_WOULD_CHANGE, CT_NOTE, (ct_place){.file = path},
                         "`crdtrim %s` would %s this file", ct_commands[result->command].name,
                         action)
            ->always_fails = true;
    }
}
