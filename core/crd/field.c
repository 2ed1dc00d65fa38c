#include "crd/field.h"

#include "base/buf.h"

enum { MOST_SEGMENTS = 62 };
#define PASSED (UINT64_C(1) << 63)

static const char *find_unescaped(const char *at, char wanted) {
    for (; *at && *at != wanted; at++)
        at += *at == '\\' && at[1];
    return at;
}

static ct_str unescape(ct_arena *arena, ct_str raw) {
    char *text = ct_arena_take(arena, raw.len);
    size_t len = 0;
    for (size_t i = 0; i < raw.len; i++) {
        i += raw.ptr[i] == '\\' && i + 1 < raw.len;
        text[len++] = raw.ptr[i];
    }
    return (ct_str){text, len};
}

const char *ct_fields_add(ct_fields *fields, ct_arena *arena, const char *text) {
    if (!*text)
        return "a field may not be empty; `.` is the root";
    ct_field *field = CT_NEW(arena, ct_field);
    field->written = text;
    const char *at = find_unescaped(text, ':');
    field->crd = *at ? ct_arena_copy(arena, ct_str_between(text, at)) : NULL;
    at = *at ? at + 1 : text;
    for (at += *at == '.'; *at; at += *at == '.') {
        const char *end = find_unescaped(at, '.');
        ct_str raw = ct_str_between(at, end);
        if (!raw.len || field->segments.len == MOST_SEGMENTS)
            return ct_arena_printf(arena, "the field `%s` has %s", text,
                                   raw.len ? "too many segments" : "an empty segment");
        field->any_one |= (uint64_t)ct_str_is(raw, "*") << field->segments.len;
        field->any_many |= (uint64_t)ct_str_is(raw, "**") << field->segments.len;
        CT_PUSH(arena, field->segments, unescape(arena, raw));
        at = end;
    }
    CT_PUSH(arena, *fields, field);
    return NULL;
}

bool ct_field_fits_crd(const ct_field *field, ct_str name) {
    return !field->crd || ct_glob_match(field->crd, name, false);
}

static void add_crd(ct_buf *out, const ct_crd *crd) {
    size_t len = crd->name.len < CT_MAX_GLOBBED ? crd->name.len : CT_MAX_GLOBBED;
    ct_buf_add_escaped(out, ct_str_slice(crd->name, 0, len), "\\:*?[");
    ct_buf_putc(out, ':');
}

static bool can_be_segment(ct_str name) {
    return name.len && !memchr(name.ptr, '\0', name.len);
}

const char *ct_field_argument(ct_arena *arena, const ct_schema *field) {
    if (field->depth > MOST_SEGMENTS)
        return NULL;
    for (const ct_schema *step = field; step; step = step->parent)
        if (step->link == CT_LINK_PROPERTY && !can_be_segment(step->name))
            return NULL;
    ct_buf out = {0};
    add_crd(&out, field->version->crd);
    ct_buf_puts(&out, ct_schema_field_name(arena, field));
    return ct_buf_finish(&out, arena).ptr;
}

const char *ct_version_argument(ct_arena *arena, const ct_version *version) {
    if (!can_be_segment(version->name))
        return NULL;
    ct_buf out = {0};
    add_crd(&out, version->crd);
    ct_buf_add_escaped(&out, version->name, "\\.*");
    return ct_buf_finish(&out, arena).ptr;
}

/* Bit N: the path matches the first N segments. PASSED: a shorter path matched them all. */
static ct_field_progress skip_any_many(const ct_field *field, ct_field_progress reached) {
    for (size_t i = 0; field->any_many && i < field->segments.len; i++)
        reached |= ((reached & field->any_many) >> i & 1) << (i + 1);
    return reached;
}

ct_field_progress ct_field_start(const ct_field *field) {
    return skip_any_many(field, 1);
}

ct_field_progress ct_field_advance(const ct_field *field, ct_field_progress before, ct_str name) {
    uint64_t reached =
        (before & field->any_many) | (ct_field_is_reached(field, before) ? PASSED : 0);
    for (size_t i = 0; i < field->segments.len; i++)
        if (before >> i & 1 &&
            (field->any_one >> i & 1 || ct_str_equal(field->segments.at[i], name)))
            reached |= UINT64_C(2) << i;
    return skip_any_many(field, reached);
}

static ct_field_progress progress(const ct_field *field, const ct_schema *schema) {
    ct_field_progress reached =
        schema->parent ? progress(field, schema->parent) : ct_field_start(field);
    return schema->link == CT_LINK_PROPERTY ? ct_field_advance(field, reached, schema->name)
                                            : reached;
}

ct_reach ct_field_reach(ct_field *field, const ct_schema *schema) {
    uint64_t reached = progress(field, schema);
    if (!ct_field_is_reached(field, reached) ||
        !ct_field_fits_crd(field, schema->version->crd->name))
        return CT_OUTSIDE;
    if (!atomic_load_explicit(&field->matched, memory_order_relaxed))
        atomic_store(&field->matched, true);
    return reached >> field->segments.len & 1 ? CT_AT_FIELD : CT_BELOW_FIELD;
}

bool ct_fields_cover(const ct_fields *fields, const ct_schema *schema) {
    bool covered = false;
    /* Every field is tried, so that each learns whether it matches anything. */
    for (size_t i = 0; i < fields->len; i++)
        covered |= ct_field_reach(fields->at[i], schema) != CT_OUTSIDE;
    return covered;
}
