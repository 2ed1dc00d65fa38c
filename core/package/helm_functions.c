/* The template functions that reach beyond their arguments: to other templates, to the chart's
 * files, to the cluster and to chance. */
#include "package/call.h"

#include "base/base64.h"
#include "files/file.h"
#include "package/go_glob.h"

#include <math.h>

/* The variant says whether it is `tpl`. */
static ct_datum *include(ct_call *c) {
    return (c->variant ? c->frame->tpl : c->frame->include)(c->frame, c->args.at[0], c->args.at[1]);
}

/* Other values will avoid it. */
static ct_datum *fail(ct_call *c) {
    return ct_datum_string(c->store, CT_STR(""));
}

/* An upgrade surely finds the release's own CRDs, though not what is in them. */
static ct_datum *lookup(ct_call *c) {
    static const char *const keys[] = {"apiVersion", "kind", "metadata", "spec", "status"};
    const ct_doubt *doubt =
        ct_frame_doubt(c->frame, "this action depends on the objects in the cluster", 0);
    const ct_table *installed = c->frame->g->installed;
    ct_datum *found = ct_datum_new(c->store, CT_MAP, CT_STR(""));
    if (!installed || !ct_str_is(ct_call_text(c, 1), "CustomResourceDefinition") ||
        !ct_table_get(installed, ct_call_text(c, 3)))
        return ct_datum_doubted(c->store, found, doubt);
    ct_datum *unknown = ct_datum_doubted(c->store, ct_datum_string(c->store, CT_STR("")), doubt);
    for (size_t i = 0; i < CT_LENGTH(keys); i++)
        ct_datum_put(c->store, found, ct_str_of(keys[i]), unknown);
    return found;
}

static ct_datum *use_file(ct_call *c, ct_datum *text) {
    if (text->file)
        CT_PUSH(c->store->arena, c->frame->g->printed, text->file);
    return text;
}

/* With a path that is not known, any file that starts as it does may be meant. */
static ct_datum *files_that_match(ct_call *c) {
    const ct_datum *files = ct_call_arg(c, 0);
    const ct_datum *path = c->args.at[1];
    ct_str pattern = path->text;
    if (path->doubt)
        pattern = ct_str_printf(c->store->arena, "%.*s**", (int)path->sure_len, path->text.ptr);
    ct_datum *found = ct_datum_new(c->store, CT_MAP, CT_STR(""));
    found->items->kind = CT_SOME_FILES;
    for (size_t i = 0; i < ct_datum_count(files); i++) {
        const ct_item *file = &files->items->list.at[i];
        if (ct_store_charge(c->store, 4 * file->key.len) &&
            ct_files_glob_matches(pattern, file->key))
            ct_datum_put(c->store, found, file->key, file->datum);
    }
    return found;
}

static const char computed_path[] = "crdtrim cannot tell which files this action reads";

static ct_datum *glob(ct_call *c) {
    ct_datum *found = files_that_match(c);
    if (c->args.at[1]->doubt)
        found->doubt = ct_frame_doubt(c->frame, computed_path, ct_datum_weight(c->store, found));
    return found;
}

static ct_datum *get_file(ct_call *c) {
    const ct_item *file = ct_datum_find(ct_call_arg(c, 0), c->args.at[1]->text);
    if (!c->args.at[1]->doubt)
        return file ? use_file(c, file->datum) : ct_datum_string(c->store, CT_STR(""));
    const ct_datum *found = files_that_match(c);
    ct_buf all = {0};
    for (size_t i = 0; i < ct_datum_count(found); i++) {
        ct_buf_puts(&all, i ? "\n---\n" : "");
        ct_buf_add(&all, use_file(c, found->items->list.at[i].datum)->text);
    }
    return ct_frame_stand_in(c->frame, computed_path, ct_datum_finish(c->store, &all));
}

static ct_datum *lines_of_file(ct_call *c) {
    const ct_datum *file = get_file(c);
    c->frame->g->searches.exist |= ct_str_has(file->text, "openAPIV3Schema");
    ct_datum *lines = ct_datum_new(c->store, CT_SEQ, CT_STR(""));
    for (ct_str rest = file->text; rest.len && ct_store_charge(c->store, 0);)
        ct_datum_push(c->store, lines, ct_datum_string(c->store, ct_str_cut(&rest, '\n')));
    lines->doubt = file->doubt;
    return lines;
}

/* The variant says whether they are for a Secret. */
static ct_datum *files_as_data(ct_call *c) {
    const ct_datum *files = ct_call_arg(c, 0);
    ct_datum *data = ct_datum_new(c->store, CT_MAP, CT_STR(""));
    for (size_t i = 0; i < ct_datum_count(files); i++) {
        const ct_item *file = &files->items->list.at[i];
        ct_datum *text = use_file(c, file->datum);
        if (c->variant) {
            ct_buf encoded = {0};
            ct_base64_encode(&encoded, text->text);
            text = ct_datum_finish(c->store, &encoded);
        }
        const char *name = ct_path_name(ct_arena_copy(c->store->arena, file->key));
        ct_datum_put(c->store, data, ct_str_of(name), text);
    }
    return ct_datum_spell(c->store, data, CT_AS_YAML);
}

/* Only what every server has, or none has had for years, is known. */
static ct_datum *has_api(ct_call *c) {
    static const char *const gone[] = {"policy/v1beta1", "extensions/v1beta1",
                                       "apiextensions.k8s.io/v1beta1", "networking.k8s.io/v1beta1",
                                       NULL};
    static const char *const lasting[] = {"apiextensions.k8s.io/v1", "apps/v1", "policy/v1",
                                          "networking.k8s.io/v1", NULL};
    ct_str text = ct_call_text(c, 1);
    ct_str rest = text;
    ct_str group = ct_str_cut(&rest, '/');
    if (c->frame->g->installed && ct_table_get(c->frame->g->installed, group))
        return ct_datum_bool(c->store, true);
    ct_str version = ct_str_cut(&rest, '/');
    ct_str api = version.len ? ct_str_between(text.ptr, version.ptr + version.len) : text;
    if (!ct_str_among(api, gone) && !ct_str_among(api, lasting))
        c->doubt = ct_frame_doubt(c->frame, "this action depends on the APIs of the cluster", 0);
    return ct_datum_bool(c->store, ct_str_among(api, lasting));
}

/* Text that packs as badly as the real one, and is the same for the same seed. */
static ct_datum *noise(ct_call *c, uint64_t seed, size_t len, size_t letters) {
    static const char digits[] = "0123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ+/";
    ct_buf text = {0};
    for (size_t i = 0; i < len && ct_store_charge(c->store, 1); i++)
        ct_buf_putc(&text, digits[(ct_hash_mix(i + 1, seed) >> 24) % letters]);
    c->doubt =
        ct_frame_doubt(c->frame, "this action gives a text that crdtrim does not work out", 0);
    return ct_datum_finish(c->store, &text);
}

static uint64_t new_seed(ct_call *c) {
    return ct_hash_mix(++c->store->clock, c->frame->before.len);
}

/* The variant is its length. */
static ct_datum *checksum(ct_call *c) {
    return noise(c, ct_str_hash(ct_call_text(c, 0)), (size_t)c->variant, 16);
}

/* The variant is the number of different characters. A longer text makes up for more than 64. */
static ct_datum *random_text(ct_call *c) {
    double len = ct_call_number(c, 0);
    if (c->doubt || len < 0 || len > CT_MOST_WORK)
        return NULL;
    if (c->variant > 64)
        return noise(c, new_seed(c), (size_t)ceil(len * log2(c->variant) / 6), 64);
    return noise(c, new_seed(c), (size_t)len, (size_t)c->variant);
}

/* The variant is its length. */
static ct_datum *random_key(ct_call *c) {
    return noise(c, new_seed(c), (size_t)c->variant, 64);
}

static ct_datum *certificate(ct_call *c) {
    enum { CERTIFICATE_BYTES = 1200, KEY_BYTES = 1680 };
    ct_datum *pair = ct_datum_new(c->store, CT_MAP, CT_STR(""));
    ct_datum_put(c->store, pair, CT_STR("Cert"), noise(c, new_seed(c), CERTIFICATE_BYTES, 64));
    ct_datum_put(c->store, pair, CT_STR("Key"), noise(c, new_seed(c), KEY_BYTES, 64));
    return pair;
}

const ct_function ct_helm_functions[] = {
    {"include", include, 2, false},
    {"tpl", include, 2, true},
    {"fail", fail, 0, 0},
    {"lookup", lookup, 4, 0},
    {"Get", get_file, 2, 0},
    {"GetBytes", get_file, 2, 0},
    {"Lines", lines_of_file, 2, 0},
    {"Glob", glob, 2, 0},
    {"AsConfig", files_as_data, 1, false},
    {"AsSecrets", files_as_data, 1, true},
    {"Has", has_api, 2, 0},
    {"adler32sum", checksum, 1, 10},
    {"sha1sum", checksum, 1, 40},
    {"sha256sum", checksum, 1, 64},
    {"sha512sum", checksum, 1, 128},
    {"randAlphaNum", random_text, 1, 62},
    {"randAlpha", random_text, 1, 52},
    {"randAscii", random_text, 1, 95},
    {"randBytes", random_text, 1, 256},
    {"randNumeric", random_text, 1, 10},
    {"uuidv4", random_key, 0, 36},
    {"genPrivateKey", random_key, 0, 3250},
    {"genCA", certificate, 0, 0},
    {"genSignedCert", certificate, 0, 0},
    {"genSelfSignedCert", certificate, 0, 0},
    {0},
};
