#include "report/digest.h"

#include "base/table.h"

enum {
    SHORT_LIST = 12, /* this many findings are all shown */
    ERRORS_OF_A_RULE = 20,
    WARNINGS_OF_A_RULE = 3,
    NOTES_OF_A_RULE = 2
};

static size_t allowance(const ct_report *report, const ct_tail *tail) {
    static const size_t most[] = {[CT_NOTE] = NOTES_OF_A_RULE,
                                  [CT_WARNING] = WARNINGS_OF_A_RULE,
                                  [CT_ERROR] = ERRORS_OF_A_RULE};
    /* The differences are all that `verify` is asked for. */
    if (report->all || report->command == CT_VERIFY || report->findings.len <= SHORT_LIST)
        return tail->count;
    /* Other commands' findings say what became of files, which is worth a longer list. */
    return most[report->command == CT_CHECK ? tail->severity : CT_ERROR];
}

ct_digest ct_digest_of(ct_arena *arena, const ct_report *report) {
    ct_digest digest = {0};
    ct_table by_rule[CT_ERROR + 1] = {0};
    for (size_t i = 0; i < report->findings.len; i++) {
        const ct_finding *finding = report->findings.at[i];
        void **slot = ct_table_put(&by_rule[finding->severity], arena, ct_str_of(finding->rule));
        if (!*slot)
            *slot = CT_NEW(arena, ct_tail);
        ct_tail *tail = *slot;
        tail->rule = finding->rule;
        tail->severity = finding->severity;
        tail->count++;
        if (tail->count <= allowance(report, tail)) {
            CT_PUSH(arena, digest.shown, finding);
            continue;
        }
        if (!tail->hidden++)
            CT_PUSH(arena, digest.tails, tail);
        if (finding->saves)
            ct_cost_add(&tail->saves, finding->saves, 1);
        tail->estimate |= finding->estimate;
    }
    return digest;
}
