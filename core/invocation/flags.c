#include "invocation/flags.h"

enum {
    CHECK = 1 << CT_CHECK,
    SIZE = 1 << CT_SIZE,
    STRIP = 1 << CT_STRIP,
    FIT = 1 << CT_FIT,
    SELECT = 1 << CT_SELECT,
    DIFF = 1 << CT_DIFF,
    VALIDATE = 1 << CT_VALIDATE,
    VENDOR = 1 << CT_VENDOR,
    READING = VENDOR | VALIDATE | CHECK | SIZE | STRIP | FIT | SELECT | 1 << CT_VERIFY | DIFF,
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
#define FLAG(id, ...) {__VA_ARGS__},
#include "invocation/flag_list.h"
#undef FLAG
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
    [CT_VALIDATE] =
        {"validate", "[PATH...]", "Say which custom objects an API server would refuse",
         "Checks each object against its CRD as the server does, with defaults, CEL rules and strict "
         "validation of fields. An object that --saved has too is judged as an update. If no object "
         "could be judged, the run fails. In .crdtrim.yaml, its `paths` and `crds` are under `validate`.",
         "crdtrim validate --crds config/crd config/samples\n"
         "crdtrim validate --crds crds --render overlays/prod\n"
         "crdtrim validate --crds crds --saved saved.yaml deploy\n"
         "crdtrim validate --crds crds --render charts/app"},
    [CT_VENDOR] =
        {"vendor", "[PATH...]",
         "Write the CRDs of a chart or a package as plain files, shrunk to what is needed",
         "Writes one file for each CRD, and a kustomization.yaml, into the folder of -o. It validates the objects "
         "under --used-by against the original CRDs first. Over an earlier result, it refuses to drop a CRD or a "
         "version, or to break an object in use, unless you pass --accept. With no PATH, it does each entry of `vendor` in .crdtrim.yaml.",
         "crdtrim vendor operator-2.9.0.tgz -o clusters/base/crds\n"
         "crdtrim vendor --render --values prod.yaml --used-by clusters --remove docs,unused-fields -o crds operator-2.9.0.tgz\n"
         "crdtrim vendor --check"},
    [CT_RULES] =
        {"rules", "[ID]", "List the rules, or explain one",
         "The list holds custom rules and plugins too. The formats are text, json and markdown.",
         "crdtrim rules\n"
         "crdtrim rules --format markdown > rules.md"},
};
