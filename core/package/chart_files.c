#include "package/chart_files.h"

#include "manifest/read.h"
#include "manifest/tokens.h"
#include "package/values.h"
#include "regexp/regexp.h"

ct_chart_file ct_chart_file_read(ct_arena *arena, const char *path, ct_str text) {
    ct_chart_file file = {.mistake.place.file = path};
    for (ct_str rest = text; rest.len;) {
        ct_str document = ct_take_document(&rest);
        size_t start = (size_t)(document.ptr - text.ptr);
        document.ptr = ct_arena_copy(arena, document);
        const ct_tree *tree = ct_tree_read(arena, document, CT_SYNTAX_YAML);
        bool is_yaml = !tree->error && !tree->actions.len;
        if (is_yaml && ct_node_type(tree->root) == CT_MAP) {
            file.only = file.root ? NULL : tree;
            file.start = start;
            file.root = ct_values_merge(arena, tree->root, file.root);
        } else if (!file.mistake.what && (!is_yaml || ct_node_type(tree->root) != CT_NULL)) {
            size_t offset = tree->actions.len ? tree->actions.at[0].start
                            : tree->error     ? tree->error_offset
                                              : tree->root->start;
            file.mistake = (ct_unseen){ct_place_in(path, text, start + offset),
                                       is_yaml ? "it is not a map" : "it is not valid YAML"};
        }
    }
    return file;
}

/* As the loose reading of Helm's library: up to three numbers, and then any suffix. */
static bool is_version(ct_arena *arena, ct_str text) {
    return ct_regexp_match(arena, CT_STR("^v?\\d+(\\.\\d+){0,2}($|[-+])"), text) == CT_YES;
}

const char *ct_chart_metadata_mistake(ct_arena *arena, const ct_node *metadata) {
    static const char *const lists[] = {"dependencies", "keywords", "maintainers", "sources", NULL};
    static const char *const types[] = {"", "application", "library", NULL};
    for (const char *const *key = lists; *key; key++) {
        ct_type type = ct_node_type(ct_node_get(metadata, ct_str_of(*key)));
        if (type != CT_NULL && type != CT_SEQ)
            return "`dependencies`, `keywords`, `maintainers` and `sources` must be lists";
    }
    if (ct_node_is_empty(CT_GET(metadata, "name")))
        return "it has no `name`";
    if (!is_version(arena, ct_node_text(CT_GET(metadata, "version"))))
        return "its `version` is missing, or is not a version such as 1.2.3";
    if (ct_node_type(CT_GET(metadata, "type")) != CT_NULL &&
        !ct_str_among(ct_node_text(CT_GET(metadata, "type")), types))
        return "its `type` is neither `application` nor `library`";
    return NULL;
}
