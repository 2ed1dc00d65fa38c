#include "package/kustomize_files.h"

#include "manifest/source.h"

enum { MOST_NESTING = 100 };

/* A file or a folder. */
typedef struct location {
    const char *path, *real;
    const ct_packed *packed;
} location;

typedef struct walker {
    ct_kustomized *k;
    ct_arena *arena;
    ct_table done;       /* each file that has been read, and as what */
    const char *working; /* the real path of the working folder, if paths are shown from there */
    int depth;
    bool reads_bases;
} walker;

/* How a document is read. */
typedef struct reading {
    location folder; /* of the kustomization in which its paths start */
    /* The folder of the kustomization that takes it for plugins; NULL for an ordinary one. */
    const location *user;
    bool is_plugin; /* it is the configuration of one, and no kustomization */
    const char *file;
    const ct_place *holder; /* the place of the string that it stands in, or NULL */
} reading;

/* No entry is quoted, since a URL may hold a token. */
static void refuse(const walker *w, ct_place place, const char *what) {
    if (!w->k->files.error.what)
        w->k->files.error = (ct_unseen){place, what};
}

static void cannot_read(const walker *w, ct_place place) {
    w->k->unreadable = w->k->unreadable.file ? w->k->unreadable : place;
    refuse(w, place, "crdtrim cannot read this, and so cannot tell what it loads");
}

/* That takes a system call for each segment, and a base is read again for each of its overlays. */
static const char *real_path_of(const walker *w, const char *path) {
    ct_archives *archives = w->k->files.archives;
    const char **real =
        CT_ENTRY(&archives->real_paths, &archives->arena, ct_str_of(path), const char *);
    if (!*real && ct_file_exists(path))
        *real = ct_path_real(&archives->arena, path);
    return *real;
}

/* kustomize takes `..` off a path before it follows any link. `real` is NULL if nothing is there.
 */
static location locate(const walker *w, location folder, const char *name) {
    ct_arena *arena = w->arena;
    if (folder.packed) {
        const ct_archive *archive = folder.packed->archive;
        const char *below = ct_or_empty(ct_path_below(folder.real, archive->top.real));
        const char *inside = ct_path_below(
            ct_path_absolute(arena, ct_arena_printf(arena, "/:/%s/%s", below, name)), "/:");
        const ct_packed *packed =
            inside && *name != '/' ? ct_archive_find(archive, ct_str_of(inside)) : NULL;
        return packed ? (location){ct_path_join(arena, archive->path, inside), packed->real, packed}
                      : (location){0};
    }
    const char *real = real_path_of(
        w, ct_path_absolute(arena, *name == '/' ? name : ct_path_join(arena, folder.real, name)));
    return (location){real && w->working ? ct_path_from(arena, w->working, real) : real, real,
                      NULL};
}

static bool is_folder(location at) {
    return at.packed ? ct_packed_is_folder(at.packed) : ct_file_is_folder(at.real);
}

/* Never a pipe or a device, which could keep the run waiting. */
static bool is_file(location at) {
    return at.real && (at.packed ? !is_folder(at) : ct_file_size(at.real) >= 0);
}

static ct_member add_member(const walker *w, location at, unsigned kind) {
    ct_kustomized *k = w->k;
    size_t known = k->by_real.len;
    size_t *index = CT_ENTRY(&k->by_real, w->arena, ct_str_of(at.real), size_t);
    if (k->by_real.len > known) {
        *index = k->files.members.len;
        CT_PUSH(w->arena, k->files.members,
                (ct_member){.path = at.path, .real_path = at.real, .packed = at.packed});
    }
    k->files.members.at[*index].kinds |= kind;
    return k->files.members.at[*index];
}

/* Go takes the long s and the Kelvin sign in a key for `s` and `k`. */
static bool has_disguised_key(const ct_node *node) {
    bool has = ct_str_any(ct_node_key(node), ct_str_has, CT_WORDS("\xc5\xbf", "\xe2\x84\xaa"));
    for (size_t i = 0; !has && i < ct_node_count(node); i++)
        has = has_disguised_key(node->kids[i]);
    return has;
}

static bool is_harmless_plugin(const ct_tree *tree) {
    static const char *const kinds[] = {"AnnotationsTransformer",  "ConfigMapGenerator",
                                        "HashTransformer",         "IAMPolicyGenerator",
                                        "ImageTagTransformer",     "LabelTransformer",
                                        "NamespaceTransformer",    "PatchJson6902Transformer",
                                        "PatchTransformer",        "PatchStrategicMergeTransformer",
                                        "PrefixSuffixTransformer", "PrefixTransformer",
                                        "ReplacementTransformer",  "ReplicaCountTransformer",
                                        "SecretGenerator",         "SuffixTransformer",
                                        "ValueAddTransformer",     NULL};
    const ct_node *metadata = CT_GET(tree->root, "metadata");
    const ct_node *annotation = NULL;
    CT_EACH(annotation, CT_GET(metadata, "annotations")) {
        if (ct_str_any(ct_node_key(annotation), ct_str_ends, CT_WORDS("/function", "/container")))
            return false;
    }
    return !tree->irregular && CT_GET(metadata, "name") && !CT_GET(metadata, "configFn") &&
           ct_str_is(ct_node_string(CT_GET(tree->root, "apiVersion")), "builtin") &&
           ct_str_among(ct_node_string(CT_GET(tree->root, "kind")), kinds);
}

static void read_text(walker *w, reading r, ct_str text);
static bool read_folder(walker *w, location folder, const location *user);

static void read_file(walker *w, reading r, ct_member member) {
    ct_str key = ct_str_printf(w->arena, "%s\n%s\n%s\n%d", member.real_path, r.folder.real,
                               r.user ? r.user->real : "", r.is_plugin);
    r.file = member.path;
    if (ct_table_add(&w->done, w->arena, key))
        read_text(w, r, ct_kustomized_text(w->arena, &member));
}

static void add_entry(const walker *w, ct_kustomize_entry entry, location at) {
    if (entry.listed.kind & (CT_LISTS_PATCH | CT_LISTS_REPLACEMENT | CT_LISTS_FIELD_SPECS) &&
        is_file(at)) {
        entry.text =
            ct_kustomized_text(w->arena, &(ct_member){.real_path = at.real, .packed = at.packed});
        entry.start = (ct_place){at.path, 1, 1};
    }
    entry.real = at.real;
    CT_PUSH(w->arena, w->k->entries, entry);
}

static void follow(walker *w, reading r, ct_kustomize_entry entry) {
    ct_listed listed = entry.listed;
    ct_place place = entry.place;
    static const char remote[] = "this entry is remote, and crdtrim opens no connection";
    const location *user = listed.kind & CT_LISTS_PLUGIN ? &r.folder : r.user;
    /* kustomize takes a text that it cannot read as a manifest for a path. */
    ct_str name = listed.text == listed.node ? ct_node_text(listed.text) : listed.path;
    ct_str rest = name;
    bool is_remote = ct_is_remote_base(listed.text ? ct_str_cut(&rest, ' ') : name);
    location at = name.len && !is_remote && !memchr(name.ptr, '\0', name.len)
                      ? locate(w, r.folder, ct_arena_copy(w->arena, name))
                      : (location){0};
    add_entry(w, entry, at);
    if (is_remote) {
        refuse(w, place, remote);
    } else if (listed.kind == CT_LISTS_CHART) {
        refuse(w, place, "this entry has kustomize run Helm, which may fetch a chart");
    } else if (listed.kind == CT_LISTS_UNKNOWN) {
        refuse(w, place, "crdtrim does not know this key, and cannot tell what it loads");
    } else if (is_file(at)) {
        ct_member member = add_member(w, at, user ? CT_LISTS_TRANSFORMER : listed.kind);
        if (user)
            read_file(w, (reading){*user, .is_plugin = true}, member);
    } else if (at.real && is_folder(at) && listed.kind & (CT_LISTS_PART | CT_LISTS_PLUGIN)) {
        if ((user || w->reads_bases) && !read_folder(w, at, user))
            refuse(w, place, "this entry names a folder without a kustomization");
    } else if (listed.path.len) {
        refuse(w, place, "this entry names no file that is at hand, and so may be remote");
    }
    if (listed.text && listed.kind & CT_LISTS_PLUGIN)
        read_text(w, (reading){r.folder, NULL, true, r.file, &place}, ct_node_text(listed.text));
}

static void read_document(walker *w, reading r, const ct_chunk *chunk) {
    const ct_tree *tree = ct_tree_read(w->arena, ct_str_copy(w->arena, chunk->text), chunk->syntax);
    ct_locator locator = ct_chunk_locator(chunk);
    const ct_node *root = tree->error ? NULL : tree->root;
    ct_place start =
        r.holder ? *r.holder : ct_locate(&locator, r.file, root ? root->start : tree->error_offset);
    if (tree->error || has_disguised_key(root))
        cannot_read(w, start);
    else if (r.is_plugin && ct_node_type(root) != CT_NULL && !is_harmless_plugin(tree))
        refuse(w, start, "this is a plugin that may run a program, and crdtrim runs none");
    /* Anything else could rewrite the plugins' configurations after they have been read here. */
    const ct_node *entry = NULL;
    CT_EACH(entry, r.user ? root : NULL) {
        if (!ct_str_among(ct_node_key(entry), CT_WORDS("apiVersion", "kind", "resources")))
            refuse(
                w, ct_locate(&locator, r.file, entry->entry),
                "this changes the configuration of a plugin, so crdtrim cannot tell what that loads");
    }
    w->k->is_component |= w->depth == 1 && !r.is_plugin && ct_kustomization_is_component(root);
    ct_listing all = r.is_plugin ? ct_kustomize_plugin_list(w->arena, root)
                                 : ct_kustomization_list(w->arena, root);
    for (size_t i = 0; i < all.len; i++) {
        const ct_node *text = all.at[i].text;
        ct_kustomize_entry one = {all.at[i], start, .by = r.folder.real, .text = ct_node_text(text),
                                  .start = start};
        if (!r.holder)
            one.place = ct_locate(&locator, r.file, all.at[i].node->entry);
        if (!r.holder && text) {
            one.start = ct_locate(&locator, r.file, text->start);
            one.start.line += ct_node_is_block_scalar(text);
        }
        if (one.listed.kind == CT_LISTS_CONFIGURATION)
            one.text = tree->source;
        follow(w, r, one);
    }
}

static void read_text(walker *w, reading r, ct_str text) {
    ct_source source;
    bool opened = ct_source_open_bytes(&source, text, false);
    for (ct_chunk chunk; opened && ct_source_next(&source, &chunk);)
        read_document(w, r, &chunk);
    if (source.error || !text.len)
        cannot_read(w, r.holder ? *r.holder : (ct_place){.file = r.file});
    ct_source_close(&source);
}

/* False if it has no kustomization. */
static bool read_folder(walker *w, location folder, const location *user) {
    bool found = false;
    w->depth++;
    for (const char *const *name = ct_kustomization_names; *name; name++) {
        location at = locate(w, folder, *name);
        if (!is_file(at))
            continue;
        found = true;
        ct_member member = add_member(w, at, CT_IS_KUSTOMIZATION);
        if (w->depth > MOST_NESTING)
            refuse(w, (ct_place){.file = at.path}, "it lies deeper than the limit of 100 bases");
        else
            read_file(w, (reading){folder, .user = user}, member);
    }
    w->depth--;
    return found;
}

static ct_kustomized *read_top(ct_archives *archives, ct_arena *arena, location folder,
                               bool reads_bases) {
    folder.packed = ct_archives_find(archives, ct_arena_printf(arena, "%s/", folder.path));
    folder.real = folder.packed ? folder.packed->real : folder.real;
    ct_kustomized *k = CT_NEW(arena, ct_kustomized);
    k->real = folder.real;
    k->files = (ct_package_files){
        .arena = arena, .archives = archives, .folder = folder.path, .place.file = folder.path};
    walker w = {k, arena, .working = *folder.path == '/' ? NULL : ct_path_real(arena, "."),
                .reads_bases = reads_bases};
    if (read_folder(&w, folder, NULL))
        k->files.place.file = k->files.members.at[0].path;
    else
        cannot_read(&w, k->files.place);
    return k;
}

ct_kustomized *ct_kustomized_read(ct_archives *archives, ct_arena *arena, const char *folder,
                                  const char *real) {
    return read_top(archives, arena, (location){folder, real, NULL}, true);
}

ct_kustomized *ct_kustomized_read_own(ct_archives *archives, ct_arena *arena, const char *folder,
                                      const char *real) {
    return read_top(archives, arena, (location){folder, real, NULL}, false);
}

const ct_member *ct_kustomized_member(const ct_kustomized *k, const char *real) {
    const size_t *index = real ? ct_table_get(&k->by_real, ct_str_of(real)) : NULL;
    return index ? &k->files.members.at[*index] : NULL;
}

ct_str ct_kustomized_text(ct_arena *arena, const ct_member *member) {
    return ct_source_whole(arena, member->real_path,
                           member->packed ? &member->packed->member->bytes : NULL);
}
