#include "lint/offer.h"

#include "base/buf.h"
#include "base/str.h"
#include "base/units.h"

typedef enum role { OTHER, REMOVES, FIXES, LIMITS, ALLOWS, BUDGET } role;

/* The flags whose edits are known. Any other, such as `--set`, may change what the rest do. */
static const struct known_flag {
    const char *verb, *name;
    bool takes_value;
    role role;
    ct_losses loss;
} known_flags[] = {
    {"strip", "--docs", false, REMOVES, CT_LOSS_DOCS},
    {"strip", "--keep-depth", true, OTHER, CT_LOSS_DOCS},
    {"strip", "--max-length", true, OTHER, CT_LOSS_DOCS},
    {"strip", "--only", true, OTHER, CT_LOSS_DOCS},
    {"strip", "--keep", true, OTHER, 0},
    {"strip", "--keep-matching", true, OTHER, 0},
    {"strip", "--minify", false, REMOVES, 0},
    {"strip", "--fix", true, FIXES, 0},
    {"strip", "--stub-unserved", false, REMOVES, CT_LOSS_STUB},
    {"strip", "--loosen", true, REMOVES, CT_LOSS_VALIDATION},
    {"strip", "--loosen-unused", false, REMOVES, CT_LOSS_VALIDATION},
    {"strip", "--collapse", true, REMOVES, CT_LOSS_COLLAPSE},
    {"strip", "--drop-version", true, REMOVES, CT_LOSS_VERSION},
    {"fit", "--keep", true, OTHER, 0},
    {"fit", "--keep-matching", true, OTHER, 0},
    {"fit", "--headroom", true, OTHER, 0},
    {"fit", "--max-size", true, OTHER, 0},
    {"fit", "--limits", true, LIMITS, 0},
    {"fit", "--max-memory", true, BUDGET, 0},
    {"fit", "--allow", true, ALLOWS, 0},
};

static bool take(ct_str *text, const char *prefix) {
    bool found = ct_str_starts(*text, prefix);
    *text = ct_str_slice(*text, found ? strlen(prefix) : 0, text->len);
    return found;
}

/* Takes all up to the next single quote, and then `closing`, which starts with one. */
static bool take_quoted(ct_str *text, const char *closing, ct_buf *word) {
    const char *quote = memchr(text->ptr, '\'', text->len);
    if (!quote)
        return false;
    ct_buf_add(word, ct_str_between(text->ptr, quote));
    *text = ct_str_between(quote, text->ptr + text->len);
    return take(text, closing);
}

/* The next word, in the forms that ct_shell_quote() writes; what it leaves to printf keeps its
 * escapes. NULL at the end, or if a shell could do more with it than pass it on. */
static const char *take_word(ct_arena *arena, ct_str *text) {
    ct_buf word = {0};
    ct_buf_reserve(&word, 0);
    bool is_plain = text->len > 0;
    while (is_plain && text->len && *text->ptr != ' ') {
        char c = *text->ptr;
        if (take(text, "\\'")) {
            ct_buf_putc(&word, '\'');
        } else if (take(text, "$'\\n'")) {
            ct_buf_putc(&word, '\n');
        } else if (take(text, "\"$(printf '")) {
            is_plain = take_quoted(text, "')\"", &word);
        } else if (take(text, "'")) {
            is_plain = take_quoted(text, "'", &word);
        } else {
            is_plain = ct_is_word(c) || strchr("-./:,=+@%", c);
            ct_buf_putc(&word, c);
            *text = ct_str_slice(*text, 1, text->len);
        }
    }
    while (take(text, " ")) {
    }
    const char *finished = ct_buf_finish(&word, arena).ptr;
    return is_plain ? finished : NULL;
}

static void add_flag(ct_arena *arena, ct_offer *offer, const struct known_flag *flag,
                     const char *value) {
    if (flag->loss == CT_LOSS_VERSION && (offer->loss & CT_LOSS_VERSION || strchr(value, '*')))
        offer->loss |= CT_LOSS_VERSIONS;
    offer->loss |= flag->loss;
    offer->names_removal |= flag->role == REMOVES || flag->role == FIXES;
    offer->names_limits |= flag->role == LIMITS;
    offer->names_allow |= flag->role == ALLOWS;
    if (flag->role == FIXES)
        CT_PUSH(arena, offer->fixes, value);
    if (flag->role == ALLOWS)
        offer->loss |= strcmp(value, "stub") == 0 ? CT_LOSS_STUB : CT_LOSS_VALIDATION;
    if (flag->role == BUDGET && !ct_parse_bytes(value, &offer->max_memory))
        offer->loss |= CT_LOSS_UNKNOWN;
}

/* False if the next words are no flag that is known. */
static bool read_flag(ct_arena *arena, ct_offer *offer, ct_str *text) {
    const char *word = take_word(arena, text);
    if (!word)
        return false;
    const char *equals = strchr(word, '=');
    ct_str name = equals ? ct_str_between(word, equals) : ct_str_of(word);
    for (size_t i = 0; i < CT_LENGTH(known_flags); i++) {
        const struct known_flag *flag = &known_flags[i];
        if (strcmp(flag->verb, offer->verb) != 0 || !ct_str_is(name, flag->name))
            continue;
        const char *value = equals ? equals + 1 : "";
        if (flag->takes_value && !equals && !(value = take_word(arena, text)))
            return false;
        add_flag(arena, offer, flag, value);
        return true;
    }
    return false;
}

ct_offer ct_offer_read(ct_arena *arena, const char *words) {
    ct_str text = ct_str_trim(ct_str_of(words));
    ct_offer offer = {.verb = ct_arena_copy(arena, ct_str_cut(&text, ' '))};
    text = ct_str_trim(text);
    offer.flags = ct_arena_copy(arena, text);
    offer.only_minifies = ct_offer_strips(&offer) && ct_str_is(text, "--minify");
    if (!ct_offer_strips(&offer) && !ct_offer_fits(&offer))
        offer.loss = CT_LOSS_UNKNOWN;
    while (text.len)
        if (!read_flag(arena, &offer, &text))
            offer.loss |= CT_LOSS_UNKNOWN;
    /* That is what both commands remove unless they are told otherwise. */
    if (!offer.names_removal)
        offer.loss |= CT_LOSS_DOCS;
    return offer;
}
