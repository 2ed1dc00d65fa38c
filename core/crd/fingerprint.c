#include "crd/fingerprint.h"

#include "base/table.h"
#include "manifest/template.h"
#include "schema/keyword.h"

/* Fields down to `spec.replicas` are parts of their own, so that a difference can name one. */
enum { PART_DEPTH = 2 };

typedef struct part {
    uint64_t hash;
    bool unknown; /* Helm decides on its value, or on whether it is there */
} part;

struct ct_fingerprint {
    ct_table parts;  /* by their labels */
    const char *api; /* the version of apiextensions.k8s.io, or NULL if Helm decides on it */
    bool open;       /* an action may print further parts */
};

typedef struct builder {
    ct_arena *arena;
    const ct_tree *tree;
    const ct_crd *crd;
    ct_fingerprint *print;
} builder;

/* An action that stands right after a map may print more of it. */
static bool prints_in(const ct_tree *tree, const ct_node *node, size_t from, bool whole_lines) {
    return ct_template_prints_in(tree, from, ct_str_skip(tree->text, node->end, ct_is_space),
                                 whole_lines);
}

static bool is_conditional(const builder *b, const ct_node *node) {
    return b->tree->actions.len && ct_template_branch_at(b->tree, node->entry) !=
                                       ct_template_branch_at(b->tree, b->crd->spec->entry);
}

static bool is_unknown(const builder *b, const ct_node *node) {
    return b->tree->actions.len &&
           (ct_node_is_dynamic(node) || is_conditional(b, node) ||
            ct_template_has_action(b->tree, node->entry, node->end) ||
            (node->type >= CT_SEQ && prints_in(b->tree, node, node->end, false)));
}

static void add_part(builder *b, const char *label, uint64_t hash, bool unknown) {
    /* Two branches of a template may have one each. */
    unknown |= ct_table_get(&b->print->parts, ct_str_of(label)) != NULL;
    *CT_ENTRY(&b->print->parts, b->arena, ct_str_of(label), part) = (part){hash, unknown};
}

static uint64_t keyed(const ct_node *entry, uint64_t hash) {
    return ct_hash_mix(hash, ct_str_hash(ct_node_key(entry)));
}

static uint64_t hash_of_set(const ct_node *list) {
    uint64_t hash = 0;
    const ct_node *item = NULL;
    CT_EACH(item, list) {
        hash += ct_hash_mix(ct_node_hash(item), 0);
    }
    return hash;
}

/* Without its documentation, and without what the server stores the same without. */
static uint64_t hash_of_schema(const ct_schema *schema, bool with_fields) {
    uint64_t hash = 0;
    const ct_node *entry = NULL;
    CT_EACH(entry, schema->node) {
        int keyword = ct_keyword_of(entry);
        bool nests = keyword <= CT_KEY_LEGACY_ONE && entry->type >= CT_SEQ;
        if (keyword < CT_DOC_KEYWORDS || nests || ct_keyword_is_omitted(keyword, entry))
            continue;
        bool is_set = ct_str_is(ct_node_key(entry), "required");
        hash += keyed(entry, is_set ? hash_of_set(entry) : ct_node_hash(entry));
    }
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        if (with_fields || child->link != CT_LINK_PROPERTY)
            hash +=
                ct_hash_mix(hash_of_schema(child, true), ct_str_hash(child->name) + child->link);
    return hash;
}

/* A field comes before its parent, whose `required` may differ only because the field does. */
static void add_schema(builder *b, const ct_schema *schema) {
    bool is_leaf = schema->depth == PART_DEPTH;
    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling)
        if (!is_leaf && child->link == CT_LINK_PROPERTY)
            add_schema(b, child);
    ct_str version = schema->version->name;
    const char *label =
        schema->parent ? ct_arena_printf(b->arena, "`%s` of %.*s", ct_schema_path(b->arena, schema),
                                         CT_FMT(version))
                       : ct_arena_printf(b->arena, "`openAPIV3Schema` of %.*s", CT_FMT(version));
    add_part(b, label, hash_of_schema(schema, is_leaf), is_unknown(b, schema->node));
}

static uint64_t hash_of_columns(const ct_node *columns) {
    uint64_t hash = 0;
    const ct_node *column = NULL;
    const ct_node *entry = NULL;
    CT_EACH(column, columns) {
        uint64_t own = 0;
        CT_EACH(entry, column) {
            if (!ct_node_is_empty(entry) && !ct_str_is(ct_node_text(entry), "0") &&
                !ct_str_is(ct_node_key(entry), "description"))
                own += keyed(entry, ct_node_hash(entry));
        }
        hash = ct_hash_mix(own, hash);
    }
    return hash;
}

/* An entry that is absent, false or empty has the hash 0. */
static void add_entry(builder *b, const ct_node *map, const char *key, ct_str version) {
    const ct_node *entry = ct_node_get(map, ct_str_of(key));
    uint64_t hash = 0;
    if (!ct_node_is_empty(entry))
        hash = strcmp(key, "additionalPrinterColumns") == 0 ? hash_of_columns(entry)
                                                            : ct_node_hash(entry);
    const char *label = version.len
                            ? ct_arena_printf(b->arena, "`%s` of %.*s", key, CT_FMT(version))
                            : ct_arena_printf(b->arena, "`%s`", key);
    add_part(b, label, hash,
             entry ? is_unknown(b, entry) : b->print->open || (map && is_conditional(b, map)));
}

static void add_version(builder *b, const ct_version *version) {
    static const char *const keys[] = {"served",           "storage",
                                       "deprecated",       "subresources",
                                       "selectableFields", "additionalPrinterColumns"};
    if (version->schema)
        add_schema(b, version->schema);
    for (size_t i = 0; i < CT_LENGTH(keys); i++)
        add_entry(b, version->node, keys[i], version->name);
}

const ct_fingerprint *ct_fingerprint_of(ct_arena *arena, const ct_tree *tree, const ct_crd *crd) {
    static const char *const names[] = {"kind", "shortNames", "categories"};
    builder b = {arena, tree, crd, CT_NEW(arena, ct_fingerprint)};
    b.print->open = tree->actions.len && prints_in(tree, crd->spec, crd->spec->entry, true);
    if (!ct_node_is_dynamic(CT_GET(crd->node, "apiVersion")))
        b.print->api = crd->legacy ? "v1beta1" : "v1";
    add_entry(&b, crd->spec, "scope", CT_STR(""));
    for (size_t i = 0; i < CT_LENGTH(names); i++)
        add_entry(&b, CT_GET(crd->spec, "names"), names[i], CT_STR(""));
    CT_EACH_VERSION(version, crd) {
        if (ct_node_is_dynamic(CT_GET(version->node, "name")))
            b.print->open = true;
        else
            add_part(&b, ct_arena_printf(arena, "version %.*s", CT_FMT(version->name)), 0,
                     is_conditional(&b, version->node));
    }
    CT_EACH_VERSION(version, crd) {
        if (!ct_node_is_dynamic(CT_GET(version->node, "name")))
            add_version(&b, version);
    }
    return b.print;
}

static const char *first_lacking(const ct_fingerprint *has, const ct_fingerprint *lacks) {
    for (size_t i = 0; !lacks->open && i < has->parts.len; i++) {
        const part *own = has->parts.entries.at[i];
        if (!own->unknown && !ct_table_get(&lacks->parts, ct_str_of(has->parts.keys.at[i])))
            return has->parts.keys.at[i];
    }
    return NULL;
}

const char *ct_fingerprint_difference(ct_arena *arena, const ct_fingerprint *original,
                                      const ct_fingerprint *copy) {
    if (original->api && copy->api && strcmp(original->api, copy->api) != 0)
        return ct_arena_printf(arena, "is written for apiextensions.k8s.io/%s", copy->api);
    const char *label = first_lacking(original, copy);
    if (label)
        return ct_arena_printf(arena, "lacks %s", label);
    label = first_lacking(copy, original);
    if (label)
        return ct_arena_printf(arena, "has %s", label);
    for (size_t i = 0; i < copy->parts.len; i++) {
        const part *own = copy->parts.entries.at[i];
        const part *other = ct_table_get(&original->parts, ct_str_of(copy->parts.keys.at[i]));
        if (other && !own->unknown && !other->unknown && own->hash != other->hash)
            return ct_arena_printf(arena, "differs in %s", copy->parts.keys.at[i]);
    }
    return NULL;
}
