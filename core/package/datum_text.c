#include "package/datum_text.h"

#include "base/real.h"
#include "manifest/emit.h"
#include "manifest/read.h"
#include "manifest/tokens.h"
#include "manifest/typing.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MOST_DEPTH = 200, YAML_WIDTH = 80 };

typedef struct speller {
    ct_store *store;
    ct_buf out;
    const ct_doubt *doubt;
    size_t depth, charged;
} speller;

/* Gives how many items to spell. A chart's `$` within other data is only passed along with them. */
static size_t enter(speller *s, const ct_datum *datum) {
    s->doubt = ct_doubt_heavier(s->doubt, ct_datum_doubt(datum));
    size_t work = s->depth > MOST_DEPTH ? SIZE_MAX : s->out.len - s->charged + 1;
    s->charged = s->out.len;
    if (!ct_store_charge(s->store, work) || !datum->items ||
        (s->depth && (datum->items->kind == CT_CONTEXT || datum->items->kind == CT_ALL_FILES)))
        return 0;
    return datum->items->list.len;
}

static bool may_go_on(const speller *s) {
    return ct_store_charge(s->store, 0);
}

static void new_line(speller *s, size_t indent) {
    ct_buf_putc(&s->out, '\n');
    ct_buf_repeat(&s->out, " ", indent);
}

static void spell_scalar(speller *s, const ct_datum *datum, ct_notation notation) {
    bool is_float = notation == CT_AS_GO && datum->type == CT_NUMBER && !datum->is_integer;
    double number = is_float ? ct_datum_as_number(datum) : 0;
    if (number != 0 && (fabs(number) >= 1e6 || fabs(number) < 1e-4))
        ct_buf_add(&s->out, ct_real_spell(s->store->arena, number, CT_REAL_GENERAL));
    else if (datum->type == CT_NULL)
        ct_buf_puts(&s->out, notation == CT_AS_GO ? "<nil>" : "null");
    else if (datum->type == CT_STRING && notation != CT_AS_GO)
        ct_json_add_string(&s->out, datum->text, CT_JSON_GO);
    else
        ct_buf_add(&s->out, datum->text);
}

/* In any notation but YAML. */
static void spell_in_brackets(speller *s, const ct_datum *datum, ct_notation notation) {
    bool is_go = notation == CT_AS_GO;
    bool is_pretty = notation == CT_AS_PRETTY_JSON;
    size_t count = enter(s, datum);
    if (!datum->items) {
        spell_scalar(s, datum, notation);
        return;
    }
    ct_buf_puts(&s->out, datum->type != CT_MAP ? "[" : is_go ? "map[" : "{");
    s->depth++;
    for (size_t i = 0; i < count && may_go_on(s); i++) {
        const ct_item *item = &datum->items->list.at[i];
        ct_buf_puts(&s->out, !i ? "" : is_go ? " " : ",");
        if (is_pretty)
            new_line(s, 2 * s->depth);
        if (datum->type == CT_MAP) {
            spell_scalar(s, &(ct_datum){CT_STRING, .text = item->key}, notation);
            ct_buf_puts(&s->out, is_pretty ? ": " : ":");
        }
        spell_in_brackets(s, item->datum, notation);
    }
    s->depth--;
    if (is_pretty && count)
        new_line(s, 2 * s->depth);
    ct_buf_putc(&s->out, datum->type == CT_MAP && !is_go ? '}' : ']');
}

static ct_style style_of(const speller *s, ct_str text) {
    if (ct_typing_needed(text) && ct_typing_resolve(s->store->arena, text).type != CT_STRING)
        return CT_STYLE_DOUBLE;
    bool has_lines = false;
    for (size_t i = 0; i < text.len; i++) {
        has_lines |= text.ptr[i] == '\n';
        if ((unsigned char)text.ptr[i] < ' ' && text.ptr[i] != '\n')
            return CT_STYLE_DOUBLE;
    }
    if (has_lines)
        return ct_str_has(text, " \n") || ct_str_ends(text, " ") ? CT_STYLE_DOUBLE
                                                                 : CT_STYLE_LITERAL;
    bool is_plain = text.len && !strchr(" #,[]{}&*!|>'\"%@`", text.ptr[0]) &&
                    !(strchr("-?:", text.ptr[0]) && (text.len == 1 || text.ptr[1] == ' ')) &&
                    !strchr(" :", text.ptr[text.len - 1]) && !ct_str_starts(text, "---") &&
                    !ct_str_has(text, ": ") && !ct_str_has(text, " #");
    return is_plain ? CT_STYLE_PLAIN : CT_STYLE_SINGLE;
}

static void spell_literal(speller *s, ct_str text, size_t indent) {
    ct_buf_puts(&s->out, ct_is_space(text.ptr[0]) ? "|2" : "|");
    ct_buf_puts(&s->out, !ct_str_ends(text, "\n") ? "-" : ct_str_ends(text, "\n\n") ? "+" : "");
    while (text.len && ct_store_charge(s->store, indent)) {
        ct_str line = ct_str_cut(&text, '\n');
        new_line(s, line.len ? indent : 0);
        ct_buf_add(&s->out, line);
    }
}

/* Go's YAML breaks a line at the first lone blank past its width, which weighs in a deep schema. */
static void spell_folded(speller *s, ct_str text, size_t indent) {
    size_t line = ct_line_start(ct_buf_str(&s->out), s->out.len);
    size_t start = 0;
    for (size_t i = 1; i + 1 < text.len; i++) {
        if (text.ptr[i] != ' ' || s->out.len - line + i - start <= YAML_WIDTH ||
            text.ptr[i - 1] == ' ' || text.ptr[i + 1] == ' ' || !ct_store_charge(s->store, indent))
            continue;
        ct_buf_add(&s->out, ct_str_slice(text, start, i));
        line = s->out.len + 1;
        new_line(s, indent);
        start = i + 1;
    }
    ct_buf_add(&s->out, ct_str_from(text, start));
}

/* An indentation of 0 is that of a key, which stays on one line. */
static void spell_yaml_string(speller *s, ct_str text, size_t indent) {
    ct_style style = style_of(s, text);
    if (style == CT_STYLE_LITERAL && indent) {
        spell_literal(s, text, indent);
        return;
    }
    ct_buf quoted = {0};
    if (style == CT_STYLE_SINGLE) {
        ct_buf_putc(&quoted, '\'');
        for (size_t i = 0; i < text.len; i++)
            ct_buf_add(&quoted, text.ptr[i] == '\'' ? CT_STR("''") : ct_str_slice(text, i, i + 1));
        ct_buf_putc(&quoted, '\'');
    } else if (style != CT_STYLE_PLAIN) {
        ct_json_add_string(&quoted, text, CT_JSON_PORTABLE);
    }
    text = quoted.len ? ct_buf_str(&quoted) : text;
    if (indent)
        spell_folded(s, text, indent);
    else
        ct_buf_add(&s->out, text);
    ct_buf_free(&quoted);
}

/* `indent` is that of its items, or of the further lines of its text. */
static void spell_yaml(speller *s, const ct_datum *datum, size_t indent, bool follows_key) {
    size_t count = enter(s, datum);
    ct_buf_puts(&s->out, follows_key && !count ? " " : "");
    if (datum->type == CT_STRING)
        spell_yaml_string(s, datum->text, indent ? indent : 2);
    else if (!datum->items)
        spell_scalar(s, datum, CT_AS_YAML);
    else if (!count)
        ct_buf_puts(&s->out, datum->type == CT_MAP ? "{}" : "[]");
    s->depth++;
    for (size_t i = 0; i < count && may_go_on(s); i++) {
        const ct_item *item = &datum->items->list.at[i];
        bool is_entry = datum->type == CT_MAP;
        if (i || follows_key)
            new_line(s, indent);
        if (is_entry)
            spell_yaml_string(s, item->key, 0);
        ct_buf_puts(&s->out, is_entry ? ":" : "- ");
        spell_yaml(s, item->datum, indent + (is_entry && item->datum->type == CT_SEQ ? 0 : 2),
                   is_entry);
    }
    s->depth--;
}

ct_datum *ct_datum_spell(ct_store *store, ct_datum *datum, ct_notation notation) {
    if (notation == CT_AS_GO && datum->type == CT_STRING)
        return datum;
    speller s = {.store = store};
    if (notation == CT_AS_YAML)
        spell_yaml(&s, datum, 0, false);
    else
        spell_in_brackets(&s, datum, notation);
    ct_datum *text = ct_datum_finish(store, &s.out);
    text->doubt = s.doubt;
    return text;
}

ct_datum *ct_datum_parse(ct_store *store, ct_str text) {
    while (text.len) {
        ct_str document = ct_take_document(&text);
        if (!ct_store_charge(store, 2 * document.len + sizeof(ct_tree)))
            return NULL;
        document.ptr = ct_arena_copy(store->arena, document);
        const ct_tree *tree = ct_tree_read(store->arena, document, CT_SYNTAX_YAML);
        ct_store_charge(store, tree->nodes * sizeof(ct_node));
        if (tree->error || tree->actions.len)
            return NULL;
        if (tree->root)
            return ct_datum_of_node(store, tree->root, true);
    }
    return ct_datum_null(store);
}
