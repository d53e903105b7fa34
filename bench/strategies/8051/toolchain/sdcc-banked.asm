summary: Debian's SDCC with --stack-auto, and every call through its stock bank trampoline
option: convention banked
include: ../parts/sdcc.inc
bank: sdcc-trampoline
