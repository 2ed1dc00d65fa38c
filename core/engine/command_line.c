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

/* The rule's own flags come later, and win. */
static void add_goal(builder *b, const ct_options *options, const ct_command_line *line) {
    const ct_settings *settings = line->settings ? line->settings : options->settings;
    if (!line->offer.names_limits)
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

static void add_render(builder *b, const ct_input_options *input) {
    ct_buf_puts(&b->text, " --render");
    for (size_t i = 0; i < input->values.len; i++)
        add_file_flag(b, "values", input->values.at[i]);
}

/* Gives the length of the text before the paths. */
static size_t add_paths(builder *b, const ct_command_line *line) {
    for (size_t i = 0; i < line->exclude.len; i++)
        add_flag(b, "exclude", line->exclude.at[i]);
    if (line->output)
        ct_buf_printf(&b->text, " -o %s", ct_shell_quote(b->arena, ct_str_of(line->output)));
    else
        ct_buf_puts(&b->text, line->paths.len ? " -i" : " -");
    size_t stem = b->text.len;
    for (size_t i = 0; i < line->paths.len; i++) {
        const char *path = line->paths.at[i];
        ct_buf_printf(&b->text, " %s%s", *path == '-' ? "./" : "",
                      ct_shell_quote(b->arena, ct_str_of(path)));
    }
    return stem;
}

static ct_losses loss_of_flags(const ct_config_sections *sections, const ct_offer *offer) {
    ct_losses loss = offer->verb ? offer->loss : CT_LOSS_DOCS;
    if (offer->fit_loosens)
        return loss | CT_LOSS_VALIDATION;
    /* A flag would replace that key. Documentation may be enough for the CRD that the finding is
     * about, but the command also fits the file's other CRDs, and meets a configured budget. */
    if (ct_offer_fits(offer) && sections->fit_allows_more && !offer->names_allow)
        return loss | CT_LOSS_CONFIGURED;
    return loss;
}

/* As far as the flags of the rules that `--fix` names tell. */
static ct_losses loss_of_fixes(const ct_settings *settings, const ct_offer *offer) {
    ct_arena scratch = {0};
    ct_loaded_rules rules = {0};
    ct_losses loss = 0;
    for (size_t i = 0; i < offer->fixes.len; i++)
        if (ct_registry_select(&settings->registry, &scratch, offer->fixes.at[i], &rules))
            loss = CT_LOSS_UNKNOWN;
    for (size_t i = 0; i < rules.len; i++)
        loss |= ct_loss_of_rule(rules.at[i]->rule.flags);
    ct_arena_free(&scratch);
    return loss;
}

static void set_loss(ct_arena *arena, const ct_settings *settings, const ct_command_line *line,
                     ct_remedy *remedy) {
    ct_losses of_flags = loss_of_flags(&settings->sections, &line->offer);
    remedy->loss = of_flags | loss_of_fixes(settings, &line->offer);
    bool can_try = remedy->loss & ~of_flags & CT_LOSS_UNKNOWN;
    for (size_t i = 0; can_try && i < line->paths.len; i++)
        can_try = strcmp(line->paths.at[i], "-") != 0;
    if (can_try)
        CT_APPEND(arena, remedy->untried, line->paths);
}

ct_remedy ct_command_line_remedy(ct_arena *arena, const ct_options *options,
                                 const ct_command_line *line) {
    builder b = {.arena = arena};
    const ct_config_sections *sections = &options->settings->sections;
    const ct_offer *offer = &line->offer;
    bool drops_versions = offer->loss & CT_LOSS_VERSION;
    ct_buf_printf(&b.text, "crdtrim %s", offer->verb ? offer->verb : "fit");
    add_settings(&b, &options->settings->options);
    if (ct_offer_strips(offer) || ct_offer_fits(offer))
        add_overrides(&b, &options->settings->options);
    if (ct_offer_fits(offer))
        add_goal(&b, options, line);
    /* A `strip` that names no removal means documentation, and not the configuration's removal. */
    if (ct_offer_strips(offer) && !offer->names_removal && sections->strip_has_removal)
        ct_buf_puts(&b.text, " --docs");
    for (size_t i = 0; drops_versions && i < options->saved.len; i++)
        add_file_flag(&b, "saved", options->saved.at[i]);
    if (line->renders)
        add_render(&b, &options->input);
    if (offer->verb && *offer->flags)
        ct_buf_printf(&b.text, " %s", offer->flags);
    size_t stem = add_paths(&b, line);
    ct_remedy remedy = {.text = ct_buf_finish(&b.text, arena).ptr};
    set_loss(arena, options->settings, line, &remedy);
    if (b.lacks_file) {
        remedy.text = ct_arena_printf(arena, "save what came through a pipe as FILE, and run `%s`",
                                      remedy.text);
    } else if (sections->strip_has_evidence && drops_versions) {
        /* Only `strip` reads that evidence, so nothing here has seen whether it forbids the edit.
         */
        remedy.text =
            ct_arena_printf(arena, "run `%s`, which `used-by` or `saved` may refuse", remedy.text);
    } else {
        remedy.is_command = true;
        if (line->paths.len && !line->output)
            remedy.stem = ct_arena_copy(arena, (ct_str){remedy.text, stem});
    }
    remedy.offer = *offer;
    return remedy;
}
