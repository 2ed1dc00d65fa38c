/* Under --render: the Flux HelmReleases and Argo CD Applications of the evidence, and all that
 * decides their values. A first reading of the evidence gathers them, their charts are rendered,
 * and a second reading asks which of them stay unseen. */
#ifndef CT_USAGE_RELEASES_H
#define CT_USAGE_RELEASES_H

#include "manifest/node.h"

/* A release, or an object that one may refer to. */
typedef struct ct_release_object {
    const ct_node *node;
    const char *file;
    const char *key; /* by which the second reading finds it; NULL unless it is a release */
    bool is_shown;   /* its charts have been rendered */
    const char *why; /* if not, a clause that follows its kind, as "whose chart is not at hand" */
    const char *advice; /* may be NULL */
} ct_release_object;

/* What an edit of kustomize's may change. An empty part stands for any. */
typedef struct ct_release_edit {
    ct_str kind, name;
    ct_str text; /* of a patch without a target, which names its object itself */
} ct_release_edit;

typedef struct ct_releases {
    bool is_gathering;
    CT_VEC(ct_release_object *) objects;
    ct_table by_key;
    CT_VEC(ct_release_edit) edits;
} ct_releases;

struct ct_scan;

bool ct_is_release(const ct_node *object);
ct_str ct_release_key(const struct ct_scan *scan, const ct_node *release);
/* For the first reading, of any map at any depth. */
void ct_releases_gather(const struct ct_scan *scan, const ct_node *map);
/* What the first reading made of the object, or NULL. */
const ct_release_object *ct_releases_find(const struct ct_scan *scan, const ct_node *object);
bool ct_releases_may_edit(const ct_releases *releases, const ct_node *object);

static inline ct_str ct_release_name(const ct_node *object) {
    return ct_node_string(CT_GET(CT_GET(object, "metadata"), "name"));
}

#endif
