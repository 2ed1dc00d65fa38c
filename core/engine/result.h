/* What a command found and did. Everything is in its arena, or in the options and the settings.
 * Every string in it may hold users' text. */
#ifndef CT_ENGINE_RESULT_H
#define CT_ENGINE_RESULT_H

#include "config/options.h"
#include "cost/breakdown.h"
#include "diff/growth.h"
#include "files/archives.h"

/* Why `select` keeps a CRD. */
typedef struct ct_keep_reason {
    const char *text;
    ct_place place;    /* of the use that keeps it, if `file` is set */
    bool is_uncounted; /* nothing keeps it but that the metrics do not count its objects */
} ct_keep_reason;

/* What a command that rewrites or compares made of a CRD. */
typedef struct ct_crd_outcome {
    ct_cost cost;        /* if it is left out: zero, but for the heap of a definition that stays */
    bool left_out;       /* by `select`, or of NEW */
    bool flips_activity; /* NEW has the definition active and OLD inactive, or the reverse */
    ct_losses loss;      /* of the edits that `strip --fix` was to make */
    ct_keep_reason kept_for;
    ct_growth_causes growth; /* from `diff` */
} ct_crd_outcome;

/* A way to shrink the whole set, or one CRD, as `size` prices it. */
typedef struct ct_lever {
    const char *id, *action;
    ct_remedy remedy; /* a sentence if the command needs a file that was a pipe */
    ct_cost saves;
    int64_t crds; /* that it changes */
} ct_lever;

typedef CT_VEC(ct_lever) ct_levers;

typedef struct ct_crd_result {
    ct_summary crd; /* name, group, kind, place, and a pointer to `cost` */
    ct_cost cost;
    bool estimate;           /* a template: its sizes depend on values */
    const ct_cost *baseline; /* apply, etcd and heap bytes in the baseline, or NULL */
    ct_breakdown breakdown;  /* with `size`, `select` and `field_sizes` */
    ct_levers levers;        /* with `size` and `field_sizes`; their commands edit its file */
    ct_crd_outcome after;
    int kubernetes;         /* the oldest server that must accept it */
    bool use_is_unseen;     /* the command spared it because of a blind spot under --used-by */
    bool is_new;            /* only NEW has it, so its `cost` is zero */
    bool name_is_known;     /* it has one, without Helm actions: CRDs that share it are copies */
    bool is_partial;        /* a patch or a test's assertion, which counts in no total */
    const char *defined_by; /* the kind from which Crossplane generates it, or NULL */
    bool awaits_activation; /* Crossplane has yet to do so */
    bool is_inactive;       /* and so only its definition's heap counts in a total */
    int64_t definition_heap_bytes; /* the part of its heap that the definition itself takes */
    const struct ct_fingerprint *fingerprint; /* only where copies are compared */
} ct_crd_result;

typedef CT_VEC(ct_crd_result *) ct_crd_results;

typedef struct ct_package_result {
    ct_package before, after;
    const ct_settings *settings;
} ct_package_result;

typedef struct ct_total {
    ct_crd_results distinct;     /* the largest copy of each CRD, inactive or not */
    int64_t copies;              /* of all CRDs together, or 0 if each has only one */
    int64_t inactive_heap_bytes; /* the part of the heap that definitions without a CRD take */
    ct_cost cost; /* from here on, but for memory, of those in `distinct` that are not inactive */
    int64_t crds, groups;
    ct_range rss;
    ct_peaks peaks;
    bool is_after;
} ct_total;

/* The objects that `validate` has met, by their verdict. */
typedef struct ct_object_counts {
    size_t valid, invalid, unchecked, without_crd;
} ct_object_counts;

struct ct_result;
/* Runs a command: fills the result, which need not be initialised. */
typedef void ct_command_runner(const ct_options *options, struct ct_result *result);

typedef struct ct_result {
    ct_arena arena;
    ct_archives archives;     /* that the command has opened */
    ct_table opened_packages; /* as for ct_package_open() */
    ct_command command;
    ct_command_runner *run;   /* that has made it; advice tries its commands with that */
    ct_table protected_files; /* see overwrite.h */
    ct_table rendered_from;   /* the path of an input that was rendered, to that of its template */
    CT_VEC(struct ct_input_package *) released_charts; /* see release_charts.h */
    ct_table matched_excludes; /* the globs of --exclude that have matched something */
    bool completed; /* otherwise the command did not start, and there are only problems */
    ct_problems problems;
    int stream_error; /* the errno value with which the output stream failed, or 0 */

    ct_crd_results crds; /* every copy, in the order of the inputs */
    CT_VEC(ct_package_result) packages;
    ct_findings findings; /* worst first */
    ct_changes changes;   /* from `diff`: the worst class first */
    ct_levers levers;     /* `fit`, then the least loss first; their savings overlap */
    ct_total total, total_after;
    ct_object_counts objects;
    size_t objects_passed_over; /* by `check`, of the CRDs that it saw */
    size_t patches_passed_over; /* by `check`: those of kustomize that may change a CRD */
    CT_VEC(ct_str) stored;      /* under `--emit stored`: a YAML document for each valid object */
    size_t files, changed_files;
    size_t refused_sources; /* for which `vendor` has written nothing */
    ct_problems skipped;    /* of `files`: they do not parse, and show no sign of a CRD */
    size_t ignored_paths;   /* manifests and folders that were left out because git ignores them */
    size_t accepted;        /* findings that the baseline or `ignore` hid */
    size_t silenced;        /* findings of the command's own that the settings hid */
    ct_findings unseen;     /* the record of unseen.h: what is not among the findings yet */
    ct_table accepted_unseen; /* the files of those that `ignore` hid */

    unsigned limits; /* CT_LIMIT_* that count */
    bool has_after;  /* the command rewrites or compares, so each `after` has a meaning */
    bool has_baseline;
    bool has_coarse_baseline; /* of an early format, which may have accepted a new error */
    bool partial;             /* totals are of one batch of a larger set */
    bool estimate;            /* some CRD's cost is */
    bool is_withheld;         /* the command's answer rests on something unseen */
    bool undecided;           /* `verify` cannot tell whether some template renders the same */
} ct_result;

ct_change *ct_result_add_change(ct_result *result, ct_change change);
void ct_result_free(ct_result *result);

/* Each records a problem, and gives false. */
bool ct_result_fail_at(ct_result *result, ct_place place, const char *format, ...) CT_PRINTF(3, 4);
#define ct_result_fail(result, ...) ct_result_fail_at(result, (ct_place){0}, __VA_ARGS__)
/* Adds one of a command's own findings. */
ct_finding *ct_result_report(ct_result *result, ct_id id, ct_severity severity, ct_place place,
                             const char *format, ...) CT_PRINTF(5, 6);
/* Gives the command's own findings the severities that the user has set, and takes out those that
 * are turned off or ignored. A second call affects only the findings that were added since. */
void ct_result_obey(ct_result *result, const ct_policy *policy);
/* Warns of each of the fields that has matched nothing. `what` says where they were named. */
void ct_result_warn_unmatched(ct_result *result, const char *what, const ct_fields *fields);

/* For formats that list problems among the findings: those first, with the id CT_ID_PROBLEM. */
ct_findings ct_result_with_problems(ct_arena *arena, const ct_result *result);
/* For code hosts, which refuse a finding without a file, such as one about the whole set. */
ct_place ct_place_or_first_crd(const ct_result *result, ct_place place);

/* Whether it is an inactive definition as it was read or, with `after`, as the command leaves it.
 */
bool ct_crd_is_inactive(const ct_crd_result *crd, bool after);
/* Whether `select` keeps the CRD, and an activation policy would have to name it. */
bool ct_crd_needs_activation(const ct_crd_result *crd);

/* The sum of the CRDs as they were read or, with `after`, as the command leaves them. Each name
 * counts once, by its largest copy. */
ct_total ct_total_of(ct_arena *arena, ct_crd_results crds, bool after);
static inline int64_t ct_total_active_heap(const ct_total *total) {
    return total->cost.heap_bytes - total->inactive_heap_bytes;
}
/* The total as rules see it, without packages. It links the summaries of its CRDs. */
ct_set ct_total_as_set(const ct_total *total, bool partial);

#endif
