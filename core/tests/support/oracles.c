#include "tests/support/oracles.h"

#include "manifest/emit.h"
#include "manifest/objects.h"
#include "manifest/readers.h"
#include "manifest/template.h"

typedef const char *chunk_oracle(ct_arena *arena, const ct_chunk *chunk);

static const char *each_chunk(ct_arena *arena, ct_str bytes, bool is_template,
                              chunk_oracle *oracle) {
    ct_source source;
    ct_chunk chunk;
    const char *fault = NULL;
    ct_source_open_bytes(&source, bytes, is_template);
    source.part_bytes = 1;
    while (!fault && ct_source_next(&source, &chunk))
        if ((fault = oracle(arena, &chunk)))
            fault = ct_arena_printf(arena, "document at line %u: %s", chunk.line, fault);
    ct_source_close(&source);
    return fault;
}

static ct_tree blank_tree(ct_arena *arena, ct_str text) {
    return (ct_tree){.arena = arena, .source = text, .text = text};
}

static const char *describe(ct_arena *arena, const ct_node *node) {
    return ct_arena_printf(arena, "`%.*s` at %u, [%u, %u), style %d: %.200s",
                           CT_FMT(ct_node_key(node)), node->entry, node->start, node->end,
                           node->style, ct_json_text(arena, node).ptr);
}

static const char *compare_nodes(ct_arena *arena, const ct_node *ours, const ct_node *theirs) {
    if (!ours || !theirs)
        return ours == theirs ? NULL : "only one reader finds the document empty";
    /* These two come first, since decoding a string replaces what the scanner has measured. */
    bool alike = ct_json_bytes(ours) == ct_json_bytes(theirs) &&
                 ct_node_length(ours) == ct_node_length(theirs) && ours->type == theirs->type &&
                 ours->style == theirs->style && ours->entry == theirs->entry &&
                 ours->start == theirs->start &&
                 ct_str_equal(ct_node_key(ours), ct_node_key(theirs)) &&
                 ct_str_equal(ct_node_text(ours), ct_node_text(theirs)) &&
                 ct_node_count(ours) == ct_node_count(theirs);
    if (alike && ours->type >= CT_SEQ) {
        ct_written a = ct_node_written(ours);
        ct_written b = ct_node_written(theirs);
        alike = a.count == b.count;
        for (size_t i = 0; alike && i < a.count; i++) {
            const char *fault = compare_nodes(arena, a.entries[i], b.entries[i]);
            if (fault)
                return fault;
        }
    }
    if (alike && ours->end == theirs->end &&
        ct_json_entry_bytes(ours) == ct_json_entry_bytes(theirs))
        return NULL;
    return ct_arena_printf(arena, "the scanner has %s; libyaml has %s", describe(arena, ours),
                           describe(arena, theirs));
}

static const char *compare_readers(ct_arena *arena, ct_str text) {
    ct_tree ours = blank_tree(arena, text);
    ct_tree theirs = blank_tree(arena, text);
    if (!ct_scanner_read(&ours))
        return NULL;
    if (!ct_events_read(&theirs))
        return ct_arena_printf(arena, "only the scanner takes it: %s", theirs.error);
    if (theirs.root && !theirs.irregular && !ct_scanner_confirms(arena, text, theirs.root))
        return "the scanner does not confirm what it reads";
    const ct_quirk *a = ours.quirks;
    const ct_quirk *b = theirs.quirks;
    for (; a && b && a->kind == b->kind && a->offset == b->offset &&
           ct_str_equal(a->written, b->written);
         a = a->next)
        b = b->next;
    const char *fault = compare_nodes(arena, ours.root, theirs.root);
    return fault ? fault : a || b ? "the readers note different quirks" : NULL;
}

/* Spans nest and follow one another, which is what a splice relies on. */
static const char *check_spans(ct_arena *arena, const ct_node *node, size_t low, size_t high) {
    if (node->entry < low || node->entry > node->start || node->start > node->end ||
        node->end > high)
        return ct_arena_printf(arena, "%s is not within [%zu, %zu)", describe(arena, node), low,
                               high);
    if (node->type < CT_SEQ || node->style == CT_STYLE_ALIAS)
        return NULL;
    ct_written written = ct_node_written(node);
    low = node->start;
    for (size_t i = 0; i < written.count; i++) {
        const char *fault = check_spans(arena, written.entries[i], low, node->end);
        if (fault)
            return fault;
        low = written.entries[i]->end;
    }
    return NULL;
}

static const char *check_json_forms(ct_arena *arena, const ct_node *root) {
    ct_buf go = {0};
    ct_json_add(&go, root, CT_JSON_GO);
    if ((int64_t)ct_buf_finish(&go, arena).len != ct_json_bytes(root))
        return "the JSON is not as long as was counted";
    ct_tree again = blank_tree(arena, ct_json_text(arena, root));
    if (!ct_json_read(&again) || !ct_node_equal(root, again.root) ||
        ct_node_hash(root) != ct_node_hash(again.root))
        return ct_arena_printf(arena, "%.200s does not read back", again.text.ptr);
    return NULL;
}

/* A count that was too high would have a sound document refused. */
static const char *check_count(ct_arena *arena, const ct_tree *tree, ct_syntax syntax) {
    ct_tree probe = blank_tree(arena, tree->text);
    (syntax == CT_SYNTAX_JSON ? ct_json_count : ct_events_count)(&probe);
    if (probe.nodes <= tree->nodes)
        return NULL;
    return ct_arena_printf(arena, "%zu values were counted, and %zu read", probe.nodes,
                           tree->nodes);
}

static const char *check_tree(ct_arena *arena, const ct_tree *tree, const ct_chunk *chunk) {
    if (tree->error) {
        ct_locator locator = ct_chunk_locator(chunk);
        ct_place place = ct_locate(&locator, NULL, tree->error_offset);
        return place.line >= chunk->line && place.column ? NULL : "the error has no place";
    }
    if (!tree->root)
        return NULL;
    ct_objects_find(arena, tree->root);
    const char *fault = check_spans(arena, tree->root, 0, chunk->text.len);
    fault = fault ? fault : check_count(arena, tree, chunk->syntax);
    return fault ? fault : check_json_forms(arena, tree->root);
}

static const char *scanner_chunk(ct_arena *arena, const ct_chunk *chunk) {
    const char *fault =
        chunk->syntax == CT_SYNTAX_JSON ? NULL : compare_readers(arena, chunk->text);
    return fault ? fault
                 : check_tree(arena, ct_tree_read(arena, chunk->text, chunk->syntax), chunk);
}

static bool is_same_place(const ct_chunk *a, size_t in_a, const ct_chunk *b, size_t in_b) {
    ct_locator of_a = ct_chunk_locator(a);
    ct_locator of_b = ct_chunk_locator(b);
    ct_place x = ct_locate(&of_a, NULL, in_a);
    ct_place y = ct_locate(&of_b, NULL, in_b);
    return x.line == y.line && x.column == y.column;
}

/* The parts of a List have its items, and all else that it has, in the same places. */
static const char *check_parts(ct_arena *arena, const ct_chunk *list) {
    const ct_tree *whole = ct_tree_read(arena, list->text, list->syntax);
    size_t count = 0;
    bool has_error = false;
    for (size_t i = 0; i < list->parts.len; i++) {
        ct_chunk part = ct_chunk_part(arena, list, i);
        const ct_tree *tree = ct_tree_read(arena, part.text, part.syntax);
        has_error |= tree->error != NULL;
        const ct_node *entry = NULL;
        CT_EACH(entry, tree->error || whole->error ? NULL : tree->root) {
            const ct_node *twin = ct_node_get(whole->root, ct_node_key(entry));
            bool is_items = ct_str_is(ct_node_key(entry), "items");
            for (size_t j = 0; j < (is_items ? ct_node_count(entry) : 1); j++) {
                const ct_node *ours = is_items ? entry->kids[j] : entry;
                const ct_node *theirs = is_items ? ct_node_at(twin, count++) : twin;
                if (!theirs || !ct_node_equal(ours, theirs) ||
                    !is_same_place(&part, ours->entry, list, theirs->entry))
                    return ct_arena_printf(arena, "part %zu has %s", i, describe(arena, ours));
            }
        }
    }
    if (list->parts.len && has_error != (whole->error != NULL))
        return "only the whole List, or only a part of it, has a mistake";
    return !list->parts.len || has_error || count == ct_node_count(CT_GET(whole->root, "items"))
               ? NULL
               : "the parts lack an item";
}

static const char *scanner_and_parts(ct_arena *arena, const ct_chunk *chunk) {
    const char *fault = scanner_chunk(arena, chunk);
    return fault ? fault : check_parts(arena, chunk);
}

const char *ct_oracle_scanner(ct_arena *arena, ct_str bytes) {
    return each_chunk(arena, bytes, false, scanner_and_parts);
}

const char *ct_oracle_json(ct_arena *arena, ct_str bytes) {
    ct_tree tree = blank_tree(arena, bytes);
    ct_tree probe = tree;
    size_t measured = ct_json_measure(&probe);
    if (ct_json_read(&tree)) {
        if (measured != tree.root->end)
            return "measuring and reading end in different places";
        /* YAML bounds the length of a key, and nothing else keeps it from reading our JSON. */
        ct_tree yaml = blank_tree(arena, ct_json_text(arena, tree.root));
        if (ct_events_read(&yaml) ? !ct_node_equal(tree.root, yaml.root) : yaml.text.len < 1024)
            return ct_arena_printf(arena, "%.200s means something else as YAML", yaml.text.ptr);
        ct_chunk whole = {.text = bytes, .line = 1, .column = 1};
        const char *fault = check_tree(arena, &tree, &whole);
        if (fault)
            return fault;
    }
    return ct_oracle_scanner(arena, bytes);
}

static const char *check_flags(ct_arena *arena, const ct_tree *tree, const ct_node *node) {
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < ct_node_count(node); i++)
        fault = check_flags(arena, tree, node->kids[i]);
    if (node->type >= CT_SEQ || ct_node_is_dynamic(node))
        return fault;
    for (size_t i = ct_template_action_after(tree, node->start);
         i < tree->actions.len && tree->actions.at[i].start < node->end; i++)
        if (tree->actions.at[i].kind != CT_ACTION_TEXT)
            return ct_arena_printf(arena, "%s is not flagged", describe(arena, node));
    return NULL;
}

static const char *check_mask(const ct_tree *tree) {
    if (tree->text.len != tree->source.len)
        return "masking changed the length";
    bool defines = false; /* the body of a definition becomes empty lines */
    for (size_t at = 0, next = 0; at < tree->text.len; at++) {
        char masked = tree->text.ptr[at];
        char written = tree->source.ptr[at];
        if (next < tree->actions.len && tree->actions.at[next].start == at) {
            const ct_action *action = &tree->actions.at[next++];
            defines |= action->branch && action->branch->is_definition;
            at = action->end - 1;
        } else if (masked != written && !ct_is_space(written) && !(defines && masked == '\n')) {
            return "masking changed text outside the actions";
        }
    }
    return NULL;
}

static const char *template_chunk(ct_arena *arena, const ct_chunk *chunk) {
    const ct_tree *tree = ct_tree_read(arena, chunk->text, chunk->syntax);
    const char *fault = check_tree(arena, tree, chunk);
    if (fault || tree->error || !tree->root)
        return fault;
    if ((fault = check_mask(tree)) || (fault = check_flags(arena, tree, tree->root)))
        return fault;
    return compare_readers(arena, tree->text);
}

const char *ct_oracle_template(ct_arena *arena, ct_str bytes) {
    const char *fault = each_chunk(arena, bytes, true, template_chunk);
    return fault ? fault : each_chunk(arena, bytes, false, scanner_chunk);
}
