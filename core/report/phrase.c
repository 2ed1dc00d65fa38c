#include "report/phrase.h"

#include "base/str.h"
#include "base/units.h"
#include "files/file.h"

#include <stdlib.h>

/* Unless the report wants `all`: the other copies that a finding names, and the most for which it
 * prints a command. */
enum { COPIES_NAMED = 3, COPIES_IN_A_COMMAND = 20 };

const char *ct_phrase_place(ct_arena *arena, ct_place place) {
    if (!place.file || !place.line)
        return place.file;
    if (!place.column)
        return ct_arena_printf(arena, "%s:%u", place.file, place.line);
    return ct_arena_printf(arena, "%s:%u:%u", place.file, place.line, place.column);
}

const char *ct_phrase_relative(ct_arena *arena, const char *path) {
    const char *folder = path[0] == '/' ? ct_path_real(arena, ".") : NULL;
    path = folder ? ct_path_from(arena, folder, path) : path;
    ct_buf relative = {0};
    for (ct_str rest = ct_str_of(path); rest.len;) {
        ct_str segment = ct_str_cut(&rest, '/');
        if (!segment.len || ct_str_is(segment, "."))
            continue;
        ct_buf_add(&relative, segment);
        ct_buf_puts(&relative, rest.len ? "/" : "");
    }
    return relative.len ? ct_buf_finish(&relative, arena).ptr : ".";
}

const char *ct_phrase_unique(ct_arena *arena, ct_table *taken, const char *name) {
    size_t *uses = ct_table_get(taken, ct_str_of(name));
    const char *unique = name;
    while (uses && ct_table_get(taken, ct_str_of(unique)))
        unique = ct_arena_printf(arena, "%s-%zu", name, ++*uses);
    *CT_ENTRY(taken, arena, ct_str_of(unique), size_t) = 1;
    return unique;
}

static const char *savings(ct_arena *arena, const ct_cost *saves, bool estimate) {
    if (!saves || (saves->apply_bytes <= 0 && saves->heap_bytes <= 0))
        return NULL;
    const char *heap = ct_show_bytes(arena, llabs(saves->heap_bytes));
    ct_buf text = {0};
    ct_buf_printf(&text, "saves %s%s of JSON", estimate ? "an estimated " : "",
                  ct_show_bytes(arena, saves->apply_bytes));
    if (saves->heap_bytes)
        ct_buf_printf(&text, "%s an estimated %s of API server memory",
                      saves->heap_bytes > 0 ? " and" : ", but costs", heap);
    else
        ct_buf_puts(&text, " and no memory");
    if (saves->etcd_bytes < 0)
        ct_buf_printf(&text, "; the stored object grows by %s",
                      ct_show_bytes(arena, -saves->etcd_bytes));
    return ct_buf_finish(&text, arena).ptr;
}

const char *ct_phrase_loss(ct_arena *arena, const ct_remedy *remedy) {
    /* The worst first. `covers` is what goes without saying beside it. */
    static const struct {
        ct_losses loss, covers;
        const char *words;
    } parts[] = {
        {CT_LOSS_UNKNOWN, ~0U, "what crdtrim cannot foresee"},
        {CT_LOSS_BEHAVIOUR, 0, "some of the CRD's behaviour"},
        {CT_LOSS_VERSIONS, CT_LOSS_VERSION, "versions that clients may use"},
        {CT_LOSS_VERSION, 0, "a version that clients may use"},
        {CT_LOSS_COLLAPSE, CT_LOSS_VALIDATION | CT_LOSS_CONFIGURED | CT_LOSS_STUB,
         "some validation, defaults and merging"},
        {CT_LOSS_VALIDATION, CT_LOSS_CONFIGURED | CT_LOSS_STUB, "some validation"},
        {CT_LOSS_CONFIGURED, 0, "any validation that the configuration's `allow` lets go"},
        {CT_LOSS_STUB, 0, "the validation of unserved versions"},
    };
    if (remedy->gives_up)
        return remedy->gives_up;
    if (ct_loss_is_fix(remedy->loss))
        return remedy->loss ? "documentation" : NULL;
    ct_buf text = {0};
    ct_losses left = remedy->loss;
    for (size_t i = 0; i < CT_LENGTH(parts); i++) {
        if (!(left & parts[i].loss))
            continue;
        ct_buf_printf(&text, "%s%s", text.len ? ", and " : "", parts[i].words);
        left &= ~parts[i].covers;
    }
    return ct_buf_finish(&text, arena).ptr;
}

const char *ct_phrase_class(ct_losses loss) {
    static const char *const names[] = {[CT_LOSSLESS] = "lossless",
                                        [CT_DOCS] = "docs",
                                        [CT_LOOSENING] = "loosening",
                                        [CT_BEHAVIOUR] = "behaviour"};
    return names[ct_loss_class(loss)];
}

/* The savings are those of the command. If advice comes before it, they follow the command, so
 * that nobody takes them for the advice's. Gives the number of remedies that come first. */
static size_t place_of_savings(const ct_finding *finding) {
    for (size_t i = 0; i < finding->remedies.len; i++)
        if (!finding->remedies.at[i].sentence)
            return i ? i + 1 : 0;
    return 0;
}

static void add_copies(ct_sentences *body, ct_arena *arena, const ct_report *report,
                       const ct_finding *finding) {
    size_t count = finding->also_in.len;
    size_t named = report->all || count <= COPIES_NAMED + 1 ? count : COPIES_NAMED;
    for (size_t i = 0; i < named; i++) {
        const ct_occurrence *copy = &finding->also_in.at[i];
        const char *text =
            ct_arena_printf(arena, "also in %s", ct_phrase_place(arena, copy->place));
        if (copy->severity != finding->severity)
            text = ct_arena_printf(arena, "%s, as a %s", text, ct_severity_name(copy->severity));
        CT_PUSH(arena, *body, (ct_sentence){.text = text});
    }
    if (named < count)
        CT_PUSH(
            arena, *body,
            (ct_sentence){.text = ct_arena_printf(arena, "and in %s more %s; `--all` lists them",
                                                  ct_show_number(arena, (int64_t)(count - named)),
                                                  finding->crd ? "copies" : "places")});
}

static ct_sentence word_remedy(ct_arena *arena, const ct_report *report, const ct_finding *finding,
                               size_t index) {
    const ct_remedy *remedy = &finding->remedies.at[index];
    ct_sentence sentence = {index ? CT_ROLE_OR : CT_ROLE_FIX, ct_remedy_print(arena, remedy),
                            !remedy->sentence, index ? "or: " : "fix: "};
    if (!ct_loss_is_fix(remedy->loss)) {
        sentence.role = CT_ROLE_ALTERNATIVE;
        sentence.label = ct_arena_printf(arena, "%s, giving up %s: ", index ? "or" : "option",
                                         ct_phrase_loss(arena, remedy));
    }
    /* A command is never cut short, since it would then mend only some of the copies. */
    size_t copies = finding->also_in.len + 1;
    if (!remedy->sentence && !report->all && copies > COPIES_IN_A_COMMAND &&
        ct_arg(&remedy->commands.at[remedy->lossiest], CT_FLAG_IN_PLACE)) {
        ct_invocation pathless = remedy->commands.at[remedy->lossiest];
        pathless.paths.len = 0;
        sentence.is_command = false;
        sentence.text = ct_arena_printf(
            arena, "run `%s` on all %s copies; `--all` prints the command",
            ct_invocation_print(arena, &pathless), ct_show_number(arena, (int64_t)copies));
    }
    return sentence;
}

ct_sentences ct_phrase_body(ct_arena *arena, const ct_report *report, const ct_finding *finding) {
    static const char caveat[] = "any size here is an estimate: it depends on the chart's values";
    ct_sentences body = {0};
    for (size_t i = 0; i < finding->details.len; i++)
        CT_PUSH(arena, body, (ct_sentence){.text = finding->details.at[i]});
    if (finding->estimate)
        CT_PUSH(arena, body, (ct_sentence){.text = caveat});
    add_copies(&body, arena, report, finding);
    const char *saves = savings(arena, finding->saves, finding->estimate);
    size_t place = place_of_savings(finding);
    if (saves && !place)
        CT_PUSH(arena, body, (ct_sentence){.role = CT_ROLE_SAVES, .text = saves});
    for (size_t i = 0; i < finding->remedies.len; i++) {
        CT_PUSH(arena, body, word_remedy(arena, report, finding, i));
        if (saves && place == i + 1)
            CT_PUSH(arena, body,
                    (ct_sentence){.role = CT_ROLE_SAVES,
                                  .text = ct_arena_printf(arena, "that %s", saves)});
    }
    return body;
}

ct_strvec ct_phrase_finding(ct_arena *arena, const ct_report *report, const ct_finding *finding) {
    ct_sentences body = ct_phrase_body(arena, report, finding);
    ct_strvec lines = {0};
    CT_PUSH(arena, lines, finding->message);
    for (size_t i = 0; i < body.len; i++)
        CT_PUSH(arena, lines,
                ct_arena_printf(arena, "%s%s", ct_or_empty(body.at[i].label), body.at[i].text));
    return lines;
}

const char *ct_phrase_remark(ct_arena *arena, const ct_change *change) {
    const char *place = ct_phrase_place(arena, change->used_at);
    if (change->is_accepted)
        return "; accepted by `ignore`";
    if (place)
        return ct_arena_printf(arena, "; it %s %s",
                               change->impact == CT_IMPACT_SEEN ? "touches" : "may touch", place);
    return change->impact == CT_IMPACT_NONE ? "; not in use" : "";
}

/* "2 errors, 1 warning and 3 notes"; empty if there are none. */
static const char *count_findings(ct_arena *arena, const ct_report *report) {
    int64_t counts[CT_ERROR + 1] = {0};
    for (size_t i = 0; i < report->result->findings.len; i++)
        counts[report->result->findings.at[i]->severity]++;
    ct_strvec parts = {0};
    for (int severity = CT_ERROR; severity >= CT_NOTE; severity--)
        if (counts[severity])
            CT_PUSH(arena, parts,
                    ct_show_count(arena, counts[severity], ct_severity_name(severity)));
    return ct_show_list(arena, parts, parts.len);
}

/* "12 CRDs", or "12 CRDs (40 copies, 2 inactive)"; in parentheses already, "12 CRDs, 40 copies". */
static const char *count_crds(ct_arena *arena, const ct_total *total, bool in_parentheses) {
    const char *crds = ct_show_count(arena, (int64_t)total->distinct.len, "CRD");
    int64_t inactive = (int64_t)total->distinct.len - total->crds;
    ct_buf more = {0};
    if (total->copies)
        ct_buf_printf(&more, "%s copies", ct_show_number(arena, total->copies));
    if (inactive)
        ct_buf_printf(&more, "%s%s inactive", more.len ? ", " : "",
                      ct_show_number(arena, inactive));
    if (!more.len)
        return crds;
    return ct_arena_printf(arena, in_parentheses ? "%s, %s" : "%s (%s)", crds,
                           ct_buf_finish(&more, arena).ptr);
}

/* "Read 7 objects in 3 files (5 valid, 2 invalid)". */
static const char *count_objects(ct_arena *arena, const ct_result *result, const char *files) {
    static const char *const words[] = {"valid", "invalid", "unchecked", "without a CRD"};
    const ct_object_counts *objects = &result->objects;
    const size_t counts[] = {objects->valid, objects->invalid, objects->unchecked,
                             objects->without_crd};
    ct_strvec parts = {0};
    size_t total = 0;
    for (size_t i = 0; i < CT_LENGTH(counts); i++) {
        total += counts[i];
        if (counts[i])
            CT_PUSH(arena, parts,
                    ct_arena_printf(arena, "%s %s", ct_show_number(arena, (int64_t)counts[i]),
                                    words[i]));
    }
    if (!total)
        return ct_arena_printf(arena, "Found no objects in %s", files);
    return ct_arena_printf(arena, "Read %s in %s (%s)",
                           ct_show_count(arena, (int64_t)total, "object"), files,
                           ct_strvec_join(arena, parts, ", "));
}

static const char *what_was_vendored(ct_arena *arena, const ct_report *report, const char *crds) {
    const ct_result *result = report->result;
    const char *kept = ct_show_number(arena, result->total_after.crds);
    const char *files = ct_show_count(arena, (int64_t)result->changed_files, "file");
    if (result->refused_sources && !result->changed_files)
        return ct_arena_printf(arena, "Read %s, and wrote nothing", crds);
    if (!result->changed_files)
        return ct_arena_printf(arena, "The vendored files are up to date (%s of %s)", kept, crds);
    return ct_arena_printf(arena, "%s %s of %s, changing %s",
                           report->dry_run ? "Would vendor" : "Vendored", kept, crds, files);
}

static const char *what_was_done(ct_arena *arena, const ct_report *report) {
    const ct_result *result = report->result;
    bool edits = result->command == CT_STRIP || result->command == CT_FIT;
    const char *crds = count_crds(arena, &result->total, edits);
    const char *files = ct_show_count(arena, (int64_t)result->files, "file");
    if (result->command == CT_VALIDATE)
        return count_objects(arena, result, files);
    if (!result->total.distinct.len && !ct_command_compares(result->command) &&
        !result->changed_files)
        return ct_arena_printf(arena, "Found no CRDs in %s", files);
    switch (result->command) {
    case CT_STRIP:
    case CT_FIT:
        return ct_arena_printf(
            arena, "%s %s %s %s (%s)", report->dry_run ? "Would change" : "Changed",
            result->changed_files ? ct_show_number(arena, (int64_t)result->changed_files)
                                  : "nothing",
            result->changed_files ? "of" : "in", files, crds);
    case CT_VENDOR:
        return what_was_vendored(arena, report, crds);
    case CT_SELECT:
        return ct_arena_printf(arena, "%s %s of %s", report->dry_run ? "Would keep" : "Kept",
                               ct_show_number(arena, result->total_after.crds), crds);
    case CT_VERIFY:
    case CT_DIFF:
        if (result->total_after.crds == result->total.crds &&
            result->total_after.copies == result->total.copies)
            return ct_arena_printf(arena, "Compared %s", crds);
        return ct_arena_printf(arena, "Compared %s in OLD with %s in NEW", crds,
                               result->total_after.copies
                                   ? count_crds(arena, &result->total_after, false)
                                   : ct_show_number(arena, result->total_after.crds));
    default:
        return ct_arena_printf(arena, "%s %s in %s",
                               result->command == CT_SIZE ? "Measured" : "Checked", crds, files);
    }
}

/* "3 breaking changes (1 in use) and 2 risky". Accepted ones do not count. */
static const char *count_changes(ct_arena *arena, const ct_result *result) {
    int64_t counts[CT_CHANGE_CLASSES] = {0};
    int64_t by_impact[CT_CHANGE_CLASSES][CT_IMPACT_SEEN + 1] = {0};
    for (size_t i = 0; i < result->changes.len; i++) {
        const ct_change *change = result->changes.at[i];
        counts[change->class_] += !change->is_accepted;
        by_impact[change->class_][change->impact] += !change->is_accepted;
    }
    ct_buf text = {0};
    for (int class_ = CT_CHANGE_BREAKING; class_ >= CT_CHANGE_RISKY; class_--) {
        if (!counts[class_])
            continue;
        const char *noun = ct_arena_printf(arena, "%s change", ct_change_class_name(class_));
        ct_buf_printf(&text, "%s%s", text.len ? " and " : "",
                      ct_show_count(arena, counts[class_], noun));
        const int64_t *impacts = by_impact[class_];
        if (impacts[CT_IMPACT_NOT_ASKED] == counts[class_])
            continue;
        ct_buf_printf(&text, " (%s in use", ct_show_number(arena, impacts[CT_IMPACT_SEEN]));
        int64_t possible = impacts[CT_IMPACT_POSSIBLE] + impacts[CT_IMPACT_LATENT];
        if (possible)
            ct_buf_printf(&text, ", %s possibly", ct_show_number(arena, possible));
        ct_buf_putc(&text, ')');
    }
    if (text.len)
        return ct_buf_finish(&text, arena).ptr;
    if (result->accepted)
        return "no new breaking or risky change";
    if (counts[CT_CHANGE_COMPATIBLE])
        return "no breaking or risky change";
    return counts[CT_CHANGE_DOCS] ? "only documentation changes" : "no changes";
}

/* Adds a clause around a count such as "2 files", unless that is 0. */
static void add_count(ct_buf *text, ct_arena *arena, const char *before, size_t count,
                      const char *noun, const char *after) {
    if (count)
        ct_buf_printf(text, "; %s%s%s", before, ct_show_count(arena, (int64_t)count, noun), after);
}

const char *ct_phrase_outcome(ct_arena *arena, const ct_report *report) {
    const ct_result *result = report->result;
    bool is_diff = result->command == CT_DIFF;
    size_t limits = 0;
    for (size_t i = 0; is_diff && !result->problems.len && i < result->findings.len; i++)
        limits += (result->findings.at[i]->rule_flags & CT_RULE_LIMIT) != 0;
    ct_buf text = {0};
    ct_buf_puts(&text, what_was_done(arena, report));
    if (is_diff && !result->problems.len)
        ct_buf_printf(&text, ": %s", count_changes(arena, result));
    else if (result->findings.len)
        ct_buf_printf(&text, ": %s", count_findings(arena, report));
    else if (((result->command == CT_CHECK && result->total.distinct.len) ||
              result->objects.valid) &&
             !result->problems.len)
        ct_buf_puts(&text, result->accepted ? ": no new findings" : ": no findings");
    else if (result->command == CT_VERIFY && !result->problems.len)
        ct_buf_puts(&text, result->silenced ? ": no other difference beyond documentation"
                                            : ": no difference beyond documentation");
    add_count(&text, arena, "", limits, "limit", " newly crossed or neared");
    if (result->undecided)
        ct_buf_puts(&text, "; cannot tell whether the templates render the same");
    add_count(&text, arena, "", result->accepted, is_diff ? "change" : "finding",
              result->has_baseline ? " accepted by the baseline or `ignore`"
                                   : " accepted by `ignore`");
    add_count(&text, arena, "", result->silenced, "finding", " turned off or ignored");
    if (result->has_coarse_baseline)
        ct_buf_puts(
            &text,
            "; the baseline is too old to tell new errors from accepted ones, so write it again");
    add_count(&text, arena, "`ignore` accepts what cannot be seen in ", result->accepted_unseen.len,
              "file", "");
    add_count(&text, arena, "did not apply ", result->patches_passed_over, "kustomize edit",
              " of CRDs, which --render does");
    add_count(&text, arena, "did not judge ", result->objects_passed_over, "object",
              " of these CRDs, which `crdtrim validate` does");
    add_count(&text, arena, "left out ", result->ignored_paths, "path", " that git ignores");
    add_count(&text, arena, "skipped ", result->skipped.len, "file",
              result->skipped.len == 1 ? " that does not parse" : " that do not parse");
    add_count(&text, arena, "", result->problems.len, "problem", " with input or output");
    return ct_buf_finish(&text, arena).ptr;
}
