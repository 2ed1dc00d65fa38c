/* What a CEL expression evaluates to. A value is small, and is passed around by copy; what it
 * points to lies in an arena, or in the object that is being judged. */
#ifndef CT_CEL_VALUE_H
#define CT_CEL_VALUE_H

#include "cel/expr.h"
#include "schema/structural.h"
#include "schema/time.h"

/* The kinds that only values have. No value is of the kind CT_CEL_DYN, CT_CEL_VARIABLE or
 * CT_CEL_OBJECT: an object is a map. */
enum {
    CT_CEL_PRESERVED = CT_CEL_KINDS, /* data without a type, which can only be compared */
    CT_CEL_ERROR,                    /* the server's evaluation gives an error here */
    CT_CEL_UNSURE                    /* crdtrim cannot tell what it gives */
};

typedef struct ct_cel_value {
    uint8_t kind;
    bool is_built;       /* a list or a map that a rule made; or a quantity that is a sum */
    bool is_unordered;   /* a list made of a map's entries, which Go visits in a random order */
    bool is_accumulator; /* a loop's own list or map, which grows in place */
    bool is_joined;      /* a list that is built from two others */
    bool is_member;      /* an optional that a plain look-up has found in a list or a map */
    bool is_unread;      /* the variable of optMap(), until it is read */
    bool is_json;        /* a list or a map that a literal of protobuf has made */
    union {
        int64_t integer; /* also a bool, a duration's nanoseconds, and the kind that a type names */
        uint64_t natural;
        double real;
        ct_str text; /* of a string or of bytes; or why it is an error or unsure, as a clause */
        ct_time time;
        struct { /* a list or a map of the object. Without a schema it is read as plain JSON. */
            const ct_node *node;
            const ct_structural *schema;
        };
        struct { /* one that is built. A map has keys and values in turn, and counts both. */
            struct ct_cel_value *items;
            uint32_t count, room;
        };
        const struct ct_cel_value *inner; /* of an optional; NULL if it is empty */
        const void *object;               /* of a type that a library defines */
    };
} ct_cel_value;

static inline ct_cel_value ct_cel_whole(int kind, int64_t integer) {
    return (ct_cel_value){.kind = (uint8_t)kind, .integer = integer};
}

static inline ct_cel_value ct_cel_bool(bool truth) {
    return ct_cel_whole(CT_CEL_BOOL, truth);
}

static inline ct_cel_value ct_cel_int(int64_t integer) {
    return ct_cel_whole(CT_CEL_INT, integer);
}

static inline ct_cel_value ct_cel_double(double real) {
    return (ct_cel_value){.kind = CT_CEL_DOUBLE, .real = real};
}

static inline ct_cel_value ct_cel_text(int kind, ct_str text) {
    return (ct_cel_value){.kind = (uint8_t)kind, .text = text};
}

static inline ct_cel_value ct_cel_string(ct_str text) {
    return ct_cel_text(CT_CEL_STRING, text);
}

/* A reason never quotes a value of the object. */
static inline ct_cel_value ct_cel_error(const char *reason) {
    return ct_cel_text(CT_CEL_ERROR, ct_str_of(reason));
}

static inline ct_cel_value ct_cel_unsure(const char *reason) {
    return ct_cel_text(CT_CEL_UNSURE, ct_str_of(reason));
}

static inline bool ct_cel_has_failed(ct_cel_value value) {
    return value.kind >= CT_CEL_ERROR;
}

static inline bool ct_cel_is(ct_cel_value value, bool truth) {
    return value.kind == CT_CEL_BOOL && value.integer == truth;
}

static inline bool ct_cel_is_text(ct_cel_value value) {
    return value.kind == CT_CEL_STRING || value.kind == CT_CEL_BYTES;
}

/* To read a value back in wider pieces than it was just written in stalls the processor, and a
 * struct's assignment does that. So the steps that rules run most write their results member by
 * member. This one leaves the union to its caller. */
static inline ct_cel_value *ct_cel_start(ct_cel_value *value, int kind) {
    memset(value, 0, offsetof(ct_cel_value, integer));
    value->kind = (uint8_t)kind;
    return value;
}

static inline void ct_cel_put(ct_cel_value *to, const ct_cel_value *value) {
    if (value->kind == CT_CEL_BOOL || value->kind == CT_CEL_INT)
        ct_cel_start(to, value->kind)->integer = value->integer;
    else
        *to = *value;
}

/* Whether Go can use it as the key of a map, and finds it there by its value. */
static inline bool ct_cel_is_plain(ct_cel_value value) {
    return value.kind >= CT_CEL_BOOL && value.kind <= CT_CEL_STRING;
}

static inline ct_cel_value ct_cel_literal(const ct_cel_expr *literal) {
    if (literal->kind == CT_CEL_STRING || literal->kind == CT_CEL_BYTES)
        return ct_cel_text(literal->kind, literal->text);
    return literal->kind == CT_CEL_DOUBLE ? ct_cel_double(literal->real)
                                          : ct_cel_whole(literal->kind, (int64_t)literal->integer);
}

#endif
