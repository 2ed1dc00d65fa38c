#include "crd/conversion.h"

#include "base/base64.h"
#include "base/escape.h"

static const ct_node *node_at(const ct_node *node, ct_str path) {
    while (path.len)
        node = ct_node_get(node, ct_str_cut(&path, '.'));
    return node;
}

bool ct_names_webhook(const ct_node *crd) {
    return ct_str_is(ct_node_string(node_at(crd, CT_STR("spec.conversion.strategy"))), "Webhook");
}

static bool is_in_base64(char c) {
    return ct_is_alpha(c) || ct_is_digit(c) || c == '+' || c == '/' || c == '=' || c == '\n';
}

const ct_node *ct_placeholder_bundle(const ct_node *crd) {
    const ct_node *bundle = node_at(crd, CT_STR("spec.conversion.webhook.clientConfig.caBundle"));
    ct_str text = ct_node_string(bundle);
    /* The server takes nothing but base64, so any other text is there for a script to replace. */
    if (!text.len || ct_node_is_dynamic(bundle) || ct_str_skip(text, 0, is_in_base64) < text.len ||
        text.len % 4)
        return NULL;
    ct_buf pem = {0};
    ct_base64_decode(&pem, text);
    bool is_placeholder = pem.len && !ct_str_has(ct_buf_str(&pem), "-----BEGIN CERTIFICATE-----");
    ct_buf_free(&pem);
    return is_placeholder ? bundle : NULL;
}

/* `path` is below the CRD's spec, and `entry` is one of its managedFields. */
static bool owns(const ct_node *entry, const char *path) {
    return node_at(node_at(entry, CT_STR("fieldsV1.f:spec")), ct_str_of(path)) != NULL;
}

static bool is_established(const ct_node *crd) {
    const ct_node *condition = NULL;
    CT_EACH(condition, CT_GET(CT_GET(crd, "status"), "conditions")) {
        if (ct_str_is(ct_node_string(CT_GET(condition, "type")), "Established"))
            return ct_str_is(ct_node_string(CT_GET(condition, "status")), "True");
    }
    return true;
}

void ct_saved_conversion_add(ct_arena *arena, ct_saved_conversion *saved, const ct_node *crd) {
    saved->guards_bundle |= is_established(crd) && !ct_placeholder_bundle(crd);
    if (!ct_names_webhook(crd))
        return;
    const ct_node *metadata = CT_GET(crd, "metadata");
    ct_str applied = ct_node_string(CT_GET(CT_GET(metadata, "annotations"),
                                           "kubectl.kubernetes.io/last-applied-configuration"));
    bool is_injected = applied.len && !ct_str_has(applied, "\"strategy\":\"Webhook\"");
    bool is_applied = false;
    const ct_node *injector = NULL;
    const ct_node *entry = NULL;
    CT_EACH(entry, CT_GET(metadata, "managedFields")) {
        if (owns(entry, "f:conversion.f:strategy")) {
            is_injected |= !owns(entry, "f:group");
            is_applied |= ct_str_is(ct_node_string(CT_GET(entry, "operation")), "Apply");
        } else if (owns(entry, "f:conversion.f:webhook.f:clientConfig.f:caBundle")) {
            injector = entry;
        }
    }
    saved->is_injected |= is_injected;
    /* A client-side apply or a replace takes all of `webhook` away, whoever owns its parts. */
    if (injector && is_applied && !is_injected)
        saved->bundle_owner = ct_arena_copy(arena, ct_node_string(CT_GET(injector, "manager")));
}

/* Without a version in its argument, kubectl would take the preferred one, which may lack fields.
 */
const char *ct_migration_command(ct_arena *arena, const ct_node *crd, ct_str from, ct_str to) {
    ct_str group = ct_node_text(node_at(crd, CT_STR("spec.group")));
    ct_str resource = ct_str_printf(arena, "%.*s.%.*s.%.*s",
                                    CT_FMT(ct_node_text(node_at(crd, CT_STR("spec.names.plural")))),
                                    CT_FMT(to), CT_FMT(group));
    ct_str filter = ct_str_printf(
        arena,
        "(.items[].metadata.managedFields[]?.apiVersion | select(. == \"%.*s/%.*s\")) = \"%.*s/%.*s\"",
        CT_FMT(group), CT_FMT(from), CT_FMT(group), CT_FMT(to));
    return ct_arena_printf(
        arena, "kubectl get %s -A -o json --show-managed-fields | jq %s | kubectl replace -f -",
        ct_shell_quote(arena, resource), ct_shell_quote(arena, filter));
}
