#include "cli/options.h"

#include "base/os.h"
#include "base/suggest.h"
#include "base/units.h"

#include <stdlib.h>

/* Beyond the usual number, threads wait for the disk and for each other more than they work. */
enum { USUAL_THREADS = 8, MOST_THREADS = 256 };

/* Reading goes on harmlessly after the first mistake, which is the one that is kept. */
typedef struct reader {
    const ct_args *args;
    ct_arena *arena;
    const char *error;
} reader;

static void fail(reader *r, const char *error) {
    r->error = r->error ? r->error : error;
}

static bool has(const reader *r, ct_flag_id flag) {
    return ct_arg(r->args, flag) != NULL;
}

/* Leaves the value alone if the flag was not given. */
static void read_count(reader *r, ct_flag_id flag, int64_t *value) {
    const char *text = ct_arg(r->args, flag);
    if (text && !ct_parse_count(text, value))
        fail(r, ct_arena_printf(r->arena, "--%s takes a whole number, not `%s`",
                                ct_flags[flag].name, text));
}

static void read_fields(reader *r, ct_flag_id flag, ct_fields *fields) {
    const ct_strvec *texts = &r->args->values[flag];
    for (size_t i = 0; i < texts->len; i++)
        fail(r, ct_fields_add(fields, r->arena, texts->at[i]));
}

static void read_limits(reader *r, ct_str names, unsigned *limits) {
    do
        fail(r,
             ct_limit_parse(r->arena, ct_arena_copy(r->arena, ct_str_trim(ct_str_cut(&names, ','))),
                            limits));
    while (names.len);
}

static ct_config_section read_section(reader *r) {
    static const ct_flag_id overriding[] = {[CT_OVERRIDE_ENABLE] = CT_FLAG_ENABLE,
                                            [CT_OVERRIDE_DISABLE] = CT_FLAG_DISABLE,
                                            [CT_OVERRIDE_SET] = CT_FLAG_SET,
                                            [CT_OVERRIDE_MAX_SIZE] = CT_FLAG_MAX_SIZE};
    ct_config_section section = {.has_limits = has(r, CT_FLAG_LIMITS)};
    for (size_t i = 0; i < r->args->in_order.len; i++) {
        ct_flag_value given = r->args->in_order.at[i];
        if (given.flag == CT_FLAG_LIMITS)
            read_limits(r, ct_str_of(given.value), &section.limits);
        for (ct_override_kind kind = 0; kind < CT_LENGTH(overriding); kind++)
            if (given.flag == overriding[kind])
                CT_PUSH(r->arena, section.overrides, (ct_override){kind, given.value});
    }
    return section;
}

const char *ct_read_settings_options(const ct_args *args, ct_arena *arena,
                                     ct_settings_options *options) {
    reader r = {args, arena, NULL};
    ct_config_section flags = read_section(&r);
    *options = (ct_settings_options){.pack_folder = ct_registry_pack_folder(arena),
                                     .plugin_path = getenv("CRDTRIM_PLUGIN_PATH"),
                                     .plugins = args->values[CT_FLAG_PLUGIN],
                                     .config = ct_arg(args, CT_FLAG_CONFIG),
                                     .no_config = has(&r, CT_FLAG_NO_CONFIG),
                                     .overrides = flags.overrides,
                                     .limits = flags.limits};
    if (options->config && options->no_config)
        return "--config and --no-config exclude each other";
    const char *version = ct_arg(args, CT_FLAG_KUBERNETES);
    const char *error = version ? ct_kubernetes_parse(arena, version, &options->kubernetes) : NULL;
    if (error)
        fail(&r, ct_arena_printf(arena, "--kubernetes %s", error));
    return r.error;
}

static size_t read_threads(reader *r) {
    int64_t threads = ct_os_cores() < USUAL_THREADS ? (int64_t)ct_os_cores() : USUAL_THREADS;
    read_count(r, CT_FLAG_JOBS, &threads);
    if (threads < 1 || threads > MOST_THREADS)
        fail(r, ct_arena_printf(r->arena, "-j takes a number from 1 to %d", MOST_THREADS));
    return (size_t)threads;
}

static void read_keep(reader *r, const ct_config *config, ct_keep *keep) {
    const ct_strvec *patterns = &r->args->values[CT_FLAG_KEEP_MATCHING];
    for (size_t i = 0; i < patterns->len; i++) {
        const char *error = NULL;
        CT_PUSH(r->arena, keep->patterns, ct_pattern_compile(r->arena, patterns->at[i], &error));
        fail(r, error);
    }
    CT_APPEND(r->arena, keep->fields, config->keep);
    read_fields(r, CT_FLAG_KEEP, &keep->fields);
}

static ct_headroom read_headroom(reader *r) {
    const char *text = ct_arg(r->args, CT_FLAG_HEADROOM);
    double percent = CT_DEFAULT_HEADROOM;
    if (!text || ct_parse_percent(text, &percent))
        return (ct_headroom){.percent = percent};
    int64_t bytes = 0;
    if (!ct_parse_bytes(text, &bytes))
        fail(r, ct_arena_printf(
                    r->arena,
                    "--headroom takes a percentage such as 2%% or a size such as 4Ki, not `%s`",
                    text));
    return (ct_headroom){.bytes = bytes};
}

static void read_strip(reader *r, ct_strip_options *strip) {
    *strip = (ct_strip_options){.docs_request = CT_ALL_DOCS,
                                .stub_unserved = has(r, CT_FLAG_STUB_UNSERVED),
                                .loosen_unused = has(r, CT_FLAG_LOOSEN_UNUSED),
                                .minify = has(r, CT_FLAG_MINIFY),
                                .fixes = r->args->values[CT_FLAG_FIX]};
    read_count(r, CT_FLAG_KEEP_DEPTH, &strip->docs_request.keep_depth);
    read_count(r, CT_FLAG_MAX_LENGTH, &strip->docs_request.max_length);
    read_fields(r, CT_FLAG_ONLY, &strip->docs_request.only);
    read_fields(r, CT_FLAG_LOOSEN, &strip->loosenings);
    read_fields(r, CT_FLAG_COLLAPSE, &strip->collapses);
    read_fields(r, CT_FLAG_DROP_VERSION, &strip->drop_versions);
    for (size_t i = 0; i < strip->drop_versions.len; i++)
        if (strip->drop_versions.at[i]->segments.len != 1)
            fail(r, ct_arena_printf(r->arena, "--drop-version takes [CRD:]NAME, not `%s`",
                                    strip->drop_versions.at[i]->written));
    bool names_docs = has(r, CT_FLAG_DOCS) || has(r, CT_FLAG_KEEP_DEPTH) ||
                      has(r, CT_FLAG_MAX_LENGTH) || has(r, CT_FLAG_ONLY);
    bool names_more = strip->minify || strip->stub_unserved || strip->fixes.len ||
                      strip->collapses.len || strip->drop_versions.len || strip->loosenings.len ||
                      strip->loosen_unused;
    strip->docs = names_docs || !names_more;
}

static void read_allowed(reader *r, ct_str names, unsigned *allowed) {
    static const char *const words[] = {"stub", "loosen", NULL};
    do {
        const char *name = ct_arena_copy(r->arena, ct_str_trim(ct_str_cut(&names, ',')));
        int index = ct_word_index(name, words);
        if (index < 0)
            fail(r, ct_arena_printf(r->arena, "--allow does not know `%s`%s", name,
                                    ct_suggestion_among(r->arena, name, words)));
        else
            *allowed |= index ? CT_ALLOW_LOOSEN : CT_ALLOW_STUB;
    } while (names.len);
}

static void read_fit(reader *r, ct_fit_options *fit) {
    const ct_strvec *lists = &r->args->values[CT_FLAG_ALLOW];
    for (size_t i = 0; i < lists->len; i++)
        read_allowed(r, ct_str_of(lists->at[i]), &fit->allowed);
    const char *text = ct_arg(r->args, CT_FLAG_MAX_MEMORY);
    if (text && (!ct_parse_bytes(text, &fit->max_memory) || fit->max_memory <= 0))
        fail(r,
             ct_arena_printf(r->arena, "--max-memory takes a size such as 500Mi, not `%s`", text));
}

static bool only_checks_policy(const reader *r) {
    return has(r, CT_FLAG_AGAINST) && !has(r, CT_FLAG_EMIT) && !has(r, CT_FLAG_OUTPUT) &&
           !has(r, CT_FLAG_DIFF);
}

static void read_select(reader *r, ct_select_options *select) {
    *select = (ct_select_options){.patterns = r->args->values[CT_FLAG_MATCH],
                                  .against = r->args->values[CT_FLAG_AGAINST],
                                  .only_checks_policy = only_checks_policy(r),
                                  .makes_policy =
                                      ct_arg_choice(r->args, CT_FLAG_EMIT) ==
                                      ct_flag_choice(CT_FLAG_EMIT, CT_STR("activation-policy"))};
    select->lists_unused =
        ct_arg_choice(r->args, CT_FLAG_EMIT) == ct_flag_choice(CT_FLAG_EMIT, CT_STR("unused"));
    if (select->lists_unused && !has(r, CT_FLAG_USED_BY))
        fail(r, "`--emit unused` needs --used-by");
    if (select->against.len && !has(r, CT_FLAG_USED_BY))
        fail(r, "--against needs --used-by");
    if (!select->patterns.len && !has(r, CT_FLAG_USED_BY))
        fail(r, "select needs --used-by PATH or --match PATTERN");
    if (ct_wants_list(r->args) &&
        (has(r, CT_FLAG_OUTPUT) || has(r, CT_FLAG_DIFF) || has(r, CT_FLAG_CHECK)))
        fail(r, "-o, --diff and --check go with `--emit manifests` only");
}

static void read_input(reader *r, ct_input_options *input) {
    const ct_args *args = r->args;
    *input = (ct_input_options){.paths = args->operands,
                                .exclude = args->values[CT_FLAG_EXCLUDE],
                                .rendered = ct_arg(args, CT_FLAG_RENDERED),
                                .render = has(r, CT_FLAG_RENDER),
                                .values = args->values[CT_FLAG_VALUES],
                                .batch = has(r, CT_FLAG_BATCH)};
    if (input->values.len && !input->render)
        fail(r, "--values needs --render");
    if (input->rendered && input->render)
        fail(r, "--render and --rendered exclude each other");
    input->obeys_git = !input->paths.len && (args->command == CT_CHECK || args->command == CT_SIZE);
    if (input->obeys_git)
        CT_PUSH(r->arena, input->paths, ".");
}

static ct_destination destination_of(const reader *r) {
    if (has(r, CT_FLAG_IN_PLACE))
        return CT_IN_PLACE;
    if (has(r, CT_FLAG_OUTPUT))
        return CT_TO_FOLDER;
    if (has(r, CT_FLAG_DIFF))
        return CT_TO_DIFF;
    if (has(r, CT_FLAG_CHECK) || ct_wants_list(r->args) || only_checks_policy(r))
        return CT_NOWHERE;
    return CT_TO_STREAM;
}

static void read_output(reader *r, ct_output_options *output) {
    if (!r->args->operands.len)
        fail(r,
             ct_arena_printf(r->arena, "%s needs a PATH: a file, a folder, or - for standard input",
                             r->args->verb));
    bool is_dry_run = has(r, CT_FLAG_DIFF) || has(r, CT_FLAG_CHECK);
    if (has(r, CT_FLAG_IN_PLACE) + has(r, CT_FLAG_OUTPUT) + is_dry_run > 1)
        fail(r, "choose one of -i, -o and --diff or --check");
    *output = (ct_output_options){.destination = destination_of(r),
                                  .stream = stdout,
                                  .folder = ct_arg(r->args, CT_FLAG_OUTPUT),
                                  .check = has(r, CT_FLAG_CHECK)};
}

/* The flags that can be keys of the configuration. */
static void read_shape(reader *r, const ct_settings *settings, ct_options *options) {
    options->headroom = read_headroom(r);
    read_keep(r, &settings->config, &options->keep);
    if (r->args->command == CT_STRIP)
        read_strip(r, &options->strip);
    if (r->args->command == CT_FIT)
        read_fit(r, &options->fit);
}

const char *ct_read_keys(const ct_args *keys, ct_arena *arena, const ct_settings *settings,
                         ct_config_section *section, ct_options *options) {
    reader r = {keys, arena, NULL};
    *section = read_section(&r);
    *options = (ct_options){0};
    read_shape(&r, settings, options);
    return r.error;
}

const char *ct_read_options(const ct_args *args, ct_arena *arena, const ct_settings *settings,
                            ct_options *options) {
    reader r = {args, arena, NULL};
    ct_command command = (ct_command)args->command;
    *options = (ct_options){
        .command = command,
        .settings = settings,
        .used_by = args->values[CT_FLAG_USED_BY],
        .saved = args->values[CT_FLAG_SAVED],
        .check = {ct_arg(args, CT_FLAG_BASELINE), ct_arg(args, CT_FLAG_WRITE_BASELINE)}};
    options->threads = read_threads(&r);
    read_shape(&r, settings, options);
    read_input(&r, &options->input);
    if (options->strip.loosen_unused && !options->used_by.len)
        fail(&r, "--loosen-unused needs --used-by PATH");
    if (command == CT_SELECT)
        read_select(&r, &options->select);
    if (command == CT_STRIP || command == CT_FIT || command == CT_SELECT)
        read_output(&r, &options->output);
    return r.error;
}
