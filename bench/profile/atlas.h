/* What a profile needs to know about each address of code: whose it is, and how its cycles are charged. The
 * emulator reports calls and returns by itself, and the atlas sets a landmark wherever else that changes. */
#pragma once

#include "bench/profile/profile.h"

enum {
    SPOT_START = 1 << 0,      /* of a function */
    SPOT_SHARED = 1 << 1,     /* its cycles go to the function that it works for */
    SPOT_BANK = 1 << 2,       /* and also to a call edge */
    SPOT_IN_CALL = 1 << 3,    /* part of a far call's sequence in the caller */
    SPOT_OPENS_CALL = 1 << 4, /* the first of those */
    SPOT_CALLS = 1 << 5,      /* a call instruction */
    SPOT_STAYS = 1 << 6,      /* a compiler's jump through a table, which cannot be a return */
    SPOT_DISPATCH = 1 << 7,   /* a thread's entry leads here */
    SPOT_NESTS = 1 << 8,      /* and it is a call of a colon definition */
    SPOT_SCANNED = 1 << 9,    /* the landmarks that its instruction needs are set */
};

typedef struct {
    uint32_t function;
    uint16_t flags;
    uint8_t cause;
    uint8_t cells; /* of a scanned instruction */
} spot_t;

/* What running someone else's program has shown about it. Each table is a set of addresses. */
typedef struct {
    GHashTable *starts;
    GHashTable *relays;       /* functions that only pass a call or a return on to another bank */
    GHashTable *vectors;      /* jumps with which handlers start */
    GHashTable *instructions; /* that a disassembly from each function's start would miss */
    uint64_t news;            /* how many of these the atlas in use does not have */
} findings_t;

typedef struct {
    arena_t *arena;
    emu_t *emu;
    profile_t *profile;
    spot_t *spots;
    uint32_t spot_count;
    spot_t elsewhere; /* for code that is in no function */
} atlas_t;

/* Fills in the profile's program and functions. The program must be in the emulator's memory. */
atlas_t *atlas_new(arena_t *arena, emu_t *emu, const program_t *program, const findings_t *findings,
                   profile_t *profile);
/* Scans an instruction, and gives whether it needed a landmark. */
bool atlas_scan(atlas_t *atlas, emu_address_t address);

static inline spot_t atlas_spot(const atlas_t *atlas, emu_address_t address)
{
    return address < atlas->spot_count ? atlas->spots[address] : atlas->elsewhere;
}

static inline bool findings_have(GHashTable *set, emu_address_t address)
{
    return g_hash_table_contains(set, GUINT_TO_POINTER(address));
}

static inline void findings_add(findings_t *findings, GHashTable *set, emu_address_t address)
{
    findings->news += g_hash_table_add(set, GUINT_TO_POINTER(address));
}
