#include "engine/advice/remedies.h"

#include "engine/fit/crd_fit.h"

/* Each price takes a copy of the CRD, so of a rule that reports on every field only the first
 * findings get one of their own. */
enum { MOST_PRICED = 100 };

ct_remedy *ct_fit_remedy(const ct_finding *finding) {
    for (size_t i = 0; i < finding->remedies.len; i++)
        if (!finding->remedies.at[i].sentence && finding->remedies.at[i].offer.has_goal)
            return &finding->remedies.at[i];
    return NULL;
}

/* A command that would fail, or change nothing, is no remedy. Gives whether the commands stay. */
static bool withdraw_unless_working(ct_doc *doc, ct_finding *finding, const ct_price *price) {
    ct_arena *keep = doc->linter.keep;
    if (price->refusal)
        ct_finding_detail(keep, finding, "its edit would be refused: %s", price->refusal);
    if (!price->changes)
        ct_finding_withdraw_commands(finding);
    return price->changes;
}

static void set_price(ct_doc *doc, ct_finding *finding, ct_price price) {
    if (withdraw_unless_working(doc, finding, &price) && price.saves.etcd_bytes >= 0)
        finding->saves = CT_COPY(doc->linter.keep, price.saves);
}

/* `strip` and `fit` may each keep other documentation, so what the one flagged must go first. */
static void protect_only(ct_doc *doc, const ct_crd *crd, const ct_keep *keep) {
    CT_EACH_SCHEMA_OF_CRD(schema, crd) {
        for (int i = 0; i < CT_DOC_KEYWORDS; i++)
            if (schema->docs[i])
                ct_node_mutable(schema->docs[i])->flags &= ~CT_NODE_KEPT;
    }
    const ct_node *at = NULL;
    const char *complaint = ct_docs_protect(crd, keep, &at);
    if (complaint)
        ct_linter_abort(&doc->linter, at, complaint);
}

/* A limit that the CRD misses whatever documentation goes, as far as a subtraction tells. It does
 * not for etcd if schemas may be stored as one, or for branches of a template. */
static ct_overrun overrun_without_docs(const ct_crd *crd, const ct_goal *goal) {
    const ct_cost *cost = crd->cost;
    ct_cost least = {.apply_bytes = cost->apply_bytes - cost->doc_bytes,
                     .request_bytes = cost->request_bytes - cost->doc_bytes};
    if (!crd->shared_schema && !ct_crd_schemas_may_be_equal(crd))
        least.etcd_bytes = cost->etcd_bytes - cost->doc_bytes;
    return crd->document->is_template ? (ct_overrun){0} : ct_goal_overrun(goal, &least);
}

bool ct_remedies_try_fit(const ct_advisor *advisor, ct_doc *doc, const ct_crd *crd, ct_offer *offer,
                         ct_price *price) {
    const ct_settings *settings = doc->input->settings;
    ct_goal goal = ct_advisor_goal(advisor, settings, *offer);
    ct_fitting fitting = {.options = &advisor->fit};
    bool keeps_differ = settings->config->strip.len || settings->config->fit.len;
    if (keeps_differ)
        protect_only(doc, crd, &advisor->fit.keep);
    ct_arena before = *doc->tree->arena;
    ct_fit fit = {.overrun = overrun_without_docs(crd, &goal)};
    if (!fit.overrun.name)
        fit = ct_fit_search(doc->tree, crd, ct_fit_choices_of(doc, crd, &fitting), &goal);
    /* What the `used-by` of the configuration's `fit` protects is not at hand. */
    if (fit.overrun.name && !advisor->fit.used_by.len) {
        offer->loosens = true;
        fitting.allowed = CT_ALLOW_LOOSEN;
        fit = ct_fit_search(doc->tree, crd, ct_fit_choices_of(doc, crd, &fitting), &goal);
    }
    if (!fit.overrun.name)
        *price = ct_doc_price(doc, crd, fit.edits);
    ct_arena_rewind(doc->tree->arena, &before);
    if (keeps_differ)
        protect_only(doc, crd, &doc->pass->options->keep);
    return !fit.overrun.name;
}

/* The offers for one CRD. */
typedef struct pricing {
    const ct_advisor *advisor;
    ct_doc *doc;
    const ct_crd *crd;
    const ct_outcomes *of_copy; /* which had the same offers; or NULL */
    ct_outcomes outcomes;       /* so far */
} pricing;

/* Tries `fit` for the offer or, if that is NULL, the edits. */
static ct_outcome try_next(pricing *p, ct_offer *offer, ct_edits edits) {
    ct_outcome outcome = {0};
    if (p->of_copy && p->outcomes.len < p->of_copy->len) {
        outcome = p->of_copy->at[p->outcomes.len];
        p->doc->trial_rewrites = outcome.trial_rewrites;
    } else if (offer) {
        outcome.fits = ct_remedies_try_fit(p->advisor, p->doc, p->crd, offer, &outcome.price);
        outcome.loosens = offer->loosens;
    } else {
        outcome.price = ct_doc_price(p->doc, p->crd, edits);
    }
    outcome.trial_rewrites = p->doc->trial_rewrites;
    CT_PUSH(p->doc->tree->arena, p->outcomes, outcome);
    return outcome;
}

static void price_fit(pricing *p, ct_finding *finding) {
    ct_doc *doc = p->doc;
    ct_remedy *remedy = ct_fit_remedy(finding);
    ct_outcome outcome = try_next(p, &remedy->offer, (ct_edits){0});
    remedy->offer.loosens = outcome.loosens;
    if (outcome.fits) {
        set_price(doc, finding, outcome.price);
        return;
    }
    CT_PUSH(
        doc->linter.keep, finding->details,
        remedy->offer.loosens
            ? "even loosening leaves too little room; `crdtrim size --by field` shows what is large"
            : "removing documentation leaves too little room; `crdtrim size --by field` shows what else is large");
    CT_FILTER(finding->remedies, i, &finding->remedies.at[i] != remedy);
}

static bool offers_whole_rule(const ct_finding *finding) {
    for (size_t i = 0; i < finding->remedies.len; i++) {
        const ct_invocation *asked = &finding->remedies.at[i].offer.asked;
        if (ct_arg(asked, CT_FLAG_FIX) || ct_arg(asked, CT_FLAG_STUB_UNSERVED))
            return true;
    }
    return false;
}

/* Some findings stand or fall with all of their rule's edits: those whose command makes them all,
 * and those that get no price of their own. */
static void check_whole_rule(pricing *p, const ct_proposals *proposals, ct_edits all) {
    bool is_priced = false;
    ct_price price = {0};
    for (size_t i = 0; i < proposals->by_finding.len; i++) {
        const ct_finding_edits *own = &proposals->by_finding.at[i];
        bool depends =
            i >= MOST_PRICED || (own->edits.len < all.len && offers_whole_rule(own->finding));
        if (own->finding->rule != all.at[0].origin || !depends)
            continue;
        if (!is_priced)
            price = try_next(p, NULL, all).price;
        is_priced = true;
        withdraw_unless_working(p->doc, own->finding, &price);
    }
}

/* Other offers are priced in little more time than it takes to recognise a copy. */
static bool are_slow_to_price(const ct_proposals *proposals) {
    for (size_t i = 0; i < proposals->by_finding.len; i++) {
        const ct_finding_edits *own = &proposals->by_finding.at[i];
        if (ct_fit_remedy(own->finding) || (own->edits.len && own->edits.at[0].schema))
            return true;
    }
    return false;
}

void ct_remedies_price(const ct_advisor *advisor, ct_known_prices *known, ct_doc *doc,
                       const ct_crd *crd, const ct_proposals *proposals) {
    if (!proposals->by_finding.len || doc->linter.fatal)
        return;
    uint64_t key = are_slow_to_price(proposals) ? ct_known_prices_key(doc, crd, proposals) : 0;
    pricing p = {advisor, doc, crd, .of_copy = key ? ct_known_prices_get(known, key) : NULL};
    for (size_t i = 0; i < proposals->by_finding.len && i < MOST_PRICED; i++) {
        const ct_finding_edits *own = &proposals->by_finding.at[i];
        if (ct_fit_remedy(own->finding))
            price_fit(&p, own->finding);
        else if (own->edits.len)
            set_price(doc, own->finding, try_next(&p, NULL, own->edits).price);
    }
    for (size_t i = 0; i < proposals->by_rule.len; i++)
        check_whole_rule(&p, proposals, proposals->by_rule.at[i]);
    if (key && !p.of_copy && !doc->linter.fatal)
        ct_known_prices_put(known, key, p.outcomes);
}

ct_target ct_input_target(ct_arena *arena, const ct_input *input) {
    ct_target target = {.settings = input->settings, .rendered = input->roles.is_template};
    if (input->roles.built_by)
        target.builder = input->roles.built_by->command;
    if (input->route.operand) {
        CT_PUSH(arena, target.paths, input->route.operand);
        target.output = ct_input_needs_output(input);
    }
    return target;
}

void ct_remedies_aim(const ct_advisor *advisor, ct_arena *arena, ct_finding *finding,
                     const ct_target *target) {
    for (size_t i = 0; i < finding->remedies.len; i++) {
        ct_remedy *remedy = &finding->remedies.at[i];
        if (!remedy->sentence)
            *remedy = ct_advisor_remedy(advisor, arena, remedy->offer, target);
    }
}
