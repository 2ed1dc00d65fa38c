#include "package/helm_error.h"

#include <stdlib.h>

static const char cannot_run[] = "an action of the template cannot be run";

/* How the messages of Helm 3 and 4 start. What names a template does so next. */
static const struct {
    const char *start, *what;
    const char *file; /* of the top chart, if the message is about one */
} kinds[] = {
    {"execution error at (", "the template stops with `fail` or `required`", NULL},
    {"parse error at (", "the template does not parse", NULL},
    {"YAML parse error on ", "what the template prints is not a valid manifest", NULL},
    {"template: ", cannot_run, NULL},
    {"cannot load values.yaml", "the chart's values are not a valid YAML map", "values.yaml"},
    {"cannot load Chart.lock", "the chart's lock file is not valid", "Chart.lock"},
    {"cannot load Chart.yaml", "the chart's metadata is not valid", NULL},
    {"validation: ", "the chart's metadata is not valid", NULL},
    {"values don't meet the specifications", "the values do not match a values.schema.json",
     "values.schema.json"},
    {"failed to parse ", "a file of --values is not a valid YAML map", NULL},
    {"chart requires kubeVersion", "its `kubeVersion` excludes the version of --kubernetes", NULL},
    {"error unpacking subchart", "one of its subcharts cannot be loaded", NULL},
    {"An error occurred while checking for chart dependencies",
     "a dependency is not in charts/, so run `helm dependency build`", NULL},
    {"an error occurred while checking for chart dependencies",
     "a dependency is not in charts/, so run `helm dependency build`", NULL},
    {NULL, "Helm refuses the chart", NULL},
};

/* Warnings come before it. */
static ct_str error_line(ct_str complaint) {
    while (complaint.len) {
        ct_str line = ct_str_cut(&complaint, '\n');
        if (ct_str_take(&line, "Error: "))
            return line;
    }
    return CT_STR("");
}

/* From "CHART/templates/FILE:LINE". Its `file` is NULL unless the chart has that template. */
static ct_place template_place(const ct_chart *chart, ct_str text) {
    ct_str source = ct_str_cut(&text, ':');
    uint32_t line = text.len && ct_is_digit(*text.ptr) ? (uint32_t)strtoul(text.ptr, NULL, 10) : 0;
    for (size_t i = 0; i < chart->run_order.len; i++)
        if (ct_str_is(source, chart->run_order.at[i].source))
            return (ct_place){chart->run_order.at[i].member->path, line, line > 0};
    return (ct_place){0};
}

ct_unseen ct_helm_error_read(const ct_package_files *files, ct_str complaint) {
    ct_str line = error_line(complaint);
    size_t i = 0;
    while (kinds[i].start && !ct_str_take(&line, kinds[i].start))
        i++;
    ct_place place = template_place(files->chart, line);
    /* Helm 4 may start with the place. */
    if (place.file)
        return (ct_unseen){place, kinds[i].start ? kinds[i].what : cannot_run};
    const ct_member *member = kinds[i].file ? ct_chart_member(files->top, kinds[i].file) : NULL;
    return (ct_unseen){{.file = member ? member->path : files->place.file}, kinds[i].what};
}
