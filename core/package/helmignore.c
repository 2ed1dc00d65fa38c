#include "package/helmignore.h"

#include "files/file.h"
#include "package/go_glob.h"

typedef struct ct_helmignore_rule {
    ct_str glob;
    bool negated, folders_only, whole_path;
} rule;

static rule parse_rule(ct_arena *arena, ct_str line) {
    rule parsed = {.negated = ct_str_take(&line, "!")};
    parsed.folders_only = ct_str_ends(line, "/");
    line.len -= parsed.folders_only;
    parsed.whole_path = ct_str_has(line, "/");
    parsed.glob = ct_str_of(ct_arena_copy(arena, ct_str_from(line, ct_str_starts(line, "/"))));
    return parsed;
}

uint32_t ct_helmignore_add(ct_helmignore *ignore, ct_arena *arena, ct_str text) {
    for (uint32_t number = 1; text.len; number++) {
        ct_str line = ct_str_trim(ct_str_cut(&text, '\n'));
        if (!line.len || line.ptr[0] == '#')
            continue;
        /* Helm tests a pattern by trying it on this name. */
        if (ct_str_has(line, "**") || ct_go_glob_match(line, CT_STR("abc")) == CT_GO_MALFORMED)
            return number;
        CT_PUSH(arena, ignore->rules, parse_rule(arena, line));
    }
    return 0;
}

bool ct_helmignore_hides(const ct_helmignore *ignore, const char *name, bool is_folder) {
    for (size_t i = 0; i < ignore->rules.len; i++) {
        const rule *r = &ignore->rules.at[i];
        ct_str subject = ct_str_of(r->whole_path ? name : ct_path_name(name));
        bool matches =
            (is_folder || !r->folders_only) && ct_go_glob_match(r->glob, subject) == CT_GO_MATCHES;
        /* Unlike git's, Helm's `!` brings nothing back: it hides all that it does not match. */
        if (matches != r->negated)
            return true;
    }
    return false;
}
