#include "object/default.h"

#include "manifest/build.h"
#include "manifest/tree.h"
#include "object/compile.h"
#include "object/decode.h"
#include "object/keywords.h"
#include "object/metadata.h"
#include "object/rules.h"
#include "object/structure.h"
#include "schema/access.h"

/* A CRD may have very many defaults, so each gets far less than an object does. */
enum { MOST_STEPS = 10000000 };

/* The apiVersion, kind or metadata of the nearest resource, if the schema is or lies in one. */
static const ct_schema *resource_field_of(const ct_schema *schema) {
    for (; schema->parent && !ct_schema_is_resource(schema); schema = schema->parent)
        if (schema->link == CT_LINK_PROPERTY && ct_is_resource_field(schema->name) &&
            ct_schema_is_resource(schema->parent))
            return schema;
    return NULL;
}

bool ct_default_stands_alone(const ct_schema *schema) {
    return schema->parent && !schema->first_child && !schema->validations &&
           !resource_field_of(schema);
}

/* Such a default must make a valid resource when it is put in one. */
static void check_in_resource(ct_judge *judge, const ct_schema *schema, const ct_schema *field,
                              const ct_node *value) {
    ct_arena *arena = judge->arena;
    ct_node *inner = ct_build_copy(arena, value);
    inner->mark = CT_MARK_TOP;
    for (; schema != field; schema = schema->parent) {
        bool is_item = schema->link == CT_LINK_ITEMS;
        ct_node *outer = ct_build_json(arena, is_item ? "[null]" : "{\"\": null}", value);
        ct_node_set_key(inner, is_item ? (ct_str){0} : schema->name);
        outer->len = 0;
        ct_build_adopt(outer, inner);
        inner = outer;
    }
    ct_node *resource = ct_build_json(arena, "{\"apiVersion\": \"v1\", \"kind\": \"Kind\"}", value);
    ct_build_put(arena, resource, ct_arena_copy(arena, field->name), inner);
    if (ct_str_is(field->name, "metadata"))
        ct_metadata_coerce(judge, inner);
    else
        ct_metadata_coerce_type(judge, inner);
    ct_metadata_check_embedded(judge, resource);
}

ct_objections ct_validate_default(const ct_validator *validator, const ct_schema *schema,
                                  const ct_node *value) {
    ct_arena *arena = validator->arena;
    ct_judge judge = ct_judge_new(validator, MOST_STEPS);
    judge.is_default = true;
    const ct_structural *compiled = ct_structural_compile(
        &(ct_compilation){arena, arena, NULL, value}, schema->node, !schema->parent);
    const ct_schema *field = resource_field_of(schema);
    ct_node *copy = field ? ct_build_copy(arena, value)
                          : ct_decode_value(&judge, compiled, value, (ct_decoding){0});
    if (!copy)
        return judge.found;
    if (field)
        check_in_resource(&judge, schema, field, value);
    else
        ct_check_embedded(&judge, compiled, copy);
    ct_check_keywords(&judge, compiled, copy);
    /* First as an update that changes nothing, and then as a create. */
    ct_check_rules(&judge, compiled, copy, copy);
    if (!judge.refusals)
        ct_check_rules(&judge, compiled, copy, NULL);
    return judge.found;
}
