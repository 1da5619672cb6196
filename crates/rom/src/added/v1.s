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

.opcodes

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
