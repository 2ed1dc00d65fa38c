/* Functions on strings. Indices count characters, and a string is always UTF-8. */
#include "base/buf.h"
#include "cel/runtime/equality.h"

static size_t next_character(ct_str text, size_t at) {
    do
        at++;
    while (at < text.len && (text.ptr[at] & 0xc0) == 0x80);
    return at;
}

/* The offset of a character, or of the end. False if the index is beyond that, or negative. */
static bool offset_of(ct_str text, int64_t index, size_t *offset) {
    for (*offset = 0; index > 0 && *offset < text.len; index--)
        *offset = next_character(text, *offset);
    return index == 0;
}

static ct_cel_value out_of_range(void) {
    return ct_cel_error("an index is out of range");
}

/* The first place from `from` on where `part` stands, or SIZE_MAX. */
static size_t search(ct_str text, ct_str part, size_t from) {
    const char *found = part.len ? ct_str_find(ct_str_from(text, from), part) : text.ptr + from;
    return found ? (size_t)(found - text.ptr) : SIZE_MAX;
}

static bool stands_at(ct_str text, ct_str part, size_t at) {
    return at <= text.len && part.len <= text.len - at &&
           ct_str_equal(ct_str_slice(text, at, at + part.len), part);
}

static ct_cel_value contains(const ct_cel_args *args) {
    return ct_cel_bool(!args->at[1].text.len ||
                       search(args->at[0].text, args->at[1].text, 0) != SIZE_MAX);
}

static ct_cel_value has_affix(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    ct_str affix = args->at[1].text;
    return ct_cel_bool(stands_at(text, affix, args->variant ? text.len - affix.len : 0));
}

static ct_cel_value change_case(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    if (!ct_cel_spend(args->run, 0, text.len))
        return ct_cel_exhausted();
    char *copy = ct_arena_copy(args->arena, text);
    for (size_t i = 0; i < text.len; i++)
        if (ct_is_alpha(copy[i]))
            copy[i] = (char)(args->variant ? copy[i] & ~0x20 : copy[i] | 0x20);
    return ct_cel_string((ct_str){copy, text.len});
}

static bool is_unicode_space(uint32_t c) {
    return (c >= '\t' && c <= '\r') || c == ' ' || c == 0x85 || c == 0xa0 || c == 0x1680 ||
           (c >= 0x2000 && c <= 0x200a) || c == 0x2028 || c == 0x2029 || c == 0x202f ||
           c == 0x205f || c == 0x3000;
}

static ct_cel_value trim(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    size_t start = 0;
    size_t end = 0;
    for (size_t at = 0; at < text.len; at = next_character(text, at)) {
        uint32_t code = 0;
        ct_utf8_decode(ct_str_from(text, at), &code);
        if (is_unicode_space(code))
            continue;
        start = end ? start : at;
        end = next_character(text, at);
    }
    return ct_cel_string(ct_str_slice(text, start, end));
}

static ct_cel_value char_at(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    size_t at = 0;
    if (!offset_of(text, args->at[1].integer, &at))
        return out_of_range();
    return ct_cel_string(ct_str_slice(text, at, at < text.len ? next_character(text, at) : at));
}

static ct_cel_value substring(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    size_t start = 0;
    size_t end = text.len;
    if (!offset_of(text, args->at[1].integer, &start) ||
        (args->count == 3 && !offset_of(text, args->at[2].integer, &end)) || start > end)
        return out_of_range();
    return ct_cel_string(ct_str_slice(text, start, end));
}

static ct_cel_value index_in_list(const ct_cel_args *args) {
    ct_cel_value list = args->at[0];
    size_t count = ct_cel_count(list);
    for (size_t turn = 0; turn < count; turn++) {
        size_t i = args->variant ? count - 1 - turn : turn;
        ct_cel_value same =
            ct_cel_equal_strictly(args->run, ct_cel_item(args->run, list, i), args->at[1]);
        if (same.kind == CT_CEL_UNSURE)
            return same;
        if (ct_cel_is(same, true))
            return ct_cel_lacks_order(args->run, list) ? ct_cel_unordered()
                                                       : ct_cel_int((int64_t)i);
    }
    return ct_cel_int(-1);
}

/* The variant says whether the search goes backwards. */
static ct_cel_value index_of(const ct_cel_args *args) {
    if (args->at[0].kind == CT_CEL_LIST)
        return index_in_list(args);
    ct_str text = args->at[0].text;
    ct_str part = args->at[1].text;
    int64_t length = (int64_t)ct_utf8_count(text);
    int64_t from = args->count == 3 ? args->at[2].integer : args->variant ? length : 0;
    if (!part.len && args->run->kubernetes < 37)
        return ct_cel_int(from);
    if (from < 0)
        return out_of_range();
    if (!part.len)
        return ct_cel_int(CT_MIN(from, length));
    if (args->count == 3 && from >= length)
        return ct_cel_int(-1);
    size_t at = 0;
    offset_of(text, from, &at);
    if (!args->variant)
        at = search(text, part, at);
    for (; args->variant && at != SIZE_MAX && !stands_at(text, part, at); at--)
        if (!ct_cel_spend(args->run, 1 + part.len / 32, 0))
            return ct_cel_exhausted();
    return ct_cel_int(at == SIZE_MAX ? -1 : (int64_t)ct_utf8_count(ct_str_slice(text, 0, at)));
}

static bool append(const ct_cel_args *args, ct_buf *out, ct_str text) {
    bool has_room = ct_cel_spend(args->run, 4, text.len);
    if (has_room)
        ct_buf_add(out, text);
    return has_room;
}

static ct_cel_value finish(const ct_cel_args *args, ct_buf *out, bool is_whole) {
    if (is_whole)
        return ct_cel_string(ct_buf_finish(out, args->arena));
    ct_buf_free(out);
    return ct_cel_exhausted();
}

/* An empty string is found before each character, and at the end. */
static ct_cel_value replace(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    ct_str old = args->at[1].text;
    uint64_t left = args->count == 4 && args->at[3].integer >= 0 ? args->at[3].natural : UINT64_MAX;
    ct_buf out = {0};
    size_t copied = 0;
    bool has_room = true;
    for (size_t from = 0; has_room && left && from <= text.len; left--) {
        size_t at = old.len ? search(text, old, from) : from;
        if (at == SIZE_MAX)
            break;
        has_room = append(args, &out, ct_str_slice(text, copied, at)) &&
                   append(args, &out, args->at[2].text);
        copied = at + old.len;
        from = old.len ? copied : next_character(text, at);
    }
    return finish(args, &out, has_room && append(args, &out, ct_str_from(text, copied)));
}

/* An empty separator parts the characters. */
static ct_cel_value split(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    ct_str separator = args->at[1].text;
    uint64_t left = args->count == 3 && args->at[2].integer >= 0 ? args->at[2].natural : UINT64_MAX;
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    for (size_t from = 0; left && (separator.len || from < text.len); left--) {
        size_t end = separator.len ? search(text, separator, from) : next_character(text, from);
        bool is_last = left == 1 || end == SIZE_MAX;
        if (!ct_cel_add(args->run, &list,
                        ct_cel_string(ct_str_slice(text, from, is_last ? text.len : end))))
            return ct_cel_exhausted();
        if (is_last)
            break;
        from = end + separator.len;
    }
    return list;
}

static ct_cel_value join(const ct_cel_args *args) {
    ct_cel_value list = args->at[0];
    if (ct_cel_lacks_order(args->run, list))
        return ct_cel_unordered();
    ct_buf out = {0};
    bool has_room = true;
    for (size_t i = 0; has_room && i < ct_cel_count(list); i++) {
        ct_cel_value item = ct_cel_item(args->run, list, i);
        if (item.kind != CT_CEL_STRING) {
            ct_buf_free(&out);
            return ct_cel_has_failed(item) ? item : ct_cel_no_overload();
        }
        has_room = (!i || args->count == 1 || append(args, &out, args->at[1].text)) &&
                   append(args, &out, item.text);
    }
    return finish(args, &out, has_room);
}

static ct_cel_value quote(const ct_cel_args *args) {
    static const char special[] = "\a\b\f\n\r\t\v\\\"";
    static const char letters[] = "abfnrtv\\\"";
    ct_str text = args->at[0].text;
    if (!ct_cel_spend(args->run, text.len, 2 * text.len))
        return ct_cel_exhausted();
    ct_buf out = {0};
    ct_buf_putc(&out, '"');
    for (size_t i = 0; i < text.len; i++) {
        const char *found = text.ptr[i] ? strchr(special, text.ptr[i]) : NULL;
        ct_buf_puts(&out, found ? "\\" : "");
        ct_buf_putc(&out, *(found ? &letters[found - special] : &text.ptr[i]));
    }
    ct_buf_putc(&out, '"');
    return finish(args, &out, true);
}

/* Why the second operand, a pattern, gave no answer. */
static ct_cel_value unmatched(const ct_cel_args *args) {
    ct_str pattern = args->at[1].text;
    if (!ct_cel_spend(args->run, 50 * pattern.len, 8 * pattern.len))
        return ct_cel_exhausted();
    if (ct_regexp_error(args->arena, pattern))
        return ct_cel_error("a regular expression is not valid");
    return ct_cel_unsure("crdtrim cannot tell whether a regular expression matches");
}

static ct_cel_value matches(const ct_cel_args *args) {
    ct_answer answer = ct_regexp_search(args->run->matcher, args->at[1].text, args->at[0].text);
    return answer == CT_UNSURE ? unmatched(args) : ct_cel_bool(answer == CT_YES);
}

static ct_cel_value find(const ct_cel_args *args) {
    ct_str found = CT_STR("");
    ct_answer answer =
        ct_regexp_find(args->run->matcher, args->at[1].text, args->at[0].text, 0, &found);
    return answer == CT_UNSURE ? unmatched(args) : ct_cel_string(found);
}

/* An empty match right after another match does not count. */
static ct_cel_value find_all(const ct_cel_args *args) {
    ct_str text = args->at[0].text;
    uint64_t most = args->count == 3 && args->at[2].integer >= 0 ? args->at[2].natural : UINT64_MAX;
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    size_t last_end = SIZE_MAX;
    for (size_t from = 0; from <= text.len;) {
        ct_str found;
        ct_answer answer = ct_regexp_find(args->run->matcher, args->at[1].text, text, from, &found);
        if (answer == CT_UNSURE)
            return unmatched(args);
        if (answer == CT_NO || list.count == most)
            break;
        size_t end = (size_t)(found.ptr - text.ptr) + found.len;
        if ((found.len || end != last_end) && !ct_cel_add(args->run, &list, ct_cel_string(found)))
            return ct_cel_exhausted();
        from = end == from ? next_character(text, end) : end;
        last_end = end;
    }
    return list;
}

const ct_cel_binding ct_cel_string_functions[] = {{"contains", contains, 0},
                                                  {"startsWith", has_affix, false},
                                                  {"endsWith", has_affix, true},
                                                  {"lowerAscii", change_case, false},
                                                  {"upperAscii", change_case, true},
                                                  {"trim", trim, 0},
                                                  {"charAt", char_at, 0},
                                                  {"substring", substring, 0},
                                                  {"indexOf", index_of, false},
                                                  {"lastIndexOf", index_of, true},
                                                  {"replace", replace, 0},
                                                  {"split", split, 0},
                                                  {"join", join, 0},
                                                  {"strings.quote", quote, 0},
                                                  {"matches", matches, 0},
                                                  {"find", find, 0},
                                                  {"findAll", find_all, 0},
                                                  {0}};
