/* A schema is taken for one of Kubernetes' types if it has the type's marks (the fields that
 * every release of it has), enough of its
 * fields, and few others. Releases add fields, and operators drop some or add their own, so
 * neither an exact list nor a hash would do. Only outermost types need to be listed. */
#include "schema/kube_type.h"

typedef struct known_type {
    ct_kube_type type;
    size_t marks; /* the first fields of the list: every release has them */
    size_t least; /* how many of the fields must be there */
} known_type;

#define LIST(...) ((const char *const[]){__VA_ARGS__})
#define TYPE(name, marks, least, ...)                                                              \
    { {name, LIST(__VA_ARGS__), sizeof LIST(__VA_ARGS__) / sizeof(const char *)}, marks, least }

static const known_type types[] = {
    TYPE("PodSpec", 2, 12, "containers", "restartPolicy", "activeDeadlineSeconds", "affinity",
         "automountServiceAccountToken", "dnsConfig", "dnsPolicy", "enableServiceLinks",
         "ephemeralContainers", "hostAliases", "hostIPC", "hostNetwork", "hostPID", "hostUsers",
         "hostname", "hostnameOverride", "imagePullSecrets", "initContainers", "nodeName",
         "nodeSelector", "os", "overhead", "preemptionPolicy", "priority", "priorityClassName",
         "readinessGates", "resourceClaims", "resources", "runtimeClassName", "schedulerName",
         "schedulingGates", "securityContext", "serviceAccount", "serviceAccountName",
         "setHostnameAsFQDN", "shareProcessNamespace", "subdomain", "terminationGracePeriodSeconds",
         "tolerations", "topologySpreadConstraints", "volumes"),
    TYPE("Container", 2, 12, "terminationMessagePath", "image", "args", "command", "env", "envFrom",
         "imagePullPolicy", "lifecycle", "livenessProbe", "name", "ports", "readinessProbe",
         "resizePolicy", "resources", "restartPolicy", "restartPolicyRules", "securityContext",
         "startupProbe", "stdin", "stdinOnce", "targetContainerName", "terminationMessagePolicy",
         "tty", "volumeDevices", "volumeMounts", "workingDir"),
    TYPE("Volume", 2, 5, "emptyDir", "persistentVolumeClaim", "awsElasticBlockStore", "azureDisk",
         "azureFile", "cephfs", "cinder", "configMap", "csi", "downwardAPI", "ephemeral", "fc",
         "flexVolume", "flocker", "gcePersistentDisk", "gitRepo", "glusterfs", "hostPath", "image",
         "iscsi", "name", "nfs", "photonPersistentDisk", "portworxVolume", "projected", "quobyte",
         "rbd", "scaleIO", "secret", "storageos", "vsphereVolume"),
    TYPE("Affinity", 1, 2, "podAntiAffinity", "nodeAffinity", "podAffinity"),
    TYPE("NodeAffinity or PodAffinity", 2, 2, "requiredDuringSchedulingIgnoredDuringExecution",
         "preferredDuringSchedulingIgnoredDuringExecution"),
    TYPE("NodeSelector", 1, 1, "nodeSelectorTerms"),
    TYPE("PodSecurityContext", 2, 5, "fsGroup", "runAsNonRoot", "appArmorProfile",
         "fsGroupChangePolicy", "runAsGroup", "runAsUser", "seLinuxChangePolicy", "seLinuxOptions",
         "seccompProfile", "supplementalGroups", "supplementalGroupsPolicy", "sysctls",
         "windowsOptions"),
    TYPE("SecurityContext", 2, 5, "readOnlyRootFilesystem", "capabilities",
         "allowPrivilegeEscalation", "appArmorProfile", "privileged", "procMount", "runAsGroup",
         "runAsNonRoot", "runAsUser", "seLinuxOptions", "seccompProfile", "windowsOptions"),
    TYPE("Probe", 2, 6, "initialDelaySeconds", "httpGet", "exec", "failureThreshold", "grpc",
         "periodSeconds", "successThreshold", "tcpSocket", "terminationGracePeriodSeconds",
         "timeoutSeconds"),
    TYPE("Lifecycle", 2, 2, "postStart", "preStop", "stopSignal"),
    TYPE("LabelSelector", 2, 2, "matchExpressions", "matchLabels"),
    TYPE("ResourceRequirements", 2, 2, "limits", "requests", "claims"),
    TYPE("PersistentVolumeClaimSpec", 3, 5, "accessModes", "resources", "volumeName", "dataSource",
         "dataSourceRef", "selector", "storageClassName", "volumeAttributesClassName",
         "volumeMode"),
    TYPE("PersistentVolumeClaimStatus", 3, 4, "accessModes", "capacity", "phase",
         "allocatedResourceStatuses", "allocatedResources", "conditions",
         "currentVolumeAttributesClassName", "modifyVolumeStatus", "resizeStatus"),
    TYPE("Toleration", 2, 5, "tolerationSeconds", "effect", "key", "operator", "value"),
    TYPE("TopologySpreadConstraint", 2, 4, "maxSkew", "topologyKey", "labelSelector",
         "matchLabelKeys", "minDomains", "nodeAffinityPolicy", "nodeTaintsPolicy",
         "whenUnsatisfiable"),
    TYPE("EnvVarSource", 2, 4, "resourceFieldRef", "fieldRef", "configMapKeyRef", "fileKeyRef",
         "secretKeyRef"),
    TYPE("EnvFromSource", 3, 3, "configMapRef", "prefix", "secretRef"),
    TYPE("SecretKeySelector or ConfigMapKeySelector", 3, 3, "optional", "key", "name"),
    TYPE("VolumeMount", 2, 5, "mountPropagation", "mountPath", "name", "readOnly",
         "recursiveReadOnly", "subPath", "subPathExpr"),
    TYPE("ContainerPort", 2, 5, "hostIP", "containerPort", "hostPort", "name", "protocol"),
    TYPE("PodDNSConfig", 3, 3, "nameservers", "searches", "options"),
    TYPE("ServiceSpec", 2, 10, "sessionAffinity", "clusterIP", "allocateLoadBalancerNodePorts",
         "clusterIPs", "externalIPs", "externalName", "externalTrafficPolicy",
         "healthCheckNodePort", "internalTrafficPolicy", "ipFamilies", "ipFamilyPolicy",
         "loadBalancerClass", "loadBalancerIP", "loadBalancerSourceRanges", "ports",
         "publishNotReadyAddresses", "selector", "sessionAffinityConfig", "topologyKeys",
         "trafficDistribution", "type"),
    TYPE("JobSpec", 3, 7, "manualSelector", "backoffLimit", "template", "activeDeadlineSeconds",
         "backoffLimitPerIndex", "completionMode", "completions", "managedBy", "maxFailedIndexes",
         "parallelism", "podFailurePolicy", "podReplacementPolicy", "selector", "successPolicy",
         "suspend", "ttlSecondsAfterFinished"),
    TYPE("ObjectMeta", 3, 5, "finalizers", "annotations", "labels", "creationTimestamp",
         "deletionGracePeriodSeconds", "deletionTimestamp", "generateName", "generation",
         "managedFields", "name", "namespace", "ownerReferences", "resourceVersion", "selfLink",
         "uid"),
    TYPE("ObjectReference", 2, 7, "fieldPath", "resourceVersion", "apiVersion", "kind", "name",
         "namespace", "uid"),
    TYPE("OwnerReference", 2, 6, "blockOwnerDeletion", "controller", "apiVersion", "kind", "name",
         "uid"),
    TYPE("Condition", 3, 5, "lastTransitionTime", "status", "type", "lastHeartbeatTime",
         "lastProbeTime", "lastUpdateTime", "message", "observedGeneration", "reason"),
};

enum { MOST_FIELDS = 100 }; /* no type has more */

/* At least three of a schema's fields in four must be fields of the type. */
static bool is_mostly(size_t known, size_t count) {
    return known * 4 >= count * 3;
}

static bool matches(const known_type *each, const ct_node *properties) {
    size_t known = 0;
    for (size_t i = 0; i < each->type.field_count; i++) {
        if (ct_node_get(properties, ct_str_of(each->type.fields[i])))
            known++;
        else if (i < each->marks)
            return false;
    }
    return known >= each->least && is_mostly(known, properties->len);
}

/* Hashes a name's first letter and its length to one of 64 bits. A type is tried only if the schema
 * has fields with the bits of its first and last marks, which rules out most types at once. */
static uint64_t bit_of(ct_str name) {
    return UINT64_C(1) << (((size_t)name.ptr[0] * 11 + name.len) & 63);
}

const ct_kube_type *ct_kube_type_of(const ct_node *properties) {
    size_t count = ct_node_count(properties);
    if (!is_mostly(MOST_FIELDS, count))
        return NULL;
    uint64_t present = 0;
    for (size_t i = 0; i < count; i++)
        present |= properties->kids[i]->key_len ? bit_of(ct_node_key(properties->kids[i])) : 0;
#pragma GCC unroll 32 /* so that each type's bits are constants */
    for (size_t i = 0; i < CT_LENGTH(types); i++) {
        const known_type *each = &types[i];
        uint64_t needed = bit_of(ct_str_of(each->type.fields[0])) |
                          bit_of(ct_str_of(each->type.fields[each->marks - 1]));
        if ((present & needed) == needed && count >= each->least &&
            is_mostly(each->type.field_count, count) && matches(each, properties))
            return &each->type;
    }
    return NULL;
}
