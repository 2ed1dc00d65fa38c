#include "package/guess.h"

#include "manifest/tokens.h"
#include "package/context.h"
#include "package/datum_text.h"
#include "package/helpers.h"
#include "package/pipeline.h"

typedef struct output {
    ct_buf text;
    const ct_doubt *doubt; /* the heaviest of all that was printed */
    bool names_release;
} output;

typedef struct printer {
    ct_frame frame;
    const ct_script *script;
    output *out;
} printer;

typedef enum jump { ONWARDS, BREAK, CONTINUE } jump;

static jump print_steps(const printer *outer, size_t first, size_t end);

static bool prints_all(const ct_guesser *g) {
    return g->branches == CT_EVERY_BRANCH || g->branches == CT_UNLESS_OFF;
}

static bool obeys_values(const ct_guesser *g) {
    return g->branches != CT_LONGEST && g->branches != CT_EVERY_BRANCH;
}

static void print(const printer *p, ct_str text) {
    if (ct_store_charge(p->frame.store, text.len))
        ct_buf_add(&p->out->text, text);
}

static void doubt_output(const printer *p, const ct_doubt *doubt) {
    p->out->doubt = ct_doubt_heavier(p->out->doubt, doubt);
}

static void print_datum(const printer *p, ct_datum *datum) {
    const ct_datum *text =
        datum->type == CT_NULL ? datum : ct_datum_spell(p->frame.store, datum, CT_AS_GO);
    print(p, text->text);
    doubt_output(p, text->doubt);
    p->out->names_release |= text->names_release;
}

/* An action of a text that is no file has the place of the `tpl` that runs it. */
static const ct_script_step *go_to(printer *p, size_t index) {
    const ct_script_step *step = &p->script->steps.at[index];
    p->frame.is_in_value = !p->script->file;
    if (p->script->file) {
        p->frame.file = p->script->file;
        p->frame.before = ct_str_slice(p->script->source, 0, step->start);
    }
    return step;
}

static ct_datum *run_script(const ct_frame *f, const ct_script *script, size_t first, size_t end,
                            ct_datum *dot) {
    output out = {0};
    ct_variables variables = {0};
    CT_PUSH(f->store->arena, variables, (ct_variable){CT_STR("$"), dot, f->store->clock});
    ct_store_charge(f->store, variables.cap * sizeof(ct_variable));
    printer p = {*f, script, &out};
    p.frame.dot = dot;
    p.frame.variables = &variables;
    print_steps(&p, first, end);
    ct_datum *text = ct_datum_finish(f->store, &out.text);
    text->doubt = out.doubt;
    text->names_release = out.names_release && text->text.len <= CT_LONGEST_NAME;
    return text;
}

static ct_datum *run_helper(const ct_frame *f, ct_helper *helper, ct_datum *dot) {
    if (!helper->script)
        return ct_datum_string(f->store, ct_chart_bytes(helper->file, f->g->rewritten));
    /* Only conditions that are followed can end a recursion. */
    if (helper->is_running &&
        (f->unsure_since > helper->running_since || f->off_since > helper->running_since))
        return ct_frame_stand_in(f, "crdtrim cannot tell how often this template includes itself",
                                 f->off_since ? ct_datum_null(f->store)
                                              : ct_datum_spell(f->store, dot, CT_AS_YAML));
    ct_helper before = *helper;
    helper->is_running = true;
    helper->running_since = f->store->clock;
    CT_PUSH(f->g->arena, f->g->printed, helper->file);
    ct_datum *text = run_script(f, helper->script, helper->first, helper->end, dot);
    *helper = before;
    return text;
}

static ct_datum *include(const ct_frame *f, ct_datum *name, ct_datum *dot) {
    ct_helper *helper =
        name->doubt ? ct_helper_longest(f->g, name) : ct_helper_named(f->g, name->text);
    ct_frame inner = *f;
    inner.unsure_since = name->doubt ? ++f->store->clock : f->unsure_since;
    ct_datum *text =
        helper ? run_helper(&inner, helper, dot) : ct_datum_string(f->store, CT_STR(""));
    if (!helper && !name->doubt && !f->g->chart->missing.len)
        ct_frame_fail(f, "this action includes a template that the chart does not define");
    if (helper && !name->doubt)
        return text;
    return ct_frame_stand_in(f, "crdtrim cannot tell which template this action includes", text);
}

static ct_datum *tpl(const ct_frame *f, ct_datum *given, ct_datum *dot) {
    if (!ct_store_charge(f->store, given->text.len) || !ct_str_has(given->text, "{{"))
        return given;
    const ct_script *script = ct_script_parse(f->store->arena, given->file, given->text);
    if (!script->is_whole)
        return ct_frame_stand_in(f, "crdtrim cannot follow `tpl` here", given);
    ct_store_charge(f->store, 2 * script->steps.cap * sizeof(ct_script_step));
    return ct_datum_doubted(f->store, run_script(f, script, 0, script->steps.len - 1, dot),
                            given->doubt);
}

static void print_pipeline(const printer *p, ct_str body) {
    p->frame.g->has_logic |= !ct_is_literal(body);
    bool assigns = ct_declaration_take(&(ct_str){body.ptr, body.len}).count > 0;
    ct_datum *datum = ct_pipeline_take(&p->frame, &body);
    if (!assigns)
        print_datum(p, datum);
}

static void print_template(const printer *p, ct_str body) {
    p->frame.g->has_logic = true;
    ct_datum *name = ct_operand_take(&p->frame, &body);
    print_datum(p, include(&p->frame, name, ct_pipeline_take(&p->frame, &body)));
}

static jump print_turn(printer p, size_t opener, const ct_declaration *declaration, ct_datum *key,
                       ct_datum *item) {
    size_t variables = p.frame.variables->len;
    size_t start = p.out->text.len;
    p.frame.dot = item;
    if (declaration->count == 2)
        ct_declaration_bind(&p.frame, declaration, 0, key);
    if (declaration->count)
        ct_declaration_bind(&p.frame, declaration, declaration->count - 1, item);
    jump next = print_steps(&p, opener + 1, p.script->steps.at[opener].partner);
    p.frame.variables->len = variables;
    size_t len = p.out->text.len - start;
    if (item->doubt && len > CT_LONG_TEXT &&
        len - CT_LONG_TEXT > 2 * ct_datum_weight(p.frame.store, item))
        ct_frame_unseen(&p.frame, "this `range` repeats a long text, and how often is not known");
    return next;
}

/* One turn stands in for all, and gets all that they would share. */
static void print_unknown_turns(const printer *p, size_t opener, const ct_declaration *declaration,
                                ct_datum *subject) {
    size_t start = p->out->text.len;
    /* Other values may give the list items that name any file. */
    if (p->frame.g->watches && !subject->doubt)
        subject =
            ct_datum_doubted(p->frame.store, subject,
                             ct_frame_doubt(&p->frame, "the values leave this list empty", 0));
    ct_datum *key = ct_datum_doubted(p->frame.store, ct_datum_null(p->frame.store), subject->doubt);
    print_turn(*p, opener, declaration, key, subject);
    p->frame.g->has_stand_in = true;
    if (ct_frame_drops_stand_ins(&p->frame))
        p->out->text.len = start;
}

static void print_loop(const printer *p, size_t opener, const ct_declaration *declaration,
                       ct_datum *subject) {
    ct_store *store = p->frame.store;
    /* No values can give files to a glob that matches none. */
    if (!ct_datum_count(subject) && !subject->doubt && subject->items &&
        subject->items->kind == CT_SOME_FILES && p->frame.g->watches)
        return;
    if (!ct_datum_count(subject) && (subject->doubt || !ct_datum_is_true(subject))) {
        print_unknown_turns(p, opener, declaration, subject);
        return;
    }
    /* The body may change a map, and then the loop keeps to the number of turns that it had. */
    double turns = subject->items ? (double)ct_datum_count(subject) : ct_datum_as_number(subject);
    for (size_t i = 0; (double)i < turns && ct_store_charge(store, 0); i++) {
        ct_datum *key = ct_datum_number(store, (double)i);
        ct_datum *item = key;
        if (subject->items && i >= ct_datum_count(subject))
            break;
        if (subject->items)
            item = ct_datum_doubted(store, subject->items->list.at[i].datum, subject->doubt);
        if (subject->type == CT_MAP)
            key = ct_datum_string(store, subject->items->list.at[i].key);
        if (print_turn(*p, opener, declaration, key, item) == BREAK)
            break;
    }
}

/* An `if`, `with` or `range` with all its branches, while they are printed. */
typedef struct choice {
    size_t start;       /* of its text in the output */
    size_t branches;    /* that were printed */
    size_t least, most; /* of their lengths */
    bool is_decided;    /* one of them is taken for sure, unless an earlier one is */
    const ct_doubt *doubt;
    jump next;
} choice;

/* Of the text so far and the branch that starts at `middle`, keeps what the guess is to have. */
static void keep_branch(const printer *p, choice *c, size_t middle) {
    ct_buf *text = &p->out->text;
    size_t len = text->len - middle;
    bool wins = p->frame.g->branches == CT_SHORTEST ? len < c->least : len > c->most;
    c->least = !c->branches++ || len < c->least ? len : c->least;
    c->most = len > c->most ? len : c->most;
    if (c->branches == 1 || prints_all(p->frame.g))
        return;
    if (wins && len)
        memmove(text->data + c->start, text->data + middle, len);
    text->len = wins ? c->start + len : middle;
}

static void print_branch(printer p, size_t opener, choice *c) {
    ct_frame *f = &p.frame;
    const ct_script_step *step = go_to(&p, opener);
    ct_str body = step->body;
    ct_declaration declaration = ct_declaration_take(&body);
    bool was_off = c->is_decided;
    f->off_since = was_off ? ++f->store->clock : f->off_since;
    f->unsure_since = c->doubt ? ++f->store->clock : f->unsure_since;
    ct_datum *subject =
        step->verb == CT_VERB_ELSE ? ct_datum_bool(f->store, true) : ct_pipeline_take(f, &body);
    if (declaration.count && step->verb != CT_VERB_RANGE)
        ct_declaration_bind(f, &declaration, 0, subject);
    const ct_doubt *doubt = was_off ? NULL : ct_datum_doubt(subject);
    bool is_off = was_off || (!doubt && !ct_datum_is_true(subject));
    c->is_decided |= !is_off && !doubt;
    c->doubt = ct_doubt_heavier(c->doubt, doubt);
    f->g->has_choice |= is_off;
    if (is_off && obeys_values(f->g))
        return;
    f->off_since = is_off ? ++f->store->clock : f->off_since;
    f->unsure_since = doubt ? ++f->store->clock : f->unsure_since;
    f->dot = step->verb == CT_VERB_WITH ? subject : f->dot;
    /* The marks that trim may join the lines of two branches. */
    if (prints_all(f->g) && p.out->text.len > c->start &&
        memchr(p.out->text.data + c->start, '\n', p.out->text.len - c->start))
        print(&p, CT_STR("\n"));
    size_t middle = p.out->text.len;
    jump next = ONWARDS;
    if (step->verb == CT_VERB_RANGE)
        print_loop(&p, opener, &declaration, subject);
    else
        next = print_steps(&p, opener + 1, step->partner);
    if (next != ONWARDS && !is_off && (!c->doubt || f->g->branches == CT_SHORTEST))
        c->next = next;
    if (next != ONWARDS && c->doubt)
        doubt_output(&p, c->doubt);
    if (is_off && f->g->branches == CT_EVERY_BRANCH && p.out->text.len > middle)
        doubt_output(&p, ct_frame_doubt(f, "other values would take this branch", 0));
    keep_branch(&p, c, middle);
}

/* Moves `index` to its `end`. */
static jump print_choice(const printer *p, size_t *index) {
    choice c = {.start = p->out->text.len};
    size_t variables = p->frame.variables->len;
    p->frame.g->has_logic = true;
    for (; p->script->steps.at[*index].verb != CT_VERB_END;
         *index = p->script->steps.at[*index].partner) {
        p->frame.g->has_choice |= c.is_decided;
        if (!c.is_decided || !obeys_values(p->frame.g))
            print_branch(*p, *index, &c);
    }
    p->frame.variables->len = variables;
    if (c.doubt && !c.is_decided)
        keep_branch(p, &c, p->out->text.len);
    /* Nearly every chart picks the names of its objects in this way. */
    if (c.doubt && c.doubt->what == ct_depends_on_release && c.least && c.most <= CT_LONGEST_NAME) {
        p->out->names_release = true;
        return c.next;
    }
    if (c.doubt && c.most > c.least && c.most - c.least > 2 * c.doubt->weight)
        c.doubt = ct_frame_doubt(&p->frame, "crdtrim cannot tell which way this action goes",
                                 c.most - c.least);
    if (c.most)
        doubt_output(p, c.doubt);
    return c.next;
}

/* Those in [first, end), with the text around them. */
static jump print_steps(const printer *outer, size_t first, size_t end) {
    printer p = *outer;
    for (size_t i = first; i < end; i++) {
        p.frame.depth = outer->frame.depth;
        if (!ct_frame_descend(&p.frame))
            return BREAK;
        const ct_script_step *step = go_to(&p, i);
        print(&p, step->text);
        jump next = step->verb == CT_VERB_BREAK      ? BREAK
                    : step->verb == CT_VERB_CONTINUE ? CONTINUE
                                                     : ONWARDS;
        if (step->verb == CT_VERB_NONE)
            print_pipeline(&p, step->body);
        else if (step->verb == CT_VERB_TEMPLATE || step->verb == CT_VERB_BLOCK)
            print_template(&p, step->body);
        if (step->verb == CT_VERB_DEFINE || step->verb == CT_VERB_BLOCK)
            i = step->partner;
        else if (step->verb >= CT_VERB_IF && step->verb <= CT_VERB_RANGE)
            next = print_choice(&p, &i);
        if (next != ONWARDS)
            return next;
    }
    print(&p, p.script->steps.at[end].text);
    return ONWARDS;
}

ct_str ct_guess(ct_guesser *g, const ct_chart_scope *scope, const ct_member *template) {
    ct_str source = ct_chart_bytes(template, g->rewritten);
    const ct_script *script = ct_chart_script(g->arena, template, g->rewritten);
    g->has_logic |= !script;
    if (!script || script->steps.len == 1)
        return source;
    g->store.arena = g->arena;
    ct_frame f = {g, &g->store, include, tpl, template, .before = {source.ptr, 0}};
    bool had_time = ct_store_charge(f.store, 0);
    const ct_datum *text =
        run_script(&f, script, 0, script->steps.len - 1, ct_context_of(&f, scope, template));
    if (text->doubt)
        CT_PUSH(g->arena, g->doubts, text->doubt);
    if (ct_store_charge(f.store, 0))
        return text->text;
    if (had_time)
        ct_frame_unseen(&f, "the templates take more than the limit of 128 MiB of work to follow");
    if (g->watches && ct_str_has(source, "Files")) {
        g->searches.exist = true;
        for (size_t i = 0; i < scope->folder->files.len; i++)
            g->searches.unfollowed +=
                ct_str_hash(ct_chart_bytes(scope->folder->files.at[i], g->rewritten));
    }
    return source;
}

ct_guessed *ct_guess_manifests(ct_guesser *g, bool with_disabled) {
    const ct_chart *chart = g->chart;
    ct_guessed *all = CT_NEW_ARRAY(g->arena, ct_guessed, chart->manifests.len);
    for (size_t i = 0; i < chart->run_order.len; i++) {
        const ct_chart_template *template = &chart->run_order.at[i];
        if (!template->manifest || (!template->scope->enabled && !with_disabled))
            continue;
        ct_guessed *guessed = &all[template->manifest - 1];
        size_t first = g->printed.len;
        g->searches = (ct_searches){0};
        size_t doubts = g->doubts.len;
        g->failure = NULL;
        guessed->text = ct_guess(g, template->scope, template->member);
        guessed->has_doubt = g->doubts.len > doubts;
        guessed->failure = ct_store_charge(&g->store, 0) ? g->failure : NULL;
        guessed->searches = g->searches;
        CT_PUSH(g->arena, guessed->sources, template->member);
        for (size_t j = first; j < g->printed.len; j++)
            CT_PUSH(g->arena, guessed->sources, g->printed.at[j]);
    }
    g->manifests = all;
    return all;
}

ct_rendering ct_guess_rendering(ct_guesser *g) {
    const ct_guessed *all = ct_guess_manifests(g, false);
    ct_rendering rendering = {0};
    for (size_t i = 0; i < g->chart->manifests.len; i++)
        ct_rendering_add(&rendering, g->arena,
                         ct_chart_printed(&g->chart->manifests.at[i], all[i].text));
    return rendering;
}
