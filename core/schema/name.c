#include "schema/name.h"

enum { MAX_LABEL = 63, MAX_SUBDOMAIN = 253 };

/* Letters and digits, with bytes of `inner` anywhere but at the ends. */
static bool is_token(ct_str text, bool any_case, const char *inner) {
    for (size_t i = 0; i < text.len; i++) {
        char c = text.ptr[i];
        bool is_letter = (c >= 'a' && c <= 'z') || (any_case && c >= 'A' && c <= 'Z');
        bool inside = i > 0 && i + 1 < text.len;
        if (!ct_is_digit(c) && !is_letter && !(inside && c && strchr(inner, c)))
            return false;
    }
    return text.len > 0;
}

static bool is_subdomain(ct_str text, bool any_case) {
    if (text.len > MAX_SUBDOMAIN || ct_str_ends(text, "."))
        return false;
    do {
        if (!is_token(ct_str_cut(&text, '.'), any_case, "-"))
            return false;
    } while (text.len);
    return true;
}

/* `name` or `example.com/name`. `any_case` allows capitals in the prefix too. */
static bool is_qualified_name(ct_str text, bool any_case) {
    if (ct_str_has(text, "/") && !is_subdomain(ct_str_cut(&text, '/'), any_case))
        return false;
    return text.len && ct_is_name(CT_NAME_LABEL_VALUE, text);
}

bool ct_is_name(ct_name_form form, ct_str text) {
    switch (form) {
    case CT_NAME_DNS_LABEL:
    case CT_NAME_KIND:
        return text.len <= MAX_LABEL && is_token(text, form == CT_NAME_KIND, "-") &&
               !ct_is_digit(text.ptr[0]);
    case CT_NAME_SUBDOMAIN:
        return is_subdomain(text, false);
    case CT_NAME_NAMESPACE:
        return text.len <= MAX_LABEL && is_token(text, false, "-");
    case CT_NAME_OBJECT:
        return ct_is_name(CT_NAME_PREFIX, text) && !ct_str_is(text, ".") && !ct_str_is(text, "..");
    case CT_NAME_PREFIX:
        return !ct_str_has(text, "/") && !ct_str_has(text, "%");
    case CT_NAME_API_VERSION: {
        ct_str version = text;
        ct_str_cut(&version, '/');
        return text.len && !ct_str_has(version, "/");
    }
    case CT_NAME_LABEL_VALUE:
        return !text.len || (text.len <= MAX_LABEL && is_token(text, true, "-_."));
    case CT_NAME_LABEL:
    case CT_NAME_ANNOTATION:
    case CT_NAME_FINALIZER:
        return is_qualified_name(text, form == CT_NAME_ANNOTATION);
    }
    return false;
}

/* The server puts a letter in place of a last dash, and of the character before that. */
bool ct_is_name_prefix(ct_name_form form, ct_str text) {
    char masked[MAX_SUBDOMAIN];
    if (text.len < 2 || text.len - 1 > sizeof masked || !ct_str_ends(text, "-"))
        return ct_is_name(form, text);
    memcpy(masked, text.ptr, text.len - 2);
    masked[text.len - 2] = 'a';
    return ct_is_name(form, (ct_str){masked, text.len - 1});
}
