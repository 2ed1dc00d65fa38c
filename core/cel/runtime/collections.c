#include "cel/runtime/collections.h"

#include "base/base64.h"
#include "cel/conversions.h"
#include "cel/names.h"
#include "cel/runtime/order.h"
#include "manifest/words.h"
#include "schema/access.h"
#include "schema/number.h"

/* What rules see of a resource's own fields, unless its schema declares them all. */
static const ct_structural any_string = {.type = CT_STRING};
static const ct_property names[] = {{{"name", 4}, &any_string},
                                    {{"generateName", 12}, &any_string}};
static const ct_structural any_metadata = {
    .type = CT_MAP, .properties = names, .property_count = 2};

const ct_structural *ct_cel_field_schema(const ct_structural *schema, const ct_node *entry) {
    ct_str name = ct_node_key(entry);
    if (schema->is_resource && !schema->declares_meta && ct_is_resource_field(name))
        return ct_str_is(name, "metadata") ? &any_metadata : &any_string;
    return schema->property_count ? ct_structural_property(schema, entry) : schema->element;
}

static bool is_object(const ct_structural *schema) {
    return schema && (schema->property_count || schema->is_resource);
}

/* The server decodes with the alphabet for URLs, though it has validated with the standard one. */
static ct_cel_value decode_bytes(ct_cel_run *run, ct_str text) {
    if (ct_str_has(text, "+") || ct_str_has(text, "/"))
        return ct_cel_error("the server cannot decode a `+` or a `/` in a field of `format: byte`");
    size_t digits = 0;
    while (digits < text.len && (ct_is_alpha(text.ptr[digits]) || ct_is_digit(text.ptr[digits])))
        digits++;
    if (text.len % 4 || !ct_str_among(ct_str_from(text, digits), CT_WORDS("", "=", "==")))
        return ct_cel_unsure("it reads a field of `format: byte` that is not plain base64");
    if (!ct_cel_spend(run, text.len, text.len))
        return ct_cel_exhausted();
    ct_buf bytes = {0};
    ct_base64_decode(&bytes, text);
    return ct_cel_text(CT_CEL_BYTES, ct_buf_finish(&bytes, run->matcher->arena));
}

static ct_cel_value parse_string(ct_cel_run *run, ct_str text, ct_string_type type) {
    if (type == CT_STRING_BYTES)
        return decode_bytes(run, text);
    ct_cel_spend(run, text.len, 0);
    ct_cel_value value = {.kind = type == CT_STRING_DURATION ? CT_CEL_DURATION : CT_CEL_TIMESTAMP};
    bool is_read = false;
    if (type == CT_STRING_DURATION)
        is_read = ct_duration_parse_loosely(text, &value.integer);
    else if (type == CT_STRING_DATE)
        is_read = ct_date_parse(text, &value.time);
    else
        is_read = !text.len || ct_time_parse(text, &value.time);
    return is_read ? value : ct_cel_error("the server cannot read a field's time or duration");
}

static bool has_type_of(const ct_structural *schema, const ct_node *node) {
    if (schema->is_int_or_string)
        return node->type == CT_STRING || node->type == CT_NUMBER;
    return node->type == schema->type;
}

static ct_cel_value number_of(const ct_node *node, const ct_structural *schema) {
    ct_number number = ct_number_of(node);
    bool needs_int = schema && (schema->is_integer || schema->is_int_or_string);
    if (number.is_int && (needs_int || !schema))
        return ct_cel_int(number.whole);
    return needs_int ? ct_cel_error("a field's value is not an integer")
                     : ct_cel_double(number.real);
}

/* It writes the value in place; see ct_cel_start(). */
__attribute__((always_inline)) static inline void
read_node(ct_cel_run *run, const ct_node *node, const ct_structural *schema, ct_cel_value *out) {
    if (run->is_message && node->type < CT_SEQ && !ct_node_is_dynamic(node))
        run->has_read_secret |=
            ct_may_be_secret(schema, node) || !ct_words_spell(run->quotable, node);
    if (ct_node_is_dynamic(node))
        *out = ct_cel_unsure("it reads a value that is not known");
    else if (node->type == CT_NULL && (!schema || schema->is_nullable))
        *out = ct_cel_whole(CT_CEL_NULL, 0);
    else if (schema && node->type != CT_NULL && schema->type == CT_NULL &&
             !schema->is_int_or_string)
        *out = (ct_cel_value){.kind = CT_CEL_PRESERVED, .node = node};
    else if (schema && (node->type == CT_NULL || !has_type_of(schema, node)))
        *out = ct_cel_error("a field's value is not of the type that the schema gives");
    else if (node->type >= CT_SEQ) {
        ct_cel_start(out, node->type == CT_SEQ ? CT_CEL_LIST : CT_CEL_MAP)->node = node;
        out->schema = schema;
    } else if (node->type == CT_STRING && (!schema || schema->string_type == CT_STRING_TEXT))
        ct_cel_start(out, CT_CEL_STRING)->text = ct_node_text(node);
    else if (node->type == CT_STRING)
        *out = parse_string(run, ct_node_text(node), schema->string_type);
    else
        *out = node->type == CT_BOOL ? ct_cel_bool(ct_node_is_true(node)) : number_of(node, schema);
}

ct_cel_value ct_cel_value_of(ct_cel_run *run, const ct_node *node, const ct_structural *schema) {
    ct_cel_value value;
    read_node(run, node, schema, &value);
    return value;
}

/* Each look-up of a set gives a value with an index of its own; see CT_CEL_MARK_ADDED_TO. */
static inline const ct_node *as_member(ct_cel_run *run, const ct_node *node,
                                       const ct_structural *schema) {
    if (!schema || schema->list_type != CT_LIST_SET || node->type != CT_SEQ)
        return node;
    ct_cel_spend(run, 0, sizeof *node);
    return CT_COPY(run->matcher->arena, *node);
}

static ct_cel_value unseen_entry(void) {
    return ct_cel_unsure("it loops over fields that the schema does not declare");
}

void ct_cel_item_to(ct_cel_run *run, const ct_cel_value *collection, size_t index,
                    ct_cel_value *out) {
    bool is_map = collection->kind == CT_CEL_MAP;
    if (collection->is_built) {
        *out = collection->items[is_map ? 2 * index + 1 : index];
        return;
    }
    const ct_node *kid = collection->node->kids[index];
    const ct_structural *outer = collection->schema;
    const ct_structural *schema = !outer   ? NULL
                                  : is_map ? ct_cel_field_schema(outer, kid)
                                           : outer->element;
    if (is_map && kid->type == CT_NULL && is_object(outer))
        *out = ct_cel_error("a field is null, and so counts as not set");
    else if (is_map && outer && !schema)
        *out = unseen_entry();
    else
        read_node(run, as_member(run, kid, schema), schema, out);
}

ct_cel_value ct_cel_key(ct_cel_run *run, ct_cel_value map, size_t index) {
    if (map.is_built)
        return map.items[2 * index];
    ct_str name = ct_node_key(map.node->kids[index]);
    if (map.schema && !ct_cel_field_schema(map.schema, map.node->kids[index]))
        return unseen_entry();
    if (!is_object(map.schema))
        return ct_cel_string(name);
    ct_cel_spend(run, name.len, name.len);
    ct_str escaped = ct_cel_escape(run->matcher->arena, name);
    return ct_cel_string(escaped.len ? escaped : name);
}

size_t ct_cel_place_of_key(ct_cel_run *run, ct_cel_value map, ct_cel_value key) {
    size_t steps = map.count * (1 + (ct_cel_is_text(key) ? key.text.len / 16 : 0));
    size_t at = ct_cel_spend(run, steps, 0) ? 0 : map.count;
    while (at < map.count &&
           (map.items[at].kind != key.kind || ct_cel_order(map.items[at], key) != CT_CEL_SAME))
        at += 2;
    return at;
}

/* A number that is no key as it stands is tried as an int and as a uint, but never as a double. */
static bool find_built(ct_cel_run *run, ct_cel_value map, ct_cel_value key, ct_cel_value *found) {
    bool is_number = key.kind >= CT_CEL_INT && key.kind <= CT_CEL_DOUBLE;
    size_t at = ct_cel_place_of_key(run, map, key);
    for (int kind = CT_CEL_INT; is_number && at == map.count && kind <= CT_CEL_UINT; kind++) {
        ct_cel_value whole = ct_cel_convert(run->matcher->arena, key, (ct_cel_kind)kind);
        if (whole.kind != key.kind && ct_cel_order(whole, key) == CT_CEL_SAME)
            at = ct_cel_place_of_key(run, map, whole);
    }
    if (at < map.count)
        *found = map.items[at + 1];
    else if (!ct_cel_spend(run, 0, 0))
        *found = ct_cel_exhausted();
    else if (map.count && ct_cel_lacks_hash(key) && !map.is_json)
        *found = ct_cel_panic(run, "the server cannot look for a value of that type among keys");
    else
        return false;
    return true;
}

ct_str ct_cel_field_named(ct_arena *arena, ct_str key) {
    ct_str plain = ct_str_has(key, "__") ? ct_cel_unescape(arena, key) : key;
    return plain.len ? plain : key;
}

bool ct_cel_find_field(ct_cel_run *run, const ct_cel_value *map, ct_str key, ct_str field,
                       ct_cel_value *found) {
    ct_str name = is_object(map->schema) ? field : key;
    ct_cel_spend(run, name.len / 8, 0);
    const ct_node *kid = ct_node_get(map->node, name);
    if (!kid || (kid->type == CT_NULL && is_object(map->schema)))
        return false;
    const ct_structural *schema = map->schema ? ct_cel_field_schema(map->schema, kid) : NULL;
    if (map->schema && !schema)
        return false;
    read_node(run, as_member(run, kid, schema), schema, found);
    return true;
}

bool ct_cel_find(ct_cel_run *run, ct_cel_value map, ct_cel_value key, ct_cel_value *found) {
    if (map.is_built)
        return find_built(run, map, key, found);
    if (key.kind != CT_CEL_STRING) {
        *found = ct_cel_no_overload();
        return map.schema != NULL;
    }
    ct_cel_spend(run, 0, is_object(map.schema) ? key.text.len : 0);
    ct_str field =
        is_object(map.schema) ? ct_cel_field_named(run->matcher->arena, key.text) : key.text;
    return ct_cel_find_field(run, &map, key.text, field, found);
}

bool ct_cel_add(ct_cel_run *run, ct_cel_value *built, ct_cel_value item) {
    if (built->count == built->room) {
        size_t room = built->room ? 2 * (size_t)built->room : 4;
        if (!ct_cel_spend(run, 0, room * sizeof item))
            return false;
        ct_cel_value *items = ct_arena_take(run->matcher->arena, room * sizeof item);
        if (built->count)
            memcpy(items, built->items, built->count * sizeof item);
        built->items = items;
        built->room = (uint32_t)room;
    }
    built->items[built->count++] = item;
    return true;
}

ct_cel_value ct_cel_some(ct_cel_run *run, ct_cel_value inner) {
    ct_cel_spend(run, 0, sizeof inner);
    return (ct_cel_value){.kind = CT_CEL_OPTIONAL, .inner = CT_COPY(run->matcher->arena, inner)};
}
