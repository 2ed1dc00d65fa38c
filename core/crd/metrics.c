#include "crd/metrics.h"

#include "base/str.h"

#include <stdlib.h>

/* A line such as `name{label="text"} 12`. */
typedef struct sample {
    ct_str name, labels, value;
} sample;

static sample sample_of(ct_str line) {
    size_t at = 0;
    while (at < line.len && ct_is_word(line.ptr[at]))
        at++;
    size_t end = at;
    if (at < line.len && line.ptr[at] == '{')
        for (end = line.len; end > at && line.ptr[end - 1] != '}';)
            end--;
    ct_str rest = ct_str_slice(line, end, line.len);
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

bool ct_is_kubectl_error(ct_str text) {
    return ct_str_starts(text, "Error from server") ||
           ct_str_starts(text, "error: You must be logged in") ||
           ct_str_starts(text, "Unable to connect to the server") ||
           ct_str_starts(text, "The connection to the server");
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
        key = ct_str_trim(ct_str_slice(key, key.len > 0, key.len)); /* past `{` or `,` */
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

static void add_count(ct_arena *arena, ct_metrics_file *file, sample line, uint32_t number) {
    ct_str resource = label_of(line.labels, "resource");
    ct_str group = label_of(line.labels, "group");
    if (!resource.len)
        return;
    double value = 0;
    bool is_known = parse_value(line.value, &value) && (value == 0 || (value >= 1 && value < 1e18));
    ct_object_count count = {is_known ? (int64_t)value : CT_COUNT_UNKNOWN, {file->path, number, 1}};
    const char *name = group.len && ct_str_is(line.name, "apiserver_resource_objects")
                           ? ct_arena_printf(arena, "%.*s.%.*s", CT_FMT(resource), CT_FMT(group))
                           : ct_arena_copy(arena, resource);
    ct_object_count **slot =
        (ct_object_count **)ct_table_put(&file->counts, arena, ct_str_of(name));
    if (*slot && !outweighs(count.objects, (*slot)->objects))
        return;
    *slot = CT_NEW(arena, ct_object_count);
    **slot = count;
}

bool ct_metrics_add(ct_arena *arena, ct_metrics *metrics, const char *path, ct_str text) {
    /* The second has come with Kubernetes 1.34, to replace the first. */
    static const char *const families[] = {"apiserver_storage_objects",
                                           "apiserver_resource_objects", NULL};
    ct_metrics_file file = {.path = path};
    for (uint32_t number = 1; text.len; number++) {
        sample line = sample_of(ct_str_trim(ct_str_cut(&text, '\n')));
        if (ct_str_among(line.name, families))
            add_count(arena, &file, line, number);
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
            found ? *found : (ct_object_count){CT_COUNT_UNKNOWN, {.file = metrics->at[i].path}};
        if (outweighs(count.objects, most.objects))
            most = count;
    }
    return most;
}
