#include "package/secret.h"

#include "base/base64.h"
#include "base/buf.h"
#include "crd/signs.h"
#include "manifest/emit.h"
#include "manifest/read.h"

#include <time.h>

typedef struct writer {
    const ct_release *release;
    const ct_chart *chart;
    ct_buf json;
    uint64_t nanoseconds;
} writer;

static void add_made_up_time(writer *w, const char *key) {
    w->nanoseconds += ct_hash_mix(w->nanoseconds, w->json.len) % 400000;
    ct_buf_printf(&w->json, "\"%s\":\"2026-03-14T15:09:26.%09uZ\"", key,
                  (unsigned)(w->nanoseconds % 1000000000));
}

/* Helm 4 stores the time of each file, which counts for its digits. Unless Helm was run, that of a
 * file on disk is made up, to keep the figure the same from checkout to checkout. */
static void add_file_time(writer *w, const ct_member *member, const char *key) {
    int helm = w->release->files->helm;
    if (helm == 3)
        return;
    ct_buf_putc(&w->json, ',');
    time_t seconds = member ? (time_t)member->mtime : 0;
    struct tm parts;
    char date[32];
    if (!member || (!helm && !member->packed) || !gmtime_r(&seconds, &parts) ||
        !strftime(date, sizeof date, "%FT%T", &parts))
        add_made_up_time(w, key);
    else if (member->mtime_nanoseconds)
        ct_buf_printf(&w->json, "\"%s\":\"%s.%09dZ\"", key, date, (int)member->mtime_nanoseconds);
    else
        ct_buf_printf(&w->json, "\"%s\":\"%sZ\"", key, date);
}

static void add_string(writer *w, const char *before, ct_str text) {
    ct_buf_puts(&w->json, before);
    ct_json_add_string(&w->json, text, CT_JSON_GO);
}

static void add_json(writer *w, const char *before, ct_str json) {
    ct_buf_puts(&w->json, before);
    ct_buf_add(&w->json, json);
}

static void add_content(writer *w, const ct_member *member, const char *time_key) {
    ct_buf_putc(&w->json, '"');
    ct_base64_encode(&w->json, ct_chart_bytes(member, w->release->rewritten));
    ct_buf_putc(&w->json, '"');
    add_file_time(w, member, time_key);
}

static void add_files(writer *w, const char *before, const ct_members *members) {
    ct_buf_puts(&w->json, before);
    size_t count = 0;
    for (size_t i = 0; i < members->len; i++) {
        if (w->release->lacks_crd_files && ct_crd_shows_in(members->at[i]->bytes))
            continue;
        add_string(w, count++ ? ",{\"name\":" : "[{\"name\":", ct_str_of(members->at[i]->name));
        ct_buf_puts(&w->json, ",\"data\":");
        add_content(w, members->at[i], "modtime");
        ct_buf_putc(&w->json, '}');
    }
    ct_buf_puts(&w->json, count ? "]" : "null");
}

static void add_info(writer *w) {
    ct_buf_puts(&w->json, ",\"info\":{\"first_deployed\":\"2026-03-14T16:41:53.730584912Z\","
                          "\"last_deployed\":\"2026-03-14T16:41:53.730584912Z\","
                          "\"description\":\"Install complete\",\"status\":\"deployed\"");
    if (w->chart->notes)
        add_string(w, ",\"notes\":", w->release->notes);
    ct_buf_putc(&w->json, '}');
}

static void add_chart(writer *w) {
    const ct_chart *chart = w->chart;
    add_json(w, ",\"chart\":{\"metadata\":", chart->metadata);
    add_json(w, ",\"lock\":", chart->lock);
    add_files(w, ",\"templates\":", &chart->scopes.at[0]->folder->templates);
    add_json(w, ",\"values\":", chart->values);
    ct_buf_puts(&w->json, ",\"schema\":");
    if (chart->schema)
        add_content(w, chart->schema, "schemamodtime");
    else if (w->release->files->helm == 3)
        ct_buf_puts(&w->json, "null");
    else
        ct_buf_puts(&w->json, "null,\"schemamodtime\":\"0001-01-01T00:00:00Z\"");
    add_files(w, ",\"files\":", &chart->scopes.at[0]->folder->files);
    add_file_time(w, NULL, "modtime");
    ct_buf_putc(&w->json, '}');
}

static bool is_hook(const ct_rendered *document) {
    return ct_str_has(document->text, "/hook") && (ct_str_has(document->text, "helm.sh/hook:") ||
                                                   ct_str_has(document->text, "helm.sh/hook\":"));
}

/* Helm leaves out a hook that names an event which it does not know, such as `crd-install`. */
static bool is_skipped(const ct_rendered *hook) {
    static const char *const known[] = {"pre-install",
                                        "post-install",
                                        "pre-delete",
                                        "post-delete",
                                        "pre-upgrade",
                                        "post-upgrade",
                                        "pre-rollback",
                                        "post-rollback",
                                        "test",
                                        "test-success",
                                        NULL};
    ct_arena arena = {0};
    const ct_tree *tree = ct_tree_read(&arena, ct_str_copy(&arena, hook->text), CT_SYNTAX_YAML);
    const ct_node *metadata = tree->error ? NULL : CT_GET(tree->root, "metadata");
    ct_str events = ct_node_text(CT_GET(CT_GET(metadata, "annotations"), "helm.sh/hook"));
    bool skips = false;
    while (events.len)
        skips |= !ct_str_any(ct_str_trim(ct_str_cut(&events, ',')), ct_str_is_nocase, known);
    ct_arena_free(&arena);
    return skips;
}

static void add_manifest(writer *w, const ct_rendering *rendering) {
    ct_buf manifest = {0};
    for (size_t i = 0; i < rendering->len; i++) {
        const ct_rendered *document = &rendering->at[i];
        if (is_hook(document))
            continue;
        ct_buf_puts(&manifest, "---\n# Source: ");
        ct_buf_add(&manifest, document->source);
        ct_buf_putc(&manifest, '\n');
        ct_buf_add(&manifest, document->text);
        ct_buf_puts(&manifest, w->release->files->helm == 3 ? "\n" : "\n\n");
    }
    if (manifest.len)
        add_string(w, ",\"manifest\":", ct_buf_str(&manifest));
    ct_buf_free(&manifest);
}

/* A test does not run at an install. */
static void add_run(writer *w, ct_str hook) {
    if (ct_str_has(hook, "hook: test") || ct_str_has(hook, "hook\": test")) {
        ct_buf_puts(&w->json, ",\"events\":[\"test\"],\"last_run\":{\"phase\":\"\"}}");
        return;
    }
    ct_buf_puts(&w->json, ",\"events\":[\"pre-install\"],\"last_run\":{");
    add_made_up_time(w, "started_at");
    ct_buf_putc(&w->json, ',');
    add_made_up_time(w, "completed_at");
    ct_buf_puts(&w->json,
                ",\"phase\":\"Succeeded\"},\"delete_policies\":[\"before-hook-creation\"]}");
}

/* A hook's name, kind and events repeat its manifest and pack to little, so stand-ins do. */
static void add_hooks(writer *w, const ct_rendering *rendering) {
    bool any = false;
    for (size_t i = 0; i < rendering->len; i++) {
        if (!is_hook(&rendering->at[i]) || is_skipped(&rendering->at[i]))
            continue;
        add_string(w, any ? ",{\"name\":" : ",\"hooks\":[{\"name\":", w->chart->name);
        add_string(w, ",\"kind\":\"Job\",\"path\":", rendering->at[i].source);
        add_string(w, ",\"manifest\":", rendering->at[i].text);
        add_run(w, rendering->at[i].text);
        any = true;
    }
    if (any)
        ct_buf_putc(&w->json, ']');
}

int64_t ct_secret_bytes(const ct_release *release) {
    const ct_chart *chart = release->files->chart;
    writer w = {.release = release, .chart = chart, .nanoseconds = 535897932};
    /* The release is taken to have the chart's name, and to be in the default namespace. */
    add_string(&w, "{\"name\":", chart->name);
    add_info(&w);
    add_chart(&w);
    if (chart->config.len)
        add_json(&w, ",\"config\":", chart->config);
    size_t shared = w.json.len;
    add_manifest(&w, &release->rendering);
    add_hooks(&w, &release->rendering);
    ct_buf_puts(&w.json, ",\"version\":1,\"namespace\":\"default\"");
    ct_buf_puts(&w.json, release->files->helm == 3 ? "}" : ",\"apply_method\":\"ssa\"}");
    int64_t bytes =
        ct_base64_bytes(ct_flate_gzip_bytes_from(ct_buf_str(&w.json), shared, release->mark));
    ct_buf_free(&w.json);
    return bytes;
}
