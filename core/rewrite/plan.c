#include "rewrite/plan.h"

#include "base/table.h"
#include "crd/no_op.h"
#include "rewrite/actions.h"
#include "rewrite/branches.h"
#include "rewrite/loosenings.h"
#include "rewrite/price.h"

void ct_plan_refuse(ct_plan *plan, const ct_crd *crd, const ct_node *node, const char *why) {
    *plan = (ct_plan){
        .equal_schemas = crd->equal_schemas, .cost = *crd->cost, .refusal = why, .refused = node};
}

/* Records that an edit of `node` is held back. */
static void hold(ct_plan *plan, ct_arena *arena, const ct_node *node, const char *reason) {
    for (size_t i = 0; i < plan->held.len; i++) {
        if (strcmp(plan->held.at[i].reason, reason) == 0) {
            plan->held.at[i].count++;
            return;
        }
    }
    CT_PUSH(arena, plan->held, (ct_skipped_edits){node, reason, 1});
}

static bool is_within(const ct_node *node, const ct_node *top) {
    while (node && node->parent != top)
        node = node->parent;
    return node != NULL;
}

static bool is_in_schema(const ct_crd *crd, const ct_node *node) {
    CT_EACH_VERSION(version, crd) {
        if (version->schema && is_within(node, version->schema->node))
            return true;
    }
    return false;
}

/* What the edit does that its class does not allow, or NULL. */
static const char *class_violation(const ct_crd *crd, const ct_edit *edit) {
    const ct_node *node = edit->node;
    bool is_doc = node->flags & CT_NODE_DOC;
    if (edit->class_ > CT_LOOSENING)
        return "an edit of a class that is not known";
    if (!is_doc && !is_within(node, crd->node))
        return "an edit outside the CRD";
    bool is_no_op =
        edit->replacement ? ct_node_equal(node, edit->replacement) : node->flags & CT_NODE_NO_OP;
    if (edit->class_ == CT_LOOSENING) /* ct_loosenings_objection() judges what it leaves */
        return ct_edit_loosens(edit) || is_in_schema(crd, node)
                   ? NULL
                   : "an edit that exceeds its class: it is called loosening, but lies outside the schemas";
    if (edit->class_ == CT_BEHAVIOUR || is_no_op)
        return NULL;
    if (edit->class_ == CT_LOSSLESS)
        return "an edit that exceeds its class: it is called lossless, but changes what is stored";
    bool stays_doc =
        !edit->replacement || (node->type == CT_STRING && edit->replacement->type == CT_STRING);
    return is_doc && stays_doc
               ? NULL
               : "an edit that exceeds its class: it is called docs, but changes more than documentation";
}

/* Takes the proposed edits into the plan, but for those of documentation that the user keeps. */
static void admit(ct_plan *plan, ct_arena *arena, const ct_crd *crd, ct_edits proposed) {
    plan->edits.at = ct_arena_take(arena, proposed.len * sizeof(ct_edit));
    plan->edits.cap = proposed.len;
    bool knows_no_ops = false;
    for (size_t i = 0; i < proposed.len; i++) {
        const ct_edit *edit = &proposed.at[i];
        if (edit->class_ == CT_LOSSLESS && !knows_no_ops) {
            ct_crd_find_no_ops(arena, crd);
            knows_no_ops = true;
        }
        const char *problem = class_violation(crd, edit);
        if (problem) {
            ct_plan_refuse(plan, crd, edit->node,
                           ct_arena_printf(arena, "%s proposed %s", edit->origin, problem));
            return;
        }
        if (!(edit->node->flags & CT_NODE_KEPT))
            plan->edits.at[plan->edits.len++] = *edit;
    }
}

static const char *loosening_refusal(ct_arena *arena, const ct_edit *edit, const char *why) {
    const ct_schema *schema = edit->schema;
    if (edit->kind == CT_EDIT_STUB)
        return ct_arena_printf(arena, "version %.*s cannot be stubbed: %s",
                               CT_FMT(schema->version->name), why);
    return ct_arena_printf(arena, "`%s` of %.*s cannot be loosened: %s",
                           ct_schema_field_name(arena, schema), CT_FMT(schema->version->name), why);
}

static void expand_loosenings(ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    const ct_edit *refused = NULL;
    const char *obstacle = ct_loosenings_expand(tree, crd, &plan->edits, &refused);
    if (obstacle)
        ct_plan_refuse(plan, crd, refused->node, loosening_refusal(tree->arena, refused, obstacle));
}

/* Two rules may propose an edit of the same node. */
static bool is_first_for(ct_table *seen, ct_arena *arena, const ct_edit *edit) {
    return ct_table_add(seen, arena, CT_BYTES(edit->node));
}

static void drop_covered_edits(ct_plan *plan, ct_tree *tree) {
    bool nested = false;
    for (size_t i = 0; i < plan->edits.len; i++)
        nested |= !(plan->edits.at[i].node->flags & CT_NODE_DOC);
    if (!nested && !tree->is_template)
        return;
    ct_marks marks = ct_marks_set(tree, plan->edits);
    ct_edits left = {0};
    ct_table seen = {0};
    for (size_t i = 0; i < plan->edits.len; i++) {
        const ct_edit *edit = &plan->edits.at[i];
        if (ct_marks_overridden(edit->node) ||
            (edit->replacement && edit->node->mark != CT_MARK_REPLACED + i))
            continue;
        if (edit->class_ != CT_BEHAVIOUR || is_first_for(&seen, tree->arena, edit))
            CT_PUSH(tree->arena, left, *edit);
    }
    ct_marks_clear(&marks);
    plan->edits = left;
}

/* The parts of a loosening follow each other, and go or stay as one. Gives how many edits from
 * `first` on belong together, and in `*obstacle` the first of theirs. */
static size_t run_of(ct_edits edits, size_t first, const char **obstacles, const char **obstacle) {
    size_t past = first;
    for (*obstacle = NULL;
         past < edits.len &&
         (past == first || (ct_edit_loosens(&edits.at[first]) && ct_edit_loosens(&edits.at[past]) &&
                            edits.at[past].schema == edits.at[first].schema));
         past++)
        *obstacle = *obstacle ? *obstacle : obstacles[past];
    return past - first;
}

/* Holds back the edits that Helm could render wrongly, or refuses the plan if one of them must be
 * made. It must run again whenever edits are taken out, as the others may rely on them. */
static void respect_actions(ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    if (!tree->is_template)
        return;
    const char **obstacles = ct_actions_obstacles(tree, plan->edits, crd->node == tree->root);
    size_t left = 0;
    bool takes_more = false; /* than those that have an obstacle */
    for (size_t i = 0, count = 0; i < plan->edits.len; i += count) {
        ct_edit edit = plan->edits.at[i];
        const char *obstacle = NULL;
        count = run_of(plan->edits, i, obstacles, &obstacle);
        if (!obstacle) {
            memmove(plan->edits.at + left, plan->edits.at + i, count * sizeof edit);
            left += count;
        } else if (edit.kind == CT_EDIT_LOOSEN_IF_ALLOWED ||
                   (edit.class_ != CT_BEHAVIOUR && edit.class_ != CT_LOOSENING)) {
            hold(plan, tree->arena, edit.schema ? edit.schema->node : edit.node, obstacle);
            takes_more |= count > 1;
        } else {
            obstacle = ct_arena_printf(tree->arena,
                                       "this part of the template cannot be edited: %s", obstacle);
            ct_plan_refuse(plan, crd, edit.schema ? edit.schema->node : edit.node,
                           edit.schema && ct_edit_loosens(&edit)
                               ? loosening_refusal(tree->arena, &edit, obstacle)
                               : obstacle);
            return;
        }
    }
    plan->edits.len = left;
    if (takes_more)
        respect_actions(plan, tree, crd);
}

uint64_t ct_twin_key(const ct_crd *crd, const ct_node *node) {
    const ct_node *versions = CT_GET(crd->spec, "versions");
    uint64_t key = 0;
    for (; node->parent && node->parent != versions; node = node->parent) {
        size_t index = node->parent->type == CT_SEQ ? ct_node_position(node) : 0;
        key = ct_hash_mix(key, ct_str_hash(ct_node_key(node)) + index);
    }
    return key;
}

/* etcd stores equal schemas once, so a change to only some of them would make the CRD bigger. */
static void keep_schemas_equal(ct_plan *plan, ct_arena *arena, const ct_crd *crd) {
    ct_table twins = {0};
    ct_edits edits = plan->edits;

    int64_t **counts = CT_NEW_ARRAY(arena, int64_t *, edits.len);
    ct_table seen = {0};
    for (size_t i = 0; i < edits.len; i++) {
        uint64_t key = ct_twin_key(crd, edits.at[i].node) + ct_node_hash(edits.at[i].replacement);
        counts[i] = CT_ENTRY(&twins, arena, CT_BYTES(key), int64_t);
        *counts[i] += is_first_for(&seen, arena, &edits.at[i]);
    }
    plan->edits = (ct_edits){0};
    for (size_t i = 0; i < edits.len; i++) {
        if (edits.at[i].class_ == CT_LOSSLESS || *counts[i] >= crd->cost->versions ||
            ct_branches_hide(edits.at[i].node))
            CT_PUSH(arena, plan->edits, edits.at[i]);
        else
            hold(
                plan, arena, edits.at[i].node,
                "etcd stores the versions' equal schemas once, and changing only some would make it store each");
    }
}

/* A node of documentation in the schemas of `branch` that the plan changes, or NULL. */
static const ct_node *changed_doc(const ct_plan *plan, ct_tree *tree, const ct_crd *branch) {
    ct_marks marks = ct_marks_set(tree, plan->edits);
    const ct_node *found = NULL;
    CT_EACH_VERSION(version, branch) {
        CT_EACH_SCHEMA(schema, version) {
            for (int i = 0; i < CT_DOC_KEYWORDS && !found; i++)
                if (!ct_node_is_empty(schema->docs[i]) && schema->docs[i]->mark >= CT_MARK_REMOVED)
                    found = schema->docs[i];
        }
    }
    ct_marks_clear(&marks);
    return found;
}

/* `branch` is `crd`, or that as another branch has it, and `after` is what the plan leaves of it.
 */
static void keep_schemas_unequal(ct_plan *plan, ct_tree *tree, const ct_crd *crd,
                                 const ct_crd *branch, const ct_crd *after) {
    if (branch->equal_schemas || !after->equal_schemas || !ct_crd_schemas_must_differ(after))
        return;
    const ct_node *node = changed_doc(plan, tree, branch);
    if (!node)
        return;
    CT_FILTER(plan->edits, i, plan->edits.at[i].node != node);
    hold(
        plan, tree->arena, node,
        after->legacy
            ? "without it all versions' schemas would be equal, which v1beta1 rejects"
            : "without it all versions' schemas would be equal while their selectableFields are not, which the API server rejects");
    respect_actions(plan, tree, crd);
    ct_plan_price(plan, tree, crd);
}

/* Rules see a CRD's largest branch, so a plan that is all theirs leaves the others as they are. */
static bool is_made_by_rules(const ct_plan *plan) {
    for (size_t i = 0; i < plan->edits.len; i++)
        if (!plan->edits.at[i].origin || ct_edit_loosens(&plan->edits.at[i]))
            return false;
    return true;
}

static void respect_branches(ct_plan *plan, ct_tree *tree, const ct_crd *crd) {
    ct_other_branches others = ct_branches_find(tree->arena, crd);
    for (size_t i = 0; i < others.crds.len; i++) {
        const ct_crd *branch = others.crds.at[i];
        const ct_node *after = ct_edits_intended(tree, plan->edits, branch->node);
        keep_schemas_unequal(plan, tree, crd, branch,
                             ct_crd_build(tree->arena, after, branch->legacy));
    }
    /* The largest entries may be of a branch for v1beta1, whichever `apiVersion` the tree has. */
    if (others.crds.len && others.crds.at[0]->legacy && !crd->legacy)
        keep_schemas_unequal(plan, tree, crd, crd,
                             ct_crd_build(tree->arena, ct_plan_after(plan, tree, crd)->node, true));
    if (others.unseen)
        hold(plan, tree->arena, others.unseen, "too many branches of the template repeat a key");
    if (others.schemas.len && is_made_by_rules(plan))
        hold(plan, tree->arena, others.schemas.at[0]->node,
             "rules edit only the largest of the branches that repeat a key");
}

ct_plan ct_plan_make(ct_tree *tree, const ct_crd *crd, ct_edits proposed) {
    ct_plan plan = {0};
    admit(&plan, tree->arena, crd, proposed);
    expand_loosenings(&plan, tree, crd);
    if (plan.refusal)
        return plan;
    drop_covered_edits(&plan, tree);
    respect_actions(&plan, tree, crd);
    if (plan.refusal)
        return plan;
    for (size_t i = 0; i < plan.edits.len; i++) {
        plan.changes_behaviour |= plan.edits.at[i].class_ == CT_BEHAVIOUR;
        plan.changes_schemas |= plan.edits.at[i].class_ >= CT_BEHAVIOUR;
    }
    ct_plan_price(&plan, tree, crd);
    if (crd->equal_schemas && !plan.equal_schemas && !plan.changes_behaviour) {
        keep_schemas_equal(&plan, tree->arena, crd);
        respect_actions(&plan, tree, crd);
        ct_plan_price(&plan, tree, crd);
    }
    if (plan.equal_schemas)
        keep_schemas_unequal(&plan, tree, crd, crd, ct_plan_after(&plan, tree, crd));
    if (plan.edits.len)
        respect_branches(&plan, tree, crd);
    return plan;
}
