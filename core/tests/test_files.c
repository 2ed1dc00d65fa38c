/* An atomic file replaces the old one wholly or not at all, and leaves nothing behind. */
#include "tests/support/suite.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

static void enter_folder(void) {
    char folder[] = P_tmpdir "/crdtrim-test-XXXXXX";
    ck_assert(mkdtemp(folder) && chdir(folder) == 0);
    ck_assert_int_eq(ct_file_write("a.yaml", CT_STR("old")), 0);
}

static void leave_folder(void) {
    const char *folder = ct_path_real(ct_test_arena(), ".");
    unlink("a.yaml");
    unlink("link.yaml");
    ck_assert(chdir("/") == 0);
    ck_assert_msg(rmdir(folder) == 0, "something was left in %s", folder);
}

static ct_atomic_file begin_replacing(const char *path, struct stat *was) {
    ct_atomic_file file;
    ck_assert_int_eq(stat(path, was), 0);
    ck_assert_int_eq(ct_atomic_file_open(&file, path, was), 0);
    fputs("new", file.stream);
    return file;
}

START_TEST(a_commit_keeps_mode_and_link) {
    ck_assert(chmod("a.yaml", 0640) == 0 && symlink("a.yaml", "link.yaml") == 0);
    struct stat info;
    ct_atomic_file file = begin_replacing("link.yaml", &info);
    fflush(file.stream);
    ck_assert_str_eq(ct_test_read("a.yaml").ptr, "old");
    ck_assert_int_eq(ct_atomic_file_commit(&file, &info), 0);
    ck_assert_str_eq(ct_test_read("a.yaml").ptr, "new");
    ck_assert(stat("a.yaml", &info) == 0 && (info.st_mode & 07777) == 0640);
    ck_assert(lstat("link.yaml", &info) == 0 && S_ISLNK(info.st_mode));
}
END_TEST

START_TEST(a_discarded_file_changes_nothing) {
    struct stat info;
    ct_atomic_file file = begin_replacing("a.yaml", &info);
    ct_atomic_file_discard(&file);
    ck_assert_str_eq(ct_test_read("a.yaml").ptr, "old");
}
END_TEST

START_TEST(a_change_meanwhile_is_kept) {
    struct stat info;
    ct_atomic_file file = begin_replacing("a.yaml", &info);
    ck_assert_int_eq(ct_file_write("a.yaml", CT_STR("own")), 0);
    ck_assert_int_eq(ct_atomic_file_commit(&file, &info), CT_FILE_CHANGED);
    ck_assert_str_eq(ct_test_read("a.yaml").ptr, "own");
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_file) {
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){50000, usual.rlim_max});
    int error = ct_file_write("a.yaml", ct_str_of(CT_TEXT("%0100000d", 0)));
    setrlimit(RLIMIT_FSIZE, &usual);
    ck_assert_int_eq(error, EFBIG);
    ck_assert_str_eq(ct_test_read("a.yaml").ptr, "old");
}
END_TEST

START_TEST(a_file_that_changes_size_while_read_is_refused) {
    ct_file file;
    ck_assert_int_eq(truncate("a.yaml", 600000), 0);
    ck_assert_int_eq(ct_file_open(&file, "a.yaml"), 0);
    ck_assert_int_eq(truncate("a.yaml", _i ? 700000 : 400000), 0);
    ck_assert_int_eq(ct_file_read_rest(&file), CT_FILE_CHANGED);
    ct_file_close(&file);
}
END_TEST

START_TEST(unreadable_files_give_their_cause) {
    ck_assert(symlink("link.yaml", "link.yaml") == 0);
    ck_assert_int_eq(truncate("a.yaml", (off_t)CT_MAX_FILE_BYTES + 1), 0);
    static const char *const paths[] = {"link.yaml", "none.yaml", ".", "a.yaml"};
    static const int causes[] = {ELOOP, ENOENT, EISDIR, CT_FILE_TOO_BIG};
    for (size_t i = 0; i < CT_LENGTH(paths); i++) {
        ct_buf bytes;
        ck_assert_int_eq(ct_file_read(paths[i], &bytes), causes[i]);
        ct_buf_free(&bytes);
    }
}
END_TEST

START_TEST(paths_are_taken_apart) {
    ct_arena *arena = ct_test_arena();
    ck_assert_str_eq(ct_path_join(arena, ".", "a"), "a");
    ck_assert_str_eq(ct_path_join(arena, "b/", "a"), "b/a");
    ck_assert_str_eq(ct_path_folder(arena, "a"), ".");
    ck_assert_str_eq(ct_path_folder(arena, "/a"), "/");
    ck_assert_pstr_eq(ct_path_below("/a/b", "/"), "a/b");
    ck_assert_pstr_eq(ct_path_below("ab/c", "a"), NULL);
}
END_TEST

void ct_add_tests(TCase *tests) {
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    tcase_add_test(tests, a_commit_keeps_mode_and_link);
    tcase_add_test(tests, a_discarded_file_changes_nothing);
    tcase_add_test(tests, a_change_meanwhile_is_kept);
    tcase_add_test(tests, a_failed_write_keeps_the_old_file);
    tcase_add_loop_test(tests, a_file_that_changes_size_while_read_is_refused, 0, 2);
    tcase_add_test(tests, unreadable_files_give_their_cause);
    tcase_add_test(tests, paths_are_taken_apart);
}
