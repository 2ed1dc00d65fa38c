#include "schema/equal.h"

#include "schema/keyword.h"

/* `role` is that of the entry's map. */
static bool counts(const ct_equality *options, ct_role role, const ct_node *entry) {
    if (ct_role_omits(role, entry) || (options->ignores && options->ignores(entry)))
        return false;
    return role != CT_ROLE_SCHEMA ||
           !((options->ignores_docs && ct_keyword_of(entry) < CT_DOC_KEYWORDS) ||
             (options->ignores_unknown_keywords && ct_keyword_find(entry) == CT_KW_UNKNOWN));
}

static bool are_equal(const ct_equality *options, ct_role role, const ct_node *a, const ct_node *b);

static bool maps_are_equal(const ct_equality *options, ct_role role, const ct_node *a,
                           const ct_node *b) {
    const ct_node *entry = NULL;
    CT_EACH(entry, b) {
        const ct_node *other = ct_node_get(a, ct_node_key(entry));
        bool is_new = options->forbids_additions ? !other
                                                 : counts(options, role, entry) &&
                                                       !(other && counts(options, role, other));
        if (is_new)
            return false;
    }
    CT_EACH(entry, a) {
        if (!counts(options, role, entry))
            continue;
        const ct_node *other = ct_node_get(b, ct_node_key(entry));
        bool is_opaque = options->opaque_key && ct_str_is(ct_node_key(entry), options->opaque_key);
        if (!other || !(is_opaque || are_equal(options, ct_role_of(role, entry), entry, other)))
            return false;
    }
    return true;
}

static bool are_equal(const ct_equality *options, ct_role role, const ct_node *a,
                      const ct_node *b) {
    if (ct_node_type(a) < CT_SEQ || ct_node_type(b) != a->type)
        return ct_node_equal(a, b);
    if (a->type == CT_MAP)
        return maps_are_equal(options, role, a, b);
    bool equal = a->len == b->len;
    for (size_t i = 0; equal && i < a->len; i++)
        equal = are_equal(options, ct_role_of(role, a->kids[i]), a->kids[i], b->kids[i]);
    return equal;
}

bool ct_equal(const ct_node *a, const ct_node *b, ct_equality options) {
    /* Most trees that are compared are wholly equal, and that is much quicker to find. */
    return ct_node_equal(a, b) || are_equal(&options, options.role, a, b);
}
