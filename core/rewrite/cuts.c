#include "rewrite/cuts.h"

#include "base/str.h"

void ct_cuts_add(ct_cuts *cuts, ct_arena *arena, size_t start, size_t end, ct_str text) {
    size_t taken = cuts->len ? cuts->at[cuts->len - 1].end : 0;
    start = start < taken ? taken : start;
    end = end < start ? start : end;
    if (cuts->len && start == taken && !text.len)
        cuts->at[cuts->len - 1].end = (uint32_t)end;
    else if (start < end || text.len)
        CT_PUSH(arena, *cuts, (ct_cut){(uint32_t)start, (uint32_t)end, text});
}

size_t ct_cuts_after(ct_cuts cuts, size_t offset) {
    CT_BISECT(index, cuts.len, cuts.at[index].end <= offset);
    return index;
}

ct_cuts ct_cuts_within(ct_cuts cuts, size_t start, size_t end) {
    size_t first = ct_cuts_after(cuts, start);
    size_t last = first;
    while (last < cuts.len && (cuts.at[last].start < end || cuts.at[last].end == end))
        last++;
    return first < last ? (ct_cuts){.at = cuts.at + first, .len = last - first} : (ct_cuts){0};
}

int64_t ct_cuts_saving(ct_cuts cuts) {
    int64_t saving = 0;
    for (size_t i = 0; i < cuts.len; i++)
        saving += (int64_t)(cuts.at[i].end - cuts.at[i].start) - (int64_t)cuts.at[i].text.len;
    return saving;
}

void ct_cuts_apply(ct_buf *out, ct_str text, size_t start, size_t end, ct_cuts cuts) {
    ct_buf_reserve(out, (size_t)((int64_t)(end - start) - ct_cuts_saving(cuts)));
    for (size_t i = 0; i < cuts.len; i++) {
        ct_buf_add(out, ct_str_slice(text, start, cuts.at[i].start));
        if (cuts.at[i].text.len)
            ct_buf_add(out, cuts.at[i].text);
        start = cuts.at[i].end;
    }
    ct_buf_add(out, ct_str_slice(text, start, end));
}
