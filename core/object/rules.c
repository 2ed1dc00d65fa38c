/* The server runs no rule on an object that has certain other errors. To show all errors at once,
 * these rules run all the same; but on a broken value, only a plain `false` counts. */
#include "object/rules.h"

#include "base/buf.h"
#include "cel/names.h"
#include "cel/runtime/collections.h"
#include "object/compile.h"
#include "object/passed.h"
#include "object/structure.h"
#include "schema/path.h"

/* The server's limits: for one expression, for all of an object, and for a computed message. */
enum { MOST_RULE_COST = 1000000, MOST_OBJECT_COST = 10000000, MOST_MESSAGE_BYTES = 5 * 1024 };
enum { MOST_BYTES = 64 << 20, MOST_SHOWN = 300, MOST_OF_RULE = 160 };

typedef struct runner {
    ct_judge *judge;
    uint64_t spent;
    size_t unpassed; /* rules that gave anything but `true`, or came near a limit of cost */
    bool has_stopped;
    bool has_forgiven_message; /* `spent` has the cost of one for a rule that is forgiven */
    size_t found, refusals;    /* the judge's counts before the first rule */
} runner;

/* A value with its rules. */
typedef struct subject {
    const ct_structural *schema;
    const ct_node *value, *old;
    bool is_unchanged;
    bool shows_only_names; /* it is metadata, whose other fields CEL does not see */
} subject;

/* The count differs a little from the server's, which itself varies with the order in which a map's
 * entries come. So a cost near a limit decides nothing. */
static uint64_t surely_above(uint64_t limit) {
    return limit + limit / 10;
}

static uint64_t surely_below(uint64_t limit) {
    return limit - limit / 10;
}

static ct_cel_run new_run(const runner *r, bool is_message) {
    return (ct_cel_run){&r->judge->matcher,
                        MOST_BYTES,
                        .cost_limit = surely_above(MOST_RULE_COST),
                        .is_message = is_message,
                        .quotable = r->judge->validator->quotable,
                        .kubernetes = r->judge->validator->kubernetes};
}

/* A text in the result is moved to `*text`, and all else that the run has made is freed. */
static inline void evaluate(runner *r, const subject *s, const ct_cel_plan *plan, bool has_optional,
                            ct_cel_run *run, ct_cel_value *result, ct_buf *text) {
    ct_arena before = *r->judge->arena;
    ct_cel_value self = ct_cel_value_of(run, s->value, s->schema);
    ct_cel_value old =
        s->old ? ct_cel_value_of(run, s->old, s->schema) : ct_cel_error("there is no `oldSelf`");
    if (has_optional)
        old = s->old ? ct_cel_some(run, old) : ct_cel_none();
    ct_cel_evaluate(run, plan, &self, &old, result);
    if (result->kind == CT_CEL_STRING || ct_cel_has_failed(*result)) {
        ct_buf_add(text, result->text);
        result->text = ct_buf_str(text);
    }
    ct_arena_rewind(r->judge->arena, &before);
}

/* What `messageExpression` gives, unless the server would not use that, or it may tell a secret. */
static ct_str message_of(runner *r, const subject *s, const ct_validation_rule *rule,
                         uint64_t *cost) {
    if (!rule->message_plan)
        return rule->message;
    ct_cel_run run = new_run(r, true);
    ct_buf text = {0};
    ct_cel_value result;
    evaluate(r, s, rule->message_plan, false, &run, &result, &text);
    bool is_string = result.kind == CT_CEL_STRING;
    *cost = run.cost;
    ct_str message = ct_str_trim(ct_buf_finish(&text, r->judge->arena));
    bool is_usable =
        is_string && message.len && message.len <= MOST_MESSAGE_BYTES && !ct_str_has(message, "\n");
    return is_usable && !run.has_read_secret ? message : rule->message;
}

/* Where the rule's `fieldPath` leads. */
static const ct_node *place_of(ct_judge *judge, const ct_node *node, ct_str path) {
    for (ct_str name; path.len && ct_field_path_take(judge->arena, &path, true, &name);) {
        const ct_node *field = ct_node_get(node, name);
        node = field ? field : ct_absent_field(judge, node, name);
    }
    return node;
}

const char *ct_rule_cause(ct_arena *arena, ct_str rule) {
    return ct_arena_printf(arena, "rule:%s", ct_str_excerpt(arena, rule, MOST_OF_RULE));
}

static const char *cause_of(const ct_judge *judge, const ct_validation_rule *rule) {
    return ct_rule_cause(judge->arena,
                         ct_str_of(ct_judge_excerpt(judge, rule->text, 2 * (size_t)MOST_OF_RULE)));
}

static void refuse(runner *r, const subject *s, const ct_validation_rule *rule) {
    ct_judge *judge = r->judge;
    if (!ct_judge_listens(judge))
        return;
    uint64_t cost = 0;
    ct_str message = message_of(r, s, rule, &cost);
    r->spent += cost;
    const ct_node *node = place_of(judge, s->value, rule->field_path);
    ct_objection *objection =
        message.len ? ct_refuse(judge, node, cause_of(judge, rule), "breaks a rule: %s",
                                ct_judge_excerpt(judge, message, MOST_SHOWN))
                    : ct_refuse(judge, node, cause_of(judge, rule), "breaks the rule `%s`",
                                ct_judge_excerpt(judge, rule->text, MOST_OF_RULE));
    objection->violation.rule = rule->text;
}

static void refuse_for_error(ct_judge *judge, const subject *s, const ct_validation_rule *rule,
                             ct_str error) {
    ct_objection *objection = ct_refuse(judge, s->value, cause_of(judge, rule),
                                        "makes the rule `%s` fail with an error: %s",
                                        ct_judge_excerpt(judge, rule->text, MOST_OF_RULE),
                                        ct_str_excerpt(judge->arena, error, MOST_OF_RULE));
    objection->violation.rule = rule->text;
    if (!ct_str_take(&error, CT_CEL_NO_SUCH_KEY))
        return;
    ct_str key = ct_str_copy(judge->arena, error);
    ct_str field = ct_cel_unescape(judge->arena, key);
    objection->violation.missing = field.len ? field : key;
}

/* Gives whether the cost is surely within both limits. */
static bool charge(runner *r, uint64_t cost) {
    r->spent += cost;
    return cost < surely_below(MOST_RULE_COST) && r->spent < surely_below(MOST_OBJECT_COST);
}

/* If the message of a forgiven rule exceeds a limit, the server forgives that too, and runs no more
 * rules. It takes fields in a random order, so it may not have come to any of those that failed. */
static void doubt_all_rules(runner *r, const subject *s) {
    ct_judge *judge = r->judge;
    size_t kept = r->found;
    for (size_t i = kept; i < judge->found.len; i++)
        if (judge->found.at[i].kind == CT_OBJECTION_UNCHECKED)
            judge->found.at[kept++] = judge->found.at[i];
    judge->found.len = kept;
    judge->refusals = r->refusals;
    r->has_stopped = true;
    ct_doubt_value(judge, s->value,
                   "brings the rules and their messages to the server's limit of cost, where it "
                   "may stop with an error or without one");
}

/* The server works out the message even of a rule that it forgives. */
static void forgive(runner *r, const subject *s, const ct_validation_rule *rule) {
    uint64_t cost = 0;
    message_of(r, s, rule, &cost);
    r->has_forgiven_message |= cost > 0;
    if (cost && !charge(r, cost))
        doubt_all_rules(r, s);
}

/* Gives whether the rule's result still counts. */
static bool check_cost(runner *r, const subject *s, const ct_validation_rule *rule, uint64_t cost) {
    ct_judge *judge = r->judge;
    if (charge(r, cost))
        return true;
    if (r->has_forgiven_message && r->spent >= surely_below(MOST_OBJECT_COST)) {
        doubt_all_rules(r, s);
        return false;
    }
    r->has_stopped =
        cost > surely_above(MOST_RULE_COST) || r->spent > surely_above(MOST_OBJECT_COST);
    if (!r->has_stopped)
        ct_doubt_value(
            judge, s->value,
            "brings the rules so near to the server's limit of cost that they may exceed it");
    else if (cost > surely_above(MOST_RULE_COST))
        ct_refuse(judge, s->value, "cost", "makes the rule `%s` exceed the server's limit of cost",
                  ct_judge_excerpt(judge, rule->text, MOST_OF_RULE));
    else
        ct_refuse(judge, s->value, "cost",
                  "makes the rules together exceed the server's limit of cost for one object");
    return !r->has_stopped;
}

static void check_rule(runner *r, const subject *s, const ct_validation_rule *rule) {
    ct_judge *judge = r->judge;
    if (rule->uses_old_self && !s->old && !rule->has_optional_old_self)
        return;
    ct_cel_run run = new_run(r, false);
    ct_buf text = {0};
    ct_cel_value result;
    if (rule->plan)
        evaluate(r, s, rule->plan, rule->has_optional_old_self, &run, &result, &text);
    else
        result = ct_cel_unsure(
            "crdtrim cannot compile it; `crdtrim check` says whether the CRD is at fault");
    r->unpassed += !ct_cel_is(result, true) || run.cost >= surely_below(MOST_RULE_COST);
    bool is_broken = s->value->mark & CT_MARK_BROKEN;
    if (is_broken ? ct_cel_is(result, false) && run.cost <= run.cost_limit
                  : check_cost(r, s, rule, run.cost)) {
        if (result.kind == CT_CEL_UNSURE && !judge->is_unsure)
            ct_doubt_value(judge, s->value, "has the rule `%s`, which was not run to its end: %.*s",
                           ct_judge_excerpt(judge, rule->text, MOST_OF_RULE), CT_FMT(result.text));
        else if (result.kind == CT_CEL_ERROR && ct_judge_listens(judge))
            refuse_for_error(judge, s, rule, result.text);
        else if (!ct_cel_has_failed(result) && !ct_cel_is(result, true))
            (rule->uses_old_self || !s->is_unchanged ? refuse : forgive)(r, s, rule);
    }
    ct_buf_free(&text);
}

static void run_rules(runner *r, const subject *s) {
    for (const ct_validation_rule *rule = s->schema->rules; rule && !r->has_stopped;
         rule = rule->next) {
        r->has_stopped = r->judge->matcher.steps_left < 0;
        if (r->has_stopped)
            ct_doubt_value(r->judge, s->value,
                           "was not reached in the time that crdtrim gives to one object");
        else
            check_rule(r, s, rule);
    }
}

static void run_rules_unless_passed(runner *r, const subject *s) {
    const ct_validator *validator = r->judge->validator;
    int64_t *steps_left = &r->judge->matcher.steps_left;
    ct_passed_key key;
    /* To look a value up takes as long as to run one rule. */
    if (!validator->passed || !s->schema->rules->next || s->old || s->shows_only_names ||
        s->value->mark & CT_MARK_BROKEN ||
        !ct_passed_key_make(&key, validator->kubernetes, s->schema, s->value)) {
        run_rules(r, s);
        return;
    }
    const ct_rules_effort *known = ct_passed_find(validator->passed, &key);
    if (known && known->steps < *steps_left &&
        r->spent + known->cost < surely_below(MOST_OBJECT_COST)) {
        r->spent += known->cost;
        *steps_left -= known->steps;
        return;
    }
    runner before = *r;
    int64_t steps_before = *steps_left;
    run_rules(r, s);
    if (r->unpassed == before.unpassed && !r->has_stopped && *steps_left >= 0)
        ct_passed_add(validator->passed, &key,
                      (ct_rules_effort){r->spent - before.spent, steps_before - *steps_left});
}

/* Runs the rules of the value, and of all within it. */
static void walk(runner *r, subject s) {
    if (!s.schema || !s.schema->has_rules || s.value->type == CT_NULL ||
        ct_node_is_dynamic(s.value))
        return;
    s.old = ct_node_type(s.old) == CT_NULL ? NULL : s.old;
    s.is_unchanged |= (s.value->mark & CT_MARK_UNCHANGED) != 0;
    if (s.schema->rules)
        run_rules_unless_passed(r, &s);
    ct_pairing pairing = ct_pairing_new(r->judge->arena, s.schema, s.old);
    for (size_t i = 0; i < ct_node_count(s.value) && !r->has_stopped; i++) {
        const ct_node *kid = s.value->kids[i];
        ct_str key = ct_node_key(kid);
        const ct_structural *schema = ct_schema_of_child(s.schema, kid);
        if (!schema || !schema->has_rules ||
            (s.shows_only_names && !ct_str_among(key, CT_WORDS("name", "generateName"))))
            continue;
        walk(r,
             (subject){schema, kid, s.old ? ct_pairing_find(&pairing, kid) : NULL, s.is_unchanged,
                       s.schema->is_resource && !s.schema->declares_meta &&
                           ct_str_is(key, "metadata")});
    }
}

void ct_check_rules(ct_judge *judge, const ct_structural *schema, const ct_node *value,
                    const ct_node *old) {
    runner r = {judge, .found = judge->found.len, .refusals = judge->refusals};
    walk(&r, (subject){.schema = schema, .value = value, .old = old});
}
