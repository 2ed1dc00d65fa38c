/* What the files of this folder share while they judge one value. All but the decoder work on the
 * decoder's copy of it, in which a node that is CT_NODE_DYNAMIC has a value that is not known. */
#ifndef CT_OBJECT_JUDGE_H
#define CT_OBJECT_JUDGE_H

#include "object/objection.h"
#include "schema/structural.h"

/* The bits of `mark` in a node of the copy. CT_CEL_MARK_ADDED_TO is one more. */
enum {
    CT_MARK_TOP = 1,       /* paths start here */
    CT_MARK_DEFAULTED = 2, /* the schema has supplied it, and it stands at its parent's place */
    CT_MARK_UNCHANGED = 4, /* the server forgives it, since the old object has the same */
    CT_MARK_BROKEN = 8,    /* it is or holds a value for which the server would run no rule */
    CT_MARK_DECLARED = 16  /* its key is a name in the schema */
};

typedef struct ct_judge {
    const ct_validator *validator;
    ct_arena *arena;
    ct_matcher matcher; /* whose steps are the budget for all the work */
    bool is_default;    /* the value is a schema's default, and no object */
    bool may_forgive;   /* it is an update, in which an unchanged value is not judged */
    bool is_explaining; /* it only looks for the words of another judge's objection */
    int quiet;          /* while above 0, nothing is reported */
    ct_objections found;
    size_t refusals; /* among those that are found */
    bool is_unsure;
    bool newer_may_refuse; /* it has let something pass that a newer server minds */
} ct_judge;

static inline ct_judge ct_judge_new(const ct_validator *validator, int64_t steps) {
    return (ct_judge){validator, validator->arena,
                      .matcher = {validator->arena, validator->patterns, steps}};
}

/* Whether an objection would be kept, and so is worth its words. */
static inline bool ct_judge_listens(const ct_judge *judge) {
    return !judge->quiet && judge->refusals < CT_MOST_OBJECTIONS;
}

/* These report a node, and give the objection for the caller to add to. The format is that of
 * ct_violation's `problem`. */
ct_objection *ct_refuse(ct_judge *judge, const ct_node *node, const char *cause, const char *format,
                        ...) CT_PRINTF(4, 5);
void ct_doubt_value(ct_judge *judge, const ct_node *node, const char *format, ...) CT_PRINTF(3, 4);
/* `entry` is not in its map's schema. `nearest` may be NULL. */
void ct_refuse_field(ct_judge *judge, const ct_node *entry, const char *nearest);
/* A stand-in for an entry that a map lacks, to be reported at the map's place. */
const ct_node *ct_absent_field(ct_judge *judge, const ct_node *map, ct_str name);

/* A text of the schema or a key, cut short. */
const char *ct_judge_quote(const ct_judge *judge, ct_str text);
const char *ct_judge_excerpt(const ct_judge *judge, ct_str text, size_t most);
/* Whether a message may show the value. The schema may be NULL. */
bool ct_judge_may_show(const ct_judge *judge, const ct_structural *schema, const ct_node *scalar);
/* As in `the string "abc"`, or only "a string" if it may not be shown. */
const char *ct_judge_describe(const ct_judge *judge, const ct_structural *schema,
                              const ct_node *node);

#endif
