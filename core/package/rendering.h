/* The documents that a package prints, guessed from its templates or rendered by a program.
 * Results live in the arena given, and may point into the text given. */
#ifndef CT_PACKAGE_RENDERING_H
#define CT_PACKAGE_RENDERING_H

#include "base/str.h"
#include "base/table.h"

struct ct_package_files;

typedef struct ct_rendered {
    ct_str source;                    /* "CHART/templates/FILE" */
    ct_str text;                      /* one document, trimmed */
    const struct ct_member *template; /* the file that `source` names, or NULL */
} ct_rendered;

typedef CT_VEC(ct_rendered) ct_rendering;

/* A program that renders a package. For the main thread only. */
typedef struct ct_renderer {
    const char *name, *command; /* for messages, as "Helm" and "helm template" */
    /* Renders the package as it would be with the `rewritten` files, which may be NULL. It gives
     * why it failed in our own words, since the program's may quote secrets; on success `what` is
     * NULL. */
    ct_unseen (*run)(const struct ct_package_files *files, const ct_table *rewritten,
                     ct_arena *arena, ct_rendering *rendering);
    /* The shell command with which the user can render the package, and read the program's message.
     */
    const char *(*command_for)(const struct ct_package_files *files, ct_arena *arena);
} ct_renderer;

/* Takes the next document off `rest`. It may be empty. */
ct_str ct_rendering_cut(ct_str *rest);
/* Adds each of the documents in `printed.text`. */
void ct_rendering_add(ct_rendering *rendering, ct_arena *arena, ct_rendered printed);
/* Leaves out what `--include-crds` printed, which is no part of a release's manifest. */
ct_rendering ct_rendering_read(ct_arena *arena, ct_str output);
int64_t ct_rendering_bytes(ct_rendering rendering);

#endif
