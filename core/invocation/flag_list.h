/* Every flag, in the order of the help: FLAG(its ct_flag_id without CT_FLAG_, the members of its
 * ct_flag). flags.h and flags.c each define FLAG, and include this. Rows that follow each other may
 * share a name, if both take a value and no command has both. */
FLAG(DOCS, "docs", 0, NULL, STRIP | REMOVAL,
     "Remove description, title, example and externalDocs (the default)")
FLAG(KEEP_DEPTH, "keep-depth", 0, "N", STRIP | NARROWING,
     "Only from fields deeper than N; the root is 0, spec is 1")
FLAG(MAX_LENGTH, "max-length", 0, "N", STRIP | NARROWING,
     "Cut descriptions to the whole sentences in N characters, if need be to none")
FLAG(ONLY, "only", 0, "FIELD", STRIP | NARROWINGS, "Only at and below this field")
FLAG(KEEP, "keep", 0, "FIELD", VENDOR | STRIP | FIT | SAFEGUARDS,
     "Keep the documentation and the validation at and below this field")
FLAG(KEEP_MATCHING, "keep-matching", 0, "REGEX", VENDOR | STRIP | FIT | SAFEGUARDS,
     "Keep the documentation that matches this PCRE2 pattern")
FLAG(STUB_UNSERVED, "stub-unserved", 0, NULL, STRIP | REMOVAL,
     "Keep only the defaults and merge markers of unserved versions")
FLAG(DROP_VERSION, "drop-version", 0, "[CRD:]NAME", STRIP | REMOVAL,
     "Remove a version, or with * all but the storage version; see --saved and --used-by")
FLAG(DROP_UNUSED_VERSIONS, "drop-unused-versions", 0, NULL, STRIP | REMOVAL,
     "Remove the versions that are not stored, and that nothing under --used-by uses")
FLAG(LOOSEN, "loosen", 0, "FIELD", STRIP | REMOVAL,
     "Give up validation inside a field, and keep its defaults and merge markers")
FLAG(LOOSEN_UNUSED, "loosen-unused", 0, NULL, STRIP | REMOVAL,
     "Loosen every field that nothing under --used-by sets")
FLAG(COLLAPSE, "collapse", 0, "FIELD", STRIP | REMOVAL,
     "Replace the schema of a field with the open schema")
FLAG(FIX, "fix", 0, "ID", STRIP | REMOVAL, "Apply the edits of a rule or a pack")
FLAG(MINIFY, "minify", 0, NULL, STRIP | REMOVAL,
     "Write each CRD as one line of JSON; loses comments only")
FLAG(
    REMOVE, "remove", 0, "LIST", VENDOR | SETTINGS,
    "Which of docs,unused-crds,unused-versions,unused-fields go (default: only what the limits need)")
FLAG(
    ACCEPT, "accept", 0, NULL, VENDOR,
    "Write even if that drops a CRD or a version of the earlier result, or breaks an object in use")
FLAG(USED_BY, "used-by", 0, "PATH", VENDOR | SIZE | STRIP | FIT | SELECT | DIFF | SAFEGUARDS,
     "Manifests, Compositions, templates or metrics that show what is in use")
FLAG(CRDS, "crds", 0, "PATH", VALIDATE | SETTINGS, "Where the CRDs are (default: among the PATHs)")
FLAG(
    SAVED, "saved", 0, "FILE", VENDOR | CHECK | STRIP | FIT | DIFF | VALIDATE | SAFEGUARDS,
    "Output of kubectl get -o yaml: the CRDs, for their stored versions; for validate, the custom objects")
FLAG(MATCH, "match", 0, "PATTERN", VENDOR | SELECT | SAFEGUARDS,
     "Keep CRDs by a glob on plural.group, or on group/Kind")
FLAG(EMIT, "emit", 0, "manifests|names|activation-policy|crd-pattern|unused", SELECT,
     "What to print")
FLAG(EMIT_OBJECTS, "emit", 0, "stored", VALIDATE,
     "Print each valid object as a server would keep it")
FLAG(AGAINST, "against", 0, "FILE", SELECT, "Fail if this activation policy misses a kind in use")
FLAG(WHY, "why", 0, NULL, VENDOR | SELECT, "Give the file and line that each CRD is kept for")
FLAG(BY, "by", 0, "crd|group|version|field", SIZE, "How to divide the total")
FLAG(SORT, "sort", 0, "bytes|memory", SIZE, "What to rank the parts by")
FLAG(KUBERNETES, "kubernetes", 0, "VERSION", READING,
     "The oldest server that must accept the CRDs or objects (default: 1.34)")
FLAG(LIMITS, "limits", 0, "LIST", VENDOR | CHECK | SIZE | FIT | DIFF | SETTINGS,
     "Which of apply,etcd,helm,olm count (default: all that apply)")
FLAG(MAX_SIZE, "max-size", 0, "BYTES", VENDOR | CHECK | FIT | SETTING,
     "Your own cap on the apply size of a CRD")
FLAG(MAX_MEMORY, "max-memory", 0, "BYTES", VENDOR | FIT | SETTING,
     "A budget for the estimated API server heap of all CRDs together")
FLAG(ALLOW, "allow", 0, "LIST", VENDOR | FIT | SETTINGS,
     "Which of unused-versions,stub,loosen may follow if removing documentation is not enough")
FLAG(HEADROOM, "headroom", 0, "N%", VENDOR | FIT | SETTING,
     "Room to leave under each limit, in percent or bytes (default: 2%)")
FLAG(RENDERED, "rendered", 0, "FILE", CHECK | SIZE | FIT,
     "Output of helm template, for a chart whose templates have logic")
FLAG(RENDER, "render", 0, NULL, READING,
     "Run helm template and kustomize build, and go by what they print")
FLAG(VALUES, "values", 0, "FILE", READING, "Values for --render")
FLAG(RELEASE, "release", 0, "NAME", VENDOR | SETTING,
     "The name of the Helm release, for --render (default: that of the chart)")
FLAG(NAMESPACE, "namespace", 0, "NAME", VENDOR | SETTING, "Its namespace (default: default)")
FLAG(IN_PLACE, "in-place", 'i', NULL, STRIP | FIT, "Rewrite the files")
FLAG(OUTPUT, "output", 'o', "DIR", VENDOR | STRIP | FIT | SELECT,
     "Write into this folder; a rewritten file keeps its path below its PATH")
FLAG(DIFF, "diff", 0, NULL, STRIP | FIT | SELECT, "Print a patch for git apply")
FLAG(CHECK, "check", 0, NULL, VENDOR | STRIP | FIT | SELECT,
     "Write nothing, and exit with 1 if anything would change")
FLAG(ENABLE, "enable", 0, "ID", READING | RULE_CHANGES, "Turn a rule or a pack on")
FLAG(DISABLE, "disable", 0, "ID", READING | RULE_CHANGES, "Turn a rule or a pack off")
FLAG(SET, "set", 0, "ID.OPTION=VALUE", READING | RULE_CHANGES,
     "Set an option of a rule, or its severity")
FLAG(BASELINE, "baseline", 0, "FILE", CHECK | VALIDATE,
     "Report only what is new or has grown since this baseline")
FLAG(WRITE_BASELINE, "write-baseline", 0, "FILE", CHECK | VALIDATE,
     "Accept the present findings and sizes")
FLAG(FAIL_ON, "fail-on", 0, "error|warning|note|never", ALL,
     "The least severity that gives exit status 1; a refusal always does")
FLAG(FORMAT, "format", 0, "text|json|github|sarif|markdown|html|gitlab|junit", ALL,
     "The format of the report")
FLAG(REPORT, "report", 0, "FORMAT=FILE", ALL, "Write a further report")
FLAG(ALL, "all", 0, NULL, ALL, "List everything, and sum up no long tail")
FLAG(BATCH, "batch", 0, NULL, ALL,
     "The files are some of a repository, as under pre-commit: no totals")
FLAG(JOBS, "jobs", 'j', "N", ALL, "Use N threads (default: one for each core, up to 8)")
FLAG(CONFIG, "config", 0, "FILE", ALL, "Use this configuration, not the nearest .crdtrim.yaml")
FLAG(NO_CONFIG, "no-config", 0, NULL, ALL, "Use no configuration")
FLAG(DEFAULT_PATH, "default-path", 0, "PATH", CHECK | SIZE | STRIP | FIT | SELECT | VALIDATE,
     "Read this if there is no PATH and the configuration has no paths")
FLAG(EXCLUDE, "exclude", 0, "GLOB", ALL, "Leave out the files and folders that match")
FLAG(PLUGIN, "plugin", 0, "FILE", ALL, "Load a further pack of rules")
FLAG(COLOR, "color", 0, "auto|always|never", ALL, "When to use colour; auto honours NO_COLOR")
FLAG(QUIET, "quiet", 'q', NULL, ALL, "Print findings and errors only")
FLAG(HELP, "help", 'h', NULL, ALL, "Show help")
FLAG(VERSION, "version", 'V', NULL, ALL, "Show the version")
FLAG(MAN, "man", 0, NULL, 0, "With help: print the man page")
