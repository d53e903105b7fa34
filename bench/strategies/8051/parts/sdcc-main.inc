/* The start of a program that SDCC builds: it calls the workload's main between __start and __stop. */
extern int workload_main(void);

__xdata int _result;
__sfr __at(0xB1) PSBANK;

unsigned char _sdcc_external_startup(void) __nonbanked
{
    return 0;
}

void main(void) __nonbanked
{
    __asm__("__start::");
    workload_main();
    __asm__("__stop::\n"
            "mov a,dpl\n"
            "mov b,dph\n"
            "mov dptr,#__result\n"
            "movx @dptr,a\n"
            "inc dptr\n"
            "mov a,b\n"
            "movx @dptr,a\n"
            "__halt:: sjmp __halt");
}
