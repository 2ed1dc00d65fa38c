#include "package/crd_files.h"

#include "crd/signs.h"
#include "files/file.h"
#include "manifest/objects.h"
#include "manifest/source.h"
#include "package/files.h"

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

static bool is_readable(ct_str bytes, bool is_template) {
    ct_arena scratch = {0};
    ct_source source;
    bool is_sound = ct_source_open_bytes(&source, bytes, is_template);
    for (ct_chunk chunk; is_sound && ct_source_next(&source, &chunk);)
        is_sound = is_readable_document(&scratch, &chunk);
    is_sound &= !source.error;
    ct_source_close(&source);
    ct_arena_free(&scratch);
    return is_sound;
}

static bool may_be_installed(const ct_member *member, unsigned roles) {
    if (member->kinds & CT_CHART_TEMPLATE)
        return !(member->kinds & CT_CHART_CHECKS);
    /* A computed path may name any file, but not a README for its examples. */
    return (member->use == CT_USE_CRDS && ct_is_manifest_name(member->name)) ||
           (roles & CT_FILE_READ && !ct_path_has_extension(member->name, CT_WORDS("md")) &&
            !strstr(member->name, "README"));
}

ct_crd_files ct_crd_files_of(const ct_package_files *files) {
    ct_crd_files found = {0};
    for (size_t i = 0; !files->error.what && i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        unsigned roles = ct_package_roles(files, member->real_path);
        bool is_manifest = ct_is_manifest_name(member->name);
        bool is_hidden = member->name[0] == '.' || strstr(member->name, "/.") ||
                         strstr(member->name, "node_modules/");
        if ((is_manifest && !is_hidden) || !may_be_installed(member, roles) ||
            !shows_crd(member->bytes))
            continue;
        bool is_template = member->kinds & CT_CHART_TEMPLATE || roles & CT_FILE_RENDERED;
        CT_PUSH(files->arena, found,
                (ct_crd_file){member->real_path,
                              is_manifest || is_readable(member->bytes, is_template)});
    }
    return found;
}
