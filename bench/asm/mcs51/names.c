/* The names of the 8052's special function registers and bits. */
#include "bench/asm/mcs51/syntax.h"

/* Each row names up to eight addresses in a run. */
static const struct {
    int first;
    const char *names[8];
} runs[] = {
    {0x00, {"ar0", "ar1", "ar2", "ar3", "ar4", "ar5", "ar6", "ar7"}},

    {0x80, {"p0", "sp", "dpl", "dph", NULL, NULL, NULL, "pcon"}},
    {0x88, {"tcon", "tmod", "tl0", "tl1", "th0", "th1"}},
    {0x90, {"p1"}},
    {0x98, {"scon", "sbuf"}},
    {0xA0, {"p2"}},
    {0xA8, {"ie"}},
    {0xB0, {"p3"}},
    {0xB8, {"ip"}},
    {0xC8, {"t2con", "t2mod", "rcap2l", "rcap2h", "tl2", "th2"}},
    {0xD0, {"psw"}},
    {0xE0, {"acc"}},
    {0xF0, {"b"}},

    {0x88, {"it0", "ie0", "it1", "ie1", "tr0", "tf0", "tr1", "tf1"}},
    {0x90, {"t2", "t2ex"}},
    {0x98, {"ri", "ti", "rb8", "tb8", "ren", "sm2", "sm1", "sm0"}},
    {0xA8, {"ex0", "et0", "ex1", "et1", "es", "et2", NULL, "ea"}},
    {0xB0, {"rxd", "txd", "int0", "int1", "t0", "t1", "wr", "rd"}},
    {0xB8, {"px0", "pt0", "px1", "pt1", "ps", "pt2"}},
    {0xC8, {"cp_rl2", "c_t2", "tr2", "exen2", "tclk", "rclk", "exf2", "tf2"}},
    {0xC8, {"cprl2", "ct2"}},
    {0xD0, {"p", "f1", "ov", "rs0", "rs1", "f0", "ac", "cy"}},
};

int mcs51_predefined(const char *name)
{
    for (size_t run = 0; run < G_N_ELEMENTS(runs); run++)
        for (int i = 0; i < 8; i++)
            if (runs[run].names[i] && runs[run].names[i][0] == name[0] &&
                strcmp(runs[run].names[i], name) == 0)
                return runs[run].first + i;
    return -1;
}

int mcs51_vector(const char *name)
{
    static const char *const interrupts[] = {"exti0", "timer0", "exti1", "timer1", "sint", "timer2"};
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        if (strcmp(name, interrupts[i]) == 0)
            return 3 + 8 * (int)i;
    return strcmp(name, "reset") == 0 ? 0 : -1;
}
