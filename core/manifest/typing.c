#include "manifest/typing.h"

#include "base/real.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

static const char *const nulls[] = {"", "~", "null", "Null", "NULL", NULL};
static const char *const trues[] = {"true", "y",    "Y",  "yes", "Yes", "YES",
                                    "True", "TRUE", "on", "On",  "ON",  NULL};
static const char *const falses[] = {"false", "n",     "N",   "no",  "No",  "NO",
                                     "False", "FALSE", "off", "Off", "OFF", NULL};
static const char *const not_finite[] = {".inf",  ".Inf",  ".INF",  "+.inf", "+.Inf",
                                         "+.INF", "-.inf", "-.Inf", "-.INF", ".nan",
                                         ".NaN",  ".NAN",  NULL};

ct_typed ct_typing_float(ct_arena *arena, double value) {
    return (ct_typed){.type = CT_NUMBER,
                      .text = ct_real_spell(arena, value, CT_REAL_JSON),
                      .is_float = true,
                      .value = value};
}

/* Go's ParseInt and ParseUint with base 0. */
static bool resolve_integer(ct_arena *arena, const char *text, ct_typed *typed) {
    bool negative = *text == '-';
    bool has_sign = negative || *text == '+';
    const char *digits = text + has_sign;
    int base = digits[0] == '0' ? 8 : 10;
    if (base == 8 && digits[1] && strchr("xXoObB", digits[1])) {
        char letter = (char)(digits[1] | 0x20);
        base = letter == 'x' ? 16 : letter == 'o' ? 8 : 2;
        digits += 2;
    }
    /* kubectl's parser has a second try at binary, which takes a sign after the prefix. */
    if (strncmp(text, "0b", 2) == 0 && (*digits == '-' || *digits == '+')) {
        has_sign = true;
        negative = *digits++ == '-';
    }
    if (!*digits || digits[strspn(digits, "0123456789abcdefABCDEF")] ||
        (base == 2 && digits[strspn(digits, "01")]))
        return false;
    char *end = NULL;
    errno = 0;
    uint64_t size = strtoull(digits, &end, base);
    if (*end || errno)
        return false;
    if (size <= (uint64_t)INT64_MAX + negative) {
        const char *sign = negative && size ? "-" : "";
        *typed =
            (ct_typed){.type = CT_NUMBER, .text = ct_str_printf(arena, "%s%" PRIu64, sign, size)};
        return true;
    }
    if (has_sign)
        return false;
    *typed = ct_typing_float(arena, (double)size);
    typed->beyond_int64 = true;
    return true;
}

static bool resolve_float(ct_arena *arena, const char *text, ct_typed *typed) {
    if (text[strspn(text, "0123456789.eE+-")])
        return false;
    char *end = NULL;
    double value = strtod(text, &end);
    if (*end || end == text || isinf(value))
        return false;
    *typed = ct_typing_float(arena, value);
    return true;
}

static bool is_small_decimal(ct_str plain) {
    for (size_t i = 0; i < plain.len; i++)
        if (!ct_is_digit(plain.ptr[i]))
            return false;
    return plain.len == 1 || (plain.len < 19 && plain.ptr[0] != '0');
}

/* Rules out `name`, `tags` and their like by the last two letters of each boolean and of null. */
static bool may_end_keyword(ct_str word) {
    static const char endings[][3] = {"ue", "es", "on", "se", "no", "ff", "ll"};
    for (size_t i = 0; i < CT_LENGTH(endings); i++)
        if ((word.ptr[word.len - 2] | 0x20) == endings[i][0] &&
            (word.ptr[word.len - 1] | 0x20) == endings[i][1])
            return true;
    return false;
}

ct_typed ct_typing_resolve(ct_arena *arena, ct_str plain) {
    ct_typed typed = {.type = CT_STRING, .text = plain};
    if (!ct_typing_needed(plain))
        return typed;
    if (plain.len == 0 || plain.ptr[0] > '9') {
        if (plain.len > 1 && !may_end_keyword(plain))
            return typed;
        if (ct_str_among(plain, trues))
            return (ct_typed){.type = CT_BOOL, .text = CT_STR("true")};
        if (ct_str_among(plain, falses))
            return (ct_typed){.type = CT_BOOL, .text = CT_STR("false")};
        if (ct_str_among(plain, nulls))
            return (ct_typed){.type = CT_NULL, .text = CT_STR("null")};
        return typed;
    }
    char first = plain.ptr[0];
    if (is_small_decimal(plain))
        return (ct_typed){.type = CT_NUMBER, .text = plain};
    if (!ct_is_digit(first) && first != '.' && first != '+' && first != '-')
        return typed;
    if (plain.len <= 5 && ct_str_among(plain, not_finite))
        return (ct_typed){.type = CT_NUMBER, .text = plain, .not_finite = true};
    /* Paths, such as those of printer columns, start with a dot too. */
    if (first == '.' && (plain.len == 1 || !ct_is_digit(plain.ptr[1])))
        return typed;
    char *bare = ct_arena_take(arena, plain.len + 1);
    size_t len = 0;
    for (size_t i = 0; i < plain.len; i++) {
        /* After a leading dot, Go takes an underscore only between digits. */
        bool between = i > 0 && i + 1 < plain.len && ct_is_digit(plain.ptr[i - 1]) &&
                       ct_is_digit(plain.ptr[i + 1]);
        if (plain.ptr[i] != '_' || (first == '.' && !between))
            bare[len++] = plain.ptr[i];
    }
    bare[len] = '\0';
    if (!resolve_integer(arena, bare, &typed))
        resolve_float(arena, bare, &typed);
    return typed;
}

bool ct_typing_set_value(ct_tree *tree, ct_node *node, ct_typed typed) {
    if (typed.not_finite)
        return ct_tree_fail(tree, node->start, "JSON has no number for `%.*s`; quote it",
                            CT_FMT(typed.text));
    node->type = (uint8_t)typed.type;
    ct_node_set_text(node, typed.text);
    return true;
}

bool ct_typing_set_key(ct_tree *tree, ct_node *node, ct_typed typed, ct_str written) {
    if (typed.type == CT_NULL)
        return ct_tree_fail(tree, node->entry, "a key may not be null; quote it");
    if (typed.not_finite || typed.beyond_int64 || (typed.is_float && isinf((float)typed.value)))
        return ct_tree_fail(tree, node->entry, "this key reads as a number out of range; quote it");
    ct_str key = typed.is_float ? ct_real_spell(tree->arena, (float)typed.value, CT_REAL_SINGLE)
                                : typed.text;
    ct_node_set_key(node, key);
    if (!ct_str_equal(key, written))
        ct_tree_quirk(tree, CT_QUIRK_RETYPED_KEY, node, node->entry, written);
    return true;
}
