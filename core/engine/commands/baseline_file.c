#include "engine/commands/baseline_file.h"

#include "engine/overwrite.h"
#include "lint/object_baseline.h"
#include "manifest/source.h"

bool ct_baseline_file_load(const ct_options *options, ct_result *result, ct_baseline *baseline) {
    const char *path = options->check.baseline;
    ct_place place = {0};
    const char *error = path ? ct_baseline_load(baseline, &result->arena, path, &place) : NULL;
    result->has_baseline = path || options->check.write_baseline;
    return !error || ct_result_fail_at(result, place, "%s", error);
}

/* The text of the baseline that is about to be replaced; empty if there is none that can be read.
 */
static ct_str earlier_text(const ct_options *options, ct_arena *arena) {
    const char *path = options->check.write_baseline;
    if (ct_file_size(path) <= 0 || ct_baseline_load(&(ct_baseline){0}, arena, path, &(ct_place){0}))
        return CT_STR("");
    return ct_source_whole(arena, path, NULL);
}

/* Frees the text. */
static void write_file(const ct_options *options, ct_result *result, ct_buf *text) {
    const char *path = options->check.write_baseline;
    if (result->problems.len || result->partial || result->is_withheld) {
        ct_result_fail_at(result, (ct_place){.file = path},
                          "no baseline was written, because it would miss some inputs");
    } else if (text->len > (size_t)CT_MAX_BASELINE_MIB << 20) {
        ct_result_fail(
            result, "no baseline was written, because it would be larger than the limit of %d MiB",
            CT_MAX_BASELINE_MIB);
    } else if (ct_overwrite_write(options, result, path, ct_buf_str(text), true)) {
        result->accepted += result->findings.len;
        result->findings.len = 0;
    }
    ct_buf_free(text);
}

void ct_baseline_file_write_crds(const ct_options *options, ct_result *result, ct_summaries crds) {
    ct_buf out = {0};
    ct_baseline_write(&out, &result->arena, crds, &result->findings);
    ct_buf_add(&out, ct_object_baseline_find(earlier_text(options, &result->arena)));
    write_file(options, result, &out);
}

void ct_baseline_file_write_objects(const ct_options *options, ct_result *result) {
    ct_str earlier = earlier_text(options, &result->arena);
    ct_str objects = ct_object_baseline_find(earlier);
    ct_buf out = {0};
    if (!earlier.len) {
        ct_baseline_write(&out, &result->arena, (ct_summaries){0}, &(ct_findings){0});
    } else if (ct_str_starts(earlier, "baseline:") || ct_str_has(earlier, "\nbaseline:")) {
        ct_buf_add(&out, ct_str_between(earlier.ptr, objects.ptr));
        ct_buf_add(&out, ct_str_between(objects.ptr + objects.len, earlier.ptr + earlier.len));
        ct_buf_puts(&out, ct_str_ends(ct_buf_str(&out), "\n") ? "" : "\n");
    } else {
        ct_result_fail_at(
            result, (ct_place){.file = options->check.write_baseline},
            "no baseline was written, because this one is laid out otherwise than `check --write-baseline` does it");
        return;
    }
    ct_object_baseline_write(&out, &result->arena, result->findings);
    write_file(options, result, &out);
}
