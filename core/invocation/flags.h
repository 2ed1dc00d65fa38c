/* The commands and flags: one table for parsing, help, the man page and completions. */
#ifndef CT_INVOCATION_FLAGS_H
#define CT_INVOCATION_FLAGS_H

#include "base/arena.h"

typedef enum ct_command {
    CT_NO_COMMAND = -1,
    CT_CHECK,
    CT_SIZE,
    CT_STRIP,
    CT_FIT,
    CT_SELECT,
    CT_VERIFY,
    CT_DIFF,
    CT_VALIDATE,
    CT_VENDOR,
    CT_RULES
} ct_command;

/* Whether it takes OLD and NEW. */
static inline bool ct_command_compares(ct_command command) {
    return command == CT_VERIFY || command == CT_DIFF;
}

typedef enum ct_flag_id {
#define FLAG(id, ...) CT_FLAG_##id,
#include "invocation/flag_list.h"
#undef FLAG
    CT_FLAG_COUNT
} ct_flag_id;

enum { CT_COMMAND_COUNT = CT_RULES + 1, CT_EVERY_COMMAND = (1 << CT_COMMAND_COUNT) - 1 };

/* How a flag is also a key of `strip`, `fit`, `validate` or `vendor` in the configuration. */
enum {
    CT_KEY = 1 << 16,        /* it is one, and the flag replaces it */
    CT_KEY_LIST = 1 << 17,   /* it takes several values */
    CT_KEY_ADDS = 1 << 18,   /* the flag adds to it */
    CT_KEY_YIELDS = 1 << 19, /* it is set aside when a flag names a removal */
    CT_KEY_REMOVES = 1 << 20 /* the flag names a removal */
};

typedef struct ct_flag {
    const char *name;
    char letter;
    const char *value; /* what it takes, or NULL; words in lower case, parted by `|`, are choices */
    unsigned commands; /* a bit for each ct_command, and CT_KEY_* */
    const char *help;  /* without an apostrophe or brackets, since completions quote it as it is */
} ct_flag;

static inline bool ct_flag_has_choices(const ct_flag *flag) {
    return flag->value && *flag->value >= 'a' && *flag->value <= 'z';
}

typedef struct ct_command_info {
    const char *name, *operands, *summary, *help, *examples;
} ct_command_info;

extern const ct_flag ct_flags[CT_FLAG_COUNT];
extern const ct_command_info ct_commands[CT_COMMAND_COUNT];

static inline bool ct_command_takes(ct_command command, ct_flag_id flag) {
    return ct_flags[flag].commands >> command & 1;
}

#endif
