; Version 1, which lies in banks 14 and 15. Nothing builds it any more: it is here so that ROMs
; which hold it are recognised, and no byte of it may change.

; ---- The game's routines ----

opcode_table    = $A6D8     ; the addresses of its own opcodes
dispatch_rest   = $A6C9
run_opcodes     = $A6BC     ; goes on with the script
skip_bytes      = $A6F9     ; goes on A bytes further
advance         = $A879
follow_label    = $A73B     ; goes on at the address that lies Y bytes further
mark_unstarted  = $A88B
find_free_slot  = $A236     ; in Y; sets the carry if there is none
wake_sprite     = $A202     ; readies slot Y for its first frame
probe_floor     = $8543     ; A is 0 if there is none; loses X
probe_side      = $8710     ; X is 0 for left and 1 for right; sets LAST_PROBE and restores X
gap_to_hero     = $82F8
play_sound      = $D0E4
pick_tile_bank  = $C27C
load_tiles      = $CDB5     ; those of loading_kind, after all that are loaded

loading_kind    = $038B
first_loaded    = $9A       ; where load_tiles has put them
kind            = $01
child           = $02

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

; ---- Where the game comes to us ----

.hook $A6C6 lda opcode_table+1,y => jmp dispatch
.needs $A6F9 jsr advance
.needs $A73B lda (SCRIPT_CURSOR),y
.if Repeat OnHealthBelow OnHit
.hook $A686 jsr run_opcodes => jsr start_turn
.end
.if PlaySound
.needs $884B jsr play_sound
.end
.if Shoot Spawn
.needs $CDAA lda TILE_COUNTS,y
.end
.if companions
.hook $C2A6 jsr load_tiles => jsr load_with_companions
.end

; ==== The opcodes ====

.block opcodes
        .header

; Y is twice the opcode.
dispatch:
        cpy #IfHealthLessThan+IfHealthLessThan
        bcs ours
games_own:
        lda opcode_table+1,y
        jmp dispatch_rest
ours:   lda BEHAVIOUR,x
        bmi has_finished
        rts
has_finished:
        tya
        ldy #1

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

; ==== Spawning and reacting ====

.block helpers

.if Shoot Spawn
spawn:  lda (SCRIPT_CURSOR),y
        sta kind
        jsr find_free_slot
        bcc has_slot
        jmp spawned
has_slot:
        sty child
        ldy #3
        lda (SCRIPT_CURSOR),y
        adc Y,x
        pha
        dey
        lda FLAGS,x
        and #FACES_RIGHT
        pha
        lsr
        lda (SCRIPT_CURSOR),y
        bcs has_offset
        ldy kind                ; mirrored: its width, less the child's and the offset
        ldx SIZES,y
        adc SIZE_WIDTHS,x
        eor #$FF
        ldx CURRENT_SLOT
        ldy SIZE,x
        sec
        adc SIZE_WIDTHS,y
has_offset:
        clc
        adc X,x
        pha

        ldy kind
        lda #BOSS_SHOT_TILE
        cpy #BOSS_SHOT
        beq has_tile
        lda TILE_COUNTS,y
        beq has_tile
        lda FIRST_TILE,x        ; its own tiles come first, and then those of each companion
        sta temp
        lda ID,x
        ldx #0
pass_tiles:
        cmp kind
        beq found_tiles
        tay
        lda TILE_COUNTS,y
        clc
        adc temp
        sta temp
.if companions
        jsr next_companion
        bpl pass_tiles
.end
found_tiles:
        lda temp
has_tile:
        ldy child
        sta FIRST_TILE,y

        pla
        sta X,y
        pla
        sta FLAGS,y
        pla
        sta Y,y
        lda #0
        sta STUN,y
        sta VALUE,y
        lda kind
        sta ID,y
        tax
        lda FULL_HEALTHS,x
        sta HEALTH,y
        ldx CURRENT_SLOT
        jsr wake_sprite
spawned:
        ldy #3
        jmp next
.end

.if Repeat OnHealthBelow OnHit
; Comes before a sprite's opcodes on every frame. Only a new sprite has no behaviour.
start_turn:
.if OnHealthBelow OnHit
        lda HEALTH,x
        cmp LAST_HEALTH,x       ; clears the carry if it has lost health
        sta LAST_HEALTH,x
        ldy BEHAVIOUR,x
        iny
        beq is_new
        bcs go_on
.if OnHealthBelow
        ldy LOWEST_HEALTH,x
        sty temp
        cmp temp
        bcs has_lowest
        sta LOWEST_HEALTH,x
has_lowest:
.end
        lda ID,x
        asl
        tay
        lda SCRIPT_POINTERS,y
        sta script
        lda SCRIPT_POINTERS+1,y
        bpl go_on
        sta script+1
        ldy #0
try_reaction:
        lda (script),y
.if OnHit
        cmp #OnHit
        beq react
.end
.if OnHealthBelow
        cmp #OnHealthBelow
        bne go_on
        iny
        lda HEALTH,x
        cmp (script),y
        bcs not_crossed
        lda temp
        cmp (script),y
        bcs react
not_crossed:
        iny
        iny
        iny
        bpl try_reaction
.end
        jmp run_opcodes
react:  iny
        lda (script),y
        sta SCRIPT_CURSOR
        iny
        lda (script),y
        sta SCRIPT_CURSOR+1
        jsr mark_unstarted
        lda #FINISHED_WAIT
        sta BEHAVIOUR,x
        bne restart
is_new:
.if OnHealthBelow
        sta LOWEST_HEALTH,x
.end
restart:
.else
        ldy BEHAVIOUR,x
        iny
        bne go_on
.end
.if Repeat
        lda #0
        sta REPEAT_COUNTS,x
        sta REPEAT_COUNTS+8,x
        sta REPEAT_COUNTS+16,x
        sta REPEAT_COUNTS+24,x
.end
go_on:  jmp run_opcodes
.end

; ==== Loading the tiles of minions. Another bank may be switched in, so this lies in the fixed one. ====

.block companions

.if companions
        .companions
        .byte NONE

; Gives in A the current sprite's next companion, from entry X of the list on, or sets the sign
; if there is none. Leaves the slot in Y.
next_companion:
        ldy CURRENT_SLOT
        lda companions,x
        bmi no_more
        inx
        inx
        cmp ID,y
        bne next_companion
        lda companions-1,x
no_more:
        rts

load_with_companions:
        jsr load_tiles
        lda first_loaded
        pha
        ldx #0
load_next:
        jsr next_companion
        bmi all_loaded
        sta loading_kind
        txa
        pha
        jsr pick_tile_bank
        jsr load_tiles
        pla
        tax
        bne load_next           ; always
all_loaded:
        pla
        sta first_loaded
        lda ID,y
        sta loading_kind
        rts
.end
