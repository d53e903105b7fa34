/* Each program here answers 0x600D if all its checks hold, or else the line of the first that does not. */
#include <stdint.h>

static int failed_line;

static void check_at(int line, int holds)
{
    if (!holds && !failed_line)
        failed_line = line;
}

#define CHECK(condition) check_at(__LINE__, (condition) != 0)
#define VERDICT (failed_line ? failed_line : 0x600D)
