summary: arguments in registers, and the callee saves the multiplier's inputs; calls plus an interrupt must stay within the PC stack's 16 entries
source: Aerospace Software, "Procedures and the ADSP 21XX": scratch registers and the save frame
option: regargs 4 0 1 2
option: saves inputs multiplier caller
option: return pc ram
include: parts/frameless.inc
preserved[saves=multiplier]: mx0 mx1 my0 my1 mr0 mr1
argument-registers[saves=multiplier, first=ar]: ar, ay1, ax0, ax1, sr0 sr1
argument-registers[saves=multiplier, first=ax0]: ax0, ay1, ax1, si, sr0 sr1
---
