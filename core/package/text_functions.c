/* The template functions that make, change and test text. */
#include "package/call.h"

#include "base/base64.h"
#include "manifest/emit.h"
#include "regexp/regexp.h"

enum { AT_START = 1, AT_END = 2 };

static bool has_affix(ct_str text, ct_str affix, int side) {
    return affix.len <= text.len &&
           ct_str_equal(affix, side == AT_START ? ct_str_slice(text, 0, affix.len)
                                                : ct_str_from(text, text.len - affix.len));
}

/* As many as an argument asks for, but no more than `most`. */
static size_t count_of(double number, size_t most) {
    return number <= 0 ? 0 : number < (double)most ? (size_t)number : most;
}

static ct_datum *spell(ct_call *c) {
    return ct_datum_spell(c->store, c->args.at[0], (ct_notation)c->variant);
}

static ct_datum *parse(ct_call *c) {
    ct_datum *datum = ct_datum_parse(c->store, ct_call_text(c, 0));
    if (datum && datum->type == CT_NULL)
        return ct_datum_new(c->store, (ct_type)c->variant, CT_STR(""));
    return datum && datum->type == (ct_type)c->variant ? datum : NULL;
}

/* A text that is put together from arguments. */
typedef struct joining {
    ct_buf out;
    size_t sure_len;
} joining;

static void add_part(ct_call *c, joining *j, ct_str part) {
    if (ct_store_charge(c->store, part.len))
        ct_buf_add(&j->out, part);
    j->sure_len = c->doubt ? j->sure_len : j->out.len;
}

static void add_argument(ct_call *c, joining *j, ct_datum *arg, ct_notation notation) {
    bool keeps_start = !c->doubt && notation == CT_AS_GO;
    add_part(c, j, ct_call_spell(c, arg, notation));
    j->sure_len += keeps_start && c->doubt ? arg->sure_len : 0;
}

static ct_datum *joined(ct_call *c, joining *j) {
    ct_datum *text = ct_datum_finish(c->store, &j->out);
    text->doubt = c->doubt;
    text->sure_len = j->sure_len <= text->text.len ? j->sure_len : 0;
    c->doubt = NULL;
    return text;
}

enum { PRINT, PRINT_LINE, CAT };

static ct_datum *print(ct_call *c) {
    joining j = {0};
    for (size_t i = 0; i < c->args.len; i++) {
        if (i && (c->variant != PRINT ||
                  (c->args.at[i - 1]->type != CT_STRING && c->args.at[i]->type != CT_STRING)))
            add_part(c, &j, CT_STR(" "));
        add_argument(c, &j, c->args.at[i], CT_AS_GO);
    }
    add_part(c, &j, ct_str_of(c->variant == PRINT_LINE ? "\n" : ""));
    return joined(c, &j);
}

static ct_datum *format(ct_call *c) {
    ct_str rest = ct_call_text(c, 0);
    joining j = {0};
    for (size_t next = 1; rest.len;) {
        add_part(c, &j, ct_str_cut(&rest, '%'));
        if (!rest.len)
            break;
        if (!strchr("%sdvqt", rest.ptr[0]) || (rest.ptr[0] != '%' && next == c->args.len)) {
            ct_buf_free(&j.out);
            return NULL;
        }
        if (rest.ptr[0] == '%')
            add_part(c, &j, CT_STR("%"));
        else
            add_argument(c, &j, c->args.at[next++], rest.ptr[0] == 'q' ? CT_AS_JSON : CT_AS_GO);
        rest = ct_str_from(rest, 1);
    }
    return joined(c, &j);
}

static ct_datum *quote(ct_call *c) {
    ct_buf out = {0};
    for (size_t i = 0; i < c->args.len; i++) {
        ct_str text = ct_call_text(c, i);
        if (c->args.at[i]->type == CT_NULL || !ct_store_charge(c->store, text.len))
            continue;
        ct_buf_puts(&out, out.len ? " " : "");
        if (c->variant == '"')
            ct_json_add_string(&out, text, CT_JSON_PORTABLE);
        else
            ct_buf_printf(&out, "'%.*s'", CT_FMT(text));
    }
    return ct_datum_finish(c->store, &out);
}

static ct_datum *indent(ct_call *c) {
    size_t blanks = count_of(ct_call_number(c, 0), CT_MOST_WORK);
    ct_str rest = ct_call_text(c, 1);
    ct_buf out = {0};
    ct_buf_puts(&out, c->variant ? "\n" : "");
    for (bool has_line = true; has_line && ct_store_charge(c->store, blanks);) {
        ct_str line = ct_str_slice(rest, 0, ct_line_next(rest, 0));
        ct_buf_repeat(&out, " ", blanks);
        ct_buf_add(&out, line);
        rest = ct_str_from(rest, line.len);
        has_line = ct_str_ends(line, "\n");
    }
    return ct_datum_finish(c->store, &out);
}

static ct_datum *trim(ct_call *c) {
    return ct_datum_string(c->store, ct_str_trim(ct_call_text(c, 0)));
}

static ct_datum *trim_all(ct_call *c) {
    ct_str set = ct_call_text(c, 0);
    ct_str text = ct_call_text(c, 1);
    while (text.len && memchr(set.ptr, text.ptr[0], set.len))
        text = ct_str_from(text, 1);
    while (text.len && memchr(set.ptr, text.ptr[text.len - 1], set.len))
        text.len--;
    return ct_datum_string(c->store, text);
}

static ct_datum *trim_affix(ct_call *c) {
    ct_str affix = ct_call_text(c, 0);
    ct_str text = ct_call_text(c, 1);
    size_t len = has_affix(text, affix, c->variant) ? affix.len : 0;
    return ct_datum_string(c->store, c->variant == AT_START
                                         ? ct_str_from(text, len)
                                         : ct_str_slice(text, 0, text.len - len));
}

static ct_datum *truncate_text(ct_call *c) {
    double len = ct_call_number(c, 0);
    ct_str text = ct_call_text(c, 1);
    return ct_datum_string(c->store, len < 0
                                         ? ct_str_from(text, text.len - count_of(-len, text.len))
                                         : ct_str_slice(text, 0, count_of(len, text.len)));
}

static ct_datum *replace_in(ct_call *c, ct_str rest, ct_str old, ct_str now) {
    if (!old.len)
        return NULL;
    ct_buf out = {0};
    ct_buf_reserve(&out, rest.len);
    for (const char *at; (at = ct_str_find(rest, old)) && ct_store_charge(c->store, now.len);) {
        ct_buf_add(&out, ct_str_between(rest.ptr, at));
        ct_buf_add(&out, now);
        rest = ct_str_between(at + old.len, rest.ptr + rest.len);
    }
    ct_buf_add(&out, rest);
    return ct_datum_finish(c->store, &out);
}

static ct_datum *replace(ct_call *c) {
    ct_str old = ct_call_text(c, 0);
    ct_str now = ct_call_text(c, 1);
    return replace_in(c, ct_call_text(c, 2), old, now);
}

static ct_datum *repeat(ct_call *c) {
    size_t times = count_of(ct_call_number(c, 0), CT_MOST_WORK);
    bool is_known = !c->doubt;
    ct_str text = ct_call_text(c, 1);
    if (!is_known && text.len > CT_LONG_TEXT)
        ct_frame_unseen(c->frame, "this action repeats a long text, and how often is not known");
    if (!is_known)
        return NULL;
    ct_buf out = {0};
    while (times-- && ct_store_charge(c->store, text.len + sizeof(void *)))
        ct_buf_add(&out, text);
    return ct_datum_finish(c->store, &out);
}

enum { TO_SMALL = 1, ONLY_INITIALS = 2 };

static ct_datum *change_case(ct_call *c) {
    char first = c->variant & TO_SMALL ? 'A' : 'a';
    ct_buf out = {0};
    ct_buf_add(&out, ct_call_text(c, 0));
    for (size_t i = 0; i < out.len; i++)
        if (out.data[i] >= first && out.data[i] <= first + 'z' - 'a' &&
            !(c->variant & ONLY_INITIALS && i && ct_is_word(out.data[i - 1])))
            out.data[i] ^= 0x20;
    return ct_datum_finish(c->store, &out);
}

static ct_datum *camel_case(ct_call *c) {
    ct_str text = ct_call_text(c, 0);
    ct_buf out = {0};
    for (size_t i = 0; i < text.len; i++) {
        bool starts_word = !i || strchr("_- ", text.ptr[i - 1]);
        bool is_small = text.ptr[i] >= 'a' && text.ptr[i] <= 'z';
        if (!strchr("_- ", text.ptr[i]))
            ct_buf_putc(&out, (char)(text.ptr[i] ^ (starts_word && is_small ? 0x20 : 0)));
    }
    return ct_datum_finish(c->store, &out);
}

/* The variant says whether it decodes. */
static ct_datum *base64(ct_call *c) {
    ct_buf out = {0};
    (c->variant ? ct_base64_decode : ct_base64_encode)(&out, ct_call_text(c, 0));
    return ct_datum_finish(c->store, &out);
}

static ct_datum *base_name(ct_call *c) {
    ct_str path = ct_call_text(c, 0);
    ct_str name = CT_STR(".");
    while (path.len)
        name = ct_str_cut(&path, '/');
    return ct_datum_string(c->store, name);
}

/* As a map, the parts have the keys `_0`, `_1` and so on. */
static ct_datum *split_at(ct_call *c, ct_str separator) {
    ct_str rest = ct_call_text(c, 1);
    ct_datum *parts = ct_datum_new(c->store, (ct_type)c->variant, CT_STR(""));
    for (const char *at = rest.ptr; separator.len && at && ct_store_charge(c->store, 0);) {
        at = ct_str_find(rest, separator);
        ct_datum *part = ct_datum_string(c->store, at ? ct_str_between(rest.ptr, at) : rest);
        if (parts->type == CT_SEQ)
            ct_datum_push(c->store, parts, part);
        else
            ct_datum_put(c->store, parts,
                         ct_str_printf(c->store->arena, "_%zu", ct_datum_count(parts)), part);
        rest = at ? ct_str_between(at + separator.len, rest.ptr + rest.len) : rest;
    }
    return separator.len ? parts : NULL;
}

static ct_datum *split(ct_call *c) {
    return split_at(c, ct_call_text(c, 0));
}

/* Only the usual ways to cut a file into its documents. */
static ct_datum *split_documents(ct_call *c) {
    static const char *const plain[] = {"---", "---\n", "\n---", "\n---\n", NULL};
    static const char *const whole_lines[] = {"(?m)^---",   "(?m)^---$", "(?m)^---\\s*$",
                                              "(?m)^---\n", "\\n---\\n", NULL};
    ct_str pattern = ct_call_text(c, 0);
    if (ct_call_number(c, 2) >= 0)
        return NULL;
    if (ct_str_among(pattern, plain))
        return split_at(c, pattern);
    return ct_str_among(pattern, whole_lines) ? split_at(c, CT_STR("\n---")) : NULL;
}

static ct_datum *join(ct_call *c) {
    ct_str separator = ct_call_text(c, 0);
    const ct_datum *list = ct_call_arg(c, 1);
    if (list->type != CT_SEQ)
        return ct_datum_string(c->store, ct_call_text(c, 1));
    joining j = {0};
    for (size_t i = 0; i < ct_datum_count(list); i++) {
        add_part(c, &j, i ? separator : CT_STR(""));
        add_argument(c, &j, list->items->list.at[i].datum, CT_AS_GO);
    }
    return joined(c, &j);
}

static ct_datum *holds(ct_call *c) {
    ct_str part = ct_call_text(c, 0);
    ct_str text = ct_call_text(c, 1);
    return ct_datum_bool(c->store, c->variant ? has_affix(text, part, c->variant)
                                              : !part.len || ct_str_find(text, part));
}

static ct_answer match(ct_call *c) {
    enum { MATCH_WORK = 16 << 10 };
    ct_str pattern = ct_call_text(c, 0);
    ct_str text = ct_call_text(c, 1);
    return ct_store_charge(c->store, MATCH_WORK) ? ct_regexp_match(c->store->arena, pattern, text)
                                                 : CT_UNSURE;
}

static ct_datum *matches(ct_call *c) {
    ct_answer answer = match(c);
    return answer == CT_UNSURE ? NULL : ct_datum_bool(c->store, answer == CT_YES);
}

/* Most such calls clean a name that is clean already, or look for a plain text. */
static ct_datum *replace_matches(ct_call *c) {
    ct_str pattern = ct_call_text(c, 0);
    /* A dot between letters, as in `helm.sh`, is meant as one. */
    bool is_plain = pattern.len && !ct_str_has(c->args.at[2]->text, "$");
    for (size_t i = 0; is_plain && i < pattern.len; i++)
        is_plain = pattern.ptr[i] == '.'
                       ? i && i + 1 < pattern.len && ct_is_word(pattern.ptr[i - 1]) &&
                             ct_is_word(pattern.ptr[i + 1])
                       : !strchr("\\+*?()|[]{}^$", pattern.ptr[i]);
    if (is_plain && ct_str_find(ct_call_text(c, 1), pattern)) {
        ct_str now = ct_call_text(c, 2);
        return replace_in(c, ct_call_text(c, 1), pattern, now);
    }
    if (match(c) == CT_NO)
        return ct_datum_string(c->store, ct_call_text(c, 1));
    if (c->args.at[2]->text.len > CT_LONG_TEXT)
        ct_frame_unseen(c->frame, "this action repeats a long text, and how often is not known");
    c->args.at[0] = ct_datum_null(c->store); /* so that the pattern is no part of the stand-in */
    return NULL;
}

const ct_function ct_text_functions[] = {
    {"toString", spell, 1, CT_AS_GO},
    {"toYaml", spell, 1, CT_AS_YAML},
    {"toJson", spell, 1, CT_AS_JSON},
    {"toRawJson", spell, 1, CT_AS_JSON},
    {"toPrettyJson", spell, 1, CT_AS_PRETTY_JSON},
    {"fromYaml", parse, 1, CT_MAP},
    {"fromJson", parse, 1, CT_MAP},
    {"fromYamlArray", parse, 1, CT_SEQ},
    {"fromJsonArray", parse, 1, CT_SEQ},
    {"print", print, 0, PRINT},
    {"println", print, 0, PRINT_LINE},
    {"cat", print, 0, CAT},
    {"printf", format, 1, 0},
    {"quote", quote, 0, '"'},
    {"squote", quote, 0, '\''},
    {"indent", indent, 2, false},
    {"nindent", indent, 2, true},
    {"trim", trim, 1, 0},
    {"trimAll", trim_all, 2, 0},
    {"trimPrefix", trim_affix, 2, AT_START},
    {"trimSuffix", trim_affix, 2, AT_END},
    {"trunc", truncate_text, 2, 0},
    {"replace", replace, 3, 0},
    {"repeat", repeat, 2, 0},
    {"lower", change_case, 1, TO_SMALL},
    {"upper", change_case, 1, 0},
    {"title", change_case, 1, ONLY_INITIALS},
    {"untitle", change_case, 1, TO_SMALL | ONLY_INITIALS},
    {"camelcase", camel_case, 1, 0},
    {"b64enc", base64, 1, false},
    {"b64dec", base64, 1, true},
    {"base", base_name, 1, 0},
    {"splitList", split, 2, CT_SEQ},
    {"split", split, 2, CT_MAP},
    {"regexSplit", split_documents, 3, CT_SEQ},
    {"join", join, 2, 0},
    {"contains", holds, 2, 0},
    {"hasPrefix", holds, 2, AT_START},
    {"hasSuffix", holds, 2, AT_END},
    {"regexMatch", matches, 2, 0},
    {"regexReplaceAll", replace_matches, 3, 0},
    {"regexReplaceAllLiteral", replace_matches, 3, 0},
    {0},
};
