#include "crd/signs.h"

#include "base/os.h"

static bool kind_shows_in(ct_str text, const char *kind) {
    enum { LOOK_BACK = 40 };
    const char *end = text.ptr + text.len;
    for (const char *at = text.ptr; (at = ct_memmem(at, (size_t)(end - at), kind, strlen(kind)));
         at++) {
        size_t offset = (size_t)(at - text.ptr);
        if (ct_str_has(ct_str_slice(text, offset > LOOK_BACK ? offset - LOOK_BACK : 0, offset),
                       "kind"))
            return true;
    }
    return false;
}

bool ct_crd_kind_shows_in(ct_str text) {
    return kind_shows_in(text, "CustomResourceDefinition");
}

bool ct_definition_kind_shows_in(ct_str text) {
    return kind_shows_in(text, "CompositeResourceDefinition") ||
           kind_shows_in(text, "ManagedResourceDefinition");
}

bool ct_crd_shows_in(ct_str text) {
    /* Argo CD and kustomize refer to CRDs by their kind, but indented, and by group. */
    bool is_own_kind = ct_str_starts(text, "kind: CustomResourceDefinition") ||
                       ct_str_has(text, "\nkind: CustomResourceDefinition") ||
                       (ct_str_has(text, "apiextensions.k8s.io/v") && ct_crd_kind_shows_in(text));
    return is_own_kind || ct_str_has(text, "openAPIV3Schema:") ||
           ct_str_has(text, "openAPIV3Schema\":");
}

bool ct_is_surely_crd(ct_str document) {
    const char *kind = ct_str_find(document, CT_STR("\nkind: "));
    ct_str rest = kind ? ct_str_from(document, (size_t)(kind - document.ptr) + 1) : CT_STR("");
    return ct_str_is(ct_str_trim(ct_str_cut(&rest, '\n')), "kind: CustomResourceDefinition");
}
