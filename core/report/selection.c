#include "report/selection.h"

#include "base/escape.h"
#include "engine/commands/select_audit.h"
#include "lint/conf.h"

/* Each once. A policy activates managed resources only. */
static ct_strvec kept_names(ct_arena *arena, const ct_result *result, ct_list_format format) {
    ct_table names = {0};
    for (size_t i = 0; i < result->crds.len; i++) {
        const ct_crd_result *row = result->crds.at[i];
        if (row->after.left_out || row->is_partial ||
            (format == CT_LIST_ACTIVATION_POLICY && !ct_crd_needs_activation(row)))
            continue;
        const char *name = format == CT_LIST_CRD_PATTERN
                               ? ct_arena_printf(arena, "%s/%s", row->crd.group, row->crd.kind)
                               : row->crd.name;
        ct_table_add(&names, arena, ct_str_of(name));
    }
    return names.keys;
}

static ct_strvec unused_names(ct_arena *arena, const ct_result *result) {
    ct_crd_results unused = ct_select_unused(arena, result);
    ct_strvec names = {0};
    for (size_t i = 0; i < unused.len; i++)
        CT_PUSH(arena, names, unused.at[i]->crd.name);
    return names;
}

static void add_policy(ct_buf *out, ct_strvec names) {
    ct_conf_writer writer;
    ct_conf_begin(&writer, out);
    ct_conf_put(&writer, "apiVersion", "apiextensions.crossplane.io/v1alpha1");
    ct_conf_put(&writer, "kind", "ManagedResourceActivationPolicy");
    ct_conf_push(&writer, "metadata", CT_MAP);
    ct_conf_put(&writer, "name", "used-resources");
    ct_conf_pop(&writer, CT_MAP);
    ct_conf_push(&writer, "spec", CT_MAP);
    ct_conf_push(&writer, "activate", CT_SEQ);
    for (size_t i = 0; i < names.len; i++)
        ct_conf_put(&writer, NULL, names.at[i]);
    ct_conf_pop(&writer, CT_SEQ);
    ct_conf_pop(&writer, CT_MAP);
    ct_conf_end(&writer);
}

void ct_report_selection(ct_buf *out, const ct_result *result, ct_list_format format,
                         ct_arena *scratch) {
    /* The other lists name too many CRDs, which is safe; but activation cannot be undone. */
    if (result->is_withheld && (format == CT_LIST_UNUSED || format == CT_LIST_ACTIVATION_POLICY))
        return;
    ct_strvec names = format == CT_LIST_UNUSED ? unused_names(scratch, result)
                                               : kept_names(scratch, result, format);
    ct_strvec_sort(names);
    if (format == CT_LIST_ACTIVATION_POLICY) {
        if (names.len)
            add_policy(out, names);
        return;
    }
    for (size_t i = 0; i < names.len; i++) {
        ct_buf_add_printable(out, ct_str_of(names.at[i]));
        ct_buf_putc(out, format == CT_LIST_CRD_PATTERN && i + 1 < names.len ? ';' : '\n');
    }
}
