/* Every id of own_ids.h: ID(its ct_id without CT_ID_, its name, severity, authorship, summary and
 * help). own_ids.h and own_ids.c each define ID, and include this. */
ID(OPAQUE, "input/opaque", CT_WARNING, CT_OWN_ERRORS_REFUSE, "Something could not be seen",
   "crdtrim does not say \"no findings\", \"fits\" or \"unused\" if the answer rests on a source that it cannot read, such as a HelmRelease. The finding prints the entry of `ignore` that accepts the source. Turning the id off hides its warnings, but never lets a command give such an answer.")
ID(TOO_DYNAMIC, "input/too-dynamic", CT_WARNING, CT_OWN_ERRORS_REFUSE,
   "Only Helm can put a template's CRD together",
   "The CRD is neither counted nor edited. Pass `--render`, or give crdtrim the output of `helm template`.")
ID(UNKNOWN_VERSION, "input/unknown-version", CT_WARNING, CT_OWN_FINDING,
   "A CRD's `apiVersion` is missing or misspelt",
   "No API server would take the object as a CRD, so it is not checked.")
ID(MISSHAPEN, "input/misshapen", CT_WARNING, CT_OWN_FINDING, "An object is nearly a CRD",
   "Its `kind` is wrong, its schema stands in the wrong place, or its file may be cut short. It is not checked.")
ID(BROKEN_TEMPLATE, "input/broken-template", CT_ERROR, CT_OWN_FINDING,
   "Helm cannot render a template that has CRDs, or loses one of its objects",
   "One mistake, such as an `if` without its `end`, stops the whole chart. If a `-}}` joins a `---` to the line before it, Helm keeps only the later of the two objects.")
ID(DIFFERING_COPIES, "input/differing-copies", CT_NOTE, CT_OWN_FINDING,
   "Copies of a CRD differ in more than documentation",
   "One may be stale. If the difference is meant, `ignore` one of the files.")
ID(UNLISTED, "input/unlisted", CT_NOTE, CT_OWN_FINDING,
   "A kustomization lists the CRDs in a folder, but not this one",
   "A generator writes the file of a new CRD, but does not add it to `resources`. kustomize then leaves the CRD out. If that is meant, `ignore` the file.")
ID(UNMATCHED, "input/unmatched", CT_WARNING, CT_OWN_FINDING, "A flag or a setting has no effect",
   "Usually a glob or a field matches nothing, or a file of evidence is about other CRDs.")
ID(UNKNOWN_SERVER, "input/unknown-server", CT_NOTE, CT_OWN_FINDING,
   "`--kubernetes` names a server that crdtrim does not model",
   "`check` and `validate` judge as 1.37 does for any later server, except that they allow newer CEL functions. There is no note for 1.38, because its CEL functions are known from the source of 1.37. For a server before 1.29, `check` prices CEL rules as 1.29 does, and says so if a CRD has any. To be sure, ask that server with `kubectl apply --dry-run=server`.")
ID(LINK_LEADS_OUT, "input/link-leads-out", CT_WARNING, CT_OWN_FINDING,
   "`-i` has changed a file through a link",
   "The file lies under none of the PATHs. To leave it as it is, write to a folder with `-o`.")
ID(WOULD_CHANGE, "input/would-change", CT_NOTE, CT_OWN_REFUSAL,
   "A command under `--check` would change a file",
   "Run the command without `--check` to bring the file up to date.")
ID(REFUSED, "strip/refused", CT_ERROR, CT_OWN_REFUSAL, "An edit was not made, since it is not safe",
   "The message gives the reason. The CRD, the file or the chart is left as it was.")
ID(KEPT, "strip/kept", CT_NOTE, CT_OWN_FINDING, "Something stays that was to be removed",
   "Usually a Helm action stands in the way, or the edit would make the CRD bigger or invalid.")
ID(UNPROVEN, "strip/unproven", CT_WARNING, CT_OWN_FINDING,
   "Helm has not judged the edits of a template",
   "Under `--render`, the values switch the template off. Switch it on in a file for `--values`.")
ID(STUBBED, "strip/stubbed", CT_NOTE, CT_OWN_FINDING, "An unserved version has lost its validation",
   "It keeps its defaults and merge markers. Restore its schema before you serve it again.")
ID(LOOSENED, "strip/loosened", CT_WARNING, CT_OWN_FINDING, "A CRD validates less than before",
   "Valid objects are stored and merged as before, but inside a loosened field a wrong value is now stored too.")
ID(COLLAPSED, "strip/collapsed", CT_WARNING, CT_OWN_FINDING, "A field now accepts any object",
   "The finding lists the defaults, merge markers and rules that went with its schema.")
ID(DROPPED_VERSION, "strip/dropped-version", CT_WARNING, CT_OWN_FINDING, "A version was removed",
   "Clients that use it will fail, and a cluster refuses the update while `status.storedVersions` names it.")
ID(CHANGED, "strip/changed", CT_WARNING, CT_OWN_FINDING,
   "An edit changes more than a schema's documentation",
   "Either a rule's edit changes behaviour, or another template of the chart is made from the edited text.")
ID(GROWS, "strip/grows", CT_WARNING, CT_OWN_FINDING, "An edit makes a CRD bigger in etcd",
   "Either the new schema is longer than the old one, or the versions had equal schemas, which etcd stores once.")
ID(INDEXED_PATCH, "strip/indexed-patch", CT_WARNING, CT_OWN_FINDING,
   "A kustomize patch may have lost its target",
   "It needs a key that was removed, addresses a version by its index, or reaches into a schema that was cut. Run `kustomize build` to check.")
ID(OLM_UPGRADE, "strip/olm-upgrade", CT_WARNING, CT_OWN_FINDING,
   "OLM v1 would refuse the rewritten CRD as an upgrade",
   "The CRD lies in an operator's bundle, and has lost a field or a constraint.")
ID(CANNOT_FIT, "fit/cannot-fit", CT_ERROR, CT_OWN_REFUSAL,
   "All that `fit` may remove is not enough",
   "Nothing is removed for that limit. The finding says how near `fit` came, and what else would help.")
ID(UNUSED, "select/unused", CT_NOTE, CT_OWN_FINDING, "Some CRDs are unused",
   "It gives the memory that `--emit unused` would free. Deleting a CRD deletes its objects.")
ID(WATCHED, "select/watched", CT_WARNING, CT_OWN_FINDING, "A role may watch a CRD that is left out",
   "A controller can fail without a CRD that it watches. Keep the CRD with `--match`.")
ID(UNKNOWN_COUNT, "select/unknown-count", CT_WARNING, CT_OWN_FINDING,
   "The metrics do not count a CRD's objects",
   "The CRD is kept. A server counts a kind only once something has asked for it.")
ID(NOT_OFFERED, "select/not-offered", CT_WARNING, CT_OWN_FINDING,
   "A kind or a version is in use, and no CRD serves it",
   "The manifests may be for another release of the provider.")
ID(LEFT_OVER, "select/left-over", CT_WARNING, CT_OWN_FINDING,
   "The output folder has more than was selected",
   "It holds a file from an earlier run, or a kustomization that may name files which were left out.")
ID(NOT_ACTIVATED, "select/not-activated", CT_ERROR, CT_OWN_FINDING,
   "The policy of `--against` misses a kind in use", "Add the CRD's name to `spec.activate`.")
ID(UNCHECKED_POLICY, "select/unchecked", CT_ERROR, CT_OWN_REFUSAL,
   "The policy of `--against` could not be checked",
   "None of the provider's kinds was seen in use. Add rendered manifests to `--used-by`.")
ID(EMPTY_POLICY, "select/empty-policy", CT_ERROR, CT_OWN_REFUSAL,
   "No activation policy was written", "It would activate nothing, which the API server rejects.")
ID(VENDOR_REFUSED, "vendor/refused", CT_ERROR, CT_OWN_REFUSAL, "`vendor` has written nothing",
   "The source cannot be written as plain CRDs as it is, a file that `vendor` did not write is in the way, or the result would break what the earlier one served. The finding says what to do.")
ID(VENDOR_STALE, "vendor/stale", CT_ERROR, CT_OWN_REFUSAL,
   "A vendored folder is not what `vendor` would write",
   "The source, the objects under `--used-by` or the configuration have changed, or someone has edited a file. Run `crdtrim vendor` without `--check`.")
ID(VERIFY_CHANGED, "verify/changed", CT_ERROR, CT_OWN_FINDING,
   "OLD and NEW differ in more than documentation", "Each finding names one object and one field.")
ID(VERIFY_MISSING, "verify/missing", CT_ERROR, CT_OWN_FINDING, "NEW lacks an object of OLD",
   "Objects are paired by their kind and name, whatever their files.")
ID(VERIFY_ADDED, "verify/added", CT_ERROR, CT_OWN_FINDING, "NEW has an object that OLD lacks",
   "Objects are paired by their kind and name, whatever their files.")
ID(VERIFY_LOOSENED, "verify/loosened", CT_ERROR, CT_OWN_FINDING, "NEW is a loosened form of OLD",
   "It is proven that a valid object is stored and merged as before. Turn the id off to allow that.")
ID(VERIFY_NO_OP, "verify/no-op", CT_NOTE, CT_OWN_FINDING,
   "OLD and NEW differ in an entry without effect", "The API server stores the same either way.")
ID(VERIFY_UNKNOWN, "verify/unknown", CT_WARNING, CT_OWN_FINDING,
   "Only Helm can tell whether two templates differ",
   "Pass `--render`, to compare what Helm prints.")
ID(PROBLEM, "crdtrim/problem", CT_ERROR, CT_OWN_REFUSAL, "Something could not be read or written",
   "Reports for code hosts show such a problem as a finding. The exit status is 2.")
ID(INVALID_OBJECT, "objects/invalid", CT_ERROR, CT_OWN_FINDING,
   "An API server would refuse the object",
   "A value breaks its schema, a CEL rule, or what Kubernetes demands of metadata. Correct the value, or the CRD.")
ID(UNKNOWN_FIELD, "objects/unknown-field", CT_ERROR, CT_OWN_FINDING,
   "An object has a field that its CRD does not declare",
   "kubectl has the server refuse such an object. Other clients may have the field dropped in silence.")
ID(UNKNOWN_KIND, "objects/unknown-kind", CT_ERROR, CT_OWN_FINDING,
   "No CRD serves an object's kind in its version",
   "The CRDs of the object's API group are known, and none has its kind, or serves its version; or the object lacks its `apiVersion` or its `kind`. If a CRD is missing, add it with `--crds`.")
ID(UNCHECKED, "objects/unchecked", CT_WARNING, CT_OWN_ERRORS_REFUSE,
   "An object was not judged, or not all of it",
   "It is a patch or a template, it has encrypted values or placeholders, or a check has an answer that crdtrim cannot know. The finding says how to have it judged. If no object at all was judged, this is an error.")
ID(DEPRECATED_OBJECT, "objects/deprecated", CT_WARNING, CT_OWN_FINDING,
   "An object uses a version that its CRD marks as deprecated",
   "The server accepts it, with a warning. Move it to a newer version before that one is removed.")
ID(NEWER_SERVER, "objects/newer-server", CT_WARNING, CT_OWN_FINDING,
   "An object is valid, but a newer server would refuse it",
   "`--kubernetes` names the oldest server, and that one accepts the object. A later one checks more: 1.35 the formats `k8s-short-name` and `k8s-long-name`, and 1.36 that a number, and its `minimum`, `maximum` and `multipleOf`, fit in `int32`, `int64` or `float`. The object counts as valid. With such a server in `--kubernetes`, this is `objects/invalid`.")
ID(NO_CRD, "objects/no-crd", CT_NOTE, CT_OWN_FINDING,
   "Some objects have no CRD among those that were given",
   "They are counted by API group, and not judged. crdtrim never judges Kubernetes' own kinds. For other groups, add their CRDs with `--crds`.")
