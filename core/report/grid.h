/* A table that is not yet in any format. It lives in its arena and does not copy its texts.
 * Each cell names its column, and the cells of the first row make the columns.
 * The first column never holds users' text, since a line of a CI log starts with it. */
#ifndef CT_REPORT_GRID_H
#define CT_REPORT_GRID_H

#include "base/str.h"

/* What a piece of text means, for the formats that can show it. */
typedef enum ct_term_style {
    CT_TERM_PLAIN,
    CT_TERM_NOTE,
    CT_TERM_WARNING,
    CT_TERM_ERROR,
    CT_TERM_STRONG,
    CT_TERM_FAINT,
    CT_TERM_COMMAND
} ct_term_style;

typedef enum ct_align { CT_LEFT, CT_RIGHT } ct_align;

typedef struct ct_cell {
    const char *text;
    ct_term_style style;
} ct_cell;

typedef struct ct_column {
    const char *title;
    ct_align align;
} ct_column;

typedef struct ct_grid {
    ct_arena *arena;
    const char *title; /* the title and the note are our own words */
    const char *note;  /* follows the table; may be NULL */
    CT_VEC(ct_column) columns;
    CT_VEC(ct_cell) cells; /* row by row */
    size_t rows;           /* the caller counts each before it adds its cells */
} ct_grid;

static inline ct_term_style ct_term_style_of(ct_severity severity) {
    return (ct_term_style)(CT_TERM_NOTE + severity);
}

void ct_grid_add_cell(ct_grid *grid, ct_column column, const char *text, ct_term_style style);
#define ct_grid_add_styled(grid, title, ...)                                                       \
    ct_grid_add_cell(grid, (ct_column){title, CT_LEFT}, __VA_ARGS__)
#define ct_grid_add(grid, title, text) ct_grid_add_styled(grid, title, text, CT_TERM_PLAIN)

/* Cells for figures, which stand on the right. An estimate starts with "~". */
void ct_grid_add_figure(ct_grid *grid, const char *title, const char *figure, bool estimate);
void ct_grid_add_number(ct_grid *grid, const char *title, int64_t value, bool estimate);
void ct_grid_add_bytes(ct_grid *grid, const char *title, int64_t value, bool estimate);
void ct_grid_add_percent(ct_grid *grid, const char *title, int64_t part, int64_t whole);
/* How full a limit is, styled as a warning near it and as an error past it. */
void ct_grid_add_share(ct_grid *grid, const char *title, int64_t bytes, int64_t limit,
                       bool estimate);
/* "-70%", "+3%" or "0%", under the title "change". */
void ct_grid_add_change(ct_grid *grid, int64_t before, int64_t after);

#endif
