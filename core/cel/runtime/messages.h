/* The values of literals such as `google.protobuf.Duration{seconds: 1}`. */
#ifndef CT_CEL_RUNTIME_MESSAGES_H
#define CT_CEL_RUNTIME_MESSAGES_H

#include "cel/runtime/run.h"

/* `fields` has CT_CEL_MOST_FIELDS values, in the message's order. Those not set are all zeros. */
ct_cel_value ct_cel_message_value(ct_cel_run *run, const ct_cel_message *message,
                                  const ct_cel_value *fields);

#endif
