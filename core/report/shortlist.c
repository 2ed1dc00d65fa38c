#include "report/shortlist.h"

#include "base/table.h"

enum {
    SHORT_LIST = 12, /* this many findings are all shown */
    ERRORS_OF_A_RULE = 20,
    BREAKING_OF_A_KIND = 40,
    WARNINGS_OF_A_RULE = 3,
    NOTES_OF_A_RULE = 2
};

static size_t allowance(const ct_report *report, const ct_hidden_findings *group) {
    static const size_t most[] = {[CT_NOTE] = NOTES_OF_A_RULE,
                                  [CT_WARNING] = WARNINGS_OF_A_RULE,
                                  [CT_ERROR] = ERRORS_OF_A_RULE};
    /* The differences are all that `verify` is asked for. */
    if (report->all || report->result->command == CT_VERIFY ||
        report->result->findings.len <= SHORT_LIST)
        return group->count;
    if (report->result->command == CT_DIFF && group->severity != CT_WARNING)
        return group->severity == CT_ERROR ? BREAKING_OF_A_KIND : NOTES_OF_A_RULE;
    /* Other commands' findings say what became of files, which is worth a longer list. */
    return most[report->result->command == CT_CHECK ? group->severity : CT_ERROR];
}

ct_shortlist ct_shortlist_of(ct_arena *arena, const ct_report *report) {
    ct_shortlist shortlist = {0};
    ct_table by_rule[CT_ERROR + 1] = {0};
    for (size_t i = 0; i < report->result->findings.len; i++) {
        const ct_finding *finding = report->result->findings.at[i];
        ct_hidden_findings *group = CT_ENTRY(&by_rule[finding->severity], arena,
                                             ct_str_of(finding->rule), ct_hidden_findings);
        group->rule = finding->rule;
        group->severity = finding->severity;
        group->count++;
        if (group->count <= allowance(report, group)) {
            CT_PUSH(arena, shortlist.shown, finding);
            continue;
        }
        if (!group->hidden++)
            CT_PUSH(arena, shortlist.groups, group);
        if (finding->saves)
            ct_cost_add(&group->saves, finding->saves, 1);
        for (size_t j = 0; j < finding->remedies.len; j++)
            if (!finding->remedies.at[j].sentence)
                group->loss |= finding->remedies.at[j].loss;
        group->estimate |= finding->estimate;
    }
    return shortlist;
}
