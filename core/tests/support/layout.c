/* Writes a sample in one of the many layouts that mean the same. */
#include "tests/support/sample.h"

#include "manifest/emit.h"

enum { MOST_ANCHORS = 1024 };

typedef struct writer {
    ct_buf out;
    ct_random *random;
    bool json, flows, comments, exotic, spreads;
    size_t step;
    size_t block_indent; /* of the block scalar that was written last, if nothing came after it */
    bool keeps_breaks;   /* that scalar was a `|+` */
    bool named[MOST_ANCHORS];
} writer;

static bool chance(writer *w, size_t odds) {
    return ct_random_one_in(w->random, odds);
}

static void put(writer *w, const char *text) {
    ct_buf_puts(&w->out, text);
}

static void new_line(writer *w, size_t indent) {
    put(w, "\n");
    ct_buf_repeat(&w->out, " ", indent);
}

/* Ends a line where a comment may stand, and starts the next. */
static void next_line(writer *w, size_t indent) {
    if (w->comments && !w->block_indent && chance(w, 8))
        put(w, chance(w, 4) ? "  " : " # it's: [a, \"note");
    while (w->comments && chance(w, 8)) {
        size_t room = w->block_indent ? w->block_indent : indent + 7;
        if (!w->keeps_breaks && chance(w, 2)) {
            new_line(w, chance(w, 3) ? ct_random_below(w->random, room) : 0);
            continue;
        }
        new_line(w, chance(w, 2) && indent < room ? indent : ct_random_below(w->random, room));
        put(w, "# description: é, {");
        w->block_indent = 0;
        w->keeps_breaks = false;
    }
    new_line(w, indent);
    w->block_indent = 0;
    w->keeps_breaks = false;
}

static bool has_any(const char *text, const char *const *parts) {
    while (*parts && !strstr(text, *parts))
        parts++;
    return *parts != NULL;
}

static bool can_fold(const char *text) {
    static const char *const parts[] = {"\n ", " \n", NULL};
    return text[0] != ' ' && !has_any(text, parts);
}

static bool can_be_plain(const char *text, bool in_flow) {
    static const char *const parts[] = {": ", ":\n", " #", "\n#", NULL};
    size_t len = strlen(text);
    bool opens = (unsigned char)text[0] >= 0x80 || (ct_is_word(text[0]) && text[0] > '9');
    return opens && can_fold(text) && !has_any(text, parts) && !strchr(" \n:", text[len - 1]) &&
           strcmp(text, "y") != 0 && strncmp(text, "true", 4) != 0 &&
           !(in_flow && strpbrk(text, ",[]{}:?"));
}

static bool wraps_at(writer *w, const char *text, const char *at) {
    return *at == ' ' && at > text && !ct_is_space(at[-1]) && at[1] && !ct_is_space(at[1]) &&
           chance(w, 4);
}

/* Plain, single-quoted and folded text, where the first line break of a run is dropped. */
static void put_folded(writer *w, ct_str text, size_t indent, bool doubles_quotes) {
    for (const char *at = text.ptr; at < text.ptr + text.len; at++) {
        if (*at == '\n') {
            put(w, at == text.ptr || at[-1] != '\n' ? "\n" : "");
            new_line(w, at[1] == '\n' ? 0 : indent);
        } else if (wraps_at(w, text.ptr, at)) {
            new_line(w, indent);
        } else {
            ct_buf_putc(&w->out, *at);
            put(w, *at == '\'' && doubles_quotes ? "'" : "");
        }
    }
}

static void put_double(writer *w, const char *text, size_t indent) {
    put(w, "\"");
    for (const char *at = text; *at; at++) {
        if (wraps_at(w, text, at)) {
            bool escaped = chance(w, 2);
            put(w, escaped ? "\\" : "");
            new_line(w, indent);
            put(w, escaped ? "\\ " : "");
        } else if (*at == '\n' || *at == '"' || *at == '\\') {
            ct_buf_printf(&w->out, "\\%c", *at == '\n' ? 'n' : *at);
        } else if (strncmp(at, "ö", 2) == 0 && chance(w, 2)) {
            put(w, chance(w, 2) ? "\\xF6" : "\\u00f6");
            at++;
        } else {
            ct_buf_putc(&w->out, *at);
        }
    }
    put(w, "\"");
}

static void put_block(writer *w, ct_str text, size_t parent) {
    bool empty = !text.len;
    size_t breaks = 0;
    for (; ct_str_ends(text, "\n"); text.len--)
        breaks++;
    size_t step = 1 + ct_random_below(w->random, 4);
    bool folds = text.ptr[0] != '\n' && can_fold(text.ptr) && chance(w, 2);
    put(w, folds ? ">" : "|");
    if (ct_is_space(text.ptr[0]) || chance(w, 10))
        ct_buf_printf(&w->out, "%zu", step);
    w->keeps_breaks = breaks > 1 || (breaks && w->exotic && chance(w, 3));
    put(w, w->keeps_breaks ? "+" : breaks ? "" : "-");
    put(w, w->comments && chance(w, 8) ? " # text" : "");
    if (folds) {
        new_line(w, parent + step);
        put_folded(w, text, parent + step, false);
    }
    while (!folds && text.len) {
        ct_str line = ct_str_cut(&text, '\n');
        new_line(w, line.len || chance(w, 4) ? parent + step : 0);
        ct_buf_add(&w->out, line);
    }
    put(w, breaks > 1 ? "\n" : "");
    /* An empty scalar takes its indentation from the next line that has any. */
    w->block_indent = parent + (empty ? 1 : step);
}

static void put_string(writer *w, const char *text, size_t parent, bool in_flow) {
    size_t indent = parent + 1 + ct_random_below(w->random, 3);
    size_t style = ct_random_below(w->random, 8);
    if (w->json) {
        ct_json_add_string(&w->out, ct_str_of(text), chance(w, 2) ? CT_JSON_GO : CT_JSON_PORTABLE);
    } else if (style < 5 && can_be_plain(text, in_flow)) {
        put_folded(w, ct_str_of(text), indent, false);
    } else if (style < 6 && !in_flow && (w->exotic || !ct_str_ends(ct_str_of(text), "\n\n"))) {
        put_block(w, ct_str_of(text), parent);
    } else if (style < 7 && can_fold(text)) {
        put(w, "'");
        put_folded(w, ct_str_of(text), indent, true);
        put(w, "'");
    } else {
        put_double(w, text, indent);
    }
}

static void put_key(writer *w, const ct_sample_entry *entry) {
    const char *quote = w->json || chance(w, 2) ? "\"" : "'";
    if (entry->is_merge || (!w->json && can_be_plain(entry->key, true) && !chance(w, 12)))
        quote = "";
    ct_buf_printf(&w->out, "%s%s%s", quote, entry->key, quote);
    put(w, w->exotic && chance(w, 12) ? " " : "");
}

/* JSON has no merges, so there the inherited entries are written out. */
static bool is_written(const writer *w, const ct_sample_entry *entry) {
    return w->json ? !entry->is_merge : !entry->inherited;
}

/* Writes the anchor, if any. True if the value was written before, so that an alias stands here. */
static bool put_name(writer *w, const ct_sample *value) {
    if (!value->anchor || w->json)
        return false;
    bool known = w->named[value->anchor];
    w->named[value->anchor] = true;
    ct_buf_printf(&w->out, " %ca%u", known ? '*' : '&', value->anchor);
    return known;
}

static void put_flow(writer *w, const ct_sample *sample, size_t indent, bool spread) {
    if (sample->type == CT_STRING) {
        put_string(w, sample->text, indent, true);
        return;
    }
    if (sample->type < CT_SEQ) {
        put(w, sample->text);
        return;
    }
    size_t written = 0;
    bool tight = chance(w, 3);
    spread = spread && !chance(w, 10);
    put(w, sample->type == CT_MAP ? "{" : "[");
    for (size_t i = 0; i < sample->entries.len; i++) {
        const ct_sample_entry *entry = &sample->entries.at[i];
        if (!is_written(w, entry))
            continue;
        bool comma_leads = spread && w->exotic && tight;
        put(w, written && !comma_leads ? "," : "");
        if (spread)
            next_line(w, indent + w->step);
        put(w, written && comma_leads ? ", " : spread || tight ? "" : " ");
        written++;
        if (entry->key) {
            put_key(w, entry);
            put(w, ":");
        }
        if (put_name(w, entry->value))
            continue;
        put(w, (w->json && tight) || (!entry->key && !entry->value->anchor) ? "" : " ");
        put_flow(w, entry->value, spread ? indent + w->step : indent, spread);
    }
    put(w, written && !w->json && chance(w, 5) ? "," : "");
    if (spread && written)
        next_line(w, indent + !w->json);
    put(w, sample->type == CT_MAP ? "}" : "]");
}

static void put_entries(writer *w, const ct_sample *sample, size_t indent);

/* What follows a colon or a dash in the column `indent`. */
static void put_value(writer *w, const ct_sample *value, size_t indent, bool after_dash) {
    if (put_name(w, value) || (value->type == CT_NULL && chance(w, 2)))
        return;
    if (value->entries.len && !(w->flows && chance(w, 6))) {
        size_t inner = indent + (chance(w, 10) ? 1 + ct_random_below(w->random, 5) : w->step);
        if (value->type == CT_SEQ && !after_dash && chance(w, 2))
            inner = indent;
        if (after_dash && !value->anchor && inner > indent + 1 && !chance(w, 8))
            ct_buf_repeat(&w->out, " ", inner - indent - 1);
        else
            next_line(w, inner);
        put_entries(w, value, inner);
        return;
    }
    if (chance(w, 15))
        next_line(w, indent + w->step);
    else
        put(w, chance(w, 20) ? "   " : " ");
    if (value->type != CT_STRING) {
        put_flow(w, value, indent, w->spreads && chance(w, 2));
        return;
    }
    put(w, w->exotic && chance(w, 15) ? "!!str " : "");
    put_string(w, value->text, indent, false);
}

static void put_entries(writer *w, const ct_sample *sample, size_t indent) {
    for (size_t i = 0; i < sample->entries.len; i++) {
        const ct_sample_entry *entry = &sample->entries.at[i];
        if (!is_written(w, entry))
            continue;
        if (i)
            next_line(w, indent);
        bool explicit = entry->key && w->exotic && chance(w, 20);
        put(w, explicit ? "? " : "");
        if (entry->key)
            put_key(w, entry);
        if (explicit)
            next_line(w, indent);
        put(w, entry->key ? ":" : "-");
        put_value(w, entry->value, indent, !entry->key);
    }
}

ct_str ct_sample_write(ct_arena *arena, ct_random *random, const ct_sample *sample) {
    static const size_t steps[] = {2, 2, 2, 4, 1, 3};
    static const char *const openings[] = {
        "", "", "---\n", "# A header.\n---\n", "--- # first\n\n", "\xef\xbb\xbf"};
    writer w = {.random = random, .step = CT_PICK(random, steps)};
    w.json = chance(&w, 8);
    w.flows = chance(&w, 3);
    w.spreads = chance(&w, 2);
    w.comments = !w.json && chance(&w, 2);
    w.exotic = chance(&w, 6);
    size_t indent = chance(&w, 10) ? 2 : 0;
    put(&w, CT_PICK(random, openings));
    ct_buf_repeat(&w.out, " ", indent);
    if (w.json || chance(&w, 20))
        put_flow(&w, sample, indent, w.spreads);
    else
        put_entries(&w, sample, indent);
    if (w.keeps_breaks || !chance(&w, 6))
        next_line(&w, 0);
    if (ct_str_ends(ct_buf_str(&w.out), "\n") && chance(&w, 8))
        put(&w, w.json || chance(&w, 2) ? "---\n" : "...\n");
    ct_str text = ct_buf_finish(&w.out, arena);
    if (!chance(&w, 5))
        return text;
    for (size_t i = 0; i < text.len; i++)
        ct_buf_add(&w.out, text.ptr[i] == '\n' ? CT_STR("\r\n") : ct_str_slice(text, i, i + 1));
    return ct_buf_finish(&w.out, arena);
}
