#include "schema/decode.h"

#include "manifest/build.h"
#include "manifest/tree.h"
#include "schema/keyword.h"
#include "schema/role.h"

#include <strings.h>

/* Go matches a key to a field whatever its case. Gives the entry under the field's own name, or
 * NULL. */
static const ct_node *as_field(ct_arena *arena, const ct_node *entry, const char *const *fields) {
    ct_str key = ct_node_key(entry);
    if (key.len && ct_str_among(key, fields))
        return entry;
    for (; key.len && *fields; fields++) {
        if (strlen(*fields) != key.len || strncasecmp(*fields, key.ptr, key.len) != 0)
            continue;
        if (ct_node_get(entry->parent, ct_str_of(*fields)))
            return NULL;
        ct_node_text(entry);
        ct_node *renamed = CT_COPY(arena, *entry);
        ct_node_set_key(renamed, ct_str_of(*fields));
        return renamed;
    }
    return NULL;
}

/* `data` points to the role of the collection that holds `kid`. */
static ct_node *decode_kid(ct_arena *arena, const ct_node *kid, const void *data) {
    static const char *const rule_fields[] = {
        "rule", "message", "messageExpression", "reason", "fieldPath", "optionalOldSelf", NULL};
    ct_role outer = *(const ct_role *)data;
    if (kid->key && (outer == CT_ROLE_SCHEMA || outer == CT_ROLE_RULE))
        kid = as_field(arena, kid, outer == CT_ROLE_RULE ? rule_fields : ct_keyword_names);
    return kid ? ct_build_each(arena, kid, decode_kid, &(ct_role){ct_role_of(outer, kid)}) : NULL;
}

ct_node *ct_schema_decode(ct_arena *arena, const ct_node *schema) {
    return ct_build_each(arena, schema, decode_kid, &(ct_role){CT_ROLE_SCHEMA});
}
