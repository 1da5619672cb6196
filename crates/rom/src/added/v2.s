; Version 2: the code around opcodes.s and primitives.s. Most of it lies in the annex, bank 9. The rest, which the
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
is_hidden       = $A8C8
games_sound     = $D0E4
draw_numbered   = $F057     ; the game's frame A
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

; Working memory, which the game also takes as lost after any call.
temp            = $00
slot            = $01       ; of a child
script          = $02       ; and $03
result          = $04       ; and $05. The interrupt changes $06, in any frame that lags
argument        = ARGUMENTS

FACES_RIGHT     = $01
STARTED         = $40
NONE            = $FF
COIN            = 2
BOSS_SHOT       = 10
BOSS_SHOT_TILE  = $80
ENGINE_BANK     = 14
ANNEX_BANK      = 9
FIRST_NEW       = 101
TO_CONSOLE      = $C0       ; turns the high byte of an address in the annex into the console's

; What `far` can be asked for. Other numbers are tables, counted from NEW_SIZES.
OPEN            = 1
RUN             = 2
IS_NEW          = 3
IS_HURT         = 4
FETCH           = 6
MOVE            = 7
TEND_GATES      = 8
MEETS_WEAPON    = 9
MEETS_SPELL     = 10
IS_KILLED       = 11
IS_DEAD         = 12
IS_TAKEN        = 13

.group hurt OnHealthBelow OnHit
.group born Repeat hurt Call Return SetVar AddVar IfVarLessThan IfVarEquals Play KnockBack
.group spawns Shoot Spawn Launch Drop
.group moves Launch Leap Circle Dive Chase FlyTo Drop
.group guards Guard OnDeath KnockBack
.group deaths OnDeath StayDead
.group reads_near spawns hurt deaths Leap Dive Chase IfHeroBehind Play Strike LockRoom Scatter MoveBeside PushHero
.group calls_near reads_near IfWallAhead IfLedgeAhead IfOnFloor IfHeroWithin Die Strike PlayMusic

; ---- Where the game comes to us ----

.hook $A6BE lda (SCRIPT_CURSOR),y / cmp #$FF => jmp fetch / nop
.hook $A689 lda BEHAVIOUR,x => jmp before_behaviour
.hook $A6A4 lda SCRIPT_CURSOR / sta SCRIPT_LOW,x => jmp save_cursor / nop / nop
.needs games_own lda $A6D9,y
.if born
.hook $A686 jsr run_opcodes => jsr start_turn
.end
.if PlaySound Guard Give
.needs $884B jsr games_sound
.end
.if spawns
.needs $CDAA lda TILE_COUNTS,y
.end
.if companions
.hook $C2A3 jsr pick_tile_bank / jsr load_tiles => jsr far_call / .byte ANNEX_BANK / .word load_with_companions-1
.end
.if looks
.if Play
.hook $8C0A lda ID,x => jsr animate
.else
.hook $8C0A lda ID,x => jsr look
.end
.hook $8C8F ldy ID,x => jmp draw
.hook $CD78 lda BANK / pha / ldx loading_bank => jsr far_call / .byte ANNEX_BANK / .word find_tiles-1 / rts
.hook $88FB lda ID,x => jsr item_taken
.hook $C2E6 jmp $CFF4 => jmp share
.needs draw_frame ldy #0 / lda (frame),y
.end
.if kinds
.hook $8A1F lda ID,x => jsr body_box
.hook $C24A lda #NONE / sta BEHAVIOUR,x => lda #KIND_IS_PLACED / jsr far
.hook $A226 lda #0 / sta PHASE,y => lda #KIND_IS_WOKEN / jsr far
.hook $9D6F sta HEALTH,y => jsr spat
.reads lda CATEGORIES,y => jsr category
.reads lda CATEGORIES,x => jsr category_by_x
.reads lda TARGET_SIZES,y => jsr target_width
.reads lda TARGET_SIZES+1,y => jsr target_height
.reads lda EXPERIENCE_REWARDS,y => jsr experience
.reads lda DROPS,y => jsr drop
.reads lda DAMAGES,y => jsr damage
.reads lda RESISTANCES,y => jsr resistance
.end

.if guards
.hook $883A lda ID,x => jsr meets_weapon
.hook $8B3C ldy SPELL => jsr meets_spell
.end
.if deaths
.hook $8208 lda ID,x => jsr is_killed
.hook $889C lda ID,x => jsr is_killed
.end
.if OnDeath
.hook $8914 jsr is_hidden => jsr is_harmless
.end
.if KnockBack
.hook $8494 jsr $849A => jsr steps
.hook $8864 sta FLAGS,x => jsr turns
.hook $8B3F lda SPELL_PUSHES,y => jmp pushes
.end
.if SayText
.hook $7FFB .byte NONE,NONE,NONE => jmp speak
.end
.if OnDeath Die
.needs $88AE lda #0 / sta STUN,x
.end
.if Strike
.needs $89AE lda INVULNERABLE
.end
.if LockRoom Flash
.hook $E526 lda PRESSED / and #$08 => jsr tries_door / nop
.end

; At power-on and reset the game clears all RAM but the stack's page, in which our luck has its
; state. These replace a second write of 0 to the picture's mask and a second setting of the stack
; pointer, and take as many cycles. A is 0.
.if IfChance Scatter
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

.if calls_near
; A routine that the annex has called returns here.
return_far:
        pha
        txa
        pha
        .push is_back
        jmp to_annex
.end

.if born
; Comes before a sprite's opcodes on every frame. Only a new sprite has no behaviour.
start_turn:
.if hurt
        lda HEALTH,x
        cmp LAST_HEALTH,x       ; clears the carry if it has lost health
        sta LAST_HEALTH,x
.end
        lda #IS_NEW
        ldy BEHAVIOUR,x
        iny
.if hurt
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

; Here, because the console's events come from these two banks.
.if PlayMusic
set_music:
        sty MUSIC
        rts
.end

.if reads_near
read_near:
        lda (script),y
        rts
.end

; ==== Scripts in the annex. The game runs a copy of one instruction, in WINDOW. ====

.block window

; A behaviour reads its operands on its first frame.
before_behaviour:
.if moves
        lda BEHAVIOUR,x
        asl
        cmp #Launch+Launch
        bcc is_behaviour
        lda #MOVE
        jsr far
        jmp $A6A1
is_behaviour:
.end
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
is_end:
.if OnDeath
        lda PUSH,x
        cmp #DYING
        bne lives
        lda BEHAVIOUR,x
        bpl waits
        lda #IS_DEAD
        bne go_far              ; always
lives:
.end
        jmp run_end
.if opcodes
ours:   lda BEHAVIOUR,x
        bpl waits
.if Launch
        ldy #8
.else
        ldy #6
.end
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
        asl
        asl                     ; loses 256, and sets the carry
        adc #<body_boxes-149
        sta script
        lda #0
        adc #>body_boxes-149
        sta script+1
has_box:
        rts

; These are read so seldom that there is time to switch banks. The annex replaces what is pushed.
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
        jsr far
games_number:
        pla
        rts

spat:   sta HEALTH,y
        lda #KIND_IS_SPAT
        jmp far
.end

.if looks
; The game waits here for a screen's tiles to arrive.
share:  jsr far_call
        .byte ANNEX_BANK
        .word load_shared-1
        jmp $CFF4

item_taken:
        lda #IS_TAKEN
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
has_look:
        rts

.if Play
; A kind with animations of its own has no use for its model's.
animate:
        jsr look
        cmp #NONE
        bne has_look
        pla
        pla
        bne has_art             ; always, and Y is the id
.end

; A is the pose.
draw:   ldy ID,x
        cpy #FIRST_LOOK
        bcc is_numbered
.if kinds
.else
        cpy #END_OF_LOOKS
        bcs is_numbered
.end
        sta script
        lda looks-FIRST_LOOK,y
        bmi has_art
        tay
        lda script
is_numbered:
        clc
        jmp $8C92
has_art:
        lda #ENGINE_BANK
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

.include kinds.s
.include art.s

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

.if calls_near
is_back:
        pla
        tax
        pla
        rts
.end

; Runs an opcode of ours at once, and takes the game's own to its interpreter.
fetch_far:
        jsr copy_far
.if opcodes
        lda WINDOW
        cmp #$FF
        beq is_games
        asl
        cmp #IfHealthLessThan+IfHealthLessThan
        bcc is_games
        lda BEHAVIOUR,x
        bpl must_wait
.if Launch
        ldy #8
        lda (script),y
        sta WINDOW+8
        dey
        lda (script),y
        sta WINDOW+7
.end
        jmp run
must_wait:
        rts
is_games:
.end
        jsr into_window
        pla
        pla
        .push has_opcode
        jmp to_near

open_far:
        jsr copy_far
        jmp into_window

do_far: cmp #FETCH
        beq fetch_far
        cmp #OPEN
        beq open_far
.if moves
        .on MOVE move_on
.end
.if opcodes
        .on RUN run
.end
.if LockRoom
        .on TEND_GATES tend_gates
.end
.if born
        .on IS_NEW be_born
.end
.if hurt
        .on IS_HURT be_hurt
.end
.if guards
        .on MEETS_WEAPON stops_weapon
        .on MEETS_SPELL stops_spell
.end
.if deaths
        .on IS_KILLED starts_dying
.end
.if OnDeath
        .on IS_DEAD die
.end
.if looks
        .on IS_TAKEN model_of
.end
.if kinds
        jmp for_kinds
.end
        rts

; Copies the instruction at the cursor, and notes whether it waits. Leaves Y at 0.
copy_far:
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
        bne is_copied
is_immediate:
        tya
        sta WAITS_HIGH,x
is_copied:
        rts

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
; Gives in A the kind that the current sprite is, or is a copy of.
model_of:
        ldy CURRENT_SLOT
        lda ID,y
        bmi is_model
        tay
        lda MODELS,y
        bpl is_model
        tya
is_model:
        rts

; Y is the id, and `script` the pose.
draw_own:
.if Play
        ldx CURRENT_SLOT
        jsr has_animations
        beq has_own_pose
        lda FLAGS,x
        lsr
        lda #0
        ror
        lsr
        sta FLIP
        jsr animated_pose
        sta script
        ldy ID,x
        lda OWN_POSE_COUNTS,y
        bpl has_own_pose
        lda script
        pha
        jsr model_of
        tay
        lda #<FIRST_FRAMES
        sta script
        lda #>FIRST_FRAMES
        sta script+1
        jsr read_bank_14
        sta temp
        pla
        clc
        adc temp
        jsr draw_numbered
        pla
        tax
        jmp switch_bank
has_own_pose:
.end
        lda POSES_LOW,y
        sta frame
        lda POSES_HIGH,y
        bpl is_apart
; As in draw_apart. A call would cost each sprite 12 cycles on every frame.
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
is_apart:
        jmp draw_apart

; Says where the tiles of loading_kind lie, and how many they are.
find_tiles:
        ldy loading_kind
        bmi in_games_banks
        lda OWN_POSE_COUNTS,y
        bpl has_own_art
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
has_own_art:
        lda SHARED_STARTS,y
        bmi in_own_bank
        lda #0
        sta loading_count
        rts
in_own_bank:
        lda TILE_BANKS,y
        sta loading_bank
        lda TILES_LOW,y
        sta loading_from
        lda TILES_HIGH,y
        sta loading_from+1
        lda OWN_TILE_COUNTS,y
        sta loading_count
        jmp call_trampoline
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
; The instruction has been copied, and the cursor is still at it.
; Its entry has its function, its size, and its way on, to which that function returns.
run:    lda WINDOW
        asl
        asl
        tay
        lda opcode_entries+2,y
        sta WINDOW
        clc
        adc SCRIPT_CURSOR
        sta SCRIPT_CURSOR
        bcc is_past
        inc SCRIPT_CURSOR+1
is_past:
        lda #<ways_on-1
        clc
        adc opcode_entries+3,y
        sta temp
        lda #>ways_on-1
        adc #0
        pha
        lda temp
        pha
        lda opcode_entries+1,y
        pha
        lda opcode_entries,y
        pha
        rts

ways_on:
; Takes the first of a test's labels if A says yes. WINDOW holds the size of the instruction.
choose_label:
        ldy WINDOW
        lsr
        bcc has_label
        dey
        dey
has_label:
        lda WINDOW-2,y
        sta SCRIPT_CURSOR
        lda WINDOW-1,y
        sta SCRIPT_CURSOR+1
        jsr finish
go_on_near:
        pla
        pla
        .push run_opcodes
        jmp to_near
go_on_if_there:
        lda ID,x
        cmp #NONE
        bne go_on_near
end_turn:
        rts

.include speech.s
.end

; The block `routines` starts in the first of these.
.include opcodes.s
.include primitives.s

; ==== Guards, deaths and locked rooms, near the game's code ====

.block fights

; Each of these three returns for its caller if the blow is to do no more.
.if guards
meets_weapon:
        lda #MEETS_WEAPON
        bne ask                 ; always
meets_spell:
        lda #MEETS_SPELL
.end
.if deaths
.if guards
        bne ask                 ; always
.end
is_killed:
        lda #IS_KILLED
.end
.if guards deaths
ask:    jsr far
        beq blow_lands
        pla
        pla
blow_lands:
        ldy SPELL
        lda ID,x
        rts
.end

.if OnDeath
is_harmless:
        lda PUSH,x
        cmp #DYING
        beq is_dying
        jmp is_hidden
is_dying:
        asl
        rts
.end

.if KnockBack
; A step is the weapon's knock-back if it returns to the sprite pass, which fills page $80.
steps:  lda PUSH_FRAMES,x
        cmp #STEADY
        bne moves_on
        tsx
        lda $0104,x
        ldx CURRENT_SLOT
        cmp #$80
        bne moves_on
        pla
        pla
        rts
moves_on:
        jmp $849A

turns:  ldy PUSH_FRAMES,x
        cpy #STEADY
        beq has_turned
        sta FLAGS,x
has_turned:
        rts

pushes: lda PUSH_FRAMES,x
        cmp #STEADY
        beq is_unmoved
        lda SPELL_PUSHES,y
        jmp $8B42
is_unmoved:
        jmp $8B5F
.end

.if LockRoom Flash
tries_door:
.if Flash
        lda STORY_FLAGS
        lsr
        bcc has_colour
        dec STORY_FLAGS
        lsr PICTURE_MASK
        asl PICTURE_MASK
has_colour:
.end
.if LockRoom
        lda GATE_BLOCK
        beq is_unlocked
        lda #TEND_GATES
        jsr far
        lda #0
        rts
is_unlocked:
.end
        lda PRESSED
        and #$08
        rts
.end

.block animations
        .animations

.block texts
        .texts
