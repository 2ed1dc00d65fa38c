/* What a Helm chart costs in its release Secret, and an OLM bundle in its ConfigMap. */
#ifndef CT_PACKAGE_PACKAGE_H
#define CT_PACKAGE_PACKAGE_H

#include "base/table.h"
#include "package/detect.h"
#include "package/rendering.h"

typedef struct ct_package_files ct_package_files;

/* What a HelmRelease or an Application gives its chart. */
typedef struct ct_chart_release {
    const char *name, *namespace; /* NULL for the chart's name, and for `default` */
    ct_strvec values;             /* the texts of files of values, of which a later one wins */
} ct_chart_release;

/* Where the output of `helm template` comes from, if from anywhere. */
typedef struct ct_chart_options {
    const char *rendered;     /* a file that holds it, or NULL */
    bool render;              /* run Helm */
    ct_strvec values;         /* files to pass to it */
    const char *kube_version; /* to pass to it, as "1.34.0" */
    int minor;                /* of that version */
    ct_chart_release release; /* only Helm is told of its values */
    ct_strvec api_versions;   /* that the cluster serves besides its own, as "group/v1/Kind" too */
} ct_chart_options;

/* Why a chart's size cannot be told exactly. */
typedef enum ct_gap_kind {
    /* With these, it may be any larger. */
    CT_GAP_UNLOADABLE, /* a file for which Helm refuses the chart */
    CT_GAP_DEPENDENCY, /* a subchart that is not at hand */
    CT_GAP_UNBOUNDED,  /* an action that may print any amount */
    /* With these, it lies between the package's `least_bytes` and `most_bytes`. */
    CT_GAP_ACTION, /* or anything else that running Helm would settle */
    CT_GAP_COPIES, /* of a subchart, which differ */
    /* The size is known, but not what an edit would make of it: the output that was saved from Helm
     * has a CRD that cannot be traced to the chart's text. */
    CT_GAP_UNTRACED,
    /* It is no matter of size: a template prints a CRD that stands in no file that is read. */
    CT_GAP_UNREAD_CRD
} ct_gap_kind;

typedef struct ct_gap {
    ct_unseen unseen;
    ct_gap_kind kind;
} ct_gap;

typedef CT_VEC(ct_gap) ct_gaps;

/* Reads the package into the arena, unless the table `opened` has it already. A chart's files are
 * then sorted and have their roles, even if it has an `error`. For a folder without a Chart.yaml,
 * it reads only the files of helpers. */
ct_package_files *ct_package_open(ct_table *opened, ct_archives *archives, ct_arena *arena,
                                  ct_package_type type, const char *folder);
/* Gives a chart its values, and renders it if the options say so. False if the package has an
 * `error`. What follows needs a package that is loaded. */
bool ct_package_load(ct_package_files *files, ct_chart_options options);

/* What a file is to its package. */
enum {
    CT_FILE_COUNTS = 1 << 0,       /* a change to it changes the packed size */
    CT_FILE_READ = 1 << 1,         /* a template may read it through `.Files` */
    CT_FILE_RENDERED = 1 << 2,     /* and pass it to `tpl` */
    CT_FILE_PROCESSED = 1 << 3,    /* or search or parse its text */
    CT_FILE_NEEDED = 1 << 4,       /* a template names it, and may fail without it */
    CT_FILE_GIVEN_TO_TPL = 1 << 5, /* a template names it, and passes all that it reads to `tpl` */
    /* Once the package is surveyed: it is a template, or under the crds/, of a chart or subchart
       that is ... */
    CT_FILE_SWITCHED_ON = 1 << 6,
    CT_FILE_SWITCHED_OFF = 1 << 7
};

unsigned ct_package_roles(const ct_package_files *files, const char *real_path);

/* The first measurement, as ct_package_measure(), which also finds the package's gaps and the files
 * that count. With `only_for_limit`, the bounds may be wide if Helm's limit is beyond them even so.
 */
void ct_package_survey(ct_package_files *files, bool only_for_limit, ct_package *package);

/* In what follows, `rewritten` may be NULL. It maps real paths to the new content of those files,
 * as a `const ct_str *` whose `ptr` is NULL if the file is gone. */

/* Whether both leave the package's files with the same content. */
bool ct_package_texts_equal(const ct_package_files *files, const ct_table *rewritten,
                            const ct_table *other);
/* Fills `package`, whose strings last as long as `files`. Only the main thread may measure a chart
 * that Helm renders; if Helm fails on the new text, the size is that of the old. */
void ct_package_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package);
/* Adds to a measured chart what it would weigh with its CRDs in other places. */
void ct_package_weigh_moves(const ct_package_files *files, ct_package *package);

/* What its renderer printed when the package was loaded. NULL unless one was run, and for NULL. */
const ct_rendering *ct_package_rendering(const ct_package_files *files);
/* The words of the files that a chart prints from, as in manifest/words.h. */
void ct_package_add_words(const ct_package_files *files, ct_table *words);
/* Adds the words of the keys in its values, which are names of fields, and no secrets. */
void ct_package_add_keys(const ct_package_files *files, ct_table *words);
/* Runs its renderer. False, with its `error` set, if that fails. */
bool ct_package_run(ct_package_files *files, ct_rendering *rendering);
/* Runs the renderer again. Gives why that failed, or NULL. */
const char *ct_package_render(const ct_package_files *files, const ct_table *rewritten,
                              ct_arena *arena, ct_rendering *rendering);

#endif
