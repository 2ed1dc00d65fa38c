#include "usage/blind_spots.h"

#include <strings.h>

/* A file gets one blind spot for each thing that it hides. */
static void add(ct_usage *usage, ct_blind_spot spot) {
    spot.group = ct_str_copy(usage->arena, spot.group);
    spot.kind = ct_str_copy(usage->arena, spot.kind);
    spot.resource = ct_str_copy(usage->arena, spot.resource);
    spot.function = ct_str_copy(usage->arena, spot.function);
    ct_str key = ct_str_printf(usage->arena, "%s\n%d\n%s/%s/%s/%s", spot.place.file, spot.hides,
                               spot.group.ptr, spot.kind.ptr, spot.resource.ptr, spot.function.ptr);
    if (ct_table_add(&usage->known_spots, usage->arena, key))
        CT_PUSH(usage->arena, usage->blind_spots, spot);
}

static ct_str any_if_computed(ct_str text) {
    return ct_usage_is_computed(text) ? CT_STR("") : text;
}

static void hide(ct_usage *usage, ct_str api_version, ct_str kind, ct_blind_spot spot) {
    spot.group = any_if_computed(ct_str_cut(&api_version, '/'));
    spot.kind = any_if_computed(kind);
    if (!spot.group.len || ct_is_custom_group(spot.group))
        add(usage, spot);
}

void ct_usage_hide_file(ct_usage *usage, ct_place place, const char *what, const char *advice) {
    hide(usage, CT_STR(""), CT_STR(""),
         (ct_blind_spot){.hides = CT_USE_OF_KINDS, .place = place, .what = what, .advice = advice});
}

void ct_usage_hide_kinds(ct_usage *usage, ct_place place, const char *what) {
    ct_usage_hide_file(usage, place, what, NULL);
}

void ct_usage_hide_step(ct_usage *usage, ct_str function, ct_place place, const char *what) {
    hide(usage, CT_STR(""), CT_STR(""),
         (ct_blind_spot){
             .hides = CT_USE_OF_KINDS, .function = function, .place = place, .what = what});
}

void ct_usage_hide_type(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place) {
    hide(usage, api_version, kind,
         (ct_blind_spot){.hides = CT_USE_OF_KINDS,
                         .place = place,
                         .what = "an object whose apiVersion or kind is not written out"});
}

void ct_usage_hide(ct_usage *usage, ct_str api_version, ct_str kind, ct_place place,
                   const char *what) {
    hide(usage, api_version, kind,
         (ct_blind_spot){.hides = CT_USE_OF_FIELDS, .place = place, .what = what});
}

void ct_usage_hide_patched(ct_usage *usage, ct_str group, ct_str kind, ct_place place) {
    hide(usage, group, kind,
         (ct_blind_spot){.hides = CT_USE_OF_FIELDS,
                         .place = place,
                         .what = "a kustomize patch with a target",
                         .shows_versions = true});
}

void ct_usage_hide_resource(ct_usage *usage, ct_str type, ct_place place, const char *what) {
    ct_str name = ct_str_cut(&type, '.');
    bool is_any = ct_str_any(name, ct_str_has, CT_WORDS("$", "{", "*", "%"));
    hide(usage, CT_STR(""), CT_STR(""),
         (ct_blind_spot){.hides = CT_USE_OF_FIELDS,
                         .resource = is_any ? CT_STR("") : name,
                         .place = place,
                         .what = what});
}

void ct_usage_hide_by_metrics(ct_usage *usage) {
    static const char add_objects[] =
        "add the objects to --used-by, as `kubectl get KIND -A -o yaml` prints them";
    const ct_metrics_file *file = &usage->metrics.at[usage->metrics.len - 1];
    for (size_t i = 0; i < file->remarks.len; i++) {
        const ct_object_count *remark = file->remarks.at[i];
        bool is_stale = !remark->objects;
        CT_PUSH(
            usage->arena, usage->blind_spots,
            (ct_blind_spot){
                .hides = is_stale ? CT_USE_OF_KINDS : CT_USE_OF_VERSIONS,
                .name = remark->name,
                .place = remark->place,
                .what = is_stale ? "a count of 0 beside a request that created an object"
                                 : "a count of objects",
                .advice =
                    is_stale
                        ? "counts lag, so save the metrics again in two minutes; if the count stays 0, the objects have been deleted, and you can add the entry to `ignore`"
                        : add_objects});
    }
    CT_PUSH(usage->arena, usage->blind_spots,
            (ct_blind_spot){.hides = CT_USE_OF_VERSIONS,
                            .counted = file->counts,
                            .place = {.file = file->path},
                            .what = "a file of metrics that lacks a CRD's count",
                            .advice = add_objects});
}

ct_use_question ct_use_question_about(const ct_crd *crd, ct_use_detail detail) {
    return (ct_use_question){
        .name = crd->name, .group = crd->group, .kind = crd->kind, .detail = detail};
}

ct_use_question ct_use_question_of(const ct_summary *crd, ct_use_detail detail) {
    return (ct_use_question){.name = ct_str_of(crd->name),
                             .group = ct_str_of(crd->group),
                             .kind = ct_str_of(crd->kind),
                             .detail = detail};
}

static bool allows(ct_str wanted, ct_str text) {
    return !wanted.len || ct_str_equal(wanted, text);
}

/* A question has no short names, but one such as `hr` nearly always has the first letter of its
 * plural, and further ones in their order. kubectl prefers the built-in types. */
static bool may_abbreviate(ct_str resource, ct_str plural) {
    static const char *const built_in[] = {"cm", "crd",    "deploy",  "ds",  "job", "node",
                                           "ns", "pod",    "pods",    "pv",  "pvc", "sa",
                                           "sc", "secret", "service", "sts", "svc", NULL};
    size_t found = 0;
    for (size_t i = 0; i < plural.len && found < resource.len && (found || !i); i++)
        found += plural.ptr[i] == resource.ptr[found];
    return found == resource.len && !ct_str_among(resource, built_in);
}

static bool is_called(const ct_use_question *question, ct_str resource) {
    ct_str name = question->name;
    ct_str plural = ct_str_cut(&name, '.');
    return allows(resource, plural) || may_abbreviate(resource, plural) ||
           (resource.len == question->kind.len &&
            strncasecmp(resource.ptr, question->kind.ptr, resource.len) == 0);
}

bool ct_blind_spot_hides(const ct_usage *usage, const ct_blind_spot *spot,
                         const ct_use_question *question) {
    if (spot->hides > question->detail || !allows(spot->group, question->group) ||
        !allows(spot->name, question->name) || !is_called(question, spot->resource) ||
        ct_table_get(&spot->counted, question->name))
        return false;
    if (spot->hides == CT_USE_OF_KINDS)
        return allows(spot->kind, question->kind);
    const ct_kind_fields *own = ct_usage_find_fields(usage, question->group, question->kind);
    const ct_kind_fields *twin = own ? own->twin : NULL;
    /* Where the evidence has objects of the kind, they are taken for those that metrics count. */
    if (spot->hides == CT_USE_OF_VERSIONS)
        return !(own && own->has_object) && !(twin && twin->has_object);
    /* A template hides an object's fields, but shows its version. */
    if (spot->resource.len ||
        ((spot->group.len || spot->shows_versions) && ct_str_equal(spot->kind, question->kind)))
        return !question->about_unused_version;
    return allows(spot->kind, question->kind) ||
           (twin && ct_usage_find_fields(usage, spot->group, spot->kind) == twin);
}

typedef CT_VEC(size_t) indexes;

void ct_usage_index_blind_spots(ct_usage *usage) {
    usage->spots_by_kind = (ct_table){0};
    usage->indexed_spots = usage->blind_spots.len;
    for (size_t i = 0; i < usage->blind_spots.len; i++) {
        indexes *some =
            CT_ENTRY(&usage->spots_by_kind, usage->arena, usage->blind_spots.at[i].kind, indexes);
        CT_PUSH(usage->arena, *some, i);
    }
}

/* A spot that names a kind hides only that and its twin. */
const ct_blind_spot *ct_usage_find_blind(const ct_usage *usage, ct_use_question question) {
    const ct_blind_spot *spots = usage->blind_spots.at;
    const ct_kind_fields *own = ct_usage_find_fields(usage, question.group, question.kind);
    size_t first = own && own->twin ? 0 : usage->indexed_spots;
    const ct_str kinds[] = {CT_STR(""), question.kind};
    for (size_t k = 0; k < CT_LENGTH(kinds); k++) {
        const indexes *some = ct_table_get(&usage->spots_by_kind, kinds[k]);
        for (size_t i = 0; some && i < some->len && some->at[i] < first; i++)
            first =
                ct_blind_spot_hides(usage, &spots[some->at[i]], &question) ? some->at[i] : first;
    }
    for (; first < usage->blind_spots.len; first++)
        if (ct_blind_spot_hides(usage, &spots[first], &question))
            return &spots[first];
    return NULL;
}
