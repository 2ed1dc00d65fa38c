#include "engine/unseen.h"

#include "base/units.h"
#include "files/file.h"
#include "files/glob.h"
#include "files/names.h"
#include "manifest/emit.h"

/* From this many files that it matches, a glob stands for them. */
enum { FILES_FOR_A_GLOB = 4 };

ct_finding *ct_unseen_record(ct_result *result, ct_unseen_kind kind, ct_place place,
                             const char *format, ...) {
    CT_FORMAT_TEXT(&result->arena, format);
    ct_finding *finding =
        ct_finding_new(&result->arena, CT_ID_OPAQUE, CT_WARNING, place, "%s", text);
    finding->unseen = kind;
    CT_PUSH(&result->arena, result->unseen, finding);
    return finding;
}

bool ct_unseen_accept(const ct_options *options, ct_result *result, const char *path,
                      bool by_any_entry) {
    bool accepted = ct_settings_accept_unseen(options->settings, path, by_any_entry);
    if (accepted)
        ct_table_put(&result->accepted_unseen, &result->arena, ct_str_of(path));
    return accepted;
}

/* Takes the entries of these kinds off the record, and gives those that are not accepted, each
 * once. */
static ct_findings take_open(const ct_options *options, ct_result *result, unsigned kinds,
                             bool by_any_entry) {
    ct_arena *arena = &result->arena;
    ct_findings open = {0};
    ct_table known = {0};
    for (size_t i = 0; i < result->unseen.len; i++) {
        ct_finding *entry = result->unseen.at[i];
        ct_place place = entry->place;
        if (entry->unseen & kinds &&
            ct_table_add(
                &known, arena,
                ct_str_printf(arena, "%s:%u %s", place.file, place.line, entry->identity)) &&
            !ct_unseen_accept(options, result, place.file,
                              by_any_entry && entry->severity < CT_ERROR))
            CT_PUSH(arena, open, entry);
    }
    CT_FILTER(result->unseen, i, !(result->unseen.at[i]->unseen & kinds));
    return open;
}

/* Globs for files like this one, which hardly match a file of another sort: programs in its
 * language and its namesakes, below its topmost folder; and its neighbours of its extension. */
static ct_strvec wider_globs(ct_arena *arena, const char *name) {
    ct_strvec globs = {0};
    const char *inside = name;
    while (ct_str_starts(ct_str_of(inside), "../"))
        inside += strlen("../");
    const char *slash = strchr(inside, '/');
    if (!slash)
        return globs;
    const char *top = ct_glob_quote(arena, ct_str_between(name, slash));
    const char *folder = ct_glob_quote(arena, ct_str_of(ct_path_folder(arena, name)));
    const char *own = ct_glob_quote(arena, ct_str_of(ct_path_name(name)));
    const char *extension = strrchr(own, '.');
    CT_PUSH(arena, globs,
            ct_program_language(name) ? ct_arena_printf(arena, "%s/**/*%s", top, extension)
                                      : ct_arena_printf(arena, "%s/**/%s", top, own));
    /* A `*` crosses slashes, so directly in the topmost folder it would match too much. */
    if (extension && strcmp(folder, top) != 0)
        CT_PUSH(arena, globs, ct_arena_printf(arena, "%s/*%s", folder, extension));
    return globs;
}

static const char *glob_for_file(ct_arena *arena, const char *name) {
    /* A glob without a slash would match in every folder. */
    bool needs_anchor = !strchr(name, '/') && strcmp(name, "-") != 0;
    return ct_arena_printf(arena, "%s%s", needs_anchor ? "/" : "",
                           ct_glob_quote(arena, ct_str_of(name)));
}

static ct_strvec globs_for(const ct_settings *settings, ct_arena *arena, ct_findings findings) {
    ct_table names = {0};
    ct_table counts = {0}; /* a glob to the number of its files */
    for (size_t i = 0; i < findings.len; i++) {
        const char *name = ct_settings_name_file(settings, arena, findings.at[i]->place.file);
        if (!ct_table_add(&names, arena, ct_str_of(name)))
            continue;
        ct_strvec wider = wider_globs(arena, name);
        for (size_t j = 0; j < wider.len; j++)
            ++*CT_ENTRY(&counts, arena, ct_str_of(wider.at[j]), size_t);
    }
    ct_table globs = {0};
    for (size_t i = 0; i < names.len; i++) {
        const char *glob = glob_for_file(arena, names.keys.at[i]);
        ct_strvec wider = wider_globs(arena, names.keys.at[i]);
        for (size_t j = wider.len; j-- > 0;)
            if (*(size_t *)ct_table_get(&counts, ct_str_of(wider.at[j])) >= FILES_FOR_A_GLOB)
                glob = wider.at[j];
        ct_table_add(&globs, arena, ct_str_of(glob));
    }
    return globs.keys;
}

static void advise_on_accepting(const ct_options *options, ct_arena *arena, ct_finding *finding,
                                ct_findings sources) {
    ct_strvec globs = globs_for(options->settings, arena, sources);
    ct_buf line = {0};
    ct_buf_printf(&line, "add to `ignore` in %s: {rule: %s, file: %s",
                  options->settings->config->path ? options->settings->config->path
                                                  : ".crdtrim.yaml",
                  ct_id_name(CT_ID_OPAQUE), globs.len > 1 ? "[" : "");
    for (size_t i = 0; i < globs.len; i++) {
        ct_buf_puts(&line, i ? ", " : "");
        ct_json_add_string(&line, ct_str_of(globs.at[i]), CT_JSON_PORTABLE);
    }
    ct_buf_puts(&line, globs.len > 1 ? "]}" : "}");
    ct_finding_alternative(arena, finding,
                           sources.at[0]->unseen == CT_UNSEEN_USE
                               ? "any CRD or field that only those files use"
                               : "the check of that input",
                           "%s", ct_buf_finish(&line, arena).ptr);
}

/* Those that say the same become one finding. */
static void report_folded(ct_result *result, ct_findings sources) {
    ct_arena *arena = &result->arena;
    ct_table by_identity = {0};
    for (size_t i = 0; i < sources.len; i++) {
        ct_finding *source = sources.at[i];
        void **slot = ct_table_put(&by_identity, arena, ct_str_of(source->identity));
        source->is_settled = true;
        ct_finding *first = *slot;
        if (first)
            CT_PUSH(arena, first->also_in, (ct_occurrence){source->place, source->severity});
        else
            CT_PUSH(arena, result->findings, *slot = source);
    }
}

bool ct_unseen_withhold(const ct_options *options, ct_result *result, unsigned kinds,
                        ct_severity severity, const char *outcome) {
    ct_arena *arena = &result->arena;
    ct_findings open = take_open(options, result, kinds, false);
    if (!open.len)
        return false;
    ct_table files = {0};
    for (size_t i = 0; i < open.len; i++)
        ct_table_add(&files, arena, ct_str_of(open.at[i]->place.file));
    const char *where =
        strcmp(open.at[0]->place.file, "-") == 0 ? "standard input" : open.at[0]->place.file;
    ct_finding *verdict = ct_result_report(
        result, CT_ID_OPAQUE, severity, (ct_place){0}, "%s, because %s %s", outcome,
        kinds == CT_UNSEEN_INPUT ? "none can be read in" : "of what crdtrim cannot see in",
        files.len == 1 ? where : ct_show_count(arena, (int64_t)files.len, "file"));
    ct_finding_detail(arena, verdict,
                      "another finding names each source, and says what to do about it");
    verdict->is_settled = true;
    verdict->always_fails = severity == CT_ERROR;
    advise_on_accepting(options, arena, verdict, open);
    report_folded(result, open);
    return true;
}

void ct_unseen_report(const ct_options *options, ct_result *result) {
    /* No verdict rests on these, so an entry of `ignore` that hides all about a file will do. */
    ct_findings open = take_open(options, result, ~0U, true);
    for (size_t i = 0; i < open.len; i++) {
        advise_on_accepting(options, &result->arena, open.at[i], (ct_findings){open.at + i, 1, 1});
        CT_PUSH(&result->arena, result->findings, open.at[i]);
    }
}
