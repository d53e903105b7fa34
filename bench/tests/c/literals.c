/* Numbers, characters, strings, and the GNU and C11 extensions.
 * expect: 0x600D */
#include "check.h"

#include <stddef.h>

#define LARGER(a, b)                                                                                         \
    ({                                                                                                       \
        __typeof__(a) left = (a), right = (b);                                                               \
        left > right ? left : right;                                                                         \
    })
#define KIND(value) _Generic(value, int : 1, unsigned : 2, long : 3, const char * : 4, default : 0)

static int same(const char *left, const char *right)
{
    while (*left && *left == *right)
        left++, right++;
    return *left == *right;
}

static const char *own_name(void)
{
    return __func__;
}

int main(void)
{
    static const wchar_t wide[] = L"aé"
                                  "€";
    int calls = 0;
    CHECK(0x1f == 31 && 017 == 15 && 0b101 == 5 && 40000 > 0 && -40000 < 0 && 0xFFFFu + 1ul == 65536);
    CHECK('\n' == 10 && '\0' == 0 && '\x41' == 'A' && '\101' == 'A' && '\'' == 39 && '\\' == 92 &&
          L'é' == 0xE9);
    CHECK(same("a\tb"
               "\x63",
               "a\011bc") &&
          sizeof "a\0b" == 4 && "xyz"[2] == 'z' && sizeof "é" == 3);
    CHECK(wide[1] == 0xE9 && wide[2] == 0x20AC && wide[3] == 0);
    CHECK(same(own_name(), "own_name"));
    CHECK(LARGER(++calls, 0) == 1 && calls == 1 && __builtin_expect(calls, 0));
    CHECK((calls++ ?: 7) == 1 && (calls - 2 ?: 7) == 7 && -2147483648 < 0);
    CHECK(KIND(1) == 1 && KIND(1u) == 2 && KIND(1L) == 3 && KIND((const char *)"") == 4 &&
          KIND((char)1) == 0);
    return VERDICT;
}
