#include "rewrite/olm_upgrade.h"

#include "base/buf.h"
#include "base/table.h"
#include "schema/keyword.h"

/* The first four are CT_DESCRIPTION, CT_TITLE, CT_EXAMPLE and CT_EXTERNAL_DOCS. */
enum { STUB = CT_DOC_KEYWORDS, LOOSENING, COLLAPSE, OTHER, CAUSES, NO_CAUSE = CAUSES };

static const char *const cause_names[CAUSES] = {
    [CT_DESCRIPTION] = "a changed description below `additionalProperties` or a junctor",
    [CT_TITLE] = "a changed `title`",
    [CT_EXAMPLE] = "a changed `example`",
    [CT_EXTERNAL_DOCS] = "changed `externalDocs`",
    [STUB] = "a stubbed version",
    [LOOSENING] = "a loosened field",
    [COLLAPSE] = "a collapsed field",
    [OTHER] = "a rule's edit of a schema"};

static bool is_reached_by_olm(const ct_schema *schema) {
    while (schema->link == CT_LINK_PROPERTY || schema->link == CT_LINK_ITEMS)
        schema = schema->parent;
    return schema->link == CT_LINK_ROOT;
}

/* Each schema of the CRD, by its node. */
static ct_table schemas_of(ct_arena *arena, const ct_crd *crd) {
    ct_table schemas = {0};
    CT_EACH_SCHEMA_OF_CRD(schema, crd) {
        *ct_table_put(&schemas, arena, ct_node_address(&schema->node)) = (void *)schema;
    }
    return schemas;
}

static int cause_of(const ct_table *schemas, const ct_edit *edit) {
    if (edit->class_ == CT_LOOSENING)
        return edit->kind == CT_EDIT_STUB ? STUB : LOOSENING;
    if (edit->kind == CT_EDIT_COLLAPSE)
        return COLLAPSE;
    const ct_schema *owner = NULL;
    for (const ct_node *node = edit->node; node && !owner; node = node->parent)
        owner = ct_table_get(schemas, ct_node_address(&node));
    if (!owner || edit->class_ == CT_LOSSLESS)
        return NO_CAUSE;
    if (!(edit->node->flags & CT_NODE_DOC))
        return OTHER;
    int keyword = ct_keyword_of(edit->node);
    bool passes = ct_keyword_is_omitted(keyword, edit->node) ||
                  (keyword == CT_DESCRIPTION && is_reached_by_olm(owner));
    return passes ? NO_CAUSE : keyword;
}

void ct_olm_upgrade_warn(ct_linter *linter, const ct_crd *crd, const ct_plan *plan) {
    ct_table schemas = schemas_of(linter->scratch, crd);
    bool found[CAUSES] = {0};
    const ct_node *first = NULL;
    for (const ct_edit *edit = plan->edits.at; edit < plan->edits.at + plan->edits.len; edit++) {
        int cause = cause_of(&schemas, edit);
        if (cause == NO_CAUSE)
            continue;
        found[cause] = true;
        first = first && first->entry < edit->node->entry ? first : edit->node;
    }
    if (!first)
        return;
    ct_arena *keep = linter->keep;
    ct_finding *finding = ct_linter_report(
        linter, CT_ID_OLM_UPGRADE, CT_WARNING, crd, first,
        "OLM v1 would refuse to upgrade to %.*s as it is rewritten", CT_FMT(crd->name));
    ct_buf causes = {0};
    for (size_t i = 0; i < CAUSES; i++)
        if (found[i])
            ct_buf_printf(&causes, "%s%s", causes.len ? "; " : "its upgrade check refuses ",
                          cause_names[i]);
    CT_PUSH(keep, finding->details, ct_buf_finish(&causes, keep).ptr);
    ct_finding_detail(
        keep, finding,
        "a first installation is not affected, nor is an upgrade from a bundle that was "
        "rewritten in the same way, nor OLM v0");
}
