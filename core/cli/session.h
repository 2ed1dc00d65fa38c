/* One run of the program: its settings, and the report that it builds. The main thread fills it;
 * worker threads only read the settings. */
#ifndef CT_CLI_SESSION_H
#define CT_CLI_SESSION_H

#include "cli/args.h"
#include "lint/baseline.h"
#include "lint/linter.h"
#include "rewrite/docs.h"

typedef struct ct_session {
    ct_arena arena;
    ct_args args;
    ct_registry registry;
    ct_config config;
    ct_baseline baseline;
    ct_table rendered; /* a CRD's name to its ct_cost in --rendered */
    ct_loaded_rules enabled;
    ct_keep keep;
    unsigned limits;
    int64_t max_size;
    size_t threads;
    bool wants_html; /* which needs the size of every field */

    ct_report report;
    ct_records records;
    bool payload_on_stdout; /* then the report goes to standard error */
    bool failed;            /* exit with 1, whatever the findings */
    bool closed_pipe;       /* exit with 2, and say nothing of it */
} ct_session;

/* Loads rules and configuration, and reads the flags that commands share. */
bool ct_session_open(ct_session *session);
void ct_session_close(ct_session *session);

/* Each records a problem, which means exit status 2, and gives false. */
bool ct_fail(ct_session *session, const char *format, ...) CT_PRINTF(2, 3);
bool ct_fail_at(ct_session *session, ct_place place, const char *message);
/* True if there is no `error`. */
bool ct_unless(ct_session *session, const char *error);

/* Adds one of a command's own findings. */
ct_finding *ct_session_note(ct_session *session, const char *rule, ct_severity severity,
                            ct_place place, const char *format, ...) CT_PRINTF(5, 6);
/* Each leaves the value alone if the flag was not given. */
bool ct_session_count(ct_session *session, ct_flag_id flag, int64_t *value);
bool ct_session_fields(ct_session *session, ct_flag_id flag, ct_fields *fields);
void ct_session_warn_unmatched(ct_session *session, const char *flag, const ct_fields *fields);

/* report_out.c */
/* Reads --format and --report. */
bool ct_session_check_reports(ct_session *session);
/* Writes to standard output, and records a failure. */
bool ct_session_print(ct_session *session, ct_str text);
/* Writes a report or a baseline, and records a failure. */
bool ct_session_write(ct_session *session, const char *path, ct_str text);
/* Records that standard output failed, by errno. */
void ct_session_stdout_failed(ct_session *session);
/* Adds up the totals, and writes the report in every format that was asked for. */
void ct_session_report(ct_session *session);
/* Prints the problems, and gives the exit status. */
int ct_session_finish(ct_session *session);
ct_total ct_total_of(ct_arena *arena, const ct_report *report, bool after);

/* One file each. A command returns early once it has recorded a problem with its usage. */
void ct_run_check(ct_session *session);
void ct_run_size(ct_session *session);
void ct_run_strip(ct_session *session);
void ct_run_fit(ct_session *session);
void ct_run_select(ct_session *session);
void ct_run_verify(ct_session *session);
void ct_run_rules(ct_session *session);

#endif
