#include "invocation/parse.h"

#include "base/buf.h"
#include "base/str.h"
#include "base/suggest.h"

typedef struct parser {
    ct_arena *arena;
    ct_strvec words;
    size_t next;
    ct_invocation *invocation;
} parser;

const char *ct_command_parse(ct_arena *arena, const char *name, ct_command *command) {
    const char *names[CT_COMMAND_COUNT + 3] = {[CT_COMMAND_COUNT] = "help", "completion"};
    for (int i = 0; i < CT_COMMAND_COUNT; i++)
        names[i] = ct_commands[i].name;
    int index = ct_word_index(name, names);
    *command = index < CT_COMMAND_COUNT ? (ct_command)index : CT_NO_COMMAND;
    return index >= 0 ? NULL
                      : ct_arena_printf(arena, "unknown command `%s`%s", name,
                                        ct_suggestion_among(arena, name, names));
}

/* `value` is what was attached to the flag, or NULL. */
static const char *add_flag(parser *p, ct_flag_id id, const char *value) {
    const ct_flag *flag = &ct_flags[id];
    const char *next = p->next < p->words.len ? p->words.at[p->next] : NULL;
    if (value && !flag->value)
        return ct_arena_printf(p->arena, "--%s takes no value", flag->name);
    if (!value && id == CT_FLAG_COLOR && (!next || ct_flag_choice(id, ct_str_of(next)) < 0))
        value = "always";
    if (!value && flag->value && !next)
        return ct_arena_printf(p->arena, "--%s needs a value: %s", flag->name, flag->value);
    if (!value)
        value = flag->value ? p->words.at[p->next++] : "";
    ct_invocation_add(p->invocation, p->arena, id, value);
    return NULL;
}

static bool has_name_of_previous(ct_flag_id id) {
    return id > 0 && id < CT_FLAG_COUNT && strcmp(ct_flags[id].name, ct_flags[id - 1].name) == 0;
}

/* The start of a name will do, if only one flag starts so. */
static const char *read_long_flag(parser *p, const char *word) {
    const char *equals = strchr(word, '=');
    ct_suggestion guess = {.typed = ct_arena_copy(p->arena, (ct_str){word, strcspn(word, "=")})};
    ct_flag_id found = 0;
    int count = 0;
    for (ct_flag_id id = 0; id < CT_FLAG_COUNT; id++) {
        if (strcmp(ct_flags[id].name, guess.typed) == 0)
            return add_flag(p, id, equals ? equals + 1 : NULL);
        if (ct_str_starts(ct_str_of(ct_flags[id].name), guess.typed) && !has_name_of_previous(id) &&
            !count++)
            found = id;
    }
    if (count == 1)
        return add_flag(p, found, equals ? equals + 1 : NULL);
    for (ct_flag_id id = 0; id < CT_FLAG_COUNT; id++)
        ct_suggestion_offer(&guess, ct_flags[id].name);
    return ct_arena_printf(p->arena, "unknown flag `--%s`%s", guess.typed,
                           guess.best ? ct_suggestion_hint(&guess, p->arena, "--")
                                      : "; see `crdtrim --help`");
}

static const char *read_short_flags(parser *p, const char *letters) {
    for (; *letters; letters++) {
        ct_flag_id id = 0;
        while (id < CT_FLAG_COUNT && ct_flags[id].letter != *letters)
            id++;
        if ((unsigned char)*letters > '~')
            return "unknown flag, with a character that is not ASCII; was it pasted with a typographic dash?";
        if (id == CT_FLAG_COUNT)
            return ct_arena_printf(p->arena, "unknown flag `-%c`; see `crdtrim --help`", *letters);
        if (ct_flags[id].value)
            return add_flag(p, id, letters[1] ? letters + 1 : NULL);
        add_flag(p, id, NULL);
    }
    return NULL;
}

/* Of the rows that have the name of `first`, the one that the command takes, or else the last. */
static ct_flag_id row_for(ct_command command, ct_flag_id first) {
    while (!ct_command_takes(command, first) && has_name_of_previous(first + 1))
        first++;
    return first;
}

static const char *misplaced(ct_arena *arena, ct_flag_id flag, ct_command command) {
    ct_buf owners = {0};
    for (ct_command owner = CT_CHECK; owner <= CT_RULES; owner++)
        if (ct_command_takes(owner, row_for(owner, flag)))
            ct_buf_printf(&owners, "%s%s", owners.len ? ", " : "; it belongs to ",
                          ct_commands[owner].name);
    return ct_arena_printf(arena, "%s has no flag --%s%s", ct_commands[command].name,
                           ct_flags[flag].name, ct_buf_finish(&owners, arena).ptr);
}

/* Flags may come before the command, so only now is it known which row each one means. */
static const char *settle(ct_arena *arena, ct_command command, ct_argument *argument) {
    if (command != CT_NO_COMMAND) {
        ct_flag_id row = row_for(command, argument->flag);
        if (!ct_command_takes(command, row))
            return misplaced(arena, argument->flag, command);
        argument->flag = row;
    }
    return ct_argument_check(arena, argument);
}

const char *ct_invocation_parse(ct_arena *arena, ct_strvec words, ct_invocation *invocation,
                                const char **verb) {
    *invocation = (ct_invocation){.command = CT_NO_COMMAND};
    *verb = NULL;
    parser p = {arena, words, 0, invocation};
    const char *error = NULL;
    for (bool flags_have_ended = false; !error && p.next < words.len;) {
        const char *word = words.at[p.next++];
        bool is_operand = flags_have_ended || word[0] != '-' || !word[1];
        if (is_operand && *verb)
            CT_PUSH(arena, invocation->paths, word);
        else if (is_operand)
            *verb = word;
        else if (strcmp(word, "--") == 0)
            flags_have_ended = true;
        else
            error = word[1] == '-' ? read_long_flag(&p, word + 2) : read_short_flags(&p, word + 1);
    }
    if (!error && *verb)
        error = ct_command_parse(arena, *verb, &invocation->command);
    for (size_t i = 0; !error && i < invocation->arguments.len; i++)
        error = settle(arena, invocation->command, &invocation->arguments.at[i]);
    return error;
}
