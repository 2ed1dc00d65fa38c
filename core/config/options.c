#include "config/options.h"

#include "base/os.h"
#include "base/suggest.h"
#include "base/units.h"
#include "config/keys.h"
#include "files/file.h"

/* Beyond the usual number, threads wait for the disk and for each other more than they work. */
enum { USUAL_THREADS = 8, MOST_THREADS = 256 };

/* Reading goes on harmlessly after the first problem, which is the one that is kept. */
typedef struct reader {
    const ct_invocation *args;
    ct_arena *arena;
    ct_problem problem;
} reader;

static void fail_at(reader *r, const ct_argument *argument, const char *error) {
    if (!r->problem.message && error)
        r->problem = (ct_problem){argument ? argument->place : (ct_place){0}, error};
}

static void fail(reader *r, const char *error) {
    fail_at(r, NULL, error);
}

/* `wanted` is what the flag takes. */
static void refuse_value(reader *r, const ct_argument *argument, const char *wanted) {
    fail_at(r, argument,
            ct_arena_printf(r->arena, "%s takes %s, not `%s`", ct_argument_name(r->arena, argument),
                            wanted, argument->value));
}

static ct_strvec values_of(const reader *r, ct_flag_id flag) {
    return ct_arg_values(r->arena, r->args, flag);
}

static bool has(const reader *r, ct_flag_id flag) {
    return ct_arg(r->args, flag) != NULL;
}

/* Leaves the value alone if the flag was not given. */
static void read_count(reader *r, ct_flag_id flag, int64_t *value) {
    const ct_argument *argument = ct_argument_of(r->args, flag);
    if (argument && !ct_parse_count(argument->value, value))
        refuse_value(r, argument, "a whole number");
}

static void read_fields(reader *r, ct_flag_id flag, ct_fields *fields) {
    CT_EACH_ARGUMENT(argument, r->args) {
        if (argument->flag != flag)
            continue;
        fail_at(r, argument, ct_fields_add(fields, r->arena, argument->value));
        if (flag == CT_FLAG_DROP_VERSION && !r->problem.message &&
            fields->at[fields->len - 1]->segments.len != 1)
            refuse_value(r, argument, "[CRD:]NAME");
    }
}

static size_t read_threads(reader *r) {
    int64_t threads = ct_os_cores() < USUAL_THREADS ? (int64_t)ct_os_cores() : USUAL_THREADS;
    read_count(r, CT_FLAG_JOBS, &threads);
    if (threads < 1 || threads > MOST_THREADS)
        fail(r, ct_arena_printf(r->arena, "-j takes a number from 1 to %d", MOST_THREADS));
    return (size_t)threads;
}

static void read_keep(reader *r, const ct_config *config, ct_keep *keep) {
    CT_EACH_ARGUMENT(argument, r->args) {
        const char *error = NULL;
        if (argument->flag == CT_FLAG_KEEP_MATCHING)
            CT_PUSH(r->arena, keep->patterns,
                    (ct_keep_pattern){argument->value,
                                      ct_pattern_compile(r->arena, argument->value, &error),
                                      false});
        fail_at(r, argument, error);
    }
    CT_APPEND(r->arena, keep->fields, config->keep);
    read_fields(r, CT_FLAG_KEEP, &keep->fields);
}

static ct_headroom read_headroom(reader *r) {
    const ct_argument *argument = ct_argument_of(r->args, CT_FLAG_HEADROOM);
    double percent = CT_DEFAULT_HEADROOM;
    if (!argument || ct_parse_percent(argument->value, &percent))
        return (ct_headroom){.percent = percent};
    int64_t bytes = 0;
    if (!ct_parse_bytes(argument->value, &bytes))
        refuse_value(r, argument, "a percentage such as 2% or a size such as 4Ki");
    return (ct_headroom){.bytes = bytes};
}

static void read_fixes(reader *r, const ct_registry *registry, ct_loaded_rules *fixes) {
    CT_EACH_ARGUMENT(argument, r->args) {
        size_t first = fixes->len;
        if (argument->flag == CT_FLAG_FIX)
            fail_at(r, argument, ct_registry_select(registry, r->arena, argument->value, fixes));
        if (fixes->len > first && fixes->at[first]->authorship != CT_OF_RULE)
            refuse_value(r, argument, "a rule that makes edits");
    }
}

static void read_strip(reader *r, const ct_registry *registry, ct_strip_options *strip) {
    *strip = (ct_strip_options){.docs_request = CT_ALL_DOCS,
                                .stub_unserved = has(r, CT_FLAG_STUB_UNSERVED),
                                .loosen_unused = has(r, CT_FLAG_LOOSEN_UNUSED),
                                .drop_unused_versions = has(r, CT_FLAG_DROP_UNUSED_VERSIONS),
                                .minify = has(r, CT_FLAG_MINIFY)};
    read_fixes(r, registry, &strip->fixes);
    read_count(r, CT_FLAG_KEEP_DEPTH, &strip->docs_request.keep_depth);
    read_count(r, CT_FLAG_MAX_LENGTH, &strip->docs_request.max_length);
    read_fields(r, CT_FLAG_ONLY, &strip->docs_request.only);
    read_fields(r, CT_FLAG_LOOSEN, &strip->loosenings);
    read_fields(r, CT_FLAG_COLLAPSE, &strip->collapses);
    read_fields(r, CT_FLAG_DROP_VERSION, &strip->drop_versions);
    bool names_docs = has(r, CT_FLAG_DOCS) || has(r, CT_FLAG_KEEP_DEPTH) ||
                      has(r, CT_FLAG_MAX_LENGTH) || has(r, CT_FLAG_ONLY);
    strip->docs = names_docs || !ct_invocation_has_kind(r->args, CT_KEY_REMOVES);
}

/* A bit for each of the words that the flag's lists name. */
static unsigned read_words(reader *r, ct_flag_id flag, const char *const *words) {
    unsigned bits = 0;
    CT_EACH_ARGUMENT(argument, r->args) {
        ct_strvec names = argument->flag == flag
                              ? ct_str_items(r->arena, ct_str_of(argument->value))
                              : (ct_strvec){0};
        for (size_t i = 0; i < names.len; i++) {
            int index = ct_word_index(names.at[i], words);
            if (index < 0)
                fail_at(r, argument,
                        ct_arena_printf(r->arena, "%s does not know `%s`%s",
                                        ct_argument_name(r->arena, argument), names.at[i],
                                        ct_suggestion_among(r->arena, names.at[i], words)));
            else
                bits |= 1U << index;
        }
    }
    return bits;
}

static void read_fit(reader *r, ct_fit_options *fit) {
    fit->allowed = read_words(r, CT_FLAG_ALLOW, CT_WORDS("stub", "loosen", "unused-versions"));
    if (fit->allowed & CT_ALLOW_UNUSED_VERSIONS && !has(r, CT_FLAG_USED_BY))
        fail(r, "`--allow unused-versions` needs --used-by PATH");
    const ct_argument *budget = ct_argument_of(r->args, CT_FLAG_MAX_MEMORY);
    if (budget && (!ct_parse_bytes(budget->value, &fit->max_memory) || fit->max_memory <= 0))
        refuse_value(r, budget, "a size such as 500Mi");
}

/* Whether `select` is to print a list in place of manifests. */
static bool wants_list(const reader *r) {
    return ct_arg_choice(r->args, CT_FLAG_EMIT) > 0;
}

static bool only_checks_policy(const reader *r) {
    return has(r, CT_FLAG_AGAINST) && !has(r, CT_FLAG_EMIT) && !has(r, CT_FLAG_OUTPUT) &&
           !has(r, CT_FLAG_DIFF);
}

static void read_select(reader *r, ct_select_options *select) {
    *select = (ct_select_options){.patterns = values_of(r, CT_FLAG_MATCH),
                                  .against = values_of(r, CT_FLAG_AGAINST),
                                  .only_checks_policy = only_checks_policy(r),
                                  .makes_policy =
                                      ct_arg_choice(r->args, CT_FLAG_EMIT) ==
                                      ct_flag_choice(CT_FLAG_EMIT, CT_STR("activation-policy"))};
    select->prints_list = wants_list(r);
    select->lists_unused =
        ct_arg_choice(r->args, CT_FLAG_EMIT) == ct_flag_choice(CT_FLAG_EMIT, CT_STR("unused"));
    if (select->lists_unused && !has(r, CT_FLAG_USED_BY))
        fail(r, "`--emit unused` needs --used-by");
    if (select->against.len && !has(r, CT_FLAG_USED_BY))
        fail(r, "--against needs --used-by");
    if (!select->patterns.len && !has(r, CT_FLAG_USED_BY))
        fail(r, "select needs --used-by PATH or --match PATTERN");
    if (wants_list(r) && (has(r, CT_FLAG_OUTPUT) || has(r, CT_FLAG_DIFF) || has(r, CT_FLAG_CHECK)))
        fail(r, "-o, --diff and --check go with `--emit manifests` only");
}

static void read_validate(reader *r, ct_validate_options *validate) {
    *validate = (ct_validate_options){values_of(r, CT_FLAG_CRDS), has(r, CT_FLAG_EMIT_OBJECTS)};
    if (ct_strvec_has(validate->crds, "-") + ct_strvec_has(r->args->paths, "-") +
            ct_strvec_has(values_of(r, CT_FLAG_SAVED), "-") >
        1)
        fail(r, "only one of PATH, --crds and --saved can be standard input");
}

static void read_input(reader *r, ct_input_options *input) {
    const ct_invocation *args = r->args;
    *input = (ct_input_options){.paths = args->paths,
                                .exclude = values_of(r, CT_FLAG_EXCLUDE),
                                .rendered = ct_arg(args, CT_FLAG_RENDERED),
                                .render = has(r, CT_FLAG_RENDER),
                                .values = values_of(r, CT_FLAG_VALUES),
                                .release = ct_arg(args, CT_FLAG_RELEASE),
                                .namespace = ct_arg(args, CT_FLAG_NAMESPACE),
                                .batch = has(r, CT_FLAG_BATCH)};
    const ct_argument *values = ct_argument_of(args, CT_FLAG_VALUES);
    if (values && !input->render)
        fail_at(r, values,
                ct_arena_printf(r->arena, "%s needs --render", ct_argument_name(r->arena, values)));
    if (input->rendered && input->render)
        fail(r, "--render and --rendered exclude each other");
    input->obeys_git =
        !input->paths.len &&
        (args->command == CT_CHECK || args->command == CT_SIZE || args->command == CT_VALIDATE);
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
    if (has(r, CT_FLAG_CHECK) || wants_list(r) || only_checks_policy(r))
        return CT_NOWHERE;
    return CT_TO_STREAM;
}

static void read_output(reader *r, ct_output_options *output) {
    if (!r->args->paths.len)
        fail(r,
             ct_arena_printf(r->arena, "%s needs a PATH: a file, a folder, or - for standard input",
                             ct_commands[r->args->command].name));
    bool is_dry_run = has(r, CT_FLAG_DIFF) || has(r, CT_FLAG_CHECK);
    if (has(r, CT_FLAG_IN_PLACE) + has(r, CT_FLAG_OUTPUT) + is_dry_run > 1)
        fail(r, "choose one of -i, -o and --diff or --check");
    *output = (ct_output_options){.destination = destination_of(r),
                                  .stream = stdout,
                                  .folder = ct_arg(r->args, CT_FLAG_OUTPUT),
                                  .check = has(r, CT_FLAG_CHECK)};
}

static void read_vendor(reader *r, ct_options *options) {
    ct_vendor_options *vendor = &options->vendor;
    vendor->removals = read_words(
        r, CT_FLAG_REMOVE, CT_WORDS("docs", "unused-crds", "unused-versions", "unused-fields"));
    vendor->accepts = has(r, CT_FLAG_ACCEPT);
    options->select.patterns = values_of(r, CT_FLAG_MATCH);
    options->output = (ct_output_options){.folder = ct_arg(r->args, CT_FLAG_OUTPUT),
                                          .check = has(r, CT_FLAG_CHECK)};
    unsigned of_unused =
        vendor->removals &
        ~(unsigned)(CT_REMOVE_DOCS | (options->select.patterns.len ? CT_REMOVE_CRDS : 0));
    if (of_unused && !options->used_by.len)
        fail_at(r, ct_argument_of(r->args, CT_FLAG_REMOVE),
                "to remove what is unused, vendor needs --used-by PATH");
    if (!options->output.folder || !*options->output.folder)
        fail(r, "vendor needs -o DIR");
    if (ct_strvec_has(options->used_by, "-") || ct_strvec_has(options->saved, "-"))
        fail(r,
             "vendor reads --used-by and --saved more than once, so they cannot be standard input");
    if (options->input.batch)
        fail(r, "vendor takes a whole source, and no --batch");
    CT_PUSH(r->arena, vendor->entries, options);
}

static ct_problem make_vendorings(ct_options *options, ct_arena *arena, ct_setup *setup,
                                  const ct_invocation *given) {
    const ct_config *config = &setup->config;
    options->output.check = ct_arg(given, CT_FLAG_CHECK);
    if (!config->vendor.len || ct_arg(given, CT_FLAG_OUTPUT))
        return (ct_problem){
            .message =
                "vendor needs a PATH and -o DIR, or neither and an entry under `vendor` in .crdtrim.yaml"};
    ct_table folders = {0};
    for (size_t i = 0; i < config->vendor.len; i++) {
        ct_invocation one = {.command = CT_VENDOR};
        CT_APPEND(arena, one.arguments, given->arguments);
        ct_options *entry = CT_NEW(arena, ct_options);
        ct_problem problem = ct_keys_add_vendoring(&one, arena, config, &config->vendor.at[i]);
        if (problem.message || (problem = ct_options_make(entry, arena, setup, &one)).message)
            return problem;
        if (!ct_table_add(&folders, arena,
                          ct_str_of(ct_path_once_made(arena, entry->output.folder))))
            return (ct_problem){config->vendor.at[i].to.key.place,
                                "two entries of `vendor` have this folder"};
        CT_PUSH(arena, options->vendor.entries, entry);
    }
    return (ct_problem){0};
}

static int read_fail_on(const reader *r) {
    enum { ERROR, WARNING, NOTE, NEVER }; /* in the order of the flag's choices */
    int choice = ct_arg_choice(r->args, CT_FLAG_FAIL_ON);
    if (choice != NEVER)
        return CT_ERROR - choice;
    /* Another command's error is a refusal or a difference, which this flag does not excuse. */
    ct_command command = r->args->command;
    return command == CT_CHECK || command == CT_DIFF || command == CT_VALIDATE ? CT_ERROR + 1
                                                                               : CT_ERROR;
}

ct_problem ct_options_make(ct_options *options, ct_arena *arena, ct_setup *setup,
                           const ct_invocation *given) {
    *options = (ct_options){.invocation.command = given->command};
    ct_invocation *all = &options->invocation;
    CT_APPEND(arena, all->arguments, given->arguments);
    CT_APPEND(arena, all->paths, given->paths);
    reader r = {all, arena, ct_keys_add(all, arena, &setup->config)};
    if (r.problem.message || (r.problem = ct_settings_make(setup, all, &options->settings)).message)
        return r.problem;
    options->used_by = values_of(&r, CT_FLAG_USED_BY);
    options->saved = values_of(&r, CT_FLAG_SAVED);
    options->check =
        (ct_check_options){ct_arg(all, CT_FLAG_BASELINE), ct_arg(all, CT_FLAG_WRITE_BASELINE)};
    options->fail_on = read_fail_on(&r);
    options->threads = read_threads(&r);
    options->headroom = read_headroom(&r);
    if (all->command == CT_VENDOR && !all->paths.len)
        return r.problem.message ? r.problem : make_vendorings(options, arena, setup, given);
    read_keep(&r, &setup->config, &options->keep);
    read_fit(&r, &options->fit);
    if (all->command == CT_STRIP)
        read_strip(&r, &options->settings->registry, &options->strip);
    read_input(&r, &options->input);
    options->input.is_whole_project =
        !given->paths.len || (given->paths.len == 1 && strcmp(given->paths.at[0], ".") == 0);
    if (options->strip.loosen_unused && !options->used_by.len)
        fail(&r, "--loosen-unused needs --used-by PATH");
    if (options->strip.drop_unused_versions && !options->used_by.len)
        fail(&r, "--drop-unused-versions needs --used-by PATH");
    if (all->command == CT_SELECT)
        read_select(&r, &options->select);
    if (all->command == CT_VALIDATE)
        read_validate(&r, &options->validate);
    if (all->command == CT_VENDOR)
        read_vendor(&r, options);
    else if (ct_command_takes(all->command, CT_FLAG_OUTPUT))
        read_output(&r, &options->output);
    return r.problem;
}
