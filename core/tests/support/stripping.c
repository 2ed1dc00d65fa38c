#include "tests/support/stripping.h"

#include "base/buf.h"
#include "config/setup.h"
#include "cost/cost.h"
#include "engine/commands/engine.h"

#include <stdlib.h>

const ct_settings *ct_default_settings(void) {
    static ct_setup setup;
    static const ct_settings *settings;
    ct_invocation bare = {.arguments = {&(ct_argument){CT_FLAG_NO_CONFIG, .value = ""}, 1, 1}};
    const char *error =
        settings ? NULL : ct_setup_open(&setup, &bare, CT_PACK_FOLDER, NULL).message;
    if (!settings && !error)
        error = ct_settings_make(&setup, &bare, &settings).message;
    if (error) {
        fprintf(stderr, "%s\n", error);
        abort();
    }
    return settings;
}

static void read_result(ct_arena *arena, const ct_result *result, ct_stripped *stripped) {
    if (result->problems.len)
        stripped->error = ct_arena_strdup(arena, result->problems.at[0].message);
    for (size_t i = 0; i < result->crds.len; i++) {
        ct_cost_add(&stripped->cost, &result->crds.at[i]->cost, 1);
        ct_cost_add(&stripped->cost_after, &result->crds.at[i]->after.cost, 1);
    }
    stripped->cost.source_bytes = stripped->cost_after.source_bytes = 0;
    for (size_t i = 0; i < result->findings.len; i++) {
        const ct_finding *finding = result->findings.at[i];
        if (finding->severity == CT_ERROR)
            stripped->refusal = ct_arena_strdup(arena, finding->message);
        stripped->held += finding->id == CT_ID_KEPT;
    }
}

ct_stripped ct_strip_bytes(ct_arena *arena, ct_str bytes, ct_strip_mode mode) {
    char *text = NULL;
    size_t len = 0;
    const char *path = "-";
    ct_options options = {
        .invocation.command = CT_STRIP,
        .settings = ct_default_settings(),
        .input = {.paths = {&path, 1, 1}, .text = &bytes, .text_is_template = mode.is_template},
        .output = {.destination = CT_TO_STREAM, .stream = open_memstream(&text, &len)},
        .threads = 1,
        .strip = {.docs = true, .docs_request = CT_ALL_DOCS, .minify = mode.minify}};
    if (mode.max_length)
        options.strip.docs_request.max_length = mode.max_length;
    ct_result result;
    ct_engine_run(&options, &result);
    fclose(options.output.stream);
    ct_stripped stripped = {.text = {ct_arena_copy(arena, (ct_str){text, len}), len}};
    read_result(arena, &result, &stripped);
    ct_result_free(&result);
    free(text);
    return stripped;
}

ct_str ct_strip_frame(ct_arena *arena, ct_str bytes) {
    if (ct_str_has(bytes, "CustomResourceDefinition") || ct_str_starts(bytes, "\xff\xfe"))
        return bytes;
    ct_buf out = {0};
    ct_buf_puts(&out, "apiVersion: apiextensions.k8s.io/v1\nkind: CustomResourceDefinition\n"
                      "spec:\n versions:\n - schema:\n    openAPIV3Schema:\n");
    for (size_t at = 0; at < bytes.len; at = ct_line_next(bytes, at)) {
        ct_buf_puts(&out, bytes.ptr[at] == '\n' ? "" : "     ");
        ct_buf_add(&out, ct_str_slice(bytes, at, ct_line_next(bytes, at)));
    }
    return ct_buf_finish(&out, arena);
}
