/* The vector searches against their portable twins, and the other small tools for bytes. */
#include "base/bytes.h"
#include "base/table.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

static bool twins_agree(const char *at, const char *end) {
    return ct_bytes_count_lines(at, end) == ct_portable_count_lines(at, end) &&
           ct_bytes_find_separator(at, end) == ct_portable_find_separator(at, end) &&
           ct_bytes_find_unusual(at, end) == ct_portable_find_unusual(at, end) &&
           ct_bytes_find_escape(at, end) == ct_portable_find_escape(at, end) &&
           ct_bytes_skip_spaces(at, end) == ct_portable_skip_spaces(at, end) &&
           ct_bytes_find_either(at, end, ':', '\xef') ==
               ct_portable_find_either(at, end, ':', '\xef');
}

START_TEST(every_byte_in_every_lane) {
    char text[64 + 37];
    for (int byte = 0; byte < 256; byte++) {
        for (size_t lane = 0; lane < sizeof text; lane++) {
            memset(text, 'a', sizeof text);
            text[lane] = (char)byte;
            ck_assert_msg(twins_agree(text, text + sizeof text), "%d at %zu", byte, lane);
        }
    }
}
END_TEST

START_TEST(every_length_and_alignment) {
    static const char bytes[] = "\n\n------   a:\"";
    ct_random random = {.seed = 1};
    for (int round = 0; round < 20000; round++) {
        size_t len = ct_random_below(&random, 160);
        char *text = ct_arena_take(ct_test_arena(), len);
        for (size_t i = 0; i < len; i++)
            text[i] = CT_PICK(&random, bytes);
        ck_assert(twins_agree(text + ct_random_below(&random, len + 1), text + len));
    }
}
END_TEST

START_TEST(more_lines_than_a_lane_counts) {
    char text[16 * 600 + 3];
    memset(text, '\n', sizeof text);
    ck_assert_uint_eq(ct_bytes_count_lines(text, text + sizeof text), sizeof text);
}
END_TEST

START_TEST(utf8_comes_back) {
    size_t right = 0;
    for (uint32_t code = 0; code <= 0x10ffff; code++) {
        char bytes[4];
        uint32_t back = 0;
        size_t len = ct_utf8_encode(code, bytes);
        right += ct_utf8_decode((ct_str){bytes, len}, &back) == len && back == code;
    }
    ck_assert_uint_eq(right, 0x110000 - 0x800); /* all but the surrogates */
    static const char *const wrong[] = {"\x80",         "\xc0\x80",         "\xe2\x80",
                                        "\xe0\x9f\xbf", "\xf4\x90\x80\x80", "\xc3z"};
    for (size_t i = 0; i < CT_LENGTH(wrong); i++)
        ck_assert_uint_eq(ct_utf8_decode(ct_str_of(wrong[i]), &(uint32_t){0}), 0);
}
END_TEST

START_TEST(a_table_keeps_its_keys_as_it_grows) {
    ct_table table = {0};
    ct_strvec keys = {0};
    ck_assert_ptr_null(ct_table_get(&table, CT_STR("")));
    for (int i = 0; i < 3000; i++) {
        char *key = CT_TEXT("%.0d", i); /* the first is empty */
        CT_PUSH(ct_test_arena(), keys, key);
        *ct_table_put(&table, ct_test_arena(), ct_str_of(key)) = key;
    }
    for (size_t i = 0; i < keys.len; i++)
        ck_assert_ptr_eq(ct_table_get(&table, ct_str_of(keys.at[i])), keys.at[i]);
    ck_assert_ptr_null(ct_table_get(&table, CT_STR("3000")));
}
END_TEST

START_TEST(arena_blocks_never_overlap) {
    ct_random random = {.seed = 2};
    ct_arena arena = {0};
    for (int round = 0; round < 3; round++, ct_arena_reset(&arena)) {
        ct_arena other = {0};
        ct_str blocks[120];
        for (size_t i = 0; i < CT_LENGTH(blocks); i++) {
            size_t len = 1 + ct_random_below(&random, i % 10 ? 3000 : 400000);
            blocks[i] =
                (ct_str){memset(ct_arena_take(i % 3 ? &arena : &other, len), (int)i, len), len};
        }
        ct_arena_adopt(&arena, &other);
        for (size_t i = 0; i < CT_LENGTH(blocks); i++)
            ck_assert(blocks[i].ptr[0] == (char)i && blocks[i].ptr[blocks[i].len - 1] == (char)i);
    }
    ct_arena_free(&arena);
}
END_TEST

#ifdef CT_SANITIZED
/* In the block that was in use, and in later ones, whether those are freed or kept as spares. */
START_TEST(a_rewind_poisons_what_it_takes_back) {
    ct_arena arena = {0};
    char *kept = ct_arena_take(&arena, 8);
    ct_arena earlier = arena;
    char *taken[1000];
    for (size_t i = 0; i < CT_LENGTH(taken); i++)
        taken[i] = ct_arena_take(&arena, 1 + i * 4);
    ct_arena_rewind(&arena, &earlier);
    for (size_t i = 0; i < CT_LENGTH(taken); i++)
        ck_assert_msg(__asan_address_is_poisoned(taken[i] + i * 4), "%zu can still be used", i);
    ck_assert_ptr_null(__asan_region_is_poisoned(kept, 8));
    ck_assert_ptr_null(__asan_region_is_poisoned(ct_arena_take(&arena, 100000), 100000));
    ct_arena_free(&arena);
}
END_TEST
#endif

void ct_add_tests(TCase *tests) {
    tcase_add_test(tests, every_byte_in_every_lane);
    tcase_add_test(tests, every_length_and_alignment);
    tcase_add_test(tests, more_lines_than_a_lane_counts);
    tcase_add_test(tests, utf8_comes_back);
    tcase_add_test(tests, a_table_keeps_its_keys_as_it_grows);
    tcase_add_test(tests, arena_blocks_never_overlap);
#ifdef CT_SANITIZED
    tcase_add_test(tests, a_rewind_poisons_what_it_takes_back);
#endif
}
