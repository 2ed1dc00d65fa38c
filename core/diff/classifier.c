#include "diff/classifier.h"

#include "base/units.h"
#include "compare/live.h"
#include "compare/values.h"
#include "manifest/emit.h"
#include "manifest/words.h"
#include "schema/keyword.h"
#include "schema/kube_type.h"

#include <stdlib.h>

static bool is_items(const ct_schema_pair *at) {
    return !at->is_property && ct_keyword_find(at->before ? at->before : at->after) == CT_KW_ITEMS;
}

static const char *part_of(ct_arena *arena, const ct_schema_pair *at) {
    if (at->is_property || !at->parent)
        return "";
    return ct_arena_printf(arena, "each %s of %s", is_items(at) ? "item" : "value",
                           part_of(arena, at->parent));
}

static const ct_node *default_of(const ct_schema_pair *at, bool after) {
    const ct_node *around = at->parent ? default_of(at->parent, after) : NULL;
    const ct_node *part =
        at->is_property ? ct_node_get(around, ct_pair_key(at)) : ct_node_at(around, 0);
    return part ? part : CT_EFFECTIVE(after ? at->after : at->before, "default");
}

static void add_steps(ct_arena *arena, ct_steps *steps, const ct_schema_pair *at) {
    if (!at->parent)
        return;
    add_steps(arena, steps, at->parent);
    ct_link element = is_items(at) ? CT_LINK_ITEMS : CT_LINK_ADDITIONAL;
    CT_PUSH(arena, *steps,
            (ct_step){at->is_property ? CT_LINK_PROPERTY : element,
                      ct_str_copy(arena, ct_pair_key(at)),
                      default_of(at, false) || default_of(at, true)});
}

ct_answer ct_classifier_is_stored(const ct_classifier *c, const ct_node *old_version) {
    ct_str name = ct_node_text(CT_GET(old_version, "name"));
    const ct_node *old = c->site->old_tree->root;
    const ct_node *listed = CT_GET(CT_GET(old, "status"), "storedVersions");
    if (ct_node_is_true(CT_GET(old_version, "storage")) || ct_node_has_item(listed, name))
        return CT_YES;
    for (size_t i = 0; c->stored && i < c->stored->len; i++)
        if (ct_str_is(name, c->stored->at[i]))
            return CT_YES;
    return c->stored || (ct_crd_is_live(old) && ct_node_count(listed)) ? CT_NO : CT_UNSURE;
}

/* No request reaches a version unless both sides serve it, but objects that are stored in it are
 * still pruned and defaulted by its schema. And server-side apply still uses it to read the
 * managedFields that name it, of which status.storedVersions says nothing. */
static void weigh_version(const ct_classifier *c, ct_change *change, ct_effect effect) {
    const ct_node *old = c->site->old_version;
    const ct_node *now = c->site->new_version;
    if (!old || !now || effect == CT_ON_INSTALL)
        return;
    ct_answer holds_data = CT_NO;
    if (effect >= CT_ON_DATA)
        holds_data =
            ct_node_is_true(CT_GET(now, "storage")) ? CT_YES : ct_classifier_is_stored(c, old);
    change->hurts_all_versions = holds_data == CT_YES;
    if (ct_node_is_true(CT_GET(old, "served")) && ct_node_is_true(CT_GET(now, "served")))
        return;
    change->hurts_all_versions = holds_data != CT_NO || effect == CT_ON_MERGES;
    if (holds_data == CT_YES)
        return;
    const char *doubt = effect == CT_ON_MERGES ? ", but objects' managedFields may name it"
                                               : ", but objects may be stored in it";
    change->class_ = change->hurts_all_versions ? CT_CHANGE_RISKY : CT_CHANGE_COMPATIBLE;
    change->what = ct_arena_printf(c->keep, "%s (the version is not served%s)", change->what,
                                   change->hurts_all_versions ? doubt : "");
}

static const char *kube_type_around(const ct_schema_pair *at) {
    const ct_schema_pair *owner = at->parent;
    if (!owner || !owner->parent)
        return NULL;
    const char *outer = kube_type_around(owner);
    const ct_kube_type *type =
        outer || !at->is_property ? NULL : ct_kube_type_of(CT_KEYWORD(owner->before, PROPERTIES));
    return type && ct_kube_type_has(type, ct_pair_key(at)) ? type->name : outer;
}

/* `what` is in `c->keep`. */
static ct_change *add_change(ct_classifier *c, const ct_schema_pair *at, ct_change_class class_,
                             ct_change_kind kind, ct_effect effect, const char *what) {
    ct_change *change = CT_COPY(c->keep, (ct_change){.class_ = class_,
                                                     .kind = kind,
                                                     .crd = c->crd,
                                                     .version = c->version,
                                                     .what = what,
                                                     .place = c->place});
    if (at) {
        const char *path = ct_schema_pair_path(c->keep, at);
        change->field = *path ? path : ".";
        change->part = part_of(c->keep, at);
    }
    if (class_ >= CT_CHANGE_RISKY && c->site)
        weigh_version(c, change, effect);
    if (class_ >= CT_CHANGE_COMPATIBLE && at)
        add_steps(c->keep, &change->path, at);
    /* kubectl writes through the preferred version, and a check of the root sees any update. */
    change->hurts_all_versions |=
        at && !at->parent && change->class_ >= CT_CHANGE_RISKY && ct_change_kind_only_refuses(kind);
    change->in_status = change->path.len && ct_str_is(change->path.at->name, "status");
    change->kube_type = at && change->path.len ? kube_type_around(at) : NULL;
    if (at && c->site && c->site->now && !c->site->is_property)
        change->cause = ct_keyword_names[ct_keyword_find(c->site->now)];
    CT_PUSH(c->keep, *c->changes, change);
    return change;
}

ct_change *ct_change_add_at(ct_classifier *c, const ct_schema_pair *at, ct_change_class class_,
                            ct_change_kind kind, const char *format, ...) {
    CT_FORMAT_TEXT(c->keep, format);
    return add_change(c, at, class_, kind, ct_change_kind_effect(kind), text);
}

ct_change *ct_change_add_on_data(ct_classifier *c, const ct_schema_pair *at, ct_change_class class_,
                                 ct_change_kind kind, const char *what) {
    return add_change(c, at, class_, kind, CT_ON_DATA, ct_arena_strdup(c->keep, what));
}

void ct_change_move(const ct_classifier *c, ct_change *change, const ct_node *node) {
    change->place = ct_placed_at(c->site->new_tree, node);
}

static const ct_loosened *loosened_of(ct_classifier *c) {
    const ct_schema_pair *root = c->site->schema;
    while (root->parent)
        root = root->parent;
    if (root != c->loosened_root)
        c->loosened =
            ct_loosened_between(c->scratch, root->before, root->after, c->site->new_version);
    c->loosened_root = root;
    return &c->loosened;
}

bool ct_classifier_only_loosens(ct_classifier *c, const ct_node *entry) {
    return ct_loosened_explains(loosened_of(c), entry);
}

const ct_harm *ct_classifier_harm(ct_classifier *c, const ct_node *entry) {
    return ct_loosened_harm(loosened_of(c), entry);
}

ct_observers ct_classifier_observers(ct_classifier *c, const ct_schema_pair *at) {
    if (at->parent) {
        ct_observers outer = ct_classifier_observers(c, at->parent);
        return ct_observers_within(&outer, at);
    }
    if (c->of_root.at != at)
        c->of_root = ct_observers_of_root(c->scratch, at, c->site->new_version);
    return c->of_root;
}

bool ct_pair_preserves_unknown(const ct_schema_pair *at, bool after) {
    const ct_node *schema = after ? at->after : at->before;
    return CT_IS_SET(schema, PRESERVE) ||
           (at->parent && is_items(at) && ct_pair_preserves_unknown(at->parent, after));
}

/* To the server, 1 and 1.0 are one number. */
static ct_str identity_of(ct_arena *arena, const ct_node *node) {
    const char *text = ct_arena_copy(arena, ct_node_text(node));
    if (node->type == CT_NUMBER)
        return ct_str_of(strpbrk(text, ".eE") ? ct_arena_printf(arena, "%.17g", strtod(text, NULL))
                                              : text);
    if (node->type < CT_SEQ)
        return ct_json_text(arena, node);
    return ct_str_printf(arena, "#%llx", (unsigned long long)ct_node_hash(node));
}

ct_nodes ct_items_not_in(ct_arena *arena, const ct_node *list, const ct_node *other) {
    ct_table known = {0};
    const ct_node *item = NULL;
    CT_EACH(item, other) {
        ct_table_add(&known, arena, identity_of(arena, item));
    }
    ct_nodes lone = {0};
    CT_EACH(item, list) {
        if (ct_table_add(&known, arena, identity_of(arena, item)))
            CT_PUSH(arena, lone, item);
    }
    return lone;
}

/* An empty string would not show without its quotes. */
static ct_str text_of(ct_arena *arena, const ct_node *value) {
    return ct_node_string(value).len ? ct_node_string(value) : ct_json_text(arena, value);
}

bool ct_classifier_may_quote(const ct_classifier *c, const ct_node *value) {
    const ct_node *root = value;
    while (root->parent)
        root = root->parent;
    return ct_words_spell(root == c->site->old_tree->root ? c->quotable_old : c->quotable_new,
                          value);
}

const char *ct_show_value(const ct_classifier *c, const ct_node *value, const ct_node *other) {
    ct_arena *arena = c->scratch;
    if (!ct_classifier_may_quote(c, value))
        return "a value that Helm fills in";
    if (other && other->type != value->type)
        return ct_arena_printf(arena, "`%s`",
                               ct_excerpt(arena, ct_json_text(arena, value), CT_STR("")));
    ct_str beside = other ? text_of(arena, other) : CT_STR("");
    return ct_arena_printf(arena, "`%s`", ct_excerpt(arena, text_of(arena, value), beside));
}

const char *ct_show_values(const ct_classifier *c, ct_nodes values) {
    ct_arena *arena = c->scratch;
    enum { SHOWN = 4 };
    ct_buf out = {0};
    for (size_t i = 0; i < values.len && i < SHOWN; i++)
        ct_buf_printf(&out, "%s%s", i ? ", " : "", ct_show_value(c, values.at[i], NULL));
    if (values.len > SHOWN)
        ct_buf_printf(&out, " and %s more", ct_show_number(arena, (int64_t)values.len - SHOWN));
    return ct_buf_finish(&out, arena).ptr;
}

const char *ct_describe_entries(const ct_classifier *c, ct_entries e) {
    ct_arena *arena = c->scratch;
    ct_str key = ct_entries_key(e);
    if (!e.old)
        return ct_arena_printf(arena, "has a new `%.*s`: %s", CT_FMT(key),
                               ct_show_value(c, e.now, NULL));
    if (!e.now)
        return ct_arena_printf(arena, "has lost its `%.*s`: %s", CT_FMT(key),
                               ct_show_value(c, e.old, NULL));
    if (!ct_classifier_may_quote(c, e.old) && !ct_classifier_may_quote(c, e.now))
        return ct_arena_printf(arena, "changes its `%.*s`, which Helm fills in", CT_FMT(key));
    return ct_arena_printf(arena, "changes its `%.*s` from %s to %s", CT_FMT(key),
                           ct_show_value(c, e.old, e.now), ct_show_value(c, e.now, e.old));
}
