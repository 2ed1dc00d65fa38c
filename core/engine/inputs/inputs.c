#include "engine/inputs/inputs.h"

#include "engine/inputs/chart_files.h"
#include "engine/overwrite.h"
#include "engine/unseen.h"
#include "files/git.h"
#include "files/glob.h"
#include "package/unpack.h"
#include "usage/scan.h"

#include <errno.h>

/* Links between folders can multiply the entries without ever forming a loop. */
enum { MOST_REVISITS = 10000 };

/* What holds for all below a folder or in an archive. It is an entry's `data`. */
typedef struct scope {
    const char *link;    /* the first that the walk has followed, or NULL */
    const char *operand; /* of the archive on disk */
    ct_input *container;
    const ct_archive *signed_archive;
    bool in_package;
    bool is_hidden;
    bool verbatim;
} scope;

/* A real file or folder that the walk has come to. */
typedef struct visited {
    size_t index; /* of a file: in `files` */
    ct_input *container;
    bool by_link;
} visited;

typedef struct finder {
    const ct_options *options;
    ct_result *result;
    ct_arena *arena;
    ct_inputs inputs;
    ct_table visited; /* by real paths */
    ct_table ignored;
    ct_chart_files chart_files;
    ct_strvec tops; /* the real paths of the paths */
    size_t revisits;
    const char *working_folder;
    const char *output_folder; /* NULL unless the files are to be copied there */
    bool top_is_linked;
    bool skips_own_output; /* a report that the shell writes into a folder of evidence */
} finder;

static bool is_wanted(const finder *f, const char *name) {
    return f->inputs.needs.purpose == CT_FOR_EVIDENCE || ct_is_manifest_name(name) ||
           (f->inputs.needs.are_a_side && strcmp(ct_path_name(name), "Kustomization") == 0);
}

static const char *relative_of(const ct_walk_entry *entry) {
    return entry->parent ? entry->relative : ct_path_name(entry->path);
}

/* Notes each glob of --exclude that matches. `path` may be NULL. */
static bool flag_excludes(const finder *f, const char *path) {
    const ct_strvec *globs = &f->options->input.exclude;
    bool excludes = false;
    for (size_t i = 0; path && i < globs->len; i++) {
        if (!ct_glob_covers(f->arena, globs->at[i], path))
            continue;
        ct_table_add(&f->result->matched_excludes, f->arena, ct_str_of(globs->at[i]));
        excludes = true;
    }
    return excludes;
}

/* What is left out of NEW must not seem removed to `diff`. So a file also goes by the path that it
 * would have in NEW and, if its side lies elsewhere, by its path in that side. */
static bool is_excluded_from_diff(const finder *f, const ct_walk_entry *entry, bool is_elsewhere) {
    const ct_config *config = f->options->settings->config;
    const ct_strvec *globs = &f->options->input.exclude;
    if (!entry->parent || (!config->exclude.len && !globs->len))
        return false;
    const char *now = ct_path_real(f->arena, f->inputs.needs.new_side);
    const char *twin = now ? ct_path_join(f->arena, now, entry->relative) : NULL;
    return (twin && flag_excludes(f, ct_path_below(twin, f->working_folder))) ||
           (twin && config->folder &&
            ct_globs_cover(f->arena, &config->exclude, ct_path_below(twin, config->folder))) ||
           (is_elsewhere && ct_globs_cover(f->arena, &config->exclude, entry->relative));
}

static bool is_excluded(const finder *f, const ct_walk_entry *entry) {
    const ct_config *config = f->options->settings->config;
    const char *real = entry->real ? entry->real : ct_path_absolute(f->arena, entry->path);
    if (f->inputs.needs.purpose == CT_FOR_DUMPS || (!entry->parent && entry->type != CT_WALK_FILE))
        return false;
    if (ct_strvec_has(f->options->input.left_out, real))
        return true;
    const char *local = ct_path_below(real, f->working_folder);
    /* The configuration's `exclude` is there to quiet `check`, and must not hide a use or a schema.
     */
    if (f->inputs.needs.purpose == CT_FOR_EVIDENCE || f->inputs.needs.serve_as_reference)
        return flag_excludes(f, local ? local : entry->path) ||
               flag_excludes(f, relative_of(entry));
    const char *configured = config->folder ? ct_path_below(real, config->folder) : NULL;
    /* The folders above a side that lies elsewhere, such as a temporary one, must not empty it. */
    bool is_diff = f->inputs.needs.new_side != NULL;
    return flag_excludes(f, local || is_diff ? local : entry->path) ||
           flag_excludes(f, relative_of(entry)) ||
           ct_globs_cover(f->arena, &config->exclude, configured ? configured : local) ||
           (is_diff && is_excluded_from_diff(f, entry, !configured && !local));
}

static bool is_hidden(const finder *f, const ct_walk_entry *entry) {
    const char *name = ct_path_name(entry->path);
    return entry->parent && ((name[0] == '.' && f->inputs.needs.purpose != CT_FOR_EVIDENCE) ||
                             strcmp(name, "node_modules") == 0);
}

static bool is_link(const ct_walk_entry *entry) {
    const char *name =
        entry->parent && entry->real ? ct_path_below(entry->real, entry->parent->real) : NULL;
    return entry->parent && (!name || strcmp(name, ct_path_name(entry->path)) != 0);
}

/* The path for reports: the real one, but for a named link that leaves the working folder. */
static const char *shown_path(const finder *f, const ct_walk_entry *entry, const scope *in) {
    if (!entry->real || (!in->link && !f->top_is_linked))
        return entry->path;
    const char *local = ct_path_below(entry->real, f->working_folder);
    if (local)
        return local;
    return in->link ? entry->real : entry->path;
}

static bool lies_under_a_path(const finder *f, const char *real) {
    for (size_t i = 0; i < f->tops.len; i++)
        if (ct_path_below(real, f->tops.at[i]) || strcmp(real, f->tops.at[i]) == 0)
            return true;
    return false;
}

static ct_input input_of(const finder *f, const ct_walk_entry *entry, const scope *in) {
    const char *path = shown_path(f, entry, in);
    return (ct_input){
        .path = path,
        .route.path = entry->path,
        .route.relative = relative_of(entry),
        .real = entry->real,
        .route.operand = entry->packed || entry->type == CT_WALK_OTHER ? in->operand : path,
        .route.link_out = in->link && !lies_under_a_path(f, entry->real) ? in->link : NULL,
        .text = entry->packed ? &entry->packed->member->bytes : NULL,
        .settings = ct_settings_for(f->options->settings, entry->real),
        .packing.member = entry->packed,
        .packing.container = in->container,
        .packing.signed_archive = in->signed_archive,
        .obstacle = in->signed_archive ? "a .prov file signs its bytes" : NULL,
        .named = !entry->parent && !f->options->input.batch,
        .is_guess = f->inputs.needs.purpose == CT_FOR_EVIDENCE && entry->parent &&
                    !ct_is_manifest_name(entry->path) && !ct_is_evidence_name(entry->path),
        .verbatim = true};
}

/* NULL the first time, when it makes the record. */
static visited *visit_again(finder *f, const ct_walk_entry *entry, visited first) {
    void **slot = ct_table_put(&f->visited, f->arena, ct_str_of(entry->real));
    if (*slot)
        return *slot;
    *slot = CT_COPY(f->arena, first);
    return NULL;
}

static void add_alias(const finder *f, ct_input *input, const char *relative) {
    if (strcmp(input->route.relative, relative) != 0 &&
        !ct_strvec_has(input->route.aliases, relative))
        CT_PUSH(f->arena, input->route.aliases, relative);
}

/* Whether a flag or the configuration takes the file for a record of a cluster or of Helm. */
static bool is_record(const finder *f, const ct_walk_entry *entry) {
    return f->inputs.needs.purpose == CT_FOR_CRDS && !f->inputs.needs.are_a_side &&
           ct_overwrite_is_record(f->options, f->arena, entry->real);
}

/* Whether the user has given a record, or a folder of them, as a PATH. */
static bool is_named_record(const finder *f, const ct_walk_entry *entry) {
    while (entry->parent)
        entry = entry->parent;
    return !f->options->input.batch && is_record(f, entry);
}

/* Whether the command neither edits its inputs, nor shows or advises such an edit. */
static bool spares_inputs(const finder *f) {
    const ct_output_options *output = &f->options->output;
    return (f->inputs.needs.rewrites || f->inputs.needs.removes_crds) && !output->check &&
           output->destination != CT_IN_PLACE && output->destination != CT_TO_DIFF;
}

/* A file is what any of its names makes it: a link in templates/ makes it a template. */
static void add_file(finder *f, const ct_walk_entry *entry, const scope *in) {
    bool verbatim = in->verbatim || (entry->parent && !is_wanted(f, ct_path_name(entry->path)) &&
                                     !ct_chart_files_take(&f->chart_files, entry));
    bool is_read_as_record = is_record(f, entry);
    if (f->inputs.needs.are_objects && verbatim && !in->verbatim && !is_read_as_record &&
        !entry->packed)
        CT_PUSH(f->arena, f->inputs.others, input_of(f, entry, in));
    verbatim |= is_read_as_record && !is_named_record(f, entry);
    if (verbatim && !(f->output_folder && in->in_package && !in->container))
        return;
    const visited *before = visit_again(f, entry, (visited){f->inputs.files.len, NULL, in->link});
    if (before && before->container)
        return;
    if (!before)
        CT_PUSH(f->arena, f->inputs.files, input_of(f, entry, in));
    ct_input *input = &f->inputs.files.at[before ? before->index : f->inputs.files.len - 1];
    if (before && (f->output_folder || f->inputs.needs.keeps_aliases) &&
        (in->link || before->by_link))
        add_alias(f, input, relative_of(entry));
    input->verbatim &= verbatim;
    if (f->inputs.needs.purpose !=
        CT_FOR_EVIDENCE) /* whose reader can tell which files show something */
        ct_overwrite_protect(f->result, entry->real, CT_READ_AS_INPUT);
    if (is_read_as_record && !spares_inputs(f))
        input->obstacle = "it is also read as a record, by --saved or --rendered";
    const ct_archives *archives = f->inputs.archives;
    const char *path = entry->packed || entry->path[0] == '/'
                           ? entry->path
                           : ct_path_join(f->arena, f->working_folder, entry->path);
    bool is_template = ct_package_is_template(archives, f->arena, path);
    bool in_chart = is_template || ct_package_is_in_crds(archives, f->arena, path);
    if (in_chart && !input->roles.is_template)
        input->route.path = entry->path;
    input->roles.is_template |=
        is_template ||
        (input->path != entry->path && ct_package_is_template(archives, f->arena, input->path));
    input->roles.in_chart |= in_chart;
}

static ct_input *add_container(finder *f, const ct_walk_entry *entry, const scope *in) {
    ct_input *container = CT_NEW(f->arena, ct_input);
    const visited *before = visit_again(f, entry, (visited){0, container, in->link});
    if (before && before->container) {
        if (in->link || before->by_link)
            add_alias(f, before->container, relative_of(entry));
        return before->container;
    }
    *container = input_of(f, entry, in);
    container->packing.content = entry->archive;
    CT_PUSH(f->arena, f->inputs.containers, container);
    return container;
}

static bool is_sound(const finder *f, const char *path, const ct_archive *archive) {
    return !archive->error || ct_result_fail_at(f->result, (ct_place){.file = path},
                                                "cannot unpack: %s", archive->error);
}

static ct_walk_step add_archive(finder *f, ct_walk_entry *entry, scope *in) {
    const ct_archive *archive = entry->archive;
    const char *path = shown_path(f, entry, in);
    if (!is_sound(f, path, archive))
        return CT_WALK_NEXT;
    ct_archives_add_path(f->inputs.archives, archive, path);
    ct_overwrite_protect(f->result, entry->real, CT_READ_AS_INPUT);
    if (archive->kind == CT_ARCHIVE_CHART && !in->container)
        in->container = add_container(f, entry, in);
    if (!entry->packed && entry->type != CT_WALK_OTHER)
        in->operand = path;
    bool may_replace =
        !f->inputs.needs.only_lists && f->options->output.destination != CT_TO_STREAM;
    if (!in->signed_archive && may_replace &&
        ct_archive_is_signed(f->inputs.archives, f->arena, archive))
        in->signed_archive = archive;
    return CT_WALK_ENTER;
}

/* A walk opens no archive but a chart's subcharts, so published charts are never touched. */
static bool may_be_archive(const finder *f, const ct_walk_entry *entry, const scope *in) {
    if (in->verbatim)
        return false;
    if (entry->parent)
        return ct_is_packed_subchart(f->inputs.archives, f->arena, entry);
    return !ct_is_manifest_name(entry->path);
}

static void add_package(finder *f, const ct_walk_entry *folder, const scope *in,
                        ct_package_type type) {
    const char *marker = ct_path_join(f->arena, folder->real, ct_package_marker(type));
    const char *path = shown_path(f, folder, in);
    ct_input_package *package = CT_COPY(
        f->arena, (ct_input_package){.type = type,
                                     .folder = path,
                                     .operand = folder->packed ? in->operand : path,
                                     .archive = folder->packed ? folder->packed->archive : NULL,
                                     .named = !folder->parent,
                                     .is_signed = in->signed_archive != NULL,
                                     .settings = ct_settings_for(f->options->settings, marker)});
    CT_PUSH(f->arena, f->inputs.packages, package);
}

/* What an earlier run wrote is no input, and a link that leads back up is a loop. */
static bool is_skipped_folder(const finder *f, const ct_walk_entry *folder) {
    return ct_path_below(folder->parent->real, folder->real) || ct_walk_is_loop(folder) ||
           strcmp(ct_path_name(folder->path), ".git") == 0 ||
           (f->output_folder && strcmp(folder->real, f->output_folder) == 0);
}

static bool may_revisit(finder *f, const ct_walk_entry *folder) {
    if (++f->revisits == MOST_REVISITS + 1)
        ct_result_fail_at(f->result, (ct_place){.file = folder->path},
                          "links lead into folders more often than the limit of 10,000 times");
    return f->revisits <= MOST_REVISITS;
}

/* Those below `folder` that the .gitmodules in `root` names. */
static void add_missing_submodules(finder *f, const ct_walk_entry *folder, const char *root) {
    ct_strvec missing = ct_git_missing_submodules(f->arena, root);
    for (size_t i = 0; i < missing.len; i++) {
        const char *real = ct_path_join(f->arena, root, missing.at[i]);
        const char *below = ct_path_below(real, folder->real);
        if (!below && strcmp(real, folder->real) != 0)
            continue;
        ct_walk_entry entry = *folder;
        if (below)
            entry = (ct_walk_entry){.parent = folder,
                                    .path = ct_path_join(f->arena, folder->path, below),
                                    .relative = ct_path_join(f->arena, folder->relative, below),
                                    .real = real,
                                    .type = CT_WALK_FOLDER};
        if (!is_excluded(f, &entry))
            CT_PUSH(f->arena, f->inputs.files,
                    (ct_input){.path = entry.path, .is_missing_submodule = true});
    }
}

/* A walk may start anywhere below the top of a repository. */
static void find_missing_submodules(finder *f, const ct_walk_entry *folder) {
    /* `git archive` writes no other empty folder, and may leave .gitmodules out. */
    if (folder->packed && !folder->packed->children.len)
        CT_PUSH(f->arena, f->inputs.files,
                (ct_input){.path = folder->path, .is_missing_submodule = true});
    if (folder->packed)
        return;
    const char *root = folder->real;
    add_missing_submodules(f, folder, root);
    while (!folder->parent && strcmp(root = ct_path_folder(f->arena, root), "/") != 0)
        add_missing_submodules(f, folder, root);
}

static ct_walk_step add_folder(finder *f, ct_walk_entry *folder, scope *in) {
    if (folder->parent && is_skipped_folder(f, folder))
        return CT_WALK_NEXT;
    if (in->verbatim)
        return in->link && !may_revisit(f, folder) ? CT_WALK_NEXT : CT_WALK_ENTER;
    const visited *before = visit_again(f, folder, (visited){.by_link = in->link});
    /* By another name, the same files may be a chart's templates, or need a second copy. */
    if (before && (!(in->link || before->by_link) || !may_revisit(f, folder)))
        return CT_WALK_NEXT;
    if (f->options->input.obeys_git && f->inputs.needs.purpose == CT_FOR_CRDS && !in->link &&
        !folder->packed &&
        (!folder->parent || ct_file_exists(ct_path_join(f->arena, folder->path, ".git"))))
        ct_git_add_ignored(&f->ignored, f->arena, folder->path);
    ct_table_add(&f->inputs.plain_folders, f->arena, ct_str_of(folder->real));
    if (f->inputs.needs.purpose == CT_FOR_EVIDENCE)
        find_missing_submodules(f, folder);
    if (in->in_package || f->inputs.needs.purpose != CT_FOR_CRDS)
        return CT_WALK_ENTER;
    ct_package_type type = CT_PACKAGE_HELM;
    bool is_package = ct_package_detect(f->inputs.archives, f->arena, folder->path, &type);
    if (is_package || !folder->parent)
        ct_chart_files_enter(&f->chart_files, folder);
    if (!is_package)
        return CT_WALK_ENTER;
    in->in_package = true;
    if (!before)
        add_package(f, folder, in, type);
    return CT_WALK_ENTER;
}

static bool is_ignored(finder *f, const ct_walk_entry *entry) {
    if (!f->ignored.len || !ct_table_get(&f->ignored, ct_str_of(entry->path)))
        return false;
    if (entry->type == CT_WALK_FOLDER || is_wanted(f, entry->path) ||
        ct_is_packed_subchart(f->inputs.archives, f->arena, entry))
        CT_PUSH(f->arena, f->inputs.ignored, entry->path);
    return true;
}

static void cannot_read(const finder *f, const char *path, int error) {
    ct_result_fail_at(f->result, (ct_place){.file = path}, "cannot read: %s",
                      ct_file_strerror(error));
}

/* A fresh clone may have links to what a build will make. Where the files are to be copied or
 * compared, none may be missing. The reader of evidence finds out for itself what it cannot open.
 */
static void report_unreadable(finder *f, const ct_walk_entry *entry) {
    if (entry->parent && entry->type != CT_WALK_FOLDER && !is_wanted(f, entry->path))
        return;
    bool is_copied = f->output_folder || f->options->output.destination == CT_TO_STREAM;
    if (entry->parent && f->inputs.needs.purpose == CT_FOR_EVIDENCE)
        CT_PUSH(f->arena, f->inputs.files, (ct_input){.path = entry->path});
    else if (entry->parent && entry->error == ENOENT && !is_copied &&
             f->inputs.needs.purpose == CT_FOR_CRDS && !f->inputs.needs.are_a_side)
        ct_unseen_record(f->result, CT_UNSEEN_CRDS, (ct_place){.file = entry->path},
                         "this link leads nowhere, so a CRD may be missing");
    else
        cannot_read(f, entry->path, entry->error);
}

static void add_kustomization(finder *f, const ct_walk_entry *folder, const scope *in) {
    const ct_walk_entry *top = folder;
    while (top->parent)
        top = top->parent;
    ct_input_kustomization one = {shown_path(f, folder, in), folder->real, folder->relative,
                                  .named = !folder->parent};
    for (const char *const *name = ct_kustomization_names; folder->parent && *name; name++)
        one.is_in_named |=
            ct_archives_exists(f->inputs.archives, ct_path_join(f->arena, top->path, *name));
    if (ct_table_add(&f->visited, f->arena, ct_str_printf(f->arena, "%s\n", one.real)))
        CT_PUSH(f->arena, f->inputs.kustomizations, CT_COPY(f->arena, one));
}

static void add_pipe(finder *f, const char *path);

static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    finder *f = context;
    ct_tell_progress(f->options, CT_PROGRESS_DONE, 1);
    scope *in = CT_NEW(f->arena, scope);
    *in = entry->data ? *(scope *)entry->data : *in;
    entry->data = in;
    bool is_kustomization = entry->parent && ct_is_kustomization_name(ct_path_name(entry->path));
    if (is_kustomization)
        *ct_table_put(&f->inputs.plain_folders, f->arena, ct_str_of(entry->parent->real)) = NULL;
    in->is_hidden |= is_hidden(f, entry);
    if (is_excluded(f, entry)) {
        in->verbatim = true;
        ct_table_add(&f->inputs.excluded, f->arena, ct_str_of(ct_or_empty(entry->real)));
    }
    if (!in->verbatim && in->is_hidden && !ct_chart_files_lead(&f->chart_files, entry)) {
        in->verbatim = true;
        if (f->inputs.needs.are_objects && entry->real && !entry->packed &&
            !ct_table_get(&f->ignored, ct_str_of(entry->path)))
            CT_PUSH(f->arena, f->inputs.others, input_of(f, entry, in));
    }
    if ((in->verbatim && !(f->output_folder && in->in_package)) || is_ignored(f, entry))
        return CT_WALK_NEXT;
    if (entry->error) {
        report_unreadable(f, entry);
        return CT_WALK_NEXT;
    }
    if (entry->type == CT_WALK_OTHER) {
        if (!entry->parent)
            add_pipe(f, entry->path);
        return CT_WALK_NEXT;
    }
    if (is_kustomization && entry->type == CT_WALK_FILE && !in->in_package)
        add_kustomization(f, entry->parent, in);
    if (!in->link && is_link(entry))
        in->link = entry->path;
    if (entry->type == CT_WALK_FOLDER && !entry->parent)
        entry->archive = ct_unpack_layout(f->inputs.archives, entry);
    else if (entry->type == CT_WALK_FILE && may_be_archive(f, entry, in))
        entry->archive = ct_unpack_file(f->inputs.archives, entry);
    if (entry->archive)
        return add_archive(f, entry, in);
    if (entry->type == CT_WALK_FOLDER)
        return add_folder(f, entry, in);
    if (f->skips_own_output && entry->parent && !entry->packed &&
        ct_file_is_our_output(entry->path))
        return CT_WALK_NEXT;
    if (!entry->parent && !in->verbatim && ct_is_archive_name(entry->path))
        is_sound(f, entry->path, &(ct_archive){.error = "it is neither a tar nor gzipped"});
    else
        add_file(f, entry, in);
    return CT_WALK_NEXT;
}

/* Only its first bytes tell whether a pipe holds an archive, so it is read here. */
static void add_pipe(finder *f, const char *path) {
    const ct_input_options *options = &f->options->input;
    const ct_str *given = strcmp(path, "-") == 0 ? options->text : NULL;
    ct_buf bytes = {0};
    int error = 0;
    if (given)
        ct_buf_add(&bytes, *given);
    else if (f->inputs.needs.purpose != CT_FOR_CRDS ||
             f->options->output.destination != CT_IN_PLACE)
        error = ct_file_read(path, &bytes);
    if (error) {
        cannot_read(f, path, error);
    } else if (ct_tar_starts(ct_buf_str(&bytes))) {
        ct_walk_entry top = {.path = path,
                             .relative = "",
                             .real = path,
                             .type = CT_WALK_OTHER,
                             .archive = ct_unpack_buffer(f->inputs.archives, path, &bytes),
                             .data = CT_NEW(f->arena, scope)};
        if (add_archive(f, &top, top.data) == CT_WALK_ENTER)
            ct_walk_archive(f->arena, &top, visit, f);
    } else {
        ct_str *text = CT_NEW(f->arena, ct_str);
        *text = ct_archives_keep(f->inputs.archives, &bytes);
        CT_PUSH(f->arena, f->inputs.files,
                (ct_input){.path = path,
                           .route.path = path,
                           .route.relative = ct_path_name(path),
                           .text = text,
                           .settings = f->options->settings,
                           .named = !options->batch,
                           .roles.is_template = given && options->text_is_template});
    }
    ct_buf_free(&bytes);
}

static void add_path(finder *f, const char *path) {
    const char *real = ct_path_real(f->arena, path);
    f->top_is_linked = real && strcmp(real, ct_path_absolute(f->arena, path)) != 0;
    if (strcmp(path, "-") == 0)
        add_pipe(f, path);
    else
        ct_walk(f->inputs.archives, f->arena, path, visit, f);
}

ct_inputs ct_inputs_find(const ct_options *options, ct_result *result, ct_strvec paths,
                         ct_input_needs needs) {
    ct_arena *arena = &result->arena;
    const char *output = options->output.folder;
    const char *working = ct_path_real(arena, ".");
    finder f = {.options = options,
                .result = result,
                .arena = arena,
                .inputs = {.needs = needs, .archives = &result->archives},
                .chart_files = {.result = result,
                                .records_unseen = !options->input.render && !needs.are_a_side &&
                                                  !needs.are_objects},
                .working_folder = working ? working : "/",
                .output_folder = output && needs.purpose == CT_FOR_CRDS
                                     ? ct_path_once_made(arena, output)
                                     : NULL};
    f.skips_own_output = needs.purpose == CT_FOR_EVIDENCE && ct_output_goes_to_file();
    for (size_t i = 0; i < paths.len; i++) {
        const char *real = ct_path_real(arena, paths.at[i]);
        if (real)
            CT_PUSH(arena, f.tops, real);
    }
    if (paths.len)
        ct_tell_progress(options, CT_STEP_WALK, 0);
    for (size_t i = 0; i < paths.len; i++)
        add_path(&f, paths.at[i]);
    return f.inputs;
}

bool ct_inputs_exclude(const ct_inputs *inputs, ct_arena *scratch, const char *real) {
    for (; inputs->excluded.len && strlen(real) > 1; real = ct_path_folder(scratch, real))
        if (ct_table_get(&inputs->excluded, ct_str_of(real)))
            return true;
    return false;
}
