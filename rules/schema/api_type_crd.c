/* The fields of a CustomResourceDefinition in apiextensions.k8s.io/v1, down to its schemas. */
#include "api_type.h"

static const ct_api_field owner[] = {CT_PLAIN("apiVersion", STRING),
                                     CT_PLAIN("kind", STRING),
                                     CT_PLAIN("name", STRING),
                                     CT_PLAIN("uid", STRING),
                                     CT_PLAIN("controller", BOOL),
                                     CT_PLAIN("blockOwnerDeletion", BOOL),
                                     CT_END_OF_FIELDS};

static const ct_api_field manager[] = {
    CT_PLAIN("manager", STRING),     CT_PLAIN("operation", STRING),
    CT_PLAIN("apiVersion", STRING),  CT_PLAIN("time", TIME),
    CT_PLAIN("fieldsType", STRING),  CT_PLAIN("fieldsV1", ANY),
    CT_PLAIN("subresource", STRING), CT_END_OF_FIELDS};

static const ct_api_field metadata[] = {CT_PLAIN("name", STRING),
                                        CT_PLAIN("generateName", STRING),
                                        CT_PLAIN("namespace", STRING),
                                        CT_PLAIN("selfLink", STRING),
                                        CT_PLAIN("uid", STRING),
                                        CT_PLAIN("resourceVersion", STRING),
                                        CT_PLAIN("generation", INT64),
                                        CT_PLAIN("creationTimestamp", TIME),
                                        CT_PLAIN("deletionTimestamp", TIME),
                                        CT_PLAIN("deletionGracePeriodSeconds", INT64),
                                        CT_FIELD("labels", STRING, CT_MAP_OF, NULL),
                                        CT_FIELD("annotations", STRING, CT_MAP_OF, NULL),
                                        CT_STRUCTS("ownerReferences", owner),
                                        CT_STRINGS("finalizers"),
                                        CT_STRUCTS("managedFields", manager),
                                        CT_END_OF_FIELDS};

static const ct_api_field names[] = {CT_PLAIN("plural", STRING),
                                     CT_PLAIN("singular", STRING),
                                     CT_STRINGS("shortNames"),
                                     CT_PLAIN("kind", STRING),
                                     CT_PLAIN("listKind", STRING),
                                     CT_STRINGS("categories"),
                                     CT_END_OF_FIELDS};

static const ct_api_field validation[] = {CT_PLAIN("openAPIV3Schema", SCHEMA), CT_END_OF_FIELDS};

static const ct_api_field nothing[] = {CT_END_OF_FIELDS};

static const ct_api_field scale[] = {CT_PLAIN("specReplicasPath", STRING),
                                     CT_PLAIN("statusReplicasPath", STRING),
                                     CT_PLAIN("labelSelectorPath", STRING), CT_END_OF_FIELDS};

static const ct_api_field subresources[] = {CT_STRUCT("status", nothing), CT_STRUCT("scale", scale),
                                            CT_END_OF_FIELDS};

static const ct_api_field column[] = {CT_PLAIN("name", STRING),
                                      CT_PLAIN("type", STRING),
                                      CT_PLAIN("format", STRING),
                                      CT_PLAIN("description", STRING),
                                      CT_PLAIN("priority", INT32),
                                      CT_PLAIN("jsonPath", STRING),
                                      CT_END_OF_FIELDS};

static const ct_api_field selectable[] = {CT_PLAIN("jsonPath", STRING), CT_END_OF_FIELDS};

static const ct_api_field version[] = {CT_PLAIN("name", STRING),
                                       CT_PLAIN("served", BOOL),
                                       CT_PLAIN("storage", BOOL),
                                       CT_PLAIN("deprecated", BOOL),
                                       CT_PLAIN("deprecationWarning", STRING),
                                       CT_STRUCT("schema", validation),
                                       CT_STRUCT("subresources", subresources),
                                       CT_STRUCTS("additionalPrinterColumns", column),
                                       CT_STRUCTS("selectableFields", selectable),
                                       CT_END_OF_FIELDS};

static const ct_api_field service[] = {CT_PLAIN("namespace", STRING), CT_PLAIN("name", STRING),
                                       CT_PLAIN("path", STRING), CT_PLAIN("port", INT32),
                                       CT_END_OF_FIELDS};

static const ct_api_field client[] = {CT_PLAIN("url", STRING), CT_STRUCT("service", service),
                                      CT_PLAIN("caBundle", BYTES), CT_END_OF_FIELDS};

static const ct_api_field webhook[] = {CT_STRUCT("clientConfig", client),
                                       CT_STRINGS("conversionReviewVersions"), CT_END_OF_FIELDS};

static const ct_api_field conversion[] = {CT_PLAIN("strategy", STRING),
                                          CT_STRUCT("webhook", webhook), CT_END_OF_FIELDS};

static const ct_api_field spec[] = {CT_PLAIN("group", STRING),
                                    CT_STRUCT("names", names),
                                    CT_PLAIN("scope", STRING),
                                    CT_STRUCTS("versions", version),
                                    CT_STRUCT("conversion", conversion),
                                    CT_PLAIN("preserveUnknownFields", BOOL),
                                    CT_END_OF_FIELDS};

/* `observedGeneration` is newer than 1.34, and comes with CRDs saved from a later cluster. */
static const ct_api_field condition[] = {CT_PLAIN("type", STRING),
                                         CT_PLAIN("status", STRING),
                                         CT_PLAIN("lastTransitionTime", TIME),
                                         CT_PLAIN("reason", STRING),
                                         CT_PLAIN("message", STRING),
                                         CT_PLAIN("observedGeneration", INT64),
                                         CT_END_OF_FIELDS};

static const ct_api_field status[] = {
    CT_STRUCTS("conditions", condition), CT_STRUCT("acceptedNames", names),
    CT_STRINGS("storedVersions"), CT_PLAIN("observedGeneration", INT64), CT_END_OF_FIELDS};

static const ct_api_field crd[] = {CT_PLAIN("apiVersion", STRING),  CT_PLAIN("kind", STRING),
                                   CT_STRUCT("metadata", metadata), CT_STRUCT("spec", spec),
                                   CT_STRUCT("status", status),     CT_END_OF_FIELDS};

const ct_api_field ct_api_crd = CT_STRUCT("CustomResourceDefinition", crd);
