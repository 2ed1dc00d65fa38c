#include "package/context.h"

static ct_datum *add_map(ct_store *store, ct_datum *outer, const char *key, ct_items_kind kind) {
    ct_datum *map = ct_datum_new(store, CT_MAP, CT_STR(""));
    map->items->kind = kind;
    ct_datum_put(store, outer, ct_str_of(key), map);
    return map;
}

static void add_text(ct_store *store, ct_datum *map, const char *key, ct_str text) {
    ct_datum_put(store, map, ct_str_of(key), ct_datum_string(store, text));
}

/* Go spells the keys of Chart.yaml with a capital. */
static void add_metadata(ct_store *store, ct_datum *context, const ct_chart_scope *scope) {
    ct_datum *chart = add_map(store, context, "Chart", CT_PLAIN_ITEMS);
    const ct_node *entry = NULL;
    CT_EACH(entry, scope->folder->metadata) {
        char *key = ct_arena_copy(store->arena, ct_node_key(entry));
        key[0] = (char)(key[0] & ~0x20);
        ct_datum_put(store, chart, ct_str_of(strcmp(key, "ApiVersion") == 0 ? "APIVersion" : key),
                     ct_datum_of_node(store, entry, true));
    }
    add_text(store, chart, "AppVersion",
             ct_node_text(CT_GET(scope->folder->metadata, "appVersion")));
    add_text(store, chart, "Name", scope->name);
    ct_datum_put(store, chart, CT_STR("IsRoot"), ct_datum_bool(store, !scope->parent));
}

static void add_release(ct_store *store, ct_datum *context, const ct_guesser *g) {
    enum { LATE_REVISION = 1000 };
    ct_datum *release = add_map(store, context, "Release", CT_PLAIN_ITEMS);
    add_text(store, release, "Name", g->chart->name);
    add_text(store, release, "Namespace", CT_STR("default"));
    for (size_t i = 0; i < ct_datum_count(release); i++)
        release->items->list.at[i].datum->names_release = true;
    add_text(store, release, "Service", CT_STR("Helm"));
    ct_datum_put(store, release, CT_STR("IsInstall"), ct_datum_bool(store, !g->installed));
    ct_datum_put(store, release, CT_STR("IsUpgrade"), ct_datum_bool(store, g->installed != NULL));
    ct_datum_put(store, release, CT_STR("Revision"),
                 ct_datum_number(store, g->installed ? LATE_REVISION : 1));
}

static void add_capabilities(const ct_frame *f, ct_datum *context) {
    ct_store *store = f->store;
    ct_datum *capabilities = add_map(store, context, "Capabilities", CT_PLAIN_ITEMS);
    ct_datum *apis = add_map(store, capabilities, "APIVersions", CT_API_VERSIONS);
    ct_datum *helm = add_map(store, capabilities, "HelmVersion", CT_PLAIN_ITEMS);
    add_text(store, helm, "Version", CT_STR("v4.0.0"));
    helm->doubt = apis->doubt =
        ct_frame_doubt(f, "this template depends on its cluster or Helm", 0);
    ct_datum *server = add_map(store, capabilities, "KubeVersion", CT_PLAIN_ITEMS);
    ct_str rest = f->g->chart->kube_version;
    ct_str version = ct_str_printf(store->arena, "v%.*s", CT_FMT(rest));
    add_text(store, server, "Version", version);
    add_text(store, server, "GitVersion", version);
    add_text(store, server, "Major", ct_str_cut(&rest, '.'));
    add_text(store, server, "Minor", ct_str_cut(&rest, '.'));
}

static void add_files(const ct_frame *f, ct_datum *context, const ct_chart_scope *scope) {
    ct_datum *files = add_map(f->store, context, "Files", CT_ALL_FILES);
    for (size_t i = 0; i < scope->folder->files.len; i++) {
        const ct_member *file = scope->folder->files.at[i];
        ct_datum *text = ct_datum_string(f->store, ct_chart_bytes(file, f->g->rewritten));
        text->file = file;
        ct_datum_put(f->store, files, file->own_name, text);
    }
}

static void add_context(const ct_frame *f, const ct_chart_scope *scope) {
    ct_store *store = f->store;
    ct_datum *context = ct_datum_new(store, CT_MAP, CT_STR(""));
    context->items->kind = CT_CONTEXT;
    *ct_table_put(&f->g->contexts, store->arena, ct_str_copy(store->arena, CT_BYTES(scope))) =
        context;
    add_metadata(store, context, scope);
    add_release(store, context, f->g);
    add_capabilities(f, context);
    add_files(f, context, scope);
    add_map(store, context, "Subcharts", CT_PLAIN_ITEMS);
    ct_datum *parent =
        scope->enabled ? ct_table_get(&f->g->contexts, CT_BYTES(scope->parent)) : NULL;
    /* A subchart's values are a part of its parent's, so each sees what the other sets. */
    ct_datum *values =
        parent ? ct_datum_field(store, ct_datum_field(store, parent, CT_STR("Values")), scope->name)
               : ct_datum_of_node(store, scope->values, false);
    ct_datum_put(store, context, CT_STR("Values"), values);
    if (parent)
        ct_datum_put(store, ct_datum_field(store, parent, CT_STR("Subcharts")), scope->name,
                     context);
}

ct_datum *ct_context_of(const ct_frame *f, const ct_chart_scope *scope, const ct_member *template) {
    const ct_chart *chart = f->g->chart;
    for (size_t i = f->g->contexts.len; i < chart->scopes.len; i++)
        add_context(f, chart->scopes.at[i]);
    ct_datum *context = ct_table_get(&f->g->contexts, CT_BYTES(scope));
    ct_datum *names = add_map(f->store, context, "Template", CT_PLAIN_ITEMS);
    ct_arena *arena = f->store->arena;
    add_text(f->store, names, "BasePath", ct_str_printf(arena, "%s/templates", scope->source));
    add_text(f->store, names, "Name", ct_chart_source_of(arena, scope, template));
    return context;
}
