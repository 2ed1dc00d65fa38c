#include "config/kubernetes.h"

#include "base/str.h"

#include <stdlib.h>

enum { OLDEST = 16, MOST_DIGITS = 2 };

/* Takes a dot and a number off the text, if it starts with those. */
static bool cut_number(const char **text, int *number) {
    size_t digits = **text == '.' ? strspn(*text + 1, "0123456789") : 0;
    if (!digits || digits > MOST_DIGITS)
        return false;
    *number = (int)strtol(*text + 1, NULL, 10);
    *text += 1 + digits;
    return true;
}

static bool read_version(const char *text, ct_kubernetes *version) {
    text += *text == 'v';
    if (*text++ != '1' || !cut_number(&text, &version->minor))
        return false;
    /* What a distribution adds: -eks-1, -gke.100, +k3s1. */
    if (cut_number(&text, &version->patch))
        return !*text || *text == '-' || *text == '+';
    return !*text || strcmp(text, "+") == 0 || strcmp(text, ".x") == 0;
}

const char *ct_kubernetes_parse(ct_arena *arena, const char *text, ct_kubernetes *version) {
    ct_kubernetes read = {0};
    if (!read_version(text, &read))
        return ct_arena_printf(arena, "takes one version, such as 1.29 or v1.29.4, not `%s`", text);
    if (read.minor < OLDEST) {
        /* Another tool's YAML has taken 1.30 for a number. */
        bool lost_zero = strlen(text) == strlen("1.3") && read.minor * 10 >= OLDEST;
        return ct_arena_printf(
            arena, "takes 1.%d, the first with apiextensions.k8s.io/v1, or later, not `%s`%s",
            OLDEST, text, lost_zero ? ct_arena_printf(arena, "; did you mean \"%s0\"?", text) : "");
    }
    *version = read;
    return NULL;
}

const char *ct_kubernetes_show(ct_arena *arena, ct_kubernetes version) {
    return version.patch ? ct_arena_printf(arena, "1.%d.%d", version.minor, version.patch)
                         : ct_arena_printf(arena, "1.%d", version.minor);
}
