#include "rewrite/reshape.h"

#include "loosen/collapse.h"
#include "loosen/stub.h"
#include "rewrite/safety.h"
#include "usage/blind_spots.h"

void ct_propose_stubs(ct_arena *arena, const ct_crd *crd, ct_edits *edits) {
    CT_EACH_VERSION(version, crd) {
        if (ct_stub_verdict_of(arena, version) == CT_STUB_WORTHWHILE)
            CT_PUSH(arena, *edits,
                    ct_edit_loosen(CT_EDIT_STUB, version->schema, "--stub-unserved"));
    }
}

static bool names_version(const ct_field *name, const ct_version *version) {
    const ct_crd *crd = version->crd;
    if (!ct_field_fits_crd(name, crd->name))
        return false;
    if (!name->any_one)
        return ct_str_equal(name->segments.at[0], version->name);
    /* One that only --saved knows to be stored is named, so that the refusal tells of it. */
    if (ct_node_has_item(CT_GET(CT_GET(crd->node, "status"), "storedVersions"), version->name))
        return false;
    /* A patch does not say which version is stored, and v1beta1's one schema hangs from any. */
    return !version->storage && !crd->fragment && !crd->shared_schema;
}

void ct_propose_drop(ct_arena *arena, const ct_version *version, const ct_fields *names,
                     ct_edits *edits) {
    bool drops = false;
    for (size_t i = 0; i < names->len; i++)
        if (names_version(names->at[i], version))
            names->at[i]->matched = drops = true;
    if (drops)
        CT_PUSH(
            arena, *edits,
            (ct_edit){.node = version->node, .origin = "--drop-version", .class_ = CT_BEHAVIOUR});
}

static bool is_unused(ct_arena *arena, const ct_version *version, ct_protected protect) {
    return !ct_version_drop_obstacle(protect.usage, arena, version) &&
           !(version->schema && ct_fields_cover(protect.keep, version->schema));
}

bool ct_propose_unused_versions(ct_arena *arena, const ct_crd *crd, ct_protected protect,
                                ct_edits *edits) {
    if (crd->fragment || crd->shared_schema || !crd->versions || !crd->versions->next)
        return false;
    if (ct_usage_find_blind(protect.usage, ct_use_question_about(crd, CT_USE_OF_VERSIONS)))
        return true;
    const ct_version *preferred = ct_crd_preferred_version(crd);
    bool keeps_served = false;
    CT_EACH_VERSION(version, crd) {
        keeps_served |= version->served && !is_unused(arena, version, protect);
    }
    CT_EACH_VERSION(version, crd) {
        if ((keeps_served || version != preferred) && is_unused(arena, version, protect))
            CT_PUSH(arena, *edits,
                    (ct_edit){.node = version->node,
                              .origin = "unused-versions",
                              .class_ = CT_BEHAVIOUR});
    }
    return false;
}

static bool has_wildcard(const ct_field *field) {
    return field->any_one || field->any_many;
}

static bool is_named(const ct_schema *schema, ct_field *field) {
    bool has_name = schema->link == CT_LINK_PROPERTY || schema->link == CT_LINK_ROOT;
    return has_name && !schema->in_junctor && ct_field_reach(field, schema) == CT_AT_FIELD;
}

void ct_propose_collapses(ct_arena *arena, const ct_version *version, const ct_fields *fields,
                          ct_edits *edits) {
    for (size_t i = 0; i < fields->len; i++) {
        CT_EACH_SCHEMA(schema, version) {
            if (!is_named(schema, fields->at[i]))
                continue;
            const ct_schema *target = ct_collapse_target(schema);
            /* A wildcard means the fields that have something to collapse. */
            bool passed_over = has_wildcard(fields->at[i]) && !target->first_child;
            if (!passed_over && !ct_collapse_is_done(target))
                CT_PUSH(arena, *edits, ct_edit_collapse(arena, target));
        }
    }
}

/* Where the user keeps something inside the field, what is around that is loosened. */
static void propose_loosening(const ct_loosenable *loosenable, const ct_schema *schema,
                              const ct_field *field, ct_edits *edits) {
    /* A wildcard means the fields that have something to loosen. */
    if (has_wildcard(field) || loosenable->holds_protected[ct_schema_index(schema)])
        ct_loosenable_propose(loosenable, schema, "--loosen", edits);
    else
        CT_PUSH(loosenable->tree->arena, *edits,
                ct_edit_loosen(CT_EDIT_LOOSEN, schema, "--loosen"));
}

const ct_schema *ct_propose_loosenings(const ct_tree *tree, const ct_version *version,
                                       const ct_fields *fields, const ct_fields *keep,
                                       ct_edits *edits) {
    ct_loosenable loosenable = {0};
    const ct_schema *kept = NULL;
    for (size_t i = 0; i < fields->len; i++) {
        CT_EACH_SCHEMA(schema, version) {
            if (!is_named(schema, fields->at[i]))
                continue;
            if (!loosenable.tree)
                loosenable = ct_loosenable_find(tree, version, (ct_protected){.keep = keep});
            size_t before = edits->len;
            propose_loosening(&loosenable, schema, fields->at[i], edits);
            if (edits->len == before && !has_wildcard(fields->at[i]))
                kept = schema;
        }
    }
    return kept;
}
