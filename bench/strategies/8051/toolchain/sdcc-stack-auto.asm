summary: Debian's SDCC with --stack-auto: linked frames on the internal stack
option: convention stack-auto
include: ../parts/sdcc.inc
