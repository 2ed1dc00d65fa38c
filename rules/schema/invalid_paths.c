/* Paths to fields, as selectable fields and CEL rules' `fieldPath` write them. */
#include "invalid.h"

/* Takes `'quoted'` off `path`, and gives it in `name` without quotes and escapes. */
static bool take_quoted(const ct_check *c, ct_str *path, ct_str *name) {
    static const char escapes[] = "abfnrtv'\\";
    static const char meanings[] = "\a\b\f\n\r\t\v'\\";
    if (!ct_str_starts(*path, "'"))
        return false;
    size_t end = 1;
    while (end < path->len && (path->ptr[end] != '\'' || path->ptr[end - 1] == '\\'))
        end++;
    if (end == path->len)
        return false;
    char *text = c->h->alloc(c->run, end);
    *name = (ct_str){text, 0};
    for (size_t at = 1; at < end; at++) {
        char byte = path->ptr[at];
        if (byte == '\\') {
            const char *escape = memchr(escapes, path->ptr[++at], sizeof escapes - 1);
            if (!escape)
                return false;
            byte = meanings[escape - escapes];
        }
        text[name->len++] = byte;
    }
    *path = ct_str_from(*path, end + 1);
    return true;
}

/* Takes `.name` or, if `brackets` are allowed, `['name']` off `path`. */
static bool take_step(const ct_check *c, ct_str *path, bool brackets, ct_str *name) {
    char opener = path->ptr[0];
    *path = ct_str_from(*path, 1);
    if (opener == '.' && path->len) {
        /* The server takes any token for a name, a delimiter too. */
        size_t len = ct_str_find_any(*path, ".[]");
        *name = (ct_str){path->ptr, len ? len : 1};
        *path = ct_str_from(*path, name->len);
        return true;
    }
    if (opener != '[' || !brackets || !take_quoted(c, path, name) || !ct_str_starts(*path, "]"))
        return false;
    *path = ct_str_from(*path, 1);
    return true;
}

const ct_node *ct_invalid_resolve(const ct_check *c, const ct_node *schema, ct_str path,
                                  bool brackets) {
    while (schema && path.len) {
        ct_str name;
        if (!take_step(c, &path, brackets, &name))
            return NULL;
        const ct_node *properties = ct_get(c, schema, "properties");
        schema = c->h->count(properties) ? c->h->get(properties, name)
                                         : ct_get(c, schema, "additionalProperties");
    }
    return schema;
}
