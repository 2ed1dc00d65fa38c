#include "compare/install_only.h"

#include "base/os.h"
#include "manifest/tokens.h"

typedef struct guard {
    ct_texts actions; /* of the template */
    size_t index;     /* of the `if` */
    ct_str name;      /* of the CRD */
} guard;

static bool holds(ct_str text, ct_str part) {
    return ct_memmem(text.ptr, text.len, part.ptr, part.len) != NULL;
}

/* Takes a word, a chain or all within brackets, which it leaves out. */
static ct_str take_operand(ct_str *rest) {
    ct_str text = ct_str_trim(*rest);
    size_t len = 0;
    for (int depth = 0; len < text.len && (depth || !ct_is_space(text.ptr[len])); len++)
        depth += (text.ptr[len] == '(') - (text.ptr[len] == ')');
    *rest = ct_str_slice(text, len, text.len);
    text.len = len;
    return ct_str_starts(text, "(") && ct_str_ends(text, ")") ? ct_str_slice(text, 1, len - 1)
                                                              : text;
}

static ct_str pipeline_of(ct_str action) {
    ct_str body = ct_action_body(ct_str_slice(action, 0, action.len - strlen("}}")));
    body.len -= ct_str_ends(body, "-");
    return ct_str_trim(body);
}

/* For a variable, what was last assigned to it; otherwise the expression itself. */
static ct_str resolved(const guard *g, ct_str expression) {
    for (size_t i = g->index; ct_str_starts(expression, "$") && i-- > 0;) {
        ct_str rest = pipeline_of(g->actions.at[i]);
        if (ct_str_equal(take_operand(&rest), expression) && ct_str_ends(take_operand(&rest), "="))
            return ct_str_trim(rest);
    }
    return expression;
}

static bool holds_in_upgrade(const guard *g, ct_str expression) {
    ct_str rest = resolved(g, ct_str_trim(expression));
    ct_str first = take_operand(&rest);
    if (!rest.len) { /* all of it may be in brackets */
        rest = first;
        first = take_operand(&rest);
    }
    ct_str group = g->name;
    ct_str_cut(&group, '.');
    if (ct_str_has(rest, "|"))
        return false;
    if (ct_str_is(first, "lookup"))
        return ct_str_has(rest, "\"CustomResourceDefinition\"") && holds(rest, g->name);
    if (!ct_str_ends(first, ".APIVersions.Has"))
        return ct_str_ends(first, ".Release.IsUpgrade");
    ct_str api = ct_take_literal(&rest);
    return api.ptr && ct_str_equal(ct_str_cut(&api, '/'), group);
}

static bool fails_in_upgrade(const guard *g, ct_str expression) {
    ct_str rest = resolved(g, ct_str_trim(expression));
    ct_str first = take_operand(&rest);
    if (ct_str_has(rest, "|"))
        return false;
    if (ct_str_is(first, "not") || ct_str_is(first, "empty"))
        return holds_in_upgrade(g, take_operand(&rest));
    return ct_str_ends(first, ".Release.IsInstall");
}

static bool is_install_only(const guard *g) {
    ct_str rest = pipeline_of(g->actions.at[g->index]);
    if (!ct_str_is(take_operand(&rest), "if") || ct_str_has(rest, "|"))
        return false;
    ct_str all = rest;
    if (!ct_str_is(take_operand(&rest), "and"))
        return fails_in_upgrade(g, all);
    while (rest.len)
        if (fails_in_upgrade(g, take_operand(&rest)))
            return true;
    return false;
}

/* The line that gives the CRD its name, or NULL. */
static const char *find_name(ct_str template, ct_str name) {
    while (template.len) {
        ct_str line = ct_str_trim(ct_str_cut(&template, '\n'));
        if (ct_str_starts(line, "name:") && holds(line, name))
            return line.ptr;
    }
    return NULL;
}

/* An `else` may print the CRD too, so an `if` that has one decides nothing. */
bool ct_is_install_only(ct_arena *scratch, ct_str template, ct_str name) {
    const char *crd = find_name(template, name);
    guard g = {.actions = crd ? ct_actions_in(scratch, template) : (ct_texts){0}, .name = name};
    CT_VEC(size_t) open = {0}; /* indices; SIZE_MAX once it has an `else` */
    for (size_t i = 0; i < g.actions.len; i++) {
        ct_str action = g.actions.at[i];
        int nesting = ct_action_nesting(action);
        if (nesting > 0)
            CT_PUSH(scratch, open, i);
        if (open.len && ct_str_starts(ct_action_body(action), "else"))
            open.at[open.len - 1] = SIZE_MAX;
        if (nesting >= 0 || !open.len)
            continue;
        g.index = open.at[--open.len];
        if (g.index != SIZE_MAX && g.actions.at[g.index].ptr < crd && crd < action.ptr &&
            is_install_only(&g))
            return true;
    }
    return false;
}
