/* Prints a C program for trying bank placement: modular-c SEED FUNCTIONS STATEMENTS [ROUNDS].
 *
 * Its functions fall into modules that call mostly within themselves, at rates that differ widely, and their
 * order in the file has nothing to do with the modules. Each has about so many statements of filling. */
#include <glib.h>
#include <stdio.h>
#include <stdlib.h>

enum { MODULE_FUNCTIONS = 6 };

static void print_filling(GRand *random, int statements)
{
    puts("    if (x == 0x5A5A) {");
    for (int count = g_rand_int_range(random, statements / 2, statements * 3 / 2 + 1); count > 0; count--) {
        int cell = g_rand_int_range(random, 0, 8);
        printf("        state[%d] += x ^ %du;\n", cell, g_rand_int_range(random, 0x101, 0x7FFF));
    }
    puts("    }");
}

/* A function calls only later ones, so there is no recursion. */
static void print_function(GRand *random, int function, int count, int statements)
{
    int module_end = MIN(count, (function / MODULE_FUNCTIONS + 1) * MODULE_FUNCTIONS);
    printf("uint16_t f%d(uint16_t x)\n{\n", function);
    print_filling(random, statements);
    if (function + 1 < module_end) {
        int times = g_rand_int_range(random, 1, 4);
        printf("    for (uint8_t i = 0; i < %d; i++)\n        x = f%d(x + i);\n", times, function + 1);
    }
    if (function + 2 < module_end && g_rand_boolean(random))
        printf("    x += f%d(x);\n", g_rand_int_range(random, function + 2, module_end));
    if (module_end < count && g_rand_int_range(random, 0, 3) == 0)
        printf("    if ((x & 63) == 0)\n        x ^= f%d(x + 1);\n",
               g_rand_int_range(random, module_end, count));
    printf("    return x + %du;\n}\n\n", g_rand_int_range(random, 1, 0x7FFF));
}

static void print_main(GRand *random, int count, int rounds)
{
    printf("int main(void)\n{\n    uint16_t x = 1;\n    for (uint8_t round = 0; round < %d; round++) {\n",
           rounds);
    for (int head = 0; head < count; head += MODULE_FUNCTIONS)
        printf("        if ((round & %d) == 0)\n            x = f%d(x);\n",
               (1 << g_rand_int_range(random, 0, 3)) - 1, head);
    puts("    }\n    return x ^ state[0];\n}");
}

int main(int argc, char **argv)
{
    if (argc < 4) {
        fputs("usage: modular-c SEED FUNCTIONS STATEMENTS [ROUNDS]\n", stderr);
        return 2;
    }
    GRand *random = g_rand_new_with_seed((guint32)strtoul(argv[1], NULL, 10));
    int count = (int)strtol(argv[2], NULL, 10), statements = (int)strtol(argv[3], NULL, 10);
    int *order = g_new0(int, count);
    puts("#include <stdint.h>\n\nvolatile uint16_t state[8];\n");
    for (int function = 0; function < count; function++) {
        printf("uint16_t f%d(uint16_t x);\n", function);
        int other = g_rand_int_range(random, 0, function + 1);
        order[function] = order[other];
        order[other] = function;
    }
    putchar('\n');
    for (int index = 0; index < count; index++)
        print_function(random, order[index], count, statements);
    print_main(random, count, argc > 4 ? (int)strtol(argv[4], NULL, 10) : 4);
    g_free(order);
    g_rand_free(random);
    return 0;
}
