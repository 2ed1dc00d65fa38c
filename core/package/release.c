#include "package/release.h"

#include "base/buf.h"
#include "manifest/emit.h"
#include "package/flate.h"
#include "package/gzip.h"
#include "package/patch.h"

typedef struct release {
    const ct_chart *chart;
    const ct_table *rewritten;
    ct_arena arena;
    ct_buf json;
    uint64_t nanoseconds;
} release;

/* Times count for their digits. Made-up ones keep the figure the same from checkout to checkout. */
static void add_time(release *r, const char *key) {
    r->nanoseconds += ct_hash_mix(r->nanoseconds, r->json.len) % 400000;
    ct_buf_printf(&r->json, "\"%s\":\"2026-03-14T15:09:26.%09uZ\"", key,
                  (unsigned)(r->nanoseconds % 1000000000));
}

static void add_string(release *r, const char *before, ct_str text) {
    ct_buf_puts(&r->json, before);
    ct_json_add_string(&r->json, text, CT_JSON_GO);
}

static void add_json(release *r, const char *before, ct_str json) {
    ct_buf_puts(&r->json, before);
    ct_buf_add(&r->json, json);
}

/* The content, then its time under `time_key`. */
static void add_content(release *r, const ct_member *member, const char *time_key) {
    ct_buf_putc(&r->json, '"');
    ct_base64_add(&r->json, ct_chart_bytes(member, r->rewritten));
    ct_buf_puts(&r->json, "\",");
    add_time(r, time_key);
}

static void add_files(release *r, const char *before, const ct_members *members) {
    ct_buf_puts(&r->json, before);
    for (size_t i = 0; i < members->len; i++) {
        add_string(r, i ? ",{\"name\":" : "[{\"name\":", ct_str_of(members->at[i]->name));
        ct_buf_puts(&r->json, ",\"data\":");
        add_content(r, members->at[i], "modtime");
        ct_buf_putc(&r->json, '}');
    }
    ct_buf_puts(&r->json, members->len ? "]" : "null");
}

static ct_str guess(release *r, const ct_member *template, const ct_table *rewritten) {
    bool has_logic = false;
    return ct_render_guess(&r->arena, ct_chart_bytes(template, rewritten), &has_logic);
}

static void add_info(release *r) {
    ct_buf_puts(&r->json, ",\"info\":{\"first_deployed\":\"2026-03-14T16:41:53.730584912Z\","
                          "\"last_deployed\":\"2026-03-14T16:41:53.730584912Z\","
                          "\"description\":\"Install complete\",\"status\":\"deployed\"");
    if (r->chart->notes)
        add_string(r, ",\"notes\":", guess(r, r->chart->notes, r->rewritten));
    ct_buf_putc(&r->json, '}');
}

static void add_chart(release *r) {
    const ct_chart *chart = r->chart;
    add_json(r, ",\"chart\":{\"metadata\":", chart->metadata);
    add_json(r, ",\"lock\":", chart->lock);
    add_files(r, ",\"templates\":", &chart->templates);
    add_json(r, ",\"values\":", chart->values);
    ct_buf_puts(&r->json, ",\"schema\":");
    if (chart->schema)
        add_content(r, chart->schema, "schemamodtime");
    else
        ct_buf_puts(&r->json, "null,\"schemamodtime\":\"0001-01-01T00:00:00Z\"");
    add_files(r, ",\"files\":", &chart->files);
    ct_buf_putc(&r->json, ',');
    add_time(r, "modtime");
    ct_buf_putc(&r->json, '}');
}

static bool is_hook(const ct_rendered *document) {
    return ct_str_has(document->text, "helm.sh/hook:") ||
           ct_str_has(document->text, "helm.sh/hook\":");
}

static void add_manifest(release *r, const ct_rendering *rendering) {
    ct_buf manifest = {0};
    for (size_t i = 0; i < rendering->len; i++) {
        const ct_rendered *document = &rendering->at[i];
        if (is_hook(document))
            continue;
        ct_buf_puts(&manifest, "---\n# Source: ");
        ct_buf_add(&manifest, document->source);
        ct_buf_putc(&manifest, '\n');
        ct_buf_add(&manifest, document->text);
        ct_buf_puts(&manifest, "\n\n");
    }
    if (manifest.len)
        add_string(r, ",\"manifest\":", ct_buf_str(&manifest));
    ct_buf_free(&manifest);
}

/* A hook's name, kind and events repeat its manifest and pack to little, so stand-ins do. */
static void add_hooks(release *r, const ct_rendering *rendering) {
    bool any = false;
    for (size_t i = 0; i < rendering->len; i++) {
        if (!is_hook(&rendering->at[i]))
            continue;
        add_string(r, any ? ",{\"name\":" : ",\"hooks\":[{\"name\":", r->chart->name);
        add_string(r, ",\"kind\":\"Job\",\"path\":", rendering->at[i].source);
        add_string(r, ",\"manifest\":", rendering->at[i].text);
        ct_buf_puts(&r->json, ",\"events\":[\"pre-install\"],\"last_run\":{");
        add_time(r, "started_at");
        ct_buf_putc(&r->json, ',');
        add_time(r, "completed_at");
        ct_buf_puts(&r->json,
                    ",\"phase\":\"Succeeded\"},\"delete_policies\":[\"before-hook-creation\"]}");
        any = true;
    }
    if (any)
        ct_buf_putc(&r->json, ']');
}

static ct_rendering guess_rendering(release *r, bool *has_logic) {
    ct_rendering rendering = {0};
    for (size_t i = 0; i < r->chart->manifest_templates.len; i++) {
        const ct_chart_template *entry = &r->chart->manifest_templates.at[i];
        ct_str template = ct_chart_bytes(entry->template, r->rewritten);
        ct_rendering_add(&rendering, &r->arena, ct_str_of(entry->source),
                         ct_render_guess(&r->arena, template, has_logic));
    }
    return rendering;
}

static void add_crd_sources(release *r, ct_patch *patch, const ct_table *rewritten,
                            void (*add)(ct_patch *, ct_str)) {
    for (size_t i = 0; i < r->chart->crd_templates.len; i++)
        add(patch, guess(r, r->chart->crd_templates.at[i], rewritten));
    for (size_t i = 0; i < r->chart->crd_files.len; i++)
        add(patch, ct_chart_bytes(r->chart->crd_files.at[i], rewritten));
}

static ct_rendering patch_rendering(release *r) {
    if (!r->rewritten || !r->rewritten->len)
        return r->chart->rendering;
    ct_patch patch = {.arena = &r->arena};
    add_crd_sources(r, &patch, NULL, ct_patch_add_old);
    add_crd_sources(r, &patch, r->rewritten, ct_patch_add_new);
    ct_rendering rendering = {0};
    for (size_t i = 0; i < r->chart->rendering.len; i++) {
        ct_rendered document = r->chart->rendering.at[i];
        if (ct_patch_crd_of(document.text).len)
            document.text = ct_patch_apply(&patch, document.text);
        if (document.text.len)
            CT_PUSH(&r->arena, rendering, document);
    }
    return rendering;
}

void ct_release_measure(const ct_package_files *files, const ct_table *rewritten,
                        ct_package *package) {
    const ct_chart *chart = files->chart;
    release r = {.chart = chart, .rewritten = rewritten, .nanoseconds = 535897932};
    package->needs_rendering = !chart->is_rendered && chart->has_hidden_parts;
    ct_rendering rendering =
        chart->is_rendered ? patch_rendering(&r) : guess_rendering(&r, &package->needs_rendering);

    /* The release is taken to have the chart's name, and to be in the default namespace. */
    add_string(&r, "{\"name\":", chart->name);
    add_info(&r);
    add_chart(&r);
    add_manifest(&r, &rendering);
    add_hooks(&r, &rendering);
    ct_buf_puts(&r.json, ",\"version\":1,\"namespace\":\"default\",\"apply_method\":\"ssa\"}");

    package->packed_bytes = ct_base64_bytes(ct_flate_gzip_bytes(ct_buf_str(&r.json)));
    ct_buf_free(&r.json);
    ct_arena_free(&r.arena);
}
