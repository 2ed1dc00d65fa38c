#include "diff/conversion_changes.h"

#include "crd/conversion.h"
#include "loosen/version_losses.h"

typedef struct item_loss {
    ct_change *change; /* as it is reported if the loss is new, but for its `crd` */
    ct_loss_cause cause;
    const char *lacker;
    bool is_whole;
} item_loss;

/* A field that two versions declare with different types or defaults. */
typedef struct item_clash {
    ct_change *change;
    ct_change_kind of; /* CT_KIND_TYPE or CT_KIND_DEFAULT */
    const char *other; /* version */
} item_clash;

typedef struct ct_item_conversion {
    ct_webhook webhook;
    CT_VEC(item_loss) losses;
    CT_VEC(item_clash) clashes;
    ct_place placeholder;       /* of a caBundle that holds no certificate; or it has no file */
    ct_saved_conversion as_old; /* what holds for an update of this CRD */
    const ct_saved_conversion *saved; /* from --saved, or NULL */
} ct_item_conversion;

typedef struct gathering {
    ct_linter *linter;
    ct_item_conversion *conversion;
} gathering;

static const char *effect_of(ct_arena *arena, const ct_version_loss *loss) {
    ct_str lacker = loss->lacker->name;
    ct_str holder = loss->holder->name;
    if (loss->cause == CT_LOST_DEFAULT)
        return ct_arena_printf(
            arena,
            "has a default in %.*s and is missing from %.*s, so server-side apply in %.*s fails on objects that were written in %.*s",
            CT_FMT(holder), CT_FMT(lacker), CT_FMT(holder), CT_FMT(lacker));
    const char *lacks = loss->is_whole ? "is missing from" : "takes keys that are missing from";
    const char *pronoun = loss->is_whole ? "it" : "them";
    if (loss->cause == CT_LOST_IN_STORAGE)
        return ct_arena_printf(arena, "%s the storage version %.*s, so each write drops %s", lacks,
                               CT_FMT(lacker), pronoun);
    return ct_arena_printf(arena,
                           "%s the preferred version %.*s, so an update by kubectl erases %s",
                           lacks, CT_FMT(lacker), pronoun);
}

static void keep_loss(void *context, const ct_version_loss *loss, const ct_schema_pair *at) {
    gathering *g = context;
    ct_arena *keep = g->linter->keep;
    /* A default hurts the objects that were written without the field. */
    bool of_default = loss->cause == CT_LOST_DEFAULT;
    ct_classifier c = {.keep = keep,
                       .changes = &(ct_changes){0},
                       .version =
                           ct_arena_copy(keep, (of_default ? loss->lacker : loss->holder)->name),
                       .place = ct_linter_place(g->linter, loss->node)};
    ct_change *change = ct_change_add_at(&c, at, CT_CHANGE_BREAKING, CT_KIND_LOSSY, "%s",
                                         effect_of(g->linter->scratch, loss));
    change->victims = of_default ? CT_OMITTERS : CT_HOLDERS;
    change->advice = "declare the same fields in both versions, or add a conversion webhook";
    change->conversion.fate = of_default ? CT_FATE_UNKNOWN : CT_FATE_ALTERED;
    change->conversion.reason =
        of_default
            ? "is refused by a server-side apply in the version that has the default"
            : ct_arena_printf(keep, "loses `%s` when it is written in a version that lacks it",
                              change->field);
    CT_PUSH(
        keep, g->conversion->losses,
        (item_loss){change, loss->cause, ct_arena_copy(keep, loss->lacker->name), loss->is_whole});
}

static void keep_clash(void *context, const ct_version_clash *clash, const ct_schema_pair *at) {
    gathering *g = context;
    ct_arena *keep = g->linter->keep;
    const char *other = ct_arena_copy(keep, clash->other->name);
    ct_classifier c = {.keep = keep,
                       .changes = &(ct_changes){0},
                       .version = ct_arena_copy(keep, clash->version->name),
                       .place = ct_linter_place(g->linter, at->before)};
    bool has_both_defaults = !clash->is_of_type && CT_KEYWORD(at->after, DEFAULT);
    bool reaches_all = clash->gets_all && !has_both_defaults;
    ct_change *change =
        ct_change_add_at(&c, at, reaches_all ? CT_CHANGE_BREAKING : CT_CHANGE_RISKY, CT_KIND_LOSSY,
                         "has %s %s, and no webhook converts between the two",
                         clash->is_of_type   ? "another type than in"
                         : has_both_defaults ? "another default than in"
                                             : "a default that it lacks in",
                         other);
    change->hurts_all_versions = reaches_all;
    change->victims = clash->is_of_type ? CT_HOLDERS : CT_OMITTERS;
    change->advice =
        "give the field one type and one default in both versions, or add a conversion webhook";
    change->conversion.fate = clash->is_of_type ? CT_FATE_UNKNOWN : CT_FATE_ALTERED;
    change->conversion.reason =
        clash->is_of_type
            ? ct_arena_printf(keep, "has `%s`, which may be of the wrong type in %s", change->field,
                              c.version)
            : ct_arena_printf(keep, "gets that default when it is written or stored in %s",
                              c.version);
    CT_PUSH(keep, g->conversion->clashes,
            (item_clash){change, clash->is_of_type ? CT_KIND_TYPE : CT_KIND_DEFAULT, other});
}

const ct_item_conversion *ct_item_conversion_of(ct_linter *linter, const ct_crd *crd) {
    ct_item_conversion *conversion = CT_NEW(linter->keep, ct_item_conversion);
    conversion->webhook = crd->webhook;
    conversion->saved = crd->saved_conversion;
    ct_saved_conversion_add(linter->keep, &conversion->as_old, crd->node);
    const ct_node *placeholder = ct_placeholder_bundle(crd->node);
    if (placeholder && crd->webhook == CT_WEBHOOK_WRITTEN && !crd->document->is_template)
        conversion->placeholder = ct_linter_place(linter, placeholder);
    if (crd->webhook == CT_WEBHOOK_NONE || crd->webhook == CT_WEBHOOK_UNKNOWN) {
        ct_each_version_loss(linter->scratch, crd, keep_loss, &(gathering){linter, conversion});
        ct_each_version_clash(crd, keep_clash, &(gathering){linter, conversion});
    }
    return conversion;
}

static bool covers(const ct_table *lost, ct_arena *arena, const char *version,
                   const item_loss *loss) {
    return ct_lost_fields_cover(lost, arena, ct_str_of(version), loss->change->field,
                                loss->is_whole);
}

/* Those of one side's losses whose cause is `cause` or worse. */
static ct_table lost_fields(ct_arena *arena, const ct_item_conversion *side, ct_loss_cause cause) {
    ct_table lost = {0};
    for (size_t i = 0; i < side->losses.len; i++) {
        const item_loss *loss = &side->losses.at[i];
        if (loss->cause <= cause)
            ct_lost_fields_add(&lost, arena, ct_str_of(loss->change->version), loss->change->field,
                               loss->is_whole);
    }
    return lost;
}

/* The fields that the pair's changes already show to be lost, or changed in type, for the objects
 * of all versions; or, without `for_all`, for those of one. */
static ct_table broken_fields(const ct_classifier *c, bool for_all) {
    ct_table broken = {0};
    for (size_t i = c->first; i < c->changes->len; i++) {
        const ct_change *change = c->changes->at[i];
        if (change->class_ == CT_CHANGE_BREAKING && change->field && change->version &&
            (change->hurts_all_versions || !for_all) &&
            (change->kind == CT_KIND_FIELD_REMOVED || change->kind == CT_KIND_TYPE ||
             change->kind == CT_KIND_UNKNOWN_FIELDS))
            ct_lost_fields_add(&broken, c->scratch, ct_str_of(change->version), change->field,
                               change->kind != CT_KIND_UNKNOWN_FIELDS);
    }
    return broken;
}

static ct_change *add_copy(ct_classifier *c, const ct_change *kept) {
    ct_change *change = CT_COPY(c->keep, *kept);
    change->crd = c->crd;
    CT_PUSH(c->keep, *c->changes, change);
    return change;
}

/* Whether a change of at most that class lets a version keep more at the field, or above it. */
static bool keeps_more(const ct_classifier *c, const char *version, const char *field,
                       ct_change_class at_most) {
    for (size_t i = c->first; i < c->changes->len; i++) {
        const ct_change *change = c->changes->at[i];
        if (change->class_ > at_most || !change->field ||
            strcmp(ct_or_empty(change->version), version) != 0 ||
            (change->kind != CT_KIND_FIELD_ADDED && change->kind != CT_KIND_UNKNOWN_FIELDS &&
             change->kind != CT_KIND_FIELD_REMOVED))
            continue;
        size_t len = strlen(change->field);
        if (strcmp(change->field, ".") == 0 ||
            (strncmp(field, change->field, len) == 0 && (!field[len] || field[len] == '.')))
            return true;
    }
    return false;
}

/* A value that objects have set to no effect so far begins to count. */
static void add_mended(ct_classifier *c, const ct_item_conversion *was,
                       const ct_item_conversion *is) {
    ct_table still_lost = lost_fields(c->scratch, is, CT_LOST_IN_STORAGE);
    for (size_t i = 0; was->webhook == CT_WEBHOOK_NONE && i < was->losses.len; i++) {
        const item_loss *loss = &was->losses.at[i];
        if (loss->cause != CT_LOST_IN_STORAGE ||
            covers(&still_lost, c->scratch, loss->change->version, loss) ||
            !keeps_more(c, loss->lacker, loss->change->field, CT_CHANGE_COMPATIBLE))
            continue;
        ct_change *change = add_copy(c, loss->change);
        change->class_ = CT_CHANGE_RISKY;
        change->what =
            ct_arena_printf(c->keep, "%s the storage version %s used to drop%s",
                            loss->is_whole ? "is now stored, where" : "now keeps keys that",
                            loss->lacker, loss->is_whole ? " it" : "");
        change->advice = NULL;
        change->place = c->place;
    }
}

static ct_str key_of(ct_arena *arena, const item_clash *clash) {
    return ct_str_printf(arena, "%d %s %s %s", clash->of, clash->change->field,
                         clash->change->version, clash->other);
}

static bool is_newly_served(const ct_classifier *c, const char *version) {
    for (size_t i = c->first; i < c->changes->len; i++) {
        const ct_change *change = c->changes->at[i];
        if ((change->kind == CT_KIND_VERSION_ADDED || change->kind == CT_KIND_SERVED) &&
            strcmp(ct_or_empty(change->version), version) == 0)
            return true;
    }
    return false;
}

static void add_clashes(ct_classifier *c, const ct_item_conversion *was,
                        const ct_item_conversion *is) {
    ct_table known = {0};
    for (size_t i = 0; is->clashes.len && i < was->clashes.len; i++)
        ct_table_add(&known, c->scratch, key_of(c->scratch, &was->clashes.at[i]));
    /* A change to the type or the default within one version is reported as that. */
    for (size_t i = c->first; is->clashes.len && i < c->changes->len; i++)
        if (c->changes->at[i]->field && c->changes->at[i]->class_ >= CT_CHANGE_RISKY)
            ct_table_add(&known, c->scratch,
                         ct_str_printf(c->scratch, "%d %s", c->changes->at[i]->kind,
                                       c->changes->at[i]->field));
    for (size_t i = 0; i < is->clashes.len; i++) {
        const item_clash *clash = &is->clashes.at[i];
        /* No object has been written in a new version yet. */
        if (!is_newly_served(c, clash->other) && !ct_table_get(&known, key_of(c->scratch, clash)) &&
            !ct_table_get(&known,
                          ct_str_printf(c->scratch, "%d %s", clash->of, clash->change->field)))
            add_copy(c, clash->change);
    }
}

void ct_classify_losses(ct_classifier *c, const ct_item *old, const ct_item *now) {
    const ct_item_conversion *was = old->crd.conversion;
    const ct_item_conversion *is = now->crd.conversion;
    if (is->webhook != CT_WEBHOOK_NONE || was->as_old.is_injected)
        return;
    add_mended(c, was, is);
    for (ct_loss_cause cause = CT_LOST_IN_STORAGE; is->losses.len && cause <= CT_LOST_DEFAULT;
         cause++) {
        ct_table known = lost_fields(c->scratch, was, cause);
        ct_table broken = broken_fields(c, cause != CT_LOST_DEFAULT);
        for (size_t i = 0; i < is->losses.len; i++) {
            const item_loss *loss = &is->losses.at[i];
            const ct_change *change = loss->change;
            if (loss->cause != cause || covers(&known, c->scratch, change->version, loss) ||
                covers(&broken, c->scratch, loss->lacker, loss))
                continue;
            /* The keys that a loosened version newly takes were dropped before, too. */
            if (loss->is_whole || !keeps_more(c, change->version, change->field, CT_CHANGE_RISKY))
                add_copy(c, change);
        }
    }
    add_clashes(c, was, is);
}

bool ct_classify_webhook_refusal(ct_classifier *c, const ct_item *old, const ct_item *now) {
    const ct_item_conversion *is = now->crd.conversion;
    const ct_saved_conversion *cluster = is->saved ? is->saved : &old->crd.conversion->as_old;
    ct_change *change = NULL;
    if (is->placeholder.file && cluster->guards_bundle) {
        change = CT_CHANGE_ADD(
            c, CT_CHANGE_BREAKING, CT_KIND_CONVERSION,
            "the conversion webhook's `caBundle` holds no certificate, so the server refuses the update");
        change->advice = "remove `caBundle`, and let whatever injects the certificate add it";
        change->place = is->placeholder;
    } else if (is->webhook == CT_WEBHOOK_NONE && cluster->bundle_owner) {
        change = CT_CHANGE_ADD(
            c, CT_CHANGE_BREAKING, CT_KIND_CONVERSION,
            "the conversion webhook is gone, but the manager `%s` owns its `caBundle`, so a server-side apply leaves that behind and is refused",
            cluster->bundle_owner);
        change->advice =
            "`crdtrim check --saved OLD NEW` prints the `kubectl patch` to run before the upgrade";
    }
    if (change)
        change->is_refusal = true;
    return change != NULL;
}
