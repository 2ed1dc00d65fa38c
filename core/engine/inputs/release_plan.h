/* What Flux or Argo CD gives Helm for a HelmRelease or an Application. All is in the result's
 * arena. */
#ifndef CT_ENGINE_INPUTS_RELEASE_PLAN_H
#define CT_ENGINE_INPUTS_RELEASE_PLAN_H

#include "engine/result.h"
#include "package/package.h"
#include "usage/releases.h"

typedef struct ct_planned_chart {
    const char *folder;  /* of a chart in the repository; or NULL */
    ct_str name, range;  /* of any other */
    ct_strvec own_files; /* of values, by their paths in the chart; they come before the others */
    ct_chart_release release;
} ct_planned_chart;

typedef struct ct_release_plan {
    CT_VEC(ct_planned_chart) charts;
    const char *why; /* as in ct_release_object, if it cannot be told; it quotes nothing */
} ct_release_plan;

/* `file` is the one on disk that the release comes from. */
ct_release_plan ct_release_plan_of(ct_result *result, const ct_releases *releases,
                                   const ct_node *release, const char *file);

#endif
