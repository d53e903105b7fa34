/* Six queens by backtracking: recursion from inside a loop, within 12 calls.
 * expect: 0xA854 */
#include <stdbool.h>
#include <stdint.h>

enum { SIZE = 6 };

static uint8_t column_in_row[SIZE];
static uint16_t checksum;

static bool attacks(uint8_t column, uint8_t other_column, uint8_t rows_apart)
{
    return column == other_column || column + rows_apart == other_column ||
           other_column + rows_apart == column;
}

static bool is_safe(uint8_t row, uint8_t column)
{
    for (uint8_t earlier = 0; earlier < row; earlier++)
        if (attacks(column, column_in_row[earlier], row - earlier))
            return false;
    return true;
}

static void record_solution(void)
{
    for (uint8_t row = 0; row < SIZE; row++)
        checksum = checksum * 7 + column_in_row[row];
}

static uint16_t place_from(uint8_t row)
{
    if (row == SIZE) {
        record_solution();
        return 1;
    }
    uint16_t solutions = 0;
    for (uint8_t column = 0; column < SIZE; column++) {
        if (is_safe(row, column)) {
            column_in_row[row] = column;
            solutions += place_from(row + 1);
        }
    }
    return solutions;
}

int main(void)
{
    uint16_t solutions = place_from(0);
    return checksum + solutions;
}
