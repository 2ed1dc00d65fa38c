#include "cel/runtime/messages.h"

#include "cel/conversions.h"
#include "cel/runtime/collections.h"

#define UNSURE ct_cel_unsure("it depends on how a value is converted to protobuf")

static ct_cel_value time_of(ct_cel_kind kind, int64_t seconds, int64_t nanos) {
    /* Near and beyond the ends of a type's range, the server gives odd values but no error. */
    int64_t most = kind == CT_CEL_DURATION ? INT64_MAX / CT_NANOS_PER_SECOND - 3 : INT64_MAX / 2;
    ct_cel_value too_far = ct_cel_unsure("it builds a time or a duration that is out of range");
    if (seconds > most || seconds < -most)
        return too_far;
    if (kind == CT_CEL_DURATION)
        return ct_cel_whole(CT_CEL_DURATION, seconds * CT_NANOS_PER_SECOND + nanos);
    ct_cel_value time = ct_cel_time_after((ct_time){.seconds = seconds}, nanos);
    return ct_cel_has_failed(time) ? too_far : time;
}

/* Lists and maps become JSON, whose only numbers are doubles. */
static ct_cel_value as_json(ct_cel_run *run, ct_cel_value value) {
    if (value.kind == CT_CEL_INT && value.integer == (int32_t)value.integer)
        return ct_cel_double((double)value.integer);
    if (value.kind == CT_CEL_NULL || value.kind == CT_CEL_BOOL || value.kind == CT_CEL_DOUBLE ||
        value.kind == CT_CEL_STRING)
        return value;
    if ((value.kind != CT_CEL_LIST && value.kind != CT_CEL_MAP) || !value.is_built ||
        value.is_joined || value.is_unordered)
        return UNSURE;
    ct_cel_value json = ct_cel_empty(value.kind);
    json.is_json = true;
    for (size_t i = 0; i < value.count; i++) {
        ct_cel_value item = as_json(run, value.items[i]);
        if (ct_cel_has_failed(item))
            return item;
        if (value.kind == CT_CEL_MAP && i % 2 == 0 && item.kind != CT_CEL_STRING)
            return UNSURE;
        if (!ct_cel_add(run, &json, item))
            return ct_cel_exhausted();
    }
    return json;
}

ct_cel_value ct_cel_message_value(ct_cel_run *run, const ct_cel_message *message,
                                  const ct_cel_value *fields) {
    ct_cel_kind kind = message->type->kind;
    bool is_time = kind == CT_CEL_DURATION || kind == CT_CEL_TIMESTAMP;
    if (!message->fields[0].name)
        return ct_cel_error("an empty google.protobuf.Any has no value");
    const ct_cel_value *set = NULL;
    for (size_t i = 0; i < CT_CEL_MOST_FIELDS; i++) {
        if (!fields[i].kind)
            continue;
        /* Of several fields of a Value, a random one counts. */
        if (fields[i].kind != message->fields[i].type->kind || (set && !is_time))
            return is_time ? ct_cel_no_overload() : UNSURE;
        set = &fields[i];
    }
    ct_cel_value last = fields[is_time];
    if (message->is_narrow && last.kind == CT_CEL_DOUBLE)
        return ct_cel_double((float)last.real);
    if (message->is_narrow && (last.kind == CT_CEL_UINT ? last.natural > UINT32_MAX
                                                        : last.integer != (int32_t)last.integer))
        return ct_cel_error("a number overflows");
    if (is_time)
        return time_of(kind, fields[0].integer, last.integer);
    if (kind == CT_CEL_LIST || kind == CT_CEL_MAP || kind == CT_CEL_DYN)
        return set ? as_json(run, *set) : kind ? ct_cel_empty(kind) : ct_cel_whole(CT_CEL_NULL, 0);
    if (set)
        return *set;
    return kind == CT_CEL_STRING || kind == CT_CEL_BYTES ? ct_cel_text(kind, CT_STR(""))
                                                         : ct_cel_whole(kind, 0);
}
