#include "lint/baseline.h"

#include "base/escape.h"
#include "base/str.h"
#include "base/suggest.h"
#include "base/units.h"
#include "files/file.h"
#include "lint/conf.h"

#include <stdlib.h>

/* Format 2 added `cel_cost`, and format 3 `errors` and `objects`. */
enum { FIRST_FORMAT = 1, FORMAT_WITH_ERRORS = 3, NEWEST_FORMAT = 3 };
enum { TOLERATED_GROWTH_PERCENT = 1, NEW_ERRORS_SHOWN = 5 };

typedef struct record {
    ct_cost cost;
    ct_table findings; /* a key to its highest ct_severity */
    size_t copies;
    ct_table errors; /* a key to how many places have that error */
    ct_table ids;    /* the id of an error to how many have it */
} record;

/* YAML holds only UTF-8, so a file's name that is not must be spelled out to read back the same. */
static const char *as_utf8(ct_arena *arena, const char *name) {
    for (ct_str rest = ct_str_of(name); rest.len;) {
        uint32_t code = 0;
        size_t len = ct_utf8_decode(rest, &code);
        if (!len) {
            ct_buf spelled = {0};
            ct_buf_add_printable(&spelled, ct_str_of(name));
            return ct_buf_finish(&spelled, arena).ptr;
        }
        rest = ct_str_from(rest, len);
    }
    return name;
}

/* No line numbers and no figures, which change with every generation. */
static const char *key_of(ct_arena *arena, const ct_finding *finding) {
    const char *where = finding->crd ? finding->version : finding->place.file;
    const char *local = where && !finding->crd ? ct_path_local(arena, where) : NULL;
    where = local ? local : where;
    return where ? ct_arena_printf(arena, "%s@%s", finding->rule, as_utf8(arena, where))
                 : finding->rule;
}

static void read_findings(ct_conf_file *file, struct fy_node *node, ct_table *table) {
    ct_conf_pairs pairs = ct_conf_map(file, node, NULL);
    for (size_t i = 0; i < pairs.len; i++) {
        ct_severity *severity =
            CT_ENTRY(table, file->arena, ct_str_of(pairs.at[i].name), ct_severity);
        ct_conf_fail(
            file, pairs.at[i].value,
            ct_severity_parse(file->arena, ct_conf_text(file, pairs.at[i].value), severity));
    }
}

static void read_number(ct_conf_file *file, struct fy_node *node, int64_t *number) {
    if (!ct_parse_count(ct_conf_text(file, node), number))
        ct_conf_fail(file, node, "expected a whole number");
}

/* Unlike a size, it is never summed, and may be as large as INT64_MAX. */
static void read_cel_cost(ct_conf_file *file, struct fy_node *node, int64_t *cost) {
    const char *text = ct_conf_text(file, node);
    *cost = strtoll(text, NULL, 10);
    if (!*text || text[strspn(text, "0123456789")])
        read_number(file, node, cost);
}

static void read_ids(ct_conf_file *file, struct fy_node *node, ct_table *ids) {
    ct_conf_pairs items = ct_conf_list(file, node);
    for (size_t i = 0; i < items.len; i++)
        ++*CT_ENTRY(ids, file->arena, ct_str_of(ct_conf_text(file, items.at[i].value)), size_t);
}

static record *read_record(ct_conf_file *file, struct fy_node *node) {
    static const char *const keys[] = {"apply_bytes", "etcd_bytes", "heap_bytes", "cel_cost",
                                       "findings",    "errors",     NULL};
    record *crd = CT_NEW(file->arena, record);
    crd->cost.cel_cost = CT_CEL_UNPRICED;
    int64_t *numbers[] = {&crd->cost.apply_bytes, &crd->cost.etcd_bytes, &crd->cost.heap_bytes};
    ct_conf_pairs pairs = ct_conf_map(file, node, keys);
    for (size_t i = 0; i < pairs.len; i++) {
        size_t key = (size_t)ct_word_index(pairs.at[i].name, keys);
        if (key < CT_LENGTH(numbers))
            read_number(file, pairs.at[i].value, numbers[key]);
        else if (strcmp(pairs.at[i].name, "cel_cost") == 0)
            read_cel_cost(file, pairs.at[i].value, &crd->cost.cel_cost);
        else if (strcmp(pairs.at[i].name, "errors") == 0)
            read_ids(file, pairs.at[i].value, &crd->ids);
        else
            read_findings(file, pairs.at[i].value, &crd->findings);
    }
    return crd;
}

/* Before any other key is judged: a later format may have keys that this one does not. */
static int64_t read_format(ct_conf_file *file) {
    ct_conf_pair pair = ct_conf_find(ct_conf_map(file, file->root, NULL), "baseline");
    int64_t format = 0;
    if (!pair.name)
        ct_conf_fail(file, file->root, "this is not a baseline; make one with --write-baseline");
    read_number(file, pair.value, &format);
    if (format < FIRST_FORMAT || format > NEWEST_FORMAT)
        ct_conf_fail(file, pair.value,
                     "this version of the baseline format is unknown; it needs a newer crdtrim");
    return format;
}

const char *ct_baseline_load(ct_baseline *baseline, ct_arena *arena, const char *path,
                             ct_place *place) {
    static const char *const keys[] = {"baseline", "crds", "findings", "errors", "objects", NULL};
    ct_conf_file file;
    ct_conf_open(&file, arena, path, CT_MAX_BASELINE_MIB);
    baseline->tells_errors_apart = read_format(&file) >= FORMAT_WITH_ERRORS;
    baseline->folder = ct_path_real(arena, ct_path_folder(arena, path));
    ct_conf_pairs pairs = ct_conf_map(&file, file.root, keys);
    for (size_t i = 0; i < pairs.len; i++) {
        if (strcmp(pairs.at[i].name, "findings") == 0)
            read_findings(&file, pairs.at[i].value, &baseline->others);
        if (strcmp(pairs.at[i].name, "errors") == 0)
            read_ids(&file, pairs.at[i].value, &baseline->other_ids);
        if (strcmp(pairs.at[i].name, "objects") == 0)
            read_ids(&file, pairs.at[i].value, &baseline->objects);
        if (strcmp(pairs.at[i].name, "crds") != 0)
            continue;
        ct_conf_pairs crds = ct_conf_map(&file, pairs.at[i].value, NULL);
        for (size_t j = 0; j < crds.len; j++) {
            record *crd = read_record(&file, crds.at[j].value);
            *ct_table_put(&baseline->crds, arena, ct_str_of(crds.at[j].name)) = crd;
            baseline->apply_bytes += crd->cost.apply_bytes;
        }
    }
    ct_conf_close(&file);
    *place = file.place;
    return file.error;
}

const ct_cost *ct_baseline_cost(const ct_baseline *baseline, ct_str crd) {
    const record *found = ct_table_get(&baseline->crds, crd);
    return found ? &found->cost : NULL;
}

typedef struct records {
    ct_table by_name;
    record others; /* for the findings that name no CRD */
    int64_t apply_bytes;
} records;

/* Each copy of a CRD is held against its name's record, so that has the largest of each figure. */
static records records_of(ct_arena *arena, ct_summaries crds) {
    records all = {0};
    for (size_t i = 0; i < crds.len; i++) {
        const ct_summary *crd = crds.at[i];
        record *own = CT_ENTRY(&all.by_name, arena, ct_str_of(crd->name), record);
        own->copies++;
        own->cost.apply_bytes = CT_MAX(own->cost.apply_bytes, crd->cost->apply_bytes);
        own->cost.etcd_bytes = CT_MAX(own->cost.etcd_bytes, crd->cost->etcd_bytes);
        own->cost.heap_bytes = CT_MAX(own->cost.heap_bytes, crd->cost->heap_bytes);
        own->cost.cel_cost = CT_MAX(own->cost.cel_cost, crd->cost->cel_cost);
    }
    for (size_t i = 0; i < all.by_name.entries.len; i++)
        all.apply_bytes += ((const record *)all.by_name.entries.at[i])->cost.apply_bytes;
    return all;
}

static size_t places_with_error(const ct_finding *finding) {
    size_t count = finding->severity == CT_ERROR;
    for (size_t i = 0; i < finding->also_in.len; i++)
        count += finding->also_in.at[i].severity == CT_ERROR;
    return count;
}

/* Adds the places where the finding is an error to those of its key, and gives the sum. */
static size_t count_errors(ct_arena *arena, record *crd, const ct_finding *finding) {
    size_t *count = CT_ENTRY(&crd->errors, arena, ct_str_of(key_of(arena, finding)), size_t);
    return *count += places_with_error(finding);
}

static ct_str numbered_key(ct_arena *arena, const ct_finding *finding, size_t number) {
    return ct_str_printf(arena, "%s#%zu", key_of(arena, finding), number);
}

/* Where a CRD has copies, each place with an error has a numbered key too, so that one copy's
 * error does not excuse another's. */
static bool has_spread(ct_arena *arena, const record *before, record *now,
                       const ct_finding *finding) {
    return finding->severity == CT_ERROR &&
           ct_table_get(&before->findings, numbered_key(arena, finding, 1)) &&
           !ct_table_get(&before->findings,
                         numbered_key(arena, finding, count_errors(arena, now, finding)));
}

static bool has_grown(int64_t now, int64_t before) {
    return (double)now * 100 > (double)before * (100 + TOLERATED_GROWTH_PERCENT);
}

/* A configured baseline is read from any folder, and was most likely written from its own. */
static const char *key_in(const ct_baseline *baseline, ct_arena *arena, const ct_finding *finding) {
    const char *key = key_of(arena, finding);
    const char *file = finding->crd ? NULL : finding->place.file;
    const char *real = file && baseline->folder ? ct_path_real(arena, file) : NULL;
    const char *below = real ? ct_path_below(real, baseline->folder) : NULL;
    if (!below || ct_table_get(&baseline->others, ct_str_of(key)))
        return key;
    return ct_arena_printf(arena, "%s@%s", finding->rule, as_utf8(arena, below));
}

static ct_str id_of(ct_arena *arena, const ct_finding *finding, const char *key, size_t index) {
    return ct_str_printf(arena, "%s%s", finding->crd ? "" : key, finding->errors.at[index].id);
}

/* The finding comes to speak of these errors alone. */
static void narrow_to(ct_arena *arena, ct_finding *finding, ct_errors errors) {
    const ct_finding *first = errors.at[0].alone;
    if (first->place.line != finding->place.line)
        finding->remedies = first->remedies;
    finding->place = first->place;
    finding->version = first->version;
    finding->field = first->field;
    finding->message = first->message;
    finding->details = first->details;
    for (size_t i = 1; i < errors.len && i < NEW_ERRORS_SHOWN; i++)
        ct_finding_detail(arena, finding, "also line %u: %s", errors.at[i].alone->place.line,
                          errors.at[i].alone->message);
    if (errors.len > NEW_ERRORS_SHOWN)
        ct_finding_detail(arena, finding, "and %s more",
                          ct_show_number(arena, (int64_t)(errors.len - NEW_ERRORS_SHOWN)));
}

/* Each id in the baseline accepts one error, in one copy. */
static bool accepts_errors(ct_arena *arena, const ct_table *ids, record *now, ct_finding *finding,
                           const char *key) {
    ct_errors new_errors = {0};
    for (size_t i = 0; i < finding->errors.len; i++) {
        ct_str id = id_of(arena, finding, key, i);
        const size_t *accepted_count = ct_table_get(ids, id);
        size_t *count = CT_ENTRY(&now->ids, arena, id, size_t);
        *count += places_with_error(finding);
        if (!accepted_count || *count > *accepted_count)
            CT_PUSH(arena, new_errors, finding->errors.at[i]);
    }
    if (new_errors.len && new_errors.len < finding->errors.len)
        narrow_to(arena, finding, new_errors);
    return !new_errors.len;
}

static bool accepts(const ct_baseline *baseline, ct_arena *arena, records *now,
                    ct_finding *finding) {
    const ct_table *table = &baseline->others;
    const char *key = key_in(baseline, arena, finding);
    bool goes_by_ids = baseline->tells_errors_apart && finding->errors.len;
    bool grown = has_grown(now->apply_bytes, baseline->apply_bytes);
    if (!finding->crd && goes_by_ids)
        return accepts_errors(arena, &baseline->other_ids, &now->others, finding, key);
    if (finding->crd) {
        const record *before = ct_table_get(&baseline->crds, ct_str_of(finding->crd));
        record *after = ct_table_get(&now->by_name, ct_str_of(finding->crd));
        if (!before || !after)
            return false;
        if (finding->rule_flags & CT_RULE_MEASURES_CEL && finding->severity == CT_ERROR &&
            before->cost.cel_cost >= 0 && has_grown(after->cost.cel_cost, before->cost.cel_cost))
            return false;
        if (goes_by_ids)
            return accepts_errors(arena, &before->ids, after, finding, key);
        if (has_spread(arena, before, after, finding))
            return false;
        table = &before->findings;
        grown = finding->severity == CT_ERROR &&
                has_grown(after->cost.apply_bytes, before->cost.apply_bytes);
    }
    const ct_severity *severity = ct_table_get(table, ct_str_of(key));
    return severity && *severity >= finding->severity &&
           !(grown && finding->rule_flags & CT_RULE_MEASURES_SIZE);
}

size_t ct_baseline_filter(ct_baseline *baseline, ct_arena *arena, ct_summaries crds,
                          ct_findings *findings) {
    records now = records_of(arena, crds);
    size_t before = findings->len;
    findings->len = 0;
    for (size_t i = 0; i < before; i++)
        if (!accepts(baseline, arena, &now, findings->at[i]))
            findings->at[findings->len++] = findings->at[i];
        else if (findings->at[i]->errors.len && !baseline->tells_errors_apart)
            baseline->is_too_coarse = true;
    return before - findings->len;
}

static void write_findings(ct_conf_writer *writer, const ct_table *findings) {
    if (!findings->len)
        return;
    ct_strvec_sort(findings->keys);
    ct_conf_push(writer, "findings", CT_MAP);
    for (size_t i = 0; i < findings->len; i++) {
        const ct_severity *severity = ct_table_get(findings, ct_str_of(findings->keys.at[i]));
        ct_conf_put(writer, findings->keys.at[i], ct_severity_name(*severity));
    }
    ct_conf_pop(writer, CT_MAP);
}

static void write_ids(ct_conf_writer *writer, const ct_table *ids) {
    if (!ids->len)
        return;
    ct_strvec_sort(ids->keys);
    ct_conf_push(writer, "errors", CT_SEQ);
    for (size_t i = 0; i < ids->len; i++)
        for (size_t n = *(size_t *)ct_table_get(ids, ct_str_of(ids->keys.at[i])); n; n--)
            ct_conf_put(writer, NULL, ids->keys.at[i]);
    ct_conf_pop(writer, CT_SEQ);
}

void ct_baseline_write(ct_buf *out, ct_arena *arena, ct_summaries crds,
                       const ct_findings *findings) {
    records all = records_of(arena, crds);
    for (size_t i = 0; i < findings->len; i++) {
        const ct_finding *finding = findings->at[i];
        record *owner =
            finding->crd ? ct_table_get(&all.by_name, ct_str_of(finding->crd)) : &all.others;
        if (!owner || finding->rule_flags & CT_RULE_READS_BASELINE)
            continue;
        const char *key = key_of(arena, finding);
        for (size_t j = 0; places_with_error(finding) && j < finding->errors.len; j++)
            *CT_ENTRY(&owner->ids, arena, id_of(arena, finding, key, j), size_t) +=
                places_with_error(finding);
        ct_severity *severity = CT_ENTRY(&owner->findings, arena, ct_str_of(key), ct_severity);
        *severity = CT_MAX(*severity, finding->severity);
        size_t errors =
            owner->copies > 1 && !finding->errors.len ? count_errors(arena, owner, finding) : 0;
        for (size_t j = 0; j < errors && j <= finding->also_in.len; j++)
            *CT_ENTRY(&owner->findings, arena, numbered_key(arena, finding, errors - j),
                      ct_severity) = CT_ERROR;
    }
    ct_strvec_sort(all.by_name.keys);
    ct_buf_puts(out, "# Accepted sizes and findings. Refresh with --write-baseline.\n");
    ct_conf_writer writer;
    ct_conf_begin(&writer, out);
    ct_conf_put_number(&writer, "baseline", NEWEST_FORMAT);
    write_findings(&writer, &all.others.findings);
    write_ids(&writer, &all.others.ids);
    ct_conf_push(&writer, "crds", CT_MAP);
    for (size_t i = 0; i < all.by_name.len; i++) {
        const record *crd = ct_table_get(&all.by_name, ct_str_of(all.by_name.keys.at[i]));
        ct_conf_push(&writer, all.by_name.keys.at[i], CT_MAP);
        ct_conf_put_number(&writer, "apply_bytes", crd->cost.apply_bytes);
        ct_conf_put_number(&writer, "etcd_bytes", crd->cost.etcd_bytes);
        ct_conf_put_number(&writer, "heap_bytes", crd->cost.heap_bytes);
        if (crd->cost.cel_cost > 0)
            ct_conf_put_number(&writer, "cel_cost", crd->cost.cel_cost);
        write_findings(&writer, &crd->findings);
        write_ids(&writer, &crd->ids);
        ct_conf_pop(&writer, CT_MAP);
    }
    ct_conf_pop(&writer, CT_MAP);
    ct_conf_end(&writer);
}
