/* The cuts say which lines change, so no search for a common subsequence is needed. */
#include "rewrite/cuts.h"

#include "base/bytes.h"
#include "base/str.h"

enum { CONTEXT = 3 };

static void add_header(ct_buf *out, const char *mark, const char *prefix, const char *path) {
    bool quoted = false;
    for (const char *c = path; *c; c++)
        quoted |= (unsigned char)*c < ' ' || *c == '"' || *c == '\\';
    ct_buf_printf(out, "%s %s%s", mark, quoted ? "\"" : "", prefix);
    for (const char *c = path + (*prefix && *path == '/'); *c; c++) {
        if ((unsigned char)*c < ' ' || *c == '"' || *c == '\\')
            ct_buf_printf(out, "\\%03o", (unsigned char)*c);
        else
            ct_buf_putc(out, *c);
    }
    if (quoted)
        ct_buf_putc(out, '"');
    else if (strchr(path, ' '))
        ct_buf_putc(out, '\t');
    ct_buf_putc(out, '\n');
}

static size_t add_lines(ct_buf *out, char mark, ct_str lines) {
    size_t count = 0;
    for (size_t at = 0, next = 0; at < lines.len; at = next, count++) {
        next = ct_line_next(lines, at);
        ct_buf_putc(out, mark);
        ct_str line = ct_str_slice(lines, at, next);
        ct_buf_add(out, line);
        if (!ct_str_ends(line, "\n"))
            ct_buf_puts(out, "\n\\ No newline at end of file\n");
    }
    return count;
}

/* Whole lines of the old text, and the cuts within them. */
typedef struct change {
    size_t start, end;
    ct_cuts cuts;
} change;

static bool at_line_start(ct_str text, size_t offset) {
    return !offset || text.ptr[offset - 1] == '\n';
}

static change take_change(ct_str text, ct_cuts *rest) {
    change c = {.start = ct_line_start(text, rest->at[0].start), .cuts = {.at = rest->at}};
    for (c.end = c.start; rest->len; rest->at++, rest->len--, c.cuts.len++) {
        const ct_cut *cut = rest->at;
        if (c.cuts.len && cut->start > c.end && ct_line_start(text, cut->start) > c.end)
            break;
        bool whole_lines =
            at_line_start(text, cut->end) &&
            (cut->text.len ? ct_str_ends(cut->text, "\n") : at_line_start(text, cut->start));
        if (cut->end >= c.end)
            c.end = whole_lines ? cut->end : ct_line_next(text, cut->end);
    }
    return c;
}

static size_t lines_back(ct_str text, size_t at, int count) {
    for (; count && at; count--)
        at = ct_line_start(text, at - 1);
    return at;
}

static size_t lines_on(ct_str text, size_t at, int count) {
    for (; count; count--)
        at = ct_line_next(text, at);
    return at;
}

void ct_cuts_diff(ct_buf *out, const char *path, ct_str text, ct_cuts cuts, bool deleted) {
    add_header(out, "---", "a/", path);
    add_header(out, "+++", deleted ? "" : "b/", deleted ? "/dev/null" : path);
    ct_buf body = {0};
    ct_buf fresh = {0};
    size_t at = 0;
    size_t old_line = 0; /* lines before `at`, on each side */
    size_t new_line = 0;
    while (cuts.len) {
        size_t start = lines_back(text, ct_line_start(text, cuts.at[0].start), CONTEXT);
        size_t passed = ct_bytes_count_lines(text.ptr + at, text.ptr + start);
        size_t kept = 0;
        size_t removed = 0;
        size_t added = 0;
        body.len = 0;
        at = start;
        do {
            change c = take_change(text, &cuts);
            fresh.len = 0;
            ct_cuts_apply(&fresh, text, c.start, c.end, c.cuts);
            kept += add_lines(&body, ' ', ct_str_slice(text, at, c.start));
            removed += add_lines(&body, '-', ct_str_slice(text, c.start, c.end));
            added += add_lines(&body, '+', ct_buf_str(&fresh));
            at = c.end;
        } while (cuts.len &&
                 ct_line_start(text, cuts.at[0].start) <= lines_on(text, at, 2 * CONTEXT));
        size_t end = lines_on(text, at, CONTEXT);
        kept += add_lines(&body, ' ', ct_str_slice(text, at, end));
        at = end;
        old_line += passed;
        new_line += passed;
        ct_buf_printf(out, "@@ -%zu,%zu +%zu,%zu @@\n", old_line + (kept + removed > 0),
                      kept + removed, new_line + (kept + added > 0), kept + added);
        ct_buf_add(out, ct_buf_str(&body));
        old_line += kept + removed;
        new_line += kept + added;
    }
    ct_buf_free(&body);
    ct_buf_free(&fresh);
}
