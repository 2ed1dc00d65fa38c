#include "engine/commands/merge_findings.h"

#include "base/table.h"

/* Among equals, exact figures count for more than a template's, and then the larger copy does. */
static bool is_worse(const ct_finding *a, const ct_finding *b) {
    int order = CT_ORDER(a->severity, b->severity);
    order = order ? order : CT_ORDER(a->magnitude, b->magnitude);
    order = order ? order : CT_ORDER(b->estimate, a->estimate);
    return order ? order > 0 : a->copy->cost->apply_bytes > b->copy->cost->apply_bytes;
}

/* The `index`th remedy that is a command, or NULL. */
static ct_remedy *command_at(const ct_finding *finding, size_t index) {
    for (size_t i = 0; i < finding->remedies.len; i++)
        if (!finding->remedies.at[i].sentence && !index--)
            return &finding->remedies.at[i];
    return NULL;
}

/* A copy that no command mends keeps a finding of its own, so that a command is good for every
 * place that is named. */
static ct_str key_of(ct_arena *arena, const ct_finding *finding) {
    size_t commands = 0;
    while (command_at(finding, commands))
        commands++;
    return ct_str_printf(arena, "%zu\n%s", commands, ct_finding_key(arena, finding).ptr);
}

/* The command of `all` that can edit the paths of `command` too, which is added if there is none.
 */
static size_t place_for(ct_arena *arena, ct_remedy *all, const ct_invocation *command) {
    for (size_t i = 0; ct_arg(command, CT_FLAG_IN_PLACE) && i < all->commands.len; i++)
        if (ct_invocations_are_alike(&all->commands.at[i], command))
            return i;
    CT_PUSH(arena, all->commands,
            (ct_invocation){.command = command->command, .arguments = command->arguments});
    return all->commands.len - 1;
}

/* Commands that differ only in their paths become one, and the rest run one after another. */
static ct_remedy join_commands(ct_arena *arena, const ct_findings *same, const ct_finding *worst,
                               size_t index) {
    ct_remedy all = *command_at(worst, index);
    memset(&all.commands, 0, sizeof all.commands);
    ct_table seen = {0}; /* a file may hold several copies */
    for (size_t i = 0; i <= same->len; i++) {
        const ct_remedy *remedy = command_at(i ? same->at[i - 1] : worst, index);
        if (!ct_table_add(&seen, arena, ct_str_of(ct_remedy_print(arena, remedy))))
            continue;
        size_t place = place_for(arena, &all, remedy->commands.at);
        CT_APPEND(arena, all.commands.at[place].paths, remedy->commands.at[0].paths);
        all.lossiest = remedy->loss & ~all.loss ? place : all.lossiest;
        all.loss |= remedy->loss;
    }
    return all;
}

static bool is_new_place(ct_arena *arena, ct_table *places, ct_place place) {
    return ct_table_add(places, arena,
                        ct_str_printf(arena, "%s:%u:%u", place.file, place.line, place.column));
}

static ct_finding *merge(ct_arena *arena, const ct_findings *same) {
    ct_finding *worst = same->at[0];
    if (same->len == 1)
        return worst;
    for (size_t i = 1; i < same->len; i++)
        worst = is_worse(same->at[i], worst) ? same->at[i] : worst;
    /* Several overlays may each make a copy of one file's CRD. */
    ct_table places = {0};
    is_new_place(arena, &places, worst->place);
    for (size_t i = 0; i < same->len; i++)
        if (same->at[i] != worst && is_new_place(arena, &places, same->at[i]->place))
            CT_PUSH(arena, worst->also_in,
                    (ct_occurrence){same->at[i]->place, same->at[i]->severity});
    for (size_t index = 0; command_at(worst, index); index++)
        *command_at(worst, index) = join_commands(arena, same, worst, index);
    return worst;
}

/* A rule may say the same twice of one copy: then the first findings of all copies go together, and
 * so do the second. */
static ct_str group_of(ct_arena *arena, ct_table *counts, const ct_finding *finding) {
    if (!finding->copy)
        return ct_str_printf(arena, "%p", (const void *)finding);
    const char *key = key_of(arena, finding).ptr;
    size_t *count = CT_ENTRY(
        counts, arena, ct_str_printf(arena, "%p %s", (const void *)finding->copy, key), size_t);
    return ct_str_printf(arena, "%zu %s", ++*count, key);
}

void ct_merge_findings(ct_arena *arena, ct_findings *findings) {
    ct_table counts = {0};
    ct_table groups = {0};
    for (size_t i = 0; i < findings->len; i++) {
        ct_findings *group =
            CT_ENTRY(&groups, arena, group_of(arena, &counts, findings->at[i]), ct_findings);
        CT_PUSH(arena, *group, findings->at[i]);
    }
    findings->len = groups.entries.len;
    for (size_t i = 0; i < groups.entries.len; i++)
        findings->at[i] = merge(arena, groups.entries.at[i]);
}
