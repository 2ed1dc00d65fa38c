#include "cel/expr.h"

ct_cel_expr *ct_cel_expr_new(const ct_cel_builder *b, ct_cel_form form, size_t at,
                             ct_cel_expr *const *operands, size_t count) {
    ct_cel_expr *expr = ct_arena_take(b->arena, sizeof *expr + count * sizeof *operands);
    *expr = (ct_cel_expr){.form = form,
                          .id = b->program->count++,
                          .start = (uint32_t)at,
                          .end = (uint32_t)at,
                          .at = (uint32_t)at,
                          .count = (uint32_t)count,
                          .operands = (ct_cel_expr **)(expr + 1)};
    uint64_t weight = 1;
    for (size_t i = 0; i < count; i++) {
        ct_cel_expr *operand = expr->operands[i] = operands[i];
        expr->start = operand->start < expr->start ? operand->start : expr->start;
        expr->end = operand->end > expr->end ? operand->end : expr->end;
        expr->depth = operand->depth > expr->depth ? operand->depth : expr->depth;
        weight += operand->weight;
    }
    expr->weight = weight < UINT32_MAX ? (uint32_t)weight : UINT32_MAX;
    return expr;
}

ct_cel_expr *ct_cel_expr_call(const ct_cel_builder *b, ct_str name, size_t at,
                              ct_cel_expr *const *operands, size_t count) {
    ct_cel_expr *call = ct_cel_expr_new(b, CT_EXPR_CALL, at, operands, count);
    call->function = ct_cel_function_find(CT_STR(""), name);
    return call;
}
