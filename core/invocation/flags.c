#include "invocation/flags.h"

enum {
    CHECK = 1 << CT_CHECK,
    SIZE = 1 << CT_SIZE,
    STRIP = 1 << CT_STRIP,
    FIT = 1 << CT_FIT,
    SELECT = 1 << CT_SELECT,
    DIFF = 1 << CT_DIFF,
    READING = CHECK | SIZE | STRIP | FIT | SELECT | 1 << CT_VERIFY | DIFF,
    ALL = CT_EVERY_COMMAND
};

/* One of these makes a flag a key of the configuration. None may go on a flag that says where a
 * result goes, loads code or runs a program: the file may be a stranger's. */
enum {
    SETTING = CT_KEY,
    SETTINGS = SETTING | CT_KEY_LIST,
    SAFEGUARDS = SETTINGS | CT_KEY_ADDS,
    NARROWING = SETTING | CT_KEY_YIELDS,
    NARROWINGS = NARROWING | CT_KEY_LIST,
    RULE_CHANGES = NARROWINGS | CT_KEY_ADDS,
    REMOVAL = NARROWINGS | CT_KEY_REMOVES
};

const ct_flag ct_flags[CT_FLAG_COUNT] = {
    [CT_FLAG_DOCS] = {"docs", 0, NULL, STRIP | REMOVAL,
                      "Remove description, title, example and externalDocs (the default)"},
    [CT_FLAG_KEEP_DEPTH] = {"keep-depth", 0, "N", STRIP | NARROWING,
                            "Only from fields deeper than N; the root is 0, spec is 1"},
    [CT_FLAG_MAX_LENGTH] =
        {"max-length", 0, "N", STRIP | NARROWING,
         "Cut descriptions to the whole sentences in N characters, if need be to none"},
    [CT_FLAG_ONLY] = {"only", 0, "FIELD", STRIP | NARROWINGS, "Only at and below this field"},
    [CT_FLAG_KEEP] = {"keep", 0, "FIELD", STRIP | FIT | SAFEGUARDS,
                      "Keep the documentation and the validation at and below this field"},
    [CT_FLAG_KEEP_MATCHING] = {"keep-matching", 0, "REGEX", STRIP | FIT | SAFEGUARDS,
                               "Keep the documentation that matches this PCRE2 pattern"},
    [CT_FLAG_STUB_UNSERVED] = {"stub-unserved", 0, NULL, STRIP | REMOVAL,
                               "Keep only the defaults and merge markers of unserved versions"},
    [CT_FLAG_DROP_VERSION] =
        {"drop-version", 0, "[CRD:]NAME", STRIP | REMOVAL,
         "Remove a version, or with * all but the storage version; see --saved and --used-by"},
    [CT_FLAG_LOOSEN] =
        {"loosen", 0, "FIELD", STRIP | REMOVAL,
         "Give up validation inside a field, and keep its defaults and merge markers"},
    [CT_FLAG_LOOSEN_UNUSED] = {"loosen-unused", 0, NULL, STRIP | REMOVAL,
                               "Loosen every field that nothing under --used-by sets"},
    [CT_FLAG_COLLAPSE] = {"collapse", 0, "FIELD", STRIP | REMOVAL,
                          "Replace the schema of a field with the open schema"},
    [CT_FLAG_FIX] = {"fix", 0, "ID", STRIP | REMOVAL, "Apply the edits of a rule or a pack"},
    [CT_FLAG_MINIFY] = {"minify", 0, NULL, STRIP | REMOVAL,
                        "Write each CRD as one line of JSON; loses comments only"},
    [CT_FLAG_USED_BY] = {"used-by", 0, "PATH", STRIP | FIT | SELECT | DIFF | SAFEGUARDS,
                         "Manifests, Compositions, templates or metrics that show what is in use"},
    [CT_FLAG_SAVED] = {"saved", 0, "FILE", CHECK | STRIP | DIFF | SAFEGUARDS,
                       "Output of kubectl get crd -o yaml, for the versions once stored"},
    [CT_FLAG_MATCH] = {"match", 0, "PATTERN", SELECT,
                       "Keep CRDs by a glob on plural.group, or on group/Kind"},
    [CT_FLAG_EMIT] = {"emit", 0, "manifests|names|activation-policy|crd-pattern|unused", SELECT,
                      "What to print"},
    [CT_FLAG_AGAINST] = {"against", 0, "FILE", SELECT,
                         "Fail if this activation policy misses a kind in use"},
    [CT_FLAG_WHY] = {"why", 0, NULL, SELECT, "Give the file and line that each CRD is kept for"},
    [CT_FLAG_BY] = {"by", 0, "crd|group|version|field", SIZE, "How to divide the total"},
    [CT_FLAG_SORT] = {"sort", 0, "bytes|memory", SIZE, "What to rank the parts by"},
    [CT_FLAG_KUBERNETES] = {"kubernetes", 0, "VERSION", READING,
                            "The oldest server that must accept the CRDs (default: 1.34)"},
    [CT_FLAG_LIMITS] = {"limits", 0, "LIST", CHECK | SIZE | FIT | DIFF | SETTINGS,
                        "Which of apply,etcd,helm,olm count (default: all that apply)"},
    [CT_FLAG_MAX_SIZE] = {"max-size", 0, "BYTES", CHECK | FIT | SETTING,
                          "Your own cap on the apply size of a CRD"},
    [CT_FLAG_MAX_MEMORY] = {"max-memory", 0, "BYTES", FIT | SETTING,
                            "A budget for the estimated API server heap of all CRDs together"},
    [CT_FLAG_ALLOW] = {"allow", 0, "LIST", FIT | SETTINGS,
                       "Which of stub,loosen may follow if removing documentation is not enough"},
    [CT_FLAG_HEADROOM] = {"headroom", 0, "N%", FIT | SETTING,
                          "Room to leave under each limit, in percent or bytes (default: 2%)"},
    [CT_FLAG_RENDERED] = {"rendered", 0, "FILE", CHECK | SIZE | FIT,
                          "Output of helm template, for a chart whose templates have logic"},
    [CT_FLAG_RENDER] = {"render", 0, NULL, READING,
                        "Run helm template, for the figures of a chart and to prove edits of it"},
    [CT_FLAG_VALUES] = {"values", 0, "FILE", READING, "Values for --render"},
    [CT_FLAG_IN_PLACE] = {"in-place", 'i', NULL, STRIP | FIT, "Rewrite the files"},
    [CT_FLAG_OUTPUT] = {"output", 'o', "DIR", STRIP | FIT | SELECT,
                        "Write into this folder, with paths relative to each PATH"},
    [CT_FLAG_DIFF] = {"diff", 0, NULL, STRIP | FIT | SELECT, "Print a patch for git apply"},
    [CT_FLAG_CHECK] = {"check", 0, NULL, STRIP | FIT | SELECT,
                       "Write nothing, and exit with 1 if anything would change"},
    [CT_FLAG_ENABLE] = {"enable", 0, "ID", READING | RULE_CHANGES, "Turn a rule or a pack on"},
    [CT_FLAG_DISABLE] = {"disable", 0, "ID", READING | RULE_CHANGES, "Turn a rule or a pack off"},
    [CT_FLAG_SET] = {"set", 0, "ID.OPTION=VALUE", READING | RULE_CHANGES,
                     "Set an option of a rule, or its severity"},
    [CT_FLAG_BASELINE] = {"baseline", 0, "FILE", CHECK,
                          "Report only what is new or has grown since this baseline"},
    [CT_FLAG_WRITE_BASELINE] = {"write-baseline", 0, "FILE", CHECK,
                                "Accept the present findings and sizes"},
    [CT_FLAG_FAIL_ON] = {"fail-on", 0, "error|warning|note|never", ALL,
                         "The least severity that gives exit status 1; a refusal always does"},
    [CT_FLAG_FORMAT] = {"format", 0, "text|json|github|sarif|markdown|html|gitlab|junit", ALL,
                        "The format of the report"},
    [CT_FLAG_REPORT] = {"report", 0, "FORMAT=FILE", ALL, "Write a further report"},
    [CT_FLAG_ALL] = {"all", 0, NULL, ALL, "List everything, and sum up no long tail"},
    [CT_FLAG_BATCH] = {"batch", 0, NULL, ALL,
                       "The files are some of a repository, as under pre-commit: no totals"},
    [CT_FLAG_JOBS] = {"jobs", 'j', "N", ALL, "Use N threads (default: one for each core, up to 8)"},
    [CT_FLAG_CONFIG] = {"config", 0, "FILE", ALL,
                        "Use this configuration, not the nearest .crdtrim.yaml"},
    [CT_FLAG_NO_CONFIG] = {"no-config", 0, NULL, ALL, "Use no configuration"},
    [CT_FLAG_DEFAULT_PATH] = {"default-path", 0, "PATH", CHECK | SIZE | STRIP | FIT | SELECT,
                              "Read this if there is no PATH and the configuration has no paths"},
    [CT_FLAG_EXCLUDE] = {"exclude", 0, "GLOB", ALL, "Leave out the files and folders that match"},
    [CT_FLAG_PLUGIN] = {"plugin", 0, "FILE", ALL, "Load a further pack of rules"},
    [CT_FLAG_COLOR] = {"color", 0, "auto|always|never", ALL,
                       "When to use colour; auto honours NO_COLOR"},
    [CT_FLAG_QUIET] = {"quiet", 'q', NULL, ALL, "Print findings and errors only"},
    [CT_FLAG_HELP] = {"help", 'h', NULL, ALL, "Show help"},
    [CT_FLAG_VERSION] = {"version", 'V', NULL, ALL, "Show the version"},
    [CT_FLAG_MAN] = {"man", 0, NULL, 0, "With help: print the man page"},
};

const ct_command_info ct_commands[CT_COMMAND_COUNT] = {
    [CT_CHECK] = {"check", "[PATH...]", "Report what will fail in a cluster, and what is wasteful",
                  "Runs the rules and never writes to a manifest. With no configuration, only what "
                  "will really fail is an error.",
                  "crdtrim check config/crd\n"
                  "crdtrim check --limits etcd --fail-on warning\n"
                  "crdtrim check --kubernetes 1.29 --saved saved.yaml config/crd\n"
                  "crdtrim check --write-baseline .crdtrim-baseline.yaml"},
    [CT_SIZE] = {"size", "[PATH...]", "Show where bytes and memory go",
                 "Lists the largest first, with their share of each limit, and what each lever "
                 "would save and give up. Memory figures are estimates.",
                 "crdtrim size --by group vendor/provider\n"
                 "crdtrim size --format html crds > sizes.html"},
    [CT_STRIP] = {"strip", "[PATH...]", "Remove documentation, or what the flags name",
                  "Cuts bytes out of the source and leaves the rest as it was. The result is read "
                  "back and compared with the intended tree before anything is written. FIELD is "
                  "[CRD:]path as in kubectl explain, where * is one segment and ** any number.",
                  "crdtrim strip -i crds\n"
                  "crdtrim strip --keep-depth 2 --keep-matching '(?i)deprecated' -o slim crds\n"
                  "crdtrim strip --stub-unserved --diff crds\n"
                  "crdtrim strip --loosen-unused --used-by deploy -o slim crds\n"
                  "kustomize build config/crd | crdtrim strip -"},
    [CT_FIT] =
        {"fit", "[PATH...]", "Remove as little as the limits need",
         "What nobody can read goes first, then repeats, embedded Kubernetes types, status "
         "and the deepest fields. Validation goes only under --allow, and after all documentation. "
         "What fits is untouched, and so is what cannot fit.",
         "crdtrim fit -i crds\n"
         "crdtrim fit --limits etcd,helm -i charts/operator\n"
         "crdtrim fit --allow stub,loosen --max-memory 100Mi -o slim crds\n"
         "crdtrim fit --max-size 200Ki --check crds"},
    [CT_SELECT] = {"select", "[PATH...]", "Keep only the CRDs that are used or matched",
                   "API server memory follows the number of CRDs. The configuration kinds of a "
                   "provider are always kept.",
                   "crdtrim select provider/crds --used-by compositions -o slim\n"
                   "crdtrim select provider/crds --used-by compositions --emit activation-policy\n"
                   "crdtrim select provider/crds --match '*.s3.aws.upbound.io' --emit names"},
    [CT_VERIFY] =
        {"verify", "OLD NEW", "Say whether two sets differ in more than documentation",
         "Matches objects by name and lists each difference by field, whatever tool made NEW.",
         "crdtrim verify upstream/crds slim"},
    [CT_DIFF] =
        {"diff", "OLD NEW", "Say what changed, what it costs, and whether it breaks users",
         "Each change is breaking, risky, compatible or docs. A breaking one gives exit status 1, and "
         "with --fail-on warning so does a risky one. With --used-by, only those count that touch "
         "what is in use. Either side may be a folder, a chart, an archive or saved output of kubectl get crd.",
         "crdtrim diff vendor/v1.23 vendor/v2.0\n"
         "git archive main config/crd | crdtrim diff - config/crd\n"
         "crdtrim diff --used-by deploy saved.yaml crds"},
    [CT_RULES] =
        {"rules", "[ID]", "List the rules, or explain one",
         "The list holds custom rules and plugins too. The formats are text, json and markdown.",
         "crdtrim rules\n"
         "crdtrim rules --format markdown > rules.md"},
};
