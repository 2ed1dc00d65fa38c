#include "engine/inputs/evidence_file.h"

#include "crd/signs.h"
#include "engine/inputs/saved.h"
#include "engine/overwrite.h"
#include "usage/scan.h"

/* A file that the user has named must be readable. One that was only found is a blind spot, which
 * `what` names. `error` is copied. */
static void cannot_read(const ct_evidence_reader *r, const ct_input *input, ct_place place,
                        const char *what, const char *error) {
    if (input->named)
        ct_result_fail_at(r->result, place, "%s", error);
    else
        ct_usage_hide_file(r->usage, place, what, "write the file anew, or delete it");
}

static void does_not_parse(const ct_evidence_reader *r, const ct_input *input, ct_place place,
                           const char *error) {
    if (input->named)
        cannot_read(r, input, place, NULL, error);
    else
        ct_usage_hide_file(r->usage, place, "a file that cannot be read",
                           ct_arena_printf(&r->result->arena, "mend the file: %s", error));
}

/* A file of nothing but CRDs shows no use, and may be what an earlier run wrote. */
static void protect(const ct_evidence_reader *r, const ct_input *input) {
    if (input->real)
        ct_overwrite_protect(r->result, input->real, CT_READ_AS_EVIDENCE);
}

static bool holds_only_crds(const ct_objects *objects) {
    for (size_t i = 0; i < objects->list.len; i++)
        if (!ct_str_is(objects->list.at[i].kind, "CustomResourceDefinition"))
            return false;
    return objects->list.len > 0;
}

/* False if it is not plain YAML or JSON. */
static bool read_chunk(const ct_evidence_reader *r, const ct_input *input, const ct_chunk *chunk) {
    if (!input->roles.is_template && ct_is_surely_crd(chunk->text) &&
        !(r->history && ct_str_has(chunk->text, "storedVersions")))
        return true;
    ct_usage *usage = r->usage;
    ct_arena scratch = {0};
    const ct_tree *tree = ct_tree_read(&scratch, chunk->text, chunk->syntax);
    ct_locator locator = ct_chunk_locator(chunk);
    ct_objects objects = ct_objects_find(&scratch, tree->error ? NULL : tree->root);
    if (r->history)
        ct_saved_add(&r->result->arena, &objects, r->history, NULL);
    bool plain = !tree->error && !tree->actions.len;
    /* What a CRD's examples and defaults name is not in use. */
    bool shows_use = !holds_only_crds(&objects);
    if (shows_use && !ct_tree_is_empty(tree))
        protect(r, input);
    ct_scan scan = {usage, tree, .site = {ct_locate(&locator, input->path, 0), &locator}};
    ct_kept_document kept = {*chunk, .real = ct_input_stands_at(input),
                             .quotable = input->roles.quotable,
                             .is_rendered = input->roles.is_rendered};
    scan.is_printed = input->roles.is_rendered || input->roles.built_by;
    scan.kept = usage->kept_kinds ? &kept : NULL;
    if (shows_use && !tree->error)
        ct_usage_scan_tree(&scan);
    /* helm-docs makes a chart's README from a template, which prints no object. */
    if (shows_use && usage->wants_fields && !ct_str_ends(ct_str_of(input->path), ".md.gotmpl"))
        ct_usage_scan_fields(&scan);
    if (kept.file) {
        kept.chunk.text = ct_str_copy(usage->arena, chunk->text);
        CT_PUSH(usage->arena, usage->kept, kept);
    }
    if (tree->error && ct_str_has(chunk->text, "ManagedResourceActivationPolicy"))
        ct_usage_hide_kinds(usage, scan.site.place, "an activation policy that is not YAML yet");
    /* A template need not parse, and nor need JSON with comments that holds no object. */
    bool is_manifest = !input->is_guess && !ct_str_has(chunk->text, "{{");
    bool is_meant_to_parse =
        ct_is_kustomization_name(ct_path_name(input->path)) ||
        (is_manifest &&
         (input->named || ct_str_has(chunk->text, "apiVersion") ||
          ct_str_has(chunk->text, "kind:") || memchr(chunk->text.ptr, '\0', chunk->text.len)));
    if (tree->error && is_meant_to_parse)
        does_not_parse(r, input, ct_locate(&locator, input->path, tree->error_offset), tree->error);
    else if (is_manifest && plain && (input->named || ct_is_manifest_name(input->path)) &&
             ct_node_string(tree->root).len)
        ct_usage_hide_kinds(usage, ct_locate(&locator, input->path, tree->root->entry),
                            "plain text in place of a manifest");
    ct_arena_free(&scratch);
    return plain;
}

static void read_manifests(const ct_evidence_reader *r, const ct_input *input, ct_source *source) {
    ct_place start = {input->path, 1, 1};
    bool plain = true;
    /* What Helm has printed is later known by its text, which must stay whole for that. */
    for (ct_chunk chunk;
         (input->roles.is_rendered ? ct_source_next : ct_source_next_part)(source, &chunk);)
        plain &= read_chunk(r, input, &chunk);
    ct_str text = ct_source_text(source);
    if (input->real && r->usage->kept_kinds && ct_may_have_kustomized(text))
        CT_PUSH(r->usage->arena, r->usage->kustomizations, input->real);
    if (source->error && !input->is_guess && !ct_str_has(text, "{{"))
        does_not_parse(
            r, input, (ct_place){input->path, source->error_place.line, source->error_place.column},
            source->error);
    if (source->error && r->usage->wants_fields)
        ct_usage_hide_text(r->usage, text, start, true, "a template");
    if (source->error || !plain)
        ct_usage_scan_text(r->usage, text, start, true);
}

static void read_metrics(const ct_evidence_reader *r, const ct_input *input, ct_str text) {
    if (ct_metrics_add(&r->result->arena, &r->usage->metrics, input->path, text))
        ct_usage_hide_by_metrics(r->usage);
    else
        cannot_read(
            r, input, (ct_place){.file = input->path}, "a file of metrics that counts no objects",
            "these metrics count no objects; save the API server's with `kubectl get --raw /metrics`");
}

static bool opens_as_manifest(ct_str text) {
    while (text.len) {
        ct_str line = ct_str_trim(ct_str_cut(&text, '\n'));
        if (!line.len || line.ptr[0] == '#' || ct_str_starts(line, "---"))
            continue;
        if (line.ptr[0] == '{')
            return ct_str_has(line, "\"apiVersion\"") ||
                   ct_str_starts(ct_str_trim(text), "\"apiVersion\"");
        return ct_str_starts(line, "apiVersion:") || ct_str_starts(line, "kind:");
    }
    return false;
}

/* Whether people save a command's output under such a name. */
static bool may_hold_output(const char *name) {
    return !strchr(name, '.') || ct_is_manifest_name(name) ||
           ct_path_has_extension(name, CT_WORDS("txt", "prom", "out", "metrics"));
}

/* As `kubectl get` prints one. A file that the user has named may lack the headings. */
static bool is_table(const ct_input *input, ct_str text) {
    ct_str line = ct_str_cut(&text, '\n');
    line = ct_str_trim(ct_str_cut(&line, ':'));
    return ct_str_has(line, "   ") &&
           (input->named ? ct_is_word(line.ptr[0])
                         : ct_str_any(line, ct_str_starts, CT_WORDS("NAME  ", "NAMESPACE  ")));
}

/* Saved metrics, dumps and other tools' templates may have any name. `start` is the file's. */
static bool is_evidence(const ct_input *input, ct_str start) {
    const char *name = ct_path_name(input->path);
    return !input->is_guess || strstr(name, ".yaml.") || strstr(name, ".yml.") ||
           ct_path_has_extension(name, CT_WORDS("j2", "json5")) || ct_is_kustomization_name(name) ||
           !ct_str_trim(start).len || ct_is_metrics(start) ||
           (may_hold_output(name) && (ct_is_error_output(start) || is_table(input, start))) ||
           opens_as_manifest(start) || (strstr(name, "env") && ct_str_has(start, "apiVersion"));
}

/* As a marker such as .gitkeep is, or a chart that has no values. */
static bool may_be_empty(const ct_input *input) {
    const char *name = ct_path_name(input->path);
    return !input->named && (!may_hold_output(name) || name[0] == '.' || input->roles.in_chart ||
                             input->roles.is_rendered || strstr(name, "values"));
}

/* One may apply manifests that it spells out. */
static bool is_script(const ct_input *input, ct_str start) {
    static const char *const of_tasks[] = {"makefile",    "justfile",   "tiltfile",
                                           "jenkinsfile", "dockerfile", "containerfile",
                                           "earthfile",   NULL};
    static const char *const extensions[] = {"sh",  "bash", "zsh",  "ps1",  "bat",
                                             "cmd", "mk",   "just", "toml", NULL};
    const char *name = ct_path_name(input->path);
    return input->is_guess &&
           (ct_str_starts(start, "#!") || ct_str_starts(start, "#cloud-config") ||
            ct_path_has_extension(name, extensions) ||
            (!ct_path_has_extension(name, CT_WORDS("md")) &&
             ct_str_any(ct_str_of(name), ct_str_has_nocase, of_tasks)));
}

static bool is_helmsman_toml(const ct_input *input, ct_str text) {
    return ct_path_has_extension(input->path, CT_WORDS("toml")) &&
           ct_str_any(text, ct_str_has, CT_WORDS("[apps]", "[apps.")) &&
           ct_str_any(text, ct_str_has, CT_WORDS("chart =", "chart="));
}

/* cdk8s generates its classes for CRDs into imports/. */
static bool mentions_kubernetes(ct_str code) {
    static const char *const words[] = {"k8s",    "kube",     "helm", "apiversion",
                                        "pulumi", "imports/", NULL};
    return ct_str_any(code, ct_str_has_nocase, words);
}

/* An Upbound project names the function in functions/NAME after its repository and that folder, as
 * Crossplane makes a DNS label of REPOSITORY_NAME. */
static void add_function(const ct_evidence_reader *r, const char *program) {
    enum { LONGEST_LABEL = 63 };
    ct_arena *arena = &r->result->arena;
    const char *folder = ct_path_folder(arena, program);
    const char *functions = ct_path_folder(arena, folder);
    const char *project = ct_path_join(arena, ct_path_folder(arena, functions), "upbound.yaml");
    ct_str text;
    if (strcmp(ct_path_name(functions), "functions") != 0 ||
        !ct_str_starts(ct_str_of(ct_path_name(program)), "main.") || ct_file_size(project) < 0 ||
        ct_archives_read(&r->result->archives, arena, project, &text))
        return;
    const ct_node *spec = CT_GET(ct_chart_file_read(arena, project, text).root, "spec");
    ct_str repository = ct_node_string(CT_GET(spec, "repository"));
    ct_str_cut(&repository, '/');
    char *name = ct_arena_printf(arena, "%.*s%s", CT_FMT(repository), ct_path_name(folder));
    size_t len = 0;
    for (const char *c = name; *c && len < LONGEST_LABEL; c++)
        if (*c != '_')
            name[len++] = (char)(ct_is_word(*c) ? *c : '-');
    if (repository.len)
        ct_table_add(&r->usage->functions, arena, (ct_str){name, len});
}

static void read_program(const ct_evidence_reader *r, const ct_input *input,
                         const ct_language *language, ct_str text) {
    ct_place start = {input->path, 1, 1};
    const char *what = ct_arena_printf(&r->result->arena, "a program in %s", language->name);
    bool is_python = strcmp(language->extension, "py") == 0;
    bool has_models = is_python || strcmp(language->extension, "k") == 0;
    if (has_models && input->real)
        add_function(r, input->real);
    if (has_models && ct_usage_scan_program(r->usage, text, input->path, is_python))
        ct_usage_hide(r->usage, CT_STR(""), CT_STR(""), start, what);
    else
        ct_usage_hide_kinds(r->usage, start, what);
    ct_usage_scan_text(r->usage, text, start, true);
}

/* `up` generates a model for every kind of a provider into .up, and links to those from each
 * program's folder. In a fresh clone the link leads nowhere. */
static bool is_generated_model(const ct_evidence_reader *r, const ct_input *input) {
    if (input->real)
        return !input->named && strstr(input->real, "/.up/") && strstr(input->real, "/models/");
    ct_arena *arena = &r->result->arena;
    const char *folder = ct_path_folder(arena, input->path);
    return strcmp(ct_path_name(input->path), "model") == 0 &&
           (ct_file_exists(ct_path_join(arena, folder, "kcl.mod")) ||
            ct_file_exists(ct_path_join(arena, folder, "main.py")));
}

/* Gives whether it is one of manifests. */
static bool read_text(const ct_evidence_reader *r, const ct_input *input, ct_source *source) {
    ct_place start = {input->path, 1, 1};
    ct_str text = ct_source_text(source);
    const ct_language *language = ct_program_language(input->path);
    bool is_unrelated = language && language->is_general && !mentions_kubernetes(text);
    if (!ct_str_trim(text).len) {
        if (!may_be_empty(input))
            cannot_read(r, input, (ct_place){.file = input->path},
                        "an empty file, as a failed command leaves it,",
                        "it is empty, so it cannot show what is in use");
    } else if (is_unrelated) {
        return false;
    } else if (language) {
        read_program(r, input, language, text);
    } else if (is_helmsman_toml(input, text)) {
        ct_usage_hide_kinds(r->usage, start, "a list of charts for Helmsman");
    } else if (is_script(input, text)) {
        if (ct_usage_obstacle_in(text))
            ct_usage_hide_kinds(r->usage, start, ct_usage_obstacle_in(text));
        ct_usage_hide_text(r->usage, text, start, true, "a script");
        ct_usage_hide_changed(r->usage, text, start);
        ct_usage_scan_text(r->usage, text, start, true);
    } else if (ct_path_has_extension(input->path, CT_WORDS("json5"))) {
        ct_usage_hide_text(r->usage, text, start, true, "a JSON5 file");
        ct_usage_scan_text(r->usage, text, start, true);
    } else if (ct_is_error_output(text)) {
        cannot_read(
            r, input, start, "the error message of a failed command",
            "this is the error message of a failed command, and shows nothing of the cluster");
    } else if (ct_is_metrics(text)) {
        read_metrics(r, input, text);
    } else if (is_table(input, text)) {
        ct_usage_hide_file(r->usage, start, "a table",
                           "save the objects with `-o yaml` in its place");
    } else {
        read_manifests(r, input, source);
        return true;
    }
    protect(r, input);
    return false;
}

bool ct_evidence_read_file(ct_evidence_reader *r, const ct_input *input) {
    if ((input->real && ct_table_get(&r->known, ct_str_of(input->real))) ||
        is_generated_model(r, input))
        return false;
    ct_place place = {.file = input->path};
    if (input->real && ct_is_kustomization_name(ct_path_name(input->path)))
        CT_PUSH(r->usage->arena, r->usage->kustomizations, input->real);
    if (input->is_missing_submodule) {
        ct_usage_hide_file(r->usage, place, "a submodule whose files are not at hand",
                           "run `git submodule update --init`, and name the working tree");
        return false;
    }
    if (!input->named && ct_is_packed_name(input->path)) {
        ct_usage_hide_file(r->usage, place, "a packed file in a folder, which is not opened,",
                           "unpack it or, if it is a tar, name it with --used-by");
        return false;
    }
    bool has_manifests = false;
    ct_source source;
    bool opened = ct_input_open(input, &source);
    /* Opening a file reads its start, which is enough to tell. */
    if (!opened) {
        does_not_parse(r, input, place, source.error);
    } else if (is_evidence(input, ct_source_text(&source)) ||
               is_script(input, ct_source_text(&source))) {
        if (input->real)
            ct_table_add(&r->known, &r->result->arena, ct_str_of(input->real));
        int error = ct_file_read_rest(&source.file);
        if (error)
            does_not_parse(r, input, place, ct_file_strerror(error));
        else
            has_manifests = read_text(r, input, &source);
    }
    ct_source_close(&source);
    return has_manifests;
}
