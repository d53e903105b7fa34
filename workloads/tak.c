/* Takeuchi's function: three arguments, and results held while further calls are made.
 * expect: 0x0405 */
static int tak(int x, int y, int z)
{
    if (y >= x)
        return z;
    return tak(tak(x - 1, y, z), tak(y - 1, z, x), tak(z - 1, x, y));
}

int main(void)
{
    return tak(11, 7, 3) * 256 + tak(8, 5, 1);
}
