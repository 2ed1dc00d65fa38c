/* The parts of schema/invalid, one to a file. Each notes its problems in the check, at the version
 * and schema where the check stands. They follow kube-apiserver 1.34, and the cluster tests hold
 * them to it. */
#ifndef CT_SCHEMA_INVALID_H
#define CT_SCHEMA_INVALID_H

#include "keywords.h"

/* invalid_names.c */
void ct_invalid_names(ct_check *c);
void ct_invalid_dns_label(ct_check *c, const ct_node *node, const char *what);

/* invalid_metadata.c */
void ct_invalid_metadata(ct_check *c);

/* invalid_versions.c */
void ct_invalid_versions(ct_check *c);

/* invalid_conversion.c */
void ct_invalid_conversion(ct_check *c);

/* invalid_older.c: after all other checks. It reports its own warnings. */
void ct_invalid_on_older_servers(ct_check *c);

/* invalid_crossplane.c */
void ct_invalid_crossplane(const ct_host *h, ct_run *run, const ct_document *document);

/* invalid_schema.c */
void ct_invalid_schema(ct_check *c);

/* invalid_root.c: the root of a schema, and embedded resources. */
void ct_invalid_root(ct_check *c, const ct_keywords *keywords);
void ct_invalid_embedded(ct_check *c, const ct_keywords *keywords);
/* Whether `schema` is the apiVersion, kind or metadata of a resource. */
bool ct_invalid_is_resource_meta(const ct_check *c, const ct_schema *schema);

/* invalid_default.c */
void ct_invalid_default(ct_check *c, const ct_keywords *keywords);

/* invalid_lists.c */
void ct_invalid_list(ct_check *c, const ct_keywords *keywords);

/* invalid_selectable.c */
void ct_invalid_selectable_fields(ct_check *c);
void ct_invalid_selectable_agreement(ct_check *c);

/* invalid_cel.c */
void ct_invalid_cel_rules(ct_check *c, const ct_node *rules);

/* invalid_cel_compile.c. The second makes findings of its own. */
void ct_invalid_cel_expressions(ct_check *c, const ct_version *version);
void ct_invalid_cel_unchecked(const ct_check *c);

#endif
