/* What a kustomization lists. This is the one reader of its keys, and it opens no file. */
#ifndef CT_MANIFEST_KUSTOMIZATION_H
#define CT_MANIFEST_KUSTOMIZATION_H

#include "manifest/node.h"

/* Each is a bit, so that a set of them is an `unsigned`. */
typedef enum ct_listed_kind {
    CT_LISTS_PART = 1 << 0, /* a resource, a base or a component */
    CT_LISTS_PATCH = 1 << 1,
    CT_LISTS_REPLACEMENT = 1 << 2,
    CT_LISTS_TRANSFORMER = 1 << 3, /* these three give the configurations of plugins */
    CT_LISTS_GENERATOR = 1 << 4,
    CT_LISTS_VALIDATOR = 1 << 5,
    CT_LISTS_FIELD_SPECS = 1 << 6,
    CT_LISTS_SCHEMA = 1 << 7,    /* for kustomize's own use, under `crds` or `openapi` */
    CT_LISTS_DATA = 1 << 8,      /* for a ConfigMap or a Secret: a whole file */
    CT_LISTS_VARIABLES = 1 << 9, /* and a file of NAME=VALUE */
    CT_LISTS_CHART = 1 << 10,
    CT_LISTS_IMAGE = 1 << 11,
    CT_LISTS_LABELS = 1 << 12,
    CT_LISTS_CONFIGURATION = 1 << 13, /* of a plugin; the node is its root */
    CT_LISTS_SETTING = 1 << 14, /* the node is the entry of any other key, such as `namespace` */
    CT_LISTS_UNKNOWN = 1 << 15  /* or of one that kustomize 5 does not have */
} ct_listed_kind;

enum { CT_LISTS_PLUGIN = CT_LISTS_TRANSFORMER | CT_LISTS_GENERATOR | CT_LISTS_VALIDATOR };

typedef struct ct_listed {
    ct_listed_kind kind;
    const ct_node *node; /* the item of its list */
    ct_str path;         /* of the file or folder that it names, as it is written; or empty */
    const ct_node *text; /* the string that holds its content in place of a file; or NULL */
} ct_listed;

typedef CT_VEC(ct_listed) ct_listing;

/* In the order of the file. */
ct_listing ct_kustomization_list(ct_arena *arena, const ct_node *root);
/* The same for the configuration of one of kustomize's own plugins, which is its first item. */
ct_listing ct_kustomize_plugin_list(ct_arena *arena, const ct_node *root);
/* As ct_node_get(), but kustomize does not mind the case of its own keys. */
const ct_node *ct_kustomize_get(const ct_node *map, const char *key);
bool ct_kustomization_is_component(const ct_node *root);

extern const char *const ct_kustomization_names[]; /* ends with NULL */
bool ct_is_kustomization_name(const char *name);
/* Whether some version of kustomize may take the entry for a URL or a git repository. */
bool ct_is_remote_base(ct_str entry);
bool ct_listed_is_component(ct_listed listed);

#endif
