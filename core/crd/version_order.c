#include "crd/model.h"

typedef struct rank {
    int stage; /* 3 GA, 2 beta, 1 alpha, 0 another name */
    uint64_t major, minor;
} rank;

static bool take_number(ct_str *text, uint64_t *value) {
    size_t digits = 0;
    for (; digits < text->len && digits < 18 && ct_is_digit(text->ptr[digits]); digits++)
        *value = *value * 10 + (uint64_t)(text->ptr[digits] - '0');
    *text = ct_str_from(*text, digits);
    return digits > 0;
}

static rank rank_of(ct_str name) {
    rank r = {0};
    if (!ct_str_take(&name, "v") || !take_number(&name, &r.major))
        return (rank){0};
    r.stage = ct_str_take(&name, "beta") ? 2 : ct_str_take(&name, "alpha") ? 1 : 3;
    return (r.stage == 3 || take_number(&name, &r.minor)) && !name.len ? r : (rank){0};
}

int ct_version_compare(ct_str a, ct_str b) {
    rank x = rank_of(a);
    rank y = rank_of(b);
    if (x.stage != y.stage)
        return CT_ORDER(y.stage, x.stage);
    if (!x.stage)
        return ct_str_compare(a, b);
    return x.major != y.major ? CT_ORDER(y.major, x.major) : CT_ORDER(y.minor, x.minor);
}

const ct_version *ct_crd_preferred_version(const ct_crd *crd) {
    const ct_version *preferred = NULL;
    CT_EACH_VERSION(version, crd) {
        if (version->served &&
            (!preferred || ct_version_compare(version->name, preferred->name) < 0))
            preferred = version;
    }
    return preferred;
}
