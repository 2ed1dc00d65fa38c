#include "files/process.h"

#include "base/os.h"
#include "base/str.h"
#include "files/file.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MOST_OUTPUT = 256 << 20, PIECE = 64 << 10 };

/* A relative folder in PATH would lie in the repository that is being checked. */
const char *ct_process_find(ct_arena *arena, const char *name) {
    const char *folders = getenv("PATH");
    for (ct_str rest = ct_str_of(ct_or_empty(folders)); rest.len;) {
        const char *path = ct_path_join(arena, ct_arena_copy(arena, ct_str_cut(&rest, ':')), name);
        if (path[0] == '/' && access(path, X_OK) == 0 && !ct_file_is_folder(path))
            return path;
    }
    return NULL;
}

static ct_strvec environment_with(ct_arena *arena, const char *const *variables) {
    ct_strvec all = {0};
    for (char **variable = ct_os_environment(); *variable; variable++) {
        bool is_replaced = false;
        for (size_t i = 0; variables && variables[i]; i++)
            is_replaced |= strncmp(*variable, variables[i], strcspn(variables[i], "=") + 1) == 0;
        if (!is_replaced)
            CT_PUSH(arena, all, *variable);
    }
    for (size_t i = 0; variables && variables[i]; i++)
        CT_PUSH(arena, all, variables[i]);
    CT_PUSH(arena, all, NULL);
    return all;
}

/* Gives an errno value. `ends` get the reading ends of its two outputs. */
static int start(const ct_process *process, ct_arena *arena, const char *program, pid_t *pid,
                 struct pollfd ends[2]) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_addopen(&actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    int pipes[2][2] = {{-1, -1}, {-1, -1}};
    int error = 0;
    for (int i = 0; i < 2 && !error; i++)
        error = ct_os_pipe(pipes[i]) != 0
                    ? errno
                    : posix_spawn_file_actions_adddup2(&actions, pipes[i][1], STDOUT_FILENO + i);
    if (!error)
        error = posix_spawn(pid, program, &actions, NULL, (char *const *)process->arguments,
                            (char *const *)environment_with(arena, process->variables).at);
    posix_spawn_file_actions_destroy(&actions);
    for (int i = 0; i < 2; i++) {
        ends[i] = (struct pollfd){.fd = pipes[i][0], .events = POLLIN};
        if (pipes[i][1] >= 0)
            close(pipes[i][1]);
    }
    return error;
}

static void close_end(struct pollfd *end) {
    if (end->fd >= 0)
        close(end->fd);
    end->fd = -1;
}

static void read_piece(struct pollfd *end, ct_buf *out) {
    char piece[PIECE];
    ssize_t len = end->revents ? read(end->fd, piece, sizeof piece) : 0;
    if (len > 0)
        ct_buf_add(out, (ct_str){piece, (size_t)len});
    else if (end->revents)
        close_end(end);
}

/* Reads until the program has ended. Gives why it must be killed, or NULL. */
static const char *await(ct_process *process, ct_arena *arena, pid_t pid, struct pollfd ends[2],
                         int *status) {
    int64_t deadline = ct_os_milliseconds() + (int64_t)process->seconds * 1000;
    for (;;) {
        bool is_open = ends[0].fd >= 0 || ends[1].fd >= 0;
        if (!is_open && waitpid(pid, status, WNOHANG) != 0)
            return NULL;
        int64_t left = deadline - ct_os_milliseconds();
        if (left <= 0)
            return ct_arena_printf(arena, "it took more than the limit of %d seconds",
                                   process->seconds);
        if (process->out.len + process->err.len > MOST_OUTPUT)
            return "it printed more than the limit of 256 MiB";
        if (poll(ends, 2, is_open ? (int)left : 1) <= 0)
            continue;
        read_piece(&ends[0], &process->out);
        read_piece(&ends[1], &process->err);
    }
}

const char *ct_process_run(ct_process *process, ct_arena *arena) {
    const char *program = ct_process_find(arena, process->arguments[0]);
    if (!program)
        return "it is not on PATH";
    pid_t pid = 0;
    struct pollfd ends[2];
    int status = 0;
    int error = start(process, arena, program, &pid, ends);
    const char *failure = error ? strerror(error) : await(process, arena, pid, ends, &status);
    close_end(&ends[0]);
    close_end(&ends[1]);
    if (failure && !error) {
        kill(pid, SIGKILL);
        waitpid(pid, &status, 0);
    }
    process->has_ended = !failure;
    return failure || !status ? failure : "it ended with an error";
}

void ct_process_free(ct_process *process) {
    ct_buf_free(&process->out);
    ct_buf_free(&process->err);
}
