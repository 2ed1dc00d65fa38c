/* The writing half of conf.h. */
#include "lint/conf.h"

#include "manifest/typing.h"

#include <inttypes.h>

static int collect(struct fy_emitter *emitter, enum fy_emitter_write_type type, const char *text,
                   int len, void *out) {
    (void)emitter;
    (void)type;
    ct_buf_add(out, (ct_str){text, (size_t)len});
    return len;
}

static void emit(ct_conf_writer *writer, struct fy_event *event) {
    if (!event || fy_emit_event(writer->emitter, event) != 0)
        ct_out_of_memory();
}

#define EMIT(writer, ...) emit(writer, fy_emit_event_create((writer)->emitter, __VA_ARGS__))

static void emit_scalar(ct_conf_writer *writer, const char *text, bool plain) {
    /* The emitter holds on to a few events, and so to their text. */
    const char *copy = ct_arena_strdup(&writer->arena, text);
    EMIT(writer, FYET_SCALAR, plain ? FYSS_PLAIN : FYSS_DOUBLE_QUOTED, copy, strlen(copy), NULL,
         NULL);
}

/* Unquoted only what every reader takes for this string. */
static void emit_string(ct_conf_writer *writer, const char *text) {
    bool plain =
        ct_is_word(*text) && ct_typing_resolve(&writer->arena, ct_str_of(text)).type == CT_STRING;
    for (const char *c = text; *c; c++)
        plain &= ct_is_word(*c) || strchr("./-@", *c);
    emit_scalar(writer, text, plain);
}

void ct_conf_begin(ct_conf_writer *writer, ct_buf *out) {
    struct fy_emitter_cfg config = {.flags =
                                        FYECF_MODE_BLOCK | FYECF_WIDTH_INF | FYECF_INDENT_DEFAULT,
                                    .output = collect,
                                    .userdata = out};
    *writer = (ct_conf_writer){.emitter = fy_emitter_create(&config)};
    if (!writer->emitter)
        ct_out_of_memory();
    EMIT(writer, FYET_STREAM_START);
    EMIT(writer, FYET_DOCUMENT_START, 1, NULL, NULL);
    ct_conf_push(writer, NULL, CT_MAP);
}

void ct_conf_put(ct_conf_writer *writer, const char *key, const char *text) {
    if (key)
        emit_string(writer, key);
    emit_string(writer, text);
}

void ct_conf_put_number(ct_conf_writer *writer, const char *key, int64_t number) {
    emit_string(writer, key);
    emit_scalar(writer, ct_arena_printf(&writer->arena, "%" PRId64, number), true);
}

void ct_conf_push(ct_conf_writer *writer, const char *key, ct_type collection) {
    if (key)
        emit_string(writer, key);
    EMIT(writer, collection == CT_MAP ? FYET_MAPPING_START : FYET_SEQUENCE_START, FYNS_BLOCK, NULL,
         NULL);
}

void ct_conf_pop(ct_conf_writer *writer, ct_type collection) {
    EMIT(writer, collection == CT_MAP ? FYET_MAPPING_END : FYET_SEQUENCE_END);
}

void ct_conf_end(ct_conf_writer *writer) {
    ct_conf_pop(writer, CT_MAP);
    EMIT(writer, FYET_DOCUMENT_END, 1);
    EMIT(writer, FYET_STREAM_END);
    fy_emitter_destroy(writer->emitter);
    ct_arena_free(&writer->arena);
}
