#include "lint/remedy.h"

#include "base/escape.h"
#include "invocation/parse.h"

ct_remedy ct_remedy_read(ct_arena *arena, const char *words) {
    ct_remedy remedy = {.loss = CT_LOSS_UNKNOWN};
    ct_invocation *asked = &remedy.offer.asked;
    ct_strvec split = {0};
    const char *verb = NULL;
    if (!ct_shell_split(arena, ct_str_of(words), &split) ||
        ct_invocation_parse(arena, split, asked, &verb) || asked->command == CT_NO_COMMAND ||
        asked->paths.len)
        return (ct_remedy){.sentence = ct_arena_printf(arena, "run `crdtrim %s -i FILE`", words),
                           .loss = CT_LOSS_UNKNOWN};
    return remedy;
}

const char *ct_remedy_print(ct_arena *arena, const ct_remedy *remedy) {
    if (remedy->sentence)
        return remedy->sentence;
    ct_buf text = {0};
    for (size_t i = 0; i < remedy->commands.len; i++)
        ct_buf_printf(&text, "%s%s", i ? " && " : "",
                      ct_invocation_print(arena, &remedy->commands.at[i]));
    return ct_buf_finish(&text, arena).ptr;
}
