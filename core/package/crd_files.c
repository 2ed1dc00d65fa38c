#include "package/crd_files.h"

#include "crd/signs.h"
#include "files/file.h"
#include "manifest/objects.h"
#include "manifest/source.h"
#include "manifest/tokens.h"
#include "package/reads.h"

typedef struct finder {
    ct_arena *arena, *scratch;
    ct_crd_files found;
} finder;

/* The lines that give the kind of a CRD, or of one of Crossplane's definitions. A mention within a
 * line, as in a call of `lookup`, is not one. */
static size_t count_kinds(ct_str text) {
    size_t count = 0;
    while (text.len) {
        ct_str line = ct_str_trim(ct_str_cut(&text, '\n'));
        count += (ct_str_starts(line, "kind:") || ct_str_has(line, "\"kind\":")) &&
                 (ct_crd_kind_shows_in(line) || ct_definition_kind_shows_in(line));
    }
    return count;
}

static bool shows_crd(ct_str text) {
    return ct_str_has(text, "openAPIV3Schema") ||
           (ct_str_has(text, "ResourceDefinition") && ct_str_has(text, "apiextensions.") &&
            count_kinds(text));
}

/* Two helpers that each hold a CRD, with no `---` between them, would be read as one object. */
static bool is_readable_document(ct_arena *scratch, const ct_chunk *chunk) {
    const ct_tree *tree = ct_tree_read(scratch, chunk->text, chunk->syntax);
    if (!shows_crd(chunk->text))
        return !tree->error || chunk->syntax == CT_SYNTAX_TEMPLATE;
    size_t objects = tree->error ? 0 : ct_objects_find(scratch, tree->root).list.len;
    return objects && objects >= count_kinds(chunk->text) &&
           ct_str_has(chunk->text, "openAPIV3Schema");
}

static bool is_readable(ct_arena *scratch, ct_str bytes, bool is_template) {
    ct_source source;
    bool is_sound = ct_source_open_bytes(&source, bytes, is_template);
    for (ct_chunk chunk; is_sound && ct_source_next(&source, &chunk);)
        is_sound = is_readable_document(scratch, &chunk);
    is_sound &= !source.error;
    ct_source_close(&source);
    return is_sound;
}

static void consider(finder *f, const ct_member *member, bool is_template) {
    bool is_manifest = ct_is_manifest_name(member->name);
    bool is_hidden = member->name[0] == '.' || strstr(member->name, "/.") ||
                     strstr(member->name, "node_modules/");
    if ((is_manifest && !is_hidden) || member->is_unpacked || !shows_crd(member->bytes))
        return;
    CT_PUSH(f->arena, f->found,
            (ct_crd_file){ct_arena_copy(f->arena, ct_str_of(member->real_path)),
                          is_manifest || is_readable(f->scratch, member->bytes, is_template)});
}

static void consider_scope(finder *f, const ct_package_files *files, const ct_chart_scope *scope) {
    for (size_t i = 0; i < scope->templates.len; i++)
        if (!ct_str_ends(ct_str_of(scope->templates.at[i]->name), "NOTES.txt"))
            consider(f, scope->templates.at[i], true);
    for (size_t i = 0; i < scope->files.len; i++) {
        const ct_member *file = scope->files.at[i];
        unsigned roles = ct_package_roles(files, file->real_path);
        bool is_installed = ct_str_starts(ct_chart_name_in(scope, file), "crds/") &&
                            ct_is_manifest_name(file->name);
        /* A computed path may name any file, but not a README for its examples. */
        if (is_installed || (roles & CT_FILE_READ && !ct_path_has_extension(file->name, "md") &&
                             !ct_str_has(ct_str_of(file->name), "README")))
            consider(f, file, roles & CT_FILE_RENDERED);
    }
}

ct_crd_files ct_crd_files_of(ct_archives *archives, ct_arena *arena, const char *folder) {
    ct_arena scratch = {0};
    finder f = {.arena = arena, .scratch = &scratch};
    ct_chart_options options = {.kube_version = "1.34.0"};
    ct_package_files files = {.arena = &scratch,
                              .archives = archives,
                              .type = CT_PACKAGE_HELM,
                              .folder = folder,
                              .place = {.file = folder},
                              .options = &options};
    if (ct_chart_load(&files, &options.values)) {
        ct_chart_find_roles(&files);
        for (size_t i = 0; i < files.chart->scopes.len; i++)
            consider_scope(&f, &files, files.chart->scopes.at[i]);
    }
    ct_arena_free(&scratch);
    return f.found;
}

/* Whether the template names the file, and gives to `tpl` every text that it gets. */
static bool gives_to_tpl(ct_arena *scratch, ct_str template, ct_str name) {
    ct_texts actions = ct_actions_in(scratch, template);
    bool is_named = false;
    bool is_given = false;
    for (size_t i = 0; i < actions.len; i++) {
        ct_read read = ct_read_of(scratch, actions.at[i]);
        bool gets_text = read.kind == CT_READS_FILE || read.kind == CT_READS_COMPUTED;
        if (gets_text && !ct_action_calls(actions.at[i], "tpl"))
            return false;
        is_given |= gets_text;
        is_named |= read.kind != CT_READS_COMPUTED && ct_read_matches(read, name);
    }
    return is_named && is_given;
}

static bool scope_gives_to_tpl(const ct_chart_scope *scope, const ct_member *file) {
    ct_arena scratch = {0};
    bool gives = false;
    for (size_t i = 0; !gives && i < scope->templates.len; i++)
        gives =
            ct_str_has(scope->templates.at[i]->bytes, "Files") &&
            gives_to_tpl(&scratch, scope->templates.at[i]->bytes, ct_chart_name_in(scope, file));
    ct_arena_free(&scratch);
    return gives;
}

bool ct_package_gives_to_tpl(const ct_package_files *files, const char *real) {
    unsigned roles = ct_package_roles(files, real);
    if (!(roles & CT_FILE_RENDERED) || roles & CT_FILE_PROCESSED)
        return false;
    for (size_t i = 0; i < files->chart->scopes.len; i++) {
        const ct_chart_scope *scope = files->chart->scopes.at[i];
        for (size_t j = 0; j < scope->files.len; j++)
            if (strcmp(scope->files.at[j]->real_path, real) == 0 &&
                scope_gives_to_tpl(scope, scope->files.at[j]))
                return true;
    }
    return false;
}

bool ct_package_switches_off(const ct_package_files *files, const char *real) {
    bool is_off = false;
    for (size_t i = 0; files->chart && i < files->chart->run_order.len; i++) {
        ct_chart_template template = files->chart->run_order.at[i];
        if (strcmp(template.member->real_path, real) != 0)
            continue;
        if (template.scope->enabled)
            return false;
        is_off = true;
    }
    return is_off;
}
