#include "package/helm.h"

#include "base/escape.h"
#include "files/file.h"
#include "files/process.h"
#include "manifest/source.h"
#include "package/builtin_apis.h"
#include "package/served_apis.h"

#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

enum { MOST_SECONDS = 60 };

const char *ct_helm_version(ct_arena *arena, int *major) {
    static const char *const arguments[] = {"helm", "version", "--short", NULL};
    ct_process helm = {.arguments = arguments, .seconds = MOST_SECONDS};
    const char *failure = ct_process_run(&helm, arena);
    *major = ct_str_starts(ct_buf_str(&helm.out), "v3") ? 3 : 4;
    ct_process_free(&helm);
    return failure ? ct_arena_printf(arena, "--render cannot run `helm`: %s", failure) : NULL;
}

ct_rendering ct_helm_output_read(const ct_chart *chart, ct_arena *arena, ct_str output) {
    ct_rendering rendering = ct_rendering_read(arena, output);
    for (size_t i = 0; i < rendering.len; i++) {
        const ct_chart_template *template = ct_table_get(&chart->by_source, rendering.at[i].source);
        rendering.at[i].template = template ? template->member : NULL;
    }
    return rendering;
}

/* A packed subchart's files go into a plain folder, whose name means nothing to Helm. */
static const char *name_in_copy(ct_arena *arena, const char *name) {
    ct_buf copy = {0};
    ct_buf_puts(&copy, "chart");
    ct_str last = CT_STR("");
    for (ct_str rest = ct_str_of(name); rest.len;) {
        ct_str segment = ct_str_cut(&rest, '/');
        ct_buf_printf(&copy, "/%.*s", CT_FMT(segment));
        if (ct_str_is(last, "charts") && ct_str_ends(segment, ".tgz") && rest.len) {
            ct_buf_puts(&copy, ".d");
            ct_str_cut(&rest, '/');
        }
        last = segment;
    }
    return ct_buf_finish(&copy, arena).ptr;
}

/* What Helm is to read. The paths are absolute, or Helm could take them for flags, for URLs or for
 * charts to download. */
typedef struct sources {
    ct_arena *arena;
    const char *chart;
    ct_strvec values;
    ct_strvec temporary; /* those of them that are copies */
    bool spares_values;  /* no action in a value is changed */
    const char *failure;
} sources;

/* Only the user can read the file. */
static const char *write_temporary(sources *s, const char *extension, ct_str bytes) {
    char *path = ct_arena_printf(s->arena, "%s/crdtrim-XXXXXX%s", ct_temporary_folder(), extension);
    int fd = mkstemps(path, (int)strlen(extension));
    if (fd >= 0) {
        close(fd);
        CT_PUSH(s->arena, s->temporary, path);
    }
    int error = fd < 0 ? errno : ct_file_write(path, bytes);
    if (error)
        s->failure =
            ct_arena_printf(s->arena, "cannot write %s for Helm: %s", path, strerror(error));
    return path;
}

static const char *write_chart(sources *s, const ct_package_files *files, const ct_table *rewritten,
                               size_t apis) {
    ct_tar_members members = {0};
    for (size_t i = 0; i < files->members.len; i++) {
        const ct_member *member = &files->members.at[i];
        const ct_str *text =
            rewritten ? ct_table_get(rewritten, ct_str_of(member->real_path)) : NULL;
        if (member->is_unpacked || (text && !text->ptr))
            continue;
        ct_str bytes = text ? *text : member->bytes;
        if (ct_member_may_run(files, member) &&
            !(s->spares_values && member->kinds & CT_CHART_VALUES))
            bytes = ct_with_served_apis(s->arena, bytes, apis);
        CT_PUSH(s->arena, members,
                (ct_tar_member){
                    .name = name_in_copy(s->arena, member->name), .bytes = bytes, .mode = 0644});
    }
    ct_buf packed = {0};
    if (!ct_tar_write(&packed, members))
        s->failure = "cannot pack a copy of the chart for Helm";
    const char *path = write_temporary(s, ".tgz", ct_buf_str(&packed));
    ct_buf_free(&packed);
    return path;
}

static const char bad_values_path[] =
    "--values takes a file without a comma or a quote in its path, and no pipe";

/* `path` is that of a file with the text, or NULL. */
static void add_values(sources *s, const char *path, ct_str text, size_t apis) {
    ct_str copy = s->spares_values ? text : ct_with_served_apis(s->arena, text, apis);
    if (!path || copy.ptr != text.ptr)
        path = write_temporary(s, ".yaml", copy);
    if (strpbrk(path, ",\"\n"))
        s->failure = bad_values_path;
    CT_PUSH(s->arena, s->values, path);
}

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

/* Why Helm has failed, in our own words: its messages quote values, which may be secrets, and
 * reports end up in public logs. The place is in one of the chart's files, or else its Chart.yaml.
 */
static ct_unseen read_error(const ct_package_files *files, ct_str complaint) {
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

static ct_unseen failure_of(const ct_package_files *files, const char *what) {
    return (ct_unseen){{.file = files->place.file}, what};
}

static ct_unseen run(const ct_package_files *files, const sources *s, ct_strvec apis,
                     ct_rendering *rendering) {
    ct_arena *arena = s->arena;
    ct_strvec arguments = {0};
    const char *start[] = {"helm", "template", "--kube-version", files->options.kube_version};
    for (size_t i = 0; i < CT_LENGTH(start); i++)
        CT_PUSH(arena, arguments, start[i]);
    for (size_t i = 0; i < apis.len; i++)
        CT_PUSH(arena, arguments, ct_arena_printf(arena, "--api-versions=%s", apis.at[i]));
    for (size_t i = 0; i < s->values.len; i++)
        CT_PUSH(arena, arguments, ct_arena_printf(arena, "--values=%s", s->values.at[i]));
    ct_str name = files->chart->name;
    bool is_release_name = name.len && name.len <= 53;
    for (size_t i = 0; i < name.len; i++)
        is_release_name &= strchr("abcdefghijklmnopqrstuvwxyz0123456789", name.ptr[i]) ||
                           (name.ptr[i] == '-' && i && i + 1 < name.len);
    const char *release = is_release_name ? ct_arena_copy(arena, name) : "release";
    /* Without the flag, Helm takes the namespace of the user's kubeconfig. */
    const char *namespace =
        files->options.release.namespace ? files->options.release.namespace : "default";
    CT_PUSH(arena, arguments, ct_arena_printf(arena, "--namespace=%s", namespace));
    CT_PUSH(arena, arguments, "--");
    CT_PUSH(arena, arguments, files->options.release.name ? files->options.release.name : release);
    CT_PUSH(arena, arguments, s->chart);
    CT_PUSH(arena, arguments, NULL);
    ct_process helm = {.arguments = arguments.at, .seconds = MOST_SECONDS};
    ct_unseen error = failure_of(files, ct_process_run(&helm, arena));
    if (!error.what)
        *rendering = ct_helm_output_read(files->chart, arena, ct_buf_finish(&helm.out, arena));
    else if (helm.has_ended)
        error = read_error(files, ct_buf_str(&helm.err));
    ct_process_free(&helm);
    return error;
}

static ct_unseen render_sources(const ct_package_files *files, const ct_table *rewritten, sources s,
                                ct_rendering *rendering) {
    ct_arena *arena = s.arena;
    ct_strvec apis = ct_builtin_apis(arena, files->options.minor);
    CT_APPEND(arena, apis, files->options.api_versions);
    if (!rewritten && !ct_chart_asks_for_apis(files))
        s.chart = ct_path_real(arena, files->folder);
    s.chart = s.chart ? s.chart : write_chart(&s, files, rewritten, apis.len);
    for (size_t i = 0; i < files->options.values.len; i++) {
        const char *path = ct_path_real(arena, files->options.values.at[i]);
        if (path)
            add_values(&s, path, ct_source_whole(arena, path, NULL), apis.len);
        else
            s.failure = bad_values_path;
    }
    for (size_t i = 0; i < files->options.release.values.len; i++)
        add_values(&s, NULL, ct_str_of(files->options.release.values.at[i]), apis.len);
    ct_unseen error = s.failure ? failure_of(files, s.failure) : run(files, &s, apis, rendering);
    for (size_t i = 0; i < s.temporary.len; i++)
        unlink(s.temporary.at[i]);
    return error;
}

static ct_unseen render(const ct_package_files *files, const ct_table *rewritten, ct_arena *arena,
                        ct_rendering *rendering) {
    ct_unseen error = render_sources(files, rewritten, (sources){.arena = arena}, rendering);
    for (size_t i = 0; !error.what && i < rendering->len; i++)
        if (ct_shows_changed_action(rendering->at[i].text))
            return render_sources(files, rewritten, (sources){arena, .spares_values = true},
                                  rendering);
    return error;
}

static const char *command_for(const ct_package_files *files, ct_arena *arena) {
    ct_buf command = {0};
    ct_buf_printf(&command, "helm template --kube-version %s", files->options.kube_version);
    for (size_t i = 0; i < files->options.values.len; i++)
        ct_buf_printf(&command, " --values %s",
                      ct_shell_quote(arena, ct_str_of(files->options.values.at[i])));
    const ct_packed *packed = ct_archives_find(files->archives, files->folder);
    const char *chart = packed ? packed->archive->path : files->folder;
    ct_buf_printf(&command, " %s%s", chart[0] == '-' ? "./" : "",
                  ct_shell_quote(arena, ct_str_of(chart)));
    return ct_buf_finish(&command, arena).ptr;
}

const ct_renderer ct_helm = {"Helm", "helm template", render, command_for};
