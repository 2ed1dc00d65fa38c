/* The small tools of core/base. */
#include "base/escape.h"
#include "base/os.h"
#include "base/real.h"
#include "base/table.h"
#include "tests/support/random.h"
#include "tests/support/suite.h"

START_TEST(searches_find_the_first_and_the_last) {
    ct_random random = {.seed = 3};
    for (int round = 0; round < 5000; round++) {
        size_t len = ct_random_below(&random, 12);
        size_t part_len = ct_random_below(&random, 4);
        char text[16];
        for (size_t i = 0; i < sizeof text; i++)
            text[i] = (char)ct_random_below(&random, 2);
        const char *part = text + 12;
        const char *first = NULL;
        const char *last = NULL;
        for (size_t i = 0; !first && i + part_len <= len; i++)
            first = memcmp(text + i, part, part_len) == 0 ? text + i : NULL;
        for (size_t i = 0; i < len; i++)
            last = text[i] == *part ? text + i : last;
        ck_assert(ct_memmem(text, len, part, part_len) == first);
        ck_assert(ct_memrchr(text, *part, len) == last);
    }
}
END_TEST

static int by_thousands(const void *a, const void *b) {
    return CT_ORDER(*(const size_t *)a / 1000, *(const size_t *)b / 1000);
}

START_TEST(a_sort_keeps_the_order_of_equal_items) {
    ct_random random = {.seed = 4};
    size_t items[100];
    for (size_t count = 0; count <= CT_LENGTH(items); count++) {
        for (size_t i = 0; i < count; i++)
            items[i] = ct_random_below(&random, 8) * 1000 + i;
        ct_sort(items, count, sizeof *items, by_thousands);
        for (size_t i = 1; i < count; i++)
            ck_assert_uint_lt(items[i - 1], items[i]);
    }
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

START_TEST(quoted_words_split_as_they_were) {
    static const char alphabet[] = "a -'\"\\%$*\n\x1b\xc3\xa9#[";
    ct_random random = {.seed = 5};
    ct_arena *arena = ct_test_arena();
    for (int round = 0; round < 5000; round++) {
        char word[8] = {0};
        for (size_t i = ct_random_below(&random, sizeof word); i-- > 0;)
            word[i] = alphabet[ct_random_below(&random, sizeof alphabet - 1)];
        const char *line =
            ct_arena_printf(arena, "%s last", ct_shell_quote(arena, ct_str_of(word)));
        ct_strvec words = {0};
        ck_assert(ct_shell_split(arena, ct_str_of(line), &words));
        ck_assert_uint_eq(words.len, 2);
        ck_assert_str_eq(words.at[0], word);
    }
}

static const struct {
    double value;
    ct_real_form form;
    const char *text;
} reals[] = {{0.1, CT_REAL_JSON, "0.1"},
             {-1200, CT_REAL_JSON, "-1200"},
             {0.1 + 0.2, CT_REAL_JSON, "0.30000000000000004"},
             {1.0 / 3, CT_REAL_JSON, "0.3333333333333333"},
             {1e23, CT_REAL_JSON, "1e+23"},
             {1.5e-7, CT_REAL_JSON, "1.5e-7"},
             {5e-324, CT_REAL_JSON, "5e-324"},
             {1e6, CT_REAL_GENERAL, "1e+06"},
             {0.1F, CT_REAL_SINGLE, "0.1"},
             {16777216.0F, CT_REAL_SINGLE, "1.6777216e+07"},
             {1e-45F, CT_REAL_SINGLE, "1e-45"}};

START_TEST(a_real_has_the_fewest_digits_that_read_back) {
    ct_str text = ct_real_spell(ct_test_arena(), reals[_i].value, reals[_i].form);
    ck_assert_str_eq(text.ptr, reals[_i].text);
}

void ct_add_tests(TCase *tests) {
    tcase_add_loop_test(tests, a_real_has_the_fewest_digits_that_read_back, 0, CT_LENGTH(reals));
    tcase_add_test(tests, quoted_words_split_as_they_were);
    tcase_add_test(tests, searches_find_the_first_and_the_last);
    tcase_add_test(tests, a_sort_keeps_the_order_of_equal_items);
    tcase_add_test(tests, utf8_comes_back);
    tcase_add_test(tests, a_table_keeps_its_keys_as_it_grows);
    tcase_add_test(tests, arena_blocks_never_overlap);
#ifdef CT_SANITIZED
    tcase_add_test(tests, a_rewind_poisons_what_it_takes_back);
#endif
}
