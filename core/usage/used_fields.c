#include "usage/used_fields.h"

static void mark_all(bool *is_set, const ct_schema *schema) {
    memset(is_set + ct_schema_index(schema), true, (size_t)schema->nodes);
}

static void mark(bool *is_set, const ct_schema *schema, const ct_field_trie *trie) {
    if (trie->whole) {
        mark_all(is_set, schema);
        return;
    }
    is_set[ct_schema_index(schema)] = true;
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling) {
        if (child->link == CT_LINK_LEGACY) {
            mark_all(is_set, child);
            continue;
        }
        if (child->link == CT_LINK_JUNCTOR) {
            mark(is_set, child, trie);
            continue;
        }
        if (trie->any)
            mark(is_set, child, trie->any);
        const ct_field_trie *key = child->link == CT_LINK_ADDITIONAL ? trie->first_child : NULL;
        for (; key; key = key->next_sibling)
            mark(is_set, child, key);
    }
    for (const ct_field_trie *key = trie->first_child; key; key = key->next_sibling) {
        const ct_schema *property = ct_schema_child_named(schema, key->key);
        if (property)
            mark(is_set, property, key);
    }
}

static bool is_computed(const ct_crd *crd) {
    return ct_node_is_dynamic(CT_GET(crd->spec, "group")) ||
           ct_node_is_dynamic(CT_GET(CT_GET(crd->spec, "names"), "kind")) || !crd->group.len ||
           !crd->kind.len;
}

ct_used_fields ct_used_fields_of(ct_arena *arena, const ct_usage *usage,
                                 const ct_version *version) {
    const ct_schema *root = version->schema;
    const ct_crd *crd = version->crd;
    const ct_kind_fields *fields = ct_usage_find_fields(usage, crd->group, crd->kind);
    bool computed = is_computed(crd);
    bool blind = ct_usage_find_blind(usage, ct_use_question_about(crd, CT_USE_OF_FIELDS));
    bool *is_set = CT_NEW_ARRAY(arena, bool, root ? (size_t)root->nodes : 1);
    if (root && (computed || blind))
        mark_all(is_set, root);
    if (root && fields)
        mark(is_set, root, &fields->trie);
    if (root && fields && fields->twin)
        mark(is_set, root, &fields->twin->trie);
    return (ct_used_fields){is_set, computed, blind};
}
