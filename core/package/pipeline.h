/* Private to this folder: works out the expression of an action. */
#ifndef CT_PACKAGE_PIPELINE_H
#define CT_PACKAGE_PIPELINE_H

#include "package/frame.h"

/* What stands before `:=` or `=`. */
typedef struct ct_declaration {
    ct_str names[2];
    size_t count;
    bool is_new;
} ct_declaration;

/* Takes it off the body. Its `count` is 0 if there is none. */
ct_declaration ct_declaration_take(ct_str *body);
void ct_declaration_bind(const ct_frame *frame, const ct_declaration *declaration, size_t index,
                         ct_datum *datum);
/* Each takes what it has read off `rest`, and gives a datum whatever the text. */
ct_datum *ct_pipeline_take(const ct_frame *frame, ct_str *rest);
ct_datum *ct_operand_take(const ct_frame *frame, ct_str *rest);

/* The clause of a doubt about a test of a datum that `names_release`. */
extern const char ct_depends_on_release[];

#endif
