#include "compare/chart.h"

#include "files/walk.h"
#include "manifest/source.h"
#include "package/detect.h"

typedef struct loader {
    const ct_archives *archives;
    ct_arena *arena;
    ct_arena scratch;
    ct_chart_sources *chart;
} loader;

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
    bool sound = ct_source_read_text(l->archives, &l->scratch, file->path, &text, NULL) &&
                 find_helpers(l, file, text);
    if (!sound && ct_path_name(file->path)[0] == '_')
        file->kinds |= CT_CHART_BROKEN;
    ct_arena_reset(&l->scratch);
}

static unsigned kinds_of(loader *l, const ct_walk_entry *entry) {
    ct_str name = ct_str_of(ct_path_name(entry->path));
    if (l->chart->has_no_top)
        return ct_str_ends(name, ".tpl") ? CT_CHART_TEMPLATE : 0;
    if (ct_package_is_template(l->archives, l->arena, entry->path))
        return name.ptr[0] == '.' ? 0 : CT_CHART_TEMPLATE;
    if (ct_str_ends(name, ".tgz") && strcmp(ct_path_name(entry->parent->path), "charts") == 0)
        return CT_CHART_PACKED;
    if (ct_str_is(name, "values.yaml"))
        return CT_CHART_VALUES | CT_CHART_OTHER;
    return CT_CHART_OTHER;
}

static ct_walk_step visit(void *context, ct_walk_entry *entry) {
    loader *l = context;
    if (entry->type == CT_WALK_FOLDER) {
        bool skips = entry->parent && (l->chart->has_no_top || ct_walk_is_loop(entry) ||
                                       strcmp(ct_path_name(entry->path), ".git") == 0);
        return skips || entry->error ? CT_WALK_NEXT : CT_WALK_ENTER;
    }
    unsigned kinds = entry->type == CT_WALK_FILE && entry->parent ? kinds_of(l, entry) : 0;
    if (!kinds)
        return CT_WALK_NEXT;
    ct_chart_file *file = CT_NEW(l->arena, ct_chart_file);
    *file = (ct_chart_file){entry->path, entry->relative, entry->real, kinds, NULL, l->archives};
    CT_PUSH(l->arena, l->chart->files, file);
    *ct_table_put(&l->chart->by_relative, l->arena, ct_str_of(file->relative)) = file;
    if (kinds & CT_CHART_TEMPLATE)
        read_template(l, file);
    return CT_WALK_NEXT;
}

ct_chart_sources *ct_chart_sources_load(const ct_archives *archives, ct_arena *arena,
                                        const char *folder, bool has_no_top) {
    loader l = {.archives = archives, .arena = arena, .chart = CT_NEW(arena, ct_chart_sources)};
    l.chart->has_no_top = has_no_top;
    ct_walk(archives, arena, folder, visit, &l);
    ct_arena_free(&l.scratch);
    return l.chart;
}

const ct_tree *ct_chart_file_tree(ct_arena *arena, ct_chart_file *file) {
    ct_str text;
    if (!file->tree && ct_source_read_text(file->archives, arena, file->path, &text, NULL))
        file->tree = ct_tree_read(arena, text, CT_SYNTAX_YAML);
    return file->tree && !file->tree->error && !file->tree->actions.len ? file->tree : NULL;
}

bool ct_chart_files_equal(const ct_chart_file *a, const ct_chart_file *b) {
    if (!a || !b)
        return a == b;
    ct_arena scratch = {0};
    ct_str first;
    ct_str second;
    bool equal = !ct_archives_read(a->archives, &scratch, a->path, &first) &&
                 !ct_archives_read(b->archives, &scratch, b->path, &second) &&
                 ct_str_equal(first, second);
    ct_arena_free(&scratch);
    return equal;
}
