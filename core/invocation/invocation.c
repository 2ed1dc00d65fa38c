#include "invocation/invocation.h"

#include "base/escape.h"
#include "base/str.h"

void ct_invocation_add(ct_invocation *invocation, ct_arena *arena, ct_flag_id flag,
                       const char *value) {
    CT_PUSH(arena, invocation->arguments, (ct_argument){.flag = flag, .value = value});
}

bool ct_invocation_has_kind(const ct_invocation *invocation, unsigned kind) {
    CT_EACH_ARGUMENT(argument, invocation) {
        if (ct_flags[argument->flag].commands & kind)
            return true;
    }
    return false;
}

bool ct_invocations_are_alike(const ct_invocation *a, const ct_invocation *b) {
    bool alike = a->command == b->command && a->arguments.len == b->arguments.len;
    for (size_t i = 0; alike && i < a->arguments.len; i++)
        alike = a->arguments.at[i].flag == b->arguments.at[i].flag &&
                strcmp(a->arguments.at[i].value, b->arguments.at[i].value) == 0;
    return alike;
}

ct_strvec ct_invocation_words(ct_arena *arena, const ct_invocation *invocation) {
    ct_strvec words = {0};
    CT_PUSH(arena, words, "crdtrim");
    CT_PUSH(arena, words, ct_commands[invocation->command].name);
    CT_EACH_ARGUMENT(argument, invocation) {
        const ct_flag *flag = &ct_flags[argument->flag];
        CT_PUSH(arena, words,
                flag->letter ? ct_arena_printf(arena, "-%c", flag->letter)
                             : ct_arena_printf(arena, "--%s", flag->name));
        if (flag->value)
            CT_PUSH(arena, words, ct_shell_quote(arena, ct_str_of(argument->value)));
    }
    for (size_t i = 0; i < invocation->paths.len; i++) {
        const char *path = invocation->paths.at[i];
        bool looks_like_flag = path[0] == '-' && path[1];
        CT_PUSH(arena, words,
                ct_arena_printf(arena, "%s%s", looks_like_flag ? "./" : "",
                                ct_shell_quote(arena, ct_str_of(path))));
    }
    return words;
}

const char *ct_invocation_print(ct_arena *arena, const ct_invocation *invocation) {
    ct_arena scratch = {0};
    const char *text = ct_strvec_join(arena, ct_invocation_words(&scratch, invocation), " ");
    ct_arena_free(&scratch);
    return text;
}

const ct_argument *ct_argument_of(const ct_invocation *invocation, ct_flag_id flag) {
    for (size_t i = invocation->arguments.len; i-- > 0;)
        if (invocation->arguments.at[i].flag == flag)
            return &invocation->arguments.at[i];
    return NULL;
}

const char *ct_argument_name(ct_arena *arena, const ct_argument *argument) {
    return ct_arena_printf(arena, argument->place.file ? "`%s`" : "--%s",
                           ct_flags[argument->flag].name);
}

const char *ct_argument_check(ct_arena *arena, const ct_argument *argument) {
    const ct_flag *flag = &ct_flags[argument->flag];
    if (!ct_flag_has_choices(flag) ||
        ct_flag_choice(argument->flag, ct_str_of(argument->value)) >= 0)
        return NULL;
    return ct_arena_printf(arena, "%s takes %s, not `%s`", ct_argument_name(arena, argument),
                           flag->value, argument->value);
}

const char *ct_arg(const ct_invocation *invocation, ct_flag_id flag) {
    const ct_argument *argument = ct_argument_of(invocation, flag);
    return argument ? argument->value : NULL;
}

ct_strvec ct_arg_values(ct_arena *arena, const ct_invocation *invocation, ct_flag_id flag) {
    ct_strvec values = {0};
    CT_EACH_ARGUMENT(argument, invocation) {
        if (argument->flag == flag)
            CT_PUSH(arena, values, argument->value);
    }
    return values;
}

int ct_flag_choice(ct_flag_id flag, ct_str word) {
    ct_str choices = ct_str_of(ct_flags[flag].value);
    for (int i = 0; choices.len; i++)
        if (ct_str_equal(ct_str_cut(&choices, '|'), word))
            return i;
    return -1;
}

int ct_arg_choice(const ct_invocation *invocation, ct_flag_id flag) {
    const char *value = ct_arg(invocation, flag);
    return value ? ct_flag_choice(flag, ct_str_of(value)) : 0;
}
