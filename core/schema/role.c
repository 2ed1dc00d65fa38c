#include "schema/role.h"

#include "schema/keyword.h"

static ct_role role_in_schema(ct_str key, ct_type type) {
    int keyword = ct_keyword_of(&(ct_node){.key = key.ptr, .key_len = (uint32_t)key.len});
    if (keyword < CT_DOC_KEYWORDS)
        return CT_ROLE_DOCS;
    if (keyword == CT_KEY_PROPERTIES)
        return CT_ROLE_PROPERTIES;
    if (keyword == CT_KEY_VALIDATIONS)
        return CT_ROLE_RULES;
    if (keyword > CT_KEY_LEGACY_ONE)
        return CT_ROLE_DATA;
    return keyword == CT_KEY_LEGACY_MAP || type == CT_SEQ ? CT_ROLE_SCHEMAS : CT_ROLE_SCHEMA;
}

ct_role ct_role_within(ct_role outer, ct_str key, ct_type type) {
    static const struct {
        const char *key;
        ct_role outer, inner;
    } steps[] = {{"spec", CT_ROLE_CRD, CT_ROLE_SPEC},
                 {"versions", CT_ROLE_SPEC, CT_ROLE_VERSIONS},
                 {"validation", CT_ROLE_SPEC, CT_ROLE_HOLDER},
                 {"", CT_ROLE_VERSIONS, CT_ROLE_VERSION},
                 {"schema", CT_ROLE_VERSION, CT_ROLE_HOLDER},
                 {"openAPIV3Schema", CT_ROLE_HOLDER, CT_ROLE_SCHEMA},
                 {"", CT_ROLE_RULES, CT_ROLE_RULE}};
    if (outer == CT_ROLE_SCHEMA)
        return role_in_schema(key, type);
    if (outer == CT_ROLE_PROPERTIES || outer == CT_ROLE_SCHEMAS)
        return CT_ROLE_SCHEMA;
    for (size_t i = 0; i < CT_LENGTH(steps); i++)
        if (outer == steps[i].outer && ct_str_is(key, steps[i].key))
            return steps[i].inner;
    return CT_ROLE_DATA;
}

bool ct_role_omits(ct_role outer, const ct_node *entry) {
    return outer == CT_ROLE_SCHEMA ? ct_keyword_is_omitted(ct_keyword_of(entry), entry)
                                   : outer == CT_ROLE_RULE && ct_rule_entry_is_omitted(entry);
}
