/* A check of one CRD in progress. It gathers problems and makes one finding of them all.
 * It lives in the rule's state, so the host owns it. */
#ifndef CT_SCHEMA_CHECK_H
#define CT_SCHEMA_CHECK_H

#include "common.h"

enum { CT_PROBLEMS_SHOWN = 5, CT_EXCERPT_BYTES = 80 };

typedef struct ct_check_problem {
    const ct_node *node;
    const ct_version *version;
    const ct_schema *schema;
    const char *text, *advice, *gives_up, *cause;
} ct_check_problem;

typedef struct ct_check {
    const ct_host *h;
    ct_run *run;
    const ct_crd *crd;
    /* The version and schema node being checked, which a new problem is given. Either may be NULL.
     */
    const ct_version *version;
    const ct_schema *schema;
    const char *gives_up; /* by the advice of the next problem, or NULL */
    const char *cause;    /* of the next problem, or NULL */
    const char *proof;    /* a line about the first problem, or NULL */
    bool is_minor;        /* the finding is only a note */
    size_t count;
    ct_check_problem shown[CT_PROBLEMS_SHOWN];
} ct_check;

/* The current CRD's check, moved to the given place. */
ct_check *ct_check_at_crd(const ct_host *h, ct_run *run, const ct_crd *crd);
ct_check *ct_check_at_schema(const ct_host *h, ct_run *run, const ct_schema *schema);

/* Notes a problem with the value of `node` alone. Dropped if Helm has yet to fill it in. */
void ct_check_value(ct_check *c, const ct_node *node, const char *advice, const char *format, ...)
    CT_PRINTF(4, 5);
/* Something is missing, is there twice or clashes with something else. Dropped in a template,
 * which shows all of its branches at once and none of what it includes. */
void ct_check_relation(ct_check *c, const ct_node *node, const char *advice, const char *format,
                       ...) CT_PRINTF(4, 5);
/* For the first argument of those two, where following the advice has a price. */
static inline ct_check *ct_giving_up(ct_check *c, const char *gives_up) {
    c->gives_up = gives_up;
    return c;
}
/* The same, where a node can have another problem too. Baselines store the word. */
static inline ct_check *ct_because(ct_check *c, const char *cause) {
    c->cause = cause;
    return c;
}
/* Reports the problems, if there are any, as "<CRD> <verdict>: <the first>". */
void ct_check_report(const ct_check *c, const char *verdict);

/* The string under `key`, which must not be empty: "" and a problem if it is. */
ct_str ct_check_required(ct_check *c, const ct_node *map, const char *key);
/* `node`, if it is a string, must be one of `choices`, which ends with NULL. */
void ct_check_choice(ct_check *c, const ct_node *node, const char *const *choices);

/* The CRD's name, or "this CRD". */
ct_str ct_shown_name(const ct_check *c);
/* Whether text from a template holds a Helm action, masked or not. */
bool ct_text_has_action(ct_str text);

/* The start of a user's text, on one line. Use it as `ct_excerpt_of(text).text`. */
typedef struct ct_excerpt {
    char text[CT_EXCERPT_BYTES + sizeof "..."];
} ct_excerpt;

ct_excerpt ct_excerpt_of(ct_str text);
/* The same for a message, but "..." if the text comes from a chart's values. */
ct_excerpt ct_quote(const ct_check *c, ct_str text);
/* A clause that may quote the string `source`, or a stand-in if that comes from the values. */
const char *ct_about(const ct_check *c, const ct_node *source, const char *clause);

/* The server reads null as absent, and so do these. */
static inline const ct_node *ct_get(const ct_check *c, const ct_node *map, const char *key) {
    const ct_node *value = c->h->get(map, ct_str_of(key));
    return c->h->type(value) == CT_NULL ? NULL : value;
}

static inline ct_str ct_string(const ct_check *c, const ct_node *node) {
    return c->h->type(node) == CT_STRING ? c->h->text(node) : CT_STR("");
}

static inline ct_str ct_get_string(const ct_check *c, const ct_node *map, const char *key) {
    return ct_string(c, c->h->get(map, ct_str_of(key)));
}

static inline bool ct_get_flag(const ct_check *c, const ct_node *map, const char *key) {
    return c->h->is_true(c->h->get(map, ct_str_of(key)));
}

double ct_number(const ct_check *c, const ct_node *node);

#define CT_EACH(kid, c, node)                                                                      \
    for (size_t kid##_index = 0, kid##_count = (c)->h->count(node);                                \
         kid##_index < kid##_count && ((kid) = (c)->h->at(node, kid##_index)); kid##_index++)

#endif
