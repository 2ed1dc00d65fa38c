#include "package/patch.h"

#include "base/buf.h"
#include "base/os.h"

/* Versions of a CRD repeat lines. If some of those go, the first ones are taken to stay. */
typedef struct tally {
    size_t before, after, rendered;
} tally;

typedef struct level {
    size_t indent;
    uint64_t path;
} level;

/* Steps through a document's lines. Before the first, `id` stands for the document's start. */
typedef struct cursor {
    ct_arena *arena;
    ct_str rest, line;
    uint64_t crd, id;
    CT_VEC(level) above;
} cursor;

ct_str ct_patch_crd_of(ct_str document) {
    static const char key[] = "plural";
    if (!ct_str_has(document, "CustomResourceDefinition"))
        return CT_STR("");
    const char *end = document.ptr + document.len;
    for (const char *at = document.ptr;
         (at = ct_memmem(at, (size_t)(end - at), key, strlen(key)));) {
        const char *gap = at += strlen(key);
        while (at < end && strchr("\"': ", *at))
            at++;
        const char *value = at;
        while (at < end && (ct_is_word(*at) || *at == '-'))
            at++;
        if (at > value && ct_str_has(ct_str_between(gap, value), ":"))
            return ct_str_between(value, at);
    }
    return CT_STR("");
}

static cursor cursor_at(ct_arena *arena, ct_str document) {
    uint64_t crd = ct_str_hash(ct_patch_crd_of(document));
    return (cursor){.arena = arena, .rest = document, .crd = crd, .id = crd};
}

static bool next_line(cursor *c) {
    if (!c->rest.len)
        return false;
    c->line = ct_str_cut(&c->rest, '\n');
    ct_str text = ct_str_trim(c->line);
    if (!text.len || text.ptr[0] == '#') {
        c->id = ct_hash_mix(c->id, ct_str_hash(text));
        return true;
    }
    ct_str entry = text;
    while (ct_str_starts(entry, "- "))
        entry = ct_str_trim(ct_str_from(entry, 2));
    size_t indent = (size_t)(entry.ptr - c->line.ptr);
    while (c->above.len && c->above.at[c->above.len - 1].indent >= indent)
        c->above.len--;
    uint64_t path = c->above.len ? c->above.at[c->above.len - 1].path : c->crd;
    c->id = ct_hash_mix(path, ct_str_hash(text));
    CT_PUSH(c->arena, c->above,
            (level){indent, ct_hash_mix(path, ct_str_hash(ct_str_cut(&entry, ':')))});
    return true;
}

static void *find(const ct_table *table, uint64_t id) {
    return ct_table_get(table, CT_BYTES(id));
}

void ct_patch_add_old(ct_patch *patch, ct_str documents) {
    while (documents.len) {
        cursor c = cursor_at(patch->arena, ct_rendering_cut(&documents));
        do {
            CT_ENTRY(&patch->lines, patch->arena, CT_BYTES(c.id), tally)->before++;
        } while (next_line(&c));
    }
}

/* A run of new lines is filed under the old line that it follows. */
static void add_new_document(ct_patch *patch, ct_str document) {
    cursor c = cursor_at(patch->arena, document);
    uint64_t anchor = 0;
    ct_str *run = NULL;
    do {
        tally *line = find(&patch->lines, c.id);
        if (line && line->after < line->before) {
            anchor = ct_hash_mix(c.id, line->after++);
            run = NULL;
        } else if (run) {
            *run = ct_str_between(run->ptr, c.line.ptr + c.line.len);
        } else if (c.line.ptr) {
            run = CT_ENTRY(&patch->insertions, patch->arena, CT_BYTES(anchor), ct_str);
            *run = c.line;
        }
    } while (next_line(&c));
}

void ct_patch_add_new(ct_patch *patch, ct_str documents) {
    while (documents.len)
        add_new_document(patch, ct_rendering_cut(&documents));
}

ct_patch *ct_patch_for(ct_table *patches, ct_guesser *before, ct_guesser *after,
                       ct_rendered document) {
    const ct_chart_template *template = ct_table_get(&before->chart->by_source, document.source);
    if (!template || !ct_patch_crd_of(document.text).len)
        return NULL;
    ct_patch *patch = CT_ENTRY(patches, before->arena, document.source, ct_patch);
    if (patch->arena)
        return patch;
    patch->arena = before->arena;
    ct_patch_add_old(patch, ct_guess(before, template->scope, template->member));
    if (after)
        ct_patch_add_new(patch, ct_guess(after, template->scope, template->member));
    return patch;
}

static void add_line(ct_buf *out, ct_str line) {
    ct_buf_add(out, line);
    ct_buf_putc(out, '\n');
}

ct_str ct_patch_apply(ct_patch *patch, ct_str document) {
    cursor c = cursor_at(patch->arena, document);
    ct_buf out = {0};
    bool removed = false;
    do {
        tally *line = find(&patch->lines, c.id);
        /* A `range` may print a line more often than it is written. */
        size_t turn = line ? line->rendered++ % line->before : 0;
        if (line && turn >= line->after) {
            removed = true;
            continue;
        }
        if (c.line.ptr)
            add_line(&out, c.line);
        const ct_str *run = line ? find(&patch->insertions, ct_hash_mix(c.id, turn)) : NULL;
        if (run)
            add_line(&out, *run);
    } while (next_line(&c));
    ct_str patched = ct_buf_finish(&out, patch->arena);
    /* New lines replace old ones. If none of those was found, they have no place here. */
    return removed ? ct_str_trim(patched) : document;
}

size_t ct_patch_untraced(const ct_patch *patch, ct_str document) {
    size_t bytes = 0;
    for (cursor c = cursor_at(patch->arena, document); next_line(&c);)
        bytes += find(&patch->lines, c.id) ? 0 : c.line.len;
    return bytes;
}
