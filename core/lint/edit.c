#include "lint/edit.h"

#include "loosen/collapse.h"
#include "manifest/build.h"
#include "manifest/read.h"

ct_edit ct_edit_set_text(ct_arena *arena, const ct_node *node, ct_str text, ct_class class_) {
    text.ptr = ct_arena_copy(arena, text);
    const ct_node *string = ct_build_scalar(arena, (ct_str){0}, CT_STRING, text);
    return (ct_edit){
        .kind = CT_EDIT_REPLACE, .node = node, .replacement = string, .class_ = class_};
}

bool ct_edit_replace(ct_arena *arena, ct_edit *edit, ct_str json) {
    json.ptr = ct_arena_copy(arena, json);
    const ct_tree *tree = ct_tree_read(arena, json, CT_SYNTAX_JSON);
    edit->kind = CT_EDIT_REPLACE;
    edit->replacement = tree->root;
    return !tree->error;
}

ct_edit ct_edit_collapse(ct_arena *arena, const ct_schema *schema) {
    return (ct_edit){.node = schema->node,
                     .replacement = ct_open_schema_of(arena, schema->node),
                     .schema = schema,
                     .kind = CT_EDIT_COLLAPSE,
                     .class_ = CT_BEHAVIOUR};
}

ct_edit ct_edit_loosen(ct_edit_kind kind, const ct_schema *schema, const char *origin) {
    return (ct_edit){.kind = kind,
                     .node = schema->node,
                     .schema = schema,
                     .origin = origin,
                     .class_ = CT_LOOSENING};
}
