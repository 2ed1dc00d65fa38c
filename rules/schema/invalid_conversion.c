/* spec.conversion, and the address of its webhook. */
#include "invalid.h"

#include "string_set.h"
#include "syntax.h"

#include <strings.h>

enum { MAX_PORT = 65535 };

static void check_url(ct_check *c, const ct_node *node) {
    static const char advice[] = "write it as https://host:port/path";
    ct_url url;
    if (!ct_syntax_read_url(ct_string(c, node), &url) || url.scheme.len != strlen("https") ||
        strncasecmp(url.scheme.ptr, "https", url.scheme.len) != 0)
        ct_check_value(c, node, advice, "the webhook's `url` is not an https URL");
    else if (url.has_user || url.query.len || url.fragment.len)
        ct_check_value(c, node, advice, "the webhook's `url` has a user, a query or a fragment");
}

static bool is_service_path(const ct_check *c, ct_str path) {
    if (ct_str_cut_any(&path, "/").len)
        return false;
    while (path.len)
        if (!c->h->is_name(CT_NAME_SUBDOMAIN, ct_str_cut_any(&path, "/")))
            return false;
    return true;
}

/* Crossplane fills in the service when it installs a provider's CRDs, which are of this category.
 */
static bool gets_service(ct_check *c) {
    const ct_node *category = NULL;
    CT_EACH(category, c, ct_get(c, ct_get(c, c->crd->spec, "names"), "categories")) {
        if (ct_str_is(ct_string(c, category), "crossplane"))
            return true;
    }
    return false;
}

static void check_service(ct_check *c, const ct_node *service) {
    if (!gets_service(c)) {
        ct_check_required(c, service, "name");
        ct_check_required(c, service, "namespace");
    }
    const ct_node *port = ct_get(c, service, "port");
    if (c->h->type(port) == CT_NUMBER && (ct_number(c, port) < 1 || ct_number(c, port) > MAX_PORT))
        ct_check_value(c, port, "correct the port, or remove it for 443",
                       "the webhook's `port` must be from 1 to %d", MAX_PORT);
    const ct_node *path = ct_get(c, service, "path");
    if (!is_service_path(c, ct_string(c, path)))
        ct_check_value(c, path, "write a path like `/convert`",
                       "the webhook's `path` must be lower-case DNS names, each after a slash");
}

static void check_client(ct_check *c, const ct_node *webhook) {
    const ct_node *client = ct_get(c, webhook, "clientConfig");
    const ct_node *url = ct_get(c, client, "url");
    const ct_node *service = ct_get(c, client, "service");
    if (!url && !service && gets_service(c))
        return;
    if (!url == !service)
        ct_check_relation(c, client ? client : webhook, "say where the webhook is, in one way",
                          "the webhook's `clientConfig` needs either `url` or `service`");
    else if (url)
        check_url(c, url);
    else
        check_service(c, service);
}

static void check_review_versions(ct_check *c, const ct_node *webhook) {
    const ct_node *versions = ct_get(c, webhook, "conversionReviewVersions");
    bool known = false;
    const ct_node *version = NULL;
    CT_EACH(version, c, versions) {
        ct_invalid_dns_label(c, version, "the review version");
        known |= ct_str_among(ct_string(c, version), CT_CHOICES("v1", "v1beta1"));
    }
    ct_check_unique(c, versions, NULL);
    if (!known)
        ct_check_relation(c, versions ? versions : webhook,
                          "list the versions of ConversionReview that the webhook speaks",
                          "`conversionReviewVersions` must have `v1` or `v1beta1`");
}

void ct_invalid_conversion(ct_check *c) {
    const ct_node *conversion = ct_get(c, c->crd->spec, "conversion");
    if (!conversion)
        return;
    ct_str strategy = ct_check_required(c, conversion, "strategy");
    if (strategy.len)
        ct_check_choice(c, ct_get(c, conversion, "strategy"), CT_CHOICES("None", "Webhook"));
    const ct_node *webhook = ct_get(c, conversion, "webhook");
    if (ct_str_is(strategy, "Webhook") && !webhook) {
        ct_check_relation(c, conversion,
                          "add `webhook`, and say in it where the conversion webhook is",
                          "the strategy is `Webhook`, but `webhook` is missing");
    } else if (ct_str_is(strategy, "Webhook")) {
        check_client(c, webhook);
        check_review_versions(c, webhook);
    } else if (ct_str_is(strategy, "None") &&
               (ct_get(c, webhook, "clientConfig") ||
                c->h->count(ct_get(c, webhook, "conversionReviewVersions")))) {
        ct_check_relation(
            c, webhook,
            "set `strategy: Webhook`; remove `webhook` only if the versions need no conversion",
            "`webhook` is set, but the strategy is `None`");
    }
}
