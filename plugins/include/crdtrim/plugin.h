/* The interface between crdtrim and a pack of rules. docs/plugins.md is the guide.
 *
 * A plugin exports one function, crdtrim_plugin(), which returns a constant descriptor. It links
 * to nothing of crdtrim's: every service comes through the ct_host table.
 *
 * Compatibility. Structs only grow, at their end, and enums only gain values. The structs that a
 * plugin fills start with their size, so that a later host knows what they hold. The structs
 * that the host fills are only ever reached through a pointer, and a host refuses a plugin that
 * was built for a later CT_ABI_VERSION than its own.
 *
 * Memory. All of it is the host's, is read-only unless said otherwise, and lasts until the
 * document is done. Documents run on several threads at once, so a rule has no mutable globals.
 */
#ifndef CRDTRIM_PLUGIN_H
#define CRDTRIM_PLUGIN_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#define CT_ABI_VERSION 4

#define CT_PRINTF(string, first) __attribute__((format(printf, string, first)))

/* ---- Text ---- */

/* UTF-8 that does not end in a NUL. Print it with "%.*s" and CT_FMT. */
typedef struct ct_str {
    const char *ptr;
    size_t len;
} ct_str;

#define CT_STR(literal) ((ct_str){"" literal, sizeof(literal) - 1})
#define CT_FMT(str) (int)(str).len, (str).ptr

static inline ct_str ct_str_of(const char *text) {
    return (ct_str){text, strlen(text)};
}

static inline bool ct_str_equal(ct_str a, ct_str b) {
    return a.len == b.len && (a.len == 0 || memcmp(a.ptr, b.ptr, b.len) == 0);
}

static inline bool ct_str_is(ct_str a, const char *text) {
    return ct_str_equal(a, ct_str_of(text));
}

/* ---- The tree, as kubectl reads it: aliases expanded, merges made, scalars typed ---- */

typedef struct ct_node ct_node;

typedef enum ct_type { CT_NULL, CT_BOOL, CT_NUMBER, CT_STRING, CT_SEQ, CT_MAP } ct_type;

/* Text that kubectl reads in another way than it looks. */
typedef enum ct_quirk_kind {
    CT_QUIRK_RETYPED_KEY,   /* `y:` is read as "true"; `node` has the key as read */
    CT_QUIRK_DUPLICATE_KEY, /* `node` is the entry that loses */
    CT_QUIRK_IGNORED_TEXT,  /* text after the end of the document; no `node` */
    CT_QUIRK_DOC_ACTION     /* Helm would run an action inside the documentation `node` */
} ct_quirk_kind;

typedef struct ct_quirk {
    ct_quirk_kind kind;
    const ct_node *node;
    ct_str written; /* the source text */
    size_t offset;  /* for ct_host.report_at */
    const struct ct_quirk *next;
    /* Of a CT_QUIRK_DOC_ACTION: */
    const char *fault; /* why Helm cannot parse the action, as a clause; or NULL */
    bool can_escape;   /* ct_host.escape would change the node */
} ct_quirk;

typedef struct ct_document {
    const char *file;
    const ct_node *root;
    const ct_quirk *quirks;
    size_t crd_count;
    bool is_template; /* it has Helm actions: any key may be missing until it is rendered */
    bool in_chart;    /* it is under the templates/ or the crds/ of a Helm chart */
    int kubernetes;   /* the oldest server that must accept it; 29 is 1.29 */
    /* It is a template only for a `define` around it, and is printed as written. */
    bool is_plain_helper;
    bool is_patch; /* a kustomization applies its file as a patch; known only in `check` */
} ct_document;

/* The newest server on which the checks were tried, and the default of `--kubernetes`. Later ones
 * are modelled from their source, up to CT_KUBERNETES_LAST_KNOWN. */
enum { CT_KUBERNETES_NEWEST = 34, CT_KUBERNETES_LAST_KNOWN = 37 };

/* ---- The model of a CRD ---- */

typedef struct ct_cost {
    int64_t source_bytes;
    int64_t apply_bytes; /* what client-side `kubectl apply` counts */
    int64_t etcd_bytes;  /* the stored object, without managedFields */
    int64_t doc_bytes;   /* the part of apply_bytes that is documentation */
    int64_t schema_nodes;
    int64_t versions;
    int64_t served_versions;
    int64_t heap_bytes;       /* an estimate, for each API server */
    int64_t request_bytes;    /* the body of a request to create it */
    int64_t openapi_v2_bytes; /* an estimate */
    int64_t cel_cost;         /* of the dearest version, and at most INT64_MAX */
} ct_cost;

/* As a `cel_cost`: some rule could not be priced. */
#define CT_CEL_UNPRICED INT64_MIN

/* How a schema node hangs from its parent. */
typedef enum ct_link {
    CT_LINK_ROOT,
    CT_LINK_PROPERTY,
    CT_LINK_ITEMS,
    CT_LINK_ADDITIONAL, /* additionalProperties */
    CT_LINK_JUNCTOR,    /* allOf, anyOf, oneOf, not */
    CT_LINK_LEGACY      /* v1beta1 only: definitions, patternProperties and their like */
} ct_link;

enum { CT_DESCRIPTION, CT_TITLE, CT_EXAMPLE, CT_EXTERNAL_DOCS, CT_DOC_KEYWORDS };

/* The keywords of a schema node. A later host may give values beyond the last. */
typedef enum ct_keyword {
    CT_KW_UNKNOWN,
    CT_KW_TYPE,
    CT_KW_DESCRIPTION,
    CT_KW_PROPERTIES,
    CT_KW_ITEMS,
    CT_KW_ENUM,
    CT_KW_REQUIRED,
    CT_KW_DEFAULT,
    CT_KW_ADDITIONAL,
    CT_KW_MAP_TYPE,
    CT_KW_LIST_TYPE,
    CT_KW_FORMAT,
    CT_KW_VALIDATIONS,
    CT_KW_LIST_KEYS,
    CT_KW_PATTERN,
    CT_KW_INT_OR_STRING,
    CT_KW_PRESERVE,
    CT_KW_EMBEDDED,
    CT_KW_ANY_OF,
    CT_KW_ALL_OF,
    CT_KW_ONE_OF,
    CT_KW_NOT,
    CT_KW_NULLABLE,
    CT_KW_MINIMUM,
    CT_KW_MAXIMUM,
    CT_KW_MIN_LENGTH,
    CT_KW_MAX_LENGTH,
    CT_KW_MIN_ITEMS,
    CT_KW_MAX_ITEMS,
    CT_KW_MIN_PROPERTIES,
    CT_KW_MAX_PROPERTIES,
    CT_KW_EXCLUSIVE_MINIMUM,
    CT_KW_EXCLUSIVE_MAXIMUM,
    CT_KW_MULTIPLE_OF,
    CT_KW_UNIQUE_ITEMS,
    CT_KW_TITLE,
    CT_KW_EXAMPLE,
    CT_KW_EXTERNAL_DOCS,
    CT_KW_ID,
    CT_KW_SCHEMA,
    CT_KW_REF,
    CT_KW_DEFINITIONS,
    CT_KW_PATTERN_PROPERTIES,
    CT_KW_DEPENDENCIES,
    CT_KW_ADDITIONAL_ITEMS
} ct_keyword;

typedef struct ct_schema {
    const ct_node *node; /* a map */
    const struct ct_version *version;
    const struct ct_schema *parent, *first_child, *next_sibling;
    /* The version's next node, parents first: a subtree is `nodes` steps long. */
    const struct ct_schema *next;
    ct_str name; /* of a property; otherwise the keyword that it hangs from */
    const ct_node *docs[CT_DOC_KEYWORDS];
    const ct_node *properties;  /* the value of that keyword, or NULL */
    const ct_node *validations; /* the value of x-kubernetes-validations, or NULL */
    int64_t doc_bytes;          /* of the whole subtree */
    uint32_t nodes;             /* in the subtree, itself included */
    uint32_t depth;             /* segments in the field path: the root is 0, `spec` is 1 */
    ct_link link;
    bool in_junctor; /* it, or an ancestor, hangs from a junctor */
    /* Bit k is set if it has an entry for the ct_keyword k, even a null one. A rule that reads
     * every node can pass over most with that. */
    uint64_t keywords;
    const ct_node *type; /* the value of that keyword, or NULL */
} ct_schema;

typedef struct ct_version {
    const struct ct_crd *crd;
    const struct ct_version *next;
    const ct_node *node;
    const ct_schema *schema; /* NULL if it has none */
    ct_str name;
    bool served, storage, deprecated;
    bool stored; /* named in status.storedVersions */
} ct_version;

/* On what it depends whether a chart installs a CRD. Values that choose between its v1beta1 and its
 * v1 count as the cluster. */
typedef enum ct_condition { CT_ALWAYS, CT_IF_VALUES, CT_IF_CLUSTER } ct_condition;

/* Where the conversion webhook of an installed CRD comes from. */
typedef enum ct_webhook {
    CT_WEBHOOK_UNKNOWN, /* as in a template; and always, but in `check` and `diff` */
    CT_WEBHOOK_NONE,
    CT_WEBHOOK_WRITTEN, /* in the manifest */
    CT_WEBHOOK_ADDED    /* or changed: by a kustomize patch, OLM, Crossplane or an operator */
} ct_webhook;

/* What a CRD that was saved from a cluster shows of its conversion webhook. */
typedef struct ct_saved_conversion {
    bool is_injected;   /* by another manager than the one that applies the CRD */
    bool guards_bundle; /* the server refuses an update whose caBundle holds no certificate */
    /* The manager whose caBundle stays if a server-side apply takes the webhook away; or NULL. */
    const char *bundle_owner;
} ct_saved_conversion;

/* What a version that lacks a field does to it, if no webhook converts the objects. */
typedef enum ct_loss_cause {
    CT_LOST_IN_STORAGE,   /* the storage version drops it from each write */
    CT_LOST_IN_PREFERRED, /* kubectl uses that version, so its next update erases the field */
    /* The storage version fills in a default. Server-side apply in that version then fails on an
     * object whose managedFields name the version that lacks the field. */
    CT_LOST_DEFAULT
} ct_loss_cause;

typedef struct ct_version_loss {
    const struct ct_version_loss *next;
    ct_loss_cause cause;
    const ct_version *holder, *lacker;
    const char *field;   /* the outermost one, with "." for the root */
    const ct_node *node; /* its schema in the holder, or the nearest above it */
    bool is_whole;       /* otherwise it only loses the keys that the lacker does not declare */
} ct_version_loss;

typedef struct ct_crd {
    const ct_node *node, *spec;
    const ct_version *versions; /* the first; NULL if it has none */
    const ct_cost *cost;
    const ct_cost *baseline; /* its apply, etcd, heap and CEL figures in --baseline, or NULL */
    const ct_document *document;
    ct_str name, group, kind, plural;
    bool legacy;        /* apiextensions.k8s.io/v1beta1 */
    bool shared_schema; /* v1beta1's spec.validation: the first served version holds it for all */
    bool equal_schemas; /* several versions, whose schemas etcd stores once */
    bool fragment;      /* neither group nor names: a patch that carries a schema */
    /* Its status.storedVersions in --saved, ending with NULL; NULL if it is not there.
     */
    const char *const *saved_stored_versions;
    bool generated;         /* by Crossplane, from a definition: no command can edit it */
    ct_condition condition; /* only of a v1beta1 CRD */
    ct_webhook webhook;
    const ct_saved_conversion *saved_conversion; /* NULL if --saved does not have the CRD */
} ct_crd;

/* Whether a version can do with a stub, which is its schema loosened from the root.
 */
typedef enum ct_stub_verdict {
    CT_STUB_NOTHING_TO_DO, /* it is served or v1beta1, or a stub would remove nothing */
    CT_STUB_IS_STORAGE,
    CT_STUB_EQUAL_SCHEMAS, /* etcd stores them once, so a stub would make the CRD bigger */
    CT_STUB_WORTHWHILE
} ct_stub_verdict;

/* A type such as PodSpec, with the fields that any release has given it. */
typedef struct ct_kube_type {
    const char *name;
    const char *const *fields;
    size_t field_count;
} ct_kube_type;

/* False for a field that an operator has added to its copy of the type. */
static inline bool ct_kube_type_has(const ct_kube_type *type, ct_str field) {
    for (size_t i = 0; i < type->field_count; i++)
        if (ct_str_is(field, type->fields[i]))
            return true;
    return false;
}

/* ---- Values, as the API server judges them ---- */

/* The forms that Kubernetes demands of names. */
typedef enum ct_name_form {
    CT_NAME_DNS_LABEL, /* RFC 1035: it starts with a letter */
    CT_NAME_KIND,      /* the same, in any case */
    CT_NAME_SUBDOMAIN, /* RFC 1123 */
    CT_NAME_NAMESPACE,
    CT_NAME_OBJECT, /* what any kind allows as `metadata.name` */
    CT_NAME_PREFIX, /* the same for `metadata.generateName` */
    CT_NAME_API_VERSION,
    CT_NAME_LABEL,
    CT_NAME_LABEL_VALUE,
    CT_NAME_ANNOTATION,
    CT_NAME_FINALIZER
} ct_name_form;

/* One reason for which the server refuses a value. The texts quote what `may_quote` allows. */
typedef struct ct_violation {
    const ct_node
        *value;          /* stands at the place of the value that was judged, or of one within it */
    const char *path;    /* from the one to the other, as in "ports[0].name"; may be empty */
    const char *problem; /* what follows the value's name in a sentence, as in "is null" */
    const char *advice;  /* how to mend it, or NULL if the problem says that */
    const char *cause;   /* a lasting word for it, such as the keyword that is broken */
    ct_str rule;         /* the CEL rule that it breaks, without blanks around it; or empty */
    ct_str missing;      /* the field for which that rule fails with "no such key"; or empty */
} ct_violation;

/* The violation lasts for the call. */
typedef void ct_violation_handler(void *context, const ct_violation *violation);

/* ---- CEL, compiled and priced as by the API server ---- */

/* Inclusive: for one expression, and for all of one version. */
enum { CT_MAX_CEL_RULE = 10000000, CT_MAX_CEL_TOTAL = 100000000 };

typedef enum ct_cel_verdict {
    CT_CEL_COMPILES,
    CT_CEL_UNKNOWN, /* it may compile: for example, it calls what a newer server may have */
    CT_CEL_REFUSED
} ct_cel_verdict;

/* It is a member of another struct, so it will not grow. Offsets are into the expression's text. */
typedef struct ct_cel_outcome {
    ct_cel_verdict verdict;
    const char *problem; /* a clause, unless it compiles */
    const char *advice;  /* if it is refused */
    size_t offset;
    /* The newest feature that it uses, and the minor version that brought that; 0 if none did. */
    int since;
    ct_str feature;
    size_t feature_offset;
    const char *workaround; /* may be NULL */
} ct_cel_outcome;

/* A `rule` or a `messageExpression`. */
typedef struct ct_cel_expression {
    const struct ct_cel_expression *next; /* of the version */
    const ct_schema *schema;
    const ct_node *entry; /* of x-kubernetes-validations */
    const ct_node *node;  /* the string */
    ct_cel_outcome outcome;
    bool is_message, uses_old_self;
    bool depends_on_values; /* of a chart; nothing else here is then sure */
    bool is_priced;         /* what follows is set only then */
    int priced_by;          /* the minor version of the server whose estimate this is */
    /* `cost` is `once` for each of the `times` that it may run, and at most UINT64_MAX. */
    uint64_t cost, once, times;
    /* A part of it that the server knows no size for, if that makes the cost huge; or NULL. */
    const char *unsized, *sizing_advice;
} ct_cel_expression;

/* A place where an expression names a field of the schema. */
typedef struct ct_cel_read {
    const struct ct_cel_read *next;
    const ct_schema *field;
    const char *constant; /* as JSON: a string or an integer that it is compared with; or NULL */
    bool is_guarded;      /* it is `has()` or `.?`, or a `has()` surely covers it */
} ct_cel_read;

/* A list, map or string that a cost depends on. */
typedef struct ct_cel_bound {
    const struct ct_cel_bound *next;
    const ct_schema *schema;
    const char *keyword; /* maxItems, maxProperties or maxLength */
    int64_t written;     /* -1 if it has none */
    int64_t largest;     /* that is enough on its own; 0 if none is */
    bool is_needed_together;
} ct_cel_bound;

typedef struct ct_cel_cure {
    const ct_cel_bound *bounds; /* the best first */
    int64_t together;           /* the largest one bound for all that are needed together; or 0 */
    bool reads_added_field; /* such as `metadata.name`, whose declared bound the server ignores */
} ct_cel_cure;

/* ---- The whole set of inputs ---- */

typedef struct ct_place {
    const char *file; /* lasts as long as the program */
    uint32_t line, column;
} ct_place;

typedef struct ct_summary {
    ct_place place;
    const char *name, *group, *kind;
    const ct_cost *cost;
    const struct ct_summary *next;
} ct_summary;

typedef enum ct_package_type { CT_PACKAGE_HELM, CT_PACKAGE_OLM } ct_package_type;

/* A part of a chart whose size cannot be told. */
typedef struct ct_unseen {
    ct_place place;
    const char *what; /* a clause */
} ct_unseen;

typedef struct ct_package {
    ct_package_type type;
    const char *path;
    ct_place place;           /* Chart.yaml, or the bundle's annotations */
    int64_t packed_bytes;     /* the release Secret, or the bundle's ConfigMap */
    const char *largest_file; /* subcharts included */
    int64_t largest_file_bytes;
    bool needs_rendering; /* templates have logic, and Helm's output is not at hand */
    const struct ct_package *next;

    /* For charts. */
    const ct_unseen *unseen; /* an array, so that struct will not grow */
    size_t unseen_count;
    /* Each is what `packed_bytes` would be, or 0 if that is far from mattering. */
    int64_t with_all_branches; /* under values that take the longest branch of each `if` */
    int64_t with_subchart;     /* if the top chart's CRDs moved to the same folders of a subchart */
    int64_t without_crds;      /* if all CRDs moved to a subchart's crds/ */
    bool has_own_crds;         /* the top chart has files with CRDs */

    /* What `packed_bytes` lies between, whatever the actions that crdtrim cannot
     * follow print within reason. What is `unseen` comes on top. */
    int64_t least_bytes, most_bytes;

    /* For `check`: the CRDs that are surely in the release without `helm.sh/resource-policy: keep`,
     * and the template of the first. */
    int64_t unkept_crds;
    const char *unkept_template;
} ct_package;

typedef struct ct_set {
    const ct_summary *crds;
    const ct_package *packages;
    const ct_cost *total;
    size_t crd_count;
    int64_t rss_low, rss_high; /* estimates */
    bool partial;              /* one batch of a larger set (--batch): totals mean nothing */
} ct_set;

/* ---- Findings and edits ---- */

typedef struct ct_run ct_run; /* one rule at work on one document, or on the set */
typedef struct ct_finding ct_finding;

typedef enum ct_severity { CT_NOTE, CT_WARNING, CT_ERROR } ct_severity;

/* What an edit may cost its user. The host refuses an edit that does more than its class says. */
typedef enum ct_class {
    CT_LOSSLESS,
    CT_DOCS,
    CT_BEHAVIOUR,
    CT_LOOSENING /* less validation, while a valid object is stored and merged alike */
} ct_class;

/* How much documentation would be missed. `fit` removes the lowest ranks first. */
enum {
    CT_RANK_UNREAD = 100,
    CT_RANK_REPEAT = 200,
    CT_RANK_EMBEDDED = 300,
    CT_RANK_STATUS = 400,
    CT_RANK_FIELD = 500,
    CT_RANK_TOP = 800, /* the root and the fields directly under `spec` */
    CT_RANK_DEPRECATION = 900
};

/* The same for validation, all of which goes after all documentation. */
enum {
    CT_LOOSEN_UNSERVED = 100,
    CT_LOOSEN_STATUS = 200,
    CT_LOOSEN_UNUSED = 300, /* a kind of which --used-by shows no object */
    CT_LOOSEN_EMBEDDED = 400,
    CT_LOOSEN_REPEAT = 500,
    CT_LOOSEN_FIELD = 600
};

enum { CT_LIMIT_APPLY = 1, CT_LIMIT_ETCD = 2, CT_LIMIT_HELM = 4, CT_LIMIT_OLM = 8 };

/* Bytes, inclusive. */
enum {
    CT_MAX_APPLY = 262144,
    CT_MAX_ETCD = 1570816,
    CT_MAX_REQUEST = 3145728,
    CT_MAX_HELM = 1048576,
    CT_MAX_CHART_FILE = 5242880,
    CT_MAX_OLM = 1048576
};

typedef struct ct_host {
    size_t size;

    /* Nodes. Each of these takes NULL, which reads as null, so that calls can be chained. */
    ct_type (*type)(const ct_node *node);
    size_t (*count)(const ct_node *node); /* entries or items; 0 for a scalar */
    const ct_node *(*at)(const ct_node *node, size_t index);
    const ct_node *(*get)(const ct_node *map, ct_str key);
    ct_str (*key)(const ct_node *entry);
    ct_str (*text)(const ct_node *scalar); /* a string's value; other scalars as JSON */
    bool (*is_true)(const ct_node *node);
    bool (*is_dynamic)(const ct_node *node); /* its value depends on a chart's values */
    bool (*equal)(const ct_node *a, const ct_node *b);
    uint64_t (*hash)(const ct_node *node);      /* equal nodes have equal hashes */
    int64_t (*json_bytes)(const ct_node *node); /* as compact JSON */

    /* The model. */
    uint64_t (*shape)(const ct_schema *schema); /* a hash of the subtree without documentation */
    const char *(*path)(ct_run *run, const ct_schema *schema); /* "spec.replicas"; root: "" */
    int (*compare_versions)(ct_str a, ct_str b); /* below 0 if Kubernetes prefers `a` */
    /* Why the subtree cannot be collapsed, or NULL if it can. */
    const char *(*collapse_obstacle)(ct_run *run, const ct_schema *schema);
    /* The first entry after `previous` (or NULL) that the API server stores the same without. */
    const ct_node *(*next_no_op)(ct_run *run, const ct_node *previous);

    /* Settings. */
    int64_t (*option)(ct_run *run, const char *name); /* a number; a percentage as 0 to 100 */
    const char *(*option_text)(ct_run *run, const char *name);
    bool (*limit_counts)(ct_run *run, unsigned limit);

    /* Memory: zeroed, writable and aligned for every type, as records are too. `state` is the same
     * block for all events of one CRD. */
    void *(*alloc)(ct_run *run, size_t size);
    void *(*state)(ct_run *run, size_t size);
    /* Copies a record, which must hold no pointer into the document, for on_set. There `recall`
     * gives the rule's records in the order of the inputs, and NULL past the last. */
    void (*remember)(ct_run *run, const void *record, size_t size);
    const void *(*recall)(ct_run *run, size_t index, size_t *size);
    ct_place (*place)(ct_run *run, const ct_node *node);

    /* Text for messages. */
    const char *(*format)(ct_run *run, const char *format, ...)CT_PRINTF(2, 3);
    const char *(*number)(ct_run *run, int64_t value); /* "485,005" */
    const char *(*bytes)(ct_run *run, int64_t value);  /* "12.4 MiB" */
    const char *(*quote)(ct_run *run, ct_str word);    /* one word of a shell command */

    /* Edits of the current CRD are proposals: the command decides what becomes of them. A finding
     * adopts those that its rule has proposed since its last finding, and the host prices them.
     * Edits that no finding adopts still serve `fit` and `strip --fix`. */
    void (*remove)(ct_run *run, const ct_node *node, ct_class class_, int rank);
    void (*set_text)(ct_run *run, const ct_node *node, ct_str text, ct_class class_, int rank);
    void (*replace)(ct_run *run, const ct_node *node, ct_str json, ct_class class_, int rank);
    void (*collapse)(ct_run *run, const ct_schema *schema); /* to the open schema: CT_BEHAVIOUR */

    /* Findings. `message` is one line. A NULL node means the CRD's name, or the document. */
    ct_finding *(*report)(ct_run *run, const ct_node *node, const char *message);
    ct_finding *(*report_at)(ct_run *run, size_t offset, const char *message);
    ct_finding *(*report_set)(ct_run *run, ct_place place, const char *crd, const char *message);
    void (*detail)(ct_finding *finding, const char *format, ...) CT_PRINTF(2, 3);
    void (*set_field)(ct_finding *finding, const ct_schema *schema);
    void (*set_version)(ct_finding *finding, const ct_version *version);
    void (*soften)(ct_finding *finding, ct_severity at_most);
    /* Remedies. `fix` takes the words between `crdtrim` and `-i FILE`. `fit` offers and prices
     * `crdtrim fit`, for one CT_LIMIT_* and with a headroom in percent, where 0 is what the command
     * would use on its own. The host works out what either command would lose, and shows one that
     * loses more than documentation as an alternative, after the other remedies. `advise` takes a
     * sentence that is safe to follow; for any other there is `alternative`. */
    void (*fix)(ct_finding *finding, const char *format, ...) CT_PRINTF(2, 3);
    void (*advise)(ct_finding *finding, const char *format, ...) CT_PRINTF(2, 3);
    void (*fit)(ct_finding *finding, unsigned limit, int headroom);

    /* Whether the rule runs as a guard. Nobody reads its findings then: the host compares those
     * before and after an edit, so each problem should be a finding of its own. */
    bool (*is_guarding)(ct_run *run);

    ct_keyword (*keyword)(const ct_node *entry); /* by its key; for an entry of a schema node */
    const char *(*keyword_name)(ct_keyword keyword);

    /* During on_document: the document's root or, if that has `items`, those; NULL past the last.
     * An item may have its type from its list. What depends on a chart's values is empty. */
    const ct_node *(*object_at)(ct_run *run, size_t index, ct_str *api_version, ct_str *kind);

    bool (*is_stub)(ct_run *run, const ct_version *version); /* or has the open schema */
    ct_stub_verdict (*stub_verdict)(ct_run *run, const ct_version *version);
    void (*stub)(ct_run *run, const ct_version *version); /* if it is worthwhile: CT_LOOSENING */

    /* The node that `strip --collapse` replaces: the field's own or, for an array, its items. */
    const ct_schema *(*collapse_target)(const ct_schema *field);
    /* "CRD:FIELD" and "CRD:VERSION" for the flags of `strip`, escaped and quoted for a shell.
     * NULL if no argument can name it. */
    const char *(*field_argument)(ct_run *run, const ct_schema *field);
    const char *(*version_argument)(ct_run *run, const ct_version *version);

    bool (*is_kept)(const ct_node *doc); /* the user keeps this documentation: no edit takes it */

    /* A clause that says why the API server, with Go's regexp, refuses a pattern; or NULL. */
    const char *(*regexp_error)(ct_run *run, ct_str pattern);
    const void *(*vacant_1)(ct_run *run); /* no service: a call stops the run */

    /* What a `fieldPath` or a selectable field's path leads to from a schema's node, or NULL. Its
     * steps are `.name` and, if `brackets` are allowed, `['name']`. */
    const ct_node *(*follow_path)(ct_run *run, const ct_node *schema, ct_str path, bool brackets);
    /* The first of them, or NULL. */
    const ct_cel_expression *(*cel_expressions)(const ct_version *version);
    /* Bounds that bring an expression's cost to `limit`; or, for NULL, the version's total. */
    const ct_cel_cure *(*cel_cure)(ct_run *run, const ct_version *version,
                                   const ct_cel_expression *expression, uint64_t limit);
    /* The finding only says what a template hides, so it goes once --render has shown that. */
    void (*until_rendered)(ct_finding *finding);

    /* Proposes what `strip --loosen` does to a field: CT_LOOSENING. `fit` takes a rank above 0. */
    void (*loosen)(ct_run *run, const ct_schema *schema, int rank);
    const void *(*vacant_2)(ct_run *run); /* as `vacant_1` */
    /* Whether `fit` is asking for such ranks. A rule whose `--fix` is something else gives them
     * only then. */
    bool (*ranks_validation)(ct_run *run);
    /* The schema nodes that loosening a field would take away, without proposing it. That is below
     * 0 if the field cannot be loosened, or holds something that the user keeps. Making a loosener
     * walks the version's schema, so one should serve for all of its fields. */
    const struct ct_loosener *(*loosener)(ct_run *run, const ct_version *version);
    int64_t (*nodes_loosened)(ct_run *run, const struct ct_loosener *loosener,
                              const ct_schema *field);

    /* Whether edits serve only to price findings, as in `check`. A rule that will report nothing
     * may then stop early. */
    bool (*only_reports)(ct_run *run);

    /* Advice that has a price. `gives_up` is shown after the words "giving up", as in "the objects
     * that are stored in v1". */
    void (*alternative)(ct_finding *finding, const char *gives_up, const char *format, ...)
        CT_PRINTF(3, 4);
    /* In a template, has Helm print the braces in a node of documentation as text, but for those
     * that may be meant as actions: CT_DOCS. */
    void (*escape)(ct_run *run, const ct_node *doc);
    /* False if Helm has printed the text from the chart's values, which may hold a password. */
    bool (*may_quote)(ct_run *run, ct_str text);
    /* Says what a finding is about, and how bad it is. Findings of one rule, version and field with
     * equal identities are the same matter: of several copies of a CRD, the one with the largest
     * magnitude is shown, and a guard refuses an edit that brings a new matter or a larger
     * magnitude. Without this call the identity is the message, with the details for a guard; or
     * empty under CT_RULE_MEASURES_SIZE. So a rule whose messages have figures should make it. */
    void (*identify)(ct_finding *finding, const char *identity, int64_t magnitude);
    /* As `report`, with a message of the CRD's name and then the `predicate`. Other commands can
     * then say the same of "it". */
    ct_finding *(*report_crd)(ct_run *run, const ct_node *node, const char *predicate);

    /* Holds a value to a schema as the server does a default: pruning must leave it whole, and it
     * must be valid and pass its CEL rules. What the host cannot judge is no violation. */
    void (*validate)(ct_run *run, const ct_schema *schema, const ct_node *value,
                     ct_violation_handler *handler, void *context);
    bool (*is_name)(ct_name_form form, ct_str text);
    /* Whether the server stores the same for two schemas, once it has dropped unknown keywords. */
    bool (*schemas_equal)(const ct_schema *a, const ct_schema *b);
    /* Tells a baseline which of the rule's errors at one node this is, by a word such as the key
     * that is missing. Baselines store the word, so it must never change. */
    void (*set_cause)(ct_finding *finding, const char *word);
    /* The type of Kubernetes' own that a schema with these `properties` is a copy of, or NULL. */
    const ct_kube_type *(*kube_type)(const ct_node *properties);

    /* A node that stands in no file, so that nothing can be reported at it. NULL if it is no JSON.
     */
    const ct_node *(*parse)(ct_run *run, ct_str json);
    /* Judges a custom object as the server does a create or, given the `old` one, an update. False
     * if the server may have objections that the handler was not given. */
    bool (*submit)(ct_run *run, const ct_version *version, const ct_node *object,
                   const ct_node *old, ct_violation_handler *handler, void *context);
    /* The first of them, or NULL. */
    const ct_cel_read *(*cel_reads)(ct_run *run, const ct_cel_expression *expression);
    /* Why an entry of a schema node, such as `maximum`, makes a server refuse every value or every
     * integer: a clause about "it". Otherwise NULL. */
    const char *(*bound_fault)(const ct_node *entry);
    bool (*is_format)(ct_str name); /* some server holds a string to that `format` */
    /* The first field that the CRD's objects lose if no webhook converts them, or NULL. The losses
     * between two versions follow each other. */
    const ct_version_loss *(*version_losses)(ct_run *run, const ct_crd *crd);
    /* The webhook's caBundle in a CRD or a patch of one, if it surely holds no certificate. */
    const ct_node *(*placeholder_bundle)(const ct_node *crd);
    /* A shell command that moves the CRD's objects, and their managedFields, to another version. */
    const char *(*migration)(ct_run *run, const ct_crd *crd, ct_str from, ct_str to);
} ct_host;

/* ---- Descriptors ---- */

typedef enum ct_option_type {
    CT_OPTION_COUNT,   /* 500 */
    CT_OPTION_BYTES,   /* 262144, 256Ki, 1.5MiB, 2GB */
    CT_OPTION_PERCENT, /* 60% */
    CT_OPTION_TEXT
} ct_option_type;

typedef struct ct_option {
    size_t size;
    const char *name;
    ct_option_type type;
    const char *initial; /* as a user would write it */
    const char *help;
} ct_option;

enum {
    CT_RULE_OFF = 1,             /* runs only when it is enabled */
    CT_RULE_GUARD = 2,           /* an edit is refused if it gives this rule a new finding */
    CT_RULE_IGNORES_DOCS = 4,    /* a guard that need not run for edits of documentation */
    CT_RULE_MEASURES_SIZE = 8,   /* a baseline accepts its findings only until the CRDs grow */
    CT_RULE_READS_BASELINE = 16, /* its findings are not written to a new baseline */
    CT_RULE_BUDGET = 32,         /* --max-size sets its option `max-size`, which `fit` then meets */
    CT_RULE_EDITS_VERSIONS = 64, /* its edits drop or stub versions, which patches may address */
    CT_RULE_MEASURES_CEL = 128,  /* a baseline accepts its errors only until `cel_cost` grows */
    CT_RULE_LIMIT = 256, /* `diff` runs it on both sides, and shows what is more severe in NEW */
    /* A promise, which the host enforces, that the edits which `strip --fix` makes are
     * at most of one class. Without it, `check` tries the command to find out. */
    CT_RULE_EDITS_NO_OPS = 512, /* CT_LOSSLESS */
    CT_RULE_EDITS_DOCS = 1024,  /* CT_DOCS */
    /* Its findings lie in no file, so `overrides` cannot change it. */
    CT_RULE_OF_TOTALS = 2048,
    CT_RULE_NO_HINTS = 4096 /* `fit` need not run it to learn which edits it proposes */
};

typedef struct ct_rule {
    size_t size;
    const char *id;      /* "pack/name" */
    const char *summary; /* one line */
    const char *help;    /* paragraphs, parted by an empty line; `code` as in Markdown */
    const char *bad;     /* examples in YAML; may be NULL */
    const char *good;
    ct_severity severity;
    unsigned flags;
    const ct_option *options;    /* ends with {0}; may be NULL */
    const char *const *keywords; /* what on_keyword wants; ends with NULL */

    /* Events, in the order in which they come. Any may be NULL. */
    void (*on_document)(const ct_host *h, ct_run *run, const ct_document *document);
    void (*on_object)(const ct_host *h, ct_run *run, const ct_node *object); /* not a CRD */
    void (*on_crd)(const ct_host *h, ct_run *run, const ct_crd *crd);
    void (*on_version)(const ct_host *h, ct_run *run, const ct_version *version);
    void (*on_schema)(const ct_host *h, ct_run *run, const ct_schema *schema);
    void (*on_keyword)(const ct_host *h, ct_run *run, const ct_schema *schema,
                       const ct_node *value);
    void (*on_crd_end)(const ct_host *h, ct_run *run, const ct_crd *crd);
    void (*on_set)(const ct_host *h, ct_run *run, const ct_set *set);
} ct_rule;

typedef struct ct_plugin {
    size_t size;
    unsigned abi; /* CT_ABI_VERSION */
    const char *name;
    const ct_rule *const *rules; /* ends with NULL */
} ct_plugin;

__attribute__((visibility("default"))) const ct_plugin *crdtrim_plugin(void);

#endif
