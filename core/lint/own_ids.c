#include "lint/own_ids.h"

#include "crd/change.h"

static const struct own_id {
    const char *id;
    ct_severity severity;
    ct_authorship authorship;
    const char *summary, *help;
} ids[CT_ID_COUNT] = {
#define ID(id, ...) [CT_ID_##id] = {__VA_ARGS__},
#include "lint/own_id_list.h"
#undef ID
};

const char *ct_id_name(ct_id id) {
    return ids[id].id;
}

static const char *add(ct_registry *registry, struct own_id own) {
    ct_rule rule = {.size = sizeof rule,
                    .id = own.id,
                    .summary = own.summary,
                    .severity = own.severity,
                    .help = ct_arena_printf(registry->arena, "%s. %s%s", own.summary, own.help,
                                            own.authorship == CT_OWN_REFUSAL
                                                ? " No setting changes this finding."
                                                : "")};
    const char *error = ct_registry_add(registry, &rule, "crdtrim itself", NULL);
    if (!error)
        registry->rules.at[registry->rules.len - 1]->authorship = own.authorship;
    return error;
}

const char *ct_own_ids_register(ct_registry *registry) {
#define SUMMARY(kind, id, effect, summary) summary,
    static const char *const kinds[] = {CT_CHANGE_KINDS(SUMMARY)};
#undef SUMMARY
    const char *error = NULL;
    for (ct_id id = CT_ID_OF_RULE + 1; !error && id < CT_ID_COUNT; id++)
        error = add(registry, ids[id]);
    for (size_t i = 0; !error && i < CT_LENGTH(kinds); i++)
        error = add(
            registry,
            (struct own_id){
                ct_change_rules[i], CT_WARNING, CT_OWN_CHANGE, kinds[i],
                "`diff` gives each such change a class: a breaking one is an error, a risky one is a warning, and a compatible one is listed only under `--all`. A severity that you set for this id holds for every class."});
    return error;
}
