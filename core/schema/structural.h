/* A schema, compiled for holding values to it. The server's word for this form is "structural".
 * It has no documentation and is never changed, so threads share it. object/compile.h makes it. */
#ifndef CT_SCHEMA_STRUCTURAL_H
#define CT_SCHEMA_STRUCTURAL_H

#include "manifest/node.h"

typedef struct ct_structural ct_structural;

typedef struct ct_property {
    ct_str name;
    const ct_structural *schema;
} ct_property;

/* A keyword that restricts values. */
typedef struct ct_constraint {
    const struct ct_constraint *next;
    ct_keyword keyword;
    bool is_exclusive;    /* of a minimum or a maximum */
    const ct_node *limit; /* the keyword's value; NULL for a junctor */
    union {
        double number;
        const struct ct_format *format;       /* NULL if no server knows it */
        const ct_structural *const *branches; /* of a junctor; ends with NULL */
    };
} ct_constraint;

typedef enum ct_list_type { CT_LIST_ATOMIC, CT_LIST_SET, CT_LIST_MAP } ct_list_type;

/* What CEL takes a string for. */
typedef enum ct_string_type {
    CT_STRING_TEXT,
    CT_STRING_BYTES,
    CT_STRING_DURATION,
    CT_STRING_DATE,
    CT_STRING_TIME
} ct_string_type;

struct ct_structural {
    const ct_property *properties; /* in the order of ct_property_order() */
    const ct_structural *element;  /* of `items` or `additionalProperties`, or NULL */
    const ct_constraint *constraints;
    const struct ct_validation_rule *rules;
    const ct_node *default_value, *list_keys;
    uint32_t property_count;
    uint8_t type; /* a ct_type; CT_NULL if it has none */
    uint8_t list_type, string_type;
    bool is_integer : 1, is_int_or_string : 1, is_nullable : 1, is_password : 1;
    bool is_narrow : 1; /* see ct_schema_is_narrow() */
    bool is_resource : 1, preserves_unknown : 1;
    bool declares_meta : 1; /* of a resource: rules see its own schemas for the server's fields */
    bool has_additional : 1, forbids_additional : 1; /* any `additionalProperties`; and `false` */
    bool has_wrong_type : 1; /* such as `int`, for which the server refuses the CRD */
    bool is_atomic_map : 1;
    bool has_defaults : 1;                     /* among its own properties */
    bool has_rules : 1;                        /* at or below it */
    bool has_resource : 1, has_keyed_list : 1; /* the same, of a resource, and a set or map list */
};

/* For ct_sort(). */
int ct_property_order(const void *a, const void *b);
/* It takes NULL for a schema, and gives NULL if it finds none. */
const ct_property *ct_structural_find(const ct_structural *object, ct_str name);

/* An entry is looked up many times while it is judged. So one that is made for a property takes its
 * key from that, and has the property's position in the bits of its `mark` from this one up. */
enum { CT_POSITION_SHIFT = 8 };

/* The schema of the entry's property, or NULL. */
static inline const ct_structural *ct_structural_property(const ct_structural *object,
                                                          const ct_node *entry) {
    uint32_t position = entry->mark >> CT_POSITION_SHIFT;
    if (position < object->property_count && object->properties[position].name.ptr == entry->key)
        return object->properties[position].schema;
    const ct_property *property = ct_structural_find(object, ct_node_key(entry));
    return property ? property->schema : NULL;
}

/* That, or else the schema of a map's values. */
static inline const ct_structural *ct_structural_field(const ct_structural *object,
                                                       const ct_node *entry) {
    const ct_structural *property = ct_structural_property(object, entry);
    return !property && object->has_additional ? object->element : property;
}

/* Finds the items of a set by their values, and those of a map list by their keys. */
typedef struct ct_item_index {
    const ct_node *keys; /* the list of their names; NULL for a set */
    const ct_node **slots;
    size_t mask;
} ct_item_index;

/* An empty index, with room for so many items. */
ct_item_index ct_item_index_new(ct_arena *arena, const ct_node *keys, size_t room);
/* The place of the item that counts as the same. It holds NULL if there is none yet. */
const ct_node **ct_item_slot(const ct_item_index *index, const ct_node *item);

/* Whether a scalar may be a password or the like, by its schema's format, the names of the fields
 * around it, or its own text. The schema may be NULL. */
bool ct_may_be_secret(const ct_structural *schema, const ct_node *scalar);

#endif
