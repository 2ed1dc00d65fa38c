/* How many objects each resource has, from saved output of `kubectl get --raw /metrics`. */
#ifndef CT_USAGE_METRICS_H
#define CT_USAGE_METRICS_H

#include "base/table.h"

enum { CT_COUNT_UNKNOWN = -1 };

typedef struct ct_object_count {
    int64_t objects; /* or CT_COUNT_UNKNOWN */
    ct_place place;  /* its `line` is 0 if the file has none for the resource */
    ct_str name;     /* of the resource, as `plural.group` */
} ct_object_count;

typedef struct ct_metrics_file {
    const char *path;
    ct_table counts; /* by their names */
    /* The counts of resources of API groups that may have objects. One of 0 is among them if the
     * server has created an object, since counts lag by minutes. */
    CT_VEC(const ct_object_count *) remarks;
} ct_metrics_file;

/* One file for each API server, of one cluster or of several. */
typedef CT_VEC(ct_metrics_file) ct_metrics;

/* Whether the text starts as Prometheus's text format does, or has a line that counts objects. */
bool ct_is_metrics(ct_str text);
/* Whether the text is what kubectl, Helm, kustomize or curl prints when it has no answer to save.
 */
bool ct_is_error_output(ct_str text);
/* False if the text counts no objects, and so is not an API server's. */
bool ct_metrics_add(ct_arena *arena, ct_metrics *metrics, const char *path, ct_str text);
/* The highest count of the CRD with that name. It is 0 only if every file says so, or if there is
 * no file. */
ct_object_count ct_metrics_count(const ct_metrics *metrics, ct_str name);

#endif
