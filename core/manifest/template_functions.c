#include "manifest/template_functions.h"

#include "base/os.h"

/* Each has a space on either side. */
static const char names[] =
    " "
    "abbrev abbrevboth add add1 add1f addf adler32sum ago all and any append atoi b32dec b32enc "
    "b64dec b64enc base bcrypt biggest buildCustomCert call camelcase cat ceil chunk clean "
    "coalesce compact concat contains date dateInZone dateModify date_in_zone date_modify "
    "decryptAES deepCopy deepEqual default derivePassword dict dig dir div divf duration empty "
    "encryptAES eq ext fail first float64 floor ge genCA genCAWithKey genPrivateKey "
    "genSelfSignedCert genSelfSignedCertWithKey genSignedCert genSignedCertWithKey get "
    "getHostByName gt has hasKey hasPrefix hasSuffix hello html htmlDate htmlDateInZone "
    "htpasswd include indent index initial initials int int64 isAbs join js kebabcase keys "
    "kindIs kindOf last le len list lookup lower lt max maxf merge mergeOverwrite min minf "
    "mod mul mulf must_date_modify ne nindent nospace not now omit or osBase osClean osDir "
    "osExt osIsAbs pick pluck plural prepend print printf println push quote randAlpha "
    "randAlphaNum randAscii randBytes randInt randNumeric regexFind regexFindAll regexMatch "
    "regexQuoteMeta regexReplaceAll regexReplaceAllLiteral regexSplit repeat replace required "
    "rest reverse round semver semverCompare seq set sha1sum sha256sum sha512sum shuffle slice "
    "snakecase sortAlpha split splitList splitn squote sub subf substr swapcase ternary title "
    "tpl trim trimAll trimPrefix trimSuffix trimall trunc tuple typeIs typeIsLike typeOf uniq "
    "unixEpoch unset until untilStep untitle upper urlJoin urlParse urlquery uuidv4 values "
    "without wrap wrapWith ";

const char *const ct_template_merges[] = {"merge", "mustMerge", "mergeOverwrite",
                                          "mustMergeOverwrite", NULL};

/* Helm keeps adding to these, as with `toYamlPretty`, `mustToToml` and `durationSeconds`. */
static bool is_of_growing_family(ct_str name) {
    static const char *const families[] = {"to", "from", "must", "duration"};
    for (size_t i = 0; i < CT_LENGTH(families); i++) {
        size_t len = strlen(families[i]);
        if (ct_str_starts(name, families[i]) && name.len > len && name.ptr[len] >= 'A' &&
            name.ptr[len] <= 'Z')
            return true;
    }
    return false;
}

bool ct_template_has_function(ct_str name) {
    const char *end = names + strlen(names);
    for (const char *at = names; (at = ct_memmem(at, (size_t)(end - at), name.ptr, name.len)); at++)
        if (at[-1] == ' ' && at[name.len] == ' ')
            return true;
    return is_of_growing_family(name);
}
