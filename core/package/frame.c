#include "package/frame.h"

bool ct_frame_descend(ct_frame *frame) {
    enum { MOST_DEPTH = 400, STEP_WORK = 64 };
    return ct_store_charge(frame->store, ++frame->depth > MOST_DEPTH ? SIZE_MAX : STEP_WORK);
}

const ct_doubt *ct_frame_doubt(const ct_frame *frame, const char *what, size_t weight) {
    return CT_COPY(frame->store->arena, (ct_doubt){frame->file, frame->before, what, weight});
}

void ct_frame_unseen(const ct_frame *frame, const char *what) {
    ct_unseen_add(&frame->g->unseen, frame->g->arena,
                  ct_doubt_place(ct_frame_doubt(frame, what, 0)), what);
}

void ct_frame_fail(const ct_frame *frame, const char *what) {
    if (!frame->g->failure && !frame->unsure_since && !frame->off_since && !frame->is_optional &&
        !frame->is_in_value)
        frame->g->failure = ct_frame_doubt(frame, what, 0);
}

ct_datum *ct_frame_stand_in(const ct_frame *frame, const char *what, ct_datum *likely) {
    ct_store *store = frame->store;
    const ct_doubt *doubt = ct_frame_doubt(frame, what, ct_datum_weight(store, likely));
    frame->g->has_stand_in = true;
    if (ct_frame_drops_stand_ins(frame))
        likely = ct_datum_string(store, CT_STR(""));
    return ct_datum_doubted(store, likely, doubt);
}

ct_datum *ct_frame_either(const ct_frame *frame, ct_datum *a, ct_datum *b) {
    if (a->type == b->type && a->items == b->items && ct_str_equal(a->text, b->text))
        return ct_datum_doubted(frame->store, a, b->doubt);
    size_t first = ct_datum_weight(frame->store, a);
    size_t second = ct_datum_weight(frame->store, b);
    bool takes_first = (first > second) != (frame->g->branches == CT_SHORTEST);
    return ct_datum_doubted(frame->store, takes_first ? a : b,
                            ct_frame_doubt(frame,
                                           "crdtrim cannot tell which value this action takes",
                                           first > second ? first - second : second - first));
}

ct_datum *ct_frame_assigned(const ct_frame *frame, size_t born, ct_datum *old, ct_datum *now) {
    if (born < frame->off_since && frame->g->branches == CT_LONGEST)
        return ct_datum_weight(frame->store, old) > ct_datum_weight(frame->store, now) ? old : now;
    bool is_sure = born >= frame->unsure_since && born >= frame->off_since;
    return is_sure ? now : ct_frame_either(frame, old, now);
}
