#include "package/script.h"

#include "manifest/template.h"
#include "manifest/tokens.h"

/* Takes the keyword off the body, if there is one. */
static ct_step_kind take_kind(ct_str *body) {
    static const char *const keywords[] = {
        [CT_STEP_TEMPLATE] = "template", [CT_STEP_BREAK] = "break",
        [CT_STEP_CONTINUE] = "continue", [CT_STEP_IF] = "if",
        [CT_STEP_WITH] = "with",         [CT_STEP_RANGE] = "range",
        [CT_STEP_DEFINE] = "define",     [CT_STEP_BLOCK] = "block",
        [CT_STEP_ELSE] = "else",         [CT_STEP_END] = "end"};
    ct_str rest = *body;
    ct_str word = ct_take_word(&rest);
    for (size_t kind = CT_STEP_TEMPLATE; word.ptr && kind < CT_LENGTH(keywords); kind++) {
        if (ct_str_is(word, keywords[kind])) {
            *body = rest;
            return (ct_step_kind)kind;
        }
    }
    return ct_str_starts(*body, "/*") ? CT_STEP_COMMENT : CT_STEP_PIPELINE;
}

const ct_script *ct_script_parse(ct_arena *arena, const ct_member *file, ct_str source) {
    ct_script *script = CT_COPY(arena, (ct_script){.file = file, .source = source});
    CT_VEC(size_t) open = {0};
    size_t at = 0;
    for (size_t start; (start = ct_template_find_opening(source, at)) < source.len;) {
        ct_action action = ct_template_action_at(source, start);
        if (!action.end || script->steps.len == CT_MAX_ACTIONS)
            return script;
        ct_script_step step = {.text = ct_str_slice(source, at, CT_MAX(at, action.trimmed_start)),
                               .body = ct_template_body(source, &action),
                               .start = start};
        step.kind = take_kind(&step.body);
        if (step.kind >= CT_STEP_ELSE && !open.len)
            return script;
        if (step.kind >= CT_STEP_ELSE)
            script->steps.at[open.at[--open.len]].partner = script->steps.len;
        if (step.kind >= CT_STEP_IF && step.kind != CT_STEP_END)
            CT_PUSH(arena, open, script->steps.len);
        if (step.kind == CT_STEP_ELSE && step.body.len)
            step.kind = take_kind(&step.body) == CT_STEP_WITH ? CT_STEP_WITH : CT_STEP_IF;
        CT_PUSH(arena, script->steps, step);
        at = ct_template_trimmed_end(source, &action);
    }
    CT_PUSH(arena, script->steps,
            (ct_script_step){.text = ct_str_from(source, at), .kind = CT_STEP_END});
    script->is_whole = !open.len;
    return script;
}

ct_helper *ct_helpers_add(ct_helpers *helpers, ct_arena *arena, ct_helper given) {
    ct_helper *helper = CT_COPY(arena, given);
    void **slot = ct_table_put(&helpers->by_name, arena, given.name);
    helper->namesake = *slot;
    *slot = helper;
    CT_PUSH(arena, helpers->list, helper);
    return helper;
}

static const char *first_word_of(const ct_script *script, size_t step) {
    ct_str source = script->source;
    return ct_action_body(ct_str_from(source, script->steps.at[step].start)).ptr;
}

void ct_helpers_add_defined(ct_helpers *helpers, ct_arena *arena, const ct_script *script) {
    for (size_t i = 0; script && i < script->steps.len; i++) {
        ct_script_step step = script->steps.at[i];
        bool defines = step.kind == CT_STEP_DEFINE || step.kind == CT_STEP_BLOCK;
        ct_str name = defines && step.partner ? ct_take_literal(&step.body) : (ct_str){0};
        if (name.ptr)
            ct_helpers_add(
                helpers, arena,
                (ct_helper){name, script->file, script, i + 1, step.partner,
                            .text = ct_str_between(first_word_of(script, i),
                                                   first_word_of(script, step.partner))});
    }
}
