#include "engine/commands/unknown_server.h"

enum { FIRST_PRICED = 29 };

static void add_note(ct_result *result, int kubernetes, const char *what, int stand_in) {
    ct_finding *finding = ct_result_report(
        result, CT_ID_UNKNOWN_SERVER, CT_NOTE, (ct_place){0},
        "crdtrim does not model Kubernetes 1.%d, and %s as 1.%d does", kubernetes, what, stand_in);
    finding->identity = what;
    ct_finding_advise(&result->arena, finding,
                      "to be sure, ask that server: `kubectl apply --dry-run=server`");
}

/* A release has the CEL functions that the next one lets a new CRD use, so that one is known too.
 */
void ct_unknown_server_report(ct_result *result, int kubernetes) {
    if (kubernetes > CT_KUBERNETES_LAST_KNOWN + 1)
        add_note(result, kubernetes, "judges", CT_KUBERNETES_LAST_KNOWN);
}

void ct_unknown_server_report_for_crds(ct_result *result) {
    int newest = 0;
    int oldest_priced = FIRST_PRICED;
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_crd_result *crd = result->crds.at[i];
        newest = CT_MAX(newest, crd->kubernetes);
        if (crd->cost.cel_cost)
            oldest_priced = CT_MIN(oldest_priced, crd->kubernetes);
    }
    ct_unknown_server_report(result, newest);
    if (oldest_priced < FIRST_PRICED)
        add_note(result, oldest_priced, "prices CEL rules", FIRST_PRICED);
}
