#include "lint/conf.h"

#include "base/suggest.h"
#include "base/table.h"
#include "manifest/source.h"

static bool is_blank(struct fy_node *node) {
    size_t len = 0;
    const char *text = node && fy_node_is_scalar(node) ? fy_node_get_scalar(node, &len) : NULL;
    ct_str value = {ct_or_empty(text), text ? len : 0};
    return !node || (fy_node_is_scalar(node) && fy_node_get_style(node) == FYNS_PLAIN &&
                     (!value.len || ct_str_is(value, "null") || ct_str_is(value, "~")));
}

/* Takes the one document that has content. */
static void load_documents(ct_conf_file *file, struct fy_parser *parser) {
    for (struct fy_document *next = NULL; (next = fy_parse_load_document(parser));) {
        bool blank = is_blank(fy_document_root(next));
        if (!blank && !file->document) {
            file->document = next;
            file->root = fy_document_root(next);
            continue;
        }
        if (!blank)
            ct_conf_fail(file, fy_document_root(next),
                         "expected one document, and this is a second");
        fy_parse_document_destroy(parser, next);
    }
}

static void parse(ct_conf_file *file, ct_str text) {
    text.ptr = ct_arena_copy(file->arena, text); /* the document points into it */
    struct fy_diag_cfg diag_config;
    fy_diag_cfg_default(&diag_config);
    diag_config.fp = NULL;
    struct fy_diag *diag = fy_diag_create(&diag_config);
    if (!diag)
        ct_out_of_memory();
    fy_diag_set_collect_errors(diag, true);
    /* libfyaml's own search for duplicate keys is quadratic, so ct_conf_map() does it. */
    struct fy_parse_cfg config = {
        .flags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_ALLOW_DUPLICATE_KEYS, .diag = diag};
    file->parser = fy_parser_create(&config);
    if (!file->parser || fy_parser_set_string(file->parser, text.ptr, text.len) != 0)
        ct_out_of_memory();
    load_documents(file, file->parser);
    void *cursor = NULL;
    const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &cursor);
    if (error && !file->error) {
        file->error = ct_arena_strdup(file->arena, error->msg);
        file->place.line = (uint32_t)error->line;
        file->place.column = (uint32_t)error->column;
    } else if (fy_parser_get_stream_error(file->parser)) {
        ct_conf_fail(file, NULL, "this is not valid YAML");
    }
    fy_diag_set_collect_errors(diag, false); /* frees them */
    fy_diag_unref(diag);
}

void ct_conf_open(ct_conf_file *file, ct_arena *arena, const char *path, size_t most_mib) {
    *file = (ct_conf_file){.arena = arena, .place = {.file = path}};
    ct_source source;
    int error = 0;
    if (!ct_source_open(&source, path, false))
        file->error = ct_arena_strdup(arena, source.error);
    else if ((error = ct_file_read_past(&source.file, source.skip + (most_mib << 20))))
        file->error = ct_file_strerror(error);
    else if (ct_source_text(&source).len > most_mib << 20)
        file->error = ct_arena_printf(arena, "it is larger than the limit of %zu MiB", most_mib);
    else
        parse(file, ct_source_text(&source));
    ct_source_close(&source);
    if (file->error)
        file->root = NULL;
}

void ct_conf_close(ct_conf_file *file) {
    if (file->document)
        fy_parse_document_destroy(file->parser, file->document);
    if (file->parser)
        fy_parser_destroy(file->parser);
}

ct_place ct_conf_place(const ct_conf_file *file, struct fy_node *node) {
    /* Only scalars have a place, so a collection goes by its first. */
    while (node && !fy_node_is_scalar(node)) {
        struct fy_node_pair *pair =
            fy_node_is_mapping(node) ? fy_node_mapping_get_by_index(node, 0) : NULL;
        node = pair ? fy_node_pair_key(pair) : fy_node_sequence_get_by_index(node, 0);
    }
    const struct fy_mark *mark = node ? fy_token_start_mark(fy_node_get_scalar_token(node)) : NULL;
    return (ct_place){file->place.file, mark ? (uint32_t)mark->line + 1 : 1,
                      mark ? (uint32_t)mark->column + 1 : 1};
}

void ct_conf_fail(ct_conf_file *file, struct fy_node *node, const char *message) {
    if (file->error || !message)
        return;
    file->error = message;
    file->place = ct_conf_place(file, node);
}

const char *ct_conf_text(ct_conf_file *file, struct fy_node *node) {
    if (node && fy_node_is_alias(node))
        ct_conf_fail(file, node,
                     "aliases are not supported here; quote a value that starts with `*`");
    else if (node && !fy_node_is_scalar(node))
        ct_conf_fail(file, node, "expected a single value");
    size_t len = 0;
    const char *text = node && !file->error ? fy_node_get_scalar(node, &len) : NULL;
    return text ? ct_arena_copy(file->arena, (ct_str){text, len}) : "";
}

ct_conf_pairs ct_conf_map(ct_conf_file *file, struct fy_node *node, const char *const *known) {
    ct_arena *arena = file->arena;
    ct_conf_pairs pairs = {0};
    if (is_blank(node))
        return pairs;
    if (!fy_node_is_mapping(node))
        ct_conf_fail(file, node, "expected keys and values");
    ct_table seen = {0};
    void *cursor = NULL;
    for (struct fy_node_pair *at = NULL;
         !file->error && (at = fy_node_mapping_iterate(node, &cursor));) {
        ct_conf_pair pair = {.key = fy_node_pair_key(at), .value = fy_node_pair_value(at)};
        pair.name = ct_conf_text(file, pair.key);
        if (!ct_table_add(&seen, arena, ct_str_of(pair.name)))
            ct_conf_fail(file, pair.key, ct_arena_printf(arena, "`%s` is given twice", pair.name));

        if (known && ct_word_index(pair.name, known) < 0)
            ct_conf_fail(file, pair.key,
                         ct_arena_printf(arena, "unknown key `%s`%s", pair.name,
                                         ct_suggestion_among(arena, pair.name, known)));
        CT_PUSH(arena, pairs, pair);
    }
    return file->error ? (ct_conf_pairs){0} : pairs;
}

ct_conf_pair ct_conf_find(ct_conf_pairs pairs, const char *name) {
    for (size_t i = 0; i < pairs.len; i++)
        if (strcmp(pairs.at[i].name, name) == 0)
            return pairs.at[i];
    return (ct_conf_pair){0};
}

ct_conf_pairs ct_conf_list(ct_conf_file *file, struct fy_node *node) {
    ct_conf_pairs items = {0};
    if (is_blank(node))
        return items;
    if (!fy_node_is_sequence(node)) {
        CT_PUSH(file->arena, items, (ct_conf_pair){.value = node});
        return items;
    }
    void *cursor = NULL;
    for (struct fy_node *item = NULL; (item = fy_node_sequence_iterate(node, &cursor));)
        CT_PUSH(file->arena, items, (ct_conf_pair){.value = item});
    return items;
}
