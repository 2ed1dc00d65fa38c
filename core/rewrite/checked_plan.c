#include "rewrite/checked_plan.h"

#include "rewrite/actions.h"
#include "rewrite/guard.h"

typedef struct crd_plan {
    const ct_crd *crd;
    ct_plan plan;
} crd_plan;

struct ct_checked_plan {
    ct_tree *tree;
    crd_plan *crds;
    size_t count;
    ct_edits edits;
    ct_strays escapes;
    bool drops_document;
};

/* Escapes leave the tree as it is, and no other edit may touch their actions, so they are planned
 * apart. */
static ct_edits without_escapes(ct_arena *arena, ct_edits all) {
    size_t first = 0;
    while (first < all.len && all.at[first].kind != CT_EDIT_ESCAPE)
        first++;
    if (first == all.len)
        return all;
    ct_edits others = {0};
    for (size_t i = 0; i < all.len; i++)
        if (all.at[i].kind != CT_EDIT_ESCAPE)
            CT_PUSH(arena, others, all.at[i]);
    return others;
}

static void plan_escapes(ct_checked_plan *checked, const ct_request *request, ct_plan *plan) {
    ct_tree *tree = checked->tree;
    const ct_node *crd = request->crd->node;
    ct_skipped_edits held = {.reason = "its braces may be meant as a Helm action"};
    for (size_t i = 0; !plan->refusal && i < request->edits.len; i++) {
        const ct_node *node = request->edits.at[i].node;
        if (request->edits.at[i].kind != CT_EDIT_ESCAPE || node->start < crd->start ||
            node->end > crd->end)
            continue;
        size_t before = checked->escapes.len;
        for (size_t j = 0; j < tree->strays.len; j++)
            if (tree->strays.at[j].node == node)
                CT_PUSH(tree->arena, checked->escapes, tree->strays.at[j]);
        if (checked->escapes.len == before && !held.count++)
            held.node = node;
    }
    if (held.count)
        CT_PUSH(tree->arena, plan->held, held);
}

static ct_plan plan_edits(const ct_safeguards *safeguards, ct_tree *tree,
                          const ct_request *request) {
    ct_plan plan = ct_plan_make(tree, request->crd, without_escapes(tree->arena, request->edits));
    ct_safety_check(safeguards, tree, request->crd, &plan);
    const char *objection = ct_guards_check(&safeguards->guards, tree, request->crd, &plan);
    if (objection)
        ct_plan_refuse(&plan, request->crd, NULL, objection);
    return plan;
}

static ct_plan plan_removal(ct_tree *tree, const ct_crd *crd) {
    ct_plan plan = {.removes_crd = true};
    CT_PUSH(tree->arena, plan.edits, (ct_edit){.node = crd->node, .class_ = CT_BEHAVIOUR});
    return plan;
}

static void collect_edits(ct_checked_plan *checked) {
    checked->edits = checked->count == 1 ? checked->crds[0].plan.edits : (ct_edits){0};
    for (size_t i = 0; checked->count > 1 && i < checked->count; i++)
        CT_APPEND(checked->tree->arena, checked->edits, checked->crds[i].plan.edits);
}

static void refuse_unsafe_items(ct_checked_plan *checked) {
    collect_edits(checked);
    const char **obstacles = ct_actions_obstacles(checked->tree, checked->edits, true);
    for (crd_plan *each = checked->crds; each < checked->crds + checked->count; each++) {
        const char **own = obstacles;
        obstacles += each->plan.edits.len;
        if (each->plan.removes_crd && *own)
            ct_plan_refuse(&each->plan, each->crd, NULL, *own);
    }
}

static void check_removals(ct_checked_plan *checked, size_t removals) {
    ct_tree *tree = checked->tree;
    bool is_list = checked->crds[0].crd->node != tree->root;
    bool takes_all = !is_list || (removals == ct_node_count(CT_GET(tree->root, "items")) &&
                                  !ct_actions_print_items(tree));
    const char *obstacle = ct_actions_drop_obstacle(tree);
    if (takes_all && !obstacle)
        checked->drops_document = true;
    else if (!is_list)
        ct_plan_refuse(&checked->crds[0].plan, checked->crds[0].crd, NULL, obstacle);
    else if (tree->is_template)
        refuse_unsafe_items(checked);
}

const ct_checked_plan *ct_plan_check(const ct_safeguards *safeguards, ct_tree *tree,
                                     const ct_request *requests, size_t count) {
    ct_checked_plan *checked =
        CT_COPY(tree->arena, (ct_checked_plan){.tree = tree,
                                               .crds = CT_NEW_ARRAY(tree->arena, crd_plan, count),
                                               .count = count});
    size_t removals = 0;
    for (size_t i = 0; i < count; i++) {
        const ct_request *request = &requests[i];
        checked->crds[i].crd = request->crd;
        bool removes = request->kind == CT_REQUEST_REMOVAL;
        checked->crds[i].plan =
            removes ? plan_removal(tree, request->crd) : plan_edits(safeguards, tree, request);
        if (!removes && tree->actions.len)
            plan_escapes(checked, request, &checked->crds[i].plan);
        removals += removes;
    }
    if (removals)
        check_removals(checked, removals);
    if (!checked->drops_document || tree->is_part_of_list)
        collect_edits(checked);
    return checked;
}

const ct_crd *ct_checked_plan_crd(const ct_checked_plan *checked, size_t index) {
    return checked->crds[index].crd;
}

const ct_plan *ct_checked_plan_at(const ct_checked_plan *checked, size_t index) {
    return &checked->crds[index].plan;
}

ct_tree *ct_checked_plan_tree(const ct_checked_plan *checked) {
    return checked->tree;
}

ct_edits ct_checked_plan_edits(const ct_checked_plan *checked) {
    return checked->edits;
}

ct_strays ct_checked_plan_escapes(const ct_checked_plan *checked) {
    return checked->escapes;
}

bool ct_checked_plan_drops_document(const ct_checked_plan *checked) {
    return checked->drops_document;
}
