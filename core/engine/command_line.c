#include "engine/command_line.h"

#include "base/escape.h"
#include "base/os.h"
#include "files/file.h"

typedef struct builder {
    ct_arena *arena;
    ct_buf text;
    bool lacks_file;
} builder;

static void add_flag(builder *b, const char *flag, const char *value) {
    ct_buf_printf(&b->text, " --%s %s", flag, ct_shell_quote(b->arena, ct_str_of(value)));
}

/* A pipe cannot be read again. */
static void add_file_flag(builder *b, const char *flag, const char *path) {
    struct stat info;
    bool is_file = stat(path, &info) == 0 && S_ISREG(info.st_mode) && !ct_os_is_descriptor(path);
    add_flag(b, flag, is_file ? path : "FILE");
    b->lacks_file |= !is_file;
}

static void add_limits(builder *b, unsigned limits) {
    const char *before = " --limits ";
    for (unsigned i = 0; ct_limit_names[i]; i++) {
        if (!(limits >> i & 1))
            continue;
        ct_buf_printf(&b->text, "%s%s", before, ct_limit_names[i]);
        before = ",";
    }
}

/* The limits that the command must name, or 0 if it finds them in the configuration. */
static unsigned named_limits(const ct_settings *settings, ct_offer offer) {
    /* No way to install a CRD gets past etcd. */
    if (offer.fit_limit & CT_LIMIT_APPLY)
        return offer.fit_limit | CT_LIMIT_ETCD;
    if (offer.fit_limit)
        return offer.fit_limit;
    /* The configuration's `fit` may leave out the limit that the finding is about. */
    unsigned of_fit = settings->of_fit->limits;
    if (settings->limits & ~of_fit & (CT_LIMIT_APPLY | CT_LIMIT_ETCD))
        return settings->limits | of_fit;
    return settings->options.limits;
}

/* The smaller of the budgets of this command and of `fit`, or 0. */
static int64_t budget_of(const ct_settings *settings) {
    int64_t of_fit = settings->of_fit->max_size;
    return of_fit && (!settings->max_size || of_fit < settings->max_size) ? of_fit
                                                                          : settings->max_size;
}

/* The percentage that the command must name, or 0 if the configuration's leaves enough room. */
static int named_headroom(const ct_settings *settings, ct_offer offer) {
    return offer.fit_headroom > settings->sections.fit_headroom.percent ? offer.fit_headroom : 0;
}

ct_goal ct_offer_goal(const ct_settings *settings, ct_offer offer) {
    unsigned limits = named_limits(settings, offer);
    int percent = named_headroom(settings, offer);
    return (ct_goal){.limits = limits ? limits : settings->of_fit->limits,
                     .max_size = budget_of(settings),
                     .headroom = percent ? (ct_headroom){.percent = percent}
                                         : settings->sections.fit_headroom};
}

static void add_settings(builder *b, const ct_settings_options *options) {
    if (options->config)
        add_file_flag(b, "config", options->config);
    if (options->no_config)
        ct_buf_puts(&b->text, " --no-config");
    for (size_t i = 0; i < options->plugins.len; i++)
        add_flag(b, "plugin", options->plugins.at[i]);
    if (options->kubernetes.minor)
        add_flag(b, "kubernetes", ct_kubernetes_show(b->arena, options->kubernetes));
}

/* The budget is left to add_goal(), since only `fit` takes it. */
static void add_overrides(builder *b, const ct_settings_options *options) {
    static const char *const flags[] = {[CT_OVERRIDE_ENABLE] = "enable",
                                        [CT_OVERRIDE_DISABLE] = "disable",
                                        [CT_OVERRIDE_SET] = "set",
                                        [CT_OVERRIDE_MAX_SIZE] = NULL};
    for (size_t i = 0; i < options->overrides.len; i++) {
        const ct_override *override = &options->overrides.at[i];
        if (flags[override->kind])
            add_flag(b, flags[override->kind], override->value);
    }
}

/* `arguments` are the rule's own, and win. */
static void add_goal(builder *b, const ct_options *options, const ct_command_line *line,
                     ct_str arguments) {
    const ct_settings *settings = line->settings ? line->settings : options->settings;
    if (!ct_str_has(arguments, "--limits"))
        add_limits(b, named_limits(settings, line->offer));
    if (settings->max_size)
        ct_buf_printf(&b->text, " --max-size %lld", (long long)budget_of(settings));
    if (named_headroom(settings, line->offer))
        ct_buf_printf(&b->text, " --headroom %d%%", line->offer.fit_headroom);
    if (line->offer.fit_loosens)
        ct_buf_puts(&b->text, " --allow loosen");
    if (line->rendered && options->input.rendered)
        add_file_flag(b, "rendered", options->input.rendered);
}

/* A `strip` that names no removal means documentation, and not the configuration's removal. */
static void add_removal(builder *b, const ct_strvec *removals, ct_str arguments) {
    for (size_t i = 0; i < removals->len; i++)
        if (ct_str_has(arguments, ct_arena_printf(b->arena, "--%s", removals->at[i])))
            return;
    if (removals->len)
        ct_buf_puts(&b->text, " --docs");
}

static void add_render(builder *b, const ct_input_options *input) {
    ct_buf_puts(&b->text, " --render");
    for (size_t i = 0; i < input->values.len; i++)
        add_file_flag(b, "values", input->values.at[i]);
}

static void add_paths(builder *b, const ct_command_line *line) {
    for (size_t i = 0; i < line->exclude.len; i++)
        add_flag(b, "exclude", line->exclude.at[i]);
    if (line->output)
        ct_buf_printf(&b->text, " -o %s", ct_shell_quote(b->arena, ct_str_of(line->output)));
    else
        ct_buf_puts(&b->text, line->paths.len ? " -i" : " -");
    for (size_t i = 0; i < line->paths.len; i++) {
        const char *path = line->paths.at[i];
        ct_buf_printf(&b->text, " %s%s", *path == '-' ? "./" : "",
                      ct_shell_quote(b->arena, ct_str_of(path)));
    }
}

ct_remedy ct_command_line_remedy(ct_arena *arena, const ct_options *options,
                                 const ct_command_line *line) {
    builder b = {.arena = arena};
    const ct_config_sections *sections = &options->settings->sections;
    ct_str arguments = ct_str_of(line->offer.arguments ? line->offer.arguments : "fit");
    ct_str verb = ct_str_cut(&arguments, ' ');
    ct_buf_printf(&b.text, "crdtrim %.*s", CT_FMT(verb));
    add_settings(&b, &options->settings->options);
    if (ct_str_is(verb, "strip") || ct_str_is(verb, "fit"))
        add_overrides(&b, &options->settings->options);
    if (ct_str_is(verb, "fit"))
        add_goal(&b, options, line, arguments);
    if (ct_str_is(verb, "strip"))
        add_removal(&b, &sections->strip_removals, arguments);
    for (size_t i = 0; ct_str_has(arguments, "--drop-version") && i < options->saved.len; i++)
        add_file_flag(&b, "saved", options->saved.at[i]);
    if (line->renders)
        add_render(&b, &options->input);
    if (arguments.len)
        ct_buf_printf(&b.text, " %.*s", CT_FMT(arguments));
    add_paths(&b, line);
    const char *text = ct_buf_finish(&b.text, arena).ptr;
    if (b.lacks_file)
        return (ct_remedy){.text = ct_arena_printf(
                               arena, "save what came through a pipe as FILE, and run `%s`", text)};
    /* Only `strip` reads that evidence, so nothing here has seen whether it forbids the edit. */
    if (sections->strip_has_evidence && ct_str_has(arguments, "--drop-version"))
        return (ct_remedy){.text = ct_arena_printf(
                               arena, "run `%s`, which `used-by` or `saved` may refuse", text)};
    return (ct_remedy){text, true, line->offer};
}
