#include "manifest/source.h"

#include "base/bytes.h"
#include "manifest/list.h"
#include "manifest/readers.h"
#include "manifest/space.h"
#include "manifest/template.h"

#include <iconv.h>

static const char *const iconv_names[] = {[CT_UTF16_LE] = "UTF-16LE", [CT_UTF16_BE] = "UTF-16BE"};

ct_str ct_encoding_bom(ct_encoding encoding) {
    static const char *const boms[] = {"", "\xef\xbb\xbf", "\xff\xfe", "\xfe\xff"};
    return ct_str_of(boms[encoding]);
}

/* Either way, the text at most doubles. */
static bool convert(ct_buf *out, ct_str in, const char *from, const char *to) {
    iconv_t converter = iconv_open(to, from);
    if ((intptr_t)converter == -1)
        return false;
    size_t room = in.len * 2;
    ct_buf_reserve(out, room);
    char *read = (char *)in.ptr;
    char *write = out->data + out->len;
    bool whole = iconv(converter, &read, &in.len, &write, &room) != (size_t)-1;
    iconv_close(converter);
    *write = '\0';
    out->len = (size_t)(write - out->data);
    return whole;
}

void ct_encoding_add(ct_buf *out, ct_str utf8, ct_encoding encoding) {
    if (encoding < CT_UTF16_LE)
        ct_buf_add(out, utf8);
    else if (!convert(out, utf8, "UTF-8", iconv_names[encoding]))
        ct_out_of_memory(); /* the text came from this encoding, so nothing else can fail */
}

ct_str ct_source_text(const ct_source *source) {
    ct_str bytes = ct_buf_str(&source->file.bytes);
    return ct_str_from(bytes, source->skip);
}

ct_locator ct_chunk_locator(const ct_chunk *chunk) {
    return (ct_locator){.text = chunk->text,
                        .first_line = chunk->line,
                        .first_column = chunk->column,
                        .seams = {chunk->seams[0], chunk->seams[1]}};
}

ct_chunk ct_chunk_part(ct_arena *arena, const ct_chunk *list, size_t index) {
    ct_span span = list->parts.at[index];
    uint32_t head = list->parts.at[0].start;
    ct_place items = list->part_places[index];
    ct_place tail = list->part_places[list->parts.len];
    ct_chunk part = *list;
    part.text = ct_list_with(arena, list->text, list->parts,
                             ct_str_slice(list->text, span.start, span.end));
    part.left_out = list->text.len - part.text.len;
    part.parts = (ct_spans){0};
    part.part_places = NULL;
    part.seams[0] = (ct_seam){head, items.line, items.column};
    part.seams[1] = (ct_seam){head + span.end - span.start, tail.line, tail.column};
    return part;
}

static bool fail_at(ct_source *source, size_t offset, const char *error) {
    source->error_place = ct_place_in(NULL, ct_source_text(source), offset);
    source->error = error;
    return false;
}

static bool check(ct_source *source, int error) {
    if (error) {
        snprintf(source->message, sizeof source->message, "cannot read: %s",
                 ct_file_strerror(error));
        source->error = source->message;
    }
    return !error;
}

static bool start(ct_source *source) {
    ct_file *file = &source->file;
    for (ct_encoding encoding = CT_UTF8_BOM; encoding <= CT_UTF16_BE; encoding++)
        if (ct_str_starts(ct_buf_str(&file->bytes), ct_encoding_bom(encoding).ptr))
            source->encoding = encoding;
    source->skip = ct_encoding_bom(source->encoding).len;
    source->line = source->column = 1;
    if (source->encoding >= CT_UTF16_LE) {
        if (!check(source, ct_file_read_rest(file)))
            return false;
        ct_buf utf8 = {0};
        bool whole = convert(&utf8, ct_source_text(source), iconv_names[source->encoding], "UTF-8");
        ct_file_close(file);
        file->bytes = utf8;
        source->skip = 0;
        if (!whole)
            return fail_at(source, utf8.len, "the file starts as UTF-16, but this is not UTF-16");
    }
    source->in_json =
        !source->is_template && ct_str_starts(ct_str_trim(ct_source_text(source)), "{");
    return true;
}

bool ct_source_open(ct_source *source, const char *path, bool is_template) {
    *source = (ct_source){.is_template = is_template};
    return check(source, ct_file_open(&source->file, path)) && start(source);
}

bool ct_source_open_raw(ct_source *source, const char *path) {
    *source = (ct_source){0};
    return check(source, ct_file_open(&source->file, path)) &&
           check(source, ct_file_read_rest(&source->file));
}

bool ct_source_open_bytes(ct_source *source, ct_str bytes, bool is_template) {
    *source = (ct_source){.is_template = is_template, .file = {.fd = -1, .done = true}};
    ct_buf_add(&source->file.bytes, bytes);
    return start(source);
}

bool ct_source_open_borrowed(ct_source *source, ct_str bytes, bool is_template) {
    *source = (ct_source){.is_template = is_template, .file = ct_file_borrow(bytes)};
    return start(source);
}

/* Closes the source. */
static ct_str take_text(ct_source *source, ct_arena *arena, bool is_read) {
    ct_str text = is_read ? ct_source_text(source) : CT_STR("");
    if (!source->file.is_borrowed)
        text.ptr = ct_arena_copy(arena, text);
    ct_source_close(source);
    return text;
}

bool ct_source_read_text(const ct_archives *archives, ct_arena *arena, const char *path,
                         ct_str *text, const char **error) {
    ct_source source = {.file = {.fd = -1}};
    ct_str bytes;
    bool read = check(&source, ct_archives_read(archives, arena, path, &bytes)) &&
                ct_source_open_borrowed(&source, bytes, true);
    if (error && !read)
        *error = ct_arena_strdup(arena, source.error);
    *text = take_text(&source, arena, read);
    return read;
}

ct_str ct_source_whole(ct_arena *arena, const char *path, const ct_str *bytes) {
    ct_source source;
    if (bytes)
        return take_text(&source, arena, ct_source_open_borrowed(&source, *bytes, true));
    ct_str text = CT_STR("");
    ct_source_read_text(NULL, arena, path, &text, NULL);
    return text;
}

void ct_source_close(ct_source *source) {
    ct_file_close(&source->file);
    ct_arena_free(&source->lists);
    ct_arena_free(&source->part);
}

static size_t part_bytes_of(const ct_source *source) {
    return source->part_bytes ? source->part_bytes : CT_LIST_PART_BYTES;
}

static bool may_be_list(const ct_source *source) {
    return !source->is_template &&
           ct_list_may_start(ct_str_from(ct_source_text(source), source->at), source->in_json);
}

static bool refuse_size(ct_source *source) {
    source->error_place = (ct_place){NULL, source->line, 1};
    source->error = CT_DOCUMENT_TOO_LARGE;
    return false;
}

/* Of a document that has been read as far as `end`. */
static bool too_big(ct_source *source, size_t end) {
    return end - source->at > CT_MAX_DOCUMENT_BYTES && !may_be_list(source) && !refuse_size(source);
}

/* Cuts the chunk if it is a large List. False if it, or one of its items, is past the limit. */
static bool find_parts(ct_source *source, ct_chunk *chunk, ct_spans json_items) {
    if (chunk->syntax == CT_SYNTAX_JSON)
        chunk->parts = ct_list_parts_of_json(chunk->text, json_items);
    else if (chunk->syntax == CT_SYNTAX_YAML && chunk->text.len > part_bytes_of(source))
        chunk->parts = ct_list_parts_of_yaml(&source->lists, chunk->text, part_bytes_of(source));
    ct_spans parts = chunk->parts;
    if (!parts.len)
        return chunk->text.len <= CT_MAX_DOCUMENT_BYTES || refuse_size(source);
    ct_place *places = CT_NEW_ARRAY(&source->lists, ct_place, parts.len + 1);
    ct_locator locator = ct_chunk_locator(chunk);
    for (size_t i = 0; i < parts.len; i++) {
        places[i] = ct_locate(&locator, NULL, parts.at[i].start);
        if (parts.at[i].end - parts.at[i].start > CT_MAX_DOCUMENT_BYTES)
            return fail_at(
                source,
                ct_str_skip(ct_source_text(source), chunk->offset + parts.at[i].start, ct_is_space),
                "this item is larger than the limit of 128 MiB");
    }
    places[parts.len] = ct_locate(&locator, NULL, parts.at[parts.len - 1].end);
    chunk->part_places = places;
    return true;
}

/* Hands out the text up to `end`, and goes on at `next`. */
static bool give(ct_source *source, ct_chunk *chunk, size_t end, size_t next, ct_syntax syntax,
                 ct_spans json_items) {
    ct_str text = ct_source_text(source);
    *chunk = (ct_chunk){.text = ct_str_slice(text, source->at, end),
                        .previous = source->previous,
                        .offset = source->at,
                        .line = source->line,
                        .column = source->column,
                        .syntax = syntax,
                        .separator_has_action = source->separator_has_action};
    if (!find_parts(source, chunk, json_items))
        return false;
    if (ct_next_token(chunk->text, 0) < chunk->text.len)
        source->previous = chunk->text;
    source->separator_has_action = source->is_template && next > end &&
                                   (ct_str_has(ct_str_slice(text, end, next), "{{") ||
                                    ct_str_ends(ct_str_trim(chunk->text), "-}}"));
    chunk->separator_has_action |= source->separator_has_action;
    if (next < text.len || !source->file.done) {
        ct_locator locator = ct_chunk_locator(chunk);
        locator.text.len = next - source->at;
        ct_place place = ct_locate(&locator, NULL, locator.text.len);
        source->line = place.line;
        source->column = place.column;
    }
    source->at = next;
    return true;
}

/* Reads on until the line that holds `offset` is whole. */
static bool complete_line(ct_source *source, size_t offset) {
    for (ct_str text = ct_source_text(source); !source->file.done; text = ct_source_text(source)) {
        if (memchr(text.ptr + offset, '\n', text.len - offset))
            break;
        offset = text.len;
        if (too_big(source, offset) || !check(source, ct_file_read_more(&source->file)))
            return false;
    }
    return true;
}

/* Gives the offset past the separator line at `start`, or 0 if kubectl would refuse it. */
static size_t pass_separator(ct_source *source, size_t start) {
    if (!complete_line(source, start))
        return 0;
    ct_str text = ct_source_text(source);
    size_t next = ct_line_next(text, start);
    ct_str rest = ct_str_trim(ct_str_slice(text, start + 3, next));
    if (rest.len && rest.ptr[0] != '#' && !(source->is_template && ct_str_starts(rest, "{{")))
        return fail_at(source, start, "kubectl allows only a comment after `---` on its line");
    return next;
}

/* Reads as far as the next document may reach. */
static bool read_document(ct_source *source) {
    size_t end = source->skip + source->at + CT_MAX_DOCUMENT_BYTES;
    return check(source, ct_file_read_past(&source->file, end)) &&
           (source->file.done || !may_be_list(source) ||
            check(source, ct_file_read_rest(&source->file)));
}

static bool next_yaml(ct_source *source, ct_chunk *chunk) {
    ct_syntax syntax = source->is_template  ? CT_SYNTAX_TEMPLATE
                       : source->after_json ? CT_SYNTAX_YAML_AFTER_JSON
                                            : CT_SYNTAX_YAML;
    source->after_json = false;
    if (!complete_line(source, source->at))
        return false;
    /* Only what follows a `---` tells whether it is inside an action. */
    if (source->is_template && !read_document(source))
        return false;
    ct_str text = ct_source_text(source);
    /* A separator with nothing before it stays with the document that follows. */
    if (ct_str_starts(ct_str_from(text, source->at), "---") && !pass_separator(source, source->at))
        return false;
    for (size_t from = source->at;; text = ct_source_text(source)) {
        const char *end = text.ptr + text.len;
        const char *found =
            source->is_template
                ? text.ptr + ct_template_find_separator(text, from, &source->has_unclosed_action)
                : ct_bytes_find_separator(text.ptr + from, end);
        if (found < end) {
            size_t line = (size_t)(found - text.ptr) + 1;
            size_t next = pass_separator(source, line);
            return next && give(source, chunk, line, next, syntax, (ct_spans){0});
        }
        if (source->file.done)
            return source->at < text.len &&
                   give(source, chunk, text.len, text.len, syntax, (ct_spans){0});
        from = text.len - from > 3 ? text.len - 3 : from;
        if (too_big(source, text.len) || !check(source, ct_file_read_more(&source->file)))
            return false;
    }
}

/* A stream of JSON values. If the first or the second is not JSON, kubectl goes on in YAML. */
static bool next_json(ct_source *source, ct_chunk *chunk) {
    if (!read_document(source))
        return false;
    ct_str text = ct_source_text(source);
    ct_tree probe = {.arena = &source->lists, .text = ct_str_from(text, source->at)};
    if (!probe.text.len)
        return false;
    ct_spans items = {0};
    size_t end = source->at + ct_json_measure_list(&probe, part_bytes_of(source), &items);
    if (end == source->at && source->json_values > 1)
        return give(source, chunk, text.len, text.len, CT_SYNTAX_JSON, (ct_spans){0});
    if (end == source->at) {
        source->in_json = false;
        source->after_json = true;
        return next_yaml(source, chunk);
    }
    source->json_values++;
    /* The space after a value goes with it, unless it indents the next line. */
    end = ct_str_skip(text, end, ct_is_blank);
    size_t next = end;
    while (next < text.len && ct_is_space(text.ptr[next]))
        if (text.ptr[next++] == '\n')
            end = next;
    end = next == text.len ? next : end;
    return give(source, chunk, end, end, CT_SYNTAX_JSON, items);
}

bool ct_source_next(ct_source *source, ct_chunk *chunk) {
    if (source->error)
        return false;
    return source->in_json ? next_json(source, chunk) : next_yaml(source, chunk);
}

bool ct_source_next_part(ct_source *source, ct_chunk *chunk) {
    if (source->next_part == source->list.parts.len) {
        if (!ct_source_next(source, chunk))
            return false;
        source->list = *chunk;
        source->next_part = 0;
    }
    if (source->list.parts.len) {
        ct_arena_reset(&source->part);
        *chunk = ct_chunk_part(&source->part, &source->list, source->next_part++);
    }
    return true;
}

bool ct_chunk_opens_yaml(const ct_chunk *chunk) {
    return chunk->syntax == CT_SYNTAX_YAML_AFTER_JSON ||
           (!chunk->offset && chunk->syntax != CT_SYNTAX_JSON);
}
