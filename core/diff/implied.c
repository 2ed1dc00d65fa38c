#include "diff/implied.h"

#include "regexp/regexp.h"
#include "schema/keyword.h"
#include "schema/number.h"

/* Schemas of OLD, all of which a value has had to meet. */
typedef CT_VEC(const ct_node *) conjuncts;

/* The branches of a junctor that must all match, or NULL. */
static const ct_node *needed_branches(const ct_node *entry) {
    ct_keyword keyword = ct_keyword_find(entry);
    bool is_choice = keyword == CT_KW_ANY_OF || keyword == CT_KW_ONE_OF;
    return keyword == CT_KW_ALL_OF || (is_choice && ct_node_count(entry) == 1) ? entry : NULL;
}

static void add_conjunct(ct_arena *arena, conjuncts *all, const ct_node *schema) {
    if (ct_node_type(schema) != CT_MAP)
        return;
    CT_PUSH(arena, *all, schema);
    for (size_t i = 0; i < schema->len; i++)
        for (size_t k = 0; k < ct_node_count(needed_branches(schema->kids[i])); k++)
            add_conjunct(arena, all, schema->kids[i]->kids[k]);
}

/* Those of a property, or else of the keyword `key`, such as `items`. */
static conjuncts within(ct_arena *arena, conjuncts outer, bool is_property, ct_str key) {
    conjuncts inner = {0};
    for (size_t i = 0; i < outer.len; i++)
        add_conjunct(arena, &inner,
                     is_property ? ct_schema_property(outer.at[i], key)
                                 : ct_node_get(outer.at[i], key));
    return inner;
}

static conjuncts conjuncts_at(ct_arena *arena, const ct_schema_pair *at) {
    conjuncts all = {0};
    if (at->parent)
        return within(arena, conjuncts_at(arena, at->parent), at->is_property, ct_pair_key(at));
    add_conjunct(arena, &all, at->before);
    return all;
}

static bool has_equal_item(const ct_node *list, const ct_node *value) {
    for (size_t i = 0; i < ct_node_count(list); i++)
        if (ct_node_equal(list->kids[i], value))
            return true;
    return false;
}

static bool meets(ct_arena *arena, const ct_node *value, const ct_node *entry) {
    ct_keyword keyword = ct_keyword_find(entry);
    if (keyword == CT_KW_ENUM)
        return has_equal_item(entry, value);
    if (value->type != CT_STRING)
        return false;
    if (keyword == CT_KW_PATTERN)
        return ct_regexp_match(arena, ct_node_string(entry), ct_node_text(value)) == CT_YES;
    double length = (double)ct_utf8_count(ct_node_text(value));
    return (keyword == CT_KW_MAX_LENGTH && length <= ct_number_of(entry).real) ||
           (keyword == CT_KW_MIN_LENGTH && length >= ct_number_of(entry).real);
}

static bool follows_from(ct_arena *arena, const ct_node *schema, const ct_node *entry) {
    const ct_node *choices = CT_KEYWORD(schema, ENUM);
    size_t meeting = 0;
    while (meeting < ct_node_count(choices) && meets(arena, choices->kids[meeting], entry))
        meeting++;
    if (meeting && meeting == choices->len)
        return true;
    const ct_node *own = ct_node_get(schema, ct_node_key(entry));
    ct_keyword keyword = ct_keyword_find(entry);
    /* A format also decides how CEL sees a value. */
    if (!own || keyword == CT_KW_FORMAT || keyword == CT_KW_EXCLUSIVE_MINIMUM ||
        keyword == CT_KW_EXCLUSIVE_MAXIMUM)
        return false;
    const char *exclusive = keyword == CT_KW_MINIMUM ? "exclusiveMinimum" : "exclusiveMaximum";
    if ((keyword == CT_KW_MINIMUM || keyword == CT_KW_MAXIMUM) &&
        ct_node_is_true(ct_node_get(entry->parent, ct_str_of(exclusive))) >
            ct_node_is_true(ct_node_get(schema, ct_str_of(exclusive))))
        return false;
    if (ct_node_equal(own, entry))
        return true;
    if (own->type != CT_NUMBER || entry->type != CT_NUMBER || keyword == CT_KW_MULTIPLE_OF)
        return false;
    return ct_str_starts(ct_node_key(entry), "max")
               ? ct_number_of(own).real < ct_number_of(entry).real
               : ct_number_of(own).real > ct_number_of(entry).real;
}

static bool requires(conjuncts old, ct_str name) {
    for (size_t i = 0; i < old.len; i++)
        if (ct_node_has_item(CT_KEYWORD(old.at[i], REQUIRED), name))
            return true;
    return false;
}

static bool is_implied(ct_arena *arena, conjuncts old, const ct_node *entry);

static bool is_all_implied(ct_arena *arena, conjuncts old, const ct_node *schema) {
    for (size_t i = 0; i < ct_node_count(schema); i++) {
        ct_keyword keyword = ct_keyword_find(schema->kids[i]);
        /* These two are judged with their bounds. */
        if (keyword != CT_KW_EXCLUSIVE_MINIMUM && keyword != CT_KW_EXCLUSIVE_MAXIMUM &&
            !is_implied(arena, old, schema->kids[i]))
            return false;
    }
    return true;
}

static bool is_implied(ct_arena *arena, conjuncts old, const ct_node *entry) {
    ct_keyword keyword = ct_keyword_find(entry);
    if (keyword == CT_KW_ITEMS)
        return is_all_implied(arena, within(arena, old, false, ct_node_key(entry)), entry);
    if (keyword == CT_KW_REQUIRED || keyword == CT_KW_PROPERTIES || needed_branches(entry)) {
        bool holds = true;
        for (size_t i = 0; holds && i < ct_node_count(entry); i++) {
            const ct_node *kid = entry->kids[i];
            if (keyword == CT_KW_REQUIRED)
            holds = requires(old, ct_node_text(kid));
            else if (keyword == CT_KW_PROPERTIES) holds =
                is_all_implied(arena, within(arena, old, true, ct_node_key(kid)), kid);
            else holds = is_all_implied(arena, old, kid);
        }
        return holds;
    }
    /* The server passes over a junctor for a null, and an `enum` refuses one. */
    if (keyword == CT_KW_ENUM && old.len && CT_IS_SET(old.at[0], NULLABLE) &&
        !CT_KEYWORD(old.at[0], ENUM))
        return false;
    for (size_t i = 0; i < old.len; i++)
        if (follows_from(arena, old.at[i], entry))
            return true;
    return false;
}

bool ct_keyword_is_implied(ct_arena *arena, const ct_schema_pair *at, const ct_node *keyword) {
    return keyword && is_implied(arena, conjuncts_at(arena, at), keyword);
}

bool ct_required_is_implied(ct_arena *arena, const ct_schema_pair *at, ct_str name) {
    return requires(conjuncts_at(arena, at), name);
}
