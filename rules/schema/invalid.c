/* schema/invalid: the checks that the API server makes when a CRD is created. */
#include "invalid.h"

#include "api_type.h"

static void on_crd(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (crd->fragment)
        return;
    ct_check *c = ct_check_at_crd(h, run, crd);
    if (!crd->legacy)
        ct_api_check_value(c, crd->node, &ct_api_crd);
    ct_invalid_names(c);
    ct_invalid_metadata(c);
    ct_invalid_versions(c);
    if (!crd->legacy)
        ct_invalid_conversion(c);
}

static void on_version(const ct_host *h, ct_run *run, const ct_version *version) {
    if (version->crd->fragment || version->crd->legacy || !version->schema)
        return;
    /* A loop here spares each node the dispatch of an event and the search for the state. */
    ct_check *c = ct_check_at_schema(h, run, version->schema);
    for (; c->schema; c->schema = c->schema->next)
        ct_invalid_schema(c);
    ct_invalid_cel_expressions(c, version);
}

static void on_crd_end(const ct_host *h, ct_run *run, const ct_crd *crd) {
    if (h->is_dynamic(h->get(crd->node, CT_STR("apiVersion"))))
        return; /* which checks apply depends on the chart's values */
    ct_check *c = ct_check_at_crd(h, run, crd);
    ct_invalid_on_older_servers(c);
    ct_check_report(c, "would be rejected");
    ct_invalid_cel_unchecked(c);
}

const ct_rule ct_schema_invalid = {
    .size = sizeof(ct_rule),
    .id = "schema/invalid",
    .summary = "The API server would reject the CRD",
    .help =
        "A CRD that the API server rejects fails at install time, far from the change that broke "
        "it. This rule makes the checks of kube-apiserver 1.34 on a new CRD, as kubectl sends it "
        "with strict field validation: unknown keys and wrong JSON types; names, labels and "
        "annotations; versions, printer columns, selectable fields, the scale subresource and "
        "conversion; and the rules of structural schemas, list types and embedded resources.\n\n"
        "It compiles each CEL `rule` and `messageExpression`, reads each `pattern` as Go's regexp "
        "does, and checks each `default` against its schema and that schema's CEL rules, and for "
        "fields that would be pruned. `size/cel-cost` prices the rules.\n\n"
        "With `--kubernetes`, it also reports what that server would refuse, and warns of keys "
        "that it would drop. Servers 1.35 to 1.37 are modelled from their source. A call of a function that none of these has is an error, but for a later server only a warning that the rule was not checked. A rule that depends on "
        "a chart's values gets that warning too.\n\n"
        "Of CEL, optionals and quantities need 1.29; `sets`, `.format` and an optional `oldSelf` 1.30; IP addresses 1.31; `format.uuid()` and reserved words as fields 1.32; loops with two variables 1.33; semantic versions 1.34; `distinct`, `sort`, `sortBy`, `flatten`, `slice`, `reverse` and `lists.range` 1.35; a key in backticks 1.37; and `includes` 1.38. From 1.37, `duration()` takes no int. One refusal is missed: 1.23 and 1.24 refuse versions whose schemas differ only in their rules.\n\n"
        "A false error is worse than a miss. So pattern syntax that only some releases of Go know, such as `\\p{Letter}`, is accepted, and a default is not judged where servers differ or where PCRE2 might match otherwise than Go. Like the server, this rule does not check defaults below `additionalProperties`.\n\n"
        "A patch with neither group nor names is skipped. In `apiextensions.k8s.io/v1beta1` only "
        "names, metadata and the list of versions are checked. In a Helm template only what is "
        "wrong in itself is reported, since the rest depends on the values: check the output of "
        "`helm template` for that.\n\n"
        "A definition of Crossplane's is checked as the CRD that it becomes. An XRD is rejected for `claimNames` or `connectionSecretKeys` unless its scope is `LegacyCluster`, which `apiextensions.crossplane.io/v2` does not have. An activation policy "
        "that lists nothing is rejected too.\n\n"
        "`strip` and `fit` refuse an edit that would give a CRD this finding.",
    .bad = "ports:\n"
           "  type: array\n"
           "  x-kubernetes-list-type: map\n"
           "  x-kubernetes-list-map-keys: [name]\n"
           "  items:\n"
           "    type: object\n"
           "    properties:\n"
           "      name: {type: string}\n",
    .good = "ports:\n"
            "  type: array\n"
            "  x-kubernetes-list-type: map\n"
            "  x-kubernetes-list-map-keys: [name]\n"
            "  items:\n"
            "    type: object\n"
            "    required: [name]\n"
            "    properties:\n"
            "      name: {type: string}\n",
    .severity = CT_ERROR,
    .flags = CT_RULE_GUARD | CT_RULE_IGNORES_DOCS | CT_RULE_NO_HINTS,
    .on_document = ct_invalid_crossplane,
    .on_crd = on_crd,
    .on_version = on_version,
    .on_crd_end = on_crd_end,
};
