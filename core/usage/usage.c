#include "usage/usage.h"

#include "base/buf.h"
#include "crd/field.h"

static ct_str key_of(ct_buf *buf, ct_str group, ct_str kind) {
    ct_buf_printf(buf, "%.*s/%.*s", CT_FMT(group), CT_FMT(kind));
    return ct_buf_str(buf);
}

const ct_use *ct_usage_of(const ct_usage *usage, ct_str group, ct_str kind) {
    ct_buf key = {0};
    const ct_use *use = ct_table_get(&usage->by_kind, key_of(&key, group, kind));
    ct_buf_free(&key);
    return use;
}

void ct_usage_add(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place, bool sure) {
    ct_str version = api_version;
    ct_str group = ct_str_cut(&version, '/');
    if (!version.len || !kind.len)
        return;
    ct_use *last = (ct_use *)ct_usage_of(usage, group, kind);
    for (; last; last = last->next) {
        if (ct_str_is(version, last->version)) {
            last->sure |= sure;
            return;
        }
        if (!last->next)
            break;
    }
    ct_arena *arena = usage->arena;
    ct_use *use = CT_NEW(arena, ct_use);
    *use = (ct_use){ct_arena_copy(arena, group),
                    ct_arena_copy(arena, version),
                    ct_arena_copy(arena, kind),
                    place,
                    sure,
                    NULL};
    CT_PUSH(arena, usage->uses, use);
    if (last) {
        last->next = use;
        return;
    }
    ct_buf key = {0};
    key_of(&key, group, kind);
    *ct_table_put(&usage->by_kind, arena, ct_buf_finish(&key, arena)) = use;
}

const ct_kind_fields *ct_usage_find_fields(const ct_usage *usage, ct_str group, ct_str kind) {
    ct_buf key = {0};
    const ct_kind_fields *fields = ct_table_get(&usage->fields_by_kind, key_of(&key, group, kind));
    ct_buf_free(&key);
    return fields;
}

ct_str ct_usage_name(const ct_node *node) {
    return ct_node_is_dynamic(node) ? CT_STR("{{") : ct_node_string(node);
}

bool ct_usage_is_computed(ct_str text) {
    return ct_str_has(text, "{{") || ct_str_has(text, "${");
}

ct_kind_fields *ct_usage_fields(ct_usage *usage, ct_str api_version, ct_str kind) {
    ct_str group = ct_str_cut(&api_version, '/');
    if (!ct_is_custom_group(group) || !kind.len)
        return NULL;
    ct_kind_fields *fields = (ct_kind_fields *)ct_usage_find_fields(usage, group, kind);
    if (fields)
        return fields;
    ct_buf key = {0};
    key_of(&key, group, kind);
    fields = CT_NEW(usage->arena, ct_kind_fields);
    *ct_table_put(&usage->fields_by_kind, usage->arena, ct_buf_finish(&key, usage->arena)) = fields;
    return fields;
}

void ct_usage_add_object(ct_usage *usage, ct_str api_version, ct_str kind, const ct_node *object,
                         ct_place place, ct_locator *locator) {
    ct_kind_fields *fields = ct_usage_fields(usage, api_version, kind);
    if (!fields)
        return;
    ct_str_cut(&api_version, '/');
    ct_field_trie_add(usage->arena, &fields->trie, object,
                      &(ct_origin){api_version, place, locator});
    fields->has_object |= CT_GET(object, "metadata") || CT_GET(object, "spec");
}

void ct_usage_add_activation(ct_usage *usage, ct_str entry, ct_place place) {
    ct_mention mention = {ct_arena_copy(usage->arena, entry), place};
    if (strpbrk(mention.text, "*?[\\")) {
        CT_PUSH(usage->arena, usage->activated_globs, mention);
        return;
    }
    void **slot = ct_table_put(&usage->activated_names, usage->arena, ct_str_of(mention.text));
    if (!*slot)
        *slot = memcpy(CT_NEW(usage->arena, ct_mention), &mention, sizeof mention);
}

const ct_mention *ct_usage_activation(const ct_usage *usage, ct_str name) {
    const ct_mention *found = ct_table_get(&usage->activated_names, name);
    for (size_t i = 0; !found && i < usage->activated_globs.len; i++)
        if (ct_glob_match(usage->activated_globs.at[i].text, name, false))
            found = &usage->activated_globs.at[i];
    return found;
}

bool ct_pattern_names(const char *pattern, ct_str name, ct_str group, ct_str kind) {
    ct_buf qualified = {0};
    ct_buf glob = {0};
    key_of(&qualified, group, kind);
    bool found = false;
    for (ct_str rest = ct_str_of(pattern); rest.len && !found;) {
        glob.len = 0;
        ct_buf_add(&glob, ct_str_trim(ct_str_cut(&rest, ';')));
        bool azure = strchr(glob.data, '/') != NULL;
        found = ct_glob_match(glob.data, azure ? ct_buf_str(&qualified) : name, azure);
    }
    ct_buf_free(&qualified);
    ct_buf_free(&glob);
    return found;
}

bool ct_is_provider_config(ct_str kind) {
    static const char *const kinds[] = {"ProviderConfig", "ClusterProviderConfig",
                                        "ProviderConfigUsage", "ClusterProviderConfigUsage", NULL};
    return ct_str_among(kind, kinds);
}
