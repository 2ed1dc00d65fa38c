/* Follows a KCL program back from its `items`, and from the `manifest` of each Kubernetes Object,
 * to the expressions that make them. Only a few forms are known to make no object of an unnamed
 * kind. Any other may: a value of the input, a parameter, a loop's variable, a name of another
 * file. */
#include "usage/program.h"

enum { DEEPEST = 100 };

typedef struct variable {
    CT_VEC(size_t) values; /* where each starts */
    bool is_unknown, is_checked;
} variable;

typedef struct tracer {
    const ct_program *program;
    const ct_code_token *all;
    bool *is_body; /* for each brace: of a lambda, and not of a map */
    ct_table variables;
    size_t depth;
} tracer;

static variable *variable_of(tracer *t, ct_str name) {
    return CT_ENTRY(&t->variables, t->program->arena, ct_str_cut(&name, '.'), variable);
}

/* The first token from `at` on, in the same brackets, that has one of the types or is the word; or
 * else the closing bracket. `word` may be NULL. */
static size_t find(const tracer *t, size_t at, const char *types, const char *word) {
    while (!strchr(types, t->all[at].type) && !strchr(")]}", t->all[at].type) &&
           !(word && ct_code_is(&t->all[at], word)))
        at = t->all[at].next;
    return at;
}

/* The types of a lambda's parameters and of its result may have braces too. */
static size_t body_of(const tracer *t, size_t lambda) {
    size_t at = find(t, lambda, "{", NULL);
    while (t->all[at].type == '{' && strchr(":>=", t->all[at - 1].type))
        at = find(t, t->all[at].next, "{", NULL);
    return at;
}

/* Where the value starts, if a statement at this token assigns one; or 0. */
static size_t assigned_at(const tracer *t, size_t at) {
    size_t outer = t->all[at].outer;
    if (t->all[at].type != CT_CODE_NAME || (outer && !t->is_body[outer]) ||
        !strchr("=:[", t->all[at + 1].type))
        return 0;
    size_t sign = find(t, at, "=\n", NULL);
    return t->all[sign].type == '=' ? sign + 1 : 0;
}

static void find_variables(tracer *t) {
    size_t declared_until = 0;
    for (size_t i = 1; i < t->program->tokens.len; i++) {
        const ct_code_token *token = &t->all[i];
        if (token->type != CT_CODE_NAME)
            continue;
        if (i < declared_until) {
            variable_of(t, token->text)->is_unknown = true;
        } else if (ct_code_is(token, "lambda")) {
            declared_until = body_of(t, i);
            t->is_body[declared_until] = true;
        } else if (ct_code_is(token, "for")) {
            declared_until = find(t, i, "", "in");
        } else if (assigned_at(t, i)) {
            variable *v = variable_of(t, token->text);
            v->is_unknown |= token[1].type == '[' || ct_code_sets(token, "kind") ||
                             ct_code_sets(token, "apiVersion");
            if (!ct_str_has(token->text, "."))
                CT_PUSH(t->program->arena, v->values, assigned_at(t, i));
        }
    }
}

static bool are_named(tracer *t, size_t at, size_t end);

static bool is_named_value(tracer *t, size_t at) {
    return t->all[at].type != '\n' && are_named(t, at, find(t, at, "\n,", NULL));
}

static bool is_named_variable(tracer *t, ct_str name) {
    variable *v = variable_of(t, name);
    bool is_named = v->values.len && !v->is_unknown && !ct_str_has(name, ".");
    bool is_new = !v->is_checked;
    v->is_checked = true;
    for (size_t i = 0; is_new && is_named && i < v->values.len; i++)
        is_named = are_named(t, v->values.at[i], find(t, v->values.at[i], "\n", NULL));
    return is_named;
}

/* A map without a type is no object, unless it takes in one with `**`. */
static bool is_named_map(tracer *t, size_t brace) {
    ct_code_type type = ct_program_type_in(t->program, brace);
    bool is_named = !type.is_computed && !type.api_version.len == !type.kind.len;
    for (size_t i = brace + 1; is_named && i + 1 < t->all[brace].next; i = t->all[i].next)
        is_named = t->all[i].type != CT_CODE_SPREAD || is_named_value(t, i + 1);
    return is_named;
}

/* Gives where the term that starts with a name ends, or 0 if it may be of any kind. */
static size_t pass_name(tracer *t, size_t at) {
    const ct_code_token *name = &t->all[at];
    size_t after = name[1].next;
    if (ct_str_among(name->text, CT_WORDS("if", "elif")))
        return find(t, at, ":,\n", "else");
    if (ct_code_is(name, "for"))
        return find(t, at, "\n", NULL);
    if (ct_code_is(name, "lambda"))
        return body_of(t, at);
    if (ct_str_among(name->text, CT_WORDS("else", "None", "Undefined")))
        return at + 1;
    if (assigned_at(t, at))
        return find(t, at, "\n", NULL);
    ct_model model = ct_program_model(t->program, name);
    if (name[1].type == '{')
        return model.package.len && model.kind.len ? after : 0;
    /* The function's own composite. */
    if (ct_code_is(name, "option"))
        return name[1].type == '(' && ct_str_among(t->all[after].text, CT_WORDS(".dxr", ".oxr"))
                   ? after + 1
                   : 0;
    if (!is_named_variable(t, name->text))
        return 0;
    return name[1].type == '(' ? after : at + 1;
}

static size_t pass_term(tracer *t, size_t at) {
    const ct_code_token *token = &t->all[at];
    if (token->type == CT_CODE_NAME)
        return pass_name(t, at);
    bool is_subscript =
        token->type == '[' && (strchr(")]}", token[-1].type) ||
                               (token[-1].type == CT_CODE_NAME && !ct_code_is(token - 1, "else")));
    bool is_named = false;
    if (token->type == '{' && !t->is_body[at])
        is_named = is_named_map(t, at);
    else if (strchr("([{", token->type))
        is_named = !is_subscript && are_named(t, at + 1, token->next - 1);
    else
        is_named = token->type == CT_CODE_STRING || strchr("\n,:+|*", token->type);
    return is_named ? token->next : 0;
}

static bool are_named(tracer *t, size_t at, size_t end) {
    if (++t->depth > DEEPEST)
        at = 0;
    while (at && at < end)
        at = pass_term(t, at);
    t->depth--;
    return at != 0;
}

bool ct_kcl_names_all_kinds(const ct_program *program) {
    if (!program->is_balanced)
        return false;
    tracer t = {program, program->tokens.at,
                .is_body = CT_NEW_ARRAY(program->arena, bool, program->tokens.len)};
    find_variables(&t);
    for (size_t i = 1; i < program->tokens.len; i++)
        if (ct_code_sets(&t.all[i], "manifest") && !is_named_value(&t, i + 2))
            return false;
    return is_named_variable(&t, CT_STR("items"));
}
