#include "lint/own_yaml.h"

#include "base/table.h"
#include "base/words.h"
#include "manifest/source.h"
#include "manifest/typing.h"

#include <inttypes.h>

enum { LARGEST_FILE = 8 << 20 };

static bool is_blank(struct fy_node *node) {
    size_t len = 0;
    const char *text = node && fy_node_is_scalar(node) ? fy_node_get_scalar(node, &len) : NULL;
    ct_str value = {text ? text : "", text ? len : 0};
    return !node || (fy_node_is_scalar(node) && fy_node_get_style(node) == FYNS_PLAIN &&
                     (!value.len || ct_str_is(value, "null") || ct_str_is(value, "~")));
}

/* Takes the one document that has content. */
static void load_documents(ct_own_file *file, struct fy_parser *parser) {
    for (struct fy_document *next = NULL; (next = fy_parse_load_document(parser));) {
        bool blank = is_blank(fy_document_root(next));
        if (!blank && !file->document) {
            file->document = next;
            file->root = fy_document_root(next);
            continue;
        }
        if (!blank)
            ct_own_fail(file, fy_document_root(next),
                        "expected one document, and this is a second");
        fy_parse_document_destroy(parser, next);
    }
}

static void parse(ct_own_file *file, ct_str text) {
    text.ptr = ct_arena_copy(file->arena, text); /* the document points into it */
    struct fy_diag_cfg diag_config;
    fy_diag_cfg_default(&diag_config);
    diag_config.fp = NULL;
    struct fy_diag *diag = fy_diag_create(&diag_config);
    if (!diag)
        ct_out_of_memory();
    fy_diag_set_collect_errors(diag, true);
    /* libfyaml's own search for duplicate keys is quadratic, so ct_own_map() does it. */
    struct fy_parse_cfg config = {
        .flags = FYPCF_QUIET | FYPCF_JSON_NONE | FYPCF_ALLOW_DUPLICATE_KEYS, .diag = diag};
    file->parser = fy_parser_create(&config);
    if (!file->parser || fy_parser_set_string(file->parser, text.ptr, text.len) != 0)
        ct_out_of_memory();
    load_documents(file, file->parser);
    void *cursor = NULL;
    const struct fy_diag_error *error = fy_diag_errors_iterate(diag, &cursor);
    if (error && !file->error) {
        file->error = ct_arena_copy(file->arena, ct_str_of(error->msg));
        file->place.line = (uint32_t)error->line;
        file->place.column = (uint32_t)error->column;
    } else if (fy_parser_get_stream_error(file->parser)) {
        ct_own_fail(file, NULL, "this is not valid YAML");
    }
    fy_diag_set_collect_errors(diag, false); /* frees them */
    fy_diag_unref(diag);
}

void ct_own_open(ct_own_file *file, ct_arena *arena, const char *path) {
    *file = (ct_own_file){.arena = arena, .place = {.file = path}};
    ct_source source;
    int error = 0;
    if (!ct_source_open(&source, path, false))
        file->error = ct_arena_copy(arena, ct_str_of(source.error));
    else if (source.file.stat.st_size > LARGEST_FILE)
        file->error = "it is larger than the limit of 8 MiB";
    else if ((error = ct_file_read_rest(&source.file)))
        file->error = ct_file_strerror(error);
    else
        parse(file, ct_source_text(&source));
    ct_source_close(&source);
    if (file->error)
        file->root = NULL;
}

void ct_own_close(ct_own_file *file) {
    if (file->document)
        fy_parse_document_destroy(file->parser, file->document);
    if (file->parser)
        fy_parser_destroy(file->parser);
}

void ct_own_fail(ct_own_file *file, struct fy_node *node, const char *message) {
    if (file->error || !message)
        return;
    file->error = message;
    /* Only scalars have a place, so a collection goes by its first. */
    while (node && !fy_node_is_scalar(node)) {
        struct fy_node_pair *pair =
            fy_node_is_mapping(node) ? fy_node_mapping_get_by_index(node, 0) : NULL;
        node = pair ? fy_node_pair_key(pair) : fy_node_sequence_get_by_index(node, 0);
    }
    const struct fy_mark *mark = node ? fy_token_start_mark(fy_node_get_scalar_token(node)) : NULL;
    file->place.line = mark ? (uint32_t)mark->line + 1 : 1;
    file->place.column = mark ? (uint32_t)mark->column + 1 : 1;
}

const char *ct_own_text(ct_own_file *file, struct fy_node *node) {
    if (node && fy_node_is_alias(node))
        ct_own_fail(file, node,
                    "aliases are not supported here; quote a value that starts with `*`");
    else if (node && !fy_node_is_scalar(node))
        ct_own_fail(file, node, "expected a single value");
    size_t len = 0;
    const char *text = node && !file->error ? fy_node_get_scalar(node, &len) : NULL;
    return text ? ct_arena_copy(file->arena, (ct_str){text, len}) : "";
}

ct_own_pairs ct_own_map(ct_own_file *file, struct fy_node *node, const char *const *known) {
    ct_arena *arena = file->arena;
    ct_own_pairs pairs = {0};
    if (is_blank(node))
        return pairs;
    if (!fy_node_is_mapping(node))
        ct_own_fail(file, node, "expected keys and values");
    ct_table seen = {0};
    void *cursor = NULL;
    for (struct fy_node_pair *at = NULL;
         !file->error && (at = fy_node_mapping_iterate(node, &cursor));) {
        ct_own_pair pair = {.key = fy_node_pair_key(at), .value = fy_node_pair_value(at)};
        pair.name = ct_own_text(file, pair.key);
        void **slot = ct_table_put(&seen, arena, ct_str_of(pair.name));
        if (*slot)
            ct_own_fail(file, pair.key, ct_arena_printf(arena, "`%s` is given twice", pair.name));
        *slot = at;
        if (known && ct_word_index(pair.name, known) < 0)
            ct_own_fail(file, pair.key,
                        ct_arena_printf(arena, "unknown key `%s`%s", pair.name,
                                        ct_guess_among(arena, pair.name, known)));
        CT_PUSH(arena, pairs, pair);
    }
    return file->error ? (ct_own_pairs){0} : pairs;
}

ct_own_pairs ct_own_list(ct_own_file *file, struct fy_node *node) {
    ct_own_pairs items = {0};
    if (is_blank(node))
        return items;
    if (!fy_node_is_sequence(node)) {
        CT_PUSH(file->arena, items, (ct_own_pair){.value = node});
        return items;
    }
    void *cursor = NULL;
    for (struct fy_node *item = NULL; (item = fy_node_sequence_iterate(node, &cursor));)
        CT_PUSH(file->arena, items, (ct_own_pair){.value = item});
    return items;
}

static int collect(struct fy_emitter *emitter, enum fy_emitter_write_type type, const char *text,
                   int len, void *out) {
    (void)emitter;
    (void)type;
    ct_buf_add(out, (ct_str){text, (size_t)len});
    return len;
}

static void emit(ct_own_writer *writer, struct fy_event *event) {
    if (!event || fy_emit_event(writer->emitter, event) != 0)
        ct_out_of_memory();
}

#define EMIT(writer, ...) emit(writer, fy_emit_event_create((writer)->emitter, __VA_ARGS__))

static void emit_scalar(ct_own_writer *writer, const char *text, bool plain) {
    /* The emitter holds on to a few events, and so to their text. */
    const char *copy = ct_arena_copy(&writer->arena, ct_str_of(text));
    EMIT(writer, FYET_SCALAR, plain ? FYSS_PLAIN : FYSS_DOUBLE_QUOTED, copy, strlen(copy), NULL,
         NULL);
}

/* Unquoted only what every reader takes for this string. */
static void emit_string(ct_own_writer *writer, const char *text) {
    bool plain =
        ct_is_word(*text) && ct_typing_resolve(&writer->arena, ct_str_of(text)).type == CT_STRING;
    for (const char *c = text; *c; c++)
        plain &= ct_is_word(*c) || strchr("./-@", *c);
    emit_scalar(writer, text, plain);
}

void ct_own_begin(ct_own_writer *writer, ct_buf *out) {
    struct fy_emitter_cfg config = {.flags =
                                        FYECF_MODE_BLOCK | FYECF_WIDTH_INF | FYECF_INDENT_DEFAULT,
                                    .output = collect,
                                    .userdata = out};
    *writer = (ct_own_writer){.emitter = fy_emitter_create(&config)};
    if (!writer->emitter)
        ct_out_of_memory();
    EMIT(writer, FYET_STREAM_START);
    EMIT(writer, FYET_DOCUMENT_START, 1, NULL, NULL);
    ct_own_push(writer, NULL, CT_MAP);
}

void ct_own_put(ct_own_writer *writer, const char *key, const char *text) {
    if (key)
        emit_string(writer, key);
    emit_string(writer, text);
}

void ct_own_put_number(ct_own_writer *writer, const char *key, int64_t number) {
    emit_string(writer, key);
    emit_scalar(writer, ct_arena_printf(&writer->arena, "%" PRId64, number), true);
}

void ct_own_push(ct_own_writer *writer, const char *key, ct_type collection) {
    if (key)
        emit_string(writer, key);
    EMIT(writer, collection == CT_MAP ? FYET_MAPPING_START : FYET_SEQUENCE_START, FYNS_BLOCK, NULL,
         NULL);
}

void ct_own_pop(ct_own_writer *writer, ct_type collection) {
    EMIT(writer, collection == CT_MAP ? FYET_MAPPING_END : FYET_SEQUENCE_END);
}

void ct_own_end(ct_own_writer *writer) {
    ct_own_pop(writer, CT_MAP);
    EMIT(writer, FYET_DOCUMENT_END, 1);
    EMIT(writer, FYET_STREAM_END);
    fy_emitter_destroy(writer->emitter);
    ct_arena_free(&writer->arena);
}
