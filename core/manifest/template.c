#include "manifest/template.h"

#include "base/bytes.h"
#include "base/os.h"
#include "manifest/space.h"
#include "manifest/template_functions.h"

#include <stdlib.h>

/* Braces are rare, and memchr() passes over the rest many times faster than memmem(). */
size_t ct_template_find_opening(ct_str text, size_t at) {
    for (const char *brace; at < text.len && (brace = memchr(text.ptr + at, '{', text.len - at));) {
        at = (size_t)(brace - text.ptr) + 1;
        if (at < text.len && text.ptr[at] == '{')
            return at - 1;
    }
    return text.len;
}

/* The offset past the action's "}}", or 0. */
static size_t action_end(ct_str text, size_t at) {
    for (at += 2; at + 1 < text.len;) {
        char c = text.ptr[at];
        if (c == '}' && text.ptr[at + 1] == '}')
            return at + 2;
        if (c == '/' && text.ptr[at + 1] == '*') {
            const char *close = ct_memmem(text.ptr + at + 2, text.len - at - 2, "*/", 2);
            at = close ? (size_t)(close - text.ptr) + 2 : text.len;
        } else {
            /* Go has no backslash here. In stray braces, it is YAML's, and hides a quote. */
            at += c == '\\' && text.ptr[at + 1] == '"';
            at = (ct_opens_literal(c) ? ct_literal_end(text, at) : at) + 1;
        }
    }
    return 0;
}

static bool trims_before(ct_str inside) {
    return inside.len > 1 && inside.ptr[0] == '-' && ct_is_space(inside.ptr[1]);
}

ct_action ct_template_action_at(ct_str text, size_t at) {
    ct_action action = {(uint32_t)at, (uint32_t)action_end(text, at),
                        .trimmed_start = (uint32_t)at};
    if (!action.end)
        return action;
    ct_str inside = ct_str_slice(text, at + 2, action.end - 2);
    while (trims_before(inside) && action.trimmed_start &&
           ct_is_space(text.ptr[action.trimmed_start - 1]))
        action.trimmed_start--;
    action.trims_next =
        inside.len > 1 && ct_str_ends(inside, "-") && ct_is_space(inside.ptr[inside.len - 2]);
    return action;
}

ct_str ct_template_body(ct_str text, const ct_action *action) {
    ct_str inside = ct_str_slice(text, action->start + 2, action->end - 2);
    return ct_str_trim(ct_str_slice(inside, trims_before(inside), inside.len - action->trims_next));
}

size_t ct_template_trimmed_end(ct_str text, const ct_action *action) {
    return action->trims_next ? ct_str_skip(text, action->end, ct_is_space) : action->end;
}

size_t ct_template_find_separator(ct_str text, size_t from, bool *has_unclosed) {
    const char *end = text.ptr + text.len;
    for (size_t found = from;;) {
        if (found <= from)
            found = (size_t)(ct_bytes_find_separator(text.ptr + from, end) - text.ptr);
        size_t open = ct_template_find_opening(ct_str_slice(text, 0, found), from);
        if (open == found || found == text.len || *has_unclosed)
            return found;
        from = action_end(text, open);
        *has_unclosed = !from;
        if (!from)
            return found;
    }
}

static int indent_of(ct_str body) {
    size_t digits = body.len;
    while (digits && ct_is_digit(body.ptr[digits - 1]))
        digits--;
    if (digits == body.len || body.len - digits > 4 ||
        !ct_str_ends(ct_str_trim((ct_str){body.ptr, digits}), "indent"))
        return -1;
    return (int)strtol(body.ptr + digits, NULL, 10);
}

static const ct_branch *new_branch(ct_tree *tree, const ct_branch *outer, ct_verb verb) {
    return CT_COPY(tree->arena,
                   (ct_branch){.outer = outer,
                               .depth = outer ? outer->depth + 1 : 1,
                               .opener = tree->actions.len,
                               .is_loop = verb == CT_VERB_RANGE,
                               .is_definition = verb == CT_VERB_DEFINE || verb == CT_VERB_BLOCK});
}

/* Takes the body of an action up to the first of the words that is no literal and no variable. */
static bool take_mention(ct_str *body, const char *const *words) {
    for (ct_token token; (token = ct_take_token(body)).kind;)
        if (token.kind != CT_TOKEN_LITERAL && token.kind != CT_TOKEN_VARIABLE &&
            ct_str_among(token.text, words))
            return true;
    return false;
}

/* A literal with a line break in it could print structure. */
static bool is_one_line(ct_str literal) {
    return !ct_str_any(literal, ct_str_has, CT_WORDS("\n", "\\n", "\\r", "\\x0", "\\u000", "\\01"));
}

/* Whether a pipeline only assigns a variable, or fails. */
static bool prints_nothing(ct_str body) {
    bool is_variable = ct_str_take(&body, "$");
    size_t len = ct_str_skip(body, 0, ct_is_letter);
    if (!is_variable)
        return ct_str_is(ct_str_slice(body, 0, len), "fail");
    return ct_str_any(ct_str_trim(ct_str_from(body, len)), ct_str_starts, CT_WORDS(":=", "="));
}

static void classify(ct_tree *tree, ct_action *action) {
    static const char *const includers[] = {"include", "template", "tpl", "Files", NULL};
    ct_str body = ct_template_body(tree->source, action);
    ct_verb verb = ct_take_verb(&(ct_str){body.ptr, body.len});
    action->kind = CT_ACTION_CONTROL;
    action->indent = indent_of(body);
    const ct_branch *before = action->branch = ct_template_branch_at(tree, action->start);
    if (ct_verb_nesting(verb) > 0) {
        action->flow = CT_FLOW_OPEN;
        action->branch = new_branch(tree, before, verb);
    } else if (verb == CT_VERB_ELSE) {
        action->flow = CT_FLOW_ELSE;
        action->ends_earlier_branch = !before;
        action->branch = new_branch(tree, before ? before->outer : NULL, verb);
    } else if (verb == CT_VERB_END) {
        action->flow = CT_FLOW_END;
        action->ends_earlier_branch = !before;
        action->branch = before ? before->outer : new_branch(tree, NULL, verb);
    } else if (verb == CT_VERB_BREAK || verb == CT_VERB_CONTINUE) {
        action->flow = CT_FLOW_JUMP;
    } else if (verb != CT_VERB_COMMENT && !prints_nothing(body)) {
        bool is_text = ct_is_literal(body) && body.ptr[0] != '\'' && is_one_line(body);
        action->kind = is_text ? CT_ACTION_TEXT : CT_ACTION_OUTPUT;
        action->includes = take_mention(&body, includers);
    }
}

static bool within_limits(ct_tree *tree, const ct_action *next) {
    if (tree->actions.len == CT_MAX_ACTIONS)
        ct_tree_fail(tree, next->start, "the document has more than the limit of %d Helm actions",
                     CT_MAX_ACTIONS);
    if (next->branch && next->branch->depth > CT_MAX_DEPTH)
        ct_tree_fail(tree, next->start, "Helm actions nest deeper than the limit of %d levels",
                     CT_MAX_DEPTH);
    tree->actions_pass_limit = tree->error != NULL;
    return !tree->error;
}

static bool find_actions(ct_tree *tree) {
    ct_str text = tree->source;
    for (size_t at = 0; (at = ct_template_find_opening(text, at)) < text.len;) {
        ct_action action = ct_template_action_at(text, at);
        if (!action.end)
            return ct_tree_fail(tree, at, "this Helm action has no closing `}}`");
        at = action.end;
        classify(tree, &action);
        if (!within_limits(tree, &action))
            return false;
        CT_PUSH(tree->arena, tree->actions, action);
    }
    return true;
}

ct_texts ct_actions_in(ct_arena *arena, ct_str text) {
    ct_arena scratch = {0};
    ct_tree tree = {.arena = &scratch, .source = text, .text = text};
    find_actions(&tree);
    ct_texts actions = {0};
    for (size_t i = 0; i < tree.actions.len; i++)
        CT_PUSH(arena, actions, ct_action_text(&tree, &tree.actions.at[i]));
    ct_arena_free(&scratch);
    return actions;
}

static size_t skip_blanks(ct_str text, size_t at) {
    while (at < text.len && (ct_is_blank(text.ptr[at]) || text.ptr[at] == '\r'))
        at++;
    return at;
}

/* Masks the run of actions that starts with `first` and has only blanks between them. Gives the
 * index of the action after it. */
static size_t mask_run(ct_tree *tree, char *masked, size_t first) {
    ct_str text = tree->source;
    ct_action *actions = tree->actions.at;
    bool prints = false;
    bool prints_text = false;
    bool prints_here = false;
    size_t next = first;
    size_t end = actions[first].start;
    for (; next < tree->actions.len && actions[next].start == end; next++) {
        const ct_action *action = &actions[next];
        bool silent = action->kind == CT_ACTION_CONTROL;
        prints |= !silent;
        prints_text |= action->kind == CT_ACTION_TEXT;
        prints_here |=
            !silent && (action->indent < 0 || !ct_str_has(ct_action_text(tree, action), "nindent"));
        end = skip_blanks(text, action->end);
    }
    size_t start = actions[first].start;
    while (start && ct_is_blank(text.ptr[start - 1]))
        start--;
    bool ends_line = end == text.len || text.ptr[end] == '\n';
    bool starts_line = !start || text.ptr[start - 1] == '\n';
    bool own_line = !prints_text && starts_line && ends_line;
    if (own_line)
        memset(masked + start, '\n', end - start);
    /* Blanks stand for what adds nothing to its line: `a: "b"{{ end }}`, `{{ end }} # c`, and
     * `labels: {{- toYaml . | nindent 4 }}`, below which more labels may be written. */
    bool vanishes = ends_line ? !prints || (!prints_here && start && text.ptr[start - 1] == ':')
                              : !prints && starts_line && text.ptr[end] == '#';
    for (size_t i = first; i < next; i++) {
        actions[i].own_line = own_line;
        if (!own_line)
            memset(masked + actions[i].start, vanishes ? ' ' : 'x',
                   actions[i].end - actions[i].start);
    }
    return next;
}

/* A definition prints nothing where it stands. One that holds a CRD is read all the same. */
static void mask_definitions(const ct_tree *tree, char *masked) {
    const ct_action *actions = tree->actions.at;
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_branch *branch = actions[i].branch;
        if (actions[i].flow != CT_FLOW_OPEN ||
            ct_action_verb(ct_action_text(tree, &actions[i])) != CT_VERB_DEFINE)
            continue;
        size_t start = actions[i].start;
        while (i + 1 < tree->actions.len && actions[i].branch != branch->outer)
            i++;
        ct_str body = ct_str_slice(tree->source, start, actions[i].end);
        if (actions[i].branch == branch->outer && !ct_str_has(body, "CustomResourceDefinition"))
            memset(masked + start, '\n', body.len);
    }
}

bool ct_template_mask(ct_tree *tree) {
    if (!find_actions(tree))
        return false;
    if (!tree->actions.len)
        return true;
    char *masked = ct_arena_copy(tree->arena, tree->source);
    for (size_t i = 0; i < tree->actions.len;)
        i = mask_run(tree, masked, i);
    mask_definitions(tree, masked);
    tree->text = (ct_str){masked, tree->source.len};
    return true;
}

size_t ct_template_action_after(const ct_tree *tree, size_t offset) {
    CT_BISECT(index, tree->actions.len, tree->actions.at[index].end <= offset);
    return index;
}

const ct_action *ct_template_action_before(const ct_tree *tree, size_t index, size_t end) {
    bool is_before = index < tree->actions.len && tree->actions.at[index].start < end;
    return is_before ? &tree->actions.at[index] : NULL;
}

const ct_branch *ct_template_branch_at(const ct_tree *tree, size_t offset) {
    size_t next = ct_template_action_after(tree, offset);
    // NOLINTNEXTLINE(clang-analyzer-core.NullDereference): without actions, `next` is 0
    return next ? tree->actions.at[next - 1].branch : NULL;
}

static bool is_space(ct_str text, size_t start, size_t end) {
    return ct_str_skip((ct_str){text.ptr, end}, start, ct_is_space) >= end;
}

static void flag(const ct_tree *tree, ct_node *node) {
    size_t i = ct_template_action_after(tree, node->start);
    /* `key:` may get its value from the next line, where an action stands alone. */
    if (node->type == CT_NULL && i < tree->actions.len &&
        is_space(tree->text, node->end, tree->actions.at[i].end))
        node->flags |= CT_NODE_DYNAMIC;
    ct_written written = node->type >= CT_SEQ ? ct_node_written(node) : (ct_written){0};
    if (i == tree->actions.len || tree->actions.at[i].start > node->end) {
        if (written.count)
            flag(tree, written.entries[written.count - 1]);
        return;
    }
    for (size_t kid = 0; kid < written.count; kid++)
        flag(tree, written.entries[kid]);
    for (; node->type < CT_SEQ && i < tree->actions.len && tree->actions.at[i].start < node->end;
         i++)
        if (tree->actions.at[i].kind != CT_ACTION_TEXT)
            node->flags |= CT_NODE_DYNAMIC;
}

void ct_template_flag(ct_tree *tree) {
    if (tree->root && tree->actions.len)
        flag(tree, tree->root);
}

bool ct_template_has_action(const ct_tree *tree, size_t start, size_t end) {
    return ct_template_action_before(tree, ct_template_action_after(tree, start), end) != NULL;
}

bool ct_template_computes(const ct_tree *tree, const ct_node *node) {
    return node && tree->actions.len &&
           (ct_node_is_dynamic(node) || ct_template_has_action(tree, node->start, node->end));
}

bool ct_template_logic_in(const ct_tree *tree, size_t start, size_t end) {
    CT_EACH_ACTION(action, tree, start, end) {
        bool trims_past = action->trims_next && is_space(tree->source, action->end, end);
        if (action->kind != CT_ACTION_TEXT || action->trimmed_start < start || action->end > end ||
            trims_past)
            return true;
    }
    return false;
}

bool ct_template_prints_in(const ct_tree *tree, size_t start, size_t end, bool whole_lines) {
    CT_EACH_ACTION(action, tree, start, end) {
        if (action->kind == CT_ACTION_OUTPUT && (!whole_lines || action->own_line))
            return true;
    }
    return false;
}

bool ct_template_varies(const ct_node *node) {
    for (size_t i = 0; i < ct_node_count(node); i++)
        if (ct_template_varies(node->kids[i]))
            return true;
    return ct_node_is_dynamic(node);
}

bool ct_template_may_hold_mask(const ct_tree *tree, ct_str text) {
    return tree->actions.len && ct_str_has(text, "xxxxx"); /* as long as `{{.}}` */
}

bool ct_template_is_plain_helper(const ct_tree *tree) {
    const ct_branch *branch = tree->root ? ct_template_branch_at(tree, tree->root->start) : NULL;
    if (!branch || !branch->is_definition || branch->opener + 1 == tree->actions.len)
        return false;
    const ct_action *next = &tree->actions.at[branch->opener + 1];
    return next->flow == CT_FLOW_END && next->start >= tree->root->end;
}

bool ct_template_shares_branch(const ct_tree *tree) {
    for (size_t i = 0; i < tree->actions.len; i++)
        if (tree->actions.at[i].ends_earlier_branch)
            return true;
    return ct_template_branch_at(tree, tree->source.len) != NULL;
}

/* A merge changes its first argument, and maps that it has put there from the others. So it is
 * harmless if that argument is a new map and the result has only strings, as in `metadata`. */
static bool merges_into_shared_map(const ct_tree *tree, const ct_action *action, ct_str body) {
    static const char *const makers[] = {"dict", "deepCopy", "mustDeepCopy", NULL};
    const ct_node *metadata = CT_GET(tree->root, "metadata");
    bool is_flat = metadata && action->start > metadata->entry &&
                   action->start < ct_next_token(tree->text, metadata->end);
    while (take_mention(&body, ct_template_merges)) {
        while (body.len && (ct_is_space(body.ptr[0]) || body.ptr[0] == '('))
            body = ct_str_from(body, 1);
        if (!is_flat || !ct_str_among(ct_take_word(&body), makers))
            return true;
    }
    return false;
}

bool ct_template_has_lasting_effect(const ct_tree *tree) {
    static const char *const changers[] = {"=", "set", "unset", NULL};
    bool shares_branch = ct_template_shares_branch(tree);
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        ct_str body = ct_template_body(tree->source, action);
        if (ct_str_starts(body, "/*"))
            continue;
        bool declares = (!action->branch || shares_branch) && ct_str_has(body, ":=");
        if (declares || (action->branch && action->branch->is_definition) ||
            action->flow == CT_FLOW_JUMP || merges_into_shared_map(tree, action, body) ||
            take_mention(&body, changers))
            return true;
    }
    return false;
}

bool ct_template_find_body(const ct_tree *tree, ct_span *body) {
    size_t start = ct_line_start(tree->source, tree->root->start);
    size_t end = ct_line_next(tree->source, tree->root->end);
    int depth = 0;
    for (size_t i = 0; i < tree->actions.len; i++) {
        const ct_action *action = &tree->actions.at[i];
        if (action->kind == CT_ACTION_CONTROL &&
            (action->end <= start || (action->start >= end && !depth)))
            continue;
        bool follows_others = !depth && i && action[-1].start >= end;
        if (action->start < start || follows_others || (action->flow >= CT_FLOW_ELSE && !depth))
            return false;
        depth += (action->flow == CT_FLOW_OPEN) - (action->flow == CT_FLOW_END);
        end = action->end > end ? ct_line_next(tree->source, action->end) : end;
    }
    *body = (ct_span){(uint32_t)start, (uint32_t)end};
    return !depth;
}
