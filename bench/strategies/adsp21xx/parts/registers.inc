; The registers of every frame strategy, so that the frames differ only in what they are about. They start as
; g21's: arguments in AR and AY1, and results in AR or SR.
kind: frame
cpu: adsp21xx
option: regargs 0 1 2 4
option: first ar ax0
regargs: $regargs
argument-registers: ar, ay1, ax0, ax1, sr0 sr1, mr0 mr1
argument-registers[first=ax0]: ax0, ay1, ax1, si, sr0 sr1, mr0 mr1
result-registers: ar, sr0 sr1
---
