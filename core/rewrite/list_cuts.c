#include "rewrite/list_cuts.h"

#include "base/str.h"
#include "manifest/readers.h"

typedef struct joiner {
    ct_arena *arena;
    const ct_chunk *list;
    const ct_document_change *const *parts;
    ct_cuts cuts;
} joiner;

/* The cuts of a part, moved to its place in the List. Only those of a part that loses all its items
 * reach into the head or the tail, to write `[]`, which the whole List must not get. */
static void add_part(joiner *j, size_t index) {
    const ct_document_change *part = j->parts[index];
    ct_span span = j->list->parts.at[index];
    size_t head = j->list->parts.at[0].start;
    if (part->is_minified) /* in case another part had a CRD to be minified */
        return;
    for (const ct_cut *cut = part->cuts.at; cut < part->cuts.at + part->cuts.len; cut++) {
        size_t start = span.start + CT_MAX(cut->start, head) - head;
        size_t end = span.start + CT_MAX(cut->end, head) - head;
        /* After a comment, `[]` is written over the first item. */
        if (part->dropped && cut->text.len && cut->start >= head) {
            start = span.start;
            end = ct_line_next(j->list->text, end);
        }
        ct_cuts_add(&j->cuts, j->arena, start, CT_MIN(end, span.end),
                    part->dropped ? CT_STR("") : cut->text);
    }
}

/* A comma goes with a part that is dropped: the one after it, or at the end the one before. */
static void join_json(joiner *j, size_t last_kept) {
    const ct_span *spans = j->list->parts.at;
    for (size_t i = 0; i <= last_kept; i++) {
        add_part(j, i);
        if (j->parts[i]->dropped)
            ct_cuts_add(&j->cuts, j->arena, spans[i].end, spans[i + 1].start, CT_STR(""));
    }
    ct_cuts_add(&j->cuts, j->arena, spans[last_kept].end, spans[j->list->parts.len - 1].end,
                CT_STR(""));
}

static void replace(joiner *j, size_t start, size_t end, ct_str text) {
    if (!ct_str_equal(ct_str_slice(j->list->text, start, end), text))
        ct_cuts_add(&j->cuts, j->arena, start, end, text);
}

/* Where the items lie in the line that a part was minified to. */
static ct_span items_of(ct_arena *arena, ct_str line) {
    uint32_t start = (uint32_t)(ct_str_find(line, CT_STR("{")) - line.ptr);
    ct_spans runs = {0};
    ct_json_measure_list(&(ct_tree){.arena = arena, .text = ct_str_from(line, start)}, SIZE_MAX,
                         &runs);
    return (ct_span){start + runs.at[0].start, start + runs.at[0].end};
}

/* Each part has one cut, which is its whole line, or none if it was minified already. */
static void join_minified(joiner *j) {
    ct_spans spans = j->list->parts;
    for (size_t i = 0; i < spans.len; i++) {
        if (i)
            replace(j, spans.at[i - 1].end, spans.at[i].start, CT_STR(","));
        if (!j->parts[i]->cuts.len)
            continue;
        ct_str line = j->parts[i]->cuts.at[0].text;
        ct_span items = items_of(j->arena, line);
        if (!i)
            replace(j, 0, spans.at[0].start, ct_str_slice(line, 0, items.start));
        replace(j, spans.at[i].start, spans.at[i].end, ct_str_slice(line, items.start, items.end));
        if (i + 1 == spans.len)
            replace(j, spans.at[i].end, j->list->text.len, ct_str_from(line, items.end));
    }
}

const char *ct_list_change_of(ct_arena *arena, const ct_document_change *const *parts,
                              ct_document_change *whole) {
    const ct_chunk *list = &parts[0]->chunk;
    size_t room = 2;
    size_t minified = 0;
    size_t with_crds = 0;
    size_t last_kept = SIZE_MAX;
    for (size_t i = 0; i < list->parts.len; i++) {
        room += parts[i]->cuts.len + 1;
        minified += parts[i]->is_minified;
        with_crds += parts[i]->is_minified && parts[i]->has_crds;
        last_kept = parts[i]->dropped ? last_kept : i;
    }
    if (with_crds && minified < list->parts.len)
        return "only some items of its List can be minified";
    joiner j = {
        arena, list, parts, {.at = ct_arena_take(arena, room * sizeof(ct_cut)), .cap = room}};
    if (with_crds)
        join_minified(&j);
    else if (last_kept != SIZE_MAX && list->syntax == CT_SYNTAX_JSON)
        join_json(&j, last_kept);
    else
        for (size_t i = 0; last_kept != SIZE_MAX && i < list->parts.len; i++)
            add_part(&j, i);
    whole->cuts = j.cuts;
    whole->dropped = last_kept == SIZE_MAX;
    return NULL;
}
