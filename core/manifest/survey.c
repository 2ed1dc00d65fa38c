#include "manifest/survey.h"

#include "base/bytes.h"
#include "manifest/space.h"
#include "manifest/tree.h"

enum { NONE = -1 };

typedef struct surveyor {
    ct_str text;
    size_t at, line;
    /* The columns of the first and the latest key or dash. */
    int root, owner;
    ct_survey survey;
} surveyor;

static char peek(const surveyor *s) {
    return (char)(s->at < s->text.len ? s->text.ptr[s->at] : '\0');
}

static inline size_t break_at(const surveyor *s, size_t at) {
    return ct_break_length(ct_str_slice(s->text, at, s->text.len));
}

static inline bool space_at(const surveyor *s, size_t at) {
    return at >= s->text.len || ct_is_space(s->text.ptr[at]) || break_at(s, at);
}

static inline bool at_indicator(const surveyor *s, char c) {
    return peek(s) == c && space_at(s, s->at + 1);
}

static inline bool at_marker(const surveyor *s, const char *marker) {
    return s->at == s->line && ct_str_starts(ct_str_slice(s->text, s->at, s->text.len), marker) &&
           space_at(s, s->at + 3);
}

static void stop(surveyor *s) {
    s->at = s->text.len;
}

static void step(surveyor *s) {
    s->at += s->at < s->text.len;
}

static void count(surveyor *s, size_t brackets) {
    ct_survey *survey = &s->survey;
    if (brackets > CT_BURIED_DEPTH && survey->buried.count++ == CT_MAX_BURIED_NODES)
        survey->buried.offset = s->at;
    if (survey->values.count++ == CT_MAX_NODES) {
        survey->values.offset = s->at;
        stop(s);
    }
}

static void skip_blanks(surveyor *s) {
    while (ct_is_blank(peek(s)))
        s->at++;
}

/* An anchor, an alias or a tag. */
static void skip_name(surveyor *s) {
    bool is_tag = s->text.ptr[s->at++] == '!';
    bool verbatim = peek(s) == '<';
    while (is_tag ? !space_at(s, s->at) && (verbatim || peek(s) != ',')
                  : ct_is_word(peek(s)) || peek(s) == '-') {
        verbatim &= peek(s) != '>';
        s->at++;
    }
}

static void skip_quoted(surveyor *s) {
    const char *end = s->text.ptr + s->text.len;
    const char *at = s->text.ptr + s->at;
    char quote = *at++;
    while ((at = ct_bytes_find_either(at, end, quote, quote == '"' ? '\\' : '\'')) + 1 < end &&
           (*at == '\\' || (quote == '\'' && at[1] == '\'')))
        at += 2;
    s->at = (size_t)(at - s->text.ptr);
    step(s);
}

static bool ends_plain(const surveyor *s, size_t at) {
    char c = s->text.ptr[at];
    if (c == '#')
        return ct_is_blank(s->text.ptr[at - 1]) || ct_follows_break(s->text, at);
    if (c == ':')
        return space_at(s, at + 1);
    return (unsigned char)c < 0x80 || break_at(s, at);
}

/* Between brackets, plain text goes on over line breaks. */
static void skip_plain(surveyor *s, bool in_flow) {
    enum { IN_BLOCK = 1, IN_FLOW = 2, ANYWHERE = 3 };
    static const unsigned char may_end[256] = {
        [':'] = ANYWHERE,  ['#'] = ANYWHERE,  ['\n'] = IN_BLOCK, ['\r'] = IN_BLOCK,
        [0xc2] = IN_BLOCK, [0xe2] = IN_BLOCK, [','] = IN_FLOW,   ['['] = IN_FLOW,
        [']'] = IN_FLOW,   ['{'] = IN_FLOW,   ['}'] = IN_FLOW};
    unsigned where = in_flow ? IN_FLOW : IN_BLOCK;
    size_t at = s->at + 1;
    while (at < s->text.len &&
           !(may_end[(unsigned char)s->text.ptr[at]] & where && ends_plain(s, at)))
        at++;
    s->at = at;
}

static void skip_scalar(surveyor *s, bool in_flow) {
    if (peek(s) == '"' || peek(s) == '\'')
        skip_quoted(s);
    else
        skip_plain(s, in_flow);
}

static void survey_flow(surveyor *s) {
    char open[CT_MAX_DEPTH];
    size_t depth = 0;
    for (bool entry_is_due = false; (s->at = ct_next_token(s->text, s->at)) < s->text.len;) {
        char c = peek(s);
        bool closes = c == ']' || c == '}';
        bool opens = c == '[' || c == '{';
        /* `[a: b]` holds a map, which holds a value. */
        bool pairs = c == ':' && depth && open[depth - 1] == '[';
        if ((entry_is_due && !closes) || pairs)
            count(s, depth);
        entry_is_due = opens || c == ',';
        if (s->at == s->text.len || (opens && depth == CT_MAX_DEPTH))
            break;
        if (opens)
            open[depth++] = c;
        if (opens || closes || c == ',' || c == ':' || c == '?')
            s->at++;
        else if (c == '&' || c == '*' || c == '!')
            skip_name(s);
        else
            skip_scalar(s, true);
        if (closes && !--depth)
            return;
    }
    stop(s);
}

/* Moves to the first token of the next line that has one. */
static void next_line(surveyor *s) {
    const char *end = s->text.ptr + s->text.len;
    do {
        s->at = ct_next_break(s->text, s->at);
        s->line = s->at + break_at(s, s->at);
        s->at = (size_t)(ct_bytes_skip_spaces(s->text.ptr + s->line, end) - s->text.ptr);
        skip_blanks(s);
    } while (peek(s) == '#' || break_at(s, s->at));
}

static int column(const surveyor *s) {
    return (int)(s->at - s->line);
}

/* Passes a dash, a `?` or a colon, whose entry starts in column `start`. */
static void open_entry(surveyor *s, int start, bool has_value) {
    s->root = s->root == NONE ? start : s->root;
    s->owner = start;
    if (has_value)
        count(s, 0);
    step(s);
}

/* Gives whether the line ends in a value, which may go on in the lines below. */
static bool survey_line(surveyor *s) {
    for (int key = NONE; skip_blanks(s), !space_at(s, s->at) && peek(s) != '#';) {
        if (at_indicator(s, '-') || at_indicator(s, '?') || at_indicator(s, ':')) {
            open_entry(s, column(s), peek(s) != ':');
            key = NONE;
            continue;
        }
        if (peek(s) == '|' || peek(s) == '>')
            return true;
        key = key == NONE ? column(s) : key;
        if (peek(s) == '&' || peek(s) == '!') {
            skip_name(s);
            continue;
        }
        if (peek(s) == '[' || peek(s) == '{')
            survey_flow(s);
        else
            skip_scalar(s, false);
        skip_blanks(s);
        if (!at_indicator(s, ':')) {
            /* Text behind a closing quote or bracket is a mistake, or past the document's end. */
            if (!space_at(s, s->at) && peek(s) != '#')
                stop(s);
            return true;
        }
        open_entry(s, key, true);
        key = NONE;
    }
    return false;
}

ct_survey ct_survey_of(ct_str text) {
    size_t bom = ct_str_starts(text, "\xef\xbb\xbf") ? 3 : 0;
    surveyor s = {.text = text, .at = bom, .line = bom, .root = NONE, .owner = NONE};
    s.survey.values.count = 1;
    s.at += at_marker(&s, "---") ? 3 : 0;
    /* A marker ends the document, and so does a line to the left of its root. */
    while (s.at < text.len && column(&s) >= s.root && !at_marker(&s, "...") &&
           !at_marker(&s, "---")) {
        bool in_value = survey_line(&s);
        do
            next_line(&s);
        while (in_value && s.at < text.len && column(&s) > s.owner);
    }
    return s.survey;
}
