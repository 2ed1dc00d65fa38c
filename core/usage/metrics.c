#include "usage/metrics.h"

#include "base/str.h"

#include <stdlib.h>

/* A line such as `name{label="text"} 12`. */
typedef struct sample {
    ct_str name, labels, value;
} sample;

static sample sample_of(ct_str line) {
    size_t at = ct_str_skip(line, 0, ct_is_word);
    size_t end = at;
    if (at < line.len && line.ptr[at] == '{')
        for (end = line.len; end > at && line.ptr[end - 1] != '}';)
            end--;
    ct_str rest = ct_str_from(line, end);
    rest = rest.len && ct_is_blank(rest.ptr[0]) ? ct_str_trim(rest) : CT_STR("");
    /* A timestamp may follow the value. */
    return (sample){ct_str_slice(line, 0, at), ct_str_slice(line, at, end), ct_str_cut(&rest, ' ')};
}

static bool parse_value(ct_str text, double *value) {
    char copy[40] = "";
    if (!text.len || text.len >= sizeof copy)
        return false;
    memcpy(copy, text.ptr, text.len);
    char *end = NULL;
    *value = strtod(copy, &end);
    return end == copy + text.len;
}

/* What curl saves of a refusal: a status line, GitHub's JSON, or the API server's Status. */
static bool is_failed_request(ct_str text) {
    enum { LONGEST = 4096 };
    static const char *const reasons[] = {
        "Not Found",           "Too Many Requests",     "Bad Gateway",
        "Service Unavailable", "Internal Server Error", NULL};
    text = ct_str_trim(text);
    if (text.len < 5 || text.len > LONGEST || ct_str_has(text, "\n---"))
        return false;
    if (text.ptr[0] == '{')
        return (ct_str_has(text, "\"message\"") && ct_str_has(text, "\"documentation_url\"")) ||
               (ct_str_has(text, "\"Status\"") && ct_str_has(text, "\"Failure\"") &&
                !ct_str_has(text, "\"spec\""));
    bool has_code = strchr("45", text.ptr[0]) && ct_str_skip(text, 0, ct_is_digit) == 3 &&
                    strchr(": ", text.ptr[3]);
    if (!ct_str_has(text, "\n"))
        return has_code || ct_str_among(text, reasons);
    return (ct_str_starts(text, "kind: Status") || ct_str_has(text, "\nkind: Status")) &&
           ct_str_has(text, "\nstatus: Failure");
}

bool ct_is_error_output(ct_str text) {
    static const char *const starts[] = {"Error from server",
                                         "error: ",
                                         "Error: ",
                                         "Unable to connect to the server",
                                         "The connection to the server",
                                         "Unauthorized",
                                         "Forbidden",
                                         "<html",
                                         "<!DOCTYPE html",
                                         "<!doctype html",
                                         NULL};
    if (ct_str_any(text, ct_str_starts, starts) || is_failed_request(text))
        return true;
    /* A line of klog, such as "E0101 12:00:00.000000". */
    return text.len > 8 && text.ptr[0] == 'E' && ct_is_digit(text.ptr[1]) && text.ptr[5] == ' ' &&
           text.ptr[8] == ':';
}

bool ct_is_metrics(ct_str text) {
    /* As when the command was saved with its output. */
    if (ct_str_has(text, "\napiserver_storage_objects{") ||
        ct_str_has(text, "\napiserver_resource_objects{"))
        return true;
    while (text.len) {
        ct_str line = ct_str_trim(ct_str_cut(&text, '\n'));
        if (!line.len || line.ptr[0] == '#')
            continue;
        sample first = sample_of(line);
        double value = 0;
        return ct_str_has(first.name, "_") && parse_value(first.value, &value);
    }
    return false;
}

/* The labels that are asked for hold names, which need no escapes. */
static ct_str label_of(ct_str labels, const char *name) {
    while (labels.len) {
        ct_str key = ct_str_cut(&labels, '=');
        key = ct_str_trim(ct_str_from(key, key.len > 0)); /* past `{` or `,` */
        ct_str_cut(&labels, '"');
        ct_str value = ct_str_cut(&labels, '"');
        if (ct_str_is(key, name))
            return value;
    }
    return CT_STR("");
}

/* Objects outweigh an unknown count, and that outweighs none. */
static bool outweighs(int64_t a, int64_t b) {
    return a > 0 || b > 0 ? a > b : a < b;
}

/* "plural.group". Older families have both in the label `resource`. */
static ct_str name_of(ct_arena *arena, sample line) {
    ct_str resource = label_of(line.labels, "resource");
    ct_str group = ct_str_is(line.name, "apiserver_storage_objects")
                       ? CT_STR("")
                       : label_of(line.labels, "group");
    return ct_str_printf(arena, "%.*s%s%.*s", CT_FMT(resource), group.len ? "." : "",
                         CT_FMT(group));
}

static bool shows_creation(sample line) {
    return ct_str_is(line.name, "apiserver_request_total") &&
           ct_str_is(label_of(line.labels, "code"), "201") &&
           !label_of(line.labels, "dry_run").len && !label_of(line.labels, "subresource").len &&
           !ct_str_is(line.value, "0");
}

static void add_count(ct_arena *arena, ct_metrics_file *file, sample line, uint32_t number) {
    if (!label_of(line.labels, "resource").len)
        return;
    double value = 0;
    bool is_known = parse_value(line.value, &value) && (value == 0 || (value >= 1 && value < 1e18));
    ct_object_count count = {is_known ? (int64_t)value : CT_COUNT_UNKNOWN,
                             {file->path, number, 1},
                             name_of(arena, line)};
    ct_object_count *known = CT_ENTRY(&file->counts, arena, count.name, ct_object_count);
    if (!known->place.line || outweighs(count.objects, known->objects))
        *known = count;
}

bool ct_metrics_add(ct_arena *arena, ct_metrics *metrics, const char *path, ct_str text) {
    /* The second has come with Kubernetes 1.34, to replace the first. */
    static const char *const families[] = {"apiserver_storage_objects",
                                           "apiserver_resource_objects", NULL};
    ct_metrics_file file = {.path = path};
    ct_table created = {0};
    for (uint32_t number = 1; text.len; number++) {
        sample line = sample_of(ct_str_trim(ct_str_cut(&text, '\n')));
        if (ct_str_among(line.name, families))
            add_count(arena, &file, line, number);
        else if (shows_creation(line))
            ct_table_add(&created, arena, name_of(arena, line));
    }
    for (size_t i = 0; i < file.counts.entries.len; i++) {
        const ct_object_count *count = file.counts.entries.at[i];
        if (ct_str_has(count->name, ".") && (count->objects || ct_table_get(&created, count->name)))
            CT_PUSH(arena, file.remarks, count);
    }
    if (file.counts.len)
        CT_PUSH(arena, *metrics, file);
    return file.counts.len > 0;
}

ct_object_count ct_metrics_count(const ct_metrics *metrics, ct_str name) {
    ct_object_count most = {0};
    for (size_t i = 0; i < metrics->len; i++) {
        const ct_object_count *found = ct_table_get(&metrics->at[i].counts, name);
        ct_object_count count =
            found ? *found
                  : (ct_object_count){CT_COUNT_UNKNOWN, {.file = metrics->at[i].path}, name};
        if (outweighs(count.objects, most.objects))
            most = count;
    }
    return most;
}
