#include "pack.h"

typedef struct walk {
    const ct_host *h;
    ct_docs_visit *visit;
    void *context;
} walk;

static bool is_root_field(const ct_schema *schema, const char *name) {
    return schema->link == CT_LINK_PROPERTY && !schema->parent->parent &&
           ct_str_is(schema->name, name);
}

static void descend(const walk *w, const ct_schema *schema, const ct_docs_location *location) {
    w->visit(w->context, schema, location);
    const ct_kube_type *type = NULL;
    if (schema->properties && schema->parent && !location->embedding)
        type = w->h->kube_type(schema->properties);

    for (const ct_schema *child = schema->first_child; child; child = child->next_sibling) {
        if (child->doc_bytes == 0)
            continue;
        ct_docs_location inner = *location;
        inner.in_status |= is_root_field(child, "status");
        /* A field that an operator has added to the type is documented nowhere else. */
        if (type && child->link == CT_LINK_PROPERTY && ct_kube_type_has(type, child->name)) {
            inner.embedding = schema;
            inner.type = type;
        }
        descend(w, child, &inner);
    }
}

void ct_docs_walk(const ct_host *h, const ct_version *version, ct_docs_visit *visit,
                  void *context) {
    if (version->schema && version->schema->doc_bytes > 0)
        descend(&(walk){h, visit, context}, version->schema, &(ct_docs_location){0});
}

bool ct_docs_are_too_few(const ct_host *h, ct_run *run, const ct_crd *crd) {
    /* Rules count each keyword with a comma, which `doc_bytes` lacks at most once for each node. */
    int64_t most = 0;
    for (const ct_version *version = crd->versions; version; version = version->next)
        most += version->schema ? version->schema->doc_bytes + version->schema->nodes : 0;
    return h->only_reports(run) && most < h->option(run, "min-size");
}

int64_t ct_docs_remove(const ct_host *h, ct_run *run, const ct_node *keyword, int rank) {
    if (!keyword)
        return 0;
    h->remove(run, keyword, CT_DOCS, rank);
    return h->is_kept(keyword) ? 0 : ct_entry_bytes(h, keyword);
}

int64_t ct_docs_remove_all(const ct_host *h, ct_run *run, const ct_schema *schema, int rank) {
    int64_t bytes = 0;
    for (int keyword = 0; keyword < CT_DOC_KEYWORDS; keyword++)
        bytes += ct_docs_remove(h, run, schema->docs[keyword], rank);
    return bytes;
}

bool ct_docs_are_served(const ct_version *version) {
    /* A patch does not say what is served. Equal schemas must get equal edits, or etcd would
     * store each of them in full. */
    return version->served || version->crd->fragment || version->crd->equal_schemas;
}

bool ct_docs_are_replaced(const ct_schema *schema) {
    return is_root_field(schema, "apiVersion") || is_root_field(schema, "kind");
}
