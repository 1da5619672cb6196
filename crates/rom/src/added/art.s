; A part of version 2, in the annex: art that the game's code cannot get by itself.

loading_to      = $98       ; the address in tile memory of the next tile
copy_tiles      = $CDD1     ; loading_count of them, at least one
back_to_bank    = $F8C6     ; the one on the stack
tile_base       = $33       ; what draw_frame adds to each tile's number

FIRST_FERRIED   = 25

.if looks
; Comes after a screen's own tiles, and loads the shared art that they have left room for.
load_shared:
        lda loading_to+1
        cmp #$10
        bcs all_shared
        asl
        asl
        asl
        asl
        sta first_loaded
        lda loading_to
        lsr
        lsr
        lsr
        lsr
        ora first_loaded
        and #$7F
        sta first_loaded
        ldy #END_OF_LOOKS-1
share_next:
        lda SHARED_STARTS,y
        bmi has_shared
        cmp first_loaded
        bcc has_shared
        sty loading_kind
        asl
        asl
        asl
        asl
        sta loading_to
        lda SHARED_STARTS,y
        lsr
        lsr
        lsr
        lsr
        ora #$08
        sta loading_to+1
        jsr in_own_bank
        lda loading_count
        beq is_queued
        jsr copy_tiles
is_queued:
        ldy loading_kind
has_shared:
        dey
        cpy #FIRST_LOOK-1
        bne share_next
all_shared:
        rts

; As the end of draw_own, for art that is shared or whose frames are not in the annex. A is the
; high byte of its list. The top two bits of a pointer there give the bank.
draw_apart:
        tax
        lda SHARED_STARTS,y
        bmi has_base
        ora #$80
        sta tile_base
has_base:
        txa
        ora #$80
        sta frame+1
        lda script
        cmp OWN_POSE_COUNTS,y
        bcc has_pose_apart
        lda #0
has_pose_apart:
        asl
        tay
        lda (frame),y
        tax
        iny
        lda (frame),y
        stx frame
        eor #$80
        ldx #ANNEX_BANK
next_bank:
        cmp #$40
        bcc has_bank
        sbc #$40
        inx
        bne next_bank           ; always
has_bank:
        ora #$80
        sta frame+1
        .push draw_frame
        cpx #ANNEX_BANK
        beq in_annex
        jmp switch_bank
in_annex:
        rts

; If the tiles lie where only a trampoline gets, has it copy them all. See trampoline.s.
call_trampoline:
        lda loading_count
        beq needs_no_trampoline
        lda loading_bank
        sec
        sbc #FIRST_FERRIED
        cmp #4
        bcs needs_no_trampoline
        asl
        tay
        lda FERRIES+1,y
        cmp #NONE
        beq needs_no_trampoline
        lda #ANNEX_BANK
        pha
        .push back_to_bank
        lda FERRIES+1,y
        pha
        lda FERRIES,y
        pha
        lda loading_bank
        and #$0F
        tax
        jmp switch_bank
needs_no_trampoline:
        rts
.end
