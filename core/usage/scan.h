/* Finds evidence of use in manifests and in text. */
#ifndef CT_USAGE_SCAN_H
#define CT_USAGE_SCAN_H

#include "manifest/kustomization.h"
#include "manifest/read.h"
#include "usage/blind_spots.h"

/* A document of the evidence, while it is searched. */
typedef struct ct_scan {
    ct_usage *usage;
    const ct_tree *tree;
    ct_use_site site; /* a manifest that a string holds has that string's place, and no locator */
    size_t strings;   /* how many strings deep it lies */
    ct_kept_document *kept; /* may be NULL; gets its `file` if the document is to be kept */
    bool is_printed;        /* by Helm or kustomize */
} ct_scan;

static inline ct_place ct_scan_place(const ct_scan *scan, const ct_node *node) {
    return ct_use_place(scan->site, node);
}

/* Finds `apiVersion` and `kind` pairs at any depth, and in the text of strings. */
void ct_usage_scan_tree(const ct_scan *scan);
/* Adds the versions that an object's managedFields name. False unless it has such entries and a
 * custom kind. */
bool ct_usage_scan_managers(const ct_scan *scan, const ct_node *object);
/* As ct_usage_scan_tree(), in text that is not YAML yet. `start` is the place of its first line; if
 * `lines_count`, its other lines follow that one in the file. */
void ct_usage_scan_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count);

/* Finds the typed models that a program in KCL or Python uses, and the maps that spell out their
 * type. True if it can make no other kind. */
bool ct_usage_scan_program(ct_usage *usage, ct_str text, const char *file, bool is_python);

/* Finds the fields that the document uses. Unlike the above, it takes a tree with an error too. */
void ct_usage_scan_fields(const ct_scan *scan);
/* Calls ct_usage_hide() for each kind that the text names. */
void ct_usage_hide_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count,
                        const char *what);
/* Hides the fields of the kinds that a command or a ytt overlay changes in a file's text. */
void ct_usage_hide_changed(ct_usage *usage, ct_str text, ct_place place);
/* Whether a command in the text installs a chart, or applies what is not at hand. */
bool ct_script_installs(ct_str text);

/* The text of a string. One in base64, as in a Secret's `data`, is decoded into the
 * arena, since a controller may apply the manifests in it. */
ct_str ct_usage_string(ct_arena *arena, const ct_node *node);
/* A noun phrase for what in a script or a string stands for objects that cannot be read; or NULL.
 */
const char *ct_usage_obstacle_in(ct_str text);
/* What a reference means if it leaves them out: by its key, and by its object's apiVersion. */
ct_str ct_referred_kind(ct_str key); /* may be empty */
ct_str ct_referred_group(ct_str own);
/* Adds a use or, if the group or the kind is computed, a blind spot. */
void ct_usage_add_pair(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place, bool sure);

/* These find what stands for objects that lie elsewhere, and add references or blind spots: for a
 * document's root, for an object or any other map at any depth, and for a pair in text. */
void ct_usage_scan_root(const ct_scan *scan, const ct_node *root);
void ct_usage_scan_installer(const ct_scan *scan, const ct_node *object);
void ct_usage_scan_setting(const ct_scan *scan, const ct_node *map);
/* As ct_usage_scan_text(), for the text of a kustomize patch. */
void ct_usage_scan_patch(ct_usage *usage, ct_str text, ct_place start, bool lines_count);
void ct_usage_note_installer(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place);

/* ends with NULL */
bool ct_is_kustomization_name(const char *name);
bool ct_is_remote_base(ct_str entry);
/* The objects that this patch, replacement or field spec changes, or NULL if it is none. Flux and
 * Argo CD take patches in the same form. */
const ct_node *ct_kustomize_target(const ct_node *map);
/* Whether a `sourceRef` of Flux's is to the repository that holds it. */
bool ct_is_own_flux_source(const ct_node *source);
/* Whether the source of an Application in that file names a git remote of the working tree, or that
 * has none. */
bool ct_is_own_argo_source(ct_arena *arena, const char *file, const ct_node *source);
/* A name in a kustomize selector is a regular expression. Empty stands for any. */
ct_str ct_selected_name(const ct_node *node);

#define CT_FLUX_KUSTOMIZE_API "kustomize.toolkit.fluxcd.io/v"
#define CT_ARGO_API "argoproj.io/"

/* Whether the text may hold an object by which Flux or Argo CD has kustomize change others. */
static inline bool ct_may_have_kustomized(ct_str text) {
    return ct_str_has(text, CT_FLUX_KUSTOMIZE_API) ||
           (ct_str_has(text, "patches") && ct_str_has(text, CT_ARGO_API));
}

#endif
