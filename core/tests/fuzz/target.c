/* A libFuzzer target for the oracle that CT_ORACLE names. */
#include "tests/support/oracles.h"

#include <stdlib.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    ct_arena arena = {0};
    const char *fault = CT_ORACLE(&arena, (ct_str){(const char *)data, size});
    if (fault) {
        fprintf(stderr, "fault: %s\n", fault);
        abort();
    }
    ct_arena_free(&arena);
    return 0;
}
