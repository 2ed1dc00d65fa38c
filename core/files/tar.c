#include "files/tar.h"

#include "base/str.h"

#include <archive.h>
#include <archive_entry.h>

#define ZLIB_CONST
#include <zlib.h>

enum { BLOCK = 512, PIECE = 64 << 10 };

static const char TRUNCATED[] = "it is cut short";

typedef struct reader {
    ct_arena *arena;
    ct_str bytes;
    ct_tar_usage *usage;
    struct archive *archive;
    const char *error;

    z_stream gzip;
    char *piece; /* NULL unless it is gzipped */
    size_t inflated;
    bool gzip_ended;
} reader;

bool ct_gzip_starts(ct_str bytes) {
    return ct_str_starts(bytes, "\x1f\x8b");
}

bool ct_tar_starts(ct_str bytes) {
    /* Text may have the word there too, but not the NULs that pad a header's fields. */
    return ct_gzip_starts(bytes) ||
           (bytes.len >= CT_TAR_HEAD && ct_str_ends((ct_str){bytes.ptr, CT_TAR_HEAD}, "ustar") &&
            memchr(bytes.ptr, '\0', CT_TAR_HEAD));
}

const char *ct_tar_charge(ct_tar_usage *usage, size_t bytes, size_t members) {
    if (bytes > CT_MAX_UNPACKED_BYTES - usage->bytes)
        return "it passes the limit of 512 MiB for all that archives unpack to";
    if (members > CT_MAX_MEMBERS - usage->members)
        return "it passes the limit of 100,000 files and folders in archives";
    usage->bytes += bytes;
    usage->members += members;
    return NULL;
}

static bool fail(reader *r, const char *error) {
    r->error = r->error ? r->error : error;
    return false;
}

static bool charge(reader *r, size_t bytes, size_t members) {
    const char *limit = ct_tar_charge(r->usage, bytes, members);
    return !limit || fail(r, limit);
}

/* libarchive's own gzip filter checks no CRC, and would let a damaged archive be rewritten into a
 * sound one. Gives the length of the next piece, 0 at the end, or -1. */
static la_ssize_t inflate_piece(struct archive *archive, void *context, const void **piece) {
    (void)archive;
    reader *r = context;
    z_stream *gzip = &r->gzip;
    *piece = r->piece;
    gzip->next_out = (Bytef *)r->piece;
    gzip->avail_out = PIECE;
    while (!r->error && !r->gzip_ended && gzip->avail_out) {
        int status = inflate(gzip, Z_NO_FLUSH);
        ct_str rest = {(const char *)gzip->next_in, gzip->avail_in};
        if (status == Z_STREAM_END)
            r->gzip_ended = !ct_gzip_starts(rest) || inflateReset(gzip) != Z_OK;
        else if (status != Z_OK)
            fail(r, status == Z_BUF_ERROR ? TRUNCATED : "its compressed data is damaged");
    }
    size_t len = PIECE - gzip->avail_out;
    r->inflated += len;
    const char *limit = ct_tar_charge(&(ct_tar_usage){0}, r->inflated, 0);
    if (limit)
        fail(r, limit);
    return r->error ? -1 : (la_ssize_t)len;
}

static bool check(reader *r, la_ssize_t status) {
    if (status >= ARCHIVE_OK || status == ARCHIVE_WARN)
        return true;
    const char *cause = archive_error_string(r->archive);
    if (cause && ct_str_has_nocase(ct_str_of(cause), "truncated"))
        return fail(r, TRUNCATED);
    return fail(r, ct_arena_printf(r->arena, "it is not a sound tar: %s", cause ? cause : "?"));
}

/* `path` from the archive's top, if it starts in `folder`. NULL if it climbs out. */
static const char *resolve(ct_arena *arena, ct_str folder, const char *path, bool may_go_up) {
    ct_buf name = {0};
    ct_buf_add(&name, folder);
    bool climbs = path[0] == '/' || strstr(path, "..\\");
    for (ct_str rest = ct_str_of(path); rest.len && !climbs;) {
        ct_str segment = ct_str_cut(&rest, '/');
        if (ct_str_is(segment, "..")) {
            climbs = !may_go_up || !name.len;
            while (name.len && name.data[--name.len] != '/')
                continue;
        } else if (segment.len && !ct_str_is(segment, ".")) {
            ct_buf_puts(&name, name.len ? "/" : "");
            ct_buf_add(&name, segment);
        }
    }
    const char *resolved = ct_buf_finish(&name, arena).ptr;
    return climbs ? NULL : resolved;
}

static bool read_link(reader *r, struct archive_entry *entry, ct_tar_member *member) {
    const char *hard = archive_entry_hardlink(entry);
    const char *target = hard ? hard : archive_entry_symlink(entry);
    const char *slash = hard ? NULL : strrchr(member->name, '/');
    if (target && strlen(target) <= CT_MAX_MEMBER_NAME)
        target = resolve(r->arena, ct_str_between(member->name, slash ? slash : member->name),
                         target, true);
    else
        target = NULL;
    if (!target)
        return fail(r, ct_arena_printf(r->arena, "its link `%s` leads out of it", member->name));
    member->type = CT_TAR_LINK;
    member->bytes = ct_str_of(target);
    return true;
}

static bool read_content(reader *r, struct archive_entry *entry, ct_tar_member *member) {
    size_t size = (size_t)archive_entry_size(entry);
    size_t start = (size_t)archive_filter_bytes(r->archive, 0);
    /* In a plain tar the bytes are there as they are, and padding mostly gives them their NUL. */
    if (!r->piece && !archive_entry_sparse_count(entry) && size < r->bytes.len - start &&
        !r->bytes.ptr[start + size]) {
        member->bytes = (ct_str){r->bytes.ptr + start, size};
        return true;
    }
    if (!charge(r, size, 0))
        return false;
    char *content = ct_arena_take(r->arena, size + 1);
    content[size] = '\0';
    member->bytes = (ct_str){content, size};
    la_ssize_t got = archive_read_data(r->archive, content, size);
    return check(r, got) && ((size_t)got == size || fail(r, TRUNCATED));
}

static bool read_member(reader *r, struct archive_entry *entry, const char *const *only,
                        ct_tar_members *members) {
    const char *path = archive_entry_pathname(entry);
    if (!path || strlen(path) > CT_MAX_MEMBER_NAME)
        return fail(r, "a member's name is missing, or passes the limit of 1,024 bytes");
    ct_tar_member member = {.name = resolve(r->arena, CT_STR(""), path, false),
                            .bytes = CT_STR(""),
                            .starts_with_dot = ct_str_starts(ct_str_of(path), "./"),
                            .mode = archive_entry_perm(entry) & 0777,
                            .mtime = archive_entry_mtime(entry)};
    if (!charge(r, strlen(path), 1))
        return false;
    if (only && !(member.name && ct_str_among(ct_str_of(member.name), only)))
        return true;
    if (!member.name)
        return fail(r, ct_arena_printf(r->arena, "its member `%s` climbs out of it", path));
    mode_t type = archive_entry_filetype(entry);
    bool sound = true;
    if (type == AE_IFLNK || archive_entry_hardlink(entry))
        sound = read_link(r, entry, &member);
    else if (type == AE_IFREG)
        sound = read_content(r, entry, &member);
    else if (type == AE_IFDIR)
        member.type = CT_TAR_FOLDER;
    else
        sound = fail(r, ct_arena_printf(r->arena, "its member `%s` is no file or folder", path));
    if (sound && *member.name)
        CT_PUSH(r->arena, *members, member);
    return sound;
}

static void read_members(reader *r, const char *const *only, ct_tar_members *members) {
    struct archive_entry *entry = NULL;
    int status = ARCHIVE_OK;
    while ((status = archive_read_next_header(r->archive, &entry)) != ARCHIVE_EOF)
        if (!check(r, status) || !read_member(r, entry, only, members))
            return;
    /* Text that ends between two members is an archive too, but for its closing block. */
    if (archive_filter_bytes(r->archive, 0) - archive_read_header_position(r->archive) < BLOCK)
        fail(r, TRUNCATED);
    const void *piece = NULL;
    while (r->piece && inflate_piece(r->archive, r, &piece) > 0)
        continue; /* up to the CRC */
}

const char *ct_tar_read(ct_arena *arena, ct_str bytes, const char *const *only, ct_tar_usage *usage,
                        ct_tar_members *members) {
    enum { GZIP_ONLY = 16 + MAX_WBITS };
    char piece[PIECE];
    reader r = {.arena = arena,
                .bytes = bytes,
                .usage = usage,
                .archive = archive_read_new(),
                .gzip = {.next_in = (const Bytef *)bytes.ptr, .avail_in = (uInt)bytes.len},
                .piece = ct_gzip_starts(bytes) ? piece : NULL};
    if (!r.archive || inflateInit2(&r.gzip, GZIP_ONLY) != Z_OK)
        ct_out_of_memory();
    archive_read_support_format_tar(r.archive);
    if (check(&r, r.piece ? archive_read_open(r.archive, &r, NULL, inflate_piece, NULL)
                          : archive_read_open_memory(r.archive, bytes.ptr, bytes.len)))
        read_members(&r, only, members);
    archive_read_free(r.archive);
    inflateEnd(&r.gzip);
    return r.error;
}

static la_ssize_t add_piece(struct archive *archive, void *out, const void *piece, size_t len) {
    (void)archive;
    ct_buf_add(out, (ct_str){piece, len});
    return (la_ssize_t)len;
}

static bool write_member(struct archive *archive, const ct_tar_member *member) {
    static const mode_t types[] = {
        [CT_TAR_FILE] = AE_IFREG, [CT_TAR_FOLDER] = AE_IFDIR, [CT_TAR_LINK] = AE_IFLNK};
    struct archive_entry *entry = archive_entry_new();
    if (!entry)
        ct_out_of_memory();
    size_t size = member->type == CT_TAR_FILE ? member->bytes.len : 0;
    archive_entry_set_pathname(entry, member->name);
    archive_entry_set_mode(entry, types[member->type] | member->mode);
    archive_entry_set_mtime(entry, member->mtime, 0);
    archive_entry_set_size(entry, (la_int64_t)size);
    if (member->type == CT_TAR_LINK) {
        ct_buf target = {0};
        for (const char *at = member->name; (at = strchr(at, '/')); at++)
            ct_buf_puts(&target, "../");
        ct_buf_add(&target, member->bytes);
        archive_entry_set_symlink(entry, target.data);
        ct_buf_free(&target);
    }
    bool written = archive_write_header(archive, entry) == ARCHIVE_OK &&
                   archive_write_data(archive, member->bytes.ptr, size) == (la_ssize_t)size;
    archive_entry_free(entry);
    return written;
}

bool ct_tar_write(ct_buf *out, ct_tar_members members) {
    struct archive *archive = archive_write_new();
    if (!archive)
        ct_out_of_memory();
    /* GNU's format holds names as they are, where POSIX's would convert them by the locale. */
    bool written = archive_write_set_format_gnutar(archive) == ARCHIVE_OK &&
                   archive_write_add_filter_gzip(archive) == ARCHIVE_OK &&
                   archive_write_set_options(archive, "gzip:!timestamp") == ARCHIVE_OK &&
                   archive_write_set_bytes_in_last_block(archive, 1) == ARCHIVE_OK &&
                   archive_write_open(archive, out, NULL, add_piece, NULL) == ARCHIVE_OK;
    for (size_t i = 0; written && i < members.len; i++)
        written = write_member(archive, &members.at[i]);
    written = written && archive_write_close(archive) == ARCHIVE_OK;
    archive_write_free(archive);
    return written;
}
