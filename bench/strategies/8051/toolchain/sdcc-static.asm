summary: Debian's SDCC with its default fixed frames; no recursion
option: convention static
include: ../parts/sdcc.inc
recursion: no
