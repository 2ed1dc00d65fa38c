#include "package/helpers.h"

/* Most files define nothing, and are parsed only if they are asked for. */
static ct_helper *parsed(const ct_guesser *g, ct_helper *helper) {
    if (helper && helper->is_file && !helper->script) {
        helper->script = ct_chart_script(g->arena, helper->file, g->rewritten);
        helper->end = helper->script ? helper->script->steps.len - 1 : 0;
    }
    return helper;
}

static void add_template(ct_guesser *g, const ct_chart_template *template) {
    const ct_member *file = template->member;
    ct_helper *whole = ct_helpers_add(
        g->helpers, g->arena,
        (ct_helper){.name = ct_str_of(template->source), .file = file, .is_file = true});
    if (ct_str_has(file->bytes, "define") || ct_str_has(file->bytes, "block"))
        ct_helpers_add_defined(g->helpers, g->arena, parsed(g, whole)->script);
}

/* Of two with one name the later wins, which is that of the parent chart. */
static const ct_helpers *all_helpers(ct_guesser *g) {
    if (g->helpers)
        return g->helpers;
    g->helpers = CT_NEW(g->arena, ct_helpers);
    for (int is_enabled = 0; is_enabled <= 1; is_enabled++)
        for (size_t i = 0; i < g->chart->run_order.len; i++)
            if (g->chart->run_order.at[i].scope->enabled == is_enabled)
                add_template(g, &g->chart->run_order.at[i]);
    return g->helpers;
}

ct_helper *ct_helper_named(ct_guesser *g, ct_str name) {
    return parsed(g, ct_table_get(&all_helpers(g)->by_name, name));
}

static size_t length_of(const ct_helper *helper) {
    if (helper->is_file)
        return helper->file->bytes.len;
    return helper->script->steps.at[helper->end].start -
           helper->script->steps.at[helper->first - 1].start;
}

ct_helper *ct_helper_longest(ct_guesser *g, const ct_datum *name) {
    const ct_helpers *all = all_helpers(g);
    ct_str start = ct_str_slice(name->text, 0, name->sure_len);
    bool is_file = ct_str_has(name->text, "/templates/");
    ct_helper *longest = NULL;
    ct_store_charge(&g->store, all->list.len * sizeof(void *));
    for (size_t i = 0; i < all->list.len; i++) {
        ct_helper *helper = all->list.at[i];
        if (helper->is_file == is_file && !helper->is_running && helper->name.len >= start.len &&
            ct_str_equal(ct_str_slice(helper->name, 0, start.len), start) &&
            (!longest || length_of(helper) > length_of(longest)))
            longest = helper;
    }
    return parsed(g, longest);
}
