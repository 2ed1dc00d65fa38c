/* What `validate` says of all that it cannot hold to a CRD: objects of unknown kinds, and documents
 * that are no objects. A repository has files of many programs, so such a document is worth a word
 * only if it names one of the CRDs' groups or kinds. */
#ifndef CT_ENGINE_OBJECTS_STRAYS_H
#define CT_ENGINE_OBJECTS_STRAYS_H

#include "engine/objects/subject.h"

/* Reports and counts an object that has no CRD. */
void ct_judge_stray_object(const ct_subject *s);
/* Reports and counts what a document holds besides its objects. The subject has no object. */
void ct_judge_stray_document(ct_subject s);

#endif
