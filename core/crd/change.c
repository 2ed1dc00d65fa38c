#include "crd/change.h"

#define PREFIX "diff/"

#define RULE(kind, id, ...) [kind] = PREFIX id,
const char *const ct_change_rules[] = {CT_CHANGE_KINDS(RULE) NULL};
#undef RULE

const char *ct_change_class_name(ct_change_class class_) {
    static const char *const names[] = {[CT_CHANGE_DOCS] = "docs",
                                        [CT_CHANGE_COMPATIBLE] = "compatible",
                                        [CT_CHANGE_RISKY] = "risky",
                                        [CT_CHANGE_BREAKING] = "breaking"};
    return names[class_];
}

const char *ct_change_kind_id(ct_change_kind kind) {
    return ct_change_rules[kind] + strlen(PREFIX);
}

ct_effect ct_change_kind_effect(ct_change_kind kind) {
#define EFFECT(kind, id, effect, ...) [kind] = (effect),
    static const ct_effect effects[] = {CT_CHANGE_KINDS(EFFECT)};
#undef EFFECT
    return effects[kind];
}

int ct_change_rank(const ct_change *change) {
    if (change->is_refusal)
        return -1;
    return (change->kube_type || change->in_status) && change->impact != CT_IMPACT_SEEN;
}

bool ct_change_kind_only_refuses(ct_change_kind kind) {
    return kind >= CT_KIND_REQUIRED && kind <= CT_KIND_CEL_RULE;
}

const char *ct_fate_name(ct_fate fate) {
    static const char *const names[] = {[CT_FATE_UNKNOWN] = "unknown",
                                        [CT_FATE_MERGED] = "merged",
                                        [CT_FATE_ALTERED] = "altered",
                                        [CT_FATE_REFUSED] = "refused"};
    return names[fate];
}

const char *ct_affected_message(ct_arena *arena, const ct_affected *object) {
    return *object->name
               ? ct_arena_printf(arena, "%s \"%s\" %s", object->kind, object->name, object->reason)
               : ct_arena_printf(arena, "this %s %s", object->kind, object->reason);
}

const char *ct_clause_text(ct_arena *arena, ct_clause clause) {
    return clause.text && clause.is_of_crd ? ct_arena_printf(arena, "the CRD %s", clause.text)
                                           : clause.text;
}

const char *ct_change_message(ct_arena *arena, const ct_change *change) {
    if (!change->field)
        return ct_clause_text(arena, (ct_clause){change->what, change->is_of_crd});
    if (strcmp(change->field, ".") == 0)
        return ct_arena_printf(arena, "%sthe root %s", change->part, change->what);
    return ct_arena_printf(arena, "%s`%s` %s", change->part, change->field, change->what);
}

bool ct_change_lies_in(const ct_change *change, const ct_field *field) {
    if (!change->field || !ct_field_fits_crd(field, ct_str_of(change->crd->name)))
        return false;
    ct_field_progress progress = ct_field_start(field);
    for (size_t i = 0; i < change->path.len; i++)
        if (change->path.at[i].link == CT_LINK_PROPERTY)
            progress = ct_field_advance(field, progress, change->path.at[i].name);
    return ct_field_is_reached(field, progress);
}
