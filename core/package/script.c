#include "package/script.h"

#include "manifest/template.h"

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
        step.verb = ct_take_verb(&step.body);
        if (step.verb >= CT_VERB_ELSE && !open.len)
            return script;
        if (step.verb >= CT_VERB_ELSE)
            script->steps.at[open.at[--open.len]].partner = script->steps.len;
        if (step.verb >= CT_VERB_IF && step.verb != CT_VERB_END)
            CT_PUSH(arena, open, script->steps.len);
        if (step.verb == CT_VERB_ELSE && step.body.len)
            step.verb = ct_take_verb(&step.body) == CT_VERB_WITH ? CT_VERB_WITH : CT_VERB_IF;
        CT_PUSH(arena, script->steps, step);
        at = ct_template_trimmed_end(source, &action);
    }
    CT_PUSH(arena, script->steps,
            (ct_script_step){.text = ct_str_from(source, at), .verb = CT_VERB_END});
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
        bool defines = step.verb == CT_VERB_DEFINE || step.verb == CT_VERB_BLOCK;
        ct_str name = defines && step.partner ? ct_take_literal(&step.body) : (ct_str){0};
        if (name.ptr)
            ct_helpers_add(
                helpers, arena,
                (ct_helper){name, script->file, script, i + 1, step.partner,
                            .text = ct_str_between(first_word_of(script, i),
                                                   first_word_of(script, step.partner))});
    }
}
