#include "package/helm_error.h"

/* How the messages of Helm 3 and 4 start. What names a template does so next. */
static const struct {
    const char *start, *what;
    const char *file; /* of the top chart, if the message is about one */
} kinds[] = {
    {"execution error at (", "the template stops with `fail` or `required`", NULL},
    {"parse error at (", "the template does not parse", NULL},
    {"YAML parse error on ", "what the template prints is not a valid manifest", NULL},
    {"template: ", "an action of the template cannot be run", NULL},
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

static const ct_member *template_named(const ct_chart *chart, ct_str source) {
    for (size_t i = 0; i < chart->run_order.len; i++)
        if (ct_str_is(source, chart->run_order.at[i].source))
            return chart->run_order.at[i].member;
    return NULL;
}

/* From "CHART/templates/FILE:LINE". Its `file` is NULL unless the chart has that template. */
static ct_place template_place(const ct_chart *chart, ct_str text) {
    enum { MOST_DIGITS = 9 };
    const ct_member *template = template_named(chart, ct_str_cut(&text, ':'));
    if (!template)
        return (ct_place){0};
    uint32_t line = 0;
    for (size_t i = 0; i < text.len && i < MOST_DIGITS && ct_is_digit(text.ptr[i]); i++)
        line = line * 10 + (uint32_t)(text.ptr[i] - '0');
    return (ct_place){template->path, line, line > 0};
}

static ct_place file_place(const ct_package_files *files, const char *name) {
    const ct_member *member = name ? ct_chart_member(files->top, name) : NULL;
    return (ct_place){.file = member ? member->path : files->place.file};
}

ct_unseen ct_helm_error_read(const ct_package_files *files, ct_str complaint) {
    ct_str line = error_line(complaint);
    for (size_t i = 0; i < CT_LENGTH(kinds); i++) {
        if (!ct_str_take(&line, kinds[i].start))
            continue;
        ct_place place = template_place(files->chart, line);
        return (ct_unseen){place.file ? place : file_place(files, kinds[i].file), kinds[i].what};
    }
    /* Helm 4 may start with the place. */
    ct_place place = template_place(files->chart, line);
    if (place.file)
        return (ct_unseen){place, "an action of the template cannot be run"};
    return (ct_unseen){file_place(files, NULL), "Helm refuses the chart"};
}
