#include "cel/type.h"

#define SIMPLE(name) [CT_CEL_##name] = {.kind = CT_CEL_##name}

const ct_cel_type ct_cel_simple_types[CT_CEL_KINDS] = {
    SIMPLE(DYN),       SIMPLE(NULL),   SIMPLE(BOOL),  SIMPLE(INT),  SIMPLE(UINT),
    SIMPLE(DOUBLE),    SIMPLE(STRING), SIMPLE(BYTES), SIMPLE(TYPE), SIMPLE(DURATION),
    SIMPLE(TIMESTAMP), SIMPLE(IP),     SIMPLE(CIDR),  SIMPLE(URL),  SIMPLE(QUANTITY),
    SIMPLE(SEMVER),    SIMPLE(FORMAT)};

ct_cel_type *ct_cel_type_new(ct_arena *arena, ct_cel_kind kind, const ct_cel_type *first,
                             const ct_cel_type *second) {
    ct_cel_type *type = CT_NEW(arena, ct_cel_type);
    type->kind = kind;
    type->has_variable = kind == CT_CEL_VARIABLE;
    type->of[0] = first;
    type->of[1] = second;
    for (size_t i = 0; i < 2 && type->of[i]; i++) {
        type->has_variable |= type->of[i]->has_variable;
        type->inner += type->of[i]->inner + 1;
    }
    return type;
}

bool ct_cel_type_equal(const ct_cel_type *a, const ct_cel_type *b) {
    if (a == b)
        return true;
    if (!a || !b || a->kind != b->kind || a->kind == CT_CEL_OBJECT || a->kind == CT_CEL_VARIABLE)
        return false;
    return ct_cel_type_equal(a->of[0], b->of[0]) && ct_cel_type_equal(a->of[1], b->of[1]);
}

static const char *show(ct_arena *arena, const ct_cel_type *type, int levels) {
    static const char *const names[CT_CEL_KINDS] = {
        "dyn",  "null", "bool", "int",      "uint",     "double",    "string",   "bytes",
        "list", "map",  "type", "dyn",      "duration", "timestamp", "optional", "object",
        "IP",   "CIDR", "URL",  "Quantity", "Semver",   "Format"};
    const char *name = names[type->kind];
    if (!type->of[0] || !levels)
        return name;
    const char *first = show(arena, type->of[0], levels - 1);
    if (!type->of[1])
        return ct_arena_printf(arena, "%s(%s)", name, first);
    return ct_arena_printf(arena, "%s(%s, %s)", name, first, show(arena, type->of[1], levels - 1));
}

const char *ct_cel_type_show(ct_arena *arena, const ct_cel_type *type) {
    return show(arena, type, 3);
}
