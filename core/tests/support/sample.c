#include "tests/support/sample.h"

#include "manifest/emit.h"

typedef CT_VEC(ct_sample *) samples;

typedef struct maker {
    ct_arena *arena;
    ct_random *random;
    bool shares, repeats_keys;
    samples schemas, texts; /* finished, so an alias may name them */
    unsigned anchors;
} maker;

static ct_sample *make(maker *m, ct_type type, const char *text) {
    ct_sample *sample = CT_NEW(m->arena, ct_sample);
    *sample = (ct_sample){.type = type, .text = text};
    return sample;
}

static ct_sample *add(maker *m, ct_sample *parent, const char *key, ct_sample *value) {
    CT_PUSH(m->arena, parent->entries, (ct_sample_entry){.key = key, .value = value});
    return value;
}

static void add_string(maker *m, ct_sample *parent, const char *key, const char *text) {
    add(m, parent, key, make(m, CT_STRING, text));
}

static ct_sample *add_map(maker *m, ct_sample *parent, const char *key) {
    return add(m, parent, key, make(m, CT_MAP, NULL));
}

static ct_sample_entry *last_entry(ct_sample *parent) {
    return &parent->entries.at[parent->entries.len - 1];
}

static ct_sample *shared(maker *m, const samples *from, size_t odds) {
    if (!m->shares || !from->len || !ct_random_one_in(m->random, odds))
        return NULL;
    ct_sample *sample = from->at[ct_random_below(m->random, from->len)];
    if (!sample->anchor)
        sample->anchor = ++m->anchors;
    return sample;
}

static ct_sample *make_text(maker *m) {
    static const char *const usual[] = {"Replicas", "of",     "the",    "pod.",
                                        "It",       "counts", "v1.2.3", "größe",
                                        "日本語。", "🙂",   "e.g.",   "Deprecated."};
    static const char *const odd[] = {"it's",
                                      "''",
                                      "\"so\"",
                                      "a\\b",
                                      "#",
                                      "key:",
                                      "-",
                                      "[x]",
                                      "{y},",
                                      "---",
                                      "...",
                                      "*a",
                                      "&b",
                                      "<p>",
                                      "true",
                                      "12",
                                      "a\tb",
                                      "|",
                                      "?",
                                      "%",
                                      "description:",
                                      "https://example.com/a.b#c"};
    static const char *const gaps[] = {"\n", "\n", "\n\n", "\n  ", "  ", " \n"};
    static const char *const ends[] = {"", "", "", "", "", "\n", "\n", "\n\n", " ", "\n  \n"};
    ct_buf text = {0};
    bool wild = ct_random_one_in(m->random, 2);
    for (size_t left = ct_random_below(m->random, 14); left > 0; left--) {
        if (text.len || ct_random_one_in(m->random, 30))
            ct_buf_puts(&text, ct_random_one_in(m->random, 6) ? CT_PICK(m->random, gaps) : " ");
        bool is_odd = wild && ct_random_one_in(m->random, 3);
        ct_buf_puts(&text, is_odd ? CT_PICK(m->random, odd) : CT_PICK(m->random, usual));
    }
    ct_buf_puts(&text, text.len ? CT_PICK(m->random, ends) : "");
    return make(m, CT_STRING, ct_buf_finish(&text, m->arena).ptr);
}

/* One text may be documentation here and data there. */
static ct_sample *reuse_text(maker *m) {
    ct_sample *text = shared(m, &m->texts, 5);
    text = text ? text : make_text(m);
    CT_PUSH(m->arena, m->texts, text);
    return text;
}

/* Data that looks like a schema, and must be left alone. */
static ct_sample *make_data(maker *m) {
    static const char *const numbers[] = {"0", "-17", "2.5", "9007199254740993"};
    size_t choice = ct_random_below(m->random, 6);
    if (choice == 0)
        return make(m, CT_NUMBER, CT_PICK(m->random, numbers));
    if (choice == 1)
        return make(m, CT_BOOL, ct_random_one_in(m->random, 2) ? "true" : "false");
    if (choice == 2)
        return reuse_text(m);
    ct_sample *data = make(m, choice == 3 ? CT_SEQ : CT_MAP, NULL);
    add(m, data, choice == 3 ? NULL : "description", make_data(m));
    if (ct_random_one_in(m->random, 3))
        add(m, data, choice == 3 ? NULL : "properties", make(m, CT_NULL, "null"));
    return data;
}

static void add_doc(maker *m, ct_sample *schema, const char *key) {
    if (m->repeats_keys && ct_random_one_in(m->random, 5)) {
        add(m, schema, key, make_text(m));
        last_entry(schema)->loses = true;
    }
    if (strcmp(key, "example") == 0) {
        add(m, schema, key, make_data(m));
    } else if (strcmp(key, "externalDocs") == 0) {
        add(m, add_map(m, schema, key), "description", make_text(m));
    } else {
        add(m, schema, key, reuse_text(m));
    }
    last_entry(schema)->is_doc = true;
}

static ct_sample *make_schema(maker *m, int depth);

static void add_fields(maker *m, ct_sample *fields, int depth) {
    static const char *const names[] = {
        "spec", "description", "title", "example", "properties", "items",   "type",
        "y",    "017",         "a.b/c", "größe",   "two words",  "default", "externalDocs"};
    size_t first = ct_random_below(m->random, CT_LENGTH(names));
    for (size_t i = ct_random_below(m->random, 4); i > 0; i--)
        add(m, fields, names[(first + i * 3) % CT_LENGTH(names)], make_schema(m, depth + 1));
}

static void add_keyword(maker *m, ct_sample *schema, const char *key, int depth) {
    static const char *const docs[] = {"description", "title", "example", "externalDocs", NULL};
    if (ct_str_among(ct_str_of(key), docs)) {
        add_doc(m, schema, key);
    } else if (strcmp(key, "type") == 0) {
        add_string(m, schema, key, "object");
    } else if (strcmp(key, "default") == 0) {
        add(m, schema, key, make_data(m));
    } else if (strcmp(key, "enum") == 0) {
        add(m, add(m, schema, key, make(m, CT_SEQ, NULL)), NULL, make_data(m));
    } else if (strcmp(key, "properties") == 0) {
        add_fields(m, add_map(m, schema, key), depth);
    } else if (strcmp(key, "anyOf") == 0) {
        ct_sample *list = add(m, schema, key, make(m, CT_SEQ, NULL));
        do
            add(m, list, NULL, make_schema(m, depth + 1));
        while (ct_random_one_in(m->random, 3));
    } else {
        add(m, schema, key, make_schema(m, depth + 1));
    }
}

static void merge(maker *m, ct_sample *schema, ct_sample *base) {
    add(m, schema, "<<", base);
    last_entry(schema)->is_merge = true;
    for (size_t i = 0; i < base->entries.len; i++) {
        ct_sample_entry entry = base->entries.at[i];
        entry.inherited = true;
        if (!entry.is_merge && !entry.loses)
            CT_PUSH(m->arena, schema->entries, entry);
    }
}

static ct_sample *make_schema(maker *m, int depth) {
    static const struct {
        const char *key;
        size_t percent;
        bool nests;
    } keywords[] = {{"description", 75, false},
                    {"type", 75, false},
                    {"title", 15, false},
                    {"properties", 60, true},
                    {"example", 12, false},
                    {"default", 12, false},
                    {"items", 15, true},
                    {"externalDocs", 8, false},
                    {"anyOf", 12, true},
                    {"enum", 8, false},
                    {"additionalProperties", 8, true}};
    ct_sample *schema = shared(m, &m->schemas, 8);
    if (schema)
        return schema;
    schema = make(m, CT_MAP, NULL);
    ct_sample *base = shared(m, &m->schemas, 8);
    if (base)
        merge(m, schema, base);
    size_t first = ct_random_below(m->random, CT_LENGTH(keywords));
    for (size_t i = 0; i < CT_LENGTH(keywords); i++) {
        size_t at = (first + i) % CT_LENGTH(keywords);
        if (ct_random_below(m->random, 100) >= keywords[at].percent ||
            (keywords[at].nests && depth > 2))
            continue;
        for (size_t j = 0; j < schema->entries.len; j++)
            schema->entries.at[j].loses |= strcmp(schema->entries.at[j].key, keywords[at].key) == 0;
        add_keyword(m, schema, keywords[at].key, depth);
    }
    CT_PUSH(m->arena, m->schemas, schema);
    return schema;
}

static void add_version(maker *m, ct_sample *versions, const char *name) {
    ct_sample *version = add_map(m, versions, NULL);
    add_string(m, version, "name", name);
    add(m, version, "served", make(m, CT_BOOL, "true"));
    add(m, version, "storage", make(m, CT_BOOL, versions->entries.len == 1 ? "true" : "false"));
    if (ct_random_one_in(m->random, 4)) {
        ct_sample *columns = add(m, version, "additionalPrinterColumns", make(m, CT_SEQ, NULL));
        add(m, add_map(m, columns, NULL), "description", reuse_text(m));
    }
    add(m, add_map(m, version, "schema"), "openAPIV3Schema", make_schema(m, 0));
    if (ct_random_one_in(m->random, 3))
        add_map(m, add_map(m, version, "subresources"), "status");
}

const ct_sample *ct_sample_crd(ct_arena *arena, ct_random *random) {
    maker m = {.arena = arena, .random = random};
    m.shares = ct_random_one_in(random, 5);
    m.repeats_keys = ct_random_one_in(random, 5);
    ct_sample *crd = make(&m, CT_MAP, NULL);
    add_string(&m, crd, "apiVersion", "apiextensions.k8s.io/v1");
    add_string(&m, crd, "kind", "CustomResourceDefinition");
    add_string(&m, add_map(&m, crd, "metadata"), "name", "as.example.com");
    ct_sample *spec = add_map(&m, crd, "spec");
    add_string(&m, spec, "group", "example.com");
    ct_sample *names = add_map(&m, spec, "names");
    add_string(&m, names, "kind", "A");
    add_string(&m, names, "plural", "as");
    add_string(&m, spec, "scope", "Cluster");
    ct_sample *versions = add(&m, spec, "versions", make(&m, CT_SEQ, NULL));
    add_version(&m, versions, "v1");
    if (ct_random_one_in(random, 3))
        add_version(&m, versions, "v2");
    return crd;
}

static void add_meaning(ct_buf *out, const ct_sample *sample, bool with_docs) {
    if (sample->type == CT_STRING) {
        ct_json_add_string(out, ct_str_of(sample->text), CT_JSON_PORTABLE);
        return;
    }
    if (sample->type < CT_SEQ) {
        ct_buf_puts(out, sample->text);
        return;
    }
    const char *comma = "";
    ct_buf_putc(out, sample->type == CT_MAP ? '{' : '[');
    for (size_t i = 0; i < sample->entries.len; i++) {
        const ct_sample_entry *entry = &sample->entries.at[i];
        if (entry->loses || entry->is_merge || (entry->is_doc && !with_docs))
            continue;
        ct_buf_puts(out, comma);
        comma = ",";
        if (entry->key)
            ct_buf_printf(out, "\"%s\":", entry->key);
        add_meaning(out, entry->value, with_docs);
    }
    ct_buf_putc(out, sample->type == CT_MAP ? '}' : ']');
}

ct_str ct_sample_meaning(ct_arena *arena, const ct_sample *sample, bool with_docs) {
    ct_buf out = {0};
    add_meaning(&out, sample, with_docs);
    return ct_buf_finish(&out, arena);
}
