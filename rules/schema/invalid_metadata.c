/* A CRD's metadata besides its name: labels, annotations, finalizers and owners. */
#include "invalid.h"

#include "syntax.h"

#define APPROVAL "api-approved.kubernetes.io"

enum { MAX_ANNOTATIONS = 262144 };

static void check_qualified(ct_check *c, const ct_node *node, ct_str name, const char *what,
                            bool any_case) {
    if (!c->h->is_name(any_case ? CT_NAME_ANNOTATION : CT_NAME_LABEL, name))
        ct_check_value(
            c, node,
            "write `name` or `example.com/name`, where the name has at most 63 letters, digits and inner `-`, `_` or `.`",
            "\"%s\" cannot name %s", ct_quote(c, name).text, what);
}

static void check_labels(ct_check *c, const ct_node *labels) {
    const ct_node *label = NULL;
    CT_EACH(label, c, labels) {
        check_qualified(c, label, c->h->key(label), "a label", false);
        if (!c->h->is_name(CT_NAME_LABEL_VALUE, ct_string(c, label)))
            ct_check_value(c, label, "use at most 63 letters, digits and inner `-`, `_` or `.`",
                           "\"%s\" cannot be the value of a label",
                           ct_quote(c, ct_string(c, label)).text);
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
        ct_check_relation(ct_giving_up(c, "what reads that annotation"), annotations,
                          "remove the largest annotation",
                          "the annotations have %s bytes, and 262,144 are allowed",
                          c->h->number(c->run, (int64_t)bytes));
}

static void check_approval(ct_check *c, const ct_node *annotations) {
    static const char advice[] =
        "set that annotation to the URL of the API review, or to a text that starts with \"unapproved\"";
    ct_str group = c->crd->group;
    if (!ct_str_among(group, CT_CHOICES("k8s.io", "kubernetes.io")) &&
        !ct_str_ends(group, ".k8s.io") && !ct_str_ends(group, ".kubernetes.io"))
        return;
    const ct_node *approval = ct_get(c, annotations, APPROVAL);
    ct_str text = ct_string(c, approval);
    ct_url url;
    if (!approval)
        ct_check_relation(ct_because(c, "approval"), ct_get(c, c->crd->spec, "group"), advice,
                          "a group of Kubernetes needs the annotation `" APPROVAL "`");
    else if (!ct_str_starts(text, "unapproved") && !ct_syntax_read_url(text, &url))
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
