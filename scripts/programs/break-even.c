/* Ferlemann's case: three banks that all call one another, and N calls from common code, to each bank in
 * turn. */
#include "../../workloads/parametric/repeat.h"

#ifndef N
#define N 1
#endif

#define CALL(number, before) number % 3 == 0 ? run1() : number % 3 == 1 ? run2() : run3();

static void serve1(void), serve2(void), serve3(void);
static unsigned total;

#pragma bank 1
static void serve1(void)
{
    total += 1;
}

static void run1(void)
{
    serve2();
    serve3();
}

#pragma bank 2
static void serve2(void)
{
    total += 2;
}

static void run2(void)
{
    serve3();
    serve1();
}

#pragma bank 3
static void serve3(void)
{
    total += 3;
}

static void run3(void)
{
    serve1();
    serve2();
}

#pragma bank 0
int main(void)
{
    REPEAT(N, CALL)
    return (int)total;
}
