/* A change between two releases of a CRD, and what it means for those who use the older one. All of
 * its strings may hold users' text. */
#ifndef CT_CRD_CHANGE_H
#define CT_CRD_CHANGE_H

#include "crd/field.h"

typedef enum ct_change_class {
    CT_CHANGE_DOCS,
    CT_CHANGE_COMPATIBLE,
    CT_CHANGE_RISKY,
    CT_CHANGE_BREAKING,
    CT_CHANGE_CLASSES
} ct_change_class;

/* What a change to one version can reach. */
typedef enum ct_effect {
    CT_ON_INSTALL,  /* whatever is served or stored */
    CT_ON_REQUESTS, /* only those to that version */
    CT_ON_DATA,     /* also the objects that are stored in that version */
    CT_ON_MERGES    /* also those that a manager once wrote in it, wherever they are stored */
} ct_effect;

/* Each kind, its id, its effect and its summary. The ids are a contract, like those of rules. */
#define CT_CHANGE_KINDS(X)                                                                         \
    X(CT_KIND_CRD_ADDED, "crd-added", CT_ON_INSTALL, "A CRD is new")                               \
    X(CT_KIND_CRD_REMOVED, "crd-removed", CT_ON_INSTALL,                                           \
      "A CRD is gone, and its objects go with it")                                                 \
    X(CT_KIND_REFUSED, "refused", CT_ON_INSTALL, "The API server would take OLD, but not NEW")     \
    X(CT_KIND_SCOPE, "scope", CT_ON_INSTALL, "A CRD's scope has changed")                          \
    X(CT_KIND_NAMES, "names", CT_ON_INSTALL, "A CRD's names have changed, or are taken")           \
    X(CT_KIND_CONVERSION, "conversion", CT_ON_INSTALL,                                             \
      "The conversion strategy or its webhook has changed")                                        \
    X(CT_KIND_LOSSY, "lossy", CT_ON_INSTALL,                                                       \
      "No webhook converts between versions whose fields differ")                                  \
    X(CT_KIND_METADATA, "metadata", CT_ON_INSTALL, "A label or an annotation has changed")         \
    X(CT_KIND_VERSION_ADDED, "version-added", CT_ON_INSTALL, "A version is new")                   \
    X(CT_KIND_VERSION_REMOVED, "version-removed", CT_ON_INSTALL, "A version is gone")              \
    X(CT_KIND_STORED_VERSION_REMOVED, "stored-version-removed", CT_ON_INSTALL,                     \
      "A version is gone in which objects were stored")                                            \
    X(CT_KIND_SERVED, "served", CT_ON_INSTALL, "A version is newly served, or no longer")          \
    X(CT_KIND_STORAGE, "storage", CT_ON_INSTALL, "The storage version has moved")                  \
    X(CT_KIND_DEPRECATION, "deprecation", CT_ON_REQUESTS, "A version's deprecation has changed")   \
    X(CT_KIND_SUBRESOURCE, "subresource", CT_ON_REQUESTS,                                          \
      "The `status` or `scale` subresource has changed")                                           \
    X(CT_KIND_SELECTABLE_FIELD, "selectable-field", CT_ON_REQUESTS,                                \
      "The selectable fields have changed")                                                        \
    X(CT_KIND_PRINTER_COLUMNS, "printer-columns", CT_ON_REQUESTS,                                  \
      "The printer columns have changed")                                                          \
    X(CT_KIND_FIELD_ADDED, "field-added", CT_ON_REQUESTS, "A field is new")                        \
    X(CT_KIND_FIELD_REMOVED, "field-removed", CT_ON_MERGES, "A field is gone")                     \
    X(CT_KIND_UNKNOWN_FIELDS, "unknown-fields", CT_ON_MERGES,                                      \
      "Undeclared fields are treated in another way")                                              \
    X(CT_KIND_EMBEDDED_RESOURCE, "embedded-resource", CT_ON_MERGES,                                \
      "A field is newly an embedded resource, or no longer")                                       \
    X(CT_KIND_TYPE, "type", CT_ON_MERGES, "A field's type has changed")                            \
    X(CT_KIND_NULLABLE, "nullable", CT_ON_DATA, "A field is newly nullable, or no longer")         \
    X(CT_KIND_DEFAULT, "default", CT_ON_DATA, "A default has changed")                             \
    X(CT_KIND_MERGE, "merge", CT_ON_MERGES,                                                        \
      "A list type, a map type or a list's keys have changed")                                     \
    X(CT_KIND_REQUIRED, "required", CT_ON_REQUESTS, "A field is newly required, or no longer")     \
    X(CT_KIND_ENUM, "enum", CT_ON_REQUESTS, "The allowed values have changed")                     \
    X(CT_KIND_BOUND, "bound", CT_ON_REQUESTS, "A minimum or a maximum has changed")                \
    X(CT_KIND_PATTERN, "pattern", CT_ON_REQUESTS, "A pattern has changed")                         \
    X(CT_KIND_FORMAT, "format", CT_ON_REQUESTS, "A format has changed")                            \
    X(CT_KIND_JUNCTOR, "junctor", CT_ON_REQUESTS,                                                  \
      "An `allOf`, `anyOf`, `oneOf` or `not` has changed")                                         \
    X(CT_KIND_CEL_RULE, "cel-rule", CT_ON_REQUESTS, "A CEL rule has changed")                      \
    X(CT_KIND_INSTALLATION, "installation", CT_ON_INSTALL,                                         \
      "A CRD comes into the cluster in another way")                                               \
    X(CT_KIND_TEMPLATE, "template", CT_ON_INSTALL, "A Helm action, or what it uses, has changed")  \
    X(CT_KIND_PATCH, "patch", CT_ON_INSTALL, "A kustomize patch or entry has changed")             \
    X(CT_KIND_UNKNOWN, "unknown", CT_ON_INSTALL,                                                   \
      "Something has changed whose effect is not known")                                           \
    X(CT_KIND_DOCUMENTATION, "documentation", CT_ON_INSTALL, "Documentation has changed")

#define CT_KIND_CONSTANT(kind, id, ...) kind,
typedef enum ct_change_kind { CT_CHANGE_KINDS(CT_KIND_CONSTANT) CT_KIND_COUNT } ct_change_kind;
#undef CT_KIND_CONSTANT

/* From a schema to one below it. */
typedef struct ct_step {
    ct_link link;     /* a property, the items of a list, or the values of a map */
    ct_str name;      /* of a property */
    bool has_default; /* on either side: its own, or as a part of one above it */
} ct_step;

typedef CT_VEC(ct_step) ct_steps;

/* Among the objects that have what lies around a field. */
typedef enum ct_victims {
    CT_HOLDERS, /* those that have the field, if only by default */
    CT_SETTERS, /* those that set it themselves, since the server has checked its default */
    CT_OMITTERS
} ct_victims;

/* What --used-by shows of the objects that a change could hurt. */
typedef enum ct_impact {
    CT_IMPACT_NOT_ASKED,
    CT_IMPACT_NONE,
    /* Each object can still be written as it is shown, but a cluster's may fail later: the server
     * lets its wrong value pass, or its managers are not shown. */
    CT_IMPACT_LATENT,
    CT_IMPACT_POSSIBLE, /* by something that cannot be read, or cannot be judged */
    CT_IMPACT_SEEN
} ct_impact;

/* What a change does to one object. */
typedef enum ct_fate { CT_FATE_UNKNOWN, CT_FATE_MERGED, CT_FATE_ALTERED, CT_FATE_REFUSED } ct_fate;

typedef struct ct_affected {
    ct_place place;
    const char *kind, *name; /* the name may be empty */
    ct_fate fate;
    ct_impact impact;
    const char *reason; /* what follows the object's name in a sentence */
} ct_affected;

/* A clause whose subject may be the CRD itself, which a report can then name in its own way. */
typedef struct ct_clause {
    const char *text; /* without that subject, if it `is_of_crd` */
    bool is_of_crd;
} ct_clause;

/* The whole clause, with "the CRD" for that subject; NULL if it has no text. */
const char *ct_clause_text(ct_arena *arena, ct_clause clause);

typedef struct ct_change {
    ct_change_class class_;
    ct_change_kind kind;
    const ct_summary *crd; /* NULL for a template in which none can be read */
    const char *version;   /* NULL for the whole CRD */
    const char *field;     /* as a FIELD is written, with "." for the root; NULL outside a schema */
    const char *part;      /* with a field: "", or such as "each item of " */
    const char *what;      /* said of the field or of the CRD; otherwise a whole clause */
    bool is_of_crd;        /* the CRD is the subject of `what` */
    const char *advice;    /* may be NULL */
    ct_place place;        /* in NEW, unless the whole CRD is gone */

    /* Where it lies, if that is not in what the CRD's authors have designed for users to set. */
    const char *kube_type; /* the outermost embedded type of Kubernetes, or NULL */
    bool in_status;

    /* Whom a breaking or risky change can hurt. */
    ct_steps path;
    ct_victims victims;
    bool hurts_all_versions; /* since objects are stored in this one */
    bool is_refusal;         /* of the CRD itself, whether or not it has objects */
    const char *cause;       /* that a violation of the new keyword or rule has; may be NULL */
    bool reads_old_self;
    struct {
        ct_fate fate;
        const char *reason;
    } conversion; /* what a lossy one does to each object that it touches */
    ct_impact impact;
    ct_place used_at;
    bool is_unseen; /* `used_at` is a source that cannot be seen */
    CT_VEC(ct_affected) objects;
    bool is_of_release; /* the comparison of Helm releases has made it, and not that of a pair */
    bool is_accepted;   /* by `ignore` */
    bool is_reported;   /* as a finding: it is risky or worse, or the user has given its kind a
                           severity */
} ct_change;

typedef CT_VEC(ct_change *) ct_changes;

/* "diff/" and the id of each kind, in their order, and then NULL. */
extern const char *const ct_change_rules[];

const char *ct_change_class_name(ct_change_class class_);
const char *ct_change_kind_id(ct_change_kind kind);
ct_effect ct_change_kind_effect(ct_change_kind kind);
/* Below 0 for what a reviewer should read first, and above 0 for what can wait. */
int ct_change_rank(const ct_change *change);
/* Whether changes of this kind do nothing but refuse values. */
bool ct_change_kind_only_refuses(ct_change_kind kind);
const char *ct_fate_name(ct_fate fate);
/* As in `Lamp "desk" is refused: ...`. */
const char *ct_affected_message(ct_arena *arena, const ct_affected *object);

/* Makes the CRD the subject of what a new change says, and gives the change. */
static inline ct_change *ct_of_crd(ct_change *change) {
    change->is_of_crd = true;
    return change;
}

/* A sentence that names neither the CRD nor the version. */
const char *ct_change_message(ct_arena *arena, const ct_change *change);
/* Whether a breaking or risky change lies at or below the user's field. */
bool ct_change_lies_in(const ct_change *change, const ct_field *field);

#endif
