; The opcodes that faxsprite adds to Faxanadu, for every version of the code around them.
; engine/src/sprite/added.rs is the same in Rust, and assembler.rs describes the directives.
;
; ROMs are recognised by assembling this again, so no byte of a released opcode may change.
;
; Names in upper case are the engine's fields of RAM and its tables. An opcode's mnemonic stands
; for its byte. X holds the sprite's slot, and SCRIPT_CURSOR points at the opcode.

; ---- Working memory, which the game also takes as lost after any call ----

temp            = $00
script          = $02       ; and $03

FACES_RIGHT     = $01
HIDDEN          = $10
FINISHED_WAIT   = $81
NONE            = $FF
BOSS_SHOT       = 10
BOSS_SHOT_TILE  = $80
RIGHTMOST       = $E0

; Each opcode starts with Y at 1, its first operand, and the carry set.

.opcode IfHealthLessThan
        lda HEALTH,x
        jmp if_less
.end

.opcode IfChance
        lda CHANCE              ; a xorshift (7, 9, 8), as John Metcalf arranged it for 8 bits
        ora CHANCE+1
        bne roll
        inc CHANCE
roll:   lda CHANCE+1
        lsr
        lda CHANCE
        ror
        eor CHANCE+1
        sta CHANCE+1
        ror
        eor CHANCE
        sta CHANCE
        eor CHANCE+1
        sta CHANCE+1
        eor ANIMATION_CLOCK
        eor RANDOM_POSITION
        and #$7F
        cmp #100
        bcs roll
        jmp if_less
.end

.opcode Repeat
        iny
        lda (SCRIPT_CURSOR),y
        asl
        asl
        asl
        ora CURRENT_SLOT
        and #31
        tax
        inc REPEAT_COUNTS,x
        lda REPEAT_COUNTS,x
        dey
        cmp (SCRIPT_CURSOR),y
        bcc counted
        lda #0
        sta REPEAT_COUNTS,x
counted:
        ldx CURRENT_SLOT
        ldy #3
        bcs repeated
        jmp follow_label
repeated:
        iny
        jmp next
.end

.opcode Shoot
        jmp spawn
.end

.opcode Spawn
        jmp spawn
.end

.opcode IfWallAhead
        lda X,x
        pha
        jsr step_ahead
        tax
        jsr probe_side
        pla
        sta X,x
        ldy #1
        lda #0
        cmp LAST_PROBE
        jmp if_no_carry
.end

.opcode IfLedgeAhead
        lda X,x
        pha
        jsr step_ahead
        jsr probe_floor
        cmp #1
        ldx CURRENT_SLOT
        pla
        sta X,x
        ldy #1
        jmp if_no_carry
.end

.opcode IfOnFloor
        jsr probe_floor
        ldx CURRENT_SLOT
        jmp if_any
.end

.opcode IfHeroWithin
        jsr gap_to_hero
        ldy #1
        jmp if_less
.end

.opcode IfHeroFacing
        lda X,x
        cmp HERO_X
        lda HERO_FLAGS
        bcs to_his_right
        eor #$40
to_his_right:
        and #$40
        jmp if_any
.end

.opcode IfHeroAbove
        lda HERO_Y
        cmp Y,x
        dey
        jmp if_no_carry
.end

.opcode IfHeroJumping
        lda HERO_FLAGS
        and #$01
        jmp if_any
.end

.opcode IfHeroSwinging
        lda HERO_FLAGS
        and #$80
        jmp if_any
.end

.opcode IfCountLessThan
        lda (SCRIPT_CURSOR),y
        ldy #0
        ldx #7
count_slot:
        cmp ID,x
        bne other_kind
        iny
other_kind:
        dex
        bpl count_slot
        ldx CURRENT_SLOT
        tya
        ldy #2
        jmp if_less
.end

.opcode IfQuest
        lda QUESTS
        eor #$FF
        and (SCRIPT_CURSOR),y
        cmp #1
        jmp if_no_carry
.end

.opcode PlaySound
        lda (SCRIPT_CURSOR),y
        jsr play_sound
        jmp next
.end

.opcode PlayMusic
        lda (SCRIPT_CURSOR),y
        sta MUSIC
        jmp next
.end

.opcode SetField
        lda (SCRIPT_CURSOR),y
        lsr                     ; the carry picks within a pair, and A the pair
        and #1
        php
        iny
        lda (SCRIPT_CURSOR),y
        plp
        bne set_health_or_value
        bcs set_y
        sta X,x
        bcc field_is_set
set_y:  sta Y,x
        bcs field_is_set
set_health_or_value:
        bcs set_value
        sta HEALTH,x
        bcc field_is_set
set_value:
        sta VALUE,x
field_is_set:
        jmp next
.end

.opcode Face
        lda (SCRIPT_CURSOR),y
        eor FLAGS,x
        and #FACES_RIGHT
        eor FLAGS,x
        jmp set_flags
.end

.opcode Hide
        dey
        lda FLAGS,x
        ora #HIDDEN
        jmp set_flags
.end

.opcode Show
        dey
        lda FLAGS,x
        and #$FF-HIDDEN
        jmp set_flags
.end

.opcode MoveTo
        lda (SCRIPT_CURSOR),y
        sta X,x
        iny
        lda (SCRIPT_CURSOR),y
        sta Y,x
        jmp next
.end

.opcode MoveBesideHero
        lda (SCRIPT_CURSOR),y
        bit HERO_FLAGS
        bvs he_faces_right
        eor #$FF
        adc #0
he_faces_right:
        sta temp
        clc
        adc HERO_X
        sta X,x
        ror                     ; the sum has wrapped if its carry is not the offset's sign
        eor temp
        bmi other_side
        lda X,x
        cmp #RIGHTMOST+1
        bcc is_beside
other_side:
        lda HERO_X
        sec
        sbc temp
        sta X,x
is_beside:
        iny
        lda (SCRIPT_CURSOR),y
        clc
        adc HERO_Y
        sta Y,x
        jmp next
.end

.opcode Vanish
        lda #NONE
        sta ID,x
        sta BEHAVIOUR,x         ; or the last one would have one more frame
        lda #0
        sta FLAGS,x             ; a coin that gets the slot would stay hidden
        rts
.end

; A script that comes to its reactions passes them.
.opcode OnHealthBelow
        ldy #3
        jmp next
.end

.opcode OnHit
        iny
        jmp next
.end

; Only an opcode that is not built in comes here.
        tay
        jmp games_own

; ---- The ways on. Y is at the last operand, not counting the labels of a test. ----

.if Face Hide Show
set_flags:
        sta FLAGS,x
.end
.if Repeat Shoot Spawn PlaySound PlayMusic SetField Face Hide Show MoveTo MoveBesideHero OnHealthBelow OnHit
next:   iny
        tya
        jmp skip_bytes
.end

.if IfOnFloor IfHeroFacing IfHeroJumping IfHeroSwinging
; For a test with no operand: true unless A is 0.
if_any: ldy #0
        cmp #0
        bne is_true
        beq is_false
.end
.if IfHealthLessThan IfChance IfHeroWithin IfCountLessThan
; True if A is less than the operand.
if_less:
        cmp (SCRIPT_CURSOR),y
.end
.if IfHealthLessThan IfChance IfWallAhead IfLedgeAhead IfOnFloor IfHeroWithin IfHeroFacing IfHeroAbove IfHeroJumping IfHeroSwinging IfCountLessThan IfQuest
if_no_carry:
        bcc is_true
is_false:
        iny
        iny
is_true:
        iny
        jmp follow_label
.end

.if IfWallAhead IfLedgeAhead
; Moves the sprite ahead by its operand, and gives 1 in A if it faces right, else 0.
step_ahead:
        lda FLAGS,x
        lsr
        lda (SCRIPT_CURSOR),y
        bcs step
        eor #$FF
        adc #1
step:   clc
        adc X,x
        sta X,x
        lda FLAGS,x
        and #FACES_RIGHT
        rts
.end
