; Version 2: the code around opcodes.s. Most of it lies in the annex, bank 9. The rest, which the
; game calls while it sees bank 14, is in small blocks that can lie there or in the fixed bank.
;
; ROMs are recognised by assembling this again, so once it is released no byte of it may change.
;
; The kinds of a build have the ids from FIRST_NEW up to KIND_COUNT, or ids of the game's. Those
; from FIRST_LOOK up to END_OF_LOOKS may have a model or own art.

; ---- The game's routines ----

switch_bank     = $CC1A     ; to bank X; keeps Y
far_call        = $F859     ; a bank and an address less one follow the call
run_opcodes     = $A6BC     ; goes on with the script
games_own       = $A6C6     ; runs opcode Y / 2
run_end         = $A6CF
play_sound      = $D0E4
pick_tile_bank  = $C27C
load_tiles      = $CDB5     ; those of loading_kind, after all that are loaded
draw_frame      = $F07D     ; the one that `frame` points at; takes a bank off the stack
games_tiles     = $CD7F     ; finds them in bank X; takes a bank off the stack

loading_kind    = $038B
loading_bank    = $0386
loading_from    = $96
loading_count   = $9B
first_loaded    = $9A       ; where load_tiles has put them
frame           = $3A

slot            = $01       ; of a child, or a mark

STARTED         = $40
ENGINE_BANK     = 14
ANNEX_BANK      = 9
FIRST_NEW       = 101
TO_CONSOLE      = $C0       ; turns the high byte of an address in the annex into the console's

; What `far` can be asked for. Other numbers are tables, counted from NEW_SIZES.
OPEN            = 1
RUN             = 2
IS_NEW          = 3
IS_HURT         = 4
IS_PLACED       = 5
FETCH           = 6

; ---- Where the game comes to us ----

.hook $A6BE lda (SCRIPT_CURSOR),y / cmp #$FF => jmp fetch / nop
.hook $A689 lda BEHAVIOUR,x => jmp before_behaviour
.hook $A6A4 lda SCRIPT_CURSOR / sta SCRIPT_LOW,x => jmp save_cursor / nop / nop
.needs games_own lda $A6D9,y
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
.hook $C2A3 jsr pick_tile_bank / jsr load_tiles => jsr far_call / .byte ANNEX_BANK / .word load_with_companions-1
.end
.if looks
.hook $8C0A lda ID,x => jsr look
.hook $8C8F ldy ID,x => jmp draw
.hook $CD78 lda BANK / pha / ldx loading_bank => jsr far_call / .byte ANNEX_BANK / .word find_tiles-1 / rts
.needs draw_frame ldy #0 / lda (frame),y
.end
.if kinds
.hook $8A1F lda ID,x => jsr body_box
.hook $C24C sta BEHAVIOUR,x => jsr placed
.reads lda CATEGORIES,y => jsr category
.reads lda CATEGORIES,x => jsr category_by_x
.reads lda TARGET_SIZES,y => jsr target_width
.reads lda TARGET_SIZES+1,y => jsr target_height
.reads lda EXPERIENCE_REWARDS,y => jsr experience
.reads lda DROPS,y => jsr drop
.reads lda DAMAGES,y => jsr damage
.reads lda RESISTANCES,y => jsr resistance
.end

; At power-on and reset the game clears all RAM but the stack's page, in which IfChance has its
; state. These replace a second write of 0 to the picture's mask and a second setting of the stack
; pointer, and take as many cycles. A is 0.
.if IfChance
.hook $C931 sta $2001 => sta CHANCE
.hook $C934 ldx #$FF / txs => sta CHANCE+1
.end

; ==== Between the banks. The game's bank switch returns to whatever address is on the stack. ====

.block gate

; Does in the annex what A asks for. X and Y go there, and A, X and Y come back.
far:    pha
        txa
        pha
        .push far_entry
to_annex:
        ldx #ANNEX_BANK
        jmp switch_bank

.if IfWallAhead IfLedgeAhead IfOnFloor IfHeroWithin Shoot Spawn OnHealthBelow OnHit
; A routine that the annex has called returns here.
return_far:
        pha
        txa
        pha
        .push is_back
        jmp to_annex
.end

.if Repeat OnHealthBelow OnHit
; Comes before a sprite's opcodes on every frame. Only a new sprite has no behaviour.
start_turn:
.if OnHealthBelow OnHit
        lda HEALTH,x
        cmp LAST_HEALTH,x       ; clears the carry if it has lost health
        sta LAST_HEALTH,x
.end
        lda #IS_NEW
        ldy BEHAVIOUR,x
        iny
.if OnHealthBelow OnHit
        beq begin_again
        bcs go_on
        lda #IS_HURT
.else
        bne go_on
.end
begin_again:
        jsr far
go_on:  jmp run_opcodes
.end

is_near:
        pla
        tax
        pla
        rts

.if Shoot Spawn OnHealthBelow OnHit
read_near:
        lda (script),y
        rts
.end

; ==== Scripts in the annex. The game runs a copy of one instruction, in WINDOW. ====

.block window

; A behaviour reads its operands on its first frame.
before_behaviour:
        bit SCRIPT_CURSOR+1
        bmi has_operands
        bvc has_operands
        lda FLAGS,x
        asl
        bmi has_operands
        lda #OPEN
        jsr far
has_operands:
        lda BEHAVIOUR,x
        jmp $A68C

save_cursor:
        lda SCRIPT_CURSOR+1
        cmp #>WINDOW
        bne is_closed
        jsr close_window
is_closed:
        lda SCRIPT_CURSOR
        sta SCRIPT_LOW,x
        jmp $A6A9

; Points the cursor back into the script.
close_window:
        lda SCRIPT_CURSOR
        clc
        adc WINDOW_OFFSET
        sta SCRIPT_CURSOR
        lda #>WINDOW
        adc WINDOW_OFFSET+1
        sta SCRIPT_CURSOR+1
        rts

.block interpreter

; On most frames the next opcode waits for the behaviour. Knowing that saves two bank switches.
fetch:  bit SCRIPT_CURSOR+1
        bmi has_opcode
        bvs is_far
        jsr close_window
        bmi has_opcode
is_far: lda BEHAVIOUR,x
        bmi open
        lda SCRIPT_CURSOR
        cmp WAITS_LOW,x
        bne open
        lda SCRIPT_CURSOR+1
        cmp WAITS_HIGH,x
        beq waits
open:   lda #FETCH
        bne go_far              ; always
has_opcode:
        lda (SCRIPT_CURSOR),y
        cmp #$FF
        beq is_end
        asl
        tay
.if opcodes
        cpy #IfHealthLessThan+IfHealthLessThan
        bcs ours
.end
        jmp games_own
is_end: jmp run_end
.if opcodes
ours:   lda BEHAVIOUR,x
        bpl waits
        ldy #6
copy_near:
        lda (SCRIPT_CURSOR),y
        sta WINDOW,y
        dey
        bpl copy_near
        lda #RUN
.end
go_far: jmp far
waits:  rts

; ==== The numbers of the kinds after the game's. Each read loses the carry. ====

.block reads

.if kinds
; The sign tells these kinds from the game's, and from an empty slot.
category:
        cpy #FIRST_NEW
        bpl new_category
        lda CATEGORIES,y
        rts
new_category:
        lda categories-FIRST_NEW,y
        rts

category_by_x:
        cpx #FIRST_NEW
        bpl new_category_by_x
        lda CATEGORIES,x
        rts
new_category_by_x:
        lda categories-FIRST_NEW,x
        rts

; Y is twice the id, and 254 for an empty slot. Two more bring only these kinds past the limit.
target_height:
        iny
        jsr target_width
        dey
        rts
target_width:
        tya
        clc
        adc #2
        cmp #FIRST_NEW+FIRST_NEW+2
        lda TARGET_SIZES,y
        bcc has_target
        lda target_sizes-FIRST_NEW-FIRST_NEW,y
has_target:
        rts

; Points `script` at the box. The game then looks for some ids in A.
body_box:
        lda ID,x
        cmp #FIRST_NEW
        bmi has_box
        sbc #FIRST_NEW
        asl
        asl
        adc #<body_boxes
        sta script
        lda #0
        adc #>body_boxes
        sta script+1
has_box:
        rts

; These are read so seldom that there is time to switch banks.
experience:
        lda EXPERIENCE_REWARDS,y
        pha
        lda #NEW_EXPERIENCE_REWARDS-NEW_SIZES
        bne number
drop:   lda DROPS,y
        pha
        lda #NEW_DROPS-NEW_SIZES
        bne number
damage: lda DAMAGES,y
        pha
        lda #NEW_DAMAGES-NEW_SIZES
        bne number
resistance:
        lda RESISTANCES,y
        pha
        lda #NEW_RESISTANCES-NEW_SIZES
number: cpy #FIRST_NEW
        bcc games_number
        cpy #KIND_COUNT
        bcs games_number
        jsr far
        sta WINDOW
        pla
        lda WINDOW
        rts
games_number:
        pla
        rts

placed: sta BEHAVIOUR,x
        lda #IS_PLACED
        jmp far
.end

; ==== Models and own art. The table of animations stays as it is: it is also the random numbers. ====

.block drawing

.if looks
; Gives the sprite's model in A, with the sign set if it has own art.
look:   ldy ID,x
        cpy #FIRST_LOOK
        bcc is_itself
.if kinds
.else
        cpy #END_OF_LOOKS
        bcs is_itself
.end
        lda looks-FIRST_LOOK,y
        rts
is_itself:
        tya
        rts

; A is the pose.
draw:   sta script
        jsr look
        bmi has_art
        tay
        lda script
        clc
        jmp $8C92
has_art:
        lda BANK
        pha
        .push draw_own
        jmp to_annex
.end

; ==== Copies of the directory's entries, which the engine fills in ====

.block looks
        .space END_OF_LOOKS-FIRST_LOOK
.block categories
        .space NEW_KINDS
.block body_boxes
        .space NEW_KINDS+NEW_KINDS+NEW_KINDS+NEW_KINDS
.block target_sizes
        .space NEW_KINDS+NEW_KINDS

; ==== In the annex ====

.block companions
        .companions
        .byte NONE

.block annex

far_entry:
        pla
        tax
        pla
        jsr do_far
; Returns with bank 14 in view.
to_near:
        pha
        txa
        pha
        ldx #ENGINE_BANK
        .push is_near
        jmp switch_bank

.if IfWallAhead IfLedgeAhead IfOnFloor IfHeroWithin Shoot Spawn OnHealthBelow OnHit
is_back:
        pla
        tax
        pla
        rts
.end

; Runs an opcode of ours at once, and takes the game's own to its interpreter.
fetch_far:
        jsr open_far
.if opcodes
        lda WINDOW
        cmp #$FF
        beq is_games
        asl
        cmp #IfHealthLessThan+IfHealthLessThan
        bcc is_games
        lda BEHAVIOUR,x
        bpl must_wait
        jmp is_in_window
must_wait:
        rts
is_games:
.end
        pla
        pla
        .push has_opcode
        jmp to_near

do_far: cmp #FETCH
        beq fetch_far
        cmp #OPEN
        beq open_far
.if opcodes
        cmp #RUN
        bne not_run
        jmp run
not_run:
.end
.if Repeat OnHealthBelow OnHit
        cmp #IS_NEW
        bne not_new
        jmp is_new
not_new:
.end
.if OnHealthBelow OnHit
        cmp #IS_HURT
        bne not_hurt
        jmp is_hurt
not_hurt:
.end
.if kinds
        cmp #IS_PLACED
        beq take_numbers
        sty WINDOW
        clc
        adc WINDOW
        sec
        sbc #FIRST_NEW
        tay
        lda NEW_SIZES,y
        ldy WINDOW
        rts

; Gives the sprite in slot X what the game has just read past the ends of its tables.
take_numbers:
        lda ID,x
        sec
        sbc #FIRST_NEW
        cmp #NEW_KINDS
        bcs has_numbers
        tay
        lda NEW_SIZES,y
        sta SIZE,x
        lda NEW_FULL_HEALTHS,y
        sta HEALTH,x
        tya
        asl
        tay
        lda NEW_SCRIPT_POINTERS,y
        sta SCRIPT_LOW,x
        lda NEW_SCRIPT_POINTERS+1,y
        sta SCRIPT_HIGH,x
has_numbers:
.end
        rts

; Copies the instruction at the cursor, and notes whether it waits. Leaves Y at 0.
open_far:
        lda SCRIPT_CURSOR
        sta script
        sta WAITS_LOW,x
        lda SCRIPT_CURSOR+1
        sta WAITS_HIGH,x
        eor #TO_CONSOLE
        sta script+1
        ldy #6
        lda (script),y
        sta WINDOW+6
        dey
        lda (script),y
        sta WINDOW+5
        dey
        lda (script),y
        sta WINDOW+4
        dey
        lda (script),y
        sta WINDOW+3
        dey
        lda (script),y
        sta WINDOW+2
        dey
        lda (script),y
        sta WINDOW+1
        dey
        lda (script),y
        sta WINDOW
        asl
        cmp #IfDistLessThan+IfDistLessThan
        beq is_immediate
        cmp #EndBehavior+EndBehavior
        beq is_immediate
        cmp #AddValue+AddValue
        bne into_window
is_immediate:
        tya
        sta WAITS_HIGH,x
into_window:
        lda SCRIPT_CURSOR
        sec
        sbc #<WINDOW
        sta WINDOW_OFFSET
        lda SCRIPT_CURSOR+1
        sbc #>WINDOW
        sta WINDOW_OFFSET+1
        lda #<WINDOW
        sta SCRIPT_CURSOR
        lda #>WINDOW
        sta SCRIPT_CURSOR+1
        rts

.if looks
; Y is the id, and `script` the pose.
draw_own:
        lda POSES_LOW,y
        sta frame
        lda POSES_HIGH,y
        sta frame+1
        lda script
        cmp OWN_POSE_COUNTS,y
        bcc has_pose
        lda #0
has_pose:
        asl
        tay
        lda (frame),y
        tax
        iny
        lda (frame),y
        stx frame
        sta frame+1
        jmp draw_frame

; Says where the tiles of loading_kind lie, and how many they are.
find_tiles:
        ldy loading_kind
        bmi in_games_banks
        lda OWN_POSE_COUNTS,y
        bpl in_own_bank
        lda MODELS,y
        bmi in_games_banks
        sta loading_kind
        tya
        pha
        jsr pick_tile_bank
        jsr in_games_banks
        pla
        sta loading_kind
        rts
in_games_banks:
        lda BANK
        pha
        ldx loading_bank
        jmp games_tiles
in_own_bank:
        lda TILE_BANKS,y
        sta loading_bank
        lda TILES_LOW,y
        sta loading_from
        lda TILES_HIGH,y
        sta loading_from+1
        lda OWN_TILE_COUNTS,y
        sta loading_count
        rts
.end

.if companions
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
        jsr pick_tile_bank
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

.if opcodes
; The instruction has been copied from bank 14.
run:    jsr into_window
is_in_window:
        lda WINDOW
        asl
        ldy #1

.opcodes

; Goes on A bytes further.
skip_bytes:
        clc
        adc SCRIPT_CURSOR
        sta SCRIPT_CURSOR
        bne go_on_near          ; always
; Goes on at the address that lies Y bytes further.
follow_label:
        lda WINDOW,y
        sta SCRIPT_CURSOR
        lda WINDOW+1,y
        sta SCRIPT_CURSOR+1
        lda FLAGS,x
        and #$FF-STARTED
        sta FLAGS,x
go_on_near:
        pla
        pla
        .push run_opcodes
        jmp to_near
.end

; ---- Routines of bank 14. They take X and Y, and give A, X and Y. ----

.if IfWallAhead
probe_side:                     ; X is 0 for left and 1 for right; sets LAST_PROBE and restores X
        .near $8710
.end
.if IfLedgeAhead IfOnFloor
probe_floor:                    ; A is 0 if there is none; loses X
        .near $8543
.end
.if IfHeroWithin
gap_to_hero:
        .near $82F8
.end

.if Shoot Spawn OnHealthBelow OnHit
read_bank_14:
        .near read_near
.end

.if Shoot Spawn
wake_sprite:                    ; readies slot Y for its first frame
        .near $A202

; Gives the width of the size class in A.
width:  tay
        lda #<SIZE_WIDTHS
        sta script
        lda #>SIZE_WIDTHS
        sta script+1
        bne read_bank_14        ; always

spawn:  ldy #7
        lda #NONE
find_slot:
        cmp ID,y
        beq has_slot
        dey
        bpl find_slot
        jmp spawned
has_slot:
        sty slot
        lda WINDOW+1
        sta ID,y
        lda FLAGS,x
        and #FACES_RIGHT
        sta FLAGS,y
        lda WINDOW+3
        clc
        adc Y,x
        sta Y,y
        lda #0
        sta STUN,y
        sta VALUE,y
        jsr wake_sprite
        lda #<FULL_HEALTHS
        sta script
        lda #>FULL_HEALTHS
        sta script+1
        ldy WINDOW+1
        jsr read_bank_14
        ldx slot
        sta HEALTH,x
.if kinds
        jsr take_numbers
.end

        ldy CURRENT_SLOT
        lda FLAGS,y
        lsr
        lda WINDOW+2
        bcs has_offset
        lda SIZE,x              ; mirrored: its width, less the child's and the offset
        jsr width
        clc
        adc WINDOW+2
        sta temp
        ldy CURRENT_SLOT
        lda SIZE,y
        jsr width
        sec
        sbc temp
has_offset:
        ldy CURRENT_SLOT
        clc
        adc X,y
        sta X,x

        lda FIRST_TILE,y        ; its own tiles come first, and then those of each companion
        sta temp
        lda ID,y
        pha
        lda WINDOW+1
        jsr tile_count
        tax
        pla
        ldy #BOSS_SHOT
        cpy WINDOW+1
        bne not_boss_shot
        lda #BOSS_SHOT_TILE
        bne has_tile            ; always
not_boss_shot:
        cpx #0
        bne has_own_tiles
        txa
        beq has_tile            ; always
has_own_tiles:
        ldx #0
pass_tiles:
        cmp WINDOW+1
        beq found_tiles
        jsr tile_count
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
        ldy slot
        sta FIRST_TILE,y
        ldx CURRENT_SLOT
spawned:
        ldy #3
        jmp next

; Of the kind in A.
tile_count:
        tay
.if looks
        bmi games_count
        lda OWN_POSE_COUNTS,y
        bmi has_no_art
        lda OWN_TILE_COUNTS,y
        rts
has_no_art:
        lda MODELS,y
        bmi games_count
        tay
games_count:
.end
        lda TILE_COUNTS,y
        rts
.end

.if OnHealthBelow OnHit
; Gives the next byte from `script` on, which points into bank 14 or as a script pointer does.
read_script:
        bit script+1
        bpl read_annex
        jsr read_bank_14
        iny
        rts
read_annex:
        lda script+1
        pha
        eor #TO_CONSOLE
        sta script+1
        lda (script),y
        sta WINDOW
        pla
        sta script+1
        lda WINDOW
        iny
        rts

is_hurt:
.if OnHealthBelow
        lda LOWEST_HEALTH,x
        sta temp
        lda HEALTH,x
        cmp temp
        bcs has_lowest
        sta LOWEST_HEALTH,x
has_lowest:
.end
        lda #<SCRIPT_POINTERS
        sta script
        lda #>SCRIPT_POINTERS
        sta script+1
        lda ID,x
.if kinds
        cmp #FIRST_NEW
        bcc has_pointers
        cmp #KIND_COUNT
        bcs has_pointers
        sbc #FIRST_NEW-1
        ldy #<NEW_SCRIPT_POINTERS
        sty script
        ldy #>NEW_SCRIPT_POINTERS-$4000
        sty script+1
has_pointers:
.end
        asl
        tay
        jsr read_script
        pha
        jsr read_script
        sta script+1
        pla
        sta script
        lda script+1
        cmp #$40
        bcc has_no_reaction
        ldy #0
try_reaction:
        jsr read_script
.if OnHit
        cmp #OnHit
        beq react
.end
.if OnHealthBelow
        cmp #OnHealthBelow
        bne has_no_reaction
        jsr read_script
        sta slot
        lda HEALTH,x
        cmp slot
        bcs not_crossed
        lda temp
        cmp slot
        bcs react
not_crossed:
        iny
        iny
        bpl try_reaction
.end
has_no_reaction:
        rts
react:  jsr read_script
        sta SCRIPT_CURSOR
        jsr read_script
        sta SCRIPT_CURSOR+1
        lda FLAGS,x
        and #$FF-STARTED
        sta FLAGS,x
        lda #FINISHED_WAIT
        sta BEHAVIOUR,x
        bne restart             ; always
.end

.if Repeat OnHealthBelow OnHit
is_new:
.if OnHealthBelow
        lda HEALTH,x
        sta LOWEST_HEALTH,x
.end
restart:
.if Repeat
        lda #0
        sta REPEAT_COUNTS,x
        sta REPEAT_COUNTS+8,x
        sta REPEAT_COUNTS+16,x
        sta REPEAT_COUNTS+24,x
.end
        rts
.end
