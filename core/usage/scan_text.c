/* Pairs `apiVersion` with `kind` in text that cannot be parsed yet. Two that start lines of one
 * block in the same column belong together. Any other apiVersion goes with every kind near it, and
 * where conditions offer several of either, every pair counts: keeping a CRD too many costs less
 * than missing one. */
#include "usage/scan.h"

#include "base/base64.h"
#include "manifest/tokens.h"

enum { NEAR_LINES = 6, NEAR_WORDS = 8 };

/* One `apiVersion` or `kind` with its value. */
typedef struct word {
    ct_str value;
    ct_place place;
    size_t line;
    size_t block; /* of the line that it starts; 0 if it starts none */
    bool is_api;
} word;

typedef struct block {
    size_t column, id;
} block;

typedef struct scan {
    ct_arena arena;
    CT_VEC(word) words;
    word api, group, kind; /* the last of each */
    CT_VEC(block) open;
    size_t blocks;
    bool is_plain_patch; /* it neither makes an installer nor gives one another source */
    const char *hides;   /* if set, a pair is not added as a use but hidden, with this text */
} scan;

static bool is_quote(char c) {
    return c == '"' || c == '\'' || c == '\\';
}

static bool ends_branch(ct_str action) {
    ct_verb verb = ct_action_verb(action);
    return ct_str_starts(action, "{{") && (verb == CT_VERB_END || verb == CT_VERB_ELSE);
}

/* What follows a key in `key: value`, `"key": "value"`, `key = "value"` or `"key" "value"`. */
static ct_str value_after(ct_str text) {
    size_t at = 0;
    bool marked = false;
    for (; at < text.len; at++) {
        char c = text.ptr[at];
        if (c != ':' && c != '=' && !is_quote(c) && !ct_is_blank(c))
            break;
        marked |= !ct_is_blank(c);
    }
    size_t end = at;
    while (marked && end < text.len &&
           (ct_is_word(text.ptr[end]) || (text.ptr[end] && strchr("./-", text.ptr[end]))))
        end++;
    /* An action that ends a branch is no part of the value; any other computes it. */
    ct_str rest = ct_str_from(text, end);
    if (marked && ct_str_any(rest, ct_str_starts, ct_placeholder_openings) && !ends_branch(rest))
        end += CT_MIN(rest.len, 2);
    return ct_str_slice(text, at, end);
}

/* Gives the block of a line, and moves `bare` past a dash. */
static size_t enter_line(scan *s, ct_str line, ct_str *bare) {
    if (ct_str_starts(*bare, "{{"))
        return 0; /* its indentation means nothing */
    size_t column = (size_t)(bare->ptr - line.ptr);
    while (s->open.len &&
           (ct_str_starts(*bare, "---") || s->open.at[s->open.len - 1].column > column))
        s->open.len--;
    if (ct_str_starts(*bare, "- "))
        *bare = ct_str_trim(ct_str_from(*bare, 2));
    column = (size_t)(bare->ptr - line.ptr);
    if (!s->open.len || s->open.at[s->open.len - 1].column < column)
        CT_PUSH(&s->arena, s->open, (block){column, ++s->blocks});
    return s->open.at[s->open.len - 1].id;
}

ct_str ct_referred_kind(ct_str key) {
    static const char *const kinds[][2] = {
        {"issuerRef", "Issuer"}, {"parentRefs", "Gateway"}, {"secretStoreRef", "SecretStore"}};
    for (size_t i = 0; i < CT_LENGTH(kinds); i++)
        if (ct_str_is(key, kinds[i][0]))
            return ct_str_of(kinds[i][1]);
    return CT_STR("");
}

ct_str ct_referred_group(ct_str own) {
    return ct_str_has(own, ".toolkit.fluxcd.io/") ? CT_STR("source.toolkit.fluxcd.io") : own;
}

/* An indented kind may be that of a reference: to the group beside it, or to its object's own. */
static void refer(ct_usage *usage, const scan *s, bool is_indented) {
    bool is_near =
        CT_MAX(s->group.line, s->kind.line) - CT_MIN(s->group.line, s->kind.line) <= NEAR_LINES / 2;
    if (s->group.block ? s->group.block == s->kind.block : is_near)
        ct_usage_refer(usage, s->group.value, s->kind.value, s->kind.place);
    if (is_indented)
        ct_usage_refer(usage, ct_referred_group(s->api.value), s->kind.value, s->kind.place);
}

static void scan_line(ct_usage *usage, scan *s, ct_str line, size_t number, ct_place place) {
    ct_str bare = ct_str_trim(line);
    if (!bare.len || bare.ptr[0] == '#')
        return;
    size_t id = enter_line(s, line, &bare);
    ct_str entry = bare;
    ct_usage_refer(usage, s->api.value, ct_referred_kind(ct_str_cut(&entry, ':')), place);
    for (size_t i = 0; i < bare.len; i++) {
        ct_str rest = ct_str_from(bare, i);
        if (i && (ct_is_word(rest.ptr[-1]) || rest.ptr[-1] == '.'))
            continue;
        word *last = ct_str_take(&rest, "apiVersion")                                ? &s->api
                     : ct_str_take(&rest, "kind")                                    ? &s->kind
                     : ct_str_take(&rest, "group") || ct_str_take(&rest, "apiGroup") ? &s->group
                                                                                     : NULL;
        ct_str value = last ? value_after(rest) : CT_STR("");
        if (!value.len)
            continue;
        bool starts_line = !i || (i == 1 && is_quote(bare.ptr[0]));
        *last = (word){value, place, number, starts_line ? id : 0, last == &s->api};
        if (last != &s->group)
            CT_PUSH(&s->arena, s->words, *last);
        refer(usage, s, last == &s->kind && bare.ptr + i > line.ptr);
    }
}

/* Whether the text has the word apiVersion in base64, at any of the three offsets. */
static bool has_encoded_manifest(ct_str text) {
    return ct_str_has(text, "YXBpVmVyc2lvb") || ct_str_has(text, "FwaVZlcnNpb2") ||
           ct_str_has(text, "hcGlWZXJzaW9u");
}

ct_str ct_usage_string(ct_arena *arena, const ct_node *node) {
    ct_str text = ct_node_string(node);
    ct_str map = ct_node_key(node->parent);
    bool is_encoded = ct_str_is(map, "binaryData") ||
                      (ct_str_is(map, "data") &&
                       ct_str_is(ct_node_string(CT_GET(node->parent->parent, "kind")), "Secret")) ||
                      (has_encoded_manifest(text) && !ct_str_has(text, ":"));
    if (!is_encoded)
        return text;
    ct_buf decoded = {0};
    ct_base64_decode(&decoded, text);
    return ct_buf_finish(&decoded, arena);
}

const char *ct_usage_obstacle_in(ct_str text) {
    if (ct_str_starts(text, "\x1f\x8b"))
        return "a gzipped file inside an object";
    if (has_encoded_manifest(text))
        return "a manifest in base64 inside a text";
    return ct_script_installs(text) ? "a script that installs objects from elsewhere" : NULL;
}

void ct_usage_add_pair(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place,
                       bool sure) {
    ct_str version = api_version;
    if (ct_usage_is_computed(ct_str_cut(&version, '/')) || ct_usage_is_computed(kind))
        ct_usage_hide_type(usage, api_version, kind, place);
    else
        ct_usage_add(usage, api_version, kind, place, sure);
}

static void add_pair(ct_usage *usage, const scan *s, const word *api, ct_str kind, bool sure) {
    if (s->hides) {
        ct_usage_hide(usage, api->value, kind, api->place, s->hides);
        return;
    }
    ct_usage_add_pair(usage, api->value, kind, api->place, sure);
    if (!s->is_plain_patch)
        ct_usage_note_installer(usage, api->value, kind, api->place);
}

/* Pairs the apiVersion at `index` with the kinds of its block, or else with those near it. */
static bool pair(ct_usage *usage, const scan *s, size_t index, bool by_block) {
    enum { MOST_BETWEEN = 500 };
    const word *api = &s->words.at[index];
    size_t reach = by_block ? MOST_BETWEEN : NEAR_WORDS;
    bool paired = false;
    for (size_t i = index > reach ? index - reach : 0; i < s->words.len && i <= index + reach;
         i++) {
        const word *kind = &s->words.at[i];
        bool near = kind->line + NEAR_LINES >= api->line && kind->line <= api->line + NEAR_LINES;
        if (kind->is_api || !(by_block ? api->block && kind->block == api->block : near))
            continue;
        bool is_list = ct_str_ends(kind->value, "List");
        add_pair(usage, s, api, kind->value, by_block && !is_list);
        if (is_list) /* its items need not say what they are */
            add_pair(usage, s, api, ct_str_slice(kind->value, 0, kind->value.len - 4), false);
        paired = true;
    }
    return paired;
}

static void scan_text(ct_usage *usage, scan *s, ct_str text, ct_place start, bool lines_count) {
    ct_place place = start;
    for (size_t number = 0; text.len; number++, place.line += lines_count)
        scan_line(usage, s, ct_str_cut(&text, '\n'), number, place);
    for (size_t i = 0; i < s->words.len; i++) {
        const word *api = &s->words.at[i];
        if (!api->is_api)
            continue;
        if (pair(usage, s, i, true) || pair(usage, s, i, false) || !ct_str_has(api->value, "/"))
            continue;
        if (s->hides)
            ct_usage_hide(usage, api->value, CT_STR(""), api->place, s->hides);
        else
            ct_usage_hide_type(usage, api->value, CT_STR(""), api->place);
    }
    ct_arena_free(&s->arena);
}

void ct_usage_scan_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count) {
    scan_text(usage, &(scan){0}, text, start, lines_count);
}

void ct_usage_scan_patch(ct_usage *usage, ct_str text, ct_place start, bool lines_count) {
    bool has_source =
        ct_str_any(text, ct_str_has, CT_WORDS("source", "path", "chart", "components", "{{"));
    scan_text(usage, &(scan){.is_plain_patch = !has_source}, text, start, lines_count);
}

void ct_usage_hide_text(ct_usage *usage, ct_str text, ct_place start, bool lines_count,
                        const char *what) {
    scan_text(usage, &(scan){.hides = what}, text, start, lines_count);
}
