summary: arguments in registers; the ALU's and the shifter's are scratch, and a function saves the multiplier's inputs that it uses
source: Aerospace Software, "Procedures and the ADSP 21XX": scratch registers and the save frame
option: regargs 4 0 1 2
option: saves inputs multiplier caller
option: cleanup caller callee
include: parts/frameless.inc
cleanup: $cleanup
preserved[saves=inputs]: mx0 mx1 my1
preserved[saves=multiplier]: mx0 mx1 my0 my1 mr0 mr1
argument-registers[saves=multiplier, first=ar]: ar, ay1, ax0, ax1, sr0 sr1
argument-registers[saves=multiplier, first=ax0]: ax0, ay1, ax1, si, sr0 sr1
---
