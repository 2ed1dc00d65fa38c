#include "lint/policy.h"

#include "files/glob.h"

const ct_policy *ct_policy_for(const ct_policy *policy, const char *path) {
    return policy->for_file && path ? policy->for_file(policy->context, path) : policy;
}

int ct_policy_treatment(const ct_policy *policy, const char *path, const char *rule) {
    const ct_loaded_rule *own = ct_registry_find(ct_policy_for(policy, path)->registry, rule);
    return own->enabled && own->has_severity ? (int)own->severity + 2 : own->enabled;
}

static bool glob_allows(const char *glob, const char *text) {
    return !glob || (text && ct_glob_match(glob, ct_str_of(text), false));
}

static bool names(const ct_ignore *ignore, const char *rule, const char *crd) {
    return (!ignore->rule || ct_rule_has_name(rule, ignore->rule)) && glob_allows(ignore->crd, crd);
}

bool ct_ignore_hides(const ct_ignore *ignore, const char *rule, const char *crd) {
    return names(ignore, rule, crd) && !ignore->version && !ignore->fields.len;
}

bool ct_policy_ignores(const ct_policy *policy, const char *rule, const char *crd) {
    for (size_t i = 0; policy && i < policy->ignore.len; i++)
        if (ct_ignore_hides(&policy->ignore.at[i], rule, crd))
            return true;
    return false;
}

bool ct_policy_accepts(const ct_policy *policy, const ct_change *change) {
    for (size_t i = 0; i < policy->ignore.len; i++) {
        const ct_ignore *ignore = &policy->ignore.at[i];
        bool has_field = !ignore->fields.len;
        for (size_t j = 0; !has_field && j < ignore->fields.len; j++)
            has_field = ct_change_lies_in(change, ignore->fields.at[j]);
        if (ignore->rule && has_field && glob_allows(ignore->version, change->version) &&
            names(ignore, ct_change_rules[change->kind], change->crd ? change->crd->name : NULL))
            return true;
    }
    return false;
}
