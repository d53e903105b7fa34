#pragma once

#define CHAR_BIT __CHAR_BIT__
#define MB_LEN_MAX 1

#if CHAR_BIT == 8
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#else
#define SCHAR_MAX 32767
#define UCHAR_MAX 65535U
#endif
#define SCHAR_MIN (-SCHAR_MAX - 1)
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX

#define SHRT_MIN (-32767 - 1)
#define SHRT_MAX 32767
#define USHRT_MAX 65535U
#define INT_MIN (-32767 - 1)
#define INT_MAX 32767
#define UINT_MAX 65535U
#define LONG_MIN (-2147483647L - 1)
#define LONG_MAX 2147483647L
#define ULONG_MAX 4294967295UL
