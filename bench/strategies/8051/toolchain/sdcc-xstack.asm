summary: Debian's SDCC with --stack-auto --xstack: frames in a page of external RAM
option: convention xstack
include: ../parts/sdcc.inc
stack external: pointer=spx space=X grows=up points=free
