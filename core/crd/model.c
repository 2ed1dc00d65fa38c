#include "crd/model.h"

#include "base/table.h"
#include "cel/rules.h"
#include "crd/conversion.h"
#include "manifest/emit.h"
#include "manifest/template.h"
#include "schema/equal.h"
#include "schema/keyword.h"

enum { MANY_PROPERTIES = 100 };

typedef struct version {
    ct_version view;
    ct_schema_totals tally;
    const ct_cel_rules *rules;
    ct_version_memo memo;
    ct_cel_cache *cel_cache; /* that its rules were compiled with */
    bool has_webhook;
} version;

typedef struct schema {
    ct_indexed_schema head;
    uint64_t shape; /* 0 until it is asked for */
    uint32_t index;
} schema;

typedef struct walk {
    ct_arena *arena;
    version *version;
    ct_schema *latest;
    bool hidden; /* it is below a node that hides its children */
} walk;

static const ct_node *schema_of(const ct_node *holder, ct_str key) {
    const ct_node *root = CT_GET(ct_node_get(holder, key), "openAPIV3Schema");
    return ct_node_type(root) == CT_MAP ? root : NULL;
}

bool ct_crd_is_legacy(const ct_object *object) {
    return ct_str_is(object->api_version, "apiextensions.k8s.io/v1beta1");
}

bool ct_crd_has_known_version(const ct_object *object) {
    return ct_str_is(object->api_version, "apiextensions.k8s.io/v1") || ct_crd_is_legacy(object) ||
           ct_node_is_dynamic(CT_GET(object->node, "apiVersion"));
}

bool ct_crd_is(const ct_object *object) {
    if (!ct_str_is(object->kind, "CustomResourceDefinition") || !ct_crd_has_known_version(object))
        return false;
    const ct_node *spec = CT_GET(object->node, "spec");
    if (schema_of(spec, CT_STR("validation")) || (CT_GET(spec, "names") && CT_GET(spec, "group")))
        return true;
    const ct_node *item = NULL;
    CT_EACH(item, CT_GET(spec, "versions")) {
        if (schema_of(item, CT_STR("schema")))
            return true;
    }
    return false;
}

void ct_totals_add_rules(ct_schema_totals *totals, const ct_node *rules) {
    totals->cel_nodes += ct_node_count(rules) > 0;
    const ct_node *rule = NULL;
    CT_EACH(rule, rules) {
        totals->cel_rules++;
        totals->cel_bytes += ct_rule_text_bytes(rule);
        totals->omitted_bytes += ct_omitted_bytes(rule, ct_rule_entry_is_omitted);
    }
}

static bool nests(int role) {
    return role >= CT_KEY_PROPERTIES && role <= CT_KEY_LEGACY_ONE;
}

/* Takes in all but the schemas below it. Gives the index of the first entry that has such. */
static inline size_t read_entries(ct_schema_totals *tally, ct_schema *self) {
    const ct_node *node = self->node;
    size_t first_nest = node->len;
    size_t docs = 0;
    size_t omitted = 0;
    uint64_t keywords = 0;
    for (size_t i = node->len; i-- > 0;) {
        ct_node *entry = node->kids[i];
        ct_keyword keyword = ct_keyword_find(entry);
        int role = ct_keyword_roles[keyword];
        keywords |= 1ULL << keyword;
        bool has_content = entry->type >= CT_STRING && ct_node_length(entry);
        if (!has_content && ct_keyword_is_omitted(role, entry)) {
            tally->omitted_bytes += ct_json_entry_bytes(entry) + 1;
            omitted++;
        }
        if (keyword == CT_KW_TYPE) {
            self->type = entry;
        } else if (role < CT_DOC_KEYWORDS && !ct_keyword_lacks_text(entry)) {
            entry->flags |= CT_NODE_DOC;
            self->docs[role] = entry;
            self->doc_bytes += ct_json_entry_bytes(entry) + 1;
            if (role == CT_DESCRIPTION && entry->type == CT_STRING)
                tally->description_bytes += entry->len;
            docs++;
        } else if (nests(role)) {
            self->properties = role == CT_KEY_PROPERTIES ? entry : self->properties;
            first_nest = i;
        } else if (role == CT_KEY_VALIDATIONS) {
            self->validations = entry;
            ct_totals_add_rules(tally, entry);
        }
    }
    self->keywords = keywords;
    /* Each entry was counted with a comma, and the last to go has none. */
    self->doc_bytes -= docs && docs == node->len;
    tally->omitted_bytes -= omitted && omitted == node->len;
    return first_nest;
}

static void visit_children(walk *w, ct_schema *self, size_t first_nest);

static inline ct_schema *visit(walk *w, const ct_node *node, const ct_schema *parent, ct_link link,
                               ct_str name) {
    schema *whole = ct_arena_take(w->arena, sizeof *whole);
    ct_schema *self = &whole->head.view;
    self->node = node;
    self->version = &w->version->view;
    self->parent = parent;
    self->first_child = self->next_sibling = self->next = NULL;
    self->name = name;
    self->docs[0] = self->docs[1] = self->docs[2] = self->docs[3] = NULL;
    self->properties = self->validations = self->type = NULL;
    self->doc_bytes = 0;
    self->nodes = 1;
    self->depth = parent ? parent->depth + (link == CT_LINK_PROPERTY) : 0;
    self->link = link;
    self->in_junctor = link == CT_LINK_JUNCTOR || (parent && parent->in_junctor);
    whole->head.by_name = NULL;
    whole->shape = 0;
    whole->index = w->latest ? ((schema *)w->latest)->index + 1 : 0;
    if (w->latest)
        w->latest->next = self;
    w->latest = self;

    size_t first_nest = read_entries(&w->version->tally, self);
    if (first_nest < node->len)
        visit_children(w, self, first_nest);
    return self;
}

/* Hangs one child from `parent`. `*tail` is where the link to it goes. */
static void adopt(walk *w, ct_schema *parent, const ct_schema ***tail, const ct_node *node,
                  ct_link link, ct_str name) {
    if (node->type != CT_MAP) {
        /* A property written as null is stored as {}. */
        w->version->tally.omitted_bytes +=
            link == CT_LINK_PROPERTY && node->type == CT_NULL ? 2 : 0;
        return;
    }
    ct_schema *child = visit(w, node, parent, link, name);
    **tail = child;
    *tail = &child->next_sibling;
    parent->nodes += child->nodes;
    parent->doc_bytes += child->doc_bytes;
}

static void index_properties(ct_arena *arena, ct_schema *object) {
    ct_table *by_name = CT_NEW(arena, ct_table);
    for (const ct_schema *child = object->first_child; child; child = child->next_sibling)
        if (child->link == CT_LINK_PROPERTY)
            *ct_table_put(by_name, arena, child->name) = (void *)child;
    ((schema *)object)->head.by_name = by_name;
}

static void descend(walk *w, ct_schema *parent, const ct_schema ***tail, int keyword,
                    const ct_node *entry) {
    static const ct_link links[] = {
        [CT_KEY_PROPERTIES] = CT_LINK_PROPERTY,   [CT_KEY_ITEMS] = CT_LINK_ITEMS,
        [CT_KEY_ADDITIONAL] = CT_LINK_ADDITIONAL, [CT_KEY_NOT] = CT_LINK_JUNCTOR,
        [CT_KEY_JUNCTORS] = CT_LINK_JUNCTOR,      [CT_KEY_LEGACY_MAP] = CT_LINK_LEGACY,
        [CT_KEY_LEGACY_ONE] = CT_LINK_LEGACY};
    bool by_name = keyword == CT_KEY_PROPERTIES || keyword == CT_KEY_LEGACY_MAP;
    bool listed = keyword == CT_KEY_JUNCTORS || (keyword == CT_KEY_ITEMS && entry->type == CT_SEQ);
    if (!by_name && !listed) {
        adopt(w, parent, tail, entry, links[keyword], ct_node_key(entry));
        return;
    }
    for (size_t i = 0; entry->type == (by_name ? CT_MAP : CT_SEQ) && i < entry->len; i++)
        adopt(w, parent, tail, entry->kids[i], links[keyword],
              ct_node_key(keyword == CT_KEY_PROPERTIES ? entry->kids[i] : entry));
    if (ct_node_count(entry) > MANY_PROPERTIES && keyword == CT_KEY_PROPERTIES)
        index_properties(w->arena, parent);
}

bool ct_schema_hides_children(const ct_schema *view) {
    return (ct_node_is_true(CT_KEYWORD_IN(view, PRESERVE)) ||
            ct_node_is_true(CT_KEYWORD_IN(view, NULLABLE))) &&
           ct_node_type(CT_KEYWORD_IN(view, ADDITIONAL)) != CT_MAP;
}

/* As descend(), and tallies all that it finds as hidden. */
static void descend_hidden(walk *w, ct_schema *parent, const ct_schema ***tail, int keyword,
                           const ct_node *entry) {
    ct_schema_totals *tally = &w->version->tally;
    const ct_schema_totals before = *tally;
    uint32_t nodes = parent->nodes;
    int64_t doc_bytes = parent->doc_bytes;
    w->hidden = true;
    descend(w, parent, tail, keyword, entry);
    w->hidden = false;
    if (parent->nodes == nodes)
        return;
    tally->hidden_nodes += parent->nodes - nodes;
    tally->hidden_description_bytes += tally->description_bytes - before.description_bytes;
    tally->hidden_other_bytes += ct_json_bytes(entry) - (parent->doc_bytes - doc_bytes) -
                                 (tally->omitted_bytes - before.omitted_bytes);
}

static void visit_children(walk *w, ct_schema *self, size_t first_nest) {
    const ct_schema **tail = &self->first_child;
    bool starts_hiding = !w->hidden && ct_schema_hides_children(self);
    for (size_t i = first_nest; i < self->node->len; i++) {
        const ct_node *entry = self->node->kids[i];
        int role = entry == self->type ? CT_KEY_OTHER : ct_keyword_of(entry);
        if (nests(role))
            (starts_hiding ? descend_hidden : descend)(w, self, &tail, role, entry);
    }
}

static void attach(ct_arena *arena, version *to, const ct_node *root) {
    walk w = {.arena = arena, .version = to};
    to->view.schema = root ? visit(&w, root, NULL, CT_LINK_ROOT, CT_STR("")) : NULL;
}

/* In a template the value may be computed, or differ from branch to branch. */
static bool may_be_true(const ct_node *node) {
    return ct_node_is_true(node) || ct_node_is_dynamic(node);
}

bool ct_crd_schemas_may_be_equal(const ct_crd *crd) {
    CT_EACH_VERSION(view, crd) {
        if (!view->schema || view->schema->nodes != crd->versions->schema->nodes)
            return false;
    }
    return crd->versions && crd->versions->next;
}

static bool all_schemas_equal(const ct_crd *crd) {
    if (!ct_crd_schemas_may_be_equal(crd))
        return false;
    const ct_version *first = crd->versions;
    for (const ct_version *view = first->next; view; view = view->next)
        if (ct_version_stats(view)->description_bytes !=
                ct_version_stats(first)->description_bytes ||
            !ct_equal(first->schema->node, view->schema->node,
                      (ct_equality){.role = CT_ROLE_SCHEMA}))
            return false;
    return true;
}

static const ct_node *selectable_fields(const ct_version *view) {
    const ct_node *fields = CT_GET(view->node, "selectableFields");
    return ct_node_count(fields) ? fields : NULL;
}

bool ct_crd_schemas_must_differ(const ct_crd *crd) {
    CT_EACH_VERSION(view, crd) {
        if (!ct_node_equal(selectable_fields(crd->versions), selectable_fields(view)))
            return true;
    }
    return crd->legacy;
}

static ct_table stored_versions(ct_arena *arena, const ct_crd *crd) {
    ct_table names = {0};
    const ct_node *name = NULL;
    CT_EACH(name, CT_GET(CT_GET(crd->node, "status"), "storedVersions")) {
        *ct_table_put(&names, arena, ct_node_text(name)) = ct_node_mutable(name);
    }
    return names;
}

static void read_versions(ct_arena *arena, ct_crd *crd) {
    const ct_node *list = CT_GET(crd->spec, "versions");
    ct_table stored = stored_versions(arena, crd);
    const ct_node *shared = schema_of(crd->spec, CT_STR("validation"));
    size_t listed = ct_node_type(list) == CT_SEQ ? list->len : 0;
    size_t count = listed ? listed : crd->legacy || shared;
    version *versions = CT_NEW_ARRAY(arena, version, count);
    version *holder = NULL;
    for (size_t i = 0; i < count; i++) {
        const ct_node *node = listed ? list->kids[i] : crd->spec;
        ct_version *view = &versions[i].view;
        view->crd = crd;
        view->next = i + 1 < count ? &versions[i + 1].view : NULL;
        view->node = node;
        view->name = ct_node_text(listed ? CT_GET(node, "name") : CT_GET(node, "version"));
        view->served = !listed || may_be_true(CT_GET(node, "served"));
        view->storage = !listed || may_be_true(CT_GET(node, "storage"));
        view->deprecated = ct_node_is_true(CT_GET(node, "deprecated"));
        view->stored = ct_table_get(&stored, view->name) != NULL;
        attach(arena, &versions[i], schema_of(node, CT_STR("schema")));
        if (!view->schema && (!holder || (view->served && !holder->view.served)))
            holder = &versions[i];
    }
    crd->versions = count ? &versions[0].view : NULL;
    crd->equal_schemas = all_schemas_equal(crd);
    crd->shared_schema = shared && holder;
    if (crd->shared_schema)
        attach(arena, holder, shared);
}

ct_crd *ct_crd_build(ct_arena *arena, const ct_node *node, bool legacy) {
    ct_crd *crd = CT_NEW(arena, ct_crd);
    const ct_node *spec = CT_GET(node, "spec");
    const ct_node *names = CT_GET(spec, "names");
    *crd = (ct_crd){.node = node,
                    .spec = spec,
                    .name = ct_node_text(CT_GET(CT_GET(node, "metadata"), "name")),
                    .group = ct_node_text(CT_GET(spec, "group")),
                    .kind = ct_node_text(CT_GET(names, "kind")),
                    .plural = ct_node_text(CT_GET(names, "plural")),
                    .legacy = legacy,
                    .fragment = !names && !CT_GET(spec, "group")};
    read_versions(arena, crd);
    return crd;
}

static bool always_has_webhook(const ct_crd *crd, const ct_tree *tree) {
    const ct_node *strategy = CT_GET(CT_GET(crd->spec, "conversion"), "strategy");
    return ct_names_webhook(crd->node) && !ct_node_is_dynamic(strategy) &&
           ct_branch_lies_in(ct_template_branch_at(tree, crd->spec->entry),
                             ct_template_branch_at(tree, strategy->entry));
}

void ct_crd_compile(ct_crd *crd, const ct_tree *tree, ct_cel_cache *cache) {
    bool has_webhook = always_has_webhook(crd, tree);
    CT_EACH_VERSION(view, crd) {
        ((version *)view)->has_webhook = has_webhook;
        ((version *)view)->cel_cache = cache;
        if (ct_version_stats(view)->cel_rules)
            ((version *)view)->rules =
                ct_cel_compile(tree, view->schema, crd->document->kubernetes, cache);
    }
}

const ct_cel_rules *ct_rules_of_root(ct_arena *arena, const ct_node *root) {
    version *holder = CT_NEW(arena, version);
    attach(arena, holder, root);
    return ct_cel_compile(&(ct_tree){.arena = arena}, holder->view.schema, CT_KUBERNETES_NEWEST,
                          NULL);
}

void ct_crd_recompile(ct_crd *crd, const ct_tree *tree, const ct_crd *before) {
    ct_crd_compile(crd, tree,
                   before->versions ? ((const version *)before->versions)->cel_cache : NULL);
}

void ct_crd_share_rules(ct_crd *crd, const ct_crd *before) {
    const ct_version *old = before->versions;
    for (const ct_version *view = crd->versions; view && old; view = view->next, old = old->next) {
        ((version *)view)->rules = ct_version_rules(old);
        ((version *)view)->has_webhook = ct_version_has_webhook(old);
    }
}

ct_version_memo *ct_version_memo_of(const ct_version *view) {
    return &((version *)view)->memo;
}

void ct_crd_keep_memos(const ct_crd *crd, ct_arena *arena) {
    CT_EACH_VERSION(view, crd) {
        *ct_version_memo_of(view) = (ct_version_memo){.arena = arena};
    }
}

bool ct_version_has_webhook(const ct_version *view) {
    return ((const version *)view)->has_webhook;
}

const ct_cel_rules *ct_version_rules(const ct_version *view) {
    return ((const version *)view)->rules;
}

const ct_version *ct_crd_version_at(const ct_crd *crd, const ct_node *node) {
    const ct_node *list = CT_GET(crd->spec, "versions");
    if (ct_node_type(list) == CT_SEQ && node->parent == list)
        return &((const version *)crd->versions)[ct_node_position(node)].view;
    return crd->versions && crd->versions->node == node ? crd->versions : NULL;
}

const ct_schema_totals *ct_version_stats(const ct_version *view) {
    return &((const version *)view)->tally;
}

size_t ct_schema_index(const ct_schema *view) {
    return ((const schema *)view)->index;
}

uint64_t ct_schema_shape(const ct_schema *view) {
    schema *whole = (schema *)view;
    if (whole->shape)
        return whole->shape;
    uint64_t hash = 0;
    for (size_t i = 0; i < view->node->len; i++) {
        const ct_node *entry = view->node->kids[i];
        int keyword = ct_keyword_of(entry);
        bool holds_schemas = keyword <= CT_KEY_LEGACY_ONE && entry->type >= CT_SEQ;
        if (keyword >= CT_DOC_KEYWORDS ? !holds_schemas : ct_keyword_lacks_text(entry))
            hash += ct_hash_mix(ct_node_hash(entry), ct_str_hash(ct_node_key(entry)));
    }
    for (const ct_schema *child = view->first_child; child; child = child->next_sibling) {
        ct_str name = child->link == CT_LINK_LEGACY ? ct_node_key(child->node) : child->name;
        hash += ct_hash_mix(ct_schema_shape(child), ct_str_hash(name) + child->link);
    }
    return whole->shape = hash | 1;
}

const ct_version *ct_crd_version_named(const ct_crd *crd, ct_str name) {
    const ct_version *each = crd->versions;
    while (each && !ct_str_equal(each->name, name))
        each = each->next;
    return each;
}
