#include "cel/runtime/equality.h"

#include "base/real.h"
#include "cel/conversions.h"
#include "cel/names.h"
#include "cel/runtime/order.h"
#include "manifest/build.h"

/* The release that rewrote how the object's lists are compared and joined. */
enum { MENDS_LISTS = 37 };

static bool has_schema(ct_cel_value collection) {
    return !collection.is_built && collection.schema;
}

/* Charges for a walk over all of a node. False if it has a part that is not known. */
static bool is_known(ct_cel_run *run, const ct_node *node) {
    ct_cel_spend(run, 1 + ct_node_text(node).len / 8, 0);
    bool known = !ct_node_is_dynamic(node);
    for (size_t i = 0; known && i < ct_node_count(node); i++)
        known = is_known(run, node->kids[i]);
    return known;
}

static ct_cel_value not_known(void) {
    return ct_cel_unsure("it compares a value that is not known");
}

static ct_cel_value equal_nodes(ct_cel_run *run, const ct_node *a, const ct_node *b) {
    return is_known(run, a) && is_known(run, b) ? ct_cel_bool(ct_node_equal(a, b)) : not_known();
}

/* The value as the server puts it among an object's own data; NULL if JSON has nothing like it. A
 * double keeps a point, for the server does not take it for the integer that it was read from. */
static const ct_node *as_node(ct_cel_run *run, ct_cel_value value) {
    ct_arena *arena = run->matcher->arena;
    ct_cel_spend(run, 1, sizeof(ct_node));
    switch (value.kind) {
    case CT_CEL_BOOL:
    case CT_CEL_INT:
    case CT_CEL_STRING: {
        ct_type type = value.kind == CT_CEL_BOOL  ? CT_BOOL
                       : value.kind == CT_CEL_INT ? CT_NUMBER
                                                  : CT_STRING;
        return ct_build_scalar(arena, CT_STR(""), type,
                               ct_cel_convert(arena, value, CT_CEL_STRING).text);
    }
    case CT_CEL_DOUBLE: {
        ct_cel_spend(run, 1000, 0);
        ct_str text = ct_real_spell(arena, value.real, CT_REAL_JSON);
        bool looks_whole = ct_str_skip(text, 1, ct_is_digit) == text.len;
        return ct_build_scalar(arena, CT_STR(""), CT_NUMBER,
                               looks_whole ? ct_str_printf(arena, "%.*s.0", CT_FMT(text)) : text);
    }
    case CT_CEL_LIST:
    case CT_CEL_MAP:
    case CT_CEL_PRESERVED:
        return value.is_built ? NULL : value.node;
    default:
        return NULL;
    }
}

/* The server looks a key up by its escaped name, and so overlooks one that needs escaping. */
static const ct_node *visible_keys(ct_arena *arena, const ct_node *keys) {
    ct_node *visible = ct_build_sharing(arena, keys);
    visible->len = 0;
    for (size_t i = 0; i < keys->len; i++) {
        ct_str name = ct_node_text(keys->kids[i]);
        ct_str escaped = ct_cel_escape(arena, name);
        if (!escaped.len || ct_str_equal(escaped, name))
            visible->kids[visible->len++] = keys->kids[i];
    }
    return visible;
}

static ct_cel_value not_plain(void) {
    return ct_cel_unsure("it compares or joins lists whose items are not plain data");
}

static bool can_hash(const ct_cel_run *run, ct_cel_value item) {
    return item.kind != CT_CEL_LIST && item.kind != CT_CEL_MAP &&
           (item.kind != CT_CEL_BYTES || run->kubernetes >= MENDS_LISTS);
}

static ct_cel_value not_hashed(ct_cel_run *run, const char *reason) {
    return run->kubernetes < MENDS_LISTS ? ct_cel_panic(run, reason) : ct_cel_error(reason);
}

/* The items of a set or a map list, with room for `more`. Gives a bool, or is unsure. */
static ct_cel_value index_items(ct_cel_run *run, ct_cel_value list, size_t more,
                                ct_item_index *index) {
    ct_arena *arena = run->matcher->arena;
    size_t room = list.node->len + more;
    if (!is_known(run, list.node))
        return not_known();
    if (!ct_cel_spend(run, 20 * room, 4 * room * sizeof(void *)))
        return ct_cel_exhausted();
    bool is_set = list.schema->list_type == CT_LIST_SET;
    *index =
        ct_item_index_new(arena, is_set ? NULL : visible_keys(arena, list.schema->list_keys), room);
    for (size_t i = 0; i < list.node->len; i++) {
        const ct_node *item = list.node->kids[i];
        if (is_set && item->type >= CT_SEQ)
            return not_hashed(run, "the server cannot compare or join sets of lists or objects");
        /* A set is then indexed by what a rule sees of its items, and not by their JSON. */
        if (is_set && run->kubernetes >= MENDS_LISTS)
            item = as_node(run, ct_cel_item(run, list, i));
        if (!item)
            return not_plain();
        *ct_item_slot(index, item) = item;
    }
    return ct_cel_bool(true);
}

static const char not_in_set[] = "the server cannot look for bytes, a list or a map in a set";

static ct_cel_value changed_by_adding(void) {
    return ct_cel_unsure("it uses a set after adding to it, which the server's `+` has changed");
}

/* Of a set or a map list, whose order does not count. */
static ct_cel_value equal_keyed(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    ct_item_index index;
    ct_cel_value result = index_items(run, a, 0, &index);
    ct_item_index met = {0};
    if (ct_cel_is(result, true) && run->kubernetes >= MENDS_LISTS)
        met = ct_item_index_new(run->matcher->arena, index.keys, a.node->len);
    for (size_t i = 0; ct_cel_is(result, true) && i < ct_cel_count(b); i++) {
        ct_cel_value item = ct_cel_item(run, b, i);
        const ct_node *node = as_node(run, item);
        if (item.kind == CT_CEL_UNSURE || (node && !is_known(run, node)))
            return not_known();
        if (!index.keys && !can_hash(run, item))
            return not_hashed(run, not_in_set);
        bool may_be_there = node && (!index.keys || node->type == CT_MAP);
        const ct_node *same = may_be_there ? *ct_item_slot(&index, node) : NULL;
        if (!same && a.node->mark & CT_CEL_MARK_ADDED_TO)
            return changed_by_adding();
        result =
            same && index.keys
                ? ct_cel_equal_strictly(run, ct_cel_value_of(run, same, a.schema->element), item)
                : ct_cel_bool(same != NULL);
        if (same && met.slots)
            *ct_item_slot(&met, same) = same;
    }
    /* An older server overlooks that `b` may have one item twice, and lack another. */
    for (size_t i = 0; met.slots && ct_cel_is(result, true) && i <= index.mask; i++)
        result = ct_cel_bool(!index.slots[i] || *ct_item_slot(&met, index.slots[i]));
    return result;
}

static ct_cel_value equal_lists(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    if (has_schema(a) && a.schema->list_type != CT_LIST_ATOMIC)
        return equal_keyed(run, a, b);
    if (ct_cel_lacks_order(run, a) || ct_cel_lacks_order(run, b))
        return ct_cel_unordered();
    ct_cel_value result = ct_cel_bool(true);
    for (size_t i = 0; i < ct_cel_count(a); i++) {
        ct_cel_value left = ct_cel_item(run, a, i);
        ct_cel_value right = ct_cel_item(run, b, i);
        ct_cel_value same = has_schema(a) ? ct_cel_equal_strictly(run, left, right)
                                          : ct_cel_equal(run, left, right);
        /* A list that was built passes over errors. */
        if (ct_cel_is(same, false) || (has_schema(a) && same.kind == CT_CEL_ERROR))
            return same;
        result = same.kind == CT_CEL_UNSURE ? same : result;
    }
    return result;
}

/* One entry of a map that has a schema, against the other map. */
static ct_cel_value equal_field(ct_cel_run *run, ct_cel_value a, ct_cel_value b,
                                const ct_node *entry) {
    ct_cel_value key = ct_cel_string(ct_node_key(entry));
    if (!ct_cel_field_schema(a.schema, entry)) {
        if (!has_schema(b))
            return ct_cel_no_overload();
        const ct_node *other = ct_node_get(b.node, key.text);
        return other ? equal_nodes(run, entry, other) : ct_cel_bool(true);
    }
    ct_cel_value left;
    ct_cel_value right;
    bool in_left = ct_cel_find(run, a, key, &left);
    bool in_right = ct_cel_find(run, b, key, &right);
    return in_left && in_right ? ct_cel_equal_strictly(run, left, right)
                               : ct_cel_bool(in_left == in_right);
}

static ct_cel_value equal_entry(ct_cel_run *run, ct_cel_value a, ct_cel_value b, size_t index) {
    ct_cel_value right;
    if (!ct_cel_find(run, b, ct_cel_key(run, a, index), &right))
        return ct_cel_bool(false);
    ct_cel_value same = ct_cel_equal(run, ct_cel_item(run, a, index), right);
    return same.kind == CT_CEL_ERROR ? ct_cel_bool(true) : same;
}

/* The server stops at the first entry that differs or fails, in a random order. */
static ct_cel_value equal_maps(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    bool differs = false;
    const char *panic = run->panic;
    ct_cel_value failure = ct_cel_bool(true);
    for (size_t i = 0; i < ct_cel_count(a); i++) {
        ct_cel_value same =
            has_schema(a) ? equal_field(run, a, b, a.node->kids[i]) : equal_entry(run, a, b, i);
        differs |= ct_cel_is(same, false);
        failure = same.kind > failure.kind ? same : failure;
    }
    run->panic = differs ? panic : run->panic;
    if (differs)
        return failure.kind == CT_CEL_ERROR ? ct_cel_unordered() : ct_cel_bool(false);
    return failure;
}

static ct_cel_value equal_objects(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    /* The server fails to recognise a sum on the right as a quantity. */
    if (a.kind != b.kind || b.is_built)
        return ct_cel_no_overload();
    if (a.kind == CT_CEL_URL)
        return ct_cel_url_equal(run, a, b);
    if (a.kind == CT_CEL_IP || a.kind == CT_CEL_CIDR || a.kind == CT_CEL_FORMAT)
        return ct_cel_bool(a.kind == CT_CEL_FORMAT ? a.object == b.object
                                                   : ct_cel_address_equal(a, b));
    ct_cel_value order =
        a.kind == CT_CEL_SEMVER ? ct_cel_semver_compare(run, a, b) : ct_cel_quantity_compare(a, b);
    return ct_cel_has_failed(order) ? order : ct_cel_bool(order.integer == 0);
}

ct_cel_value ct_cel_equal_strictly(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    if (!ct_cel_spend(run, 4 + (ct_cel_is_text(a) ? a.text.len / 16 : 0), 0))
        return ct_cel_exhausted();
    if (ct_cel_has_failed(a) || b.kind == CT_CEL_UNSURE)
        return ct_cel_has_failed(a) ? a : b;
    switch (a.kind) {
    case CT_CEL_NULL:
    case CT_CEL_TYPE:
        return ct_cel_bool(a.kind == b.kind && a.integer == b.integer);
    case CT_CEL_LIST:
    case CT_CEL_MAP:
        if (a.kind != b.kind)
            return has_schema(a) ? ct_cel_no_overload() : ct_cel_bool(false);
        if (ct_cel_count(a) != ct_cel_count(b))
            return ct_cel_bool(false);
        return a.kind == CT_CEL_LIST ? equal_lists(run, a, b) : equal_maps(run, a, b);
    case CT_CEL_OPTIONAL:
        if (a.kind == b.kind && a.inner && b.inner)
            return ct_cel_equal_strictly(run, *a.inner, *b.inner);
        return ct_cel_bool(a.kind == b.kind && a.inner == b.inner);
    case CT_CEL_PRESERVED: {
        const ct_node *other = as_node(run, b);
        return other ? equal_nodes(run, a.node, other) : ct_cel_bool(false);
    }
    default:
        return a.kind >= CT_CEL_IP ? equal_objects(run, a, b)
                                   : ct_cel_bool(ct_cel_order(a, b) == CT_CEL_SAME);
    }
}

ct_cel_value ct_cel_equal(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    if ((a.kind == CT_CEL_NULL || b.kind == CT_CEL_NULL) && a.kind != CT_CEL_UNSURE &&
        b.kind != CT_CEL_UNSURE)
        return ct_cel_bool(a.kind == b.kind);
    return ct_cel_equal_strictly(run, a, b);
}

ct_cel_value ct_cel_contains(ct_cel_run *run, ct_cel_value list, ct_cel_value item) {
    ct_cel_value result = ct_cel_bool(false);
    for (size_t i = 0; i < ct_cel_count(list); i++) {
        if (!ct_cel_spend(run, 1, 0))
            return ct_cel_exhausted();
        ct_cel_value each = ct_cel_item(run, list, i);
        ct_cel_value same = has_schema(list) ? ct_cel_equal_strictly(run, each, item)
                                             : ct_cel_equal_strictly(run, item, each);
        if (ct_cel_is(same, true))
            return same;
        if (same.kind > result.kind && (has_schema(list) || same.kind == CT_CEL_UNSURE))
            result = same;
    }
    return result;
}

typedef struct ct_cel_sum {
    ct_node *list;
    const struct ct_cel_sum *earlier;
} ct_cel_sum;

static bool is_same_item(ct_cel_run *run, const ct_node *a, const ct_node *b) {
    return a == b || (a->type < CT_SEQ && ct_cel_is(equal_nodes(run, a, b), true));
}

/* The server appends in place if Go's slice has room to spare. So the items of `sum` from `start`
 * on may have overwritten those of an earlier sum of the same list, which are then not known. */
static void overwrite_earlier_sums(ct_cel_run *run, ct_node *sum, size_t start) {
    static const ct_node unknown = {.flags = CT_NODE_DYNAMIC};
    for (const ct_cel_sum *each = run->sums; start && each; each = each->earlier) {
        ct_node *list = each->list;
        size_t end = list->kids[0] == sum->kids[0] ? CT_MIN(list->len, sum->len) : 0;
        for (size_t i = start; ct_cel_spend(run, 1, 0) && i < end; i++)
            if (!is_same_item(run, list->kids[i], sum->kids[i]))
                list->kids[i] = ct_node_mutable(&unknown);
    }
    ct_cel_spend(run, 0, sizeof(ct_cel_sum));
    run->sums = CT_COPY(run->matcher->arena, (ct_cel_sum){sum, run->sums});
}

/* The result is read through the schema of the left list. A set takes only what it lacks, and in a
 * map list an item replaces the one that has its keys. */
static ct_cel_value extend_data(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    ct_arena *arena = run->matcher->arena;
    size_t room = a.node->len + ct_cel_count(b);
    if (!ct_cel_spend(run, room, sizeof(ct_node) + room * sizeof(void *)))
        return ct_cel_exhausted();
    ct_item_index index = {0};
    ct_cel_value indexed =
        a.schema->list_type == CT_LIST_ATOMIC ? a : index_items(run, a, ct_cel_count(b), &index);
    if (ct_cel_has_failed(indexed))
        return indexed;
    bool is_mended = run->kubernetes >= MENDS_LISTS;
    if (is_mended && index.keys && index.keys->len < a.schema->list_keys->len)
        return ct_cel_unsure("it joins map lists by a key whose name needs escaping");
    ct_node *sum = CT_COPY(arena, *a.node);
    sum->mark = 0;
    sum->kids = CT_NEW_ARRAY(arena, ct_node *, room);
    for (size_t i = 0; i < sum->len; i++)
        sum->kids[i] = a.node->kids[i];
    for (size_t i = 0; i < ct_cel_count(b); i++) {
        ct_cel_value value = ct_cel_item(run, b, i);
        if (index.slots && !index.keys && !can_hash(run, value))
            return not_hashed(run, not_in_set);
        const ct_node *item = as_node(run, value);
        if (!item || (index.keys && item->type != CT_MAP) || (index.slots && !is_known(run, item)))
            return ct_cel_unsure("it adds an item that is not plain data to a list of the object");
        const ct_node **slot = index.slots ? ct_item_slot(&index, item) : NULL;
        if (!slot || !*slot)
            sum->kids[sum->len++] = ct_node_mutable(item);
        if (slot && (index.keys ? *slot != NULL : !*slot))
            *slot = item;
    }
    for (size_t i = 0; index.keys && i < a.node->len; i++)
        sum->kids[i] = ct_node_mutable(*ct_item_slot(&index, sum->kids[i]));
    if (!is_mended && !index.keys && sum->len > a.node->len) {
        if (a.node->mark & CT_CEL_MARK_ADDED_TO)
            return changed_by_adding();
        ct_node_mutable(a.node)->mark |= index.slots ? CT_CEL_MARK_ADDED_TO : 0;
        overwrite_earlier_sums(run, sum, a.node->len);
    }
    a.node = sum;
    return ct_cel_spend(run, 0, 0) ? a : ct_cel_exhausted();
}

ct_cel_value ct_cel_concatenate(ct_cel_run *run, ct_cel_value a, ct_cel_value b) {
    if (has_schema(a) && (a.schema->list_type != CT_LIST_ATOMIC || run->kubernetes < MENDS_LISTS))
        return ct_cel_lacks_order(run, b) ? ct_cel_unordered() : extend_data(run, a, b);
    if (!a.is_accumulator && !has_schema(a) && !ct_cel_count(a))
        return b;
    ct_cel_value sum = a.is_accumulator ? a : ct_cel_empty(CT_CEL_LIST);
    bool has_room = true;
    for (size_t i = 0; !a.is_accumulator && has_room && i < ct_cel_count(a); i++)
        has_room = ct_cel_add(run, &sum, ct_cel_item(run, a, i));
    for (size_t i = 0; has_room && i < ct_cel_count(b); i++)
        has_room = ct_cel_add(run, &sum, ct_cel_item(run, b, i));
    sum.is_joined = !a.is_accumulator && !has_schema(a) && (a.is_joined || ct_cel_count(b));
    sum.is_unordered = ct_cel_lacks_order(run, a) || ct_cel_lacks_order(run, b);
    return has_room ? sum : ct_cel_exhausted();
}
