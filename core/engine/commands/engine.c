#include "engine/commands/engine.h"

#include "engine/commands/commands.h"
#include "engine/commands/idle_settings.h"
#include "engine/unseen.h"

static void run_command(const ct_options *options, ct_result *result) {
    static bool (*const commands[])(const ct_options *, ct_result *) = {
        [CT_CHECK] = ct_run_check, [CT_SIZE] = ct_run_size,         [CT_STRIP] = ct_run_strip,
        [CT_FIT] = ct_run_fit,     [CT_SELECT] = ct_run_select,     [CT_VERIFY] = ct_run_verify,
        [CT_DIFF] = ct_run_diff,   [CT_VALIDATE] = ct_run_validate, [CT_VENDOR] = ct_run_vendor,
        [CT_RULES] = NULL /* it reads nothing: the rules are in the settings */};
    ct_command command = options->invocation.command;
    *result = (ct_result){.command = command,
                          .run = run_command,
                          .partial = options->input.batch,
                          .limits = options->settings->limits & (CT_LIMIT_APPLY | CT_LIMIT_ETCD)};
    result->completed = !commands[command] || commands[command](options, result);
    ct_unseen_report(options, result);
}

void ct_engine_run(const ct_options *options, ct_result *result) {
    run_command(options, result);
    if (result->completed && result->command != CT_RULES)
        ct_idle_settings_report(options, result);
    ct_result_obey(result, &options->settings->policy);
    for (size_t i = 0; i < result->findings.len; i++)
        ct_finding_order_remedies(result->findings.at[i]);
    CT_SORT(result->findings, ct_finding_compare);
}
