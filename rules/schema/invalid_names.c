/* What a CRD is called, and the rest of its metadata. */
#include "invalid.h"

#include "syntax.h"
#include "words.h"

#define APPROVAL "api-approved.kubernetes.io"

enum { MAX_KIND = 63, MAX_ANNOTATIONS = 262144 };

void ct_invalid_dns_label(ct_check *c, const ct_node *node, const char *what) {
    if (node && !ct_syntax_is_dns_label(ct_string(c, node)) &&
        (c->h->type(node) == CT_STRING || c->h->type(node) == CT_NULL))
        ct_check_value(c, node, "use at most 63 of a-z, 0-9 and inner `-`, and start with a letter",
                       "%s \"%s\" is not a DNS label", what,
                       ct_excerpt_of(ct_string(c, node)).text);
}

static void check_kinds(ct_check *c, const ct_node *names) {
    static const char advice[] =
        "use at most 63 letters, digits and inner `-`, and start with a letter";
    ct_str kind = ct_check_required(c, names, "kind");
    ct_str list_kind = ct_get_string(c, names, "listKind");
    if (kind.len && !ct_syntax_is_kind(kind))
        ct_check_value(c, ct_get(c, names, "kind"), advice, "\"%s\" cannot be a kind",
                       ct_excerpt_of(kind).text);
    if (list_kind.len && !ct_syntax_is_kind(list_kind))
        ct_check_value(c, ct_get(c, names, "listKind"), advice, "\"%s\" cannot be a kind",
                       ct_excerpt_of(list_kind).text);
    if (!list_kind.len && kind.len + strlen("List") > MAX_KIND)
        ct_check_relation(c, names, "shorten the kind, or give a shorter `listKind`",
                          "the kind with \"List\" after it is longer than %d characters", MAX_KIND);
    if (kind.len && ct_str_equal(kind, list_kind))
        ct_check_relation(c, ct_get(c, names, "listKind"), "remove `listKind`, which has a default",
                          "`listKind` is the same as `kind`");
}

static void check_names(ct_check *c, const ct_node *names) {
    if (ct_check_required(c, names, "plural").len)
        ct_invalid_dns_label(c, ct_get(c, names, "plural"), "the plural");
    if (ct_get_string(c, names, "singular").len)
        ct_invalid_dns_label(c, ct_get(c, names, "singular"), "the singular");
    check_kinds(c, names);
    const ct_node *short_names = ct_get(c, names, "shortNames");
    const ct_node *categories = ct_get(c, names, "categories");
    const ct_node *name = NULL;
    CT_EACH(name, c, short_names) {
        ct_invalid_dns_label(c, name, "the short name");
    }
    CT_EACH(name, c, categories) {
        ct_invalid_dns_label(c, name, "the category");
    }
}

static void check_full_name(ct_check *c, const ct_node *node) {
    ct_str name = ct_string(c, node);
    ct_str plural = c->crd->plural;
    ct_str group = c->crd->group;
    if (!name.len || !plural.len || !group.len)
        return;
    ct_str rest = name;
    if (!ct_str_equal(ct_word_cut(&rest, "."), plural) || !ct_str_equal(rest, group))
        ct_check_relation(c, node, "make the name the plural, a dot and the group",
                          "`metadata.%s` must be \"%s.%s\"", ct_excerpt_of(c->h->key(node)).text,
                          ct_excerpt_of(plural).text, ct_excerpt_of(group).text);
    else if (ct_syntax_is_subdomain(group) && ct_syntax_is_dns_label(plural) &&
             !ct_syntax_is_subdomain(name))
        ct_check_relation(c, node, "shorten the group or the plural",
                          "the name is longer than 253 characters");
}

void ct_invalid_names(ct_check *c) {
    const ct_node *spec = c->crd->spec;
    ct_str group = ct_check_required(c, spec, "group");
    if (group.len && (!ct_syntax_is_subdomain(group) || ct_word_find(group, ".") == group.len))
        ct_check_value(c, ct_get(c, spec, "group"), "use a domain in lower case, like example.com",
                       "the group \"%s\" is not a domain with a dot in it",
                       ct_excerpt_of(group).text);
    if (!c->crd->legacy && !ct_get(c, spec, "scope"))
        ct_check_relation(c, spec, "add `scope: Namespaced` or `scope: Cluster`",
                          "`scope` is missing");
    else if (!c->crd->legacy || ct_get_string(c, spec, "scope").len)
        ct_check_choice(c, ct_get(c, spec, "scope"), CT_CHOICES("Namespaced", "Cluster"));

    const ct_node *names = ct_get(c, spec, "names");
    if (names)
        check_names(c, names);
    else
        ct_check_relation(c, spec, "add `names` with a `plural` and a `kind`",
                          "`names` is missing");

    const ct_node *metadata = ct_get(c, c->crd->node, "metadata");
    if (metadata)
        ct_check_required(c, metadata, "name");
    else
        ct_check_relation(c, c->crd->node, "add `metadata.name`", "`metadata` is missing");
    check_full_name(c, ct_get(c, metadata, "name"));
    check_full_name(c, ct_get(c, metadata, "generateName"));
}

static void check_qualified(ct_check *c, const ct_node *node, ct_str name, const char *what,
                            bool any_case) {
    if (!ct_syntax_is_qualified_name(name, any_case))
        ct_check_value(
            c, node,
            "write `name` or `example.com/name`, where the name has at most 63 letters, digits and inner `-`, `_` or `.`",
            "\"%s\" cannot name %s", ct_excerpt_of(name).text, what);
}

static void check_labels(ct_check *c, const ct_node *labels) {
    const ct_node *label = NULL;
    CT_EACH(label, c, labels) {
        check_qualified(c, label, c->h->key(label), "a label", false);
        if (!ct_syntax_is_label_value(ct_string(c, label)))
            ct_check_value(c, label, "use at most 63 letters, digits and inner `-`, `_` or `.`",
                           "\"%s\" cannot be the value of a label",
                           ct_excerpt_of(ct_string(c, label)).text);
    }
}

static void check_annotations(ct_check *c, const ct_node *annotations) {
    size_t bytes = 0;
    const ct_node *annotation = NULL;
    CT_EACH(annotation, c, annotations) {
        check_qualified(c, annotation, c->h->key(annotation), "an annotation", true);
        bytes += c->h->key(annotation).len + ct_string(c, annotation).len;
    }
    if (bytes > MAX_ANNOTATIONS)
        ct_check_relation(c, annotations, "remove the largest annotation",
                          "the annotations have %s bytes, and 262,144 are allowed",
                          c->h->number(c->run, (int64_t)bytes));
}

static void check_approval(ct_check *c, const ct_node *annotations) {
    static const char advice[] =
        "use a group of your own, or set that annotation to the URL of the API review or to a text that starts with \"unapproved\"";
    ct_str group = c->crd->group;
    if (!ct_word_among(group, CT_CHOICES("k8s.io", "kubernetes.io")) &&
        !ct_word_ends(group, ".k8s.io") && !ct_word_ends(group, ".kubernetes.io"))
        return;
    const ct_node *approval = ct_get(c, annotations, APPROVAL);
    ct_str text = ct_string(c, approval);
    ct_url url;
    if (!approval)
        ct_check_relation(c, ct_get(c, c->crd->spec, "group"), advice,
                          "a group of Kubernetes needs the annotation `" APPROVAL "`");
    else if (!ct_word_starts(text, "unapproved") && !ct_syntax_read_url(text, &url))
        ct_check_relation(c, approval, advice, "`" APPROVAL "` is not a URL");
}

static void check_finalizers(ct_check *c, const ct_node *finalizers) {
    bool orphans = false;
    bool deletes = false;
    const ct_node *finalizer = NULL;
    CT_EACH(finalizer, c, finalizers) {
        ct_str name = ct_string(c, finalizer);
        check_qualified(c, finalizer, name, "a finalizer", false);
        orphans |= ct_str_is(name, "orphan");
        deletes |= ct_str_is(name, "foregroundDeletion");
    }
    if (orphans && deletes)
        ct_check_relation(c, finalizers, "remove one of the two",
                          "the finalizers `orphan` and `foregroundDeletion` exclude each other");
}

static void check_owners(ct_check *c, const ct_node *owners) {
    const ct_node *controller = NULL;
    const ct_node *owner = NULL;
    CT_EACH(owner, c, owners) {
        ct_check_required(c, owner, "apiVersion");
        ct_check_required(c, owner, "kind");
        ct_check_required(c, owner, "name");
        ct_check_required(c, owner, "uid");
        if (!ct_get_flag(c, owner, "controller"))
            continue;
        /* The server drops an owner that repeats another before it checks them. */
        if (controller && !c->h->equal(controller, owner))
            ct_check_relation(c, owner, "keep `controller: true` on one owner only",
                              "two owners are the controller");
        controller = owner;
    }
}

void ct_invalid_metadata(ct_check *c) {
    const ct_node *metadata = ct_get(c, c->crd->node, "metadata");
    const ct_node *labels = ct_get(c, metadata, "labels");
    const ct_node *annotations = ct_get(c, metadata, "annotations");
    if (c->h->type(labels) == CT_MAP)
        check_labels(c, labels);
    if (c->h->type(annotations) == CT_MAP)
        check_annotations(c, annotations);
    check_finalizers(c, ct_get(c, metadata, "finalizers"));
    check_owners(c, ct_get(c, metadata, "ownerReferences"));
    if (!c->crd->legacy)
        check_approval(c, annotations);
}
