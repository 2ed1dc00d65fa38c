#include "engine/advice/advisor.h"

#include "base/os.h"
#include "files/file.h"

typedef struct builder {
    ct_arena *arena;
    const ct_advisor *advisor;
    ct_invocation command;
    bool lacks_file;
} builder;

static void add(builder *b, ct_flag_id flag, const char *value) {
    ct_invocation_add(&b->command, b->arena, flag, value);
}

/* A pipe cannot be read again. */
static void add_file(builder *b, ct_flag_id flag, const char *path) {
    bool is_file = ct_file_size(path) >= 0 && !ct_os_is_descriptor(path);
    add(b, flag, is_file ? path : "FILE");
    b->lacks_file |= !is_file;
}

/* Those flags of the run that are among these, which end with CT_FLAG_COUNT. */
static void repeat(builder *b, const ct_options *options, const ct_flag_id *flags) {
    CT_EACH_ARGUMENT(argument, &options->invocation) {
        for (const ct_flag_id *flag = flags; *flag != CT_FLAG_COUNT; flag++)
            if (argument->flag == *flag)
                add(b, *flag, argument->value);
    }
}

#define REPEAT(b, options, ...) repeat(b, options, (const ct_flag_id[]){__VA_ARGS__, CT_FLAG_COUNT})

/* The setup has checked both sections, and the run its own flags. */
const ct_advisor *ct_advisor_new(ct_arena *arena, const ct_options *options) {
    ct_advisor *advisor = CT_NEW(arena, ct_advisor);
    ct_setup *setup = options->settings->setup;
    builder fit = {.arena = arena, .command.command = CT_FIT};
    REPEAT(&fit, options, CT_FLAG_KUBERNETES, CT_FLAG_ENABLE, CT_FLAG_DISABLE, CT_FLAG_SET,
           CT_FLAG_LIMITS, CT_FLAG_MAX_SIZE);
    CT_PUSH(arena, fit.command.paths, "-");
    ct_options_make(&advisor->fit, arena, setup, &fit.command);
    ct_options strip;
    ct_options_make(&strip, arena, setup,
                    &(ct_invocation){.command = CT_STRIP, .paths = fit.command.paths});
    advisor->options = *options;
    advisor->options.keep = strip.keep;
    advisor->fit.threads = options->threads;
    advisor->fit.input = options->input;
    advisor->strip_has_removal = ct_invocation_has_kind(&strip.invocation, CT_KEY_YIELDS);
    advisor->strip_has_evidence = strip.used_by.len > 0;
    for (size_t i = 0; i < strip.saved.len; i++)
        advisor->strip_has_evidence |= !ct_strvec_has(options->saved, strip.saved.at[i]);
    return advisor;
}

/* The limits that the command must name, or 0 if it finds them in the configuration. */
static unsigned named_limits(const ct_settings *own, const ct_settings *of_fit, ct_offer offer) {
    /* No way to install a CRD gets past etcd. */
    if (offer.limit)
        return offer.limit | (offer.limit & CT_LIMIT_APPLY ? CT_LIMIT_ETCD : 0);
    /* The configuration's `fit` may leave out the limit that the finding is about. */
    if (own->limits & ~of_fit->limits & (CT_LIMIT_APPLY | CT_LIMIT_ETCD))
        return own->limits | of_fit->limits;
    return own->limits_of_flag;
}

static bool names_headroom(const ct_advisor *advisor, ct_offer offer) {
    return offer.headroom > advisor->fit.headroom.percent;
}

ct_goal ct_advisor_goal(const ct_advisor *advisor, const ct_settings *settings, ct_offer offer) {
    const ct_settings *of_fit = ct_settings_like(advisor->fit.settings, settings);
    unsigned limits = named_limits(settings, of_fit, offer);
    bool fit_has_less =
        of_fit->max_size && (!settings->max_size || of_fit->max_size < settings->max_size);
    return (ct_goal){.limits = limits ? limits : of_fit->limits,
                     .max_size = fit_has_less ? of_fit->max_size : settings->max_size,
                     .headroom = names_headroom(advisor, offer)
                                     ? (ct_headroom){.percent = offer.headroom}
                                     : advisor->fit.headroom};
}

static void add_limits(builder *b, unsigned limits) {
    ct_buf names = {0};
    for (unsigned i = 0; ct_limit_names[i]; i++)
        if (limits >> i & 1)
            ct_buf_printf(&names, "%s%s", names.len ? "," : "", ct_limit_names[i]);
    if (limits)
        add(b, CT_FLAG_LIMITS, ct_buf_finish(&names, b->arena).ptr);
}

/* The rule's own flags come later, and win. */
static void add_goal(builder *b, ct_offer offer, const ct_target *target) {
    const ct_options *options = &b->advisor->options;
    const ct_settings *settings = target->settings ? target->settings : options->settings;
    if (!ct_arg(&offer.asked, CT_FLAG_LIMITS))
        add_limits(
            b, named_limits(settings, ct_settings_like(b->advisor->fit.settings, settings), offer));
    if (settings->max_size)
        add(b, CT_FLAG_MAX_SIZE,
            ct_arena_printf(b->arena, "%lld",
                            (long long)ct_advisor_goal(b->advisor, settings, offer).max_size));
    if (names_headroom(b->advisor, offer))
        add(b, CT_FLAG_HEADROOM, ct_arena_printf(b->arena, "%d%%", offer.headroom));
    if (offer.loosens)
        add(b, CT_FLAG_ALLOW, "loosen");
    if (target->rendered && options->input.rendered)
        add_file(b, CT_FLAG_RENDERED, options->input.rendered);
}

static void add_settings(builder *b, const ct_options *options) {
    const char *config = ct_arg(&options->invocation, CT_FLAG_CONFIG);
    if (config)
        add_file(b, CT_FLAG_CONFIG, config);
    REPEAT(b, options, CT_FLAG_NO_CONFIG);
    REPEAT(b, options, CT_FLAG_PLUGIN);
    if (ct_arg(&options->invocation, CT_FLAG_KUBERNETES))
        add(b, CT_FLAG_KUBERNETES, ct_kubernetes_show(b->arena, options->settings->kubernetes));
    REPEAT(b, options, CT_FLAG_ENABLE, CT_FLAG_DISABLE, CT_FLAG_SET);
}

static void add_target(builder *b, const ct_target *target) {
    for (size_t i = 0; i < target->exclude.len; i++)
        add(b, CT_FLAG_EXCLUDE, target->exclude.at[i]);
    if (target->output || target->paths.len)
        add(b, target->output ? CT_FLAG_OUTPUT : CT_FLAG_IN_PLACE, ct_or_empty(target->output));
    CT_APPEND(b->arena, b->command.paths, target->paths);
    if (!target->paths.len)
        CT_PUSH(b->arena, b->command.paths, "-");
}

static ct_losses loss_of_offer(const ct_advisor *advisor, const ct_offer *offer) {
    ct_losses loss = ct_loss_of_flags(&offer->asked);
    if (offer->loosens)
        return loss | CT_LOSS_VALIDATION;
    /* A flag would replace that key. Documentation may be enough for the CRD that the finding is
     * about, but the command also fits the file's other CRDs, and meets a configured budget. */
    if (offer->asked.command == CT_FIT && advisor->fit.fit.allowed &&
        !ct_arg(&offer->asked, CT_FLAG_ALLOW))
        return loss | CT_LOSS_CONFIGURED;
    return loss;
}

/* As far as the flags of the rules that `--fix` names tell. */
static ct_losses loss_of_fixes(const ct_registry *registry, const ct_invocation *asked) {
    ct_arena scratch = {0};
    ct_loaded_rules rules = {0};
    ct_losses loss = 0;
    CT_EACH_ARGUMENT(argument, asked) {
        if (argument->flag == CT_FLAG_FIX &&
            ct_registry_select(registry, &scratch, argument->value, &rules))
            loss = CT_LOSS_UNKNOWN;
    }
    for (size_t i = 0; i < rules.len; i++)
        loss |= ct_loss_of_rule(rules.at[i]->rule.flags);
    ct_arena_free(&scratch);
    return loss;
}

ct_remedy ct_advisor_remedy(const ct_advisor *advisor, ct_arena *arena, ct_offer offer,
                            const ct_target *target) {
    const ct_options *options = &advisor->options;
    const ct_invocation *asked = &offer.asked;
    builder b = {arena, advisor, .command.command = asked->command};
    ct_losses loss = loss_of_offer(advisor, &offer);
    add_settings(&b, options);
    if (asked->command == CT_FIT)
        add_goal(&b, offer, target);
    /* A `strip` that names no removal means documentation, and not the configuration's removal. */
    if (asked->command == CT_STRIP && advisor->strip_has_removal &&
        !ct_invocation_has_kind(asked, CT_KEY_REMOVES))
        add(&b, CT_FLAG_DOCS, "");
    for (size_t i = 0; loss & CT_LOSS_VERSION && i < options->saved.len; i++)
        add_file(&b, CT_FLAG_SAVED, options->saved.at[i]);
    if (target->renders)
        add(&b, CT_FLAG_RENDER, "");
    for (size_t i = 0; target->renders && i < options->input.values.len; i++)
        add_file(&b, CT_FLAG_VALUES, options->input.values.at[i]);
    CT_APPEND(arena, b.command.arguments, asked->arguments);
    add_target(&b, target);

    ct_remedy remedy = {.offer = offer,
                        .loss = loss | loss_of_fixes(&options->settings->registry, asked)};
    remedy.awaits_trial =
        remedy.loss & ~loss & CT_LOSS_UNKNOWN && !ct_strvec_has(b.command.paths, "-");
    CT_PUSH(arena, remedy.commands, b.command);
    if (b.lacks_file)
        remedy.sentence =
            ct_arena_printf(arena, "save what came through a pipe as FILE, and run `%s`",
                            ct_invocation_print(arena, &b.command));
    else if (target->builder)
        remedy.sentence = ct_arena_printf(arena, "run `%s | %s`", target->builder,
                                          ct_invocation_print(arena, &b.command));
    else if (advisor->strip_has_evidence && loss & CT_LOSS_VERSION)
        remedy.sentence = ct_arena_printf(arena, "run `%s`, which `used-by` or `saved` may refuse",
                                          ct_invocation_print(arena, &b.command));
    return remedy;
}
