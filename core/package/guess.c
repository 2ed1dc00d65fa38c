#include "package/guess.h"

#include "base/os.h"
#include "crd/signs.h"
#include "files/file.h"
#include "manifest/emit.h"
#include "manifest/read.h"
#include "manifest/template.h"
#include "manifest/tokens.h"
#include "package/gzip.h"
#include "package/reads.h"
#include "package/values.h"

enum {
    LARGE = 16 << 10,      /* text that is worth a warning if it may be missed */
    MOST_WORK = 256 << 20, /* bytes printed, where an action counts as ACTION_WORK */
    ACTION_WORK = 128,
    MOST_NESTING = 2 * CT_MAX_DEPTH
};

typedef struct template {
    const ct_member *member;
    ct_tree tree;
    size_t *partners; /* for an action that opens a branch: the `else` or `end` that closes it */
}
template;

typedef struct helper {
    const template *in;
    size_t opener;
    bool is_printing;
} helper;

/* Where in a template the guess is. */
typedef struct frame {
    ct_guesser *g;
    ct_buf *out;
    const ct_chart_scope *scope;
    const template *in;
    const ct_node *values; /* NULL in a helper that is given others */
    const ct_node *dot;    /* if it is one of the values */
    const ct_member *file; /* that a `range` over a glob has come to */
    size_t depth;
} frame;

/* NULL if Helm could not parse it. */
static template *parse(ct_guesser *g, const ct_member *member) {
    template *t = CT_NEW(g->arena, template);
    ct_str text = ct_chart_bytes(member, g->rewritten);
    *t = (template){member, {.arena = g->arena, .source = text, .text = text}, NULL};
    if (!ct_template_mask(&t->tree))
        return NULL;
    t->partners = CT_NEW_ARRAY(g->arena, size_t, t->tree.actions.len);
    CT_VEC(size_t) open = {0};
    for (size_t i = 0; i < t->tree.actions.len; i++) {
        ct_action_flow flow = t->tree.actions.at[i].flow;
        if (flow >= CT_FLOW_ELSE && !open.len)
            return NULL;
        if (flow >= CT_FLOW_ELSE)
            t->partners[open.at[--open.len]] = i;
        if (flow == CT_FLOW_OPEN || flow == CT_FLOW_ELSE)
            CT_PUSH(g->arena, open, i);
    }
    return open.len ? NULL : t;
}

static ct_str action_text(const template *t, size_t index) {
    const ct_action *action = &t->tree.actions.at[index];
    return ct_str_slice(t->tree.source, action->start, action->end);
}

/* Without the braces and the marks that trim. */
static ct_str body_of(const template *t, size_t index) {
    ct_str body = ct_action_body(action_text(t, index));
    size_t closer = strlen("}}") + t->tree.actions.at[index].trims_next;
    return ct_str_trim((ct_str){body.ptr, body.len > closer ? body.len - closer : 0});
}

static void add_helpers(ct_guesser *g, const ct_member *member) {
    const template *t = ct_str_has(member->bytes, "define") ? parse(g, member) : NULL;
    for (size_t i = 0; t && i < t->tree.actions.len; i++) {
        ct_str rest = body_of(t, i);
        ct_str name =
            ct_str_is(ct_take_word(&rest), "define") ? ct_take_literal(&rest) : (ct_str){0};
        if (!name.ptr)
            continue;
        helper *found = *ct_table_put(&g->helpers, g->arena, name) = CT_NEW(g->arena, helper);
        *found = (helper){t, i, false};
    }
}

/* All charts share their helpers, and a parent's win. */
static helper *helper_named(ct_guesser *g, ct_str name) {
    for (size_t i = g->chart->scopes.len; !g->knows_helpers && i-- > 0;)
        for (size_t j = 0; j < g->chart->scopes.at[i]->templates.len; j++)
            add_helpers(g, g->chart->scopes.at[i]->templates.at[j]);
    g->knows_helpers = true;
    return ct_table_get(&g->helpers, name);
}

static void add_unseen(const frame *f, size_t index, const char *what) {
    ct_locator locator = {.text = f->in->tree.source, .first_line = 1, .first_column = 1};
    ct_unseen_add(&f->g->unseen, f->g->arena,
                  ct_locate(&locator, f->in->member->path, f->in->tree.actions.at[index].start),
                  what);
}

static bool prints_all(const ct_guesser *g) {
    return g->branches == CT_EVERY_BRANCH || g->branches == CT_UNLESS_OFF;
}

static void print(const frame *f, ct_str text) {
    f->g->work += text.len;
    if (f->g->work <= MOST_WORK)
        ct_buf_add(f->out, text);
}

static bool is_string(ct_str body) {
    return ct_str_starts(body, "\"") || ct_str_starts(body, "`");
}

/* Trimming on both sides of a line of actions would join the lines of different branches. */
static bool drops_line(const template *t, size_t index) {
    return t->tree.actions.at[index].own_line && !is_string(body_of(t, index));
}

/* The text before an action, or after the last one. */
static void print_text_before(const frame *f, size_t index) {
    const ct_tree *tree = &f->in->tree;
    const ct_action *next = index < tree->actions.len ? &tree->actions.at[index] : NULL;
    size_t start = index ? tree->actions.at[index - 1].end : 0;
    size_t end = next ? next->start : tree->source.len;
    if (next && (next->trimmed_start < next->start || drops_line(f->in, index)))
        while (end > start && ct_is_space(tree->source.ptr[end - 1]))
            end--;
    if (index && tree->actions.at[index - 1].trims_next && !drops_line(f->in, index - 1))
        while (start < end && ct_is_space(tree->source.ptr[start]))
            start++;
    print(f, ct_str_slice(tree->source, start, end));
}

/* Escapes need only come out at the right length. */
static bool print_literal(const frame *f, ct_str body) {
    ct_str rest = body;
    ct_str text = is_string(body) ? ct_take_literal(&rest) : (ct_str){0};
    if (!text.ptr || rest.len)
        return false;
    for (size_t at = 0; at < text.len; at++) {
        bool escaped = body.ptr[0] == '"' && text.ptr[at] == '\\';
        at += escaped;
        print(f, escaped && text.ptr[at] == 'n' ? CT_STR("\n") : (ct_str){text.ptr + at, 1});
    }
    return true;
}

static void print_actions(const frame *f, size_t first, size_t end);

static void print_file(const frame *f, const ct_member *file, bool through_tpl) {
    CT_PUSH(f->g->arena, f->g->printed, file);
    frame inner = *f;
    inner.in = through_tpl ? parse(f->g, file) : NULL;
    if (inner.in)
        print_actions(&inner, 0, inner.in->tree.actions.len);
    else
        print(f, ct_chart_bytes(file, f->g->rewritten));
}

static void print_files(const frame *f, size_t index, ct_read read) {
    ct_str action = action_text(f->in, index);
    bool through_tpl = ct_action_calls(action, "tpl");
    if (ct_action_calls(action, "fromYaml") && ct_str_has(action, ").") &&
        !ct_str_has(action, "toYaml"))
        return; /* it takes one field of the file */
    if (ct_action_calls(action, "Subcharts")) {
        add_unseen(f, index, "this action reads the files of a subchart");
        return;
    }
    if (read.kind == CT_READS_COMPUTED && f->file) {
        print_file(f, f->file, through_tpl);
        return;
    }
    size_t count = 0;
    for (size_t i = 0; i < f->scope->files.len; i++) {
        const ct_member *file = f->scope->files.at[i];
        f->g->work += ACTION_WORK;
        if (!ct_read_matches(read, ct_chart_name_in(f->scope, file)))
            continue;
        if (read.kind == CT_READS_COMPUTED && !prints_all(f->g)) {
            add_unseen(f, index, "this action reads a file by a computed path");
            return;
        }
        print(f, count++ ? CT_STR("\n---\n") : CT_STR(""));
        print_file(f, file, through_tpl);
    }
}

/* For an `include` of no known helper. Each file of templates/ can be included by its path. */
static bool may_name_large_template(const frame *f, ct_str action, ct_str name) {
    bool is_path = ct_str_has(action, "BasePath") || ct_str_has(action, "/templates/");
    for (size_t i = 0; (is_path || !name.ptr) && i < f->scope->templates.len; i++) {
        const ct_member *other = f->scope->templates.at[i];
        const char *file = ct_path_name(other->name);
        if (other->bytes.len > LARGE &&
            (is_path ? ct_str_has(action, file) : ct_crd_shows_in(other->bytes) && file[0] == '_'))
            return true;
    }
    return false;
}

static void print_helper(const frame *f, size_t index, ct_str arguments) {
    ct_str name = ct_take_literal(&arguments);
    helper *found = name.ptr ? helper_named(f->g, name) : NULL;
    if (found && !found->is_printing) {
        frame inner = *f;
        inner.in = found->in;
        inner.dot = NULL;
        inner.values = ct_str_has(arguments, "\"Values\"") ? NULL : f->values;
        CT_PUSH(f->g->arena, f->g->printed, found->in->member);
        found->is_printing = true;
        print_actions(&inner, found->opener + 1, found->in->partners[found->opener]);
        found->is_printing = false;
    }
    if (!found && may_name_large_template(f, action_text(f->in, index), name))
        add_unseen(f, index, "this action includes a template by a computed name");
}

static void print_value(const frame *f, ct_str body) {
    const ct_node *value = ct_values_first_in(f->values, f->dot, body);
    print(f, ct_node_type(value) < CT_SEQ ? ct_node_text(value) : ct_json_text(f->g->arena, value));
}

/* A generated certificate and its key do not compress, so they weigh more than most objects. */
static void print_certificate(const frame *f, ct_str action) {
    enum { WORDS = 2400 / sizeof(uint64_t) };
    if (!ct_action_calls(action, "genCA") && !ct_action_calls(action, "genSignedCert") &&
        !ct_action_calls(action, "genSelfSignedCert"))
        return;
    uint64_t noise[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        noise[i] = ct_hash_mix(i + 1, ct_str_hash(ct_str_of(f->in->member->name)) + f->out->len);
    ct_base64_add(f->out, (ct_str){(const char *)noise, sizeof noise});
    f->g->work += sizeof noise;
}

/* Replaces what was printed from `start` on. */
static void reprint(const frame *f, size_t start, const ct_action *action, bool as_base64) {
    ct_buf text = {0};
    ct_str rest = ct_str_slice(ct_buf_str(f->out), start, f->out->len);
    if (as_base64)
        ct_base64_add(&text, rest);
    while (!as_base64 && rest.len && text.len <= MOST_WORK) {
        if (action->own_line || action->indent >= 0)
            ct_buf_putc(&text, '\n');
        ct_buf_repeat(&text, " ", action->indent > 0 ? (size_t)action->indent : 0);
        ct_buf_add(&text, ct_str_cut(&rest, '\n'));
    }
    f->out->len = start;
    print(f, ct_buf_str(&text));
    ct_buf_free(&text);
}

/* What is assigned to a variable is taken to be printed, once. */
static void print_action(const frame *f, size_t index) {
    const ct_action *action = &f->in->tree.actions.at[index];
    ct_str text = action_text(f->in, index);
    ct_str body = body_of(f->in, index);
    if (print_literal(f, body) || ct_str_starts(body, "/*"))
        return;
    f->g->has_logic = true;
    if (ct_str_has(body, "sum") &&
        (ct_action_calls(text, "sha256sum") || ct_action_calls(text, "sha1sum")))
        return;
    print_certificate(f, text);
    size_t start = f->out->len;
    ct_read read = ct_read_of(f->g->arena, text);
    ct_str arguments = ct_action_after(text, "include");
    arguments = arguments.ptr ? arguments : ct_action_after(text, "template");
    if (read.kind)
        print_files(f, index, read);
    else if (arguments.ptr)
        print_helper(f, index, arguments);
    else if (action->kind != CT_ACTION_CONTROL)
        print_value(f, body);
    bool as_base64 = ct_action_calls(text, "b64enc") || ct_action_calls(text, "AsSecrets");
    if (action->kind == CT_ACTION_CONTROL && f->out->len - start < LARGE && !read.kind)
        f->out->len = start;
    else if (as_base64 || action->own_line || action->indent >= 0)
        reprint(f, start, action, as_base64);
}

/* The body reads each file by its path, or else has its content from the loop, unless as `$_`. */
static void print_glob_loop(frame *inner, size_t opener, ct_read read) {
    const ct_tree *tree = &inner->in->tree;
    size_t end = inner->in->partners[opener];
    ct_str body =
        ct_str_slice(tree->source, tree->actions.at[opener].end, tree->actions.at[end].start);
    bool has_content =
        !ct_str_has(body, "Files") && !ct_str_has(action_text(inner->in, opener), "$_");
    for (size_t i = 0; i < inner->scope->files.len && inner->g->work <= MOST_WORK; i++) {
        inner->file = inner->scope->files.at[i];
        inner->g->work += ACTION_WORK;
        if (!ct_read_matches(read, ct_chart_name_in(inner->scope, inner->file)))
            continue;
        print_actions(inner, opener + 1, end);
        if (has_content) {
            print(inner, CT_STR("\n"));
            print_file(inner, inner->file, ct_str_has(body, "tpl"));
        }
    }
}

static void print_loop(const frame *f, size_t opener, ct_str subject) {
    size_t end = f->in->partners[opener];
    size_t start = f->out->len;
    ct_read read = ct_read_of(f->g->arena, action_text(f->in, opener));
    ct_value list = ct_values_evaluate(f->values, f->dot, subject);
    frame inner = *f;
    inner.dot = NULL;
    if (read.kind == CT_READS_GLOB) {
        print_glob_loop(&inner, opener, read);
        return;
    }
    if (read.kind)
        print_files(f, opener, read);
    size_t turns = f->g->branches == CT_EVERY_BRANCH ? 0 : ct_node_count(list.node);
    for (size_t i = 0; i < turns || !i; i++) {
        inner.dot = ct_node_at(list.node, i);
        print_actions(&inner, opener + 1, end);
    }
    if (list.truth == CT_UNKNOWN && f->out->len - start > LARGE)
        add_unseen(f, opener, "this `range` repeats a long text, and how often is not known");
}

/* Prints the branch that starts at `opener`, unless the values switch it off. Gives whether they
 * take it for sure. */
static bool print_branch(const frame *f, size_t opener) {
    ct_str rest = body_of(f->in, opener);
    ct_str word = ct_take_word(&rest);
    word = ct_str_is(word, "else") ? ct_take_word(&rest) : word;
    const char *assignment = ct_memmem(rest.ptr, rest.len, ":=", 2);
    rest = assignment ? ct_str_between(assignment + 2, rest.ptr + rest.len) : rest;
    ct_value value = word.len && !ct_str_is(word, "block")
                         ? ct_values_evaluate(f->values, f->dot, rest)
                         : (ct_value){.truth = CT_TRUE};
    bool obeys = f->g->branches == CT_BY_VALUES || f->g->branches == CT_UNLESS_OFF;
    f->g->has_choice |= word.len && value.truth != CT_UNKNOWN;
    if (ct_str_is(word, "define") || (obeys && value.truth == CT_FALSE))
        return false;
    frame inner = *f;
    ct_read read = ct_read_of(f->g->arena, action_text(f->in, opener));
    if (ct_str_is(word, "with"))
        inner.dot = value.node;
    if (ct_str_is(word, "range")) {
        print_loop(f, opener, rest);
    } else {
        print_actions(&inner, opener + 1, f->in->partners[opener]);
        if (read.kind && (assignment || ct_str_is(word, "with")))
            print_files(f, opener, read);
    }
    return obeys && value.truth == CT_TRUE;
}

/* An `if`, `with` or `range` with all its branches. Gives the index of its `end`. */
static size_t print_choice(const frame *f, size_t opener) {
    size_t start = f->out->len;
    bool is_decided = false;
    f->g->has_logic = true;
    for (; f->in->tree.actions.at[opener].flow != CT_FLOW_END; opener = f->in->partners[opener]) {
        size_t middle = f->out->len;
        is_decided = is_decided || print_branch(f, opener);
        size_t len = f->out->len - middle;
        if (prints_all(f->g) || middle == start)
            continue;
        if (len > middle - start)
            memmove(f->out->data + start, f->out->data + middle, len);
        f->out->len = len > middle - start ? start + len : middle;
    }
    return opener;
}

/* Those in [first, end), with the text around them. */
static void print_actions(const frame *outer, size_t first, size_t end) {
    frame f = *outer;
    f.depth++;
    f.g->work += f.depth > MOST_NESTING ? MOST_WORK : ACTION_WORK;
    for (size_t i = first; i < end && f.g->work <= MOST_WORK; i++) {
        f.g->work += ACTION_WORK;
        print_text_before(&f, i);
        if (f.in->tree.actions.at[i].flow == CT_FLOW_OPEN)
            i = print_choice(&f, i);
        else
            print_action(&f, i);
    }
    print_text_before(&f, end);
}

ct_str ct_guess(ct_guesser *guesser, const ct_chart_scope *scope, const ct_member *member) {
    const template *t = parse(guesser, member);
    guesser->has_logic |= !t;
    if (!t || !t->tree.actions.len)
        return ct_chart_bytes(member, guesser->rewritten);
    ct_buf out = {0};
    bool had_time = guesser->work <= MOST_WORK;
    frame f = {.g = guesser, .out = &out, .scope = scope, .in = t, .values = scope->values};
    print_actions(&f, 0, t->tree.actions.len);
    if (had_time && guesser->work > MOST_WORK)
        add_unseen(&f, 0, "by here, the templates print too much to follow");
    return ct_buf_finish(&out, guesser->arena);
}
