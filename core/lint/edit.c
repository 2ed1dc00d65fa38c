#include "lint/edit.h"

#include "loosen/collapse.h"
#include "manifest/read.h"

ct_edit ct_edit_set_text(ct_arena *arena, const ct_node *node, ct_str text, ct_class class_) {
    ct_node *string = CT_NEW(arena, ct_node);
    string->type = CT_STRING;
    ct_node_set_text(string, (ct_str){ct_arena_copy(arena, text), text.len});
    return (ct_edit){.node = node, .replacement = string, .class_ = class_};
}

bool ct_edit_replace(ct_arena *arena, ct_edit *edit, ct_str json) {
    json.ptr = ct_arena_copy(arena, json);
    const ct_tree *tree = ct_tree_read(arena, json, CT_SYNTAX_JSON);
    edit->replacement = tree->root;
    return !tree->error;
}

ct_edit ct_edit_collapse(ct_arena *arena, const ct_schema *schema) {
    return (ct_edit){.node = schema->node,
                     .replacement = ct_open_schema_of(arena, schema->node),
                     .collapsed = schema,
                     .class_ = CT_BEHAVIOUR};
}

ct_edit ct_edit_loosen(const ct_schema *schema, const char *origin, bool is_optional) {
    return (ct_edit){.node = schema->node,
                     .loosened = schema,
                     .origin = origin,
                     .class_ = CT_LOOSENING,
                     .is_optional = is_optional};
}

ct_edit ct_edit_stub(const ct_version *version, const char *origin) {
    ct_edit edit = ct_edit_loosen(version->schema, origin, false);
    edit.is_stub = true;
    return edit;
}
