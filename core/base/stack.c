#include "base/stack.h"

#include <signal.h>
#include <sys/resource.h>

enum { STACK_BYTES = 8 << 20 };

bool ct_stack_start_thread(pthread_t *thread, void *(*run)(void *), void *argument) {
    pthread_attr_t attributes;
    pthread_attr_init(&attributes);
    pthread_attr_setstacksize(&attributes, STACK_BYTES);
    bool has_started = pthread_create(thread, &attributes, run, argument) == 0;
    pthread_attr_destroy(&attributes);
    return has_started;
}

typedef struct call {
    void (*run)(void *);
    void *argument;
    sigset_t blocked; /* by the caller */
} call;

static void *make_call(void *argument) {
    const call *c = argument;
    pthread_sigmask(SIG_SETMASK, &c->blocked, NULL);
    c->run(c->argument);
    return NULL;
}

void ct_stack_call(void (*run)(void *), void *argument) {
    struct rlimit limit;
    if (getrlimit(RLIMIT_STACK, &limit) == 0 && limit.rlim_cur >= STACK_BYTES) {
        run(argument);
        return;
    }
    /* A signal that `run` blocks, to finish writing a file, must not reach this thread instead. */
    call c = {.run = run, .argument = argument};
    sigset_t all;
    sigfillset(&all);
    pthread_sigmask(SIG_BLOCK, &all, &c.blocked);
    pthread_t thread;
    if (ct_stack_start_thread(&thread, make_call, &c))
        pthread_join(thread, NULL);
    else
        make_call(&c);
    pthread_sigmask(SIG_SETMASK, &c.blocked, NULL);
}
