#include "tests/support/oracles.h"

#include "engine/commands/engine.h"
#include "tests/support/stripping.h"

enum { BLOCK = 512, CHECKSUM_AT = 148, CHECKSUM_LEN = 8, MOST_NESTING = 12 };

/* A fuzzer would never get past a header's checksum. */
static ct_str with_checksums(ct_arena *arena, ct_str bytes) {
    char *copy = ct_arena_copy(arena, bytes);
    for (size_t at = 0; at + BLOCK <= bytes.len; at += BLOCK) {
        if (!ct_tar_starts((ct_str){copy + at, BLOCK}))
            continue;
        memset(copy + at + CHECKSUM_AT, ' ', CHECKSUM_LEN);
        unsigned sum = 0;
        for (size_t i = 0; i < BLOCK; i++)
            sum += (unsigned char)copy[at + i];
        snprintf(copy + at + CHECKSUM_AT, CHECKSUM_LEN, "%06o", sum);
    }
    return (ct_str){copy, bytes.len};
}

/* Nor would it write gzip. So text is a listing: `@NAME` on a line starts a file, `@NAME>TARGET`
 * is a link, and a file whose name ends in `gz` is an archive of all that follows. */
static ct_str pack_listing(ct_arena *arena, ct_str listing, int depth) {
    ct_tar_members members = {0};
    ct_str_cut(&listing, '@');
    while (listing.len) {
        ct_str target = ct_str_cut(&listing, '\n');
        ct_str name = ct_str_cut(&target, '>');
        ct_tar_member member = {.name = ct_arena_copy(arena, name), .mode = 0644};
        if (ct_str_ends(name, "gz") && depth < MOST_NESTING) {
            member.bytes = pack_listing(arena, listing, depth + 1);
            listing.len = 0;
        } else {
            member.bytes = ct_str_cut(&listing, '@');
        }
        member.type = target.len ? CT_TAR_LINK : CT_TAR_FILE;
        member.bytes = target.len ? target : member.bytes;
        CT_PUSH(arena, members, member);
    }
    ct_buf packed = {0};
    ct_tar_write(&packed, members);
    return ct_buf_finish(&packed, arena);
}

static const char *round_trip(ct_arena *arena, ct_str bytes) {
    ct_tar_members first = {0};
    ct_tar_members second = {0};
    if (ct_tar_read(arena, bytes, NULL, &(ct_tar_usage){0}, &first))
        return NULL;
    for (size_t i = 0; i < first.len; i++) {
        const char *name = ct_arena_printf(arena, "/%s/", first.at[i].name);
        if (strstr(name, "/../") || strstr(name, "//"))
            return ct_arena_printf(arena, "the member `%s` was taken", name);
    }
    ct_buf packed = {0};
    bool written = ct_tar_write(&packed, first);
    if (ct_tar_read(arena, ct_buf_finish(&packed, arena), NULL, &(ct_tar_usage){0}, &second) ||
        !written)
        return NULL; /* the engine refuses to write it */
    for (size_t i = 0; i < first.len; i++)
        if (second.len != first.len || strcmp(first.at[i].name, second.at[i].name) != 0 ||
            (first.at[i].type == CT_TAR_FILE &&
             !ct_str_equal(first.at[i].bytes, second.at[i].bytes)))
            return ct_arena_printf(arena, "`%s` reads back otherwise", first.at[i].name);
    return NULL;
}

const char *ct_oracle_archive(ct_arena *arena, ct_str bytes) {
    bytes = ct_tar_starts(bytes) ? with_checksums(arena, bytes) : pack_listing(arena, bytes, 1);
    const char *path = "-";
    ct_options options = {.invocation.command = CT_CHECK,
                          .settings = ct_default_settings(),
                          .input = {.paths = {&path, 1, 1}, .text = &bytes},
                          .threads = 1};
    ct_result result;
    ct_engine_run(&options, &result);
    ct_result_free(&result);
    return round_trip(arena, bytes);
}
