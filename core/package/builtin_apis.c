#include "package/builtin_apis.h"

static const struct {
    const char *version, *kinds;
    int since, until; /* the first minor version with them, and the first without; or 0 */
} apis[] = {
    {"v1", .kinds = "Binding ComponentStatus ConfigMap Endpoints Event LimitRange Namespace Node "
                    "PersistentVolume PersistentVolumeClaim Pod PodTemplate ReplicationController "
                    "ResourceQuota Secret Service ServiceAccount"},
    /* Helm also lists the kinds of subresources, under the version of their resource. */
    {"v1", .kinds =
               "Eviction NodeProxyOptions PodAttachOptions PodExecOptions PodPortForwardOptions "
               "PodProxyOptions Scale ServiceProxyOptions TokenRequest"},
    {"admissionregistration.k8s.io/v1",
     .kinds = "MutatingWebhookConfiguration ValidatingWebhookConfiguration"},
    {"admissionregistration.k8s.io/v1",
     "ValidatingAdmissionPolicy ValidatingAdmissionPolicyBinding", .since = 30},
    {"apiextensions.k8s.io/v1", .kinds = "CustomResourceDefinition"},
    {"apiregistration.k8s.io/v1", .kinds = "APIService"},
    {"apps/v1", .kinds = "ControllerRevision DaemonSet Deployment ReplicaSet Scale StatefulSet"},
    {"authentication.k8s.io/v1", .kinds = "SelfSubjectReview TokenReview"},
    {"authorization.k8s.io/v1",
     .kinds =
         "LocalSubjectAccessReview SelfSubjectAccessReview SelfSubjectRulesReview SubjectAccessReview"},
    {"autoscaling/v1", .kinds = "HorizontalPodAutoscaler"},
    {"autoscaling/v2", .kinds = "HorizontalPodAutoscaler"},
    {"batch/v1", .kinds = "CronJob Job"},
    {"certificates.k8s.io/v1", .kinds = "CertificateSigningRequest"},
    {"coordination.k8s.io/v1", .kinds = "Lease"},
    {"discovery.k8s.io/v1", .kinds = "EndpointSlice"},
    {"events.k8s.io/v1", .kinds = "Event"},
    {"flowcontrol.apiserver.k8s.io/v1", .kinds = "FlowSchema PriorityLevelConfiguration"},
    {"flowcontrol.apiserver.k8s.io/v1beta3", "FlowSchema PriorityLevelConfiguration", .until = 32},
    {"networking.k8s.io/v1", .kinds = "Ingress IngressClass NetworkPolicy"},
    {"networking.k8s.io/v1", "IPAddress ServiceCIDR", .since = 33},
    {"node.k8s.io/v1", .kinds = "RuntimeClass"},
    {"policy/v1", .kinds = "PodDisruptionBudget"},
    {"rbac.authorization.k8s.io/v1", .kinds = "ClusterRole ClusterRoleBinding Role RoleBinding"},
    {"resource.k8s.io/v1", "DeviceClass ResourceClaim ResourceClaimTemplate ResourceSlice",
     .since = 34},
    {"scheduling.k8s.io/v1", .kinds = "PriorityClass"},
    {"storage.k8s.io/v1",
     .kinds = "CSIDriver CSINode CSIStorageCapacity StorageClass VolumeAttachment"},
    {"storage.k8s.io/v1", "VolumeAttributesClass", .since = 34},
};

ct_strvec ct_builtin_apis(ct_arena *arena, int minor) {
    ct_strvec served = {0};
    for (size_t i = 0; i < CT_LENGTH(apis); i++) {
        if (minor < apis[i].since || (apis[i].until && minor >= apis[i].until))
            continue;
        CT_PUSH(arena, served, apis[i].version);
        for (ct_str rest = ct_str_of(apis[i].kinds); rest.len;) {
            ct_str kind = ct_str_cut(&rest, ' ');
            CT_PUSH(arena, served,
                    ct_arena_printf(arena, "%s/%.*s", apis[i].version, CT_FMT(kind)));
        }
    }
    return served;
}

bool ct_is_builtin_group(ct_str group) {
    for (size_t i = 0; i < CT_LENGTH(apis); i++) {
        ct_str version = ct_str_of(apis[i].version);
        if (ct_str_equal(ct_str_cut(&version, '/'), group))
            return true;
    }
    return false;
}
