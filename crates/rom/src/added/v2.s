; Version 2 is version 1 and these lines. No byte of it may change either.

; At power-on and reset the game clears all RAM but the stack's page, in which IfChance has its
; state. These replace a second write of 0 to the picture's mask and a second setting of the stack
; pointer, and take as many cycles. A is 0.
.if IfChance
.hook $C931 sta $2001 => sta CHANCE
.hook $C934 ldx #$FF / txs => sta CHANCE+1
.end
