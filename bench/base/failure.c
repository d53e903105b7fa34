#include "bench/base/failure.h"

#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct handler {
    struct handler *outer;
    failure_t *failure;
    jmp_buf resume;
} handler_t;

static _Thread_local handler_t *innermost;

bool attempt(void (*work)(void *context), void *context, failure_t *failure)
{
    handler_t handler = {.outer = innermost, .failure = failure};
    if (setjmp(handler.resume)) {
        innermost = handler.outer;
        return false;
    }
    innermost = &handler;
    work(context);
    innermost = handler.outer;
    return true;
}

int failure_report(const failure_t *failure)
{
    fprintf(stderr, "%s%s\n", failure->placed ? "" : "stackbench: ", failure->message);
    return failure->kind == FAILURE_USAGE ? 2 : 1;
}

void fail_again(const failure_t *failure)
{
    if (!innermost)
        exit(failure_report(failure));
    *innermost->failure = *failure;
    longjmp(innermost->resume, 1);
}

void fail_as(failure_kind_t kind, place_t place, const char *format, ...)
{
    GString *text = g_string_new(place.file);
    if (place.file) {
        if (place.line)
            g_string_append_printf(text, ":%u", place.line);
        if (place.line && place.column)
            g_string_append_printf(text, ":%u", place.column);
        g_string_append(text, ": ");
    }
    va_list arguments;
    va_start(arguments, format);
    g_string_append_vprintf(text, format, arguments);
    va_end(arguments);

    failure_t failure = {.kind = kind, .placed = place.file != NULL};
    g_strlcpy(failure.message, text->str, sizeof failure.message);
    const char *slash = place.file ? strrchr(place.file, '/') : NULL;
    failure.folder_length = slash ? MIN((size_t)(slash + 1 - place.file), strlen(failure.message)) : 0;
    g_string_free(text, TRUE);
    fail_again(&failure);
}
