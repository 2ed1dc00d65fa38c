/* Private to this folder: a program in KCL or Python as tokens, and the typed models that it
 * imports. All of it lives in the arena, and points into the text. */
#ifndef CT_USAGE_PROGRAM_H
#define CT_USAGE_PROGRAM_H

#include "base/str.h"
#include "base/table.h"

/* Any other token is one character, which is its type. `+=` and `|=` have the type `=`. */
enum { CT_CODE_NAME = 'n', CT_CODE_STRING = 's', CT_CODE_SPREAD = 'S', CT_CODE_COMPARISON = 'c' };

typedef struct ct_code_token {
    char type;
    ct_str text; /* a name has its dots, and a string has no quotes */
    uint32_t line;
    size_t outer; /* the index of the bracket that it lies in */
    size_t next;  /* of the token after it; for an opening bracket, after the closing one */
} ct_code_token;

typedef struct ct_program {
    ct_arena *arena;
    /* The first is a bracket around all others. The last closes that, and a line feed follows. */
    CT_VEC(ct_code_token) tokens;
    bool is_balanced;
    ct_table models; /* an imported name to its path below the folder of models, as a C string */
} ct_program;

ct_program ct_program_read(ct_arena *arena, ct_str text);

static inline bool ct_code_is(const ct_code_token *token, const char *word) {
    return token->type == CT_CODE_NAME && ct_str_is(token->text, word);
}

/* Whether the token is a key, or a path of keys, that ends with this one and is given a value. */
bool ct_code_sets(const ct_code_token *token, const char *key);

/* What a name says of a model. The parts that it does not say are empty. */
typedef struct ct_model {
    ct_str package; /* the labels before the version, as in `io.upbound.awsm.eks` */
    ct_str version, kind;
} ct_model;

ct_model ct_program_model(const ct_program *program, const ct_code_token *token);

/* What the entries between two braces say of an object's type. */
typedef struct ct_code_type {
    ct_str api_version, kind; /* empty unless they are plain strings */
    bool is_computed;         /* one of them is set in another way, or may be */
} ct_code_type;

ct_code_type ct_program_type_in(const ct_program *program, size_t brace);

/* Whether all objects that a KCL program gives are models, or have their type spelled out. */
bool ct_kcl_names_all_kinds(const ct_program *program);

#endif
