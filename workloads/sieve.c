/* The sieve of Eratosthenes: tight loops over an array, and few calls.
 * expect: 0x295F */
#include <stdbool.h>
#include <stdint.h>

enum { LIMIT = 1000 };

static bool is_prime[LIMIT];

static void assume_all_prime(void)
{
    for (uint16_t number = 2; number < LIMIT; number++)
        is_prime[number] = true;
}

static void strike_multiples(uint16_t prime)
{
    for (uint16_t multiple = prime * prime; multiple < LIMIT; multiple += prime)
        is_prime[multiple] = false;
}

static uint16_t sum_primes(void)
{
    uint16_t sum = 0;
    for (uint16_t number = 2; number < LIMIT; number++)
        if (is_prime[number])
            sum += number;
    return sum;
}

int main(void)
{
    assume_all_prime();
    for (uint16_t number = 2; number * number < LIMIT; number++)
        if (is_prime[number])
            strike_multiples(number);
    return sum_primes();
}
