/* A sentence ends where space follows its stop, which never happens inside a URL or a version
 * number. What is left to rule out are abbreviations, numbered lists and open brackets, and
 * Helm actions, since any file may be rendered later. */
#include "rewrite/docs.h"

#include "manifest/template.h"

static ct_str word_before(ct_str text, size_t end) {
    size_t start = end;
    while (start && !ct_is_space(text.ptr[start - 1]) && text.ptr[start - 1] != '(')
        start--;
    return ct_str_slice(text, start, end);
}

static bool is_abbreviation(ct_str word) {
    static const char *const known[] = {"e.g",   "i.e",    "eg",   "ie",   "vs",    "cf",
                                        "ex",    "approx", "incl", "resp", "a.k.a", "aka",
                                        "w.r.t", "u.s",    "fig",  "mr",   "dr",    NULL};
    return ct_str_any(word, ct_str_is_nocase, known);
}

/* "2." or "b." at the start of a line, or after a colon or another sentence. */
static bool is_list_marker(ct_str text, ct_str word) {
    if (word.len > 2 || (word.len == 2 && !(ct_is_digit(word.ptr[0]) && ct_is_digit(word.ptr[1]))))
        return false;
    const char *before = word.ptr;
    while (before > text.ptr && ct_is_blank(before[-1]))
        before--;
    if (before == text.ptr || before[-1] == '\n' || before[-1] == ';')
        return true;
    if (before[-1] == ':') /* unlike "Default: 5." */
        return ct_str_is(word, "1") || ct_str_is(word, "a");
    return before[-1] == '.' &&
           !is_abbreviation(word_before(text, (size_t)(before - 1 - text.ptr)));
}

/* The end of the sentence whose stop is at `at`, or 0 if none ends there. */
static size_t sentence_end(ct_str text, size_t at, int open_brackets) {
    ct_str rest = ct_str_from(text, at);
    if (ct_str_starts(rest, "。") || ct_str_starts(rest, "！") || ct_str_starts(rest, "？"))
        return open_brackets > 0 ? 0 : at + 3;
    char stop = text.ptr[at];
    if (stop != '.' && stop != '!' && stop != '?')
        return 0;
    size_t end = at + 1;
    for (; end < text.len && text.ptr[end] && strchr(")\"'", text.ptr[end]); end++)
        open_brackets -= text.ptr[end] == ')';
    if (open_brackets > 0 || (end < text.len && !ct_is_space(text.ptr[end])))
        return 0;
    ct_str word = word_before(text, at);
    bool quoted_stop = word.len == 1 && strchr("\"'`", word.ptr[0]);
    if (!word.len || quoted_stop || ct_str_ends(word, ".") ||
        (stop == '.' && (is_abbreviation(word) || is_list_marker(text, word))))
        return 0;
    /* Lower case goes on with the sentence, unless a new line starts with a field's name. */
    size_t next = ct_str_skip(text, end, ct_is_blank);
    return next < text.len && text.ptr[next] >= 'a' && text.ptr[next] <= 'z' ? 0 : end;
}

ct_str ct_sentences_within(ct_str text, size_t characters) {
    size_t limit = 0;
    for (size_t count = 0; limit < text.len; limit++)
        if ((text.ptr[limit] & 0xc0) != 0x80 && count++ == characters)
            break;
    size_t best = 0;
    int open_brackets = 0;
    int open_conditions = 0;
    bool has_unclosed = false;
    for (size_t at = 0; at < limit; at++) {
        if (!has_unclosed && ct_str_starts(ct_str_from(text, at), "{{")) {
            ct_action action = ct_template_action_at(text, at);
            ct_str body = action.end ? ct_template_body(text, &action) : CT_STR("");
            open_conditions += ct_verb_nesting(ct_take_verb(&body));
            has_unclosed = !action.end;
            at = action.end ? action.end - 1 : at;
        }
        size_t end = open_conditions > 0 ? 0 : sentence_end(text, at, open_brackets);
        best = end && end <= limit ? end : best;
        open_brackets += (text.ptr[at] == '(') - (text.ptr[at] == ')' && open_brackets > 0);
    }
    return ct_str_slice(text, 0, best);
}
