/* A kustomization with all that it includes, found without running kustomize. Everything lives in
 * the arena that it was read into. */
#ifndef CT_PACKAGE_KUSTOMIZE_FILES_H
#define CT_PACKAGE_KUSTOMIZE_FILES_H

#include "manifest/kustomization.h"
#include "package/files.h"

/* Among the `kinds` of a member, which are otherwise the ct_listed_kinds under which it is listed.
 */
enum { CT_IS_KUSTOMIZATION = CT_LISTS_UNKNOWN << 1 };

/* An entry of one of the kustomizations, or of a plugin's configuration. */
typedef struct ct_kustomize_entry {
    ct_listed listed;
    ct_place place;
    const char *real; /* of the file or folder that it names; NULL if that is not at hand */
    const char *by;   /* the real path of the kustomization's folder */
    ct_str text;      /* of a patch, a replacement, field specs or a plugin's configuration */
    ct_place start;   /* of that text */
} ct_kustomize_entry;

typedef struct ct_kustomized {
    /* Its members have no `bytes`, and the first is the kustomization. Its `error` is the first
     * entry for which kustomize must not be run: that is remote, missing, a chart or a plugin. */
    ct_package_files files;
    const char *real;    /* of its folder */
    ct_place unreadable; /* its `file` is NULL if all kustomizations and plugins can be read */
    ct_table by_real;    /* from the real path of each member to its index, as a size_t */
    CT_VEC(ct_kustomize_entry) entries;
    bool is_component;
} ct_kustomized;

/* The folder has a kustomization, and may lie in an archive. */
ct_kustomized *ct_kustomized_read(ct_archives *archives, ct_arena *arena, const char *folder,
                                  const char *real);
/* The same, but without what its bases and components list. */
ct_kustomized *ct_kustomized_read_own(ct_archives *archives, ct_arena *arena, const char *folder,
                                      const char *real);
/* NULL if no member has that real path, which may be NULL. */
const ct_member *ct_kustomized_member(const ct_kustomized *k, const char *real);
/* Empty if it cannot be read. */
ct_str ct_kustomized_text(ct_arena *arena, const ct_member *member);

#endif
