#include "package/chart_folder.h"

#include "manifest/source.h"

ct_str ct_chart_bytes(const ct_member *member, const ct_table *rewritten) {
    ct_str bytes = ct_member_bytes(member, rewritten);
    ct_str_take(&bytes, ct_encoding_bom(CT_UTF8_BOM).ptr);
    return bytes;
}

ct_str ct_chart_text(ct_arena *arena, const ct_member *member) {
    ct_str bytes = ct_chart_bytes(member, NULL);
    return memchr(bytes.ptr, '\0', bytes.len) ? bytes : ct_with_line_feeds(arena, bytes);
}

const ct_member *ct_chart_member(const ct_chart_folder *folder, const char *name) {
    return ct_table_get(&folder->by_name, ct_str_of(name));
}

const ct_script *ct_chart_script(ct_arena *arena, const ct_member *template,
                                 const ct_table *rewritten) {
    ct_str source = ct_chart_bytes(template, rewritten);
    bool is_parsed = source.ptr == template->text.ptr && source.len == template->text.len;
    const ct_script *script =
        is_parsed ? template->script : ct_script_parse(arena, template, source);
    return script->is_whole ? script : NULL;
}

static void add_template(ct_package_files *files, ct_chart_folder *folder, ct_member *member) {
    bool is_helper = ct_path_name(member->name)[0] == '_';
    bool is_notes = ct_str_ends(member->own_name, "NOTES.txt");
    member->text = ct_chart_text(files->arena, member);
    member->actions = ct_actions_in(files->arena, member->text);
    member->script = ct_script_parse(files->arena, member, member->text);
    ct_helpers_add_defined(files->helpers, files->arena, member->script);
    bool is_broken = is_helper && (!member->script->is_whole || member->is_unreadable);
    member->kinds =
        CT_CHART_TEMPLATE | (is_notes ? CT_CHART_CHECKS : 0) | (is_broken ? CT_CHART_BROKEN : 0);
    member->use = is_helper || is_notes ? CT_USE_NONE : CT_USE_RENDERED;
    CT_PUSH(files->arena, folder->templates, member);
}

static void add_file(ct_package_files *files, ct_chart_folder *folder, ct_member *member) {
    static const struct {
        const char *name;
        unsigned kinds;
        bool is_yaml, is_in_files;
    } known[] = {{"Chart.yaml", CT_CHART_METADATA | CT_CHART_OTHER, true, false},
                 {"requirements.yaml", CT_CHART_METADATA | CT_CHART_OTHER, true, true},
                 {"values.yaml", CT_CHART_VALUES | CT_CHART_OTHER, true, false},
                 {"Chart.lock", 0, true, false},
                 {"values.schema.json", CT_CHART_CHECKS, false, false},
                 {NULL, CT_CHART_OTHER, false, true}};
    size_t i = 0;
    while (known[i].name && !ct_str_is(member->own_name, known[i].name))
        i++;
    member->kinds = ct_str_starts(member->own_name, ".git/") ? 0 : known[i].kinds;
    member->use = ct_str_starts(member->own_name, "crds/") ? CT_USE_CRDS : CT_USE_NONE;
    if (known[i].is_yaml)
        member->yaml = ct_chart_file_read(files->arena, member->path, ct_chart_bytes(member, NULL));
    if (ct_str_is(member->own_name, "Chart.yaml"))
        folder->metadata = member->yaml.root;
    if (known[i].is_in_files)
        CT_PUSH(files->arena, folder->files, member);
}

/* Takes the members from `*next` on whose names start with `prefix`. */
static ct_chart_folder *sort_folder(ct_package_files *files, const char *prefix, size_t *next) {
    ct_chart_folder *folder =
        CT_COPY(files->arena, (ct_chart_folder){.package = files, .subchart = prefix});
    while (*next < files->members.len &&
           ct_str_starts(ct_str_of(files->members.at[*next].name), prefix)) {
        ct_member *member = &files->members.at[(*next)++];
        ct_str name = member->own_name = ct_str_of(member->name + strlen(prefix));
        member->folder = folder;
        *ct_table_put(&folder->by_name, files->arena, name) = member;
        if (ct_str_starts(name, "templates/") || files->has_no_top) {
            add_template(files, folder, member);
            continue;
        }
        if (!ct_str_starts(name, "charts/") || ct_str_ends(name, ".prov")) {
            add_file(files, folder, member);
            continue;
        }
        ct_str_cut(&name, '/');
        ct_str child = ct_str_cut(&name, '/');
        if (strchr("_.", child.ptr[0]))
            continue;
        member->use = CT_USE_NONE;
        if (ct_str_ends(child, ".tgz") && !name.len && !member->is_unpacked) {
            member->kinds = CT_CHART_PACKED;
            CT_PUSH(files->arena, folder->unread_subcharts, member);
        }
        if (ct_str_ends(child, ".tgz"))
            ct_str_cut(&name, '/'); /* the folder at the archive's top */
        if (!name.len)
            continue;
        --*next;
        const ct_chart_folder *sub = sort_folder(
            files, ct_arena_copy(files->arena, ct_str_between(member->name, name.ptr)), next);
        if (sub->metadata)
            CT_PUSH(files->arena, folder->subcharts, sub);
    }
    return folder;
}

static void name_subcharts(ct_arena *arena, const ct_chart_folder *folder) {
    ct_table taken = {0};
    for (size_t i = 0; i < folder->subcharts.len; i++) {
        ct_chart_folder *sub = (ct_chart_folder *)folder->subcharts.at[i];
        ct_str name = ct_node_text(CT_GET(sub->metadata, "name"));
        if (name.len && ct_table_add(&taken, arena, name))
            sub->subchart =
                ct_arena_printf(arena, "%scharts/%.*s/", folder->subchart, CT_FMT(name));

        name_subcharts(arena, sub);
    }
}

void ct_chart_sort(ct_package_files *files) {
    files->helpers = CT_NEW(files->arena, ct_helpers);
    files->top = sort_folder(files, "", &(size_t){0});
    name_subcharts(files->arena, files->top);
    for (size_t i = 0; i < files->members.len; i++) {
        ct_member *member = &files->members.at[i];
        member->relative =
            ct_arena_printf(files->arena, "%s%s", member->folder->subchart, member->own_name.ptr);
        *ct_table_put(&files->by_relative, files->arena, ct_str_of(member->relative)) = member;
    }
}
