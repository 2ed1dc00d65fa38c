/* `format.dns1123Label().validate(text)`, and the other formats that a rule can name. */
#include "cel/runtime/collections.h"
#include "cel/runtime/price.h"
#include "schema/format.h"
#include "schema/name.h"

typedef struct named {
    const char *name;
    bool is_name; /* otherwise it is a schema's `format` */
    ct_name_form form;
    bool is_prefix;
    uint64_t cost; /* for each ten characters */
} named;

static const named formats[] = {{"dns1123Label", true, CT_NAME_NAMESPACE, false, 8},
                                {"dns1123LabelPrefix", true, CT_NAME_NAMESPACE, true, 8},
                                {"dns1123Subdomain", true, CT_NAME_SUBDOMAIN, false, 15},
                                {"dns1123SubdomainPrefix", true, CT_NAME_SUBDOMAIN, true, 15},
                                {"dns1035Label", true, CT_NAME_DNS_LABEL, false, 8},
                                {"dns1035LabelPrefix", true, CT_NAME_DNS_LABEL, true, 8},
                                {"qualifiedName", true, CT_NAME_LABEL, false, 15},
                                {"labelValue", true, CT_NAME_LABEL_VALUE, false, 10},
                                {.name = "uri", .cost = 276},
                                {.name = "uuid", .cost = 18},
                                {.name = "byte", .cost = 21},
                                {.name = "date", .cost = 18},
                                {.name = "datetime", .cost = 18}};

uint64_t ct_cel_format_cost(ct_cel_value format) {
    return ((const named *)format.object)->cost;
}

/* The variant is its place in `formats`. */
static ct_cel_value format_at(const ct_cel_args *args) {
    return (ct_cel_value){.kind = CT_CEL_FORMAT, .object = &formats[args->variant]};
}

static ct_cel_value format_named(const ct_cel_args *args) {
    for (size_t i = 0; i < CT_LENGTH(formats); i++)
        if (ct_str_is(args->at[0].text, formats[i].name))
            return ct_cel_some(args->run,
                               (ct_cel_value){.kind = CT_CEL_FORMAT, .object = &formats[i]});
    return ct_cel_none();
}

/* The server's own sentences are not known, and neither is their number where it may have several
 * complaints. */
static ct_cel_value complaints(const ct_cel_args *args, const named *format, ct_str text) {
    enum { SHORTEST_LIMIT = 63 };
    ct_cel_value unknown = ct_cel_unsure("it reads the server's complaints about a format");
    ct_cel_value list = ct_cel_empty(CT_CEL_LIST);
    bool may_have_several =
        format->is_name && (text.len > SHORTEST_LIMIT || (format->form == CT_NAME_LABEL &&
                                                          (!text.len || ct_str_has(text, "/"))));
    if (args->run->is_message)
        unknown = ct_cel_string(ct_str_printf(args->arena, "must be a valid %s", format->name));
    else if (may_have_several)
        return unknown;
    return ct_cel_add(args->run, &list, unknown) ? list : ct_cel_exhausted();
}

static ct_cel_value validate(const ct_cel_args *args) {
    const named *format = args->at[0].object;
    ct_str text = args->at[1].text;
    ct_answer answer = CT_NO;
    if (!format->is_name)
        answer = ct_format_admits(args->run->matcher, CT_KUBERNETES_NEWEST,
                                  ct_format_find(ct_str_of(format->name)), text);
    else if (format->is_prefix ? ct_is_name_prefix(format->form, text)
                               : ct_is_name(format->form, text))
        answer = CT_YES;
    if (answer == CT_UNSURE)
        return ct_cel_unsure("releases of the server differ on whether a string has a format");
    return answer == CT_YES ? ct_cel_none()
                            : ct_cel_some(args->run, complaints(args, format, text));
}

const ct_cel_binding ct_cel_named_formats[] = {{"validate", validate, 0},
                                               {"format.named", format_named, 0},
                                               {"format.dns1123Label", format_at, 0},
                                               {"format.dns1123LabelPrefix", format_at, 1},
                                               {"format.dns1123Subdomain", format_at, 2},
                                               {"format.dns1123SubdomainPrefix", format_at, 3},
                                               {"format.dns1035Label", format_at, 4},
                                               {"format.dns1035LabelPrefix", format_at, 5},
                                               {"format.qualifiedName", format_at, 6},
                                               {"format.labelValue", format_at, 7},
                                               {"format.uri", format_at, 8},
                                               {"format.uuid", format_at, 9},
                                               {"format.byte", format_at, 10},
                                               {"format.date", format_at, 11},
                                               {"format.datetime", format_at, 12},
                                               {0}};
