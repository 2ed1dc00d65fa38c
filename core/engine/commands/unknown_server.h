/* The note that a run was asked about a server which crdtrim does not model. */
#ifndef CT_ENGINE_COMMANDS_UNKNOWN_SERVER_H
#define CT_ENGINE_COMMANDS_UNKNOWN_SERVER_H

#include "engine/result.h"

/* Gives the note if something was judged for that minor version, and it is too new. */
void ct_unknown_server_report(ct_result *result, int kubernetes);
/* The same for the result's CRDs. It also notes a server whose prices of CEL are not known. */
void ct_unknown_server_report_for_crds(ct_result *result);

#endif
