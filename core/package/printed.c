#include "package/printed.h"

#include "base/os.h"
#include "crd/model.h"
#include "crd/signs.h"
#include "files/file.h"
#include "manifest/emit.h"
#include "manifest/objects.h"
#include "manifest/read.h"
#include "manifest/tokens.h"
#include "package/guess.h"
#include "package/reads.h"

/* While the CRDs of one rendering are listed. */
typedef struct listing {
    ct_arena *arena;
    ct_arena scratch;
    ct_printed_crds crds;
    const ct_member *template;
    ct_members sources; /* of what it prints; empty if Helm has printed it */
    size_t last_source;
    bool has_doubt;
    bool has_rivals; /* a document may hold several branches, of which Helm prints one */
} listing;

/* The word that follows the key, in YAML or in JSON. Its `ptr` is NULL without the key. */
static ct_str value_after(ct_str text, const char *key) {
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = ct_memmem(at, (size_t)(end - at), key, strlen(key)));) {
        ct_str line = ct_str_between(text.ptr + ct_line_start(text, (size_t)(at - text.ptr)), at);
        at += strlen(key);
        at += at < end && (*at == '"' || *at == '\'');
        if (at == end || *at != ':' || ct_str_starts(ct_str_trim(line), "#"))
            continue;
        while (++at < end && (ct_is_space(*at) || *at == '"' || *at == '\''))
            continue;
        const char *start = at;
        while (at < end && (ct_is_word(*at) || *at == '.' || *at == '-'))
            at++;
        return ct_str_between(start, at);
    }
    return (ct_str){0};
}

/* Files are printed in their order, so the search starts at the one that had the last name. */
static bool is_written_out(listing *l, ct_str name) {
    for (size_t i = 0; name.len && i < l->sources.len; i++) {
        size_t index = (l->last_source + i) % l->sources.len;
        if (ct_str_find(l->sources.at[index]->bytes, name)) {
            l->last_source = index;
            return ct_str_has(name, ".") && !ct_str_starts(name, ".") && !ct_str_ends(name, ".");
        }
    }
    return !l->sources.len;
}

static void add_crd(listing *l, ct_str name, bool is_kept, bool is_hook) {
    ct_printed_crd *known = ct_table_get(&l->crds.by_name, name);
    if (known) { /* of several branches, the one that can be deleted counts */
        known->is_hook &= is_hook;
        known->is_kept &= is_kept;
        return;
    }
    ct_printed_crd *crd =
        CT_COPY(l->arena, (ct_printed_crd){.name = ct_str_copy(l->arena, name),
                                           .path = l->template->path,
                                           .real = l->template->real_path,
                                           .has_computed_name = !is_written_out(l, name),
                                           .is_sure = true,
                                           .has_doubt = l->has_doubt,
                                           .is_kept = is_kept,
                                           .is_hook = is_hook});
    CT_PUSH(l->arena, l->crds.list, crd);
    *ct_table_put(&l->crds.by_name, l->arena, crd->name) = crd;
}

static void add_by_metadata(listing *l, const ct_node *metadata) {
    const ct_node *annotations = CT_GET(metadata, "annotations");
    add_crd(l, ct_node_text(CT_GET(metadata, "name")),
            ct_str_is(ct_node_text(CT_GET(annotations, "helm.sh/resource-policy")), "keep"),
            CT_GET(annotations, "helm.sh/hook") != NULL);
}

/* NULL if it is no YAML. */
static const ct_node *root_of(listing *l, ct_str text) {
    text.ptr = ct_arena_copy(&l->scratch, text);
    const ct_tree *tree = ct_tree_read(&l->scratch, text, CT_SYNTAX_PRINTED);
    return tree->error ? NULL : tree->root;
}

/* A label may be called `name` too, but is indented further. */
static ct_str name_in(ct_str metadata) {
    ct_str name = value_after(metadata, "name");
    for (size_t least = SIZE_MAX; metadata.len;) {
        ct_str line = ct_str_cut(&metadata, '\n');
        ct_str entry = ct_str_trim(line);
        size_t indent = (size_t)(entry.ptr - line.ptr);
        if (indent && indent < least && ct_str_starts(entry, "name:")) {
            least = indent;
            name = value_after(entry, "name");
        }
    }
    return name.ptr ? name : CT_STR("");
}

/* The two are entries at the top of a document. A stand-in need not be YAML. */
static void add_entries(listing *l, ct_str kind, ct_str metadata) {
    if (!ct_str_is(value_after(kind, "kind"), "CustomResourceDefinition"))
        return;
    const ct_node *node = CT_GET(root_of(l, metadata), "metadata");
    ct_str policy = value_after(metadata, "helm.sh/resource-policy");
    if (node)
        add_by_metadata(l, node);
    else
        add_crd(l, name_in(metadata), l->has_rivals && policy.ptr && ct_str_is(policy, "keep"),
                value_after(metadata, "helm.sh/hook").ptr != NULL);
}

/* Takes a line, and those that are indented below it. */
static ct_str take_entry(ct_str *rest) {
    size_t end = ct_line_next(*rest, 0);
    while (end < rest->len && (ct_is_space(rest->ptr[end]) || rest->ptr[end] == '#'))
        end = ct_line_next(*rest, end);
    ct_str entry = ct_str_slice(*rest, 0, end);
    *rest = ct_str_from(*rest, end);
    return entry;
}

/* The usual layout is read line by line. Where a `---` is missing between two objects, the later
 * keys win, so that Helm installs only the last. It drops what follows `...`. */
static void add_document(listing *l, ct_str document) {
    ct_str kind = {0};
    ct_str metadata = {0};
    for (ct_str rest = document; rest.len && !ct_str_starts(rest, "...");) {
        ct_str entry = take_entry(&rest);
        ct_str *slot = ct_str_starts(entry, "kind:")       ? &kind
                       : ct_str_starts(entry, "metadata:") ? &metadata
                                                           : NULL;
        if (slot && l->has_rivals && kind.ptr && metadata.ptr) {
            add_entries(l, kind, metadata);
            metadata = (ct_str){0};
        }
        if (slot)
            *slot = entry;
    }
    if (kind.ptr && metadata.ptr && !ct_str_ends(value_after(kind, "kind"), "List")) {
        add_entries(l, kind, metadata);
    } else {
        ct_objects objects = ct_objects_find(&l->scratch, root_of(l, document));
        for (size_t i = 0; i < objects.list.len; i++)
            if (ct_crd_is(&objects.list.at[i]))
                add_by_metadata(l, CT_GET(objects.list.at[i].node, "metadata"));
    }
    ct_arena_reset(&l->scratch);
}

static void add_documents(listing *l, ct_str text) {
    while (text.len) {
        ct_str document = ct_rendering_cut(&text);
        if (ct_crd_kind_shows_in(document))
            add_document(l, document);
    }
}

static ct_printed_crds guessed(ct_arena *arena, const ct_chart *chart, ct_branches branches,
                               const ct_table *installed) {
    listing l = {.arena = arena};
    ct_arena work = {0};
    ct_guesser g = {.arena = &work, .chart = chart, .branches = branches, .installed = installed};
    const ct_guessed *all = ct_guess_manifests(&g, branches == CT_EVERY_BRANCH);
    for (size_t i = 0; i < chart->manifests.len; i++) {
        l.template = chart->manifests.at[i].member;
        l.sources = all[i].sources;
        l.has_doubt = all[i].has_doubt;
        l.has_rivals = all[i].has_doubt && branches != CT_SHORTEST;
        add_documents(&l, all[i].text);
    }
    ct_arena_free(&work);
    ct_arena_free(&l.scratch);
    return l.crds;
}

static ct_printed_crds rendered(ct_arena *arena, const ct_chart *chart) {
    listing l = {.arena = arena};
    for (size_t i = 0; i < chart->rendering.len; i++) {
        l.template = chart->rendering.at[i].template;
        if (l.template)
            add_documents(&l, chart->rendering.at[i].text);
    }
    ct_arena_free(&l.scratch);
    return l.crds;
}

/* What a guess still has when all that it cannot follow is left out, Helm has too. */
static void mark_doubts(ct_arena *arena, const ct_chart *chart, ct_printed_crds crds) {
    ct_printed_crds least = guessed(arena, chart, CT_SHORTEST, NULL);
    for (size_t i = 0; i < crds.list.len; i++) {
        ct_printed_crd *crd = crds.list.at[i];
        const ct_printed_crd *sure = ct_table_get(&least.by_name, crd->name);
        crd->is_sure = sure != NULL;
        crd->is_kept &= !sure || sure->is_kept;
    }
}

/* `first` is the guess for an install. */
static void mark_install_only(ct_arena *arena, const ct_chart *chart, ct_printed_crds first,
                              ct_printed_crds crds) {
    ct_table installed = {0};
    for (size_t i = 0; i < crds.list.len; i++) {
        ct_str name = crds.list.at[i]->name;
        *ct_table_put(&installed, arena, name) = crds.list.at[i];
        ct_str_cut(&name, '.');
        *ct_table_put(&installed, arena, name) = crds.list.at[i];
    }
    ct_printed_crds later = guessed(arena, chart, CT_UNLESS_OFF, &installed);
    for (size_t i = 0; i < crds.list.len; i++) {
        ct_printed_crd *crd = crds.list.at[i];
        crd->is_install_only =
            ct_table_get(&first.by_name, crd->name) && !ct_table_get(&later.by_name, crd->name);
    }
}

ct_printed_crds ct_printed_crds_of(ct_arena *arena, const ct_package_files *files) {
    if (!files)
        return (ct_printed_crds){0};
    const ct_chart *chart = files->chart;
    ct_printed_crds first = guessed(arena, chart, CT_UNLESS_OFF, NULL);
    ct_printed_crds crds = chart->is_rendered ? rendered(arena, chart) : first;
    if (crds.list.len && !chart->is_rendered)
        mark_doubts(arena, chart, crds);
    if (crds.list.len)
        mark_install_only(arena, chart, first, crds);
    ct_printed_crds all = guessed(arena, chart, CT_EVERY_BRANCH, NULL);
    for (size_t i = 0; i < all.list.len; i++) {
        ct_printed_crd *crd = all.list.at[i];
        void **slot = ct_table_put(&crds.by_name, arena, crd->name);
        if (*slot)
            continue;
        crd->is_off = true;
        crd->is_sure = false;
        *slot = crd;
        CT_PUSH(arena, crds.list, crd);
    }
    crds.files = files;
    crds.chart = ct_arena_copy(arena, chart->name);
    return crds;
}

void ct_count_unkept_crds(ct_arena *arena, const ct_package_files *files, ct_package *package) {
    const ct_chart *chart = files->chart;
    if (!chart)
        return;
    ct_printed_crds crds =
        chart->is_rendered ? rendered(arena, chart) : guessed(arena, chart, CT_UNLESS_OFF, NULL);
    for (size_t i = 0; i < crds.list.len; i++) {
        const ct_printed_crd *crd = crds.list.at[i];
        if (!crd->is_kept && !crd->is_hook && !crd->has_doubt && !package->unkept_crds++)
            package->unkept_template = crd->path;
    }
}

static bool is_read_for_crds(const ct_package_files *files, const ct_member *member) {
    bool is_values = strcmp(ct_path_name(member->name), "values.yaml") == 0;
    bool is_read = (ct_is_manifest_name(member->name) && !is_values) ||
                   strstr(member->name, "templates/") ||
                   ct_package_roles(files, member->real_path) & CT_FILE_READ;
    return is_read && ct_crd_kind_shows_in(member->bytes);
}

bool ct_prints_unread_crd(const ct_package_files *files, size_t manifest,
                          const ct_guessed *guessed) {
    const ct_chart_template *template = &files->chart->manifests.at[manifest];
    if (!ct_crd_kind_shows_in(guessed->text))
        return false;
    bool has_source = false;
    for (size_t i = 0; !has_source && i < guessed->sources.len; i++)
        has_source = is_read_for_crds(files, guessed->sources.at[i]);
    ct_arena arena = {0};
    listing l = {.arena = &arena, .template = template->member};
    ct_str values = ct_json_text(&arena, template->scope->values);
    if (!has_source || ct_crd_shows_in(values))
        add_documents(&l, guessed->text);
    bool is_unread = false;
    for (size_t i = 0; !is_unread && i < l.crds.list.len; i++) {
        ct_str name = l.crds.list.at[i]->name;
        is_unread = !has_source || ct_str_find(values, name);
        for (size_t j = 0; is_unread && j < files->members.len; j++)
            is_unread = !ct_str_find(files->members.at[j].bytes, name) ||
                        !is_read_for_crds(files, &files->members.at[j]);
    }
    ct_arena_free(&l.scratch);
    ct_arena_free(&arena);
    return is_unread;
}

static bool lacks_new_dependency(const ct_chart *old, const ct_chart *now) {
    for (size_t i = 0; i < now->missing.len; i++) {
        bool is_new = true;
        for (size_t j = 0; j < old->missing.len; j++)
            is_new &= strcmp(old->missing.at[j].what, now->missing.at[i].what) != 0;
        if (is_new)
            return true;
    }
    return false;
}

/* Whether a name that only `now` has may in truth be that of the CRD. */
static bool may_be_misnamed(const ct_printed_crds *old, const ct_printed_crds *now,
                            const ct_printed_crd *crd) {
    bool is_known = crd->is_sure || !crd->has_computed_name;
    for (size_t i = 0; i < now->list.len; i++) {
        const ct_printed_crd *other = now->list.at[i];
        bool is_other =
            other->is_sure || (other->is_off ? !crd->is_off : !other->has_computed_name);
        if (!(is_known && is_other) && !ct_table_get(&old->by_name, other->name))
            return true;
    }
    return false;
}

/* Whether the action may print the member, by a way that a guess does not follow. */
static bool may_print(ct_str action, const ct_member *member) {
    ct_str name = ct_action_after(action, "include");
    if (ct_action_calls(action, ".Subcharts") && ct_action_calls(action, ".Files"))
        return true;
    if (!name.ptr || ct_action_calls(action, "sha256sum"))
        return false;
    return ct_str_has(action, ct_path_name(member->name)) ||
           (!ct_take_literal(&name).ptr && ct_str_has(member->bytes, "define"));
}

static bool may_be_printed(const ct_chart *chart, const ct_member *member) {
    for (size_t i = 0; i < chart->run_order.len; i++) {
        ct_texts actions = chart->run_order.at[i].member->actions;
        for (size_t j = 0; j < actions.len; j++)
            if (may_print(actions.at[j], member))
                return true;
    }
    return false;
}

bool ct_printed_crds_may_hide(const ct_printed_crds *old, const ct_printed_crds *now,
                              const ct_printed_crd *crd) {
    const ct_package_files *files = now->files;
    const ct_chart *chart = files->chart;
    if (chart->is_rendered && !crd->is_off)
        return false;
    if (lacks_new_dependency(old->files->chart, chart) || may_be_misnamed(old, now, crd))
        return true;
    ct_arena scratch = {0};
    ct_str values = ct_json_text(&scratch, chart->scopes.at[0]->values);
    bool hides = ct_crd_shows_in(values) && ct_str_find(values, crd->name);
    for (size_t i = 0; !hides && i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        hides = ct_str_find(member->bytes, crd->name) && ct_crd_shows_in(member->bytes) &&
                may_be_printed(chart, member);
    }
    ct_arena_free(&scratch);
    return hides;
}
