#include "package/image.h"

#include "files/file.h"
#include "manifest/read.h"

/* An index may list further indexes, as for several platforms. */
enum { MOST_INDEXES = 4, MOST_LAYERS = 256 };

#define LAYER_ROLE "io.crossplane.xpkg"

typedef struct image {
    ct_arena arena;
    ct_tar_members members;
    const char *folder;
    ct_strvec layers; /* the names of their files, the lowest first */
    const char *base; /* the one that is marked as holding the package, or NULL */
} image;

/* Its `ptr` is NULL if there is no such file. */
static ct_str read_file(image *in, const char *name) {
    ct_str bytes = {0};
    if (in->folder &&
        !ct_archives_read(NULL, &in->arena, ct_path_join(&in->arena, in->folder, name), &bytes))
        return bytes;
    for (size_t i = 0; i < in->members.len; i++)
        if (in->members.at[i].type == CT_TAR_FILE && strcmp(in->members.at[i].name, name) == 0)
            return in->members.at[i].bytes;
    return (ct_str){0};
}

static const ct_node *read_json(image *in, const char *name) {
    ct_str text = read_file(in, name);
    const ct_tree *tree = text.ptr ? ct_tree_read(&in->arena, text, CT_SYNTAX_JSON) : NULL;
    return tree && !tree->error ? tree->root : NULL;
}

/* A digest that is not made of words, and could name any file, names none. */
static const char *blob_of(image *in, const ct_node *descriptor) {
    ct_str digest = ct_node_string(CT_GET(descriptor, "digest"));
    for (size_t i = 0; i < digest.len; i++)
        if (!ct_is_word(digest.ptr[i]) && digest.ptr[i] != ':')
            return "blobs";
    ct_str algorithm = ct_str_cut(&digest, ':');
    return ct_arena_printf(&in->arena, "blobs/%.*s/%.*s", CT_FMT(algorithm), CT_FMT(digest));
}

/* Every platform's image holds the same package, so the first will do. */
static void list_layout(image *in) {
    const ct_node *manifest = read_json(in, "index.json");
    for (int i = 0; i < MOST_INDEXES && CT_GET(manifest, "manifests"); i++)
        manifest = read_json(in, blob_of(in, ct_node_at(CT_GET(manifest, "manifests"), 0)));
    const ct_node *layer = NULL;
    CT_EACH(layer, CT_GET(manifest, "layers")) {
        CT_PUSH(&in->arena, in->layers, blob_of(in, layer));
        const ct_node *role = CT_GET(CT_GET(layer, "annotations"), LAYER_ROLE);
        if (ct_str_is(ct_node_string(role), "base"))
            in->base = blob_of(in, layer);
    }
}

/* This format has no annotations, so Crossplane keeps them as labels `ROLE:DIGEST`. */
static void list_saved_image(image *in) {
    const ct_node *manifest = ct_node_at(read_json(in, "manifest.json"), 0);
    const ct_node *config =
        read_json(in, ct_arena_copy(&in->arena, ct_node_string(CT_GET(manifest, "Config"))));
    const ct_node *labels = CT_GET(CT_GET(config, "config"), "Labels");
    const ct_node *layer = NULL;
    CT_EACH(layer, CT_GET(manifest, "Layers")) {
        const char *name = ct_arena_copy(&in->arena, ct_node_string(layer));
        CT_PUSH(&in->arena, in->layers, name);
        ct_str file = ct_str_of(ct_path_name(name));
        ct_str digest = ct_str_cut(&file, '.');
        const char *label = ct_arena_printf(&in->arena, LAYER_ROLE ":sha256:%.*s", CT_FMT(digest));
        if (ct_str_is(ct_node_string(ct_node_get(labels, ct_str_of(label))), "base"))
            in->base = name;
    }
}

bool ct_image_is(ct_tar_members members) {
    image in = {.members = members};
    bool is = read_file(&in, "oci-layout").ptr ||
              CT_GET(ct_node_at(read_json(&in, "manifest.json"), 0), "Layers");
    ct_arena_free(&in.arena);
    return is;
}

/* The topmost layer that has package.yaml, or that deletes it, decides. */
static const char *find_package(image *in, ct_archives *archives, ct_tar_members *found,
                                ct_str *layer) {
    static const char *const names[] = {"package.yaml", ".wh.package.yaml", NULL};
    if (in->layers.len > MOST_LAYERS)
        return "it passes the limit of 256 layers";
    for (size_t i = in->layers.len; i-- > 0 && !found->len;) {
        const char *name = in->layers.at[i];
        if (in->base && strcmp(name, in->base) != 0)
            continue;
        *layer = read_file(in, name);
        const char *error =
            layer->ptr ? ct_tar_read(&archives->arena, *layer, names, &archives->usage, found)
                       : "it is missing";
        if (error)
            return ct_arena_printf(&archives->arena, "in its layer `%s`: %s", name, error);
    }
    bool is_there = found->len == 1 && found->at[0].type == CT_TAR_FILE &&
                    strcmp(found->at[0].name, names[0]) == 0;
    return is_there ? NULL : "it is an image without the package.yaml of a Crossplane package";
}

bool ct_image_open(ct_archives *archives, ct_archive *archive, const char *folder) {
    image in = {.members = archive->members, .folder = folder};
    if (read_file(&in, "oci-layout").ptr)
        list_layout(&in);
    else
        list_saved_image(&in);
    ct_str layer = {0};
    archive->kind = CT_ARCHIVE_IMAGE;
    archive->members = (ct_tar_members){0};
    archive->error = find_package(&in, archives, &archive->members, &layer);
    bool borrows = !archive->error && !ct_gzip_starts(layer);
    if (borrows && folder)
        ct_arena_adopt(&archives->arena, &in.arena);
    ct_arena_free(&in.arena);
    return borrows;
}
