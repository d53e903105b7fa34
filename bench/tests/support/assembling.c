#include "bench/tests/support/assembling.h"

const char *assembling_hex(arena_t *arena, const image_t *image, emu_address_t address, size_t count)
{
    GString *text = arena_string(arena);
    for (size_t i = 0; i < count; i++) {
        const uint32_t *cell = image_cell(image, EMU_CODE, address + i);
        g_string_append(text, i ? " " : "");
        if (cell)
            g_string_append_printf(text, "%02X", *cell);
        else
            g_string_append(text, "--");
    }
    return text->str;
}

size_t assembling_count(const char *hex)
{
    size_t count = 1;
    for (; *hex; hex++)
        count += *hex == ' ';
    return count;
}

void assembling_expect_failure(void (*work)(void *context), void *context, failure_kind_t kind,
                               const char *text)
{
    failure_t failure = {.message = "no failure"};
    attempt(work, context, &failure);
    if (!strstr(failure.message, text))
        g_assert_cmpstr(failure.message, ==, text);
    g_assert_cmpint(failure.kind, ==, kind);
}
