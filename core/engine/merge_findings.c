#include "engine/merge_findings.h"

#include "base/buf.h"
#include "base/str.h"
#include "base/table.h"

/* A number that stands as a word, unlike the digit of `v1`. */
static bool starts_figure(const char *text, const char *at) {
    return ct_is_digit(*at) && (at == text || at[-1] == ' ');
}

/* Reads "485,005" or "2.5", and moves past it. */
static double take_figure(const char **at) {
    double figure = 0;
    double scale = 1;
    bool fraction = false;
    for (; ct_is_digit(**at) || ((**at == ',' || **at == '.') && ct_is_digit((*at)[1])); ++*at) {
        fraction |= **at == '.';
        if (!ct_is_digit(**at))
            continue;
        figure = figure * 10 + (**at - '0');
        scale *= fraction ? 10 : 1;
    }
    return figure / scale;
}

static void add_without_figures(ct_buf *out, const char *text) {
    for (const char *at = text; *at;) {
        if (starts_figure(text, at))
            take_figure(&at);
        else
            ct_buf_putc(out, *at++);
    }
    ct_buf_putc(out, '\n');
}

/* By the first figure in which two texts differ, if they agree up to it. */
static int compare_figures(const char *a, const char *b) {
    for (const char *x = a, *y = b; *x && *y;) {
        if (starts_figure(a, x) && starts_figure(b, y)) {
            double ours = take_figure(&x);
            double theirs = take_figure(&y);
            if (ours != theirs)
                return CT_ORDER(ours, theirs);
        } else if (*x++ != *y++) {
            break;
        }
    }
    return 0;
}

static bool is_worse(const ct_finding *a, const ct_finding *b) {
    int order = CT_ORDER(a->severity, b->severity);
    if (!order)
        order = compare_figures(a->message, b->message);
    /* A guard's details have no sizes, but line numbers. */
    if (!order && a->details.len && b->details.len && !(a->rule_flags & CT_RULE_GUARD))
        order = compare_figures(a->details.at[0], b->details.at[0]);
    return order ? order > 0 : b->estimate && !a->estimate;
}

/* The `index`th remedy that is a command, or NULL. */
static ct_remedy *command_at(const ct_finding *finding, size_t index) {
    for (size_t i = 0; i < finding->remedies.len; i++)
        if (finding->remedies.at[i].is_command && !index--)
            return &finding->remedies.at[i];
    return NULL;
}

/* Findings with one key say the same. A size is one matter, however it is worded; a guard's
 * problems must all agree, or one would hide another. A copy that no command mends keeps a finding
 * of its own, so that a command is good for every place that is named. */
static ct_str key_of(ct_arena *arena, const ct_finding *finding) {
    size_t commands = 0;
    while (command_at(finding, commands))
        commands++;
    ct_buf key = {0};
    ct_buf_printf(&key, "%s\n%s\n%s\n%s\n%zu\n", finding->rule, finding->crd,
                  finding->version ? finding->version : "", finding->field ? finding->field : "",
                  commands);
    if (finding->rule_flags & CT_RULE_GUARD) {
        ct_buf_puts(&key, finding->message);
        for (size_t i = 0; i < finding->details.len; i++)
            add_without_figures(&key, finding->details.at[i]);
    } else if (!(finding->rule_flags & CT_RULE_MEASURES_SIZE)) {
        add_without_figures(&key, finding->message);
    }
    return ct_buf_finish(&key, arena);
}

/* Commands that differ only in their paths become one, and the rest run one after another. The
 * result loses all that any of them does, and has the stem of the one that loses most. */
static ct_remedy join_commands(ct_arena *arena, const ct_findings *same, const ct_finding *worst,
                               size_t index) {
    ct_remedy all = *command_at(worst, index);
    ct_table seen = {0};
    ct_table by_stem = {0};
    CT_VEC(ct_buf *) joined = {0};
    for (size_t i = 0; i <= same->len; i++) {
        const ct_remedy *command = command_at(i ? same->at[i - 1] : worst, index);
        void **slot = ct_table_put(&seen, arena, ct_str_of(command->text));
        if (*slot)
            continue;
        *slot = arena;
        if (command->loss & ~all.loss)
            all.stem = command->stem;
        all.loss |= command->loss;
        ct_str stem = ct_str_of(command->stem ? command->stem : command->text);
        slot = ct_table_put(&by_stem, arena, stem);
        if (!*slot) {
            *slot = CT_NEW(arena, ct_buf);
            CT_PUSH(arena, joined, *slot);
            ct_buf_add(*slot, stem);
        }
        ct_buf_puts(*slot, command->text + stem.len);
    }
    ct_buf text = {0};
    for (size_t i = 0; i < joined.len; i++) {
        ct_buf_puts(&text, i ? " && " : "");
        ct_buf_add(&text, ct_buf_str(joined.at[i]));
        ct_buf_free(joined.at[i]);
    }
    all.text = ct_buf_finish(&text, arena).ptr;
    return all;
}

static ct_finding *merge(ct_arena *arena, const ct_findings *same) {
    ct_finding *worst = same->at[0];
    if (same->len == 1)
        return worst;
    for (size_t i = 1; i < same->len; i++)
        worst = is_worse(same->at[i], worst) ? same->at[i] : worst;
    for (size_t i = 0; i < same->len; i++)
        if (same->at[i] != worst)
            CT_PUSH(arena, worst->also_in,
                    (ct_occurrence){same->at[i]->place, same->at[i]->severity});
    for (size_t index = 0; command_at(worst, index); index++)
        *command_at(worst, index) = join_commands(arena, same, worst, index);
    return worst;
}

/* The findings with one key. A rule may say the same twice of one copy: then the first findings of
 * all copies go together, and so do the second. */
typedef struct tally {
    CT_VEC(ct_findings *) groups;
    const ct_summary *copy; /* the latest */
    size_t seen;            /* in that copy */
} tally;

static ct_findings *group_for(ct_arena *arena, ct_table *tallies, const ct_finding *finding) {
    if (!finding->copy)
        return CT_NEW(arena, ct_findings);
    void **slot = ct_table_put(tallies, arena, key_of(arena, finding));
    tally *t = *slot ? *slot : (*slot = CT_NEW(arena, tally));
    t->seen = t->copy == finding->copy ? t->seen + 1 : 0;
    t->copy = finding->copy;
    if (t->seen == t->groups.len)
        CT_PUSH(arena, t->groups, CT_NEW(arena, ct_findings));
    return t->groups.at[t->seen];
}

void ct_merge_findings(ct_arena *arena, ct_findings *findings) {
    ct_table tallies = {0};
    CT_VEC(ct_findings *) groups = {0};
    for (size_t i = 0; i < findings->len; i++) {
        ct_findings *group = group_for(arena, &tallies, findings->at[i]);
        if (!group->len)
            CT_PUSH(arena, groups, group);
        CT_PUSH(arena, *group, findings->at[i]);
    }
    findings->len = groups.len;
    for (size_t i = 0; i < groups.len; i++)
        findings->at[i] = merge(arena, groups.at[i]);
}
