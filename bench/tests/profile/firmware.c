/* For SDCC: echoes a line in capitals, with a timer at the low priority and the UART at the high one. */
#include <8052.h>

volatile __data unsigned char ticks, head, tail;
volatile __xdata char ring[64];
__code const unsigned char table[] = {0x22, 0x32, 0x02, 0x00, 0x00, 0x22};

void count_tick(void)
{
    ticks++;
}

void timer(void) __interrupt(1)
{
    count_tick();
}

void uart(void) __interrupt(4)
{
    if (RI) {
        RI = 0;
        ring[head++ & 63] = SBUF;
    }
}

void put(char c)
{
    ES = 0;
    SBUF = c;
    while (!TI)
        ;
    TI = 0;
    ES = 1;
}

void unused(void)
{
    put(table[ticks & 3]);
}

char upper(char c)
{
    return c >= 'a' && c <= 'z' ? c - 32 : c;
}

char (*volatile convert)(char) = upper;

void main(void)
{
    char c;
    TMOD = 0x22;
    TH1 = 0xFF;
    SCON = 0x50;
    TR0 = TR1 = ET0 = ES = PS = EA = 1;
    do {
        while (head == tail)
            ;
        c = ring[tail++ & 63];
        put(convert(c));
    } while (c != '\n');
    EA = 0;
    for (;;)
        ;
}
