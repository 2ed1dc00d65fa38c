#include "cel/decl.h"

#include "schema/access.h"

#include <stdlib.h>

/* A request's body, less the quotes or brackets around a value. */
enum { ROOM = CT_MAX_REQUEST - 2 };
enum { MOST_IN_NAME = 253 };

int64_t ct_cel_written_bound(const ct_node *node, const char *keyword) {
    const ct_node *value = ct_node_get(node, ct_str_of(keyword));
    if (ct_node_type(value) != CT_NUMBER)
        return -1;
    char digits[32] = {0};
    ct_str text = ct_node_text(value);
    memcpy(digits, text.ptr, text.len < sizeof digits ? text.len : sizeof digits - 1);
    int64_t bound = strtoll(digits, NULL, 10);
    return bound < 0 ? 0 : bound;
}

static void set_bound(ct_cel_decl *decl, const char *keyword) {
    decl->bound_keyword = keyword;
    decl->bound = ct_cel_written_bound(decl->node, keyword);
}

static void set_scalar(ct_cel_decl *decl, ct_cel_kind kind, uint64_t min_bytes, uint64_t size) {
    decl->type = &ct_cel_simple_types[kind];
    decl->min_bytes = min_bytes;
    decl->fixed_size = size;
}

static void declare_string(ct_cel_decl *decl) {
    ct_str format = ct_node_string(CT_KEYWORD(decl->node, FORMAT));
    if (ct_str_is(format, "duration")) {
        set_scalar(decl, CT_CEL_DURATION, 3, 32);
    } else if (ct_str_is(format, "date")) {
        set_scalar(decl, CT_CEL_TIMESTAMP, 12, 12);
    } else if (ct_str_is(format, "date-time")) {
        set_scalar(decl, CT_CEL_TIMESTAMP, 21, 32);
    } else {
        bool is_bytes = ct_str_is(format, "byte");
        const ct_node *choices = is_bytes ? NULL : CT_KEYWORD(decl->node, ENUM);
        size_t longest = ct_node_count(choices) ? 0 : ROOM;
        const ct_node *choice = NULL;
        CT_EACH(choice, choices) {
            longest = ct_node_string(choice).len > longest ? ct_node_string(choice).len : longest;
        }
        set_scalar(decl, is_bytes ? CT_CEL_BYTES : CT_CEL_STRING, 2, longest);
        set_bound(decl, "maxLength");
    }
}

static void declare_collection(ct_cel_decl *decl, ct_cel_kind kind, const ct_node *element) {
    ct_arena *arena = decl->all->arena;
    decl->element = ct_cel_declare(decl->all, element, false);
    decl->min_bytes = 2;
    set_bound(decl, kind == CT_CEL_LIST ? "maxItems" : "maxProperties");
    if (!decl->element->type)
        return;
    ct_cel_type *type = kind == CT_CEL_LIST
                            ? ct_cel_type_new(arena, kind, decl->element->type, NULL)
                            : ct_cel_type_new(arena, kind, CT_CEL(STRING), decl->element->type);
    type->decl = decl;
    decl->type = type;
}

static ct_cel_decl *new_decl(ct_cel_decls *all, const ct_node *node) {
    ct_cel_decl *decl = CT_NEW(all->arena, ct_cel_decl);
    decl->all = all;
    decl->node = node;
    decl->bound = -1;
    decl->reached_from = all->owner;
    return decl;
}

static void set_object(ct_cel_decl *decl) {
    ct_cel_type *type = ct_cel_type_new(decl->all->arena, CT_CEL_OBJECT, NULL, NULL);
    type->decl = decl;
    decl->type = type;
}

bool ct_cel_declares_resource_fields(const ct_node *properties) {
    const ct_node *metadata = CT_GET(properties, "metadata");
    const ct_node *names = CT_KEYWORD(metadata, PROPERTIES);
    return ct_schema_has_type(CT_GET(names, "name"), "string") &&
           ct_schema_has_type(CT_GET(names, "generateName"), "string") &&
           ct_schema_has_type(metadata, "object") &&
           ct_schema_has_type(CT_GET(properties, "kind"), "string") &&
           ct_schema_has_type(CT_GET(properties, "apiVersion"), "string");
}

static ct_cel_decl *added_string(ct_cel_decls *all, int64_t bound) {
    ct_cel_decl *decl = new_decl(all, NULL);
    set_scalar(decl, CT_CEL_STRING, 2, ROOM);
    decl->bound_keyword = "maxLength";
    decl->bound = bound;
    return decl;
}

/* From 1.37 the server bounds a name by itself, unless the schema has a lower bound. */
static ct_cel_decl *added_name(ct_cel_decl *resource, const char *key, int64_t most) {
    if (resource->all->kubernetes < 37)
        return resource->added_string;
    const ct_node *names = CT_KEYWORD(CT_GET(resource->properties, "metadata"), PROPERTIES);
    int64_t written = ct_cel_written_bound(ct_node_get(names, ct_str_of(key)), "maxLength");
    return added_string(resource->all, written < 0 ? most : CT_MIN(written, most));
}

static void declare_object(ct_cel_decl *decl, bool is_root) {
    set_object(decl);
    decl->properties = CT_KEYWORD(decl->node, PROPERTIES);
    bool is_resource = is_root || CT_IS_SET(decl->node, EMBEDDED);
    if (!is_resource)
        return;
    if (ct_cel_declares_resource_fields(decl->properties)) {
        /* Without any one of these, the server would set aside the others. */
        ct_cel_decl *metadata =
            ct_cel_declare(decl->all, CT_GET(decl->properties, "metadata"), false);
        ct_cel_decl_field(decl, CT_STR("kind"));
        ct_cel_decl_field(decl, CT_STR("apiVersion"));
        ct_cel_decl_field(metadata, CT_STR("name"));
        ct_cel_decl_field(metadata, CT_STR("generateName"));
        return;
    }
    decl->added_string = added_string(decl->all, -1);
    decl->added_metadata = new_decl(decl->all, NULL);
    decl->added_metadata->added_name = added_name(decl, "name", MOST_IN_NAME);
    decl->added_metadata->added_prefix = added_name(decl, "generateName", MOST_IN_NAME - 1);
    set_object(decl->added_metadata);
}

ct_cel_decl *ct_cel_declare(ct_cel_decls *all, const ct_node *node, bool is_root) {
    ct_cel_decl *decl = ct_table_get(&all->by_node, ct_node_address(&node));
    if (decl)
        return decl;
    decl = new_decl(all, node);
    *ct_table_put(&all->by_node, all->arena, ct_node_address(&decl->node)) = decl;
    ct_str type = ct_schema_type(node);
    if (CT_IS_SET(node, INT_OR_STRING)) {
        set_scalar(decl, CT_CEL_DYN, 1, ROOM);
        set_bound(decl, "maxLength");
    } else if (ct_str_is(type, "string")) {
        declare_string(decl);
    } else if (ct_str_is(type, "object")) {
        const ct_node *values = CT_KEYWORD(node, ADDITIONAL);
        if (ct_node_type(values) == CT_MAP)
            declare_collection(decl, CT_CEL_MAP, values);
        else
            declare_object(decl, is_root);
    } else if (ct_str_is(type, "array") && ct_node_type(CT_KEYWORD(node, ITEMS)) == CT_MAP) {
        declare_collection(decl, CT_CEL_LIST, CT_KEYWORD(node, ITEMS));
    } else if (ct_str_is(type, "boolean")) {
        set_scalar(decl, CT_CEL_BOOL, 4, 0);
    } else if (ct_str_is(type, "integer") || ct_str_is(type, "number")) {
        set_scalar(decl, type.ptr[0] == 'i' ? CT_CEL_INT : CT_CEL_DOUBLE, 1, 0);
    }
    return decl;
}

ct_cel_decl *ct_cel_decl_field(ct_cel_decl *object, ct_str field) {
    if (object->added_metadata) {
        if (ct_str_is(field, "metadata"))
            return object->added_metadata;
        if (ct_str_is(field, "kind") || ct_str_is(field, "apiVersion"))
            return object->added_string;
    } else if (object->added_name) {
        if (ct_str_is(field, "name"))
            return object->added_name;
        return ct_str_is(field, "generateName") ? object->added_prefix : NULL;
    }
    const ct_node *node = ct_node_get(object->properties, field);
    ct_cel_decl *decl = node ? ct_cel_declare(object->all, node, false) : NULL;
    return decl && decl->type ? decl : NULL;
}

bool ct_cel_trial_has(const ct_cel_trial *trial, const ct_node *node) {
    for (size_t i = 0; i < trial->count; i++)
        if (trial->nodes[i] == node)
            return true;
    return false;
}

int64_t ct_cel_trial_bound(const ct_cel_trial *trial, const ct_node *node, int64_t written) {
    bool is_lower = trial->bound >= 0 && (written < 0 || trial->bound < written);
    return is_lower && ct_cel_trial_has(trial, node) ? trial->bound : written;
}

static bool has_default(const ct_node *schema) {
    return ct_node_type(CT_KEYWORD(schema, DEFAULT)) != CT_NULL;
}

bool ct_cel_field_is_needed(const ct_node *object, ct_str field, const ct_node *schema) {
    return !has_default(schema) && ct_node_has_item(CT_KEYWORD(object, REQUIRED), field);
}

/* Braces, and `"name":value,` for each required field that has no default. */
static uint64_t smallest_object(ct_cel_decl *object) {
    uint64_t bytes = 2;
    object->measured_from = object->all->owner;
    ct_table counted = {0};
    const ct_node *item = NULL;
    CT_EACH(item, CT_KEYWORD(object->node, REQUIRED)) {
        ct_str name = ct_node_string(item);
        ct_cel_decl *field = ct_cel_decl_field(object, name);
        void **slot = ct_table_put(&counted, object->all->arena, name);
        if (field && !*slot && !has_default(field->node))
            bytes += name.len + 4 + ct_cel_min_bytes(field, &(ct_cel_trial){0});
        *slot = field;
    }
    return bytes;
}

uint64_t ct_cel_min_bytes(ct_cel_decl *decl, const ct_cel_trial *trial) {
    if (!decl->min_bytes)
        decl->min_bytes = smallest_object(decl);
    return decl->min_bytes - (ct_cel_trial_has(trial, decl->node) ? trial->less_bytes : 0);
}

uint64_t ct_cel_max_size(ct_cel_decl *decl, const ct_cel_trial *trial) {
    int64_t bound = decl->bound_keyword ? ct_cel_trial_bound(trial, decl->node, decl->bound) : -1;
    ct_cel_kind kind = decl->type->kind;
    /* `maxLength` counts characters, of up to four bytes. */
    if (bound >= 0)
        return (uint64_t)bound * (kind == CT_CEL_STRING || kind == CT_CEL_DYN ? 4 : 1);
    if (!decl->element)
        return decl->fixed_size;
    /* An item takes a comma; an entry also takes a key of two letters, quotes and a colon. */
    return ROOM / (ct_cel_min_bytes(decl->element, trial) + (kind == CT_CEL_LIST ? 1 : 6));
}
