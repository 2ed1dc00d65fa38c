/* The helpers of suite.h that read files and manifests. */
#include "tests/support/suite.h"

#include "manifest/emit.h"

#include <glob.h>

ct_str ct_test_read(const char *path) {
    ct_buf bytes;
    ck_assert_msg(ct_file_read(path, &bytes) == 0, "cannot read %s", path);
    return ct_buf_finish(&bytes, ct_test_arena());
}

ct_strvec ct_test_files(const char *pattern) {
    glob_t found;
    ck_assert_int_eq(glob(CT_TEXT("%s/%s", CT_TESTDATA, pattern), GLOB_BRACE, NULL, &found), 0);
    ct_strvec files = {0};
    for (size_t i = 0; i < found.gl_pathc; i++)
        CT_PUSH(ct_test_arena(), files, CT_TEXT("%s", found.gl_pathv[i]));
    globfree(&found);
    return files;
}

ct_reading ct_test_read_all(ct_str bytes, bool is_template) {
    ct_arena *arena = ct_test_arena();
    ct_reading reading = {0};
    ct_source source;
    ct_chunk chunk;
    ct_source_open_bytes(&source, bytes, is_template);
    while (!reading.error && ct_source_next(&source, &chunk)) {
        chunk.text.ptr = ct_arena_copy(arena, chunk.text);
        ct_tree *tree = ct_tree_read(arena, chunk.text, chunk.syntax);
        if (tree->error) {
            ct_locator locator = ct_chunk_locator(&chunk);
            reading.error = tree->error;
            reading.place = ct_locate(&locator, NULL, tree->error_offset);
        } else if (tree->root) {
            CT_PUSH(arena, reading.trees, tree);
        }
    }
    if (source.error) {
        reading.error = CT_TEXT("%s", source.error);
        reading.place = source.error_place;
    }
    ct_source_close(&source);
    return reading;
}

const char *ct_test_show(ct_str bytes, bool is_template) {
    ct_reading reading = ct_test_read_all(bytes, is_template);
    if (reading.error)
        return CT_TEXT("%u:%u: %s", reading.place.line, reading.place.column, reading.error);
    ct_buf out = {0};
    for (size_t i = 0; i < reading.trees.len; i++) {
        ct_buf_puts(&out, i ? " " : "");
        ct_json_add(&out, reading.trees.at[i]->root, CT_JSON_PORTABLE);
    }
    return ct_buf_finish(&out, ct_test_arena()).ptr;
}
