#include "engine/inputs/builds.h"

#include "crd/signs.h"
#include "engine/overwrite.h"
#include "engine/unseen.h"
#include "manifest/objects.h"
#include "manifest/words.h"
#include "package/kustomize.h"

static bool shows_crd(ct_str text) {
    return ct_crd_shows_in(text) || ct_definition_kind_shows_in(text);
}

static bool reaches_crd(const ct_kustomized *k) {
    ct_arena scratch = {0};
    bool reaches = false;
    for (size_t i = 0; !reaches && i < k->files.members.len; i++, ct_arena_reset(&scratch))
        reaches = k->files.members.at[i].kinds & CT_LISTS_PART &&
                  shows_crd(ct_kustomized_text(&scratch, &k->files.members.at[i]));
    ct_arena_free(&scratch);
    return reaches;
}

/* The real paths of the folders that the kustomizations list. */
static ct_table find_parts(ct_arena *arena, const ct_inputs *inputs) {
    ct_table parts = {0};
    ct_arena scratch = {0};
    for (size_t i = 0; i < inputs->kustomizations.len; i++, ct_arena_reset(&scratch)) {
        const ct_input_kustomization *one = inputs->kustomizations.at[i];
        if (ct_table_get(&parts, ct_str_of(one->real)))
            continue;
        const ct_kustomized *k =
            ct_kustomized_read(inputs->archives, &scratch, one->folder, one->real);
        for (size_t j = 0; j < k->entries.len; j++)
            if (k->entries.at[j].real && strcmp(k->entries.at[j].real, one->real) != 0)
                ct_table_add(&parts, arena, ct_str_of(k->entries.at[j].real));
    }
    ct_arena_free(&scratch);
    return parts;
}

ct_input_kustomizations ct_builds_choose(ct_arena *arena, const ct_inputs *inputs) {
    ct_input_kustomizations tops = {0};
    bool has_found = false;
    for (size_t i = 0; i < inputs->kustomizations.len; i++) {
        ct_input_kustomization *one = inputs->kustomizations.at[i];
        has_found |= !one->named && !one->is_in_named;
        if (one->named || !one->is_in_named)
            CT_PUSH(arena, tops, one);
    }
    ct_table parts = has_found ? find_parts(arena, inputs) : (ct_table){0};
    CT_FILTER(tops, i, tops.at[i]->named || !ct_table_get(&parts, ct_str_of(tops.at[i]->real)));
    return tops;
}

static bool lies_in_named(const ct_inputs *inputs, const char *real) {
    for (size_t i = 0; real && i < inputs->kustomizations.len; i++) {
        const ct_input_kustomization *one = inputs->kustomizations.at[i];
        if (one->named && one->built && ct_path_below(real, one->real))
            return true;
    }
    return false;
}

static void report_failure(ct_result *result, const ct_inputs *inputs,
                           const ct_input_kustomization *one, ct_unseen why) {
    const char *text =
        ct_arena_printf(&result->arena, "--render cannot build %s: %s", one->folder, why.what);
    /* The reader of evidence knows what the files alone leave unseen. */
    if (one->named && inputs->needs.builds != CT_BUILD_FOR_EVIDENCE) {
        ct_result_fail_at(result, why.place, "%s", text);
        return;
    }
    ct_finding *finding = ct_unseen_record(result, CT_UNSEEN_CRDS, why.place, "%s", text);
    ct_finding_detail(&result->arena, finding, "its files are read as they are written");
    ct_finding_advise(&result->arena, finding,
                      "build it yourself, and give crdtrim the output in its place");
}

static void run(ct_result *result, const ct_inputs *inputs, ct_input_kustomization *one) {
    ct_arena *arena = &result->arena;
    ct_kustomized *k = ct_kustomized_read(inputs->archives, arena, one->folder, one->real);
    if (k->is_component ||
        (inputs->needs.builds == CT_BUILD_CRDS && !one->named && !reaches_crd(k)))
        return;
    k->files.renderer = ct_kustomize(arena);
    if (!k->files.renderer && !k->files.error.what)
        k->files.error =
            (ct_unseen){k->files.place, "neither `kustomize` nor `kubectl` is on PATH"};
    one->has_failed = k->files.error.what || !ct_package_run(&k->files, &one->rendering);
    if (one->has_failed) {
        report_failure(result, inputs, one, k->files.error);
        return;
    }
    one->built = k;
    one->command = k->files.renderer->command_for(&k->files, arena);
    for (size_t i = 0; i < k->files.members.len; i++)
        ct_overwrite_protect(result, k->files.members.at[i].real_path, CT_READ_AS_INPUT);
}

void ct_builds_run(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    if (!options->input.render || inputs->needs.builds == CT_BUILD_NOTHING || inputs->has_built)
        return;
    inputs->has_built = true;
    ct_input_kustomizations tops = ct_builds_choose(&result->arena, inputs);
    ct_tell_progress(options, CT_STEP_BUILDS, tops.len);
    for (size_t i = 0; i < tops.len; i++) {
        run(result, inputs, tops.at[i]);
        ct_tell_progress(options, CT_PROGRESS_DONE, 1);
    }
}

ct_input_kustomization *ct_kustomization_twin(const ct_inputs *side,
                                              const ct_input_kustomization *one) {
    for (size_t i = 0; i < side->kustomizations.len; i++)
        if (strcmp(side->kustomizations.at[i]->relative, one->relative) == 0)
            return side->kustomizations.at[i];
    return NULL;
}

static void forget_failed(const ct_inputs *own, const ct_inputs *other) {
    for (size_t i = 0; i < own->kustomizations.len; i++) {
        const ct_input_kustomization *twin =
            ct_kustomization_twin(other, own->kustomizations.at[i]);
        if (twin && twin->has_failed)
            own->kustomizations.at[i]->built = NULL;
    }
}

void ct_builds_match(ct_inputs *old, ct_inputs *now) {
    forget_failed(old, now);
    forget_failed(now, old);
}

/* What a generator reads may be a secret, and is no manifest to kustomize. */
static bool is_manifest(const ct_member *member) {
    return member && member->kinds & ~(unsigned)(CT_LISTS_DATA | CT_LISTS_VARIABLES);
}

const ct_input_kustomization *ct_build_that_read(const ct_inputs *inputs, const char *real) {
    for (size_t i = 0; i < inputs->kustomizations.len; i++) {
        const ct_kustomized *k = inputs->kustomizations.at[i]->built;
        if (k && is_manifest(ct_kustomized_member(k, real)))
            return inputs->kustomizations.at[i];
    }
    return NULL;
}

/* What tells an object from others. */
typedef struct print {
    ct_str kind, name, namespace;
    uint64_t hash;
} print;

typedef struct output {
    ct_input input;
    bool is_unchanged; /* its file holds the same */
} output;

/* A file that a build has read. */
typedef struct source {
    const char *path, *real;
    CT_VEC(print) objects;
    size_t unchanged;       /* how many of them some build prints as they are */
    size_t builds;          /* that read it */
    CT_VEC(output) outputs; /* what the builds make of them */
} source;

typedef struct replacer {
    const ct_options *options;
    ct_result *result;
    ct_arena *arena;
    const ct_inputs *inputs;
    ct_table sources; /* by their real paths */
    ct_table files;   /* the inputs, by theirs */
    ct_table *words;  /* that a message may quote */
    ct_table printed; /* the hashes of the objects */
    bool keeps_overlays_apart;
} replacer;

static print print_of(ct_arena *arena, const ct_object *object) {
    const ct_node *metadata = CT_GET(object->node, "metadata");
    return (print){ct_str_copy(arena, object->kind),
                   ct_str_copy(arena, ct_node_text(CT_GET(metadata, "name"))),
                   ct_str_copy(arena, ct_node_text(CT_GET(metadata, "namespace"))),
                   ct_node_hash(object->node)};
}

/* A replacement may copy a Secret's value into any object, so no word of one may be quoted. */
static void add_words(const replacer *r, const ct_node *node) {
    if (ct_str_is_nocase(ct_node_key(node), "secretGenerator") ||
        (ct_str_among(ct_node_string(ct_kustomize_get(node->parent, "kind")),
                      CT_WORDS("Secret", "SecretGenerator")) &&
         ct_str_any(ct_node_key(node), ct_str_is_nocase,
                    CT_WORDS("data", "stringData", "literals"))))
        return;
    ct_words_add(r->words, r->arena, ct_node_key(node));
    if (!ct_str_has(ct_node_string(node), "kind: Secret"))
        ct_words_add(r->words, r->arena, ct_node_text(node));
    for (size_t i = 0; i < ct_node_count(node); i++)
        add_words(r, node->kids[i]);
}

static void read_source(replacer *r, const ct_member *member) {
    source *s = CT_ENTRY(&r->sources, r->arena, ct_str_of(member->real_path), source);
    if (s->builds++)
        return;
    const ct_input *input = ct_table_get(&r->files, ct_str_of(member->real_path));
    *s = (source){input ? input->path : member->path, .real = member->real_path, .builds = 1};
    ct_arena text = {0};
    ct_arena scratch = {0};
    ct_source file;
    bool opened = ct_source_open_bytes(&file, ct_kustomized_text(&text, member), false);
    for (ct_chunk chunk; opened && ct_source_next(&file, &chunk); ct_arena_reset(&scratch)) {
        const ct_tree *tree = ct_tree_read(&scratch, chunk.text, chunk.syntax);
        if (tree->error || !tree->root)
            continue;
        add_words(r, tree->root);
        ct_objects objects = ct_objects_find(&scratch, tree->root);
        for (size_t i = 0; i < objects.list.len; i++)
            if (r->inputs->needs.builds != CT_BUILD_CRDS || shows_crd(chunk.text))
                CT_PUSH(r->arena, s->objects, print_of(r->arena, &objects.list.at[i]));
    }
    ct_source_close(&file);
    ct_arena_free(&scratch);
    ct_arena_free(&text);
}

/* How surely an object in a file is the one that was printed, which may have a longer name. */
static size_t likeness(print written, print printed) {
    if (!ct_str_equal(written.kind, printed.kind) || !written.name.len ||
        !ct_str_find(printed.name, written.name))
        return 0;
    return written.hash == printed.hash
               ? SIZE_MAX
               : 2 * written.name.len + ct_str_equal(written.namespace, printed.namespace);
}

/* The file that has the object, or else the kustomization. */
static source *source_of(const replacer *r, const ct_kustomized *k, print printed, size_t *best) {
    source *found = ct_table_get(&r->sources, ct_str_of(k->files.members.at[0].real_path));
    for (size_t i = 0; i < k->files.members.len; i++) {
        const ct_member *member = &k->files.members.at[i];
        source *s = ct_table_get(&r->sources, ct_str_of(member->real_path));
        for (size_t j = 0; member->kinds & CT_LISTS_PART && j < s->objects.len; j++) {
            size_t score = likeness(s->objects.at[j], printed);
            found = score > *best ? s : found;
            *best = CT_MAX(*best, score);
        }
    }
    return found;
}

/* An object that several overlays print alike counts once, unless each is to be compared with its
 * own later self. */
static void add_output(replacer *r, ct_arena *scratch, const ct_input_kustomization *by,
                       ct_str text) {
    const ct_tree *tree = ct_tree_read(scratch, text, CT_SYNTAX_YAML);
    const ct_node *root = tree->error ? NULL : tree->root;
    print printed =
        print_of(scratch, &(ct_object){root, .kind = ct_node_text(CT_GET(root, "kind"))});
    size_t score = 0;
    source *s = source_of(r, by->built, printed, &score);
    if ((root && !r->keeps_overlays_apart &&
         !ct_table_add(&r->printed, r->arena, CT_BYTES(printed.hash))) ||
        ct_inputs_exclude(r->inputs, scratch, s->real))
        return;
    s->unchanged += score == SIZE_MAX;
    const char *path = ct_arena_printf(r->arena, "%s (built)", s->path);
    *ct_table_put(&r->result->rendered_from, r->arena, ct_str_of(path)) = (void *)s->path;
    text = ct_str_printf(r->arena, "%.*s\n", CT_FMT(text));
    ct_input input = {.path = path,
                      .route = {.path = path, .relative = path},
                      .text = CT_COPY(r->arena, text),
                      .settings = ct_settings_for(r->options->settings, s->real),
                      .roles = {.built_by = by, .quotable = r->words}};
    CT_PUSH(r->arena, s->outputs, (output){input, score == SIZE_MAX});
}

static void add_outputs(replacer *r, const ct_input_kustomization *by) {
    const ct_package_files *files = &by->built->files;
    for (size_t i = 0; i < files->members.len; i++)
        if (is_manifest(&files->members.at[i]))
            read_source(r, &files->members.at[i]);
    ct_arena scratch = {0};
    for (size_t i = 0; i < by->rendering.len; i++, ct_arena_reset(&scratch))
        if (r->inputs->needs.builds != CT_BUILD_CRDS || shows_crd(by->rendering.at[i].text))
            add_output(r, &scratch, by, by->rendering.at[i].text);
    ct_arena_free(&scratch);
}

/* A file whose CRDs are printed as they are written is the better input: its findings have lines,
 * and commands can edit it. */
static bool stays(const replacer *r, const source *s) {
    return r->inputs->needs.builds == CT_BUILD_CRDS &&
           !(r->keeps_overlays_apart && s->builds > 1) && s->unchanged == s->objects.len &&
           ct_table_get(&r->files, ct_str_of(s->real));
}

static bool is_replaced(const replacer *r, const ct_input *input, const source *s) {
    if (input->named || input->roles.packages.len)
        return false;
    return s ? !stays(r, s) : lies_in_named(r->inputs, input->real);
}

static void take_outputs(const replacer *r, source *s, ct_input_list *files) {
    for (size_t i = 0; i < s->outputs.len; i++)
        if (!s->outputs.at[i].is_unchanged || !stays(r, s))
            CT_PUSH(r->arena, *files, s->outputs.at[i].input);
    s->outputs.len = 0;
}

void ct_builds_replace(const ct_options *options, ct_result *result, ct_inputs *inputs) {
    ct_builds_run(options, result, inputs);
    ct_arena *arena = &result->arena;
    replacer r = {options,
                  result,
                  arena,
                  inputs,
                  .words = CT_NEW(arena, ct_table),
                  .keeps_overlays_apart = inputs->needs.are_a_side};
    for (size_t i = 0; inputs->has_built && i < inputs->files.len; i++)
        if (inputs->files.at[i].real)
            *ct_table_put(&r.files, arena, ct_str_of(inputs->files.at[i].real)) =
                &inputs->files.at[i];
    for (size_t i = 0; i < inputs->kustomizations.len; i++)
        if (inputs->kustomizations.at[i]->built)
            add_outputs(&r, inputs->kustomizations.at[i]);
    if (!r.sources.len)
        return;
    ct_input_list left = {0};
    for (size_t i = 0; i < inputs->files.len; i++) {
        const ct_input *input = &inputs->files.at[i];
        source *s = ct_table_get(&r.sources, ct_str_of(ct_or_empty(input->real)));
        ct_input_list *list = is_replaced(&r, input, s) ? &inputs->replaced : &left;
        CT_PUSH(arena, *list, *input);
        if (s)
            take_outputs(&r, s, &left);
    }
    for (size_t i = 0; i < r.sources.len; i++)
        take_outputs(&r, r.sources.entries.at[i], &left);
    inputs->files = left;
}
