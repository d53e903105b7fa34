/* Symbol maps: our own lines of address and name, SDCC's .map, .noi and .cdb, and the symbol tables that
 * crasm and dasm print. */
#include "bench/base/files.h"
#include "bench/image/image.h"

enum { MAX_FIELDS = 4 };

typedef struct {
    arena_t *arena;
    image_t *image;
    place_t place;
    bool in_table; /* of crasm or dasm; in a .noi file, past the variables */
    bool by_compiler;
    bool in_constants;  /* under the heading of one of SDCC's areas of data in code memory */
    GHashTable *spaces; /* a .cdb's address-space letter for each symbol */
    char *fields[MAX_FIELDS];
} map_reader_t;

typedef void line_reader_t(map_reader_t *reader, char *line);

static size_t split(map_reader_t *reader, char *line, const char *separators)
{
    size_t count = 0;
    char *rest = NULL;
    while (count < MAX_FIELDS && (reader->fields[count] = strtok_r(count ? NULL : line, separators, &rest)))
        count++;
    return count;
}

static bool parse_address(const char *text, emu_address_t *address)
{
    text += *text == '$' ? 1 : g_ascii_strncasecmp(text, "0x", 2) == 0 ? 2 : 0;
    guint64 number = 0;
    bool valid = g_ascii_string_to_unsigned(text, 16, 0, UINT32_MAX, &number, NULL);
    *address = (emu_address_t)number;
    return valid;
}

static void add(map_reader_t *reader, const char *name, emu_space_t space, emu_address_t address)
{
    bool is_elsewhere = space == EMU_CODE && !image_cell(reader->image, EMU_CODE, address);
    *VECTOR_ADD(reader->arena, reader->image->symbols) =
        (image_symbol_t){name, space, address, is_elsewhere, reader->by_compiler, reader->in_constants};
}

/* Leaves out the extents of areas and the debugger's symbols, and gives C names without their underscore. */
static void add_sdcc(map_reader_t *reader, const char *name, emu_space_t space, emu_address_t address)
{
    if (g_str_has_prefix(name, "s_") || g_str_has_prefix(name, "l_") || name[0] == '.')
        return;
    const char *mark = strchr(name, '$');
    if (mark && name[0] == 'F' && g_str_has_suffix(name, "$0$0")) /* a static function */
        add(reader, arena_strndup(reader->arena, mark + 1, strcspn(mark + 1, "$")), space, address);
    else if (!mark)
        add(reader, name + (name[0] == '_' && name[1] != '_'), space, address);
}

static void read_plain(map_reader_t *reader, char *line)
{
    size_t count = split(reader, line, " \t");
    emu_address_t address;
    if (!count || strchr(";#", reader->fields[0][0]))
        return;
    if (count < 2 || !parse_address(reader->fields[0], &address))
        fail_at(reader->place, "expected a hex address and a name");
    /* nm puts a letter between them. */
    add(reader, reader->fields[count == 3 && !reader->fields[1][1] ? 2 : 1], EMU_CODE, address);
}

static void read_sdcc_map(map_reader_t *reader, char *line)
{
    bool is_internal = g_ascii_isspace(line[0]);
    size_t count = split(reader, line, " \t\f"), first = !is_internal;
    emu_address_t address;
    if (count == MAX_FIELDS && strcmp(reader->fields[3], "=") == 0)
        reader->in_constants =
            strcmp(reader->fields[0], "CONST") == 0 || strcmp(reader->fields[0], "XINIT") == 0;
    if (count < first + 2 || !parse_address(reader->fields[first], &address))
        return;
    if (is_internal)
        add_sdcc(reader, reader->fields[1], EMU_INTERNAL, address);
    else if (strcmp(reader->fields[0], "C:") == 0 || strcmp(reader->fields[0], "D:") == 0)
        add_sdcc(reader, reader->fields[2], reader->fields[0][0] == 'C' ? EMU_CODE : EMU_DATA, address);
}

/* It does not say which space a symbol is in, but the variables come before the start-up code. */
static void read_noi(map_reader_t *reader, char *line)
{
    emu_address_t address;
    if (split(reader, line, " \t") < 3 || strcmp(reader->fields[0], "DEF") != 0)
        return;
    if (!parse_address(reader->fields[2], &address))
        fail_at(reader->place, "expected DEF, a name and a hex address");
    reader->in_table |= strcmp(reader->fields[1], "__sdcc_program_startup") == 0;
    add_sdcc(reader, reader->fields[1],
             reader->in_table ? EMU_CODE
             : address > 0xFF ? EMU_DATA
                              : EMU_INTERNAL,
             address);
}

/* S:G$name$level$block(type),SPACE,... describes a symbol, and L:G$name$level$block:ADDRESS places it. */
static void read_cdb(map_reader_t *reader, char *line)
{
    const char *mark = strchr(line, '$');
    if (!mark || line[1] != ':' || (line[2] != 'G' && line[2] != 'F'))
        return;
    size_t length = strcspn(mark + 1, "$");
    char *key = arena_strndup(reader->arena, line + 2, (size_t)(mark + 1 + length - (line + 2)));
    char *after_type = strstr(line, "),");
    if (line[0] == 'S' && after_type)
        g_hash_table_insert(reader->spaces, key, after_type + 2);
    if (line[0] != 'L')
        return;
    emu_address_t address;
    if (!parse_address(strrchr(line, ':') + 1, &address))
        fail_at(reader->place, "expected a hex address after the last colon");
    const char *letter = g_hash_table_lookup(reader->spaces, key);
    emu_space_t space = !letter || strchr("CD", *letter) ? EMU_CODE
                        : strchr("AFP", *letter)         ? EMU_DATA
                                                         : EMU_INTERNAL;
    if (!letter || !strchr("HJ", *letter)) /* bits */
        add(reader, arena_strndup(reader->arena, mark + 1, length), space, address);
}

/* The table ends the listing, with a ? before each symbol that is never used. */
static void read_crasm(map_reader_t *reader, char *line)
{
    emu_address_t address;
    reader->in_table |= g_str_has_prefix(line, "ERRORS:");
    if (reader->in_table && split(reader, line, " \t?^") == 3 && strcmp(reader->fields[1], "Abs") == 0 &&
        parse_address(reader->fields[0], &address))
        add(reader, reader->fields[2], EMU_CODE, address);
}

/* The names of local labels start with a digit. */
static void read_dasm(map_reader_t *reader, char *line)
{
    emu_address_t address;
    if (g_str_has_prefix(line, "---"))
        reader->in_table = g_str_has_prefix(line, "--- Symbol List");
    else if (reader->in_table && split(reader, line, " \t") >= 2 && !g_ascii_isdigit(line[0]) &&
             parse_address(reader->fields[1], &address))
        add(reader, reader->fields[0], EMU_CODE, address);
}

static line_reader_t *format_of(const char *path, const char *text)
{
    if (file_has_extension(path, ".cdb"))
        return read_cdb;
    if (file_has_extension(path, ".noi"))
        return read_noi;
    if (strstr(text, "ASxxxx Linker"))
        return read_sdcc_map;
    if (strstr(text, "--- Symbol List"))
        return read_dasm;
    return strstr(text, "Crasm ") ? read_crasm : read_plain;
}

void image_read_map(arena_t *arena, image_t *image, const char *path)
{
    char *rest = file_read_text(arena, path);
    line_reader_t *read_line = format_of(path, rest);
    map_reader_t reader = {
        arena, image, {.file = path}, .spaces = arena_table(arena, g_str_hash, g_str_equal)};
    reader.in_table = read_line == read_noi && !strstr(rest, "__sdcc_program_startup");
    reader.by_compiler = read_line == read_cdb || read_line == read_noi || read_line == read_sdcc_map;
    size_t before = image->symbols.count;
    for (char *line; (line = strsep(&rest, "\n"));) {
        reader.place.line++;
        read_line(&reader, g_strchomp(line));
    }
    if (image->symbols.count == before)
        fail_at((place_t){.file = path}, "there are no symbols in this map");
}

/* Code comes first, since a reader cannot tell the spaces apart and takes the first name for an address. */
static int compare_symbols(const void *a, const void *b, void *unused)
{
    (void)unused;
    const image_symbol_t *first = a, *second = b;
    if (first->is_constant != second->is_constant)
        return first->is_constant ? 1 : -1;
    if (first->space != second->space)
        return first->space < second->space ? -1 : 1;
    return (first->address > second->address) - (first->address < second->address);
}

void image_write_map(arena_t *arena, const image_t *image, const char *path)
{
    size_t count = image->symbols.count;
    image_symbol_t *sorted = arena_copy(arena, image->symbols.items, count * sizeof *sorted);
    g_qsort_with_data(sorted, (int)count, sizeof *sorted, compare_symbols, NULL);
    GString *out = arena_string(arena);
    for (size_t i = 0; i < count; i++)
        g_string_append_printf(out, "%04X %s\n", sorted[i].address, sorted[i].name);
    file_write(path, out->str, out->len);
}
