#include "lint/finding.h"

ct_finding *ct_finding_new(ct_arena *arena, ct_id id, ct_severity severity, ct_place place,
                           const char *format, ...) {
    CT_FORMAT_TEXT(arena, format);
    ct_finding finding = {ct_id_name(id), id, .severity = severity, .place = place};
    finding.identity = finding.message = text;
    return CT_COPY(arena, finding);
}

ct_str ct_finding_key(ct_arena *arena, const ct_finding *finding) {
    return ct_str_printf(arena, "%s\n%s\n%s\n%s\n%s", finding->rule, ct_or_empty(finding->crd),
                         ct_or_empty(finding->version), ct_or_empty(finding->field),
                         finding->identity);
}

void ct_finding_detail(ct_arena *arena, ct_finding *finding, const char *format, ...) {
    CT_FORMAT_TEXT(arena, format);
    CT_PUSH(arena, finding->details, text);
}

void ct_finding_advise(ct_arena *arena, ct_finding *finding, const char *format, ...) {
    CT_FORMAT_TEXT(arena, format);
    CT_PUSH(arena, finding->remedies, (ct_remedy){.sentence = text});
}

void ct_finding_alternative(ct_arena *arena, ct_finding *finding, const char *gives_up,
                            const char *format, ...) {
    CT_FORMAT_TEXT(arena, format);
    CT_PUSH(arena, finding->remedies,
            (ct_remedy){.sentence = text, .loss = CT_LOSS_BEHAVIOUR, .gives_up = gives_up});
}

static int fixes_first(const void *a, const void *b) {
    return ct_loss_is_fix(((const ct_remedy *)b)->loss) -
           ct_loss_is_fix(((const ct_remedy *)a)->loss);
}

void ct_finding_order_remedies(ct_finding *finding) {
    CT_SORT(finding->remedies, fixes_first);
}

void ct_finding_withdraw_commands(ct_finding *finding) {
    CT_FILTER(finding->remedies, i, finding->remedies.at[i].sentence);
    finding->saves = NULL;
}

static int compare_text(const char *a, const char *b) {
    return strcmp(ct_or_empty(a), ct_or_empty(b));
}

bool ct_finding_fails(const ct_finding *finding, int fail_on) {
    return finding->always_fails || (int)finding->severity >= fail_on;
}

int ct_finding_compare(const void *a, const void *b) {
    const ct_finding *x = *(const ct_finding *const *)a;
    const ct_finding *y = *(const ct_finding *const *)b;
    int order = CT_ORDER(y->severity, x->severity);
    if (!order)
        order = CT_ORDER(x->rank, y->rank);
    if (!order) /* what concerns the whole set comes first */
        order = CT_ORDER(x->crd != NULL, y->crd != NULL);
    if (!order)
        order =
            CT_ORDER(y->saves ? y->saves->apply_bytes : 0, x->saves ? x->saves->apply_bytes : 0);
    if (!order)
        order = compare_text(x->place.file, y->place.file);
    if (!order)
        order = CT_ORDER(x->place.line, y->place.line);
    if (!order)
        order = compare_text(x->rule, y->rule);
    return order ? order : compare_text(x->message, y->message);
}
