/* The folder that `vendor` keeps. Its own files open with a mark, and it touches no others. New
 * files wait in a hidden folder within it, and replace the earlier ones together or not at all. */
#ifndef CT_ENGINE_COMMANDS_VENDOR_FOLDER_H
#define CT_ENGINE_COMMANDS_VENDOR_FOLDER_H

#include "engine/result.h"

#include <signal.h>

#define CT_VENDOR_MARK                                                                             \
    "# Written by `crdtrim vendor`. Do not edit: the next run replaces or removes this file.\n"
#define CT_VENDOR_KUSTOMIZATION "kustomization.yaml"

typedef struct ct_vendor_file {
    const char *name;
    uint64_t hash; /* of its text */
    bool has_changed, is_new;
    bool is_foreign; /* a file of that name is there, and lacks the mark */
    int error;       /* of writing it */
} ct_vendor_file;

typedef struct ct_vendor_folder {
    const char *path;
    const char *stage;            /* NULL under --check */
    ct_strvec made;               /* the folders that were made for it, the innermost first */
    CT_VEC(ct_vendor_file) files; /* what it is to hold */
    ct_strvec obsolete;           /* the names of the earlier files that are to go */
    sigset_t signals;
} ct_vendor_folder;

/* False, having recorded a problem. Close it either way: until then, an interrupt waits. */
bool ct_vendor_folder_open(ct_vendor_folder *folder, ct_result *result,
                           const ct_output_options *output);
void ct_vendor_folder_close(ct_vendor_folder *folder, ct_arena *arena);

/* Compares a text with the earlier file, and stages it if they differ. On any thread. */
ct_vendor_file ct_vendor_folder_stage(const ct_vendor_folder *folder, ct_arena *keep,
                                      ct_arena *scratch, const char *name, ct_str text);
/* Once `files` has the CRDs: adds the kustomization, finds what is obsolete, and reports what is in
 * the way. Gives how many files are to change. */
size_t ct_vendor_folder_complete(ct_vendor_folder *folder, ct_result *result);
/* Under --check: reports how the folder differs from what it is to hold. */
void ct_vendor_folder_report_stale(const ct_vendor_folder *folder, ct_result *result);
/* Fills the stage's folder `old` with the earlier files that are to change or go, and `new` with
 * those that are to come. False, having recorded a problem. */
bool ct_vendor_folder_prepare(const ct_vendor_folder *folder, ct_result *result);
/* Whether any earlier CRD is to change or go. */
bool ct_vendor_folder_replaces_crds(const ct_vendor_folder *folder);
/* False, having recorded a problem and put the earlier files back. */
bool ct_vendor_folder_commit(const ct_vendor_folder *folder, ct_result *result);

#endif
