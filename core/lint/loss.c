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
        return edit->kind == CT_EDIT_STUB ? CT_LOSS_STUB : CT_LOSS_VALIDATION;
    case CT_BEHAVIOUR:
        if (edit->kind == CT_EDIT_COLLAPSE)
            return CT_LOSS_COLLAPSE;
        return !edit->replacement && ct_crd_version_at(crd, edit->node) ? CT_LOSS_VERSIONS
                                                                        : CT_LOSS_BEHAVIOUR;
    }
    return CT_LOSS_UNKNOWN;
}

static ct_losses loss_of_argument(const ct_argument *argument) {
    switch (argument->flag) {
    case CT_FLAG_DOCS:
    case CT_FLAG_KEEP_DEPTH:
    case CT_FLAG_MAX_LENGTH:
    case CT_FLAG_ONLY:
        return CT_LOSS_DOCS;
    case CT_FLAG_STUB_UNSERVED:
        return CT_LOSS_STUB;
    case CT_FLAG_LOOSEN:
    case CT_FLAG_LOOSEN_UNUSED:
        return CT_LOSS_VALIDATION;
    case CT_FLAG_DROP_UNUSED_VERSIONS:
        return CT_LOSS_VERSION | CT_LOSS_VERSIONS;
    case CT_FLAG_ALLOW:
        if (strstr(argument->value, "unused-versions"))
            return CT_LOSS_VALIDATION | CT_LOSS_VERSION | CT_LOSS_VERSIONS;
        return strcmp(argument->value, "stub") == 0 ? CT_LOSS_STUB : CT_LOSS_VALIDATION;
    case CT_FLAG_COLLAPSE:
        return CT_LOSS_COLLAPSE;
    case CT_FLAG_DROP_VERSION:
        return CT_LOSS_VERSION | (strchr(argument->value, '*') ? CT_LOSS_VERSIONS : 0);
    case CT_FLAG_KEEP:
    case CT_FLAG_KEEP_MATCHING:
    case CT_FLAG_MINIFY:
    case CT_FLAG_FIX:
    case CT_FLAG_HEADROOM:
    case CT_FLAG_LIMITS:
    case CT_FLAG_MAX_SIZE:
    case CT_FLAG_MAX_MEMORY:
    case CT_FLAG_USED_BY:
        return 0;
    default: /* such as --set, which may change what the others do */
        return CT_LOSS_UNKNOWN;
    }
}

ct_losses ct_loss_of_flags(const ct_invocation *asked) {
    if (asked->command != CT_STRIP && asked->command != CT_FIT)
        return CT_LOSS_UNKNOWN;
    /* Both commands remove documentation unless they are told otherwise. */
    ct_losses loss = ct_invocation_has_kind(asked, CT_KEY_REMOVES) ? 0 : CT_LOSS_DOCS;
    CT_EACH_ARGUMENT(argument, asked) {
        ct_losses own = loss_of_argument(argument);
        loss |= own | (own & loss & CT_LOSS_VERSION ? CT_LOSS_VERSIONS : 0);
    }
    return loss;
}

ct_losses ct_loss_of_rule(unsigned flags) {
    if (flags & CT_RULE_EDITS_DOCS)
        return CT_LOSS_DOCS;
    return flags & CT_RULE_EDITS_NO_OPS ? 0 : CT_LOSS_UNKNOWN;
}
