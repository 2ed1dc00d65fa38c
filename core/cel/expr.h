/* A parsed CEL expression, with its macros expanded. It knows no schema and is never changed, so
 * all rules of one text share it, on any thread. What is learnt of a node is kept by its `id`. */
#ifndef CT_CEL_EXPR_H
#define CT_CEL_EXPR_H

#include "cel/library.h"
#include "cel/outcome.h"

typedef enum ct_cel_form {
    CT_EXPR_LITERAL,
    CT_EXPR_NAME,
    CT_EXPR_SELECT,          /* a.text */
    CT_EXPR_OPTIONAL_SELECT, /* a.?text */
    CT_EXPR_HAS,             /* has(a.text) */
    CT_EXPR_LOGIC,           /* a run of && or of || */
    CT_EXPR_CALL,            /* an operator too */
    CT_EXPR_LIST,
    CT_EXPR_MAP,     /* keys and values in turn */
    CT_EXPR_MESSAGE, /* google.protobuf.Duration{...} or the like; its operands are the values */
    CT_EXPR_LOOP,    /* over `text` and maybe `second`, with the operands below */
    CT_EXPR_BIND,    /* `text` is the first operand within the second */
    CT_EXPR_UNKNOWN  /* a call or a message that is not in the library; a receiver is its operand */
} ct_cel_form;

enum { CT_LOOP_RANGE, CT_LOOP_INITIAL, CT_LOOP_CONDITION, CT_LOOP_STEP, CT_LOOP_RESULT };

/* A loop's accumulator, which no rule can name. */
#define CT_CEL_ACCUMULATOR CT_STR("@result")

typedef struct ct_cel_expr {
    ct_cel_form form;
    bool is_method;   /* the first operand is the receiver */
    bool is_or;       /* of a run of logic */
    bool is_optional; /* an item or a map's value that is written with `?` */
    uint16_t depth;   /* as the server's parser counts it */
    uint32_t id;
    uint32_t start, end; /* in the source */
    uint32_t at;         /* of the operator or the name, for messages */
    uint32_t weight;     /* the nodes that a walk of it visits; some are visited twice */
    uint32_t count;
    struct ct_cel_expr **operands;
    ct_str text; /* a name; or a string's or bytes' value */
    union {
        ct_str second;
        const ct_cel_function *function;
        struct {
            const ct_cel_message *message;
            uint8_t *fields; /* for each operand, which of the message's fields it sets */
        };
        struct { /* of a literal */
            ct_cel_kind kind;
            union {
                uint64_t integer; /* an int in two's complement, or a bool */
                double real;
            };
        };
    };
} ct_cel_expr;

typedef struct ct_cel_program {
    ct_str source;
    const ct_cel_expr *root; /* NULL if it cannot be checked; the outcome says why */
    uint32_t count;          /* of ids */
    ct_cel_outcome outcome;  /* so far */
} ct_cel_program;

/* Makes the nodes of one program. */
typedef struct ct_cel_builder {
    ct_arena *arena;
    ct_cel_program *program;
} ct_cel_builder;

/* The node spans `at` and its operands, which are copied. */
ct_cel_expr *ct_cel_expr_new(const ct_cel_builder *b, ct_cel_form form, size_t at,
                             ct_cel_expr *const *operands, size_t count);
/* A call of a function that the library has. */
ct_cel_expr *ct_cel_expr_call(const ct_cel_builder *b, ct_str name, size_t at,
                              ct_cel_expr *const *operands, size_t count);

static inline bool ct_cel_expr_calls(const ct_cel_expr *expr, const char *name) {
    return expr->form == CT_EXPR_CALL && ct_str_is(expr->function->name, name);
}

static inline ct_str ct_cel_expr_source(const ct_cel_program *program, const ct_cel_expr *expr) {
    return ct_str_slice(program->source, expr->start, expr->end);
}

#endif
