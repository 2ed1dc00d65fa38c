#include "lint/loss.h"

#include "crd/model.h"

ct_class ct_loss_class(ct_losses loss) {
    if (loss & ~(ct_losses)(CT_LOSS_DOCS | CT_LOSS_STUB | CT_LOSS_VALIDATION | CT_LOSS_CONFIGURED))
        return CT_BEHAVIOUR;
    if (!ct_loss_is_fix(loss))
        return CT_LOOSENING;
    return loss ? CT_DOCS : CT_LOSSLESS;
}

ct_losses ct_loss_of_edit(const ct_crd *crd, const ct_edit *edit) {
    switch (edit->class_) {
    case CT_LOSSLESS:
        return 0;
    case CT_DOCS:
        return CT_LOSS_DOCS;
    case CT_LOOSENING:
        return edit->is_stub ? CT_LOSS_STUB : CT_LOSS_VALIDATION;
    case CT_BEHAVIOUR:
        if (edit->collapsed)
            return CT_LOSS_COLLAPSE;
        return !edit->replacement && ct_crd_version_at(crd, edit->node) ? CT_LOSS_VERSIONS
                                                                        : CT_LOSS_BEHAVIOUR;
    }
    return CT_LOSS_UNKNOWN;
}

ct_losses ct_loss_of_rule(unsigned flags) {
    if (flags & CT_RULE_EDITS_DOCS)
        return CT_LOSS_DOCS;
    return flags & CT_RULE_EDITS_NO_OPS ? 0 : CT_LOSS_UNKNOWN;
}
