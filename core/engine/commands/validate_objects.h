/* What `validate` does with the objects of one document: counts them, and reports them. */
#ifndef CT_ENGINE_COMMANDS_VALIDATE_OBJECTS_H
#define CT_ENGINE_COMMANDS_VALIDATE_OBJECTS_H

#include "engine/objects/subject.h"

/* A pass's visitor, whose data is a ct_validation. Its items are the ct_str of stored objects. */
void ct_validate_document(ct_doc *doc, const void *validation);

#endif
