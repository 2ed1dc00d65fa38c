#include "engine/inputs/unapplied.h"

#include "base/buf.h"
#include "crd/model.h"
#include "crd/partial.h"
#include "crd/signs.h"
#include "engine/inputs/builds.h"
#include "package/kustomize_edits.h"

/* A CRD's file that no kustomization lists. */
typedef struct unlisted {
    ct_place place;
    const char *crd, *kustomization;
} unlisted;

typedef struct listing {
    const ct_member *file;
    const char *kustomization;
} listing;

typedef CT_VEC(listing) listings;

typedef struct survey {
    ct_arena *arena;
    const ct_inputs *inputs;
    CT_VEC(ct_kustomized *) tops; /* those that no other lists */
    ct_table signs;               /* from the real path of a file to its SHOWS_* */
    ct_table listed;              /* from the real path of a file to its ct_member in a top */
    ct_table by_folder;           /* from a folder to the `listings` of the files in it */
    ct_table words;               /* from an ending to what words_ending_in() gives */
} survey;

enum { IS_READ = 1, SHOWS_CRD = 2, SHOWS_REFERENCE = 4 };

static void add_top(survey *s, ct_kustomized *k) {
    CT_PUSH(s->arena, s->tops, k);
    for (size_t i = 0; i < k->files.members.len; i++) {
        ct_member *member = &k->files.members.at[i];
        void **slot = ct_table_put(&s->listed, s->arena, ct_str_of(member->real_path));
        *slot = !*slot || member->kinds & CT_LISTS_PART ? member : *slot;
    }
    for (size_t i = 0; i < k->entries.len; i++) {
        const ct_member *file = ct_kustomized_member(k, k->entries.at[i].real);
        if (!file)
            continue;
        listings *beside = CT_ENTRY(&s->by_folder, s->arena,
                                    ct_str_of(ct_path_folder(s->arena, file->real_path)), listings);
        CT_PUSH(s->arena, *beside, (listing){file, k->entries.at[i].place.file});
    }
}

static survey survey_of(ct_arena *arena, const ct_inputs *inputs) {
    survey s = {arena, .inputs = inputs};
    ct_input_kustomizations tops = ct_builds_choose(arena, inputs);
    for (size_t i = 0; i < tops.len; i++)
        add_top(&s,
                ct_kustomized_read(inputs->archives, arena, tops.at[i]->folder, tops.at[i]->real));
    return s;
}

/* A reference is what a namespace, a prefix or a variable changes in a CRD. */
static unsigned signs_of(survey *s, const ct_member *member) {
    unsigned *signs = CT_ENTRY(&s->signs, s->arena, ct_str_of(member->real_path), unsigned);
    if (*signs || !(member->kinds & CT_LISTS_PART))
        return member->kinds & CT_LISTS_PART ? *signs : 0;
    ct_arena scratch = {0};
    ct_str text = ct_kustomized_text(&scratch, member);
    *signs = IS_READ | (ct_crd_shows_in(text) && ct_crd_kind_shows_in(text) ? SHOWS_CRD : 0);
    if (*signs & SHOWS_CRD && ct_str_has(text, "conversionReviewVersions"))
        *signs |= SHOWS_REFERENCE;
    ct_arena_free(&scratch);
    return *signs;
}

/* Whether the kustomization in a folder includes a file with that sign. A component changes what
 * its user has, so a folder that includes none also stands for those that list it as one. */
static bool reaches(survey *s, const ct_kustomized *k, const char *folder, unsigned sign,
                    ct_table *done) {
    if (!ct_table_add(done, s->arena, ct_str_of(folder)))
        return false;
    for (size_t i = 0; i < k->entries.len; i++) {
        const ct_kustomize_entry *entry = &k->entries.at[i];
        if (entry->listed.kind != CT_LISTS_PART || !entry->real)
            continue;
        const ct_member *file = ct_kustomized_member(k, entry->real);
        if (strcmp(entry->by, folder) == 0 &&
            (file ? signs_of(s, file) & sign : reaches(s, k, entry->real, sign, done)))
            return true;
        if (strcmp(entry->real, folder) == 0 && ct_listed_is_component(entry->listed) &&
            reaches(s, k, entry->by, sign, done))
            return true;
    }
    return false;
}

static bool edits_crd(survey *s, const ct_kustomized *k, const ct_kustomize_entry *entry) {
    return ct_kustomize_may_change_crd(s->arena, entry, false) &&
           reaches(s, k, entry->by, SHOWS_CRD, &(ct_table){0});
}

/* The signs of the files in which a setting or a plugin changes a CRD; 0 if there are none. */
static unsigned changed_by_setting(ct_listed listed) {
    ct_str key = ct_node_key(listed.node);
    if (listed.kind == CT_LISTS_CONFIGURATION)
        return ct_str_any(ct_node_string(CT_GET(listed.node, "kind")), ct_str_starts,
                          CT_WORDS("Patch", "Replacement", "ImageTag", "ReplicaCount",
                                   "ConfigMapGenerator", "SecretGenerator"))
                   ? 0
                   : SHOWS_CRD;
    if (listed.kind == CT_LISTS_LABELS)
        return SHOWS_CRD;
    if (listed.kind != CT_LISTS_SETTING || ct_node_is_empty(listed.node))
        return 0;
    if (ct_str_any(key, ct_str_is_nocase,
                   CT_WORDS("commonLabels", "commonAnnotations", "buildMetadata")))
        return SHOWS_CRD;
    return ct_str_any(key, ct_str_is_nocase,
                      CT_WORDS("namespace", "namePrefix", "nameSuffix", "vars"))
               ? SHOWS_REFERENCE
               : 0;
}

enum { LONGEST_NAME = 253 };

static void add_words(ct_buf *words, ct_table *seen, ct_arena *arena, ct_str text, ct_str ending) {
    const char *at = NULL;
    for (size_t from = 0; from < text.len && (at = ct_str_find(ct_str_from(text, from), ending));
         from = (size_t)(at - text.ptr) + 1) {
        const char *start = at;
        while (start > text.ptr && at - start < LONGEST_NAME && !ct_is_space(start[-1]))
            start--;
        ct_str word = ct_str_between(start, at + ending.len);
        if (!ct_table_add(seen, arena, word))
            continue;
        ct_buf_add(words, word);
        ct_buf_putc(words, '\n');
    }
}

/* Each word of the listed CRDs' files that has this ending, once. */
static ct_str words_ending_in(survey *s, ct_str ending) {
    ct_str *known = CT_ENTRY(&s->words, s->arena, ending, ct_str);
    if (known->ptr)
        return *known;
    ct_arena scratch = {0};
    ct_table seen = {0};
    ct_buf words = {0};
    for (size_t i = 0; i < s->tops.len; i++) {
        const ct_package_files *files = &s->tops.at[i]->files;
        for (size_t j = 0; j < files->members.len; j++, ct_arena_reset(&scratch)) {
            const ct_member *member = &files->members.at[j];
            if (ct_table_get(&s->listed, ct_str_of(member->real_path)) == member &&
                signs_of(s, member) & SHOWS_CRD)
                add_words(&words, &seen, s->arena, ct_kustomized_text(&scratch, member), ending);
        }
    }
    ct_arena_free(&scratch);
    return *known = ct_buf_finish(&words, s->arena);
}

/* A file that no kustomization lists may be a copy of CRDs that one does. The files are searched
 * once for all names that end alike, as in `.io`. */
static bool is_named_in_listed(survey *s, ct_str name) {
    size_t dot = name.len;
    while (dot && name.ptr[--dot] != '.')
        continue;
    bool is_word =
        name.len <= LONGEST_NAME && !ct_str_any(name, ct_str_has, CT_WORDS(" ", "\t", "\r", "\n"));
    ct_str words = words_ending_in(s, ct_str_from(name, is_word ? dot : 0));
    return words.len && ct_str_find(words, name);
}

/* The first whole CRD of the file that is in no listed one; its `crd` is NULL if there is none. */
static unlisted unlisted_in(survey *s, const ct_input *input) {
    unlisted found = {0};
    ct_arena scratch = {0};
    ct_source source;
    bool opened = ct_input_open(input, &source);
    for (ct_chunk chunk; opened && !found.crd && ct_source_next_part(&source, &chunk);
         ct_arena_reset(&scratch)) {
        const ct_tree *tree =
            ct_crd_shows_in(chunk.text) ? ct_tree_read(&scratch, chunk.text, chunk.syntax) : NULL;
        ct_objects objects = ct_objects_find(&scratch, tree && !tree->error ? tree->root : NULL);
        for (size_t i = 0; !found.crd && i < objects.list.len; i++) {
            const ct_object *object = &objects.list.at[i];
            const ct_node *name = CT_GET(CT_GET(object->node, "metadata"), "name");
            ct_locator locator = ct_chunk_locator(&chunk);
            if (ct_crd_is(object) && ct_input_extent(input, object) == CT_WHOLE &&
                !is_named_in_listed(s, ct_node_string(name)) && name)
                found = (unlisted){ct_locate(&locator, input->path, name->entry),
                                   .crd = ct_arena_copy(s->arena, ct_node_string(name))};
        }
    }
    ct_source_close(&source);
    ct_arena_free(&scratch);
    return found;
}

/* The kustomization that lists a CRD's file in the folder, or NULL. */
static const char *lister_of(survey *s, const char *folder) {
    const listings *all = ct_table_get(&s->by_folder, ct_str_of(folder));
    for (size_t i = 0; all && i < all->len; i++)
        if (signs_of(s, all->at[i].file) & SHOWS_CRD)
            return all->at[i].kustomization;
    return NULL;
}

typedef CT_VEC(unlisted) unlisted_list;

/* Those beside a listed CRD, or with `anywhere` also those below a PATH that is a kustomization. */
static unlisted_list find_unlisted(survey *s, ct_input_list files, bool anywhere) {
    unlisted_list all = {0};
    ct_table listers = {0};
    for (size_t i = 0; s->tops.len && i < files.len; i++) {
        const ct_input *input = &files.at[i];
        if (!input->real || input->verbatim || input->roles.in_chart ||
            ct_table_get(&s->listed, ct_str_of(input->real)))
            continue;
        const char *folder = ct_path_folder(s->arena, input->real);
        void **slot = ct_table_put(&listers, s->arena, ct_str_of(folder));
        const char *lister = *slot = *slot ? *slot : (void *)ct_or_empty(lister_of(s, folder));
        unlisted one = *lister || anywhere ? unlisted_in(s, input) : (unlisted){0};
        one.kustomization = lister;
        if (one.crd)
            CT_PUSH(s->arena, all, one);
    }
    return all;
}

static const char *difference_at(survey *s, const ct_table *files, const ct_kustomized *k,
                                 const ct_kustomize_entry *entry) {
    ct_listed_kind kind = entry->listed.kind;
    const ct_member *file = ct_kustomized_member(k, entry->real);
    unsigned changed = changed_by_setting(entry->listed);
    if (kind == CT_LISTS_PART && !entry->real)
        return "this resource is remote or missing, and may bring CRDs";
    if (kind & (CT_LISTS_CHART | CT_LISTS_GENERATOR))
        return "this entry generates objects, which may be CRDs";
    if (kind == CT_LISTS_PART && file && !ct_table_get(files, ct_str_of(entry->real)) &&
        signs_of(s, file) & SHOWS_CRD && !ct_inputs_exclude(s->inputs, s->arena, entry->real))
        return "this entry includes a CRD from outside the folder";
    if (kind & (CT_LISTS_PATCH | CT_LISTS_REPLACEMENT | CT_LISTS_TRANSFORMER) && !entry->real &&
        entry->listed.path.len)
        changed = SHOWS_CRD;
    return edits_crd(s, k, entry) || (changed && reaches(s, k, entry->by, changed, &(ct_table){0}))
               ? "this entry of a kustomization may change a CRD"
               : NULL;
}

ct_unseen ct_kustomizations_differ(ct_arena *arena, const ct_inputs *inputs) {
    survey s = survey_of(arena, inputs);
    ct_table files = {0};
    for (size_t i = 0; s.tops.len && i < inputs->files.len; i++)
        ct_table_add(&files, arena, ct_str_of(ct_or_empty(inputs->files.at[i].real)));
    for (size_t i = 0; i < s.tops.len; i++) {
        const ct_kustomized *k = s.tops.at[i];
        if (k->unreadable.file)
            return (ct_unseen){k->unreadable, "this file of a kustomization cannot be read"};
        for (size_t j = 0; j < k->entries.len; j++) {
            const char *what = difference_at(&s, &files, k, &k->entries.at[j]);
            if (what)
                return (ct_unseen){k->entries.at[j].place, what};
        }
    }
    bool is_named = false;
    for (size_t i = 0; i < inputs->kustomizations.len; i++)
        is_named |= inputs->kustomizations.at[i]->named;
    unlisted_list all = find_unlisted(&s, inputs->files, is_named);
    return all.len ? (ct_unseen){all.at[0].place, "this CRD is not listed in a kustomization"}
                   : (ct_unseen){0};
}

static void report_unlisted(ct_result *result, unlisted_list all) {
    for (size_t i = 0; i < all.len; i++) {
        ct_finding *finding = ct_result_report(
            result, CT_ID_UNLISTED, CT_NOTE, all.at[i].place,
            "%s is not listed in %s, so kustomize does not install %s",
            ct_path_name(all.at[i].place.file), all.at[i].kustomization, all.at[i].crd);
        finding->crd = all.at[i].crd;
        finding->identity = "";
        ct_finding_advise(&result->arena, finding,
                          "add the file to `resources`, unless it is left out on purpose");
    }
}

void ct_unapplied_report(ct_result *result, const ct_inputs *inputs) {
    ct_arena *arena = &result->arena;
    survey s = survey_of(arena, inputs);
    report_unlisted(result, find_unlisted(&s, inputs->files, false));
    report_unlisted(result, find_unlisted(&s, inputs->replaced, false));
    /* Under --render, each that was not built has a warning of its own. */
    ct_table places = {0};
    for (size_t i = 0; !inputs->has_built && i < s.tops.len; i++) {
        const ct_kustomized *k = s.tops.at[i];
        for (size_t j = 0; j < k->entries.len; j++) {
            ct_place place = k->entries.at[j].place;
            if (edits_crd(&s, k, &k->entries.at[j]))
                ct_table_add(
                    &places, arena,
                    ct_str_printf(arena, "%s:%u:%u", place.file, place.line, place.column));
        }
    }
    result->patches_passed_over = places.len;
}
