#include "compare/side.h"

#include "crd/signs.h"
#include "manifest/template_literals.h"
#include "package/detect.h"
#include "rewrite/docs.h"
#include "rewrite/marks.h"

/* Text that holds an action is as it was written, with any quotes. */
static ct_str unquoted(const ct_node *node) {
    ct_str text = ct_node_text(node);
    bool is_quoted = ct_str_starts(text, "\"") || ct_str_starts(text, "'");
    return is_quoted && text.len > 1 && ct_str_has(text, "{{") ? ct_str_slice(text, 1, text.len - 1)
                                                               : text;
}

static void name_crd(ct_arena *arena, ct_item *item, ct_str name) {
    item->key = ct_str_copy(arena, name);
    item->kind = "CustomResourceDefinition";
    item->label = item->name = item->key.ptr;
}

static void name_item(ct_arena *arena, ct_item *item, const ct_object *object,
                      const ct_node *node) {
    const ct_node *metadata = CT_GET(node, "metadata");
    ct_str name = unquoted(CT_GET(metadata, "name"));
    if (item->is_crd) {
        name_crd(arena, item, name);
        return;
    }
    ct_str kind = CT_GET(node, "kind") ? unquoted(CT_GET(node, "kind")) : object->kind;
    ct_str version =
        CT_GET(node, "apiVersion") ? unquoted(CT_GET(node, "apiVersion")) : object->api_version;
    item->kind = ct_arena_copy(arena, kind);
    item->name = ct_arena_copy(arena, name);
    item->label = ct_arena_printf(arena, "%s %s", item->kind, item->name);
    item->key = ct_str_printf(arena, "%s %.*s %.*s", item->label, CT_FMT(version),
                              CT_FMT(unquoted(CT_GET(metadata, "namespace"))));
}

static const ct_node *without_docs(ct_tree *tree, const ct_crd *crd) {
    ct_edits docs = {0};
    ct_docs_propose(tree->arena, crd, &CT_ALL_DOCS, &docs);
    return ct_edits_intended(tree, docs, crd->node);
}

static uint64_t hash_of_docs(const ct_crd *crd) {
    uint64_t hash = 0;
    CT_EACH_SCHEMA_OF_CRD(schema, crd) {
        for (int i = 0; i < CT_DOC_KEYWORDS; i++)
            hash += schema->docs[i] ? ct_node_hash(schema->docs[i]) : 0;
    }
    return hash;
}

static void take_snapshot(ct_arena *arena, ct_item *item, const ct_node *node, ct_locator *locator,
                          const ct_side *other) {
    const ct_item *twin = other ? ct_table_get(&other->by_key, item->key) : NULL;
    item->snapshot = ct_snapshot_take(arena, node, item->has_digests, locator, item->place.file,
                                      twin && !twin->next_alike ? &twin->snapshot : NULL);
}

static ct_item unreadable_part(ct_arena *arena, ct_str text, ct_place place) {
    ct_item item = {.key = ct_with_line_feeds(arena, ct_str_copy(arena, text)), .place = place};
    item.template.actions = ct_actions_in(arena, item.key);
    return item;
}

ct_taken_document *ct_side_take(ct_arena *arena, const ct_side_document *document,
                                const ct_side *other) {
    ct_tree *tree = document->tree;
    const ct_objects *objects = document->objects;
    const ct_chunk *chunk = document->chunk;
    ct_locator locator = ct_chunk_locator(chunk);
    ct_taken_document *taken = CT_COPY(
        arena, (ct_taken_document){.file = document->file,
                                   .start = chunk->offset,
                                   .end = chunk->offset + chunk->text.len + chunk->left_out});
    taken->items.cap = objects->list.len + !objects->list.len;
    taken->items.at = CT_NEW_ARRAY(arena, ct_item, taken->items.cap);
    if (!objects->list.len) {
        if (tree->actions.len || (tree->root && chunk->syntax == CT_SYNTAX_TEMPLATE))
            CT_PUSH(arena, taken->items,
                    unreadable_part(arena, chunk->text, ct_locate(&locator, document->file, 0)));
        return taken;
    }
    /* A template is compared by its text in places, and line ends must not count there. */
    ct_objects again;
    if (tree->actions.len && ct_str_has(chunk->text, "\r\n")) {
        ct_str text = ct_with_line_feeds(tree->arena, chunk->text);
        ct_tree *plain = ct_tree_read(tree->arena, text, CT_SYNTAX_TEMPLATE);
        plain->separator_has_action = tree->separator_has_action;
        again = ct_objects_find(tree->arena, plain->error ? NULL : plain->root);
        if (again.list.len == objects->list.len) {
            tree = plain;
            objects = &again;
            locator.text = text;
        }
    }
    bool is_among_crds = true;
    for (size_t i = 0; i < objects->list.len; i++)
        is_among_crds &= document->crds[i] != NULL;
    ct_unmasked unmasked = {0};
    if (tree->actions.len)
        unmasked = ct_unmask(arena, tree, objects, &locator, document->file);
    for (size_t i = 0; i < objects->list.len; i++) {
        const ct_crd *crd = document->crds[i];
        const ct_node *node = objects->list.at[i].node;
        ct_item item = {.place = ct_locate(&locator, document->file, node->entry),
                        .is_crd = crd != NULL,
                        .is_template = unmasked.outline.sections.len > 0,
                        .template.is_among_crds = is_among_crds};
        bool wants_docs = crd && document->scrutiny == CT_EVERY_DETAIL;
        item.has_digests = wants_docs && !unmasked.objects;
        item.template.docs = wants_docs && unmasked.objects ? hash_of_docs(crd) : 0;
        if (unmasked.objects)
            node = unmasked.objects[i];
        else if (crd && !wants_docs)
            node = without_docs(tree, crd);
        name_item(arena, &item, &objects->list.at[i], node);
        take_snapshot(arena, &item, node, &locator, other);
        CT_PUSH(arena, taken->items, item);
    }
    taken->items.at[0].template.outline = unmasked.outline;
    taken->items.at[0].template.actions = unmasked.actions;
    return taken;
}

ct_item *ct_side_take_generated(ct_arena *arena, const ct_side_document *document,
                                const ct_crd *crd, const ct_side *other, ct_taken_document *taken) {
    ct_locator locator = ct_chunk_locator(document->chunk);
    ct_item item = {.place = {.file = document->file}, .is_crd = true, .has_digests = true};
    name_crd(arena, &item, crd->name);
    take_snapshot(arena, &item, crd->node, &locator, other);
    CT_PUSH(arena, taken->items, item);
    return &taken->items.at[taken->items.len - 1];
}

static const ct_package_files *chart_at(ct_side *side, const char *folder) {
    const ct_package_files *chart =
        ct_package_open(side->packages, side->archives, side->arena, CT_PACKAGE_HELM, folder);
    side->too_large = chart->is_partial ? chart->folder : side->too_large;
    return chart;
}

/* A parent chart counts if it lies within what is compared. Outside any chart, a template may use
 * the helpers beside it. */
static ct_home home_of(ct_side *side, ct_side_file file, const ct_member *in_chart) {
    ct_home home = {.subchart = "", .inputs = &side->inputs};
    if (in_chart && (in_chart->kinds & CT_CHART_TEMPLATE || !file.is_template))
        return (ct_home){in_chart->folder->package, in_chart->folder->subchart, home.inputs};
    if (!file.real)
        return home;
    const char *folder = ct_chart_of_template(side->archives, side->arena, file.path);
    folder = folder ? folder : ct_chart_of_template(side->archives, side->arena, file.real);
    home.chart = chart_at(side, folder ? folder : ct_path_folder(side->arena, file.path));
    home.chart = home.chart->members.len ? home.chart : NULL;
    return home;
}

/* The file as a member of a chart that the side holds whole, or NULL. */
static const ct_member *member_of(ct_side *side, ct_side_file file) {
    const ct_member *member =
        file.real ? ct_table_get(&side->chart_files, ct_str_of(file.real)) : NULL;
    for (size_t i = 0; !member && file.real && i < side->whole_charts.len; i++) {
        const ct_package_files *chart = side->whole_charts.at[i];
        if (strcmp(chart->folder, ".") != 0 && !ct_path_below(file.path, chart->folder))
            continue;
        return CT_COPY(
            side->arena,
            (ct_member){.real_path = file.real, .folder = chart->top, .use = CT_USE_HIDDEN});
    }
    return member;
}

/* A file while its items are added, in order. */
typedef struct reading {
    ct_side *side;
    ct_side_file file;
    ct_arena scratch;
    ct_locator locator; /* over its text, once that is read again */
    ct_home home;       /* once an action needs it */
    const ct_member *in_chart;
    bool changes_values; /* an action so far may have, as `set` and `merge` do */
    CT_VEC(uint64_t) conditions;
    uint64_t variables;
} reading;

static uint64_t open_conditions(const reading *r) {
    return r->conditions.len ? r->conditions.at[r->conditions.len - 1] : 0;
}

static void pass_action(reading *r, ct_str action) {
    ct_verb verb = ct_action_verb(action);
    ct_str body = ct_action_body(action);
    uint64_t hash = ct_hash_mix(open_conditions(r), ct_str_hash(body));
    bool changes_values = verb != CT_VERB_COMMENT && ct_str_has(body, ".Values") &&
                          (ct_str_has(body, "set ") || ct_str_has_nocase(body, "merge"));
    r->changes_values |= changes_values;
    if (ct_verb_nesting(verb) > 0)
        CT_PUSH(&r->scratch, r->conditions, hash);
    else if (verb == CT_VERB_END && r->conditions.len)
        r->conditions.len--;
    else if (verb == CT_VERB_ELSE && r->conditions.len)
        r->conditions.at[r->conditions.len - 1] = hash;
    else if (changes_values || (ct_str_starts(body, "$") && ct_str_has(body, "= ")))
        r->variables = ct_hash_mix(r->variables, hash);
}

static bool names_variable(ct_str action) {
    for (size_t i = 0; i + 1 < action.len; i++)
        if (action.ptr[i] == '$' && ct_is_word(action.ptr[i + 1]))
            return true;
    return false;
}

static void add_item(reading *r, ct_item *item) {
    if (!r->home.inputs && (item->template.actions.len || r->in_chart))
        r->home = home_of(r->side, r->file, r->in_chart);
    item->file = (ct_item_file){r->file.relative, r->in_chart, r->home};
    item->template.conditions = open_conditions(r);
    uint64_t variables = r->variables;
    for (size_t i = 0; i < item->template.actions.len; i++) {
        if (r->changes_values || names_variable(item->template.actions.at[i]))
            item->template.variables = variables;
        pass_action(r, item->template.actions.at[i]);
    }
    CT_PUSH(r->side->arena, r->side->items, item);
}

/* A CRD that does not parse is reported as a problem, and other objects are passed over. */
static bool may_hold_object(ct_str text) {
    return ct_str_has(text, "{{") ||
           ((ct_str_has(text, "kind:") || ct_str_has(text, "\"kind\"")) && !ct_crd_shows_in(text));
}

/* Between two documents stands a separator, which may have an action on its line, or what could
 * not be parsed. */
static void add_gap(reading *r, size_t start, size_t end) {
    const size_t separator = strlen("---\r\n");
    if (end < start || (end - start <= separator && !r->file.is_template))
        return;
    if (!r->locator.text.ptr)
        r->locator.text = ct_source_whole(&r->scratch, r->file.path, r->file.text);
    ct_str text = r->locator.text;
    end = end < text.len ? end : text.len;
    ct_str gap = ct_str_slice(text, start < end ? start : end, end);
    bool is_separator = ct_str_starts(gap, "---") && ct_line_next(gap, 0) == gap.len;
    if (!may_hold_object(gap) && (!r->file.is_template || is_separator || !ct_str_trim(gap).len))
        return;
    bool has_opener = ct_str_starts(gap, "---\n") || ct_str_starts(gap, "---\r\n");
    size_t first = has_opener && !is_separator ? ct_line_next(gap, 0) : 0;
    ct_item *item = CT_NEW(r->side->arena, ct_item);
    *item = unreadable_part(r->side->arena, ct_str_from(gap, first),
                            ct_locate(&r->locator, r->file.path, start + first));
    add_item(r, item);
}

static void find_fault(reading *r) {
    if (!r->file.is_template || (r->in_chart && !(r->in_chart->kinds & CT_CHART_TEMPLATE)))
        return;
    r->locator.text = ct_source_whole(&r->scratch, r->file.path, r->file.text);
    ct_template_fault fault = ct_template_fault_of(&r->scratch, r->locator.text, ct_crd_shows_in);
    if (fault.why)
        CT_PUSH(r->side->arena, r->side->faults,
                (ct_unseen){ct_locate(&r->locator, r->file.path, fault.offset),
                            ct_arena_printf(r->side->arena, "Helm cannot render this template: %s",
                                            fault.why)});
}

void ct_side_add_file(ct_side *side, ct_side_file file, ct_taken_document *const *documents,
                      size_t count) {
    reading r = {.side = side, .file = file, .locator = {.first_line = 1, .first_column = 1}};
    ct_compared_file *compared = CT_NEW(side->arena, ct_compared_file);
    bool has_others = false;
    for (size_t i = 0; i < count; i++) {
        for (size_t j = 0; j < documents[i]->items.len; j++) {
            const ct_item *item = &documents[i]->items.at[j];
            if (item->is_crd)
                compared->crds = ct_hash_mix(compared->crds + 1, ct_str_hash(item->key));
            has_others |= item->label && !item->is_crd;
        }
    }
    r.in_chart = member_of(side, file);
    find_fault(&r);
    /* Helpers are compared where they are included, unless an object can be read in their file. */
    if (file.is_template && ct_path_name(file.path)[0] == '_' && !compared->crds && !has_others) {
        ct_arena_free(&r.scratch);
        return;
    }
    compared->crds = has_others ? 0 : compared->crds;
    if (file.real)
        *ct_table_put(&side->inputs, side->arena, ct_str_of(file.real)) = compared;
    size_t at = 0;
    for (size_t i = 0; i < count; at = documents[i++]->end) {
        add_gap(&r, at, documents[i]->start);
        for (size_t j = 0; j < documents[i]->items.len; j++)
            add_item(&r, &documents[i]->items.at[j]);
    }
    struct stat info;
    bool has_size = !file.is_template && !file.text && stat(file.path, &info) == 0;
    add_gap(&r, at, has_size ? (size_t)info.st_size : SIZE_MAX);
    ct_arena_free(&r.scratch);
}

/* `folder` is a real path, or NULL for all of the chart. */
static void add_other_templates(ct_side *side, const ct_package_files *chart, const char *folder) {
    for (size_t i = 0; i < chart->members.len; i++) {
        const ct_member *file = &chart->members.at[i];
        if (file->use == CT_USE_RENDERED && !ct_is_manifest_name(file->path) &&
            (!folder || ct_path_below(file->real_path, folder)))
            CT_PUSH(side->arena, side->other_templates, file);
    }
}

void ct_side_add_chart(ct_side *side, const char *folder) {
    const ct_package_files *chart = chart_at(side, folder);
    CT_PUSH(side->arena, side->whole_charts, chart);
    /* A file that links give several names is the most that any of them makes it. */
    for (size_t i = 0; i < chart->members.len; i++) {
        ct_member *file = &chart->members.at[i];
        void **slot = ct_table_put(&side->chart_files, side->arena, ct_str_of(file->real_path));
        if (!*slot || ((const ct_member *)*slot)->use < file->use)
            *slot = file;
    }
    add_other_templates(side, chart, NULL);
}

void ct_side_add_templates(ct_side *side, const char *folder) {
    const char *real = ct_path_real(side->arena, folder);
    const char *chart = ct_chart_of_template(side->archives, side->arena,
                                             ct_arena_printf(side->arena, "%s/", folder));
    if (real && chart)
        add_other_templates(side, chart_at(side, chart), real);
}

void ct_side_finish(ct_side *side) {
    for (size_t i = 0; i < side->other_templates.len; i++) {
        const ct_member *file = side->other_templates.at[i];
        if (!ct_table_get(&side->inputs, ct_str_of(file->real_path)))
            ct_side_add_file(
                side,
                (ct_side_file){file->path, file->relative, file->real_path, &file->bytes, true},
                NULL, 0);
    }
    for (size_t i = side->items.len; i-- > 0;) {
        ct_item *item = side->items.at[i];
        void **slot = ct_table_put(&side->by_key, side->arena, item->key);
        item->next_alike = *slot;
        *slot = item;
    }
}

ct_unseen_list ct_side_new_faults(const ct_side *old, const ct_side *now) {
    ct_unseen_list faults = {0};
    for (size_t i = 0; i < now->faults.len; i++) {
        ct_unseen fault = now->faults.at[i];
        bool is_new = true;
        for (size_t j = 0; j < old->faults.len; j++)
            is_new &= strcmp(old->faults.at[j].what, fault.what) != 0 ||
                      strcmp(ct_path_name(old->faults.at[j].place.file),
                             ct_path_name(fault.place.file)) != 0;
        if (is_new)
            CT_PUSH(now->arena, faults, fault);
    }
    return faults;
}
