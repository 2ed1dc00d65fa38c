#include "cli/session.h"

#include "base/pool.h"
#include "base/words.h"

#include <stdlib.h>

/* Beyond this, threads wait for the disk and for each other more than they work. */
enum { USUAL_THREADS = 8, MOST_THREADS = 256 };

bool ct_fail_at(ct_session *session, ct_place place, const char *message) {
    CT_PUSH(&session->arena, session->report.problems, (ct_problem){place, message});
    return false;
}

bool ct_fail(ct_session *session, const char *format, ...) {
    va_list args;
    va_start(args, format);
    const char *message = ct_arena_vprintf(&session->arena, format, args);
    va_end(args);
    return ct_fail_at(session, (ct_place){0}, message);
}

bool ct_unless(ct_session *session, const char *error) {
    return !error || ct_fail_at(session, (ct_place){0}, error);
}

ct_finding *ct_session_note(ct_session *session, const char *rule, ct_severity severity,
                            ct_place place, const char *format, ...) {
    ct_finding *finding = CT_NEW(&session->arena, ct_finding);
    va_list args;
    va_start(args, format);
    *finding = (ct_finding){.rule = rule,
                            .severity = severity,
                            .place = place,
                            .message = ct_arena_vprintf(&session->arena, format, args)};
    va_end(args);
    CT_PUSH(&session->arena, session->report.findings, finding);
    return finding;
}

bool ct_session_count(ct_session *session, ct_flag_id flag, int64_t *value) {
    const char *text = ct_arg(&session->args, flag);
    return !text || ct_parse_count(text, value) ||
           ct_fail(session, "--%s takes a whole number, not `%s`", ct_flags[flag].name, text);
}

bool ct_session_fields(ct_session *session, ct_flag_id flag, ct_fields *fields) {
    const ct_strvec *texts = &session->args.values[flag];
    for (size_t i = 0; i < texts->len; i++)
        if (!ct_unless(session, ct_fields_add(fields, &session->arena, texts->at[i])))
            return false;
    return true;
}

void ct_session_warn_unmatched(ct_session *session, const char *flag, const ct_fields *fields) {
    for (size_t i = 0; !session->report.partial && i < fields->len; i++)
        if (!fields->at[i]->matched)
            ct_session_note(session, "input/unmatched", CT_WARNING, (ct_place){0},
                            "%s `%s` matches nothing", flag, fields->at[i]->written);
}

static bool load_rules(ct_session *session) {
    ct_registry *registry = &session->registry;
    registry->arena = &session->arena;
    if (!ct_unless(session, ct_registry_load_packs(registry, getenv("CRDTRIM_PLUGIN_PATH"))))
        return false;
    const ct_strvec *plugins = &session->args.values[CT_FLAG_PLUGIN];
    for (size_t i = 0; i < plugins->len; i++)
        if (!ct_unless(session, ct_registry_load(registry, plugins->at[i])))
            return false;
    return true;
}

static bool load_config(ct_session *session) {
    const char *path = ct_arg(&session->args, CT_FLAG_CONFIG);
    if (ct_arg(&session->args, CT_FLAG_NO_CONFIG))
        return !path || ct_fail(session, "--config and --no-config exclude each other");
    path = path ? path : ct_config_find(&session->arena);
    ct_place place = {0};
    const char *error =
        path ? ct_config_load(&session->config, &session->registry, path, &place) : NULL;
    return !error || ct_fail_at(session, place, error);
}

static const char *set_option(ct_session *session, const char *assignment) {
    ct_arena *arena = &session->arena;
    ct_str value = ct_str_of(assignment);
    ct_str option = ct_str_cut(&value, '=');
    const char *id = ct_arena_copy(arena, ct_str_cut(&option, '.'));
    if (!option.len || !strchr(assignment, '='))
        return ct_arena_printf(arena, "--set takes ID.OPTION=VALUE, not `%s`", assignment);
    const char *name = ct_arena_copy(arena, option);
    ct_loaded_rules selected = {0};
    const char *error = ct_registry_select(&session->registry, id, &selected);
    /* For a pack, it is enough that some rule has the option. */
    size_t set = 0;
    for (size_t i = 0; !error && i < selected.len; i++) {
        if (strcmp(name, "severity") == 0 || ct_rule_setting(selected.at[i], name) ||
            (!set && i + 1 == selected.len)) {
            error = ct_rule_set_option(arena, selected.at[i], name, value.ptr);
            set++;
        }
    }
    return error;
}

static const char *apply_flag(ct_session *session, ct_flag_value given) {
    ct_arena *arena = &session->arena;
    const char *error = NULL;
    if (given.flag == CT_FLAG_SET)
        return set_option(session, given.value);
    if (given.flag == CT_FLAG_MAX_SIZE) {
        if (!ct_parse_bytes(given.value, &session->max_size) || !session->max_size)
            return ct_arena_printf(
                arena, "--max-size takes a size such as 200000 or 200Ki, not `%s`", given.value);
        ct_registry_enable(&session->registry, "size/budget", true);
        return set_option(session, ct_arena_printf(arena, "size/budget.max-size=%s", given.value));
    }
    if (given.flag == CT_FLAG_KEEP_MATCHING)
        CT_PUSH(arena, session->keep.patterns, ct_pattern_compile(arena, given.value, &error));
    if (given.flag != CT_FLAG_ENABLE && given.flag != CT_FLAG_DISABLE &&
        given.flag != CT_FLAG_LIMITS)
        return error;
    ct_str rest = ct_str_of(given.value);
    do {
        const char *name = ct_arena_copy(arena, ct_str_trim(ct_str_cut(&rest, ',')));
        error = given.flag == CT_FLAG_LIMITS
                    ? ct_limit_parse(arena, name, &session->limits)
                    : ct_registry_enable(&session->registry, name, given.flag == CT_FLAG_ENABLE);
    } while (!error && rest.len);
    return error;
}

static void gather_rules(ct_session *session) {
    for (size_t i = 0; i < session->registry.entries.len; i++) {
        ct_loaded_rule *entry = session->registry.entries.at[i];
        CT_PUSH(&session->arena, session->report.rules, &entry->rule);
        if (entry->enabled)
            CT_PUSH(&session->arena, session->enabled, entry);
    }
    const ct_loaded_rule *budget = ct_registry_find(&session->registry, "size/budget");
    const ct_setting *cap = budget && budget->enabled ? ct_rule_setting(budget, "max-size") : NULL;
    session->max_size = cap ? cap->number : 0;
}

bool ct_session_open(ct_session *session) {
    const ct_args *args = &session->args;
    ct_report *report = &session->report;
    report->command = (ct_command)args->command;
    report->version = CT_VERSION;
    report->all = ct_arg(args, CT_FLAG_ALL);
    report->quiet = ct_arg(args, CT_FLAG_QUIET);
    report->partial = ct_arg(args, CT_FLAG_BATCH);
    int64_t threads = ct_pool_cores() < USUAL_THREADS ? (int64_t)ct_pool_cores() : USUAL_THREADS;
    if (!ct_session_count(session, CT_FLAG_JOBS, &threads) || !ct_session_check_reports(session) ||
        !load_rules(session) || !load_config(session))
        return false;
    if (threads < 1 || threads > MOST_THREADS)
        return ct_fail(session, "-j takes a number from 1 to %d", MOST_THREADS);
    session->threads = (size_t)threads;
    for (size_t i = 0; i < args->in_order.len; i++)
        if (!ct_unless(session, apply_flag(session, args->in_order.at[i])))
            return false;
    /* `helm` and `olm` bind only where there is a chart or a bundle. */
    if (!session->limits)
        session->limits = session->config.has_limits
                              ? session->config.limits
                              : CT_LIMIT_APPLY | CT_LIMIT_ETCD | CT_LIMIT_HELM | CT_LIMIT_OLM;
    report->limits = session->limits & (CT_LIMIT_APPLY | CT_LIMIT_ETCD);
    gather_rules(session);
    session->keep.fields = session->config.keep;
    return ct_session_fields(session, CT_FLAG_KEEP, &session->keep.fields);
}

void ct_session_close(ct_session *session) {
    ct_registry_close(&session->registry);
    ct_arena_free(&session->arena);
}
