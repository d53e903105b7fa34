/* Recursive Fibonacci: one argument, two calls and almost no work between them.
 * expect: 0x0262 */
#ifndef N
#define N 15
#endif

static unsigned fib(unsigned n)
{
    if (n < 2)
        return n;
    return fib(n - 1) + fib(n - 2);
}

int main(void)
{
    return (int)fib(N);
}
