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
    CT_RULES
} ct_command;

/* Whether it takes OLD and NEW. */
static inline bool ct_command_compares(ct_command command) {
    return command == CT_VERIFY || command == CT_DIFF;
}

typedef enum ct_flag_id {
    CT_FLAG_DOCS,
    CT_FLAG_KEEP_DEPTH,
    CT_FLAG_MAX_LENGTH,
    CT_FLAG_ONLY,
    CT_FLAG_KEEP,
    CT_FLAG_KEEP_MATCHING,
    CT_FLAG_STUB_UNSERVED,
    CT_FLAG_DROP_VERSION,
    CT_FLAG_LOOSEN,
    CT_FLAG_LOOSEN_UNUSED,
    CT_FLAG_COLLAPSE,
    CT_FLAG_FIX,
    CT_FLAG_MINIFY,
    CT_FLAG_USED_BY,
    CT_FLAG_SAVED,
    CT_FLAG_MATCH,
    CT_FLAG_EMIT,
    CT_FLAG_AGAINST,
    CT_FLAG_WHY,
    CT_FLAG_BY,
    CT_FLAG_SORT,
    CT_FLAG_KUBERNETES,
    CT_FLAG_LIMITS,
    CT_FLAG_MAX_SIZE,
    CT_FLAG_MAX_MEMORY,
    CT_FLAG_ALLOW,
    CT_FLAG_HEADROOM,
    CT_FLAG_RENDERED,
    CT_FLAG_RENDER,
    CT_FLAG_VALUES,
    CT_FLAG_IN_PLACE,
    CT_FLAG_OUTPUT,
    CT_FLAG_DIFF,
    CT_FLAG_CHECK,
    CT_FLAG_ENABLE,
    CT_FLAG_DISABLE,
    CT_FLAG_SET,
    CT_FLAG_BASELINE,
    CT_FLAG_WRITE_BASELINE,
    CT_FLAG_FAIL_ON,
    CT_FLAG_FORMAT,
    CT_FLAG_REPORT,
    CT_FLAG_ALL,
    CT_FLAG_BATCH,
    CT_FLAG_JOBS,
    CT_FLAG_CONFIG,
    CT_FLAG_NO_CONFIG,
    CT_FLAG_DEFAULT_PATH,
    CT_FLAG_EXCLUDE,
    CT_FLAG_PLUGIN,
    CT_FLAG_COLOR,
    CT_FLAG_QUIET,
    CT_FLAG_HELP,
    CT_FLAG_VERSION,
    CT_FLAG_MAN,
    CT_FLAG_COUNT
} ct_flag_id;

enum { CT_COMMAND_COUNT = CT_RULES + 1, CT_EVERY_COMMAND = (1 << CT_COMMAND_COUNT) - 1 };

/* How a flag is also a key of `strip` or `fit` in the configuration. */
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
    const char *value; /* what it takes, or NULL; words parted by `|` are the choices */
    unsigned commands; /* a bit for each ct_command, and CT_KEY_* */
    const char *help;  /* without an apostrophe or brackets, since completions quote it as it is */
} ct_flag;

static inline bool ct_flag_has_choices(const ct_flag *flag) {
    return flag->value && strchr(flag->value, '|');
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
