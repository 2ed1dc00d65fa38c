/* Nodes as compact JSON: its length as Go would write it, and the text itself. Also as YAML. */
#ifndef CT_MANIFEST_EMIT_H
#define CT_MANIFEST_EMIT_H

#include "base/buf.h"
#include "base/pattern.h"
#include "manifest/node.h"

/* Go escapes `<`, `>` and `&`, and these count that. */
int64_t ct_json_string_bytes(ct_str text);
int64_t ct_json_bytes(const ct_node *node);
/* The key, the colon and the value, without a comma. */
int64_t ct_json_entry_bytes(const ct_node *entry);

typedef enum ct_dialect {
    CT_JSON_PORTABLE, /* as short as it can be while JSON and YAML readers agree on it */
    CT_JSON_GO        /* the bytes that Go writes, but for the order of keys */
} ct_dialect;

void ct_json_add_string(ct_buf *out, ct_str text, ct_dialect dialect);
void ct_json_add(ct_buf *out, const ct_node *node, ct_dialect dialect);
/* `substitute` may be NULL. Where it gives true, it has written other JSON in a node's place. */
typedef bool ct_json_substitute(ct_buf *out, const ct_node *node);
void ct_json_add_with(ct_buf *out, const ct_node *node, ct_dialect dialect,
                      ct_json_substitute *substitute);
/* The same as ct_json_add() with CT_JSON_PORTABLE, in the arena. */
ct_str ct_json_text(ct_arena *arena, const ct_node *node);

/* A document in block style, which YAML 1.1 and 1.2 read alike. It ends with a line feed. */
void ct_yaml_add(ct_buf *out, const ct_node *node);

/* A user's pattern sees a scalar's text, and anything else as JSON. */
ct_match ct_json_match(const ct_pattern *pattern, const ct_node *node);

#endif
