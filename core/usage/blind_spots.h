/* What the evidence of use does not show, and which CRDs that leaves in doubt. */
#ifndef CT_USAGE_BLIND_SPOTS_H
#define CT_USAGE_BLIND_SPOTS_H

#include "usage/usage.h"

/* Notes a source that may use any kind. `what` is a noun phrase for it, and is not copied. */
void ct_usage_hide_kinds(ct_usage *usage, ct_place place, const char *what);
/* The same for a file that cannot be read as evidence. `advice` is not copied either. */
void ct_usage_hide_file(ct_usage *usage, ct_place place, const char *what, const char *advice);
/* The same for a Composition step. `function` is empty if the step's input may hold code. */
void ct_usage_hide_step(ct_usage *usage, ct_str function, ct_place place, const char *what);
/* In these two, a group will do for an apiVersion, and a group or a kind that is empty or computed
 * stands for any. The first notes an object of which one of them is not known. */
void ct_usage_hide_type(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place);
/* Notes a use whose fields cannot be seen. */
void ct_usage_hide(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place,
                   const char *what);
/* The same for the target of a patch. */
void ct_usage_hide_patched(ct_usage *usage, ct_str group, ct_str kind, ct_place place);
/* The same for a type as kubectl takes it: a kind or a plural in any case, which a group may
 * follow. One that is empty, computed or a glob stands for any. */
void ct_usage_hide_resource(ct_usage *usage, ct_str type, ct_place place, const char *what);
/* Notes what the last of the usage's metrics leave open. */
void ct_usage_hide_by_metrics(ct_usage *usage);

/* What a command would like to know of one CRD. */
typedef struct ct_use_question {
    ct_str name, group, kind;
    ct_use_detail detail;
    bool about_unused_version; /* one at which no object of the kind is seen */
} ct_use_question;

ct_use_question ct_use_question_about(const ct_crd *crd, ct_use_detail detail);
ct_use_question ct_use_question_of(const ct_summary *crd, ct_use_detail detail);
bool ct_blind_spot_hides(const ct_usage *usage, const ct_blind_spot *spot,
                         const ct_use_question *question);
/* The first blind spot that leaves the question open, or NULL. */
const ct_blind_spot *ct_usage_find_blind(const ct_usage *usage, ct_use_question question);
/* Makes the search fast among the spots so far, none of which may then be removed. */
void ct_usage_index_blind_spots(ct_usage *usage);

#endif
