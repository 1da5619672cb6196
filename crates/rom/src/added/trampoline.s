; A part of version 2: queues tiles from the upper half of a 32-bank ROM, whose bank switch knows
; only the lower. It lies at one address in two banks, 16 apart, and runs on in the other when it
; switches halves. It can lie at any address.
;
; The interrupt needs the lower half. It resets the mapper to that if it finds `switching` set, and
; counts it up, so the copy is done again. Each write of a register starts with a reset, so that
; what is left of an interrupted one sets nothing.

switching       = $12
queue_end       = $20
queue_at        = $E8
queue           = $0500
start_entry     = $CFDC     ; of A bytes; waits for room, and gives their place in X
from            = $96
to              = $98
count           = $9B
place           = $00
half            = $BFFF     ; the mapper's first register for tiles

.block trampoline
next_tile:
        lda to
        sta queue_at
        lda to+1
        sta queue_at+1
        lda #16
        jsr start_entry
        stx place
again:  ldx #1
        stx switching
        lda #$80
        sta half
        lda #$10
up:     sta half
        lsr
        bne up                  ; five times
        tay
        ldx place
copy:   lda (from),y
        sta queue,x
        inx
        iny
        cpy #16
        bcc copy
        lda #$80
        sta half
        asl
        ldy #5
down:   sta half
        dey
        bne down
        ldy switching
        sta switching
        dey
        bne again
        stx queue_end

        lda #16
        clc
        adc from
        sta from
        bcc has_from
        inc from+1
has_from:
        lda #16
        clc
        adc to
        sta to
        bcc has_to
        inc to+1
has_to: ldx count
        dex
        stx count
        bne next_tile
        rts
