/* What a CRD is called: its group, names and scope. */
#include "invalid.h"

enum { MAX_KIND = 63 };

void ct_invalid_dns_label(ct_check *c, const ct_node *node, const char *what) {
    if (node && !c->h->is_name(CT_NAME_DNS_LABEL, ct_string(c, node)) &&
        (c->h->type(node) == CT_STRING || c->h->type(node) == CT_NULL))
        ct_check_value(c, node, "use at most 63 of a-z, 0-9 and inner `-`, and start with a letter",
                       "%s \"%s\" is not a DNS label", what, ct_quote(c, ct_string(c, node)).text);
}

static void check_kinds(ct_check *c, const ct_node *names) {
    static const char advice[] =
        "use at most 63 letters, digits and inner `-`, and start with a letter";
    ct_str kind = ct_check_required(c, names, "kind");
    ct_str list_kind = ct_get_string(c, names, "listKind");
    if (kind.len && !c->h->is_name(CT_NAME_KIND, kind))
        ct_check_value(c, ct_get(c, names, "kind"), advice, "\"%s\" cannot be a kind",
                       ct_quote(c, kind).text);
    if (list_kind.len && !c->h->is_name(CT_NAME_KIND, list_kind))
        ct_check_value(c, ct_get(c, names, "listKind"), advice, "\"%s\" cannot be a kind",
                       ct_quote(c, list_kind).text);
    if (!list_kind.len && kind.len + strlen("List") > MAX_KIND)
        ct_check_relation(ct_because(c, "listKind"), names,
                          "shorten the kind, or give a shorter `listKind`",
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
    bool differs = !ct_str_equal(ct_str_cut_any(&rest, "."), plural) || !ct_str_equal(rest, group);
    if (differs && !(c->h->may_quote(c->run, plural) && c->h->may_quote(c->run, group)))
        ct_check_relation(
            c, node, "make the name the plural, a dot and the group",
            "`metadata.%s` does not match the plural and the group that Helm fills in",
            ct_quote(c, c->h->key(node)).text);
    else if (differs)
        ct_check_relation(c, node, "make the name the plural, a dot and the group",
                          "`metadata.%s` must be \"%s.%s\"", ct_quote(c, c->h->key(node)).text,
                          ct_quote(c, plural).text, ct_quote(c, group).text);
    else if (c->h->is_name(CT_NAME_SUBDOMAIN, group) && c->h->is_name(CT_NAME_DNS_LABEL, plural) &&
             !c->h->is_name(CT_NAME_SUBDOMAIN, name))
        ct_check_relation(c, node, "shorten the group or the plural",
                          "the name is longer than 253 characters");
}

void ct_invalid_names(ct_check *c) {
    const ct_node *spec = c->crd->spec;
    ct_str group = ct_check_required(c, spec, "group");
    if (group.len &&
        (!c->h->is_name(CT_NAME_SUBDOMAIN, group) || ct_str_find_any(group, ".") == group.len))
        ct_check_value(c, ct_get(c, spec, "group"), "use a domain in lower case, like example.com",
                       "the group \"%s\" is not a domain with a dot in it",
                       ct_quote(c, group).text);
    if (!c->crd->legacy && !ct_get(c, spec, "scope"))
        ct_check_relation(ct_because(c, "scope"), spec,
                          "add `scope: Namespaced` or `scope: Cluster`", "`scope` is missing");
    else if (!c->crd->legacy || ct_get_string(c, spec, "scope").len)
        ct_check_choice(c, ct_get(c, spec, "scope"), CT_CHOICES("Namespaced", "Cluster"));

    const ct_node *names = ct_get(c, spec, "names");
    if (names)
        check_names(c, names);
    else
        ct_check_relation(ct_because(c, "names"), spec, "add `names` with a `plural` and a `kind`",
                          "`names` is missing");

    const ct_node *metadata = ct_get(c, c->crd->node, "metadata");
    if (metadata)
        ct_check_required(c, metadata, "name");
    else
        ct_check_relation(c, c->crd->node, "add `metadata.name`", "`metadata` is missing");
    check_full_name(c, ct_get(c, metadata, "name"));
    check_full_name(c, ct_get(c, metadata, "generateName"));
}
