/* Finds and reads the files that assembly text names. */
#include "bench/asm/reader.h"
#include "bench/base/files.h"

/* Programs from DOS and Windows name their files in any case, and with backslashes. */
static const char *existing(arena_t *arena, const char *folder, const char *name)
{
    name = g_strdelimit(arena_strdup(arena, name), "\\", '/');
    bool as_named = g_path_is_absolute(name) || strcmp(folder, ".") == 0;
    const char *path = as_named ? name : arena_printf(arena, "%s/%s", folder, name);
    if (g_file_test(path, G_FILE_TEST_IS_REGULAR))
        return path;
    const char *parent = arena_own(arena, g_path_get_dirname(path), g_free),
               *base = file_base_name(arena, path);
    string_list_t siblings =
        g_file_test(parent, G_FILE_TEST_IS_DIR) ? folder_list(arena, parent) : (string_list_t){0};
    VECTOR_EACH (sibling, siblings)
        if (g_ascii_strcasecmp(*sibling, base) == 0)
            return arena_printf(arena, "%s/%s", parent, *sibling);
    return NULL;
}

static const char *find_beside(asm_parser_t *parser, const char *name)
{
    arena_t *arena = parser->unit->arena;
    asm_library_t *library = parser->reader->open_library;
    if (!library)
        fail_at(parser->place, "a file cannot be included inside a macro or a routine");
    const char *folder =
        arena_own(arena, g_path_get_dirname(parser->place.file ? parser->place.file : "."), g_free);
    const char *path = existing(arena, folder, name);
    if (!path && library->include_folder)
        path = existing(arena, library->include_folder, name);
    if (path)
        *VECTOR_ADD(arena, library->files) = path;
    return path;
}

_Noreturn static void fail_to_find(const asm_parser_t *parser, const char *name)
{
    fail_at(parser->place, "cannot find the file \"%s\"", name);
}

const char *asm_read_beside(asm_parser_t *parser, const char *name)
{
    const char *path = find_beside(parser, name);
    if (!path)
        fail_to_find(parser, name);
    return file_read_text(parser->unit->arena, path);
}

/* "name", <name>, (name) or a bare name. */
static const char *parse_file_name(asm_parser_t *parser)
{
    const asm_token_t *first = parser->token, *last = first;
    if (first->kind == TOKEN_END)
        asm_expected(parser, "a file's name");
    for (; parser->token->kind != TOKEN_END; parser->token++)
        last = parser->token;
    if (last > first + 1 && (first->kind == '<' || first->kind == '(')) {
        first++;
        last--;
    }
    GString *name = arena_string(parser->unit->arena);
    for (const asm_token_t *token = first; token <= last; token++) {
        if (token > first && token->spaced)
            g_string_append_c(name, ' ');
        /* Part of a name, such as 8052a, may be no token; the message starts with it. */
        if (token->kind == TOKEN_BAD)
            g_string_append_len(name, token->text, (gssize)strcspn(token->text, " "));
        else
            g_string_append_len(name, token->text, token->length);
    }
    return name->str;
}

/* The vendors' files of register names, which are predefined here. */
static bool names_registers(const char *name)
{
    return g_regex_match_simple("^(reg|mod|stddef|at89[cs]|80?c?)5[12](\\.(inc|h|mcu|pdf))?$", name,
                                G_REGEX_CASELESS, 0);
}

void asm_include(asm_parser_t *parser)
{
    asm_reading_t *reading = parser->unit->reading;
    const char *name = parse_file_name(parser), *path = find_beside(parser, name);
    if (!path && names_registers(name))
        return;
    if (!path)
        fail_to_find(parser, name);
    if (++reading->include_depth > LIMIT_INCLUDE_DEPTH)
        fail_at(parser->place, "includes are nested deeper than the limit of %d", LIMIT_INCLUDE_DEPTH);
    asm_reader_t inner = *parser->reader;
    const char *text = file_read_text(parser->unit->arena, path);
    asm_run(&inner, asm_read_statements(inner.open_library, text, (place_t){path, 1, 0}), NULL);
    reading->include_depth--;
}
