/* Reads the commands of a script, word by word, for what they install and change. No shell is run,
 * so a script that both fetches and applies is taken to apply what it fetches. */
#include "usage/scan.h"

static const char *const file_flags[] = {"--filename", "--kustomize", "-f", "-k", NULL};

static bool parts_words(char c) {
    return ct_is_space(c) || (c && strchr("\"'\\,[", c));
}

static ct_str next_word(ct_str *rest) {
    size_t start = ct_str_skip(*rest, 0, parts_words);
    size_t end = start;
    while (end < rest->len && !parts_words(rest->ptr[end]))
        end++;
    ct_str found = ct_str_slice(*rest, start, end);
    *rest = ct_str_from(*rest, end);
    return found;
}

/* With the lines that continue it, which are added to `count` too. */
static ct_str next_line(ct_str *rest, uint32_t *count) {
    ct_str line = ct_str_cut(rest, '\n');
    for (++*count; rest->len && ct_str_ends(ct_str_trim(line), "\\"); ++*count) {
        ct_str next = ct_str_cut(rest, '\n');
        line = ct_str_between(line.ptr, next.ptr + next.len);
    }
    return line;
}

/* As in `bin/helm` or `$(HELM)`. OpenShift's kubectl is `oc`. */
static bool is_tool(ct_str word, const char *tool) {
    if (ct_str_has(word, "$") || ct_str_has(word, "{{"))
        return ct_str_has_nocase(word, tool);
    return ct_str_has(word, tool) || (ct_str_is(word, "oc") && strcmp(tool, "kubectl") == 0);
}

/* Takes the line up to a tool and one of its verbs. Flags, their values and variables may stand
 * between the two. */
static bool take_command(ct_str *line, const char *const *tools, const char *const *verbs) {
    bool has_tool = false;
    bool follows_flag = false;
    for (ct_str word; (word = next_word(line)).len; follows_flag = word.ptr[0] == '-') {
        if (has_tool && ct_str_among(word, verbs))
            return true;
        has_tool = ct_str_any(word, is_tool, tools) ||
                   (has_tool && (follows_flag || word.ptr[0] == '-' || word.ptr[0] == '$'));
    }
    return false;
}

/* The value of the next `-f` or `-k`, or an empty text. */
static ct_str next_file(ct_str *rest) {
    for (ct_str word;
         (word = next_word(rest)).len && !ct_str_among(word, CT_WORDS("|", "||", "&&", ";"));)
        for (const char *const *flag = file_flags; *flag; flag++)
            if (ct_str_take(&word, *flag)) {
                ct_str_take(&word, "=");
                return word.len ? word : next_word(rest);
            }
    return CT_STR("");
}

static bool has_word(ct_str line, const char *const *words) {
    for (ct_str word; (word = next_word(&line)).len;)
        if (ct_str_among(word, words))
            return true;
    return false;
}

/* Whether it downloads or renders something, or keeps an address in a variable. */
static bool fetches(ct_str line) {
    bool has_address = ct_str_any(line, ct_str_has, CT_WORDS("://", "github.com/", "git@"));
    return has_word(line, CT_WORDS("curl", "wget", "clone", "<(curl", "$(curl", "@curl")) ||
           (has_address && ct_str_has_nocase(line, "kustomize")) ||
           ct_str_any(line, ct_str_has, CT_WORDS("=http", "=\"http", "='http", "= http")) ||
           take_command(&line, CT_WORDS("helm"), CT_WORDS("template"));
}

typedef struct deeds {
    bool installs; /* objects that the script does not show */
    bool applies;  /* a file or a pipe */
    bool fetches, edits;
} deeds;

static void read_line(deeds *d, ct_str line) {
    static const char *const installers[] = {"helm", "istioctl", "linkerd", "cilium", "flux", NULL};
    d->installs |= take_command(&(ct_str){line.ptr, line.len}, installers,
                                CT_WORDS("install", "upgrade", "bootstrap")) ||
                   ct_str_any(line, ct_str_has, CT_WORDS("helm_resource(", "helm_remote("));
    d->fetches |= fetches(line);
    d->edits |= has_word(line, CT_WORDS("yq", "jq", "sed", "$(YQ)"));
    bool has_own_text = ct_str_has(line, "<<");
    while (take_command(&line, CT_WORDS("kubectl"), CT_WORDS("apply", "create", "replace")))
        for (ct_str file; (file = next_file(&line)).len;) {
            d->applies |= !has_own_text;
            d->installs |= ct_is_remote_base(file) || ct_str_starts(file, "../") ||
                           (file.ptr[0] == '$' && !ct_str_has(file, "/"));
        }
}

static deeds deeds_of(ct_str text) {
    static const char *const signs[] = {"kubectl", "oc ",    "helm", "istioctl",
                                        "linkerd", "cilium", "flux", NULL};
    deeds d = {0};
    for (bool has_sign = ct_str_any(text, ct_str_has_nocase, signs); has_sign && text.len;) {
        ct_str line = next_line(&text, &(uint32_t){0});
        if (!ct_str_starts(ct_str_trim(line), "#"))
            read_line(&d, line);
    }
    return d;
}

bool ct_script_installs(ct_str text) {
    /* Most strings are too short for any command that matters. */
    deeds d = text.len < strlen("helm install") ? (deeds){0} : deeds_of(text);
    return d.installs || (d.applies && d.fetches);
}

/* For `kubectl patch TYPE/NAME` and its like. One that only changes metadata sets no field. */
static void hide_patched(ct_usage *usage, ct_str line, ct_place place) {
    if (ct_str_has(line, "metadata") && !ct_str_has(line, "spec"))
        return;
    while (take_command(&line, CT_WORDS("kubectl"), CT_WORDS("patch", "scale"))) {
        ct_str type = next_word(&line);
        for (; ct_str_starts(type, "-") && !ct_str_any(type, ct_str_starts, file_flags);
             type = next_word(&line))
            if (!ct_str_has(type, "="))
                next_word(&line); /* the flag's value */
        /* A file may hold any type. */
        ct_usage_hide_resource(usage,
                               ct_str_starts(type, "-") ? CT_STR("") : ct_str_cut(&type, '/'),
                               place, "a `kubectl` command that changes an object");
    }
}

static bool precedes_value(char c) {
    return parts_words(c) || c == ':' || c == '=';
}

void ct_usage_hide_changed(ct_usage *usage, ct_str text, ct_place place) {
    deeds d = deeds_of(text);
    if (d.applies && d.edits)
        ct_usage_hide_resource(usage, CT_STR(""), place, "a script that edits what it applies");
    bool has_sign = ct_str_any(text, ct_str_has, CT_WORDS("#@overlay/", "patch", "scale"));
    while (has_sign && text.len) {
        ct_place start = place;
        ct_str line = next_line(&text, &place.line);
        if (ct_str_starts(line, "#@overlay/match ") && ct_str_has(line, "by=overlay.")) {
            const char *kind = ct_str_find(line, CT_STR("kind"));
            ct_str rest =
                ct_str_from(line, kind ? (size_t)(kind - line.ptr) + strlen("kind") : line.len);
            rest = ct_str_from(rest, ct_str_skip(rest, 0, precedes_value));
            ct_usage_hide_resource(usage, next_word(&rest), start, "a ytt overlay");
        } else if (ct_str_any(line, ct_str_has, CT_WORDS("patch", "scale")) &&
                   !ct_str_starts(ct_str_trim(line), "#")) {
            hide_patched(usage, line, start);
        }
    }
}
