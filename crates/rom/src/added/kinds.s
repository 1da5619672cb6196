; A part of version 2, in the annex: the numbers of the kinds after the game's.

; What `far` can be asked for here. Higher numbers are tables, counted from NEW_SIZES.
KIND_IS_PLACED  = $40
KIND_IS_WOKEN   = $41
KIND_IS_SPAT    = $42

; Where `number` has pushed the game's own, counted from the stack pointer. Two calls lie between.
games_number_at = $0105

.if kinds
for_kinds:
        cmp #KIND_IS_PLACED
        beq is_placed
        cmp #KIND_IS_WOKEN
        beq is_woken
        cmp #KIND_IS_SPAT
        beq is_spat
        cpy #KIND_COUNT
        bcs has_number
        stx WINDOW
        sty WINDOW+1
        adc WINDOW+1
        tay
        lda NEW_SIZES-FIRST_NEW,y
        bcc is_low
        lda NEW_SIZES-FIRST_NEW+$100,y
is_low: tsx
        sta games_number_at,x
        ldx WINDOW
        ldy WINDOW+1
has_number:
        rts

; These two have the slot in Y. The game has no more use for X.
is_woken:
        lda #0
        sta PHASE,y
        tya
        tax
        jsr take_script
        txa
        tay
        rts
is_spat:
        tya
        tax
        jsr take_health
        txa
        tay
        rts

is_placed:
        lda #NONE
        sta BEHAVIOUR,x
; Gives the sprite in slot X what the game has just read past the ends of its tables.
take_numbers:
        jsr take_health
take_script:
        jsr new_index
        bcs has_script
        lda NEW_SIZES,y
        sta SIZE,x
        tya
        asl
        tay
        lda NEW_SCRIPT_POINTERS,y
        sta SCRIPT_LOW,x
        lda NEW_SCRIPT_POINTERS+1,y
        sta SCRIPT_HIGH,x
has_script:
        rts

take_health:
        jsr new_index
        bcs has_health
        lda NEW_FULL_HEALTHS,y
        sta HEALTH,x
has_health:
        rts

; Gives the kind's place in those tables in Y, or sets the carry.
new_index:
        lda ID,x
        sec
        sbc #FIRST_NEW
        tay
        cpy #NEW_KINDS
        rts
.end
