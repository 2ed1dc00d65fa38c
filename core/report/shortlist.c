#include "report/shortlist.h"

#include "base/table.h"
#include "base/units.h"
#include "report/phrase.h"

enum {
    SHORT_LIST = 12, /* this many findings are all shown */
    ERRORS_OF_A_RULE = 20,
    BREAKING_OF_A_KIND = 40,
    WARNINGS_OF_A_RULE = 3,
    NOTES_OF_A_RULE = 2,
    LEAST_FOLDED = 4, /* findings of one mistake */
    PLACES_OF_A_MISTAKE = 3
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

static ct_findings *findings_of_mistake(ct_table *mistakes, ct_arena *arena,
                                        const ct_finding *finding) {
    ct_str key = ct_str_printf(arena, "%s\n%d\n%s", finding->rule, finding->severity,
                               finding->mistake ? finding->mistake : finding->identity);
    return CT_ENTRY(mistakes, arena, key, ct_findings);
}

/* The first of the findings, with the places of the others. */
static ct_finding *folded(ct_arena *arena, ct_findings same) {
    ct_finding *first = CT_COPY(arena, *same.at[0]);
    ct_strvec places = {0};
    for (size_t i = 1; i < same.len; i++)
        CT_PUSH(arena, places,
                i <= PLACES_OF_A_MISTAKE + 1 ? ct_phrase_place(arena, same.at[i]->place) : "");
    first->details = (ct_strvec){0};
    CT_APPEND(arena, first->details, same.at[0]->details);
    ct_finding_detail(arena, first, "the same in %s, which --all lists: %s",
                      ct_show_count(arena, (int64_t)places.len, "other place"),
                      ct_show_list(arena, places, PLACES_OF_A_MISTAKE));
    return first;
}

/* One mistake in many objects becomes one finding. */
static ct_findings with_mistakes_folded(ct_arena *arena, ct_findings all) {
    ct_table mistakes = {0};
    ct_findings result = {0};
    for (size_t i = 0; i < all.len; i++) {
        ct_findings *same = findings_of_mistake(&mistakes, arena, all.at[i]);
        if (all.at[i]->place.file)
            CT_PUSH(arena, *same, all.at[i]);
    }
    for (size_t i = 0; i < all.len; i++) {
        const ct_findings *same = findings_of_mistake(&mistakes, arena, all.at[i]);
        if (same->len < LEAST_FOLDED || same->at[0] == all.at[i])
            CT_PUSH(arena, result, same->len < LEAST_FOLDED ? all.at[i] : folded(arena, *same));
    }
    return result;
}

ct_shortlist ct_shortlist_of(ct_arena *arena, const ct_report *report) {
    ct_shortlist shortlist = {0};
    ct_table by_rule[CT_ERROR + 1] = {0};
    ct_findings findings = report->result->findings;
    if (report->result->command == CT_VALIDATE && !report->all)
        findings = with_mistakes_folded(arena, findings);
    for (size_t i = 0; i < findings.len; i++) {
        const ct_finding *finding = findings.at[i];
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
