#include "schema/path.h"

#include "schema/access.h"

static void add_path(ct_buf *out, const ct_schema *schema) {
    if (schema->parent)
        add_path(out, schema->parent);
    if (schema->link != CT_LINK_PROPERTY)
        return;
    ct_buf_puts(out, schema->depth > 1 ? "." : "");
    ct_buf_add_escaped(out, schema->name, CT_PATH_SPECIAL);
}

const char *ct_schema_path(ct_arena *arena, const ct_schema *schema) {
    ct_buf out = {0};
    add_path(&out, schema);
    return ct_buf_finish(&out, arena).ptr;
}

const ct_schema *ct_schema_child_named(const ct_schema *object, ct_str name) {
    const ct_table *by_name = ((const ct_indexed_schema *)object)->by_name;
    if (by_name)
        return ct_table_get(by_name, name);
    const ct_schema *child = object->first_child;
    while (child && !(child->link == CT_LINK_PROPERTY && ct_str_equal(child->name, name)))
        child = child->next_sibling;
    return child;
}

const char *ct_schema_field_name(ct_arena *arena, const ct_schema *schema) {
    return schema->depth ? ct_schema_path(arena, schema) : ".";
}

bool ct_schema_is_top_field(const ct_schema *schema, const char *name) {
    return schema->depth == 1 && schema->link == CT_LINK_PROPERTY && ct_str_is(schema->name, name);
}

const char *ct_schema_place(ct_arena *arena, const ct_schema *schema) {
    return schema->depth ? ct_arena_printf(arena, "`%s`", ct_schema_path(arena, schema))
                         : "the root";
}

/* Takes `'quoted'` off `path`, and gives it in `name` without quotes and escapes. */
static bool take_quoted(ct_arena *arena, ct_str *path, ct_str *name) {
    static const char escapes[] = "abfnrtv'\\";
    static const char meanings[] = "\a\b\f\n\r\t\v'\\";
    if (!ct_str_starts(*path, "'"))
        return false;
    size_t end = 1;
    while (end < path->len && (path->ptr[end] != '\'' || path->ptr[end - 1] == '\\'))
        end++;
    if (end == path->len)
        return false;
    char *text = ct_arena_take(arena, end);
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

bool ct_field_path_take(ct_arena *arena, ct_str *path, bool brackets, ct_str *name) {
    if (ct_str_take(path, "["))
        return brackets && take_quoted(arena, path, name) && ct_str_take(path, "]");
    if (!ct_str_take(path, ".") || !path->len)
        return false;
    size_t len = 0;
    while (len < path->len && path->ptr[len] != '.' && path->ptr[len] != '[' &&
           path->ptr[len] != ']')
        len++;
    /* The server takes any token for a name, a delimiter too. */
    *name = (ct_str){path->ptr, len ? len : 1};
    *path = ct_str_from(*path, name->len);
    return true;
}

const ct_node *ct_field_path_step(ct_arena *arena, const ct_node *schema, ct_str *path,
                                  bool brackets) {
    ct_str name;
    if (!ct_field_path_take(arena, path, brackets, &name))
        return NULL;
    const ct_node *properties = CT_KEYWORD(schema, PROPERTIES);
    if (ct_node_count(properties))
        return ct_node_get(properties, name);
    const ct_node *values = CT_KEYWORD(schema, ADDITIONAL);
    return ct_node_type(values) == CT_NULL ? NULL : values;
}
