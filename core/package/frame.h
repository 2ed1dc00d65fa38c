/* Private to this folder: the place that a guess has come to, and what it does where it cannot
 * tell what Helm would. */
#ifndef CT_PACKAGE_FRAME_H
#define CT_PACKAGE_FRAME_H

#include "package/guess.h"

/* Shorter text packs to almost nothing when it is repeated. */
enum { CT_LONG_TEXT = 16 << 10 };

typedef struct ct_variable {
    ct_str name; /* with its `$` */
    ct_datum *datum;
    size_t born; /* by the store's clock */
} ct_variable;

typedef CT_VEC(ct_variable) ct_variables;

typedef struct ct_frame ct_frame;

/* What runs another template, for the functions `include` and `tpl`. */
typedef ct_datum *ct_runner(const ct_frame *frame, ct_datum *name_or_text, ct_datum *dot);

struct ct_frame {
    ct_guesser *g;
    ct_store *store;
    ct_runner *include, *tpl;
    const ct_member *file;
    ct_str before;    /* the text of that file, up to the action */
    bool is_in_value; /* the action stands in a text that this one has given to `tpl` */
    bool is_optional; /* it is in an argument that `and` or `or` may never look at */
    ct_datum *dot;
    ct_variables *variables;
    /* By the store's clock, when the innermost branch began that Helm may not take, and the
     * innermost that the values switch off; or 0. */
    size_t unsure_since, off_since;
    size_t depth;
};

/* False, with all work used up, if the frame is nested too deep to go on. */
bool ct_frame_descend(ct_frame *frame);
const ct_doubt *ct_frame_doubt(const ct_frame *frame, const char *what, size_t weight);
/* For an action that may print any amount. */
void ct_frame_unseen(const ct_frame *frame, const char *what);
/* For an action at which Helm stops, if it comes that far. */
void ct_frame_fail(const ct_frame *frame, const char *what);
/* For a result that cannot be worked out: what is likely to be about as large. */
ct_datum *ct_frame_stand_in(const ct_frame *frame, const char *what, ct_datum *likely);
/* For a result that is one of two. */
ct_datum *ct_frame_either(const ct_frame *frame, ct_datum *a, ct_datum *b);
/* What a variable or a map's entry holds once the frame has given it a new datum. `born` is that of
 * the variable or the map. */
ct_datum *ct_frame_assigned(const ct_frame *frame, size_t born, ct_datum *old, ct_datum *now);

static inline bool ct_frame_drops_stand_ins(const ct_frame *frame) {
    return frame->g->branches == CT_WITHOUT_STAND_INS || frame->g->branches == CT_SHORTEST;
}

#endif
