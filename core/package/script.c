#include "package/script.h"

#include "base/os.h"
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

static ct_str text_between(ct_str source, size_t start, size_t end, bool trims_start,
                           bool trims_end) {
    while (trims_start && start < end && ct_is_space(source.ptr[start]))
        start++;
    while (trims_end && end > start && ct_is_space(source.ptr[end - 1]))
        end--;
    return ct_str_slice(source, start, end);
}

const ct_script *ct_script_parse(ct_arena *arena, const ct_member *file, ct_str source) {
    ct_script *script = CT_COPY(arena, (ct_script){.file = file, .source = source});
    CT_VEC(size_t) open = {0};
    size_t at = 0;
    bool trims_next = false;
    for (const char *found; (found = ct_memmem(source.ptr + at, source.len - at, "{{", 2));) {
        ct_script_step step = {.start = (size_t)(found - source.ptr)};
        size_t end = ct_template_pass_action(source, step.start, &(int){0});
        if (!end || script->steps.len == CT_MAX_ACTIONS)
            return script;
        ct_str body = ct_str_slice(source, step.start + 2, end - 2);
        bool trims = body.len > 1 && body.ptr[0] == '-' && ct_is_space(body.ptr[1]);
        step.text = text_between(source, at, step.start, trims_next, trims);
        trims_next = body.len > 1 && ct_str_ends(body, "-") && ct_is_space(body.ptr[body.len - 2]);
        step.body = ct_str_trim(ct_str_slice(body, trims, body.len - trims_next));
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
        at = end;
    }
    CT_PUSH(arena, script->steps,
            (ct_script_step){.text = text_between(source, at, source.len, trims_next, false),
                             .kind = CT_STEP_END});
    script->is_whole = !open.len;
    return script;
}

ct_helper *ct_helpers_add(ct_helpers *helpers, ct_arena *arena, ct_helper given) {
    ct_helper *helper = CT_NEW(arena, ct_helper);
    void **slot = ct_table_put(&helpers->by_name, arena, given.name);
    *helper = given;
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
