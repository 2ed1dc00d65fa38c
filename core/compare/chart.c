#include "compare/chart.h"

#include "manifest/source.h"
#include "package/helmignore.h"
#include "package/unpack.h"

/* Links between folders can multiply the entries without ever forming a loop. */
enum { MOST_ENTRIES = 100000 };

typedef struct loader {
    ct_archives *archives;
    ct_arena *arena;
    ct_arena scratch;
    ct_chart_sources *chart;
    ct_helmignore ignore;
    ct_table subcharts;
    size_t entries;
} loader;

/* What holds for all below a folder. It is an entry's `data`. */
typedef struct scope {
    const char *subchart;
    size_t start; /* of the path below that, in an entry's `relative` */
    bool is_hidden;
} scope;

/* The marks that trim outside it make no difference to what it prints. */
static void add_helper(loader *l, const ct_chart_file *file, ct_str name, ct_str opener, ct_str end,
                       ct_locator *locator) {
    ct_helper *helper = CT_NEW(l->arena, ct_helper);
    ct_str whole = ct_str_between(opener.ptr, end.ptr + end.len);
    ct_str copy = {ct_arena_copy(l->arena, whole), whole.len};
    helper->name = (ct_str){copy.ptr + (name.ptr - whole.ptr), name.len};
    helper->text = ct_str_slice(copy, (size_t)(ct_action_body(opener).ptr - whole.ptr),
                                (size_t)(ct_action_body(end).ptr - whole.ptr));
    helper->actions = ct_actions_in(l->arena, copy);
    helper->file = file;
    helper->place = ct_locate(locator, file->path, (size_t)(opener.ptr - locator->text.ptr));
    void **slot = ct_table_put(&l->chart->by_name, l->arena, helper->name);
    helper->namesake = *slot;
    *slot = helper;
    CT_PUSH(l->arena, l->chart->helpers, helper);
}

/* False if an action or a branch is left open. */
static bool find_helpers(loader *l, const ct_chart_file *file, ct_str text) {
    ct_locator locator = {.text = text, .first_line = 1, .first_column = 1};
    ct_texts actions = ct_actions_in(&l->scratch, text);
    ct_texts open = {0};
    ct_str tail = text;
    for (size_t i = 0; i < actions.len; i++) {
        ct_str action = actions.at[i];
        int nesting = ct_action_nesting(action);
        tail = ct_str_between(action.ptr + action.len, text.ptr + text.len);
        if (nesting > 0)
            CT_PUSH(&l->scratch, open, action);
        if (nesting >= 0)
            continue;
        if (!open.len)
            return false;
        ct_str opener = open.at[--open.len];
        ct_str rest = ct_action_body(opener);
        ct_str word = ct_take_word(&rest);
        ct_str name = ct_take_literal(&rest);
        if (name.ptr && (ct_str_is(word, "define") || ct_str_is(word, "block")))
            add_helper(l, file, name, opener, action, &locator);
    }
    return !open.len && !ct_str_has(tail, "{{");
}

static void read_template(loader *l, ct_chart_file *file) {
    ct_str text;
    bool sound = ct_chart_file_text(&l->scratch, file, &text) && find_helpers(l, file, text);
    if (!sound && ct_path_name(file->path)[0] == '_')
        file->kinds |= CT_CHART_BROKEN;
    ct_arena_reset(&l->scratch);
}

/* `name` is a path below a chart or a subchart. */
static unsigned kinds_of(const loader *l, ct_str name) {
    if (l->chart->has_no_top)
        return ct_str_ends(name, ".tpl") ? CT_CHART_TEMPLATE : 0;
    if (ct_str_starts(name, "templates/") && ct_path_name(name.ptr)[0] == '.')
        return 0;
    if (ct_str_starts(name, "templates/"))
        return CT_CHART_TEMPLATE | (ct_str_ends(name, "NOTES.txt") ? CT_CHART_CHECKS : 0);
    if (ct_str_is(name, "values.yaml"))
        return CT_CHART_VALUES | CT_CHART_OTHER;
    if (ct_str_is(name, "Chart.yaml") || ct_str_is(name, "requirements.yaml"))
        return CT_CHART_METADATA | CT_CHART_OTHER;
    if (ct_str_is(name, "values.schema.json"))
        return CT_CHART_CHECKS;
    return ct_str_is(name, "Chart.lock") ? 0 : CT_CHART_OTHER;
}

static ct_chart_use use_of(ct_str name, unsigned kinds) {
    if (kinds == CT_CHART_TEMPLATE && ct_path_name(name.ptr)[0] != '_')
        return CT_USE_RENDERED;
    return ct_str_starts(name, "crds/") ? CT_USE_CRDS : CT_USE_NONE;
}

static void add_file(loader *l, const ct_walk_entry *entry, const scope *in, unsigned kinds) {
    const char *name = entry->relative + in->start;
    ct_chart_file *file = CT_NEW(l->arena, ct_chart_file);
    *file = (ct_chart_file){.path = entry->path,
                            .real = entry->real,
                            .subchart = in->subchart,
                            .relative = ct_arena_printf(l->arena, "%s%s", in->subchart, name),
                            .kinds = kinds,
                            .use = in->is_hidden ? CT_USE_HIDDEN : use_of(ct_str_of(name), kinds),
                            .chart = l->chart,
                            .archives = l->archives};
    if (in->is_hidden) {
        CT_PUSH(l->arena, l->chart->hidden, file);
        return;
    }
    CT_PUSH(l->arena, l->chart->files, file);
    *ct_table_put(&l->chart->by_relative, l->arena, ct_str_of(file->relative)) = file;
    if (kinds & CT_CHART_TEMPLATE)
        read_template(l, file);
}

/* Empty unless the folder has a Chart.yaml that gives one. */
static const char *chart_name(loader *l, const char *folder) {
    ct_chart_file file = {.path = ct_path_join(&l->scratch, folder, "Chart.yaml"),
                          .archives = l->archives};
    ct_chart_file_parse(&l->scratch, &file);
    return ct_arena_copy(l->arena, ct_node_text(CT_GET(file.root, "name")));
}

/* Of two subcharts with one name, the later goes by its path. */
static void enter_subchart(loader *l, const ct_walk_entry *folder, scope *in) {
    const char *name = chart_name(l, folder->path);
    const char *subchart = ct_arena_printf(l->arena, "%scharts/%s/", in->subchart, name);
    void **seen = ct_table_put(&l->subcharts, l->arena, ct_str_of(subchart));
    in->subchart = *seen || !*name ? ct_arena_printf(l->arena, "%s/", folder->relative) : subchart;
    in->start = strlen(folder->relative) + 1;
    *seen = l;
}

static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    loader *l = context;
    scope *in = CT_NEW(l->arena, scope);
    *in = entry->data ? *(scope *)entry->data : (scope){.subchart = ""};
    entry->data = in;
    l->chart->is_partial = ++l->entries > MOST_ENTRIES;
    if (l->chart->is_partial)
        return CT_WALK_STOP;
    bool is_folder = entry->type == CT_WALK_FOLDER;
    if (entry->error || entry->type == CT_WALK_OTHER || !entry->parent)
        return is_folder && !entry->error ? CT_WALK_ENTER : CT_WALK_NEXT;
    ct_str name = ct_str_of(entry->relative + in->start);
    const char *last = ct_path_name(name.ptr);
    bool in_charts = ct_str_is(ct_str_between(name.ptr, last), "charts/");
    /* `helm package` has applied .helmignore, and Helm does not do so again. */
    bool is_packed = entry->packed && entry->packed->archive->kind == CT_ARCHIVE_CHART;
    in->is_hidden |= (in_charts && strchr("._", last[0])) ||
                     (!is_packed && ct_helmignore_hides(&l->ignore, entry->relative, is_folder));
    if (is_folder) {
        /* No manifest is read in these. */
        bool is_foreign = last[0] == '.' || strcmp(last, "node_modules") == 0;
        if (l->chart->has_no_top || ct_walk_is_loop(entry) || strcmp(last, ".git") == 0 ||
            (in->is_hidden && is_foreign))
            return CT_WALK_NEXT;
        if (in_charts || entry->parent->archive)
            enter_subchart(l, entry, in);
        return CT_WALK_ENTER;
    }
    unsigned kinds = kinds_of(l, name);
    if (ct_is_packed_subchart(l->archives, l->arena, entry)) {
        entry->archive = ct_unpack_file(l->archives, entry);
        if (entry->archive && !entry->archive->error)
            return CT_WALK_ENTER;
        kinds = CT_CHART_PACKED;
    }
    if (kinds)
        add_file(l, entry, in, kinds);
    return CT_WALK_NEXT;
}

ct_chart_sources *ct_chart_sources_load(ct_archives *archives, ct_arena *arena, const char *folder,
                                        bool has_no_top) {
    loader l = {.archives = archives, .arena = arena, .chart = CT_NEW(arena, ct_chart_sources)};
    l.chart->has_no_top = has_no_top;
    l.chart->name = chart_name(&l, folder);
    ct_chart_file ignore = {.path = ct_path_join(arena, folder, ".helmignore"),
                            .archives = archives};
    ct_str rules;
    if (!has_no_top && ct_chart_file_text(arena, &ignore, &rules))
        ct_helmignore_add(&l.ignore, arena, rules);
    ct_walk(archives, arena, folder, visit, &l);
    ct_arena_free(&l.scratch);
    return l.chart;
}
