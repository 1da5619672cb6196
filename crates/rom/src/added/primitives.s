; What the compiled opcodes call: engine/src/opcodes/primitives.rs, and arithmetic.
;
; X holds the sprite's slot before and after. A lone byte comes in A, and other arguments from
; `argument` on. A byte, or 1 for yes, goes back in A, and a word in `result`. A routine stands below
; all that name it.

; ---- Arithmetic, on the two words at `argument` ----

.routine multiply
        lda #0
        sta result
        sta result+1
next_bit:
        lsr argument+3
        ror argument+2
        bcc is_added
        clc
        lda result
        adc argument
        sta result
        lda result+1
        adc argument+1
        sta result+1
is_added:
        asl argument
        rol argument+1
        lda argument+2
        ora argument+3
        bne next_bit
        rts
.end

; The divisor is below 32768. The quotient grows where the dividend was. The rest is in `result`, or
; in A if the divisor is a byte, which takes half the time.
.routine divide
        ldy #16
        lda argument+3
        beq short_digit
        lda #0
        sta result
        sta result+1
next_digit:
        asl argument
        rol argument+1
        rol result
        rol result+1
        lda result
        cmp argument+2
        lda result+1
        sbc argument+3
        bcc has_digit
        sta result+1
        lda result
        sbc argument+2
        sta result
        inc argument
has_digit:
        dey
        bne next_digit
        beq has_quotient        ; always
short_digit:
        asl argument
        rol argument+1
        rol
        bcs goes_into
        cmp argument+2
        bcc has_short_digit
goes_into:
        sbc argument+2
        inc argument
has_short_digit:
        dey
        bne short_digit
has_quotient:
        lda argument
        sta result
        lda argument+1
        sta result+1
        rts
.end

; ---- A sprite ----

.routine finish
        lda FLAGS,x
        and #$FF-STARTED
        sta FLAGS,x
        lda BEHAVIOUR,x
        ora #$80
        sta BEHAVIOUR,x
        rts
.end

.routine face_hero
        lda HERO_X
        cmp X,x
        beq is_faced
        lda FLAGS,x
        and #$FF-FACES_RIGHT
        adc #0
        sta FLAGS,x
is_faced:
        rts
.end

.routine count_of
        ldy #0
        sty temp
count_slot:
        cmp ID,y
        bne other_kind
        inc temp
other_kind:
        iny
        cpy #8
        bcc count_slot
        lda temp
        rts
.end

.routine gap_to_hero
        .near $82F8
.end

.routine has_floor
        jsr probe_floor
        jmp is_any
probe_floor:
        .near $8543
.end

.routine faces_a_wall
        lda FLAGS,x
        and #FACES_RIGHT
        tax
        jsr probe_side
        jmp has_probed
probe_side:
        .near $8710
.end

.routine steps_into_wall
        lda argument
        sta $0374
        lda argument+1
        sta $0375
        jsr step_across
        jmp has_probed
step_across:
        .near $8494
.end

.routine climbs_into_wall
        lda argument
        sta $0376
        lda argument+1
        sta $0377
        jsr step_vertically
        jmp has_probed
step_vertically:
        .near $85C4
.end

.routine be_killed
        lda ID,x
        cmp #$18                ; Sugata's flash ends with it
        bne is_plain
        lda PICTURE_MASK
        and #$FE
        sta PICTURE_MASK
is_plain:
        .near $88A9
.end

.routine hit_hero
        jsr touch_as_monster
        ldx CURRENT_SLOT
        rts
touch_as_monster:
        .near $89AE
.end

.routine bottom_of
        lda ID,x
.if kinds
        cmp #FIRST_NEW
        bcc has_games_box
        cmp #KIND_COUNT
        bcs has_games_box
        sbc #FIRST_NEW-1        ; the carry is clear
        asl
        asl
        tay
        lda NEW_BODY_BOXES+1,y
        adc NEW_BODY_BOXES+3,y
        rts
has_games_box:
.end
        ldy #0
        sty script+1
        asl
        rol script+1
        asl
        rol script+1
        adc #<BODY_BOXES
        sta script
        lda script+1
        adc #>BODY_BOXES
        sta script+1
        iny
        jsr read_bank_14
        sta temp
        ldy #3
        jsr read_bank_14
        clc
        adc temp
        rts
.end

.routine category_of
        ldy ID,x
.if kinds
        cpy #FIRST_NEW
        bcc is_listed
        cpy #KIND_COUNT
        bcs is_listed
        lda NEW_CATEGORIES-FIRST_NEW,y
        rts
is_listed:
.end
        lda #<CATEGORIES
        sta script
        lda #>CATEGORIES
        sta script+1
        jmp read_bank_14
.end

.routine is_version_2
        lda #1
        rts
.end

; ---- Its script and its animations ----

.routine script_start
        lda ID,x
        asl
        tay
.if kinds
        cmp #FIRST_NEW+FIRST_NEW
        bcc has_games_script
        lda ID,x
        cmp #KIND_COUNT
        bcs has_games_script
        lda NEW_SCRIPT_POINTERS-FIRST_NEW-FIRST_NEW,y
        sta result
        lda NEW_SCRIPT_POINTERS-FIRST_NEW-FIRST_NEW+1,y
        bcc has_start           ; always
has_games_script:
.end
        lda #<SCRIPT_POINTERS
        sta script
        lda #>SCRIPT_POINTERS
        sta script+1
        jsr read_bank_14
        sta result
        iny
        jsr read_bank_14
has_start:
        sta result+1
        cmp #$40
        bcs is_script
        lda #0
        sta result
        sta result+1
is_script:
        rts
.end

.routine script_byte
        ldy #0
        lda argument
        sta script
        lda argument+1
        sta script+1
        bpl is_in_annex
        jmp read_bank_14
is_in_annex:
        eor #TO_CONSOLE
        sta script+1
        lda (script),y
        rts
.end

; Points `script` at its steps. It keeps Y and `script` if there are none, and sets the zero flag.
.routine has_animations
        lda ID,x
        cmp animations+3
        bcs has_none
        sec
        sbc animations+2
        bcc has_none
        asl
        tay
        lda animations+4,y
        ora animations+5,y
        beq has_none
        lda animations+4,y
        adc #<animations
        sta script
        lda animations+5,y
        adc #>animations
        sta script+1
        lda #1
        rts
has_none:
        ldy ID,x
        lda #0
        rts
.end

.routine step_byte
        tay
        lda (script),y
        rts
.end

; ---- The screen, sound and speech. These routines of the game's lie in the fixed bank. ----

.routine block_property
        tay
        jmp $E8C6
.end

.routine is_solid_block
        tay
        jsr $E87F
        cmp #1
        lda #0
        rol
        rts
.end

.routine set_block
        txa
        pha
        ldx argument
        lda argument+1
        sta BLOCKS,x
        jsr $D7C5
        pla
        tax
        rts
.end

.routine make_sound
        jmp games_sound
.end

.routine start_music
        tay
        .near set_music
.end

; The dialogue draws the sprites meanwhile, and keeps their slot's number.
.routine open_dialogue
        jsr far_call
        .byte 12
        .word $8242-1
        ldx CURRENT_SLOT
        rts
.end

; Through a far call, so that those who watch the game for dialogues see it.
.routine show_text
        tay
        lda #OWN_DIALOGUE
        jsr far_call
        .byte ANNEX_BANK
        .word SPEECH-1
        ldx CURRENT_SLOT
        rts
.end

; ---- Making a sprite ----

.routine spawn_beside
        ldy #7
        lda #NONE
find_slot:
        cmp ID,y
        beq has_slot
        dey
        bpl find_slot
        rts
has_slot:
        sty slot
        lda argument
        sta ID,y
        lda FLAGS,x
        and #FACES_RIGHT
        sta FLAGS,y
        lda argument+2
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
        ldy argument
        jsr read_bank_14
        ldx slot
        sta HEALTH,x
.if kinds
        jsr take_numbers
.end

        ldy CURRENT_SLOT
        lda FLAGS,y
        lsr
        lda argument+1
        bcs has_offset
        lda SIZE,x              ; mirrored: its width, less the child's and the offset
        jsr size_width
        clc
        adc argument+1
        sta temp
        ldy CURRENT_SLOT
        lda SIZE,y
        jsr size_width
        sec
        sbc temp
has_offset:
        ldy CURRENT_SLOT
        clc
        adc X,y
        sta X,x

        ldx argument
.if looks
        bmi has_kind
        lda MODELS,x
        bmi has_kind
        tax
has_kind:
.end
        lda #0
        cpx #COIN
        beq has_tile
        lda FIRST_TILE,y        ; its own tiles come first, and then those of each companion
        sta temp
        lda ID,y
        pha
        lda argument
        jsr tile_count
        tax
        pla
        ldy #BOSS_SHOT
        cpy argument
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
        cmp argument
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
        tya
        rts

; Of the kind in A.
tile_count:
        tay
.if looks
        bmi games_count
        lda OWN_POSE_COUNTS,y
        bmi has_no_art
        lda SHARED_STARTS,y
        asl
        lda #0
        bcc has_count
        lda OWN_TILE_COUNTS,y
has_count:
        rts
has_no_art:
        lda MODELS,y
        bmi games_count
        tay
games_count:
.end
        lda TILE_COUNTS,y
        rts

wake_sprite:                    ; readies slot Y for its first frame
        .near $A202
.end

; ---- What those share ----

.routine width_of
        lda SIZE,x
        jmp size_width
.end

; Of the size class in A.
.routine size_width
        tay
        lda #<SIZE_WIDTHS
        sta script
        lda #>SIZE_WIDTHS
        sta script+1
        jmp read_bank_14
.end

.routine height_of
        ldy SIZE,x
        lda #<SIZE_HEIGHTS
        sta script
        lda #>SIZE_HEIGHTS
        sta script+1
        jmp read_bank_14
.end

; The byte that lies Y after `script`.
.routine read_bank_14
        .near read_near
.end

.routine has_probed
        lda LAST_PROBE
        jmp is_any
.end

.routine is_any
        ldx CURRENT_SLOT
        cmp #1
        lda #0
        rol
        rts
.end
