#include "usage/usage.h"

#include "crd/field.h"

/* What the evidence shows of one kind. */
typedef struct kind_in_use {
    ct_use *first;
    ct_place referred_at; /* by group and kind alone */
    ct_kind_fields *fields;
} kind_in_use;

enum { LONGEST_GROUP = 253 };

static ct_str letters_of(ct_str group, char letters[LONGEST_GROUP]) {
    size_t len = 0;
    for (size_t i = 0; i < group.len && len < LONGEST_GROUP; i++)
        if (group.ptr[i] != '.' && group.ptr[i] != '-' && group.ptr[i] != '_')
            letters[len++] = group.ptr[i];
    return (ct_str){letters, len};
}

bool ct_usage_same_group(ct_str a, ct_str b) {
    char letters[2][LONGEST_GROUP];
    return ct_str_equal(letters_of(a, letters[0]), letters_of(b, letters[1]));
}

static const kind_in_use *find_kind(const ct_usage *usage, ct_str group, ct_str kind) {
    static const kind_in_use unused;
    char letters[LONGEST_GROUP];
    const ct_table *kinds = ct_table_get(&usage->by_group, letters_of(group, letters));
    const kind_in_use *found = kinds ? ct_table_get(kinds, kind) : NULL;
    return found ? found : &unused;
}

static kind_in_use *add_kind(ct_usage *usage, ct_str group, ct_str kind) {
    char letters[LONGEST_GROUP];
    ct_table *kinds =
        CT_ENTRY(&usage->by_group, usage->arena, letters_of(group, letters), ct_table);
    return CT_ENTRY(kinds, usage->arena, kind, kind_in_use);
}

const ct_use *ct_usage_of(const ct_usage *usage, ct_str group, ct_str kind) {
    return find_kind(usage, group, kind)->first;
}

const ct_place *ct_usage_place(const ct_usage *usage, ct_str group, ct_str kind) {
    const kind_in_use *found = find_kind(usage, group, kind);
    const ct_place *place = found->first ? &found->first->place : &found->referred_at;
    return place->file ? place : NULL;
}

void ct_usage_refer(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place) {
    ct_str group = ct_str_cut(&api_version, '/');
    if (ct_is_custom_group(group) && kind.len && !ct_usage_place(usage, group, kind))
        add_kind(usage, group, kind)->referred_at = place;
}

ct_use *ct_usage_add(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place, bool sure) {
    ct_str version = api_version;
    ct_str group = ct_str_cut(&version, '/');
    if (!version.len || !kind.len)
        return NULL;
    ct_use **slot = &add_kind(usage, group, kind)->first;
    while (*slot && !ct_str_is(version, (*slot)->version))
        slot = &(*slot)->next;
    ct_arena *arena = usage->arena;
    if (!*slot) {
        ct_use use = {ct_arena_copy(arena, group), ct_arena_copy(arena, version),
                      ct_arena_copy(arena, kind), .place = place};
        CT_PUSH(arena, usage->uses, *slot = CT_COPY(arena, use));
    }
    if (sure && !(*slot)->sure)
        (*slot)->group = ct_arena_copy(arena, group);
    (*slot)->sure |= sure;
    return *slot;
}

ct_place ct_usage_managed_at(const ct_usage *usage, ct_str group, ct_str kind, ct_str version) {
    const ct_use *use = ct_usage_of(usage, group, kind);
    while (use && !ct_str_is(version, use->version))
        use = use->next;
    return use ? use->managed_at : (ct_place){0};
}

const ct_kind_fields *ct_usage_find_fields(const ct_usage *usage, ct_str group, ct_str kind) {
    return find_kind(usage, group, kind)->fields;
}

ct_str ct_usage_name(const ct_node *node) {
    return ct_node_is_dynamic(node) ? CT_STR("{{") : ct_node_string(node);
}

const char *const ct_placeholder_openings[] = {"{{", "$", "<<", NULL};

bool ct_usage_is_computed(ct_str text) {
    return ct_str_any(text, ct_str_has, ct_placeholder_openings);
}

ct_kind_fields *ct_usage_fields(ct_usage *usage, ct_str api_version, ct_str kind) {
    ct_str group = ct_str_cut(&api_version, '/');
    if (!ct_is_custom_group(group) || !kind.len)
        return NULL;
    kind_in_use *own = add_kind(usage, group, kind);
    return own->fields ? own->fields : (own->fields = CT_NEW(usage->arena, ct_kind_fields));
}

void ct_usage_add_object(ct_usage *usage, ct_str api_version, ct_str kind, const ct_node *object,
                         ct_use_site site) {
    ct_kind_fields *fields = ct_usage_fields(usage, api_version, kind);
    if (!fields)
        return;
    ct_str_cut(&api_version, '/');
    ct_field_trie_add(usage->arena, &fields->trie, object, &(ct_origin){api_version, site});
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
        *slot = CT_COPY(usage->arena, mention);
}

const ct_mention *ct_usage_activation(const ct_usage *usage, ct_str name) {
    const ct_mention *found = ct_table_get(&usage->activated_names, name);
    for (size_t i = 0; !found && i < usage->activated_globs.len; i++)
        if (ct_glob_match(usage->activated_globs.at[i].text, name, false))
            found = &usage->activated_globs.at[i];
    return found;
}

const char *ct_patterns_find(ct_strvec patterns, const ct_summary *crd) {
    ct_arena scratch = {0};
    const char *found = NULL;
    for (size_t i = 0; !found && i < patterns.len; i++) {
        ct_str qualified = ct_str_printf(&scratch, "%s/%s", crd->group, crd->kind);
        for (ct_str rest = ct_str_of(patterns.at[i]); rest.len && !found;) {
            const char *glob = ct_arena_copy(&scratch, ct_str_trim(ct_str_cut(&rest, ';')));
            bool azure = strchr(glob, '/') != NULL;
            if (ct_glob_match(glob, azure ? qualified : ct_str_of(crd->name), azure))
                found = patterns.at[i];
        }
    }
    ct_arena_free(&scratch);
    return found;
}

bool ct_is_provider_config(ct_str kind) {
    static const char *const kinds[] = {"ProviderConfig", "ClusterProviderConfig",
                                        "ProviderConfigUsage", "ClusterProviderConfigUsage", NULL};
    return ct_str_among(kind, kinds);
}
