#include "package/reach.h"

#include "package/script.h"

static void add_helper(ct_arena *arena, const ct_helper *helper, ct_texts *bodies) {
    for (; helper; helper = helper->namesake)
        for (size_t i = helper->first; helper->script && i < helper->end; i++)
            CT_PUSH(arena, *bodies, helper->script->steps.at[i].body);
}

bool ct_template_reaches(const ct_package_files *files, ct_arena *scratch, ct_str text,
                         const char *const *names) {
    ct_texts bodies = ct_actions_in(scratch, text);
    for (size_t i = 0; i < bodies.len; i++)
        bodies.at[i] = ct_action_body(bodies.at[i]);
    ct_table named = {0};
    for (size_t i = 0; i < bodies.len; i++) {
        ct_str rest = bodies.at[i];
        for (ct_token token; (token = ct_take_token(&rest)).kind != CT_TOKEN_END;) {
            if (token.kind != CT_TOKEN_LITERAL && ct_str_among(token.text, names))
                return true;
            if (token.kind == CT_TOKEN_LITERAL && files->helpers &&
                ct_table_add(&named, scratch, token.text))
                add_helper(scratch, ct_table_get(&files->helpers->by_name, token.text), &bodies);
        }
    }
    return false;
}
