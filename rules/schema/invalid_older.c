/* What servers older than the newest make of a CRD, CEL's own functions aside. A CRD must suit
 * every server from the oldest named on, so all of the other checks hold beside these. */
#include "invalid.h"

#include "api_type.h"

typedef enum holder { IN_VERSION, IN_SCHEMA, IN_RULE } holder;

/* A key that servers have not always had. Before `known`, kubectl's strict validation refuses it,
 * where that sees it. Before `kept`, the server drops it: its feature gate is off by default. */
typedef struct feature {
    const char *key;
    holder in;
    int known, kept;
    const char *loss;
} feature;

static const feature features[] = {
    {"x-kubernetes-map-type", IN_SCHEMA, 17, 17, "server-side apply merges the map key by key"},
    {"deprecated", IN_VERSION, 19, 19, "clients get no warning"},
    {"deprecationWarning", IN_VERSION, 19, 19, "clients get no warning"},
    {"x-kubernetes-validations", IN_SCHEMA, 23, 25, "its rules are not enforced"},
    {"messageExpression", IN_RULE, 27, 27, "a failure shows `message`, or else the rule"},
    {"reason", IN_RULE, 28, 28, "a failure is reported as FieldValueInvalid"},
    {"fieldPath", IN_RULE, 28, 28, "a failure is reported at the field that has the rule"},
    {"optionalOldSelf", IN_RULE, 29, 30, "`oldSelf` is no optional, and the rule skips new values"},
    {"selectableFields", IN_VERSION, 30, 31, "a field selector that names one is refused"},
};

enum {
    FEATURES = sizeof features / sizeof *features,
    /* From here on the server does the strict validation, and unlike kubectl it minds a null. */
    SERVER_IS_STRICT = 25,
    /* From here on, the server overlooks `additionalProperties: false` in a junctor. */
    JUNCTOR_MAY_CLOSE = 31,
    /* No server from this one on differs from the newest. */
    ALL_KNOWN = 31
};

/* The first place where a feature is dropped, and how many there are. */
typedef struct drop {
    const ct_node *node;
    int64_t count;
} drop;

static bool has_effect(const ct_check *c, const ct_node *value) {
    ct_type type = c->h->type(value);
    if (type == CT_STRING)
        return c->h->text(value).len > 0;
    return c->h->is_true(value) || c->h->count(value);
}

static bool is_seen_by_validation(const ct_check *c, const feature *f, const ct_node *value) {
    for (const ct_schema *schema = c->schema; schema; schema = schema->parent)
        if (ct_api_ignores_unknown_below(schema))
            return false;
    return c->h->type(value) != CT_NULL || f->known > SERVER_IS_STRICT;
}

static void check_feature(ct_check *c, const feature *f, const ct_node *value, drop *dropped) {
    int server = c->crd->document->kubernetes;
    if (server < f->known && is_seen_by_validation(c, f, value))
        ct_check_value(ct_giving_up(c, "what the key does, or the older servers"), value,
                       c->h->format(c->run, "remove it, or require Kubernetes 1.%d", f->kept),
                       "`%s` is unknown to Kubernetes 1.%d", f->key, server);
    else if (has_effect(c, value) && !dropped->count++)
        dropped->node = value;
}

static void check_keys(ct_check *c, const ct_node *map, holder in, drop *drops) {
    for (size_t i = 0; i < FEATURES; i++) {
        const feature *f = &features[i];
        bool matters = f->in == in && c->crd->document->kubernetes < f->kept;
        const ct_node *value = matters ? c->h->get(map, ct_str_of(f->key)) : NULL;
        if (value)
            check_feature(c, f, value, &drops[i]);
    }
}

static void check_junctor(ct_check *c) {
    int server = c->crd->document->kubernetes;
    const ct_node *additional = ct_get(c, c->schema->node, "additionalProperties");
    if (server < JUNCTOR_MAY_CLOSE && c->h->type(additional) == CT_BOOL &&
        !c->h->is_true(additional))
        ct_check_relation(
            c, additional, "remove it: the server drops unknown fields anyway",
            "`additionalProperties` cannot be used inside allOf, anyOf, oneOf or not in Kubernetes 1.%d",
            server);
}

static void check_schema(ct_check *c, drop *drops) {
    check_keys(c, c->schema->node, IN_SCHEMA, drops);
    const ct_node *rule = NULL;
    CT_EACH(rule, c, c->schema->validations) {
        check_keys(c, rule, IN_RULE, drops);
    }
    if (c->schema->in_junctor)
        check_junctor(c);
}

static void warn_of_drop(const ct_check *c, const feature *f, drop dropped) {
    const ct_host *h = c->h;
    bool is_named = c->crd->name.len && !ct_text_has_action(c->crd->name);
    ct_finding *finding = h->report(
        c->run, dropped.node,
        h->format(c->run, "%.*s would silently lose `%s`%s in Kubernetes 1.%d",
                  CT_FMT(is_named ? c->crd->name : CT_STR("this CRD")), f->key,
                  dropped.count > 1
                      ? h->format(c->run, ", in %s,", ct_counted(h, c->run, dropped.count, "place"))
                      : "",
                  c->crd->document->kubernetes));
    h->identify(finding, f->key, dropped.count);
    h->soften(finding, CT_WARNING);
    h->detail(finding, "the CRD is accepted, but %s", f->loss);
    h->advise(finding, "do not rely on it, or require Kubernetes 1.%d", f->kept);
}

void ct_invalid_on_older_servers(ct_check *c) {
    if (c->crd->document->kubernetes >= ALL_KNOWN || c->crd->fragment || c->crd->legacy)
        return;
    drop drops[FEATURES] = {0};
    for (c->version = c->crd->versions; c->version; c->version = c->version->next) {
        check_keys(c, c->version->node, IN_VERSION, drops);
        for (c->schema = c->version->schema; c->schema; c->schema = c->schema->next)
            check_schema(c, drops);
    }
    /* A guard is asked only what the server would refuse, and a refused CRD loses nothing. */
    for (size_t i = 0; i < FEATURES && !c->h->is_guarding(c->run) && !c->count; i++)
        if (drops[i].count)
            warn_of_drop(c, &features[i], drops[i]);
}
