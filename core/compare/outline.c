#include "compare/outline.h"

#include "base/table.h"
#include "compare/values.h"

static ct_section section_at(ct_outline outline, size_t index) {
    if (index < outline.sections.len)
        return outline.sections.at[index];
    return (ct_section){.action = CT_STR(""),
                        .place = outline.sections.len
                                     ? outline.sections.at[outline.sections.len - 1].place
                                     : (ct_place){0}};
}

static void add(ct_arena *arena, ct_differences *found, ct_difference_kind kind, ct_section old,
                ct_section now, const char *what) {
    CT_PUSH(arena, *found,
            (ct_difference){.kind = kind,
                            .subject = CT_OF_ACTIONS,
                            .what = what,
                            .old_place = old.place,
                            .new_place = now.place});
}

static const char *describe_change(ct_arena *arena, ct_str old, ct_str now) {
    const char *was = ct_excerpt(arena, old, now);
    const char *is = ct_excerpt(arena, now, old);
    if (old.len && now.len)
        return ct_arena_printf(arena, "its Helm actions differ: `%s` stands where `%s` did", is,
                               was);
    return ct_arena_printf(arena, "its Helm actions differ: `%s%s` is %s", was, is,
                           old.len ? "gone" : "new");
}

static bool compare_actions(ct_arena *arena, ct_outline old, ct_outline now, bool are_crds,
                            ct_differences *found) {
    for (size_t i = 1; i < old.sections.len || i < now.sections.len; i++) {
        ct_section was = section_at(old, i);
        ct_section is = section_at(now, i);
        if (ct_str_equal(was.action, is.action))
            continue;
        add(arena, found, CT_DIFFERENCE_CHANGED, was, is,
            are_crds ? describe_change(arena, was.action, is.action) : "its Helm actions differ");
        return true;
    }
    return false;
}

static const char *name_action(ct_arena *arena, ct_section section, bool are_crds) {
    if (!are_crds || !section.action.len)
        return "a Helm action";
    return ct_arena_printf(arena, "`%s`", ct_excerpt(arena, section.action, CT_STR("")));
}

/* Documentation that is needed, for which the other side has none that is rendered as surely. */
static const ct_docs_spot *lone_docs(ct_arena *arena, ct_outline own, ct_outline other) {
    ct_table surest = {0};
    for (size_t i = 0; i < 2 * other.docs.len; i++) {
        ct_docs_spot *spot = &other.docs.at[i / 2];
        void **slot = ct_table_put(&surest, arena, CT_BYTES(spot->neighbours[i % 2]));
        if (!*slot || spot->branch_depth < ((const ct_docs_spot *)*slot)->branch_depth)
            *slot = spot;
    }
    for (size_t i = 0; i < own.docs.len; i++) {
        const ct_docs_spot *spot = &own.docs.at[i];
        bool is_lone = spot->is_needed;
        for (size_t j = 0; is_lone && j < 2; j++) {
            const ct_docs_spot *twin = ct_table_get(&surest, CT_BYTES(spot->neighbours[j]));
            is_lone = !twin || twin->branch_depth > spot->branch_depth;
        }
        if (is_lone)
            return spot;
    }
    return NULL;
}

static size_t next_unequal_section(ct_outline old, ct_outline now, size_t index) {
    while (index < old.sections.len &&
           old.sections.at[index].content == now.sections.at[index].content)
        index++;
    return index;
}

/* Whether it added a difference. An entry that crosses an action changes two sections. So a
 * loosening explains one that differs, and with more there is no telling. */
static bool compare_contents(ct_arena *arena, ct_outline old, ct_outline now, bool are_crds,
                             bool is_loosened, ct_differences *found) {
    size_t first = next_unequal_section(old, now, 0);
    size_t unexplained = is_loosened ? next_unequal_section(old, now, first + 1) : first;
    if (unexplained >= old.sections.len)
        return false;
    /* What has left this section has crossed the action that ends it. */
    ct_section is = section_at(now, first + 1);
    add(arena, found, is_loosened ? CT_DIFFERENCE_UNKNOWN : CT_DIFFERENCE_REORDERED,
        section_at(old, first + 1), is,
        ct_arena_printf(arena, "%s %s elsewhere among the fields", name_action(arena, is, are_crds),
                        is_loosened ? "may stand" : "stands"));
    return true;
}

static bool lies_in(ct_outline outline, size_t index, ct_place place) {
    return (!index || place.line >= outline.sections.at[index].place.line) &&
           (index + 1 == outline.sections.len ||
            place.line <= outline.sections.at[index + 1].place.line);
}

static bool is_explained(ct_outline old, ct_outline now, size_t index, ct_differences found) {
    for (size_t i = 0; i < found.len; i++) {
        const ct_difference *d = &found.at[i];
        if ((d->kind != CT_DIFFERENCE_ADDED && lies_in(old, index, d->old_place)) ||
            (d->kind != CT_DIFFERENCE_REMOVED && lies_in(now, index, d->new_place)))
            return true;
    }
    return false;
}

/* Beside other changes, an entry that has crossed an action shows as a section that differs while
 * none of its values does. */
static void find_hidden_move(ct_arena *arena, ct_outline old, ct_outline now, bool are_crds,
                             ct_differences *found) {
    size_t index = next_unequal_section(old, now, 0);
    while (index < old.sections.len && is_explained(old, now, index, *found))
        index = next_unequal_section(old, now, index + 1);
    if (index == old.sections.len)
        return;
    size_t named = index ? index : 1;
    add(arena, found, CT_DIFFERENCE_UNKNOWN, section_at(old, named), section_at(now, named),
        ct_arena_printf(arena, "%s may stand elsewhere among the fields",
                        name_action(arena, section_at(now, named), are_crds)));
}

void ct_compare_outlines(ct_arena *arena, ct_outline old, ct_outline now, bool are_crds,
                         ct_differences *found) {
    if (compare_actions(arena, old, now, are_crds, found) || !old.sections.len || !now.sections.len)
        return;
    bool is_loosened = false;
    for (size_t i = 0; i < found->len; i++) {
        if (found->at[i].site)
            find_hidden_move(arena, old, now, are_crds, found);
        if (ct_difference_is_change(&found->at[i]))
            return;
        is_loosened |= found->at[i].kind == CT_DIFFERENCE_LOOSENED;
    }
    if (compare_contents(arena, old, now, are_crds, is_loosened, found))
        return;
    const ct_docs_spot *lone = lone_docs(arena, old, now);
    lone = lone ? lone : lone_docs(arena, now, old);
    if (lone) {
        ct_section is = section_at(now, lone->section + 1);
        add(arena, found, CT_DIFFERENCE_UNKNOWN, section_at(old, lone->section + 1), is,
            ct_arena_printf(arena,
                            "documentation has come or gone near %s, where that may change more",
                            name_action(arena, is, are_crds)));
    }
    for (size_t i = 0; !found->len && i < old.sections.len; i++) {
        if (old.sections.at[i].layout == now.sections.at[i].layout)
            continue;
        size_t named = i ? i : 1; /* the first section has no action of its own */
        ct_section is = section_at(now, named);
        add(arena, found, CT_DIFFERENCE_UNKNOWN, section_at(old, named), is,
            ct_arena_printf(arena, "the text around %s is laid out differently",
                            name_action(arena, is, are_crds)));
    }
}
