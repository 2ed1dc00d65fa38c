/* Private to this folder: the data that a chart's templates work on. Every datum has a content,
 * even where crdtrim cannot tell what Helm would have. It then has a doubt too, and its content is
 * a stand-in of about the largest size that is likely. */
#ifndef CT_PACKAGE_DATUM_H
#define CT_PACKAGE_DATUM_H

#include "manifest/node.h"
#include "package/files.h"

/* An action that crdtrim cannot follow. */
typedef struct ct_doubt {
    const ct_member *file;
    ct_str before;    /* the text of that file, up to the action */
    const char *what; /* a clause */
    size_t weight;    /* about how many bytes depend on it */
} ct_doubt;

typedef struct ct_datum ct_datum;

typedef struct ct_item {
    ct_str key; /* empty in a list */
    ct_datum *datum;
} ct_item;

typedef enum ct_items_kind {
    CT_PLAIN_ITEMS,
    CT_CONTEXT,   /* a chart's `$` */
    CT_ALL_FILES, /* its `.Files` */
    CT_SOME_FILES,
    CT_API_VERSIONS
} ct_items_kind;

/* Of a list, or of a map in the order of its keys. Data share them, as Go's maps are shared. */
typedef struct ct_items {
    CT_VEC(ct_item) list;
    ct_items_kind kind;
    const ct_doubt *doubt; /* about which keys there are */
    size_t born;           /* by the store's clock */
} ct_items;

struct ct_datum {
    ct_type type;
    bool is_integer; /* to Go; a number from YAML or JSON never is */
    /* A short text that is made from the release's name or namespace. Whatever those are, it is
     * about as long, so only a test of it is in doubt. */
    bool names_release;
    ct_str text;     /* of a scalar; numbers and booleans as JSON spells them */
    ct_items *items; /* of a list or a map; otherwise NULL */
    const ct_doubt *doubt;
    size_t sure_len;       /* of a doubtful text: how much of its start is known */
    const ct_member *file; /* whose text it is, or NULL */
};

/* Where data live. A chart may ask for any amount of work, so all of it is counted. */
typedef struct ct_store {
    ct_arena *arena;
    size_t work; /* in bytes */
    size_t clock;
} ct_store;

enum { CT_MOST_WORK = 128 << 20, CT_LONGEST_NAME = 253 };

/* False once the work is over the limit. Results are worthless from then on. */
static inline bool ct_store_charge(ct_store *store, size_t work) {
    if (store->work <= CT_MOST_WORK)
        store->work += work <= CT_MOST_WORK ? work : CT_MOST_WORK + 1;
    return store->work <= CT_MOST_WORK;
}

/* Either may be NULL. */
static inline const ct_doubt *ct_doubt_heavier(const ct_doubt *a, const ct_doubt *b) {
    return !a || (b && b->weight > a->weight) ? b : a;
}

ct_place ct_doubt_place(const ct_doubt *doubt);

/* None of these gives NULL. The text is not copied. */
ct_datum *ct_datum_new(ct_store *store, ct_type type, ct_str text);
ct_datum *ct_datum_null(ct_store *store);
ct_datum *ct_datum_string(ct_store *store, ct_str text);
ct_datum *ct_datum_finish(ct_store *store, ct_buf *text); /* frees the buffer */
ct_datum *ct_datum_bool(ct_store *store, bool is_true);
ct_datum *ct_datum_number(ct_store *store, double number);
/* Helm leaves null entries out of a chart's values. */
ct_datum *ct_datum_of_node(ct_store *store, const ct_node *node, bool keeps_nulls);
ct_datum *ct_datum_doubted(ct_store *store, ct_datum *datum, const ct_doubt *doubt);
/* A map's entry, which shares the map's doubt. */
ct_datum *ct_datum_field(ct_store *store, ct_datum *map, ct_str key);

/* NULL if it is no map, or lacks the key. */
ct_item *ct_datum_find(const ct_datum *map, ct_str key);
/* Each does nothing to a datum of another type. */
void ct_datum_put(ct_store *store, ct_datum *map, ct_str key, ct_datum *entry);
void ct_datum_remove(ct_store *store, ct_datum *map, ct_str key);
void ct_datum_push(ct_store *store, ct_datum *list, ct_datum *item);

static inline size_t ct_datum_count(const ct_datum *datum) {
    return datum->items ? datum->items->list.len : 0;
}

/* About what it is, or which keys it has. */
const ct_doubt *ct_datum_doubt(const ct_datum *datum);
/* As `if` judges its content. */
bool ct_datum_is_true(const ct_datum *datum);
double ct_datum_as_number(const ct_datum *datum);
/* About how long it is when printed. */
size_t ct_datum_weight(ct_store *store, const ct_datum *datum);

#endif
