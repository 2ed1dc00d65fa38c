/* The grammar of Go's templates, with Helm's functions. Helm parses every template of a chart
 * before it renders any, so what fails here fails under all values. Where this grammar is not
 * exact, as for numbers and for letters beyond ASCII, it accepts more than Helm does. */
#ifndef CT_MANIFEST_TEMPLATE_SYNTAX_H
#define CT_MANIFEST_TEMPLATE_SYNTAX_H

#include "base/buf.h"
#include "base/str.h"

/* Why Helm cannot render a template. */
typedef struct ct_template_fault {
    const char *why;    /* a clause; NULL if there is no fault */
    size_t offset;      /* of an action */
    bool is_of_literal; /* the template parses, and what the action prints is at fault */
    bool quotes;        /* `why` holds a word of the template */
} ct_template_fault;

/* For a fault outside a CRD, whose text may be secret. */
static inline const char *ct_fault_unquoted(ct_template_fault fault) {
    return fault.quotes ? "this action does not parse" : fault.why;
}

/* What the actions so far have left open or declared. A zeroed one with an arena is at the start of
 * a file. */
typedef struct ct_template_scope {
    ct_arena *arena;
    CT_VEC(struct ct_open_action) open;
    CT_VEC(ct_str) variables;
} ct_template_scope;

typedef struct ct_parsed_action {
    const char *fault; /* as a `why`; the rest is then of no use */
    bool quotes;
    size_t end; /* the offset past it */
    /* Where `.` is Helm's top object, it reads a field that this lacks, such as `.Labels`. */
    bool reads_unknown_field;
} ct_parsed_action;

/* Parses the action that opens at `at`. Unless it has a fault, it takes effect on the scope. */
ct_parsed_action ct_template_parse_action(ct_template_scope *scope, ct_str text, size_t at);
/* Takes in all the actions of a text, and gives the first fault. Those with one are passed over. */
ct_template_fault ct_template_parse_all(ct_template_scope *scope, ct_str text);
/* The first fault of a whole file. Its text is in the arena. */
ct_template_fault ct_template_parse(ct_arena *arena, ct_str text);

/* Whether `.` is Helm's top object here. */
bool ct_template_scope_is_top(const ct_template_scope *scope);

/* Adds the text of a string literal, which is given with its quotes. False if Go refuses it. */
bool ct_template_unquote(ct_buf *out, ct_str literal);

#endif
