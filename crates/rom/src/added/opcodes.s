; Compiled from engine/src/opcodes by engine/tests/compile. Do not edit.

.routine opcode_entries
        .entry IfHealthLessThan if_health_less_than 6,choose_label-ways_on
        .entry IfChance if_chance 6,choose_label-ways_on
        .entry Repeat repeat 5,go_on_near-ways_on
        .entry Shoot spawn_child 4,go_on_near-ways_on
        .entry Spawn spawn_child 4,go_on_near-ways_on
        .entry IfWallAhead if_wall_ahead 6,choose_label-ways_on
        .entry IfLedgeAhead if_ledge_ahead 6,choose_label-ways_on
        .entry IfOnFloor if_on_floor 5,choose_label-ways_on
        .entry IfHeroWithin if_hero_within 6,choose_label-ways_on
        .entry IfHeroFacing if_hero_facing 5,choose_label-ways_on
        .entry IfHeroAbove if_hero_above 5,choose_label-ways_on
        .entry IfHeroJumping if_hero_jumping 5,choose_label-ways_on
        .entry IfHeroSwinging if_hero_swinging 5,choose_label-ways_on
        .entry IfCountLessThan if_count_less_than 7,choose_label-ways_on
        .entry IfQuest if_quest 6,choose_label-ways_on
        .entry PlaySound play_sound 2,go_on_near-ways_on
        .entry PlayMusic play_music 2,go_on_near-ways_on
        .entry SetField set_field 3,go_on_near-ways_on
        .entry Face face 2,go_on_near-ways_on
        .entry Hide hide 1,go_on_near-ways_on
        .entry Show show 1,go_on_near-ways_on
        .entry MoveTo move_to 3,go_on_near-ways_on
        .entry MoveBesideHero move_beside_hero 3,go_on_near-ways_on
        .entry Vanish vanish 0,end_turn-ways_on
        .entry OnHealthBelow pass_mark 4,go_on_if_there-ways_on
        .entry OnHit pass_reaction 3,go_on_if_there-ways_on
        .entry Play play 2,go_on_near-ways_on
        .entry Launch launch 9,go_on_near-ways_on
        .entry Leap leap 4,end_turn-ways_on
        .entry Circle circle 3,end_turn-ways_on
        .entry Dive dive 3,end_turn-ways_on
        .entry Chase chase 3,end_turn-ways_on
        .entry FlyTo fly_to 4,end_turn-ways_on
        .entry Guard guard 3,go_on_near-ways_on
        .entry IfHeroBehind if_hero_behind 5,choose_label-ways_on
        .entry OnDeath pass_reaction 3,go_on_if_there-ways_on
        .entry Die die 0,end_turn-ways_on
        .entry Call call 3,go_on_near-ways_on
        .entry Return go_back 1,go_on_near-ways_on
        .entry SetVar set_var 3,go_on_near-ways_on
        .entry AddVar add_var 3,go_on_near-ways_on
        .entry IfVarLessThan if_var_less_than 7,choose_label-ways_on
        .entry IfVarEquals if_var_equals 7,choose_label-ways_on
        .entry Say say 2,go_on_near-ways_on
        .entry Give give 2,go_on_near-ways_on
        .entry IfHasItem if_has_item 6,choose_label-ways_on
        .entry SetQuest set_quest 2,go_on_near-ways_on
        .entry SetFlag set_flag 2,go_on_near-ways_on
        .entry ClearFlag clear_flag 2,go_on_near-ways_on
        .entry IfFlag if_flag 6,choose_label-ways_on
        .entry StayDead stay_dead 2,go_on_if_there-ways_on
        .entry LockRoom lock_room 3,go_on_near-ways_on
        .entry UnlockRoom unlock_room 1,go_on_near-ways_on
        .entry Strike strike 5,go_on_near-ways_on
        .entry Heal heal 3,go_on_near-ways_on
        .entry KnockBack knock_back 2,go_on_near-ways_on
        .entry SayText say_text 2,go_on_near-ways_on
        .entry Drop drop_prize 5,go_on_near-ways_on
        .entry Scatter scatter 3,go_on_near-ways_on
        .entry MoveBeside move_beside 4,go_on_near-ways_on
        .entry Dismiss dismiss 2,go_on_near-ways_on
        .entry PushHero push_hero 2,go_on_near-ways_on
        .entry Flash flash 1,go_on_near-ways_on
.end

.routine tend_gates
        lda BLOCKS_LEFT+14
        and #15
        sta $40
        lda $40
        beq tend_gates_1
        lda $40
        cmp #12
        bcs tend_gates_1
        lda #0
        sta $3B
        lda $40
        asl
        asl
        asl
        asl
        sta $3C
        jsr tend_gate
        lda #1
        sta $3B
        lda $40
        asl
        asl
        asl
        asl
        ora #15
        sta $3C
        jsr tend_gate
tend_gates_1:
        lda #2
        sta $3B
        lda $40
        sta $3C
        jsr tend_gate
        lda #3
        sta $3B
        lda $40
        ora #192
        sta $3C
        jsr tend_gate
        inc BLOCKS_LEFT+14
        lda BLOCKS_LEFT+14
        cmp #32
        beq tend_gates_6
        lda BLOCKS_LEFT+14
        cmp #48
        bne tend_gates_4
tend_gates_6:
        jsr is_held
        tay
        beq tend_gates_7
        lda #16
        sta BLOCKS_LEFT+14
        rts
tend_gates_7:
        lda BLOCKS_LEFT+14
        cmp #48
        bne tend_gates_9
        lda #0
        sta BLOCKS_LEFT+15
tend_gates_9:
tend_gates_4:
        rts
.end

.routine is_held
        lda BLOCKS_RIGHT+15
        jsr count_of
        tay
        beq is_held_1
        lda #1
        rts
is_held_1:
        lda #0
        sta $3B
is_held_3:
        lda $3B
        cmp #8
        bcs is_held_4
        lda BLOCKS_RIGHT+15
        cmp #254
        beq is_held_5
        txa
        pha
        lda $3B
        tax
        stx CURRENT_SLOT
        jsr holds_room
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        tay
        beq is_held_5
        lda #1
        rts
is_held_5:
        inc $3B
        jmp is_held_3
is_held_4:
        lda #0
        rts
.end

.routine holds_room
        lda ID,x
        cmp #255
        bne holds_room_1
        lda #0
        rts
holds_room_1:
        jsr category_of
        sta $3A
        cmp #7
        beq holds_room_5
        lda $3A
        bne holds_room_3
        lda BLOCKS_RIGHT+15
        cmp #253
        bne holds_room_3
holds_room_5:
        lda #1
        rts
holds_room_3:
        lda #0
        rts
.end

.routine tend_gate
        lda $3B
        asl
        asl
        asl
        asl
        sta $3E
        lda BLOCKS_LEFT+14
        and #15
        sta $3F
        lda $3E
        ora $3F
        sta $3D
        ldy $3C
        lda BLOCKS,y
        sta $3E
        cmp BLOCKS_LEFT+15
        bne tend_gate_1
        lda BLOCKS_LEFT+14
        cmp #16
        bcs tend_gate_3
        ldy $3D
        lda $3E
        sta BLOCKS_LEFT,y
        rts
tend_gate_3:
        lda BLOCKS_LEFT+14
        cmp #32
        bcc tend_gate_5
        ldy $3D
        lda BLOCKS_LEFT,y
        cmp $3E
        beq tend_gate_5
        lda $3C
        sta argument
        ldy $3D
        lda BLOCKS_LEFT,y
        sta argument+1
        jsr set_block
tend_gate_5:
        rts
tend_gate_1:
        lda BLOCKS_LEFT+14
        cmp #32
        bcs tend_gate_8
        lda $3E
        jsr is_solid_block
        tay
        bne tend_gate_8
        lda $3E
        jsr block_property
        cmp #9
        bcs tend_gate_13
        ldy $3B
        lda NEIGHBOURS,y
        cmp #255
        beq tend_gate_11
        ldy $3D
        lda BLOCKS_LEFT,y
        jsr is_solid_block
        tay
        bne tend_gate_11
tend_gate_13:
        lda #1
        jmp tend_gate_12
tend_gate_11:
        lda #0
tend_gate_12:
        sta $3F
        lda $3F
        beq tend_gate_15
        lda $3C
        sta $3A
        jsr holds_hero
        tay
        bne tend_gate_15
        ldy $3D
        lda $3E
        sta BLOCKS_LEFT,y
        lda $3C
        sta argument
        lda BLOCKS_LEFT+15
        sta argument+1
        jsr set_block
tend_gate_15:
tend_gate_8:
        rts
.end

.routine holds_hero
        lda $3A
        asl
        asl
        asl
        asl
        clc
        adc #15
        sec
        sbc HERO_X
        cmp #31
        bcs holds_hero_1
        lda $3A
        ora #15
        sec
        sbc HERO_Y
        cmp #47
        bcs holds_hero_1
        lda #1
        rts
holds_hero_1:
        lda #0
        rts
.end

.routine unlock_room
        lda #254
        sta BLOCKS_RIGHT+15
        rts
.end

.routine lock_room
        lda WINDOW+2
        beq lock_room_1
        lda #253
        sta BLOCKS_RIGHT+15
        jmp lock_room_2
lock_room_1:
        lda BLOCKS_LEFT+15
        beq lock_room_5
        lda BLOCKS_RIGHT+15
        cmp #253
        beq lock_room_3
lock_room_5:
        lda ID,x
        sta BLOCKS_RIGHT+15
lock_room_3:
lock_room_2:
        lda BLOCKS_LEFT+15
        bne lock_room_6
        lda #0
        sta BLOCKS_LEFT+14
        lda WINDOW+1
        beq lock_room_8
        lda WINDOW+1
        jsr is_solid_block
        tay
        beq lock_room_8
        lda WINDOW+1
        jmp lock_room_9
lock_room_8:
        jsr wall
lock_room_9:
        sta BLOCKS_LEFT+15
lock_room_6:
        rts
.end

.routine wall
        lda #0
        sta $3A
wall_1:
        lda $3A
        cmp #200
        bcs wall_2
        lda #200
        sec
        sbc $3A
        tay
        lda BLOCKS,y
        sta $3B
        lda $3B
        beq wall_3
        lda $3B
        jsr block_property
        cmp #1
        bne wall_3
        lda $3B
        rts
wall_3:
        inc $3A
        jmp wall_1
wall_2:
        lda #0
        rts
.end

.routine clear_flag
        lda WINDOW+1
        sta $3A
        lda #0
        sta $3B
        jmp raise_flag
.end

.routine set_flag
        lda WINDOW+1
        sta $3A
        lda #1
        sta $3B
        jmp raise_flag
.end

.routine if_flag
        lda WINDOW+1
        sta $3A
        jmp is_flag_set
.end

.routine set_quest
        lda QUESTS
        ora WINDOW+1
        sta QUESTS
        rts
.end

.routine if_quest
        lda QUESTS
        eor #255
        sta $3A
        lda WINDOW+1
        and $3A
        bne if_quest_1
        lda #1
        rts
if_quest_1:
        lda #0
        rts
.end

.routine give
        lda #8
        jsr make_sound
.if OnDeath
        lda PUSH,x
        cmp #254
        bne give_1
        jsr note_death
.end
give_1:
        lda WINDOW+1
        sta $3A
        jsr special_bit
        sta $221
        lda WINDOW+1
        lsr
        lsr
        lsr
        lsr
        lsr
        sta $222
        lda SPECIAL_ITEMS
        ora $221
        sta SPECIAL_ITEMS
        lda $221
        bne give_3
        lda $222
        cmp #4
        beq give_6
        lda $222
        cmp #4
        bcs give_3
        lda WINDOW+1
        sta $3C
        jsr owns
        tay
        bne give_3
give_6:
        ldy $222
        lda WEAPON_COUNT,y
        sta $223
        lda $222
        sta $3A
        jsr room_in
        sta $224
        lda $223
        cmp $224
        bcs give_8
        lda WINDOW+1
        and #31
        sta $224
        lda $222
        asl
        asl
        clc
        adc $223
        sta $225
        ldy $225
        lda $224
        sta WEAPONS,y
        lda $223
        clc
        adc #1
        sta $224
        ldy $222
        lda $224
        sta WEAPON_COUNT,y
give_8:
give_3:
        rts
.end

.routine if_has_item
        lda WINDOW+1
        sta $3C
        jmp owns
.end

.routine owns
        lda $3C
        sta $3A
        jsr special_bit
        sta $3D
        lda $3C
        lsr
        lsr
        lsr
        lsr
        lsr
        sta $3E
        lda $3D
        bne owns_3
        lda #4
        cmp $3E
        bcs owns_1
owns_3:
        lda SPECIAL_ITEMS
        and $3D
        beq owns_4
        lda #1
        rts
owns_4:
        lda #0
        rts
owns_1:
        lda $3E
        sta $3A
        jsr room_in
        sta $3F
        lda #0
        sta $40
owns_6:
        lda $40
        cmp $3F
        bcs owns_7
        ldy $3E
        lda WEAPON_COUNT,y
        sta $41
        lda $40
        cmp $41
        bcs owns_8
        lda $3E
        asl
        asl
        clc
        adc $40
        tay
        lda WEAPONS,y
        sta $42
        lda $3C
        and #31
        sta $43
        lda $42
        cmp $43
        bne owns_8
        lda #1
        rts
owns_8:
        inc $40
        jmp owns_6
owns_7:
        ldy $3E
        lda SELECTED_WEAPON,y
        sta $40
        lda $3C
        and #31
        sta $41
        lda $40
        cmp $41
        bne owns_11
        lda #1
        rts
owns_11:
        lda #0
        rts
.end

.routine room_in
        lda $3A
        cmp #4
        bne room_in_1
        lda #8
        rts
room_in_1:
        lda #4
        rts
.end

.routine special_bit
        lda #0
        sta $3B
special_bit_1:
        lda $3B
        cmp #8
        bcs special_bit_2
        ldy $3B
        lda SPECIALS,y
        cmp $3A
        bne special_bit_3
        ldy $3B
        lda BITS,y
        rts
special_bit_3:
        inc $3B
        jmp special_bit_1
special_bit_2:
        lda #0
        rts
.end

.routine say_text
        lda WINDOW+1
        jmp show_text
.end

.routine say
        lda WINDOW+1
        jmp open_dialogue
.end

.routine stay_dead
        lda WINDOW+1
        sta $3A
        jsr is_flag_set
        tay
        beq stay_dead_1
        jsr vanish
stay_dead_1:
        rts
.end

.routine is_flag_set
        lda $3A
        bne is_flag_set_1
        lda QUESTS
        and #128
        beq is_flag_set_3
        lda #1
        rts
is_flag_set_3:
        lda #0
        rts
is_flag_set_1:
        lda $3A
        lsr
        lsr
        lsr
        and #3
        tay
        lda STORY_FLAGS,y
        sta $3B
        lda $3A
        and #7
        tay
        lda BITS,y
        sta $3C
        lda $3B
        and $3C
        beq is_flag_set_5
        lda #1
        rts
is_flag_set_5:
        lda #0
        rts
.end

.routine dismiss
        lda #0
        sta $3A
dismiss_1:
        lda $3A
        cmp #8
        bcs dismiss_2
        lda $3A
        cmp CURRENT_SLOT
        beq dismiss_3
        txa
        pha
        lda $3A
        tax
        stx CURRENT_SLOT
        jsr id_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        cmp WINDOW+1
        bne dismiss_3
        txa
        pha
        lda $3A
        tax
        stx CURRENT_SLOT
        jsr leave_slot
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
dismiss_3:
        inc $3A
        jmp dismiss_1
dismiss_2:
        rts
.end

.routine vanish
.if OnDeath
        lda PUSH,x
        cmp #254
        bne vanish_1
        jsr note_death
.end
vanish_1:
        jmp leave_slot
.end

.routine leave_slot
        lda #255
        sta ID,x
        sta BEHAVIOUR,x
        lda #0
        sta FLAGS,x
        rts
.end

.routine die
        jsr note_death
        lda FLAGS,x
        and #239
        sta FLAGS,x
        jsr be_killed
        lda SCRIPT_LOW,x
        sta SCRIPT_CURSOR
        lda SCRIPT_HIGH,x
        sta SCRIPT_CURSOR+1
        rts
.end

.routine stops_spell
.if OnDeath
        lda PUSH,x
        cmp #254
        bne stops_spell_1
        lda #1
        rts
.end
stops_spell_1:
.if Guard
        jsr parries_spell
        tay
        beq stops_spell_3
        lda #12
        jsr make_sound
        lda #255
        sta SPELL
        lda #1
        rts
.end
stops_spell_3:
        jsr is_steady
        tay
        beq stops_spell_5
        lda SPELL
        cmp #3
        bcs stops_spell_5
        lda #8
        sta STUN,x
stops_spell_5:
        lda #0
        rts
.end

.routine stops_weapon
.if OnDeath
        lda PUSH,x
        cmp #254
        bne stops_weapon_1
        lda #1
        rts
.end
stops_weapon_1:
.if Guard
        jsr parries_weapon
        tay
        beq stops_weapon_3
        lda #12
        jsr make_sound
        lda HERO_FLAGS
        and #127
        sta HERO_FLAGS
        lda #1
        rts
.end
stops_weapon_3:
        jsr is_steady
        tay
        beq stops_weapon_7
        lda SWING_PHASE
        cmp #2
        bne stops_weapon_7
        lda SWING_TIMER
        cmp #6
        bcc stops_weapon_7
        lda #1
        rts
stops_weapon_7:
        lda #0
        rts
.end

.routine parries_spell
        lda FLAGS,x
        and #1
        beq parries_spell_3
        lda #1
        jmp parries_spell_4
parries_spell_3:
        lda #0
parries_spell_4:
        sta $3B
        lda SPELL_FLAGS
        and #64
        beq parries_spell_5
        lda #1
        jmp parries_spell_6
parries_spell_5:
        lda #0
parries_spell_6:
        sta $3C
        lda $3B
        cmp $3C
        bne parries_spell_1
        lda #2
        jmp parries_spell_2
parries_spell_1:
        lda #1
parries_spell_2:
        sta $3A
        lda #252
        ora $3A
        sta $3C
        lda VALUE,x
        and $3C
        sta $3B
        lda #240
        ora $3A
        sta $3C
        lda $3B
        cmp $3C
        bne parries_spell_7
        lda #1
        rts
parries_spell_7:
        lda #0
        rts
.end

.routine parries_weapon
        lda FLAGS,x
        and #1
        beq parries_weapon_3
        lda #1
        jmp parries_weapon_4
parries_weapon_3:
        lda #0
parries_weapon_4:
        sta $3A
        lda HERO_FLAGS
        and #64
        beq parries_weapon_5
        lda #1
        jmp parries_weapon_6
parries_weapon_5:
        lda #0
parries_weapon_6:
        sta $3B
        lda $3A
        cmp $3B
        bne parries_weapon_1
        lda FLAGS,x
        and #32
        beq parries_weapon_7
        lda #1
        rts
parries_weapon_7:
        lda #0
        rts
parries_weapon_1:
        lda FLAGS,x
        and #8
        beq parries_weapon_9
        lda #1
        rts
parries_weapon_9:
        lda #0
        rts
.end

.routine knock_back
        lda WINDOW+1
        bne knock_back_1
        lda #128
        jmp knock_back_2
knock_back_1:
        lda #0
knock_back_2:
        sta PUSH_FRAMES,x
        rts
.end

.routine guard
        lda WINDOW+2
        cmp #1
        beq guard_1
        lda WINDOW+1
        and #3
        sta $3A
        lda #240
        ora $3A
        sta VALUE,x
guard_1:
        lda WINDOW+2
        cmp #2
        beq guard_3
        lda WINDOW+1
        and #1
        beq guard_5
        lda FLAGS,x
        ora #8
        jmp guard_6
guard_5:
        lda FLAGS,x
        and #247
guard_6:
        sta FLAGS,x
        lda WINDOW+1
        and #2
        beq guard_7
        lda FLAGS,x
        ora #32
        jmp guard_8
guard_7:
        lda FLAGS,x
        and #223
guard_8:
        sta FLAGS,x
guard_3:
        rts
.end

.routine heal
        lda WINDOW+2
        bne heal_1
        lda #255
        jmp heal_2
heal_1:
        lda WINDOW+2
heal_2:
        sta $3B
        lda HEALTH,x
        cmp $3B
        bcs heal_3
        lda $3B
        sec
        sbc HEALTH,x
        sta $3D
        lda WINDOW+1
        cmp $3D
        bcs heal_5
        lda HEALTH,x
        clc
        adc WINDOW+1
        jmp heal_6
heal_5:
        lda $3B
heal_6:
        sta $3C
        sta $3A
        jsr set_health
heal_3:
        rts
.end

.routine flash
        lda PICTURE_MASK
        ora #1
        sta PICTURE_MASK
        lda STORY_FLAGS
        ora #1
        sta STORY_FLAGS
        rts
.end

.routine push_hero
        lda WINDOW+1
        sta $3A
        jsr unsigned
        cmp #15
        bcs push_hero_1
        lda WINDOW+1
        sta $3A
        jsr unsigned
        jmp push_hero_2
push_hero_1:
        lda #15
push_hero_2:
        sta $40
        jsr is_hero_on_left
        sta $42
        lda WINDOW+1
        cmp #128
        bcc push_hero_5
        lda #1
        jmp push_hero_6
push_hero_5:
        lda #0
push_hero_6:
        sta $43
        lda $42
        cmp $43
        beq push_hero_3
        lda #1
        jmp push_hero_4
push_hero_3:
        lda #0
push_hero_4:
        sta $41
        lda HERO_X
        sta $3A
        lda $40
        sta $3B
        lda $41
        sta $3C
        lda #240
        sta $3D
        jsr moved
        sta $42
        lda $41
        beq push_hero_7
        lda $42
        jmp push_hero_8
push_hero_7:
        lda $42
        clc
        adc #15
push_hero_8:
        lsr
        lsr
        lsr
        lsr
        sta $43
        lda HERO_Y
        sta $60
        lda $43
        sta $3A
        lda $60
        sta $3B
        jsr is_wall
        tay
        bne push_hero_9
        lda $43
        sta $3A
        lda $60
        clc
        adc #16
        sta $3B
        jsr is_wall
        tay
        bne push_hero_9
        lda $43
        sta $3A
        lda $60
        clc
        adc #31
        sta $3B
        jsr is_wall
        tay
        bne push_hero_9
        lda $42
        sta HERO_X
push_hero_9:
        rts
.end

.routine is_wall
        lda $3B
        and #240
        ora $3A
        sta $3C
        ldy $3C
        lda BLOCKS,y
        jmp is_solid_block
.end

.routine strike
        lda X,x
        sta $3A
        lda WINDOW+1
        sta $3B
        jsr shifted
        lda result
        sta $3F
        lda result+1
        sta $40
        lda FLAGS,x
        and #1
        bne strike_1
        lda X,x
        sta $3A
        lda WINDOW+1
        eor #255
        sta $3B
        jsr shifted
        lda result
        sta $220
        lda result+1
        sta $221
        jsr width_of
        sta $222
        clc
        lda $220
        adc $222
        sta $43
        lda $221
        adc #0
        sta $60
        clc
        lda $43
        adc #2
        sta $41
        lda $60
        adc #0
        sta $42
        sec
        lda $41
        sbc WINDOW+3
        sta $3F
        lda $42
        sbc #0
        sta $40
strike_1:
        lda HERO_X
        sta $3A
        lda #0
        sta $3B
        jsr shifted
        lda result
        sta $41
        lda result+1
        sta $42
        clc
        lda $41
        adc #11
        sta $43
        lda $42
        adc #0
        sta $60
        lda $43
        cmp $3F
        lda $60
        sbc $40
        bcc strike_5
        clc
        lda $3F
        adc WINDOW+3
        sta $220
        lda $40
        adc #0
        sta $221
        lda $41
        cmp $220
        lda $42
        sbc $221
        bcc strike_3
strike_5:
        rts
strike_3:
        lda Y,x
        sta $3A
        lda WINDOW+2
        sta $3B
        jsr shifted
        lda result
        sta $43
        lda result+1
        sta $60
        lda HERO_Y
        sta $3A
        lda #0
        sta $3B
        jsr shifted
        lda result
        sta $220
        lda result+1
        sta $221
        clc
        lda $220
        adc #27
        sta $222
        lda $221
        adc #0
        sta $223
        lda $222
        cmp $43
        lda $223
        sbc $60
        bcc strike_8
        clc
        lda $43
        adc WINDOW+4
        sta $224
        lda $60
        adc #0
        sta $225
        lda $220
        cmp $224
        lda $221
        sbc $225
        bcs strike_8
        jsr hit_hero
strike_8:
        rts
.end

.routine shifted
        lda $3B
        eor #128
        sta $3E
        clc
        lda $3A
        adc $3E
        sta $3C
        lda #0
        adc #0
        sta $3D
        clc
        lda $3C
        adc #128
        sta result
        lda $3D
        adc #1
        sta result+1
        rts
.end

.routine animated_pose
        lda BEHAVIOUR,x
        cmp #255
        bne animated_pose_1
        lda #2
        jmp step_byte
animated_pose_1:
        lda STUN,x
        bne animated_pose_6
        lda PUSH,x
        cmp #128
        bcs animated_pose_3
animated_pose_6:
        lda #1
        jsr step_byte
        tay
        beq animated_pose_3
        jmp hurt_pose
animated_pose_3:
        lda ANIMATION_CLOCK
        sec
        sbc STEP_START,x
        sta $3D
        lda STEP,x
        clc
        adc #1
        jsr step_byte
        sta $3E
        lda $3D
        cmp $3E
        bcc animated_pose_7
        lda STEP,x
        clc
        adc #2
        jsr step_byte
        sta STEP,x
        lda ANIMATION_CLOCK
        sta STEP_START,x
animated_pose_7:
        lda STEP,x
        jmp step_byte
.end

.routine hurt_pose
        lda #1
        jsr step_byte
        sta $3A
        lda #0
        sec
        sbc STUN,x
        and #7
        sta $3B
hurt_pose_1:
        lda $3A
        clc
        adc #1
        jsr step_byte
        sta $3C
        lda $3C
        beq hurt_pose_5
        lda $3B
        cmp $3C
        bcs hurt_pose_3
hurt_pose_5:
        lda $3A
        jmp step_byte
hurt_pose_3:
        lda $3B
        sec
        sbc $3C
        sta $3B
        lda $3A
        clc
        adc #2
        jsr step_byte
        sta $3A
        jmp hurt_pose_1
.end

.routine play
        jsr has_animations
        tay
        beq play_1
        lda #2
        sta $3A
play_3:
        lda #0
        jsr step_byte
        sta $3B
        lda $3A
        cmp $3B
        bcs play_4
        lda $3A
        cmp #252
        bcs play_4
        lda $3A
        clc
        adc #3
        jsr step_byte
        cmp WINDOW+1
        bne play_6
        lda $3A
        sta STEP,x
        lda ANIMATION_CLOCK
        sta STEP_START,x
        rts
play_6:
        lda $3A
        clc
        adc #4
        sta $3A
        jmp play_3
play_4:
play_1:
        rts
.end

.routine drop_prize
        lda WINDOW+1
        sta $3A
        lda WINDOW+2
        sta $3B
        lda WINDOW+3
        sta $3C
        jsr bring_forth
        sta $43
        cmp #255
        beq drop_prize_1
        lda WINDOW+4
        sta $42
        txa
        pha
        lda $43
        tax
        stx CURRENT_SLOT
        jsr toss
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
drop_prize_1:
        rts
.end

.routine toss
        lda #0
        sta $3E
        lda #216
        sta $3F
        lda #32
        sta $40
        lda #0
        sta $41
        jsr set_off
        lda #121
        sta $3A
        jsr start_move
        lda $42
        sta VALUE,x
        jsr category_of
        cmp #1
        bne toss_1
        lda #0
        sta SIZE,x
toss_1:
        rts
.end

.block routines

.routine launch
        lda WINDOW+1
        sta $3A
        lda WINDOW+2
        sta $3B
        lda WINDOW+3
        sta $3C
        jsr bring_forth
        sta $4C1
        cmp #255
        beq launch_1
        lda WINDOW+4
        sta $3E
        lda WINDOW+5
        sta $3F
        lda WINDOW+6
        sta $40
        lda WINDOW+8
        sta $41
        txa
        pha
        lda $4C1
        tax
        stx CURRENT_SLOT
        jsr set_off
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        txa
        pha
        lda $4C1
        tax
        stx CURRENT_SLOT
        jsr fly_or_leap
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        lda WINDOW+7
        beq launch_3
        txa
        pha
        lda $4C1
        tax
        stx CURRENT_SLOT
        jsr take_aim
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
launch_3:
launch_1:
        rts
.end

.routine take_aim
        lda SPEED_Y_FRACTION,x
        sta $224
        lda SPEED_Y,x
        sta $225
        lda TIMER,x
        bne take_aim_1_5
        jmp take_aim_1
take_aim_1_5:
        lda $225
        cmp #128
        bcs take_aim_1_8
        jmp take_aim_1
take_aim_1_8:
        sec
        lda #0
        sbc $224
        sta $4BE
        lda #0
        sbc $225
        sta $4BF
        asl $4BE
        rol $4BF
        lda $4BE
        sta argument
        lda $4BF
        sta argument+1
        lda TIMER,x
        sta argument+2
        lda #0
        sta argument+3
        jsr divide
        lda result
        sta $4BC
        lda result+1
        sta $4BD
        clc
        lda $4BC
        adc #1
        sta $226
        lda $4BD
        adc #0
        sta $227
        lda X,x
        sta $3A
        lda HERO_X
        sta $3B
        jsr apart
        sta $4C0
        lda #0
        sta $4BE
        lda $4C0
        sta $4BF
        lda $4BE
        sta argument
        lda $4BF
        sta argument+1
        lda $226
        sta argument+2
        lda $227
        sta argument+3
        jsr divide
        lda result
        sta $4BC
        lda result+1
        sta $4BD
        lda FRAMES_LEFT,x
        sta $4BE
        lda #0
        sta $4BF
        asl $4BE
        rol $4BF
        asl $4BE
        rol $4BF
        asl $4BE
        rol $4BF
        asl $4BE
        rol $4BF
        lda $4BE
        cmp $4BC
        lda $4BF
        sbc $4BD
        bcs take_aim_4
        lda FRAMES_LEFT,x
        sta $4BC
        lda #0
        sta $4BD
        asl $4BC
        rol $4BD
        asl $4BC
        rol $4BD
        asl $4BC
        rol $4BD
        asl $4BC
        rol $4BD
take_aim_4:
        lda $4BC
        sta $3A
        lda $4BD
        sta $3B
        lda HERO_X
        cmp X,x
        bcs take_aim_7
        lda #1
        jmp take_aim_8
take_aim_7:
        lda #0
take_aim_8:
        sta $3C
        jsr signed
        lda result
        sta SPEED_X_FRACTION,x
        lda result+1
        sta SPEED_X,x
        jmp take_aim_2
take_aim_1:
        lda HERO_Y
        clc
        adc #8
        sta $226
        lda HERO_X
        sta $3C
        lda $226
        sta $3D
        lda FRAMES_LEFT,x
        sta $3E
        jsr frames_to
        lda result
        sta $227
        lda result+1
        sta $4BC
        lda $227
        cmp #4
        lda $4BC
        sbc #0
        bcs take_aim_9
        rts
take_aim_9:
        lda X,x
        sta $3D
        lda HERO_X
        sta $3E
        lda $227
        sta $3F
        lda $4BC
        sta $40
        jsr velocity_to
        lda result
        sta SPEED_X_FRACTION,x
        lda result+1
        sta SPEED_X,x
        lda Y,x
        sta $3D
        lda $226
        sta $3E
        lda $227
        sta $3F
        lda $4BC
        sta $40
        jsr velocity_to
        lda result
        sta $4BD
        lda result+1
        sta $4BE
        clc
        lda $4BD
        adc $224
        sta SPEED_Y_FRACTION,x
        lda $4BE
        adc $225
        sta SPEED_Y,x
take_aim_2:
        jmp face_hero
.end

.routine fly_or_leap
        jsr category_of
        cmp #6
        bne fly_or_leap_1
        lda #91
        jmp fly_or_leap_2
fly_or_leap_1:
        lda #92
fly_or_leap_2:
        sta $3B
        cmp #91
        bne fly_or_leap_3
        lda TIMER,x
        beq fly_or_leap_3
        jsr bottom_of
        sta PUSH_FRAMES,x
fly_or_leap_3:
        lda $3B
        sta $3A
        jmp start_move
.end

.routine set_off
        jsr be_born
        lda HEALTH,x
        sta LAST_HEALTH,x
        lda #0
        sta MEMO,x
        lda $40
        sta TIMER,x
        lda $41
        sta CYCLE,x
        lda $3E
        sta FRAMES_LEFT,x
        sta $3A
        jsr velocity_of
        lda result
        sta $3A
        lda result+1
        sta $3B
        lda FLAGS,x
        and #1
        bne set_off_1
        lda #1
        jmp set_off_2
set_off_1:
        lda #0
set_off_2:
        sta $3C
        jsr signed
        lda result
        sta SPEED_X_FRACTION,x
        lda result+1
        sta SPEED_X,x
        lda $3F
        sta $3A
        jsr velocity_of
        lda result
        sta SPEED_Y_FRACTION,x
        lda result+1
        sta SPEED_Y,x
        rts
.end

.routine circle
        lda X,x
        sta SPEED_X,x
        lda Y,x
        sta SPEED_Y,x
        lda WINDOW+1
        sta SPEED_X_FRACTION,x
        lda FLAGS,x
        and #1
        beq circle_1
        lda #0
        jmp circle_2
circle_1:
        lda #128
circle_2:
        sta SPEED_Y_FRACTION,x
        lda WINDOW+2
        bne circle_3
        lda #1
        jmp circle_4
circle_3:
        lda WINDOW+2
circle_4:
        sta FRAMES_LEFT,x
        lda #255
        sta argument
        sta argument+1
        lda FRAMES_LEFT,x
        sta argument+2
        lda #0
        sta argument+3
        jsr divide
        lda result
        sta TIMER,x
        lda result+1
        sta CYCLE,x
        lda #93
        sta $3A
        jmp start_move
.end

.routine chase
        lda WINDOW+1
        sta FRAMES_LEFT,x
        lda WINDOW+2
        sta TIMER,x
        jsr width_of
        lsr
        sta CYCLE,x
        lda #0
        sta SPEED_X_FRACTION,x
        sta SPEED_X,x
        lda #0
        sta SPEED_Y_FRACTION,x
        sta SPEED_Y,x
        lda #95
        sta $3A
        jmp start_move
.end

.routine dive
        lda X,x
        sta $4BD
        lda Y,x
        sta $4BE
        lda WINDOW+2
        bne dive_1
        jsr x_over_hero
        sta $4BD
        lda HERO_Y
        sta $3A
        lda #31
        sta $3B
        lda #0
        sta $3C
        lda #255
        sta $3D
        jsr moved
        sta $4BF
        jsr height_of
        sta $3B
        lda #1
        sta $3C
        lda #0
        sta $3D
        lda $4BF
        sta $3A
        jsr moved
        sta $4BE
        jmp dive_2
dive_1:
        lda WINDOW+2
        sta $3A
        jsr slot_of_other
        sta $4BF
        cmp #255
        beq dive_3
        txa
        pha
        lda $4BF
        tax
        stx CURRENT_SLOT
        jsr x_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        sta $4BD
        txa
        pha
        lda $4BF
        tax
        stx CURRENT_SLOT
        jsr y_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        sta $4BE
dive_3:
dive_2:
        lda $4BD
        sta $224
        lda $4BE
        sta $225
        lda WINDOW+1
        sta $226
        jsr glide
        lda #94
        sta $3A
        jmp start_move
.end

.routine fly_to
        lda WINDOW+1
        sta $224
        lda WINDOW+2
        sta $225
        lda WINDOW+3
        sta $226
        jsr glide
        lda #96
        sta $3A
        jmp start_move
.end

.routine glide
        lda $224
        sta $3C
        lda $225
        sta $3D
        lda $226
        sta $3E
        jsr frames_to
        lda result
        sta $227
        lda result+1
        sta $4BC
        lda #255
        cmp $227
        lda #0
        sbc $4BC
        bcs glide_1
        lda #255
        sta $227
        lda #0
        sta $4BC
glide_1:
        lda $227
        sta FRAMES_LEFT,x
        lda X,x
        sta $3D
        lda $224
        sta $3E
        lda $227
        sta $3F
        lda $4BC
        sta $40
        jsr velocity_to
        lda result
        sta SPEED_X_FRACTION,x
        lda result+1
        sta SPEED_X,x
        lda Y,x
        sta $3D
        lda $225
        sta $3E
        lda $227
        sta $3F
        lda $4BC
        sta $40
        jsr velocity_to
        lda result
        sta SPEED_Y_FRACTION,x
        lda result+1
        sta SPEED_Y,x
        lda $224
        sta TIMER,x
        lda $225
        sta CYCLE,x
        lda $224
        cmp X,x
        beq glide_4
        lda X,x
        cmp $224
        bcs glide_6
        lda FLAGS,x
        ora #1
        jmp glide_7
glide_6:
        lda FLAGS,x
        and #254
glide_7:
        sta FLAGS,x
glide_4:
        rts
.end

.routine leap
        lda #1
        sta $43
        sta $60
        lda #0
        sta $220
leap_1:
        lda WINDOW+1
        sta $221
        lda #0
        sta $222
        asl $221
        rol $222
        asl $221
        rol $222
        lda $60
        cmp $221
        lda $220
        sbc $222
        bcs leap_2
        inc $43
        clc
        lda $60
        adc $43
        sta $60
        lda $220
        adc #0
        sta $220
        jmp leap_1
leap_2:
        lda #0
        sta argument
        lda WINDOW+1
        sta argument+1
        lda $60
        sta argument+2
        lda $220
        sta argument+3
        jsr divide
        lda result
        sta $221
        lda result+1
        sta $222
        lda $221
        sta TIMER,x
        lda TIMER,x
        bne leap_4
        lda #64
        sta TIMER,x
leap_4:
        lda $43
        clc
        adc #1
        sta $223
        lda TIMER,x
        sta argument
        lda #0
        sta argument+1
        lda $223
        sta argument+2
        lda #0
        sta argument+3
        jsr multiply
        lda result
        sta $221
        lda result+1
        sta $222
        sec
        lda #0
        sbc $221
        sta SPEED_Y_FRACTION,x
        lda #0
        sbc $222
        sta SPEED_Y,x
        lda WINDOW+2
        sta $3A
        jsr unsigned
        sta $223
        lda FLAGS,x
        and #1
        beq leap_8
        lda #1
        jmp leap_9
leap_8:
        lda #0
leap_9:
        sta $225
        lda WINDOW+2
        cmp #128
        bcc leap_10
        lda #1
        jmp leap_11
leap_10:
        lda #0
leap_11:
        sta $226
        lda $225
        cmp $226
        bne leap_6
        lda #1
        jmp leap_7
leap_6:
        lda #0
leap_7:
        sta $224
        lda WINDOW+3
        beq leap_12
        jsr x_over_hero
        sta $225
        jsr face_hero
        lda $225
        cmp X,x
        bcs leap_14
        lda #1
        jmp leap_15
leap_14:
        lda #0
leap_15:
        sta $224
        lda WINDOW+2
        beq leap_18
        lda $225
        sta $3A
        lda X,x
        sta $3B
        jsr apart
        cmp $223
        bcs leap_16
leap_18:
        lda $225
        sta $3A
        lda X,x
        sta $3B
        jsr apart
        sta $223
leap_16:
leap_12:
        lda $43
        clc
        adc #1
        asl
        sta $227
        lda #0
        sta argument
        lda $223
        sta argument+1
        lda $227
        sta argument+2
        lda #0
        sta argument+3
        jsr divide
        lda result
        sta $225
        lda result+1
        sta $226
        lda $225
        sta $3A
        lda $226
        sta $3B
        lda $224
        sta $3C
        jsr signed
        lda result
        sta SPEED_X_FRACTION,x
        lda result+1
        sta SPEED_X,x
        lda #92
        sta $3A
        jmp start_move
.end

.routine x_over_hero
        jsr width_of
        sta $40
        lda HERO_X
        sta $3A
        lda #7
        sta $3B
        lda #0
        sta $3C
        lda #255
        sta $3D
        jsr moved
        sta $3A
        lda $40
        lsr
        sta $3B
        lda #1
        sta $3C
        lda #0
        sta $3D
        jsr moved
        sta $41
        lda $40
        eor #255
        sta $42
        cmp $41
        bcs x_over_hero_1
        lda $40
        eor #255
        rts
x_over_hero_1:
        lda $41
        rts
.end

.routine start_move
        lda $3A
        sta BEHAVIOUR,x
        lda FLAGS,x
        ora #64
        sta FLAGS,x
        and #253
        sta FLAGS,x
        lda #128
        sta X_FRACTION,x
        lda #0
        sta Y_FRACTION,x
        rts
.end

.routine move_on
        lda BEHAVIOUR,x
        and #127
        sta $4BF
.if Launch
        lda $4BF
        cmp #91
        bne move_on_1
        jmp fly_on
.end
move_on_1:
.if Leap Launch
        lda $4BF
        cmp #92
        bne move_on_3
        jmp leap_on
.end
move_on_3:
.if Drop
        lda $4BF
        cmp #121
        bne move_on_5
        jmp fall_on
.end
move_on_5:
.if FlyTo Dive
        lda $4BF
        cmp #96
        beq move_on_9
        lda $4BF
        cmp #94
        bne move_on_7
move_on_9:
        jmp glide_on
.end
move_on_7:
.if Chase
        lda $4BF
        cmp #95
        bne move_on_10
        jmp chase_on
.end
move_on_10:
.if Circle
        lda $4BF
        cmp #93
        bne move_on_12
        jsr circle_on
.end
move_on_12:
        rts
.end

.routine circle_on
        dec FRAMES_LEFT,x
        lda TIMER,x
        sta argument
        lda CYCLE,x
        sta argument+1
        lda FRAMES_LEFT,x
        sta argument+2
        lda #0
        sta argument+3
        jsr multiply
        lda result
        sta $220
        lda result+1
        sta $221
        sec
        lda #0
        sbc $220
        sta $225
        lda #0
        sbc $221
        sta $226
        sta $223
        lda #0
        sta $224
        lda $223
        sta $222
        lda SPEED_X_FRACTION,x
        sta $3A
        jsr unsigned
        sta $223
        lda $222
        eor SPEED_Y_FRACTION,x
        cmp #128
        bcc circle_on_1
        lda #1
        jmp circle_on_2
circle_on_1:
        lda #0
circle_on_2:
        sta $224
        lda SPEED_X,x
        sta $225
        lda $223
        sta $3C
        lda $222
        sta $3D
        jsr swing
        sta $3B
        lda $224
        sta $3C
        lda #240
        sta $3D
        lda $225
        sta $3A
        jsr moved
        sta X,x
        lda $223
        sta $3C
        lda $222
        clc
        adc #64
        sta $3D
        jsr swing
        sta $225
        lda $222
        clc
        adc #64
        cmp #128
        bcc circle_on_3
        lda #1
        jmp circle_on_4
circle_on_3:
        lda #0
circle_on_4:
        sta $226
        lda $226
        beq circle_on_5
        lda $223
        clc
        adc $225
        jmp circle_on_6
circle_on_5:
        lda $223
        sec
        sbc $225
circle_on_6:
        sta $227
        lda SPEED_Y,x
        sta $3A
        lda $227
        sta $3B
        lda SPEED_X_FRACTION,x
        cmp #128
        bcc circle_on_7
        lda #1
        jmp circle_on_8
circle_on_7:
        lda #0
circle_on_8:
        sta $3C
        lda #192
        sta $3D
        jsr moved
        sta Y,x
        lda FRAMES_LEFT,x
        bne circle_on_9
        jsr end_move
circle_on_9:
        rts
.end

.routine swing
        lda $3D
        and #127
        sta $3A
        lda #64
        sta $3B
        jsr apart
        sta $3F
        lda #64
        sec
        sbc $3F
        tay
        lda SINES,y
        sta $3E
        lda $3C
        sta argument
        lda #0
        sta argument+1
        lda $3E
        sta argument+2
        lda #0
        sta argument+3
        jsr multiply
        lda result
        sta $43
        lda result+1
        sta $60
        clc
        lda $43
        adc #128
        sta $41
        lda $60
        adc #0
        sta $42
        sta $3F
        lda #0
        sta $40
        lda $3F
        rts
.end

.routine chase_on
        lda HERO_X
        clc
        adc #7
        sta $3A
        lda CYCLE,x
        sta $3B
        lda #1
        sta $3C
        lda #0
        sta $3D
        jsr moved
        sta $4BC
        sta $221
        lda TIMER,x
        sta $222
        jsr steer
        jsr drift_on_screen
        lda FRAMES_LEFT,x
        beq chase_on_1
        dec FRAMES_LEFT,x
        lda FRAMES_LEFT,x
        bne chase_on_3
        jsr end_move
chase_on_3:
chase_on_1:
        rts
.end

.routine glide_on
        jsr drift_on_screen
        dec FRAMES_LEFT,x
        lda FRAMES_LEFT,x
        bne glide_on_1
        lda TIMER,x
        sta X,x
        lda CYCLE,x
        sta Y,x
        jsr end_move
glide_on_1:
        rts
.end

.routine fall_on
        jsr leap_on
        lda BEHAVIOUR,x
        cmp #129
        bne fall_on_1
        lda #129
        and #127
        sta BEHAVIOUR,x
        lda #0
        sta FRAMES_LEFT,x
fall_on_1:
        rts
.end

.routine leap_on
        lda SPEED_X_FRACTION,x
        sta $3C
        lda SPEED_X,x
        sta $3D
        lda FLAGS,x
        and #1
        beq leap_on_1
        lda #1
        jmp leap_on_2
leap_on_1:
        lda #0
leap_on_2:
        sta $3E
        lda $3D
        cmp #128
        bcs leap_on_3
        lda FLAGS,x
        ora #1
        jmp leap_on_4
leap_on_3:
        lda FLAGS,x
        and #254
leap_on_4:
        sta FLAGS,x
        lda $3C
        ora $3D
        beq leap_on_5
        lda $3C
        sta $3A
        lda $3D
        sta $3B
        jsr magnitude
        lda result
        sta argument
        lda result+1
        sta argument+1
        jsr steps_into_wall
        tay
        beq leap_on_5
        lda #1
        jmp leap_on_6
leap_on_5:
        lda #0
leap_on_6:
        sta $3F
        lda $3E
        beq leap_on_8
        lda FLAGS,x
        ora #1
        jmp leap_on_9
leap_on_8:
        lda FLAGS,x
        and #254
leap_on_9:
        sta FLAGS,x
        jsr be_pulled
        lda SPEED_Y_FRACTION,x
        sta $40
        lda SPEED_Y,x
        sta $41
        cmp #128
        bcs leap_on_10
        lda FLAGS,x
        ora #128
        jmp leap_on_11
leap_on_10:
        lda FLAGS,x
        and #127
leap_on_11:
        sta FLAGS,x
        lda $40
        sta $3A
        lda $41
        sta $3B
        jsr magnitude
        lda result
        sta argument
        lda result+1
        sta argument+1
        jsr climbs_into_wall
        tay
        beq leap_on_12
        lda $41
        cmp #128
        bcc leap_on_14
        lda TIMER,x
        beq leap_on_14
        lda #0
        sta SPEED_Y_FRACTION,x
        sta SPEED_Y,x
        rts
leap_on_14:
        jmp end_move
leap_on_12:
        lda Y,x
        cmp #192
        bcc leap_on_17
        lda #255
        sta ID,x
        rts
leap_on_17:
        lda $3F
        beq leap_on_19
        lda TIMER,x
        bne leap_on_19
        jsr end_move
leap_on_19:
        rts
.end

.routine end_move
        lda #129
        sta BEHAVIOUR,x
        lda FLAGS,x
        and #191
        sta FLAGS,x
        rts
.end

.routine fly_on
        lda CYCLE,x
        beq fly_on_1
        dec CYCLE,x
        lda HERO_X
        sta $221
        lda FRAMES_LEFT,x
        sta $222
        jsr steer
fly_on_1:
        lda TIMER,x
        beq fly_on_3
        jsr be_pulled
fly_on_3:
        jsr drift
        lda X,x
        cmp #240
        bcc fly_on_5
        lda #255
        sta ID,x
        rts
fly_on_5:
        lda Y,x
        cmp #208
        bcc fly_on_7
        lda Y,x
        cmp #224
        bcc fly_on_11
        lda TIMER,x
        bne fly_on_9
fly_on_11:
        lda #255
        sta ID,x
fly_on_9:
        rts
fly_on_7:
        lda TIMER,x
        beq fly_on_12
        lda SPEED_Y,x
        cmp #128
        bcs fly_on_12
        lda Y,x
        clc
        adc PUSH_FRAMES,x
        and #240
        sta $4BD
        lda X,x
        clc
        adc #4
        lsr
        lsr
        lsr
        lsr
        sta $4BE
        lda $4BD
        ora $4BE
        sta $4BC
        ldy $4BC
        lda BLOCKS,y
        jsr is_solid_block
        tay
        beq fly_on_15
        lda $4BC
        and #240
        sec
        sbc PUSH_FRAMES,x
        sta Y,x
        jsr starts_dying
        tay
        bne fly_on_17
        lda #255
        sta ID,x
fly_on_17:
fly_on_15:
fly_on_12:
        rts
.end

.routine starts_dying
.if OnDeath
        lda #99
        sta $3A
        lda #0
        sta $3B
        jsr find_reaction
        lda result
        sta $221
        lda result+1
        sta $222
        lda $221
        ora $222
        beq starts_dying_3
        lda $221
        sta $3C
        lda $222
        sta $3D
        jsr react
        lda SCRIPT_CURSOR
        sta SCRIPT_LOW,x
        lda SCRIPT_CURSOR+1
        sta SCRIPT_HIGH,x
        lda #254
        sta PUSH,x
        lda #0
        sta STUN,x
        sta HEALTH,x
        lda #0
        sta LAST_HEALTH,x
        lda #1
        rts
starts_dying_3:
.end
        jsr note_death
        lda #0
        rts
.end

.routine note_death
.if StayDead
        lda #114
        sta $3A
        lda #0
        sta $3B
        jsr find_reaction
        lda result
        sta $43
        lda result+1
        sta $60
        lda $43
        ora $60
        beq note_death_3
        lda $43
        sta argument
        lda $60
        sta argument+1
        jsr script_byte
        sta $220
        sta $3A
        lda #1
        sta $3B
        jsr raise_flag
note_death_3:
.end
        rts
.end

.routine raise_flag
        lda $3A
        and #7
        tay
        lda BITS,y
        sta $3C
        lda $3A
        bne raise_flag_1
        lda $3B
        beq raise_flag_3
        lda QUESTS
        ora #128
        jmp raise_flag_4
raise_flag_3:
        lda QUESTS
        and #127
raise_flag_4:
        sta QUESTS
        rts
raise_flag_1:
        lda $3B
        beq raise_flag_5
        lda $3A
        lsr
        lsr
        lsr
        and #3
        tay
        lda STORY_FLAGS,y
        ora $3C
        sta $3D
        lda $3A
        lsr
        lsr
        lsr
        and #3
        sta $3E
        ldy $3E
        lda $3D
        sta STORY_FLAGS,y
        rts
raise_flag_5:
        lda $3A
        lsr
        lsr
        lsr
        and #3
        tay
        lda STORY_FLAGS,y
        sta $3E
        lda $3C
        eor #255
        sta $3F
        lda $3E
        and $3F
        sta $3D
        lda $3A
        lsr
        lsr
        lsr
        and #3
        sta $3E
        ldy $3E
        lda $3D
        sta STORY_FLAGS,y
        rts
.end

.routine scatter
        lda WINDOW+1
        beq scatter_1
        jsr width_of
        eor #255
        sta $4BE
        lda X,x
        sta $40
        lda WINDOW+1
        sta $41
        lda $4BE
        sta $42
        jsr scattered
        sta X,x
scatter_1:
        lda WINDOW+2
        beq scatter_3
        lda #192
        sec
        sbc #1
        sta $4BF
        jsr height_of
        sta $4C0
        lda $4BF
        sec
        sbc $4C0
        sta $4BE
        lda Y,x
        sta $40
        lda WINDOW+2
        sta $41
        lda $4BE
        sta $42
        jsr scattered
        sta Y,x
scatter_3:
        rts
.end

.routine scattered
        lda $40
        sta $3A
        lda $41
        sta $3B
        lda #0
        sta $3C
        lda $42
        sta $3D
        jsr moved
        sta $43
        lda $40
        sta $3A
        lda $41
        sta $3B
        lda #1
        sta $3C
        lda #0
        sta $3D
        jsr moved
        sta $60
        lda $43
        cmp $60
        bcs scattered_1
        lda $43
        sta $60
scattered_1:
        jsr roll
        sta $220
        lda #0
        sta $221
        lda $43
        sec
        sbc $60
        sta $4BD
        clc
        lda $4BD
        adc #1
        sta $227
        lda #0
        adc #0
        sta $4BC
        lda $220
        sta argument
        lda $221
        sta argument+1
        lda $227
        sta argument+2
        lda $4BC
        sta argument+3
        jsr multiply
        lda result
        sta $225
        lda result+1
        sta $226
        sta $223
        lda #0
        sta $224
        lda $223
        sta $222
        lda $60
        clc
        adc $222
        rts
.end

.routine move_beside
        lda WINDOW+1
        sta $3A
        jsr slot_of_other
        sta $40
        cmp #255
        bne move_beside_1_5
        jmp move_beside_1
move_beside_1_5:
        txa
        pha
        lda $40
        tax
        stx CURRENT_SLOT
        jsr is_facing_right
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        sta $41
        lda $41
        beq move_beside_3
        lda FLAGS,x
        ora #1
        jmp move_beside_4
move_beside_3:
        lda FLAGS,x
        and #254
move_beside_4:
        sta FLAGS,x
        jsr width_of
        sta $42
        lda WINDOW+2
        sta $43
        lda $41
        bne move_beside_5
        txa
        pha
        lda $40
        tax
        stx CURRENT_SLOT
        jsr width_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        sec
        sbc $42
        sec
        sbc WINDOW+2
        sta $43
move_beside_5:
        txa
        pha
        lda $40
        tax
        stx CURRENT_SLOT
        jsr x_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        sta $60
        sta $220
        lda $43
        sta $3A
        jsr unsigned
        sta $3B
        lda $43
        cmp #128
        bcc move_beside_7
        lda #1
        jmp move_beside_8
move_beside_7:
        lda #0
move_beside_8:
        sta $3C
        lda $42
        eor #255
        sta $3D
        lda $220
        sta $3A
        jsr moved
        sta X,x
        txa
        pha
        lda $40
        tax
        stx CURRENT_SLOT
        jsr y_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        sta $220
        sta $221
        lda WINDOW+3
        sta $3A
        jsr unsigned
        sta $3B
        lda WINDOW+3
        cmp #128
        bcc move_beside_9
        lda #1
        jmp move_beside_10
move_beside_9:
        lda #0
move_beside_10:
        sta $3C
        lda #255
        sta $3D
        lda $221
        sta $3A
        jsr moved
        sta Y,x
move_beside_1:
        rts
.end

.routine y_of
        lda Y,x
        rts
.end

.routine x_of
        lda X,x
        rts
.end

.routine is_facing_right
        lda FLAGS,x
        and #1
        beq is_facing_right_1
        lda #1
        rts
is_facing_right_1:
        lda #0
        rts
.end

.routine slot_of_other
        lda #0
        sta $3B
slot_of_other_1:
        lda $3B
        cmp #8
        bcs slot_of_other_2
        lda $3B
        cmp CURRENT_SLOT
        beq slot_of_other_3
        txa
        pha
        lda $3B
        tax
        stx CURRENT_SLOT
        jsr id_of
        tay
        pla
        tax
        stx CURRENT_SLOT
        tya
        cmp $3A
        bne slot_of_other_3
        lda $3B
        rts
slot_of_other_3:
        inc $3B
        jmp slot_of_other_1
slot_of_other_2:
        lda #255
        rts
.end

.routine id_of
        lda ID,x
        rts
.end

.routine move_beside_hero
        lda HERO_FLAGS
        and #64
        beq move_beside_hero_1
        lda WINDOW+1
        jmp move_beside_hero_2
move_beside_hero_1:
        lda #0
        sec
        sbc WINDOW+1
move_beside_hero_2:
        sta $3A
        lda HERO_X
        clc
        adc $3A
        sta $3B
        cmp HERO_X
        bcs move_beside_hero_5
        lda #1
        jmp move_beside_hero_6
move_beside_hero_5:
        lda #0
move_beside_hero_6:
        sta $3D
        lda $3A
        cmp #128
        bcc move_beside_hero_7
        lda #1
        jmp move_beside_hero_8
move_beside_hero_7:
        lda #0
move_beside_hero_8:
        sta $3E
        lda $3D
        cmp $3E
        beq move_beside_hero_3
        lda #1
        jmp move_beside_hero_4
move_beside_hero_3:
        lda #0
move_beside_hero_4:
        sta $3C
        lda $3C
        bne move_beside_hero_11
        lda #224
        cmp $3B
        bcs move_beside_hero_9
move_beside_hero_11:
        lda HERO_X
        sec
        sbc $3A
        jmp move_beside_hero_10
move_beside_hero_9:
        lda $3B
move_beside_hero_10:
        sta X,x
        lda HERO_Y
        clc
        adc WINDOW+2
        sta Y,x
        rts
.end

.routine move_to
        lda WINDOW+1
        sta X,x
        lda WINDOW+2
        sta Y,x
        rts
.end

.routine be_pulled
        clc
        lda SPEED_Y_FRACTION,x
        adc TIMER,x
        sta $3A
        lda SPEED_Y,x
        adc #0
        sta $3B
        cmp #128
        bcs be_pulled_3
        lda #0
        cmp $3A
        lda #15
        sbc $3B
        bcc be_pulled_1
be_pulled_3:
        lda $3A
        sta SPEED_Y_FRACTION,x
        lda $3B
        sta SPEED_Y,x
be_pulled_1:
        rts
.end

.routine steer
        lda SPEED_X_FRACTION,x
        sta $3D
        lda SPEED_X,x
        sta $3E
        lda $222
        sta $3F
        lda $221
        cmp X,x
        bcs steer_1
        lda #1
        jmp steer_2
steer_1:
        lda #0
steer_2:
        sta $40
        jsr steered
        lda result
        sta $223
        lda result+1
        sta $224
        lda $223
        sta SPEED_X_FRACTION,x
        lda $224
        sta SPEED_X,x
        lda HERO_Y
        clc
        adc #8
        cmp Y,x
        bcs steer_3
        lda Y,x
        cmp #224
        bcs steer_3
        lda #1
        jmp steer_4
steer_3:
        lda #0
steer_4:
        sta $225
        lda SPEED_Y_FRACTION,x
        sta $3D
        lda SPEED_Y,x
        sta $3E
        lda $222
        sta $3F
        lda $225
        sta $40
        jsr steered
        lda result
        sta $226
        lda result+1
        sta $227
        lda $226
        sta SPEED_Y_FRACTION,x
        lda $227
        sta SPEED_Y,x
        lda $224
        cmp #128
        bcs steer_6
        lda FLAGS,x
        ora #1
        jmp steer_7
steer_6:
        lda FLAGS,x
        and #254
steer_7:
        sta FLAGS,x
        rts
.end

.routine steered
        lda $3D
        sta $3A
        lda $3E
        sta $3B
        lda $40
        sta $3C
        jsr signed
        lda result
        sta $43
        lda result+1
        sta $60
        lda $3F
        lsr
        clc
        adc #1
        sta $220
        clc
        lda $43
        adc $220
        sta $41
        lda $60
        adc #0
        sta $42
        lda $3F
        sta $43
        lda #0
        sta $60
        asl $43
        rol $60
        asl $43
        rol $60
        asl $43
        rol $60
        asl $43
        rol $60
        lda $42
        cmp #128
        bcs steered_1
        lda $43
        cmp $41
        lda $60
        sbc $42
        bcs steered_1
        lda $43
        sta $41
        lda $60
        sta $42
steered_1:
        lda $41
        sta $3A
        lda $42
        sta $3B
        lda $40
        sta $3C
        jmp signed
.end

.routine drift_on_screen
        lda X,x
        sta $3E
        lda Y,x
        sta $3F
        jsr drift
        lda #240
        cmp X,x
        bcs drift_on_screen_1
        lda #240
        cmp $3E
        bcc drift_on_screen_1
        lda $3E
        sta X,x
drift_on_screen_1:
        lda Y,x
        cmp #208
        bcc drift_on_screen_4
        lda $3F
        cmp #208
        bcs drift_on_screen_4
        lda $3F
        sta Y,x
drift_on_screen_4:
        rts
.end

.routine drift
        clc
        lda X_FRACTION,x
        adc SPEED_X_FRACTION,x
        sta $3A
        lda X,x
        adc SPEED_X,x
        sta $3B
        lda $3A
        sta X_FRACTION,x
        lda $3B
        sta X,x
        clc
        lda Y_FRACTION,x
        adc SPEED_Y_FRACTION,x
        sta $3C
        lda Y,x
        adc SPEED_Y,x
        sta $3D
        lda $3C
        sta Y_FRACTION,x
        lda $3D
        sta Y,x
        rts
.end

.routine velocity_to
        lda $3D
        sta $3A
        lda $3E
        sta $3B
        jsr apart
        sta $43
        lda #0
        sta $41
        lda $43
        sta $42
        lda $41
        sta argument
        lda $42
        sta argument+1
        lda $3F
        sta argument+2
        lda $40
        sta argument+3
        jsr divide
        lda result
        sta $3A
        lda result+1
        sta $3B
        lda $3E
        cmp $3D
        bcs velocity_to_1
        lda #1
        jmp velocity_to_2
velocity_to_1:
        lda #0
velocity_to_2:
        sta $3C
        jmp signed
.end

.routine frames_to
        lda X,x
        sta $3A
        lda $3C
        sta $3B
        jsr apart
        sta $3F
        lda Y,x
        sta $3A
        lda $3D
        sta $3B
        jsr apart
        sta $40
        lda $3F
        cmp $40
        bcs frames_to_1
        lda $3F
        sta $40
        lda Y,x
        sta $3A
        lda $3D
        sta $3B
        jsr apart
        sta $3F
frames_to_1:
        lda $3F
        lsr
        lsr
        lsr
        sta $60
        lda $3F
        sec
        sbc $60
        sta $43
        lda $40
        lsr
        sta $60
        clc
        lda $43
        adc $60
        sta $41
        lda #0
        adc #0
        sta $42
        lda $41
        cmp $3F
        lda $42
        sbc #0
        bcs frames_to_3
        lda $3F
        sta $41
        lda #0
        sta $42
frames_to_3:
        lda $41
        ora $42
        beq frames_to_8
        lda $3E
        bne frames_to_6
frames_to_8:
        lda #1
        sta result
        lda #0
        sta result+1
        rts
frames_to_6:
        lda $41
        sta $222
        lda $42
        sta $223
        asl $222
        rol $223
        asl $222
        rol $223
        asl $222
        rol $223
        asl $222
        rol $223
        sec
        lda $222
        sbc #1
        sta $220
        lda $223
        sbc #0
        sta $221
        lda $220
        sta argument
        lda $221
        sta argument+1
        lda $3E
        sta argument+2
        lda #0
        sta argument+3
        jsr divide
        lda result
        sta $43
        lda result+1
        sta $60
        clc
        lda $43
        adc #1
        sta result
        lda $60
        adc #0
        sta result+1
        rts
.end

.routine moved
        lda $3C
        beq moved_1
        lda $3A
        cmp $3B
        bcs moved_3
        lda #0
        rts
moved_3:
        lda $3A
        sec
        sbc $3B
        rts
moved_1:
        clc
        lda $3A
        adc $3B
        sta $3E
        lda #0
        adc #0
        sta $3F
        lda $3D
        cmp $3E
        lda #0
        sbc $3F
        bcs moved_5
        lda $3D
        rts
moved_5:
        lda $3A
        clc
        adc $3B
        rts
.end

.routine apart
        lda $3A
        cmp $3B
        bcs apart_1
        lda $3B
        sec
        sbc $3A
        rts
apart_1:
        lda $3A
        sec
        sbc $3B
        rts
.end

.routine unsigned
        lda $3A
        cmp #128
        bcc unsigned_1
        lda #0
        sec
        sbc $3A
        rts
unsigned_1:
        lda $3A
        rts
.end

.routine velocity_of
        lda $3A
        cmp #128
        bcc velocity_of_1
        lda $3A
        sta $3B
        lda #0
        sta $3C
        asl $3B
        rol $3C
        asl $3B
        rol $3C
        asl $3B
        rol $3C
        asl $3B
        rol $3C
        lda $3B
        ora #0
        sta result
        lda $3C
        ora #240
        sta result+1
        rts
velocity_of_1:
        lda $3A
        sta result
        lda #0
        sta result+1
        asl result
        rol result+1
        asl result
        rol result+1
        asl result
        rol result+1
        asl result
        rol result+1
        rts
.end

.routine magnitude
        lda $3B
        cmp #128
        bcc magnitude_1
        sec
        lda #0
        sbc $3A
        sta result
        lda #0
        sbc $3B
        sta result+1
        rts
magnitude_1:
        lda $3A
        sta result
        lda $3B
        sta result+1
        rts
.end

.routine signed
        lda $3C
        beq signed_1
        sec
        lda #0
        sbc $3A
        sta result
        lda #0
        sbc $3B
        sta result+1
        rts
signed_1:
        lda $3A
        sta result
        lda $3B
        sta result+1
        rts
.end

.routine if_count_less_than
        lda WINDOW+1
        jsr count_of
        cmp WINDOW+2
        bcs if_count_less_than_1
        lda #1
        rts
if_count_less_than_1:
        lda #0
        rts
.end

.routine if_hero_swinging
        lda HERO_FLAGS
        and #128
        beq if_hero_swinging_1
        lda #1
        rts
if_hero_swinging_1:
        lda #0
        rts
.end

.routine if_hero_jumping
        lda HERO_FLAGS
        and #1
        beq if_hero_jumping_1
        lda #1
        rts
if_hero_jumping_1:
        lda #0
        rts
.end

.routine if_hero_above
        lda HERO_Y
        cmp Y,x
        bcs if_hero_above_1
        lda #1
        rts
if_hero_above_1:
        lda #0
        rts
.end

.routine if_hero_behind
        jsr is_hero_on_left
        sta $3E
        lda FLAGS,x
        and #1
        beq if_hero_behind_3
        lda #1
        jmp if_hero_behind_4
if_hero_behind_3:
        lda #0
if_hero_behind_4:
        sta $3F
        lda $3E
        cmp $3F
        bne if_hero_behind_1
        lda #1
        rts
if_hero_behind_1:
        lda #0
        rts
.end

.routine is_hero_on_left
        jsr width_of
        lsr
        sta $3C
        clc
        lda $3C
        adc X,x
        sta $3A
        lda #0
        adc #0
        sta $3B
        clc
        lda HERO_X
        adc #7
        sta $3C
        lda #0
        adc #0
        sta $3D
        lda $3C
        cmp $3A
        lda $3D
        sbc $3B
        bcs is_hero_on_left_1
        lda #1
        rts
is_hero_on_left_1:
        lda #0
        rts
.end

.routine if_hero_facing
        lda HERO_FLAGS
        and #64
        beq if_hero_facing_3
        lda #1
        jmp if_hero_facing_4
if_hero_facing_3:
        lda #0
if_hero_facing_4:
        sta $3A
        lda X,x
        cmp HERO_X
        bcc if_hero_facing_5
        lda #1
        jmp if_hero_facing_6
if_hero_facing_5:
        lda #0
if_hero_facing_6:
        sta $3B
        lda $3A
        cmp $3B
        bne if_hero_facing_1
        lda #1
        rts
if_hero_facing_1:
        lda #0
        rts
.end

.routine if_hero_within
        jsr gap_to_hero
        cmp WINDOW+1
        bcs if_hero_within_1
        lda #1
        rts
if_hero_within_1:
        lda #0
        rts
.end

.routine if_on_floor
        jmp has_floor
.end

.routine if_ledge_ahead
        lda X,x
        sta $3B
        lda WINDOW+1
        sta $3A
        jsr x_ahead
        sta X,x
        jsr has_floor
        tay
        bne if_ledge_ahead_1
        lda #1
        jmp if_ledge_ahead_2
if_ledge_ahead_1:
        lda #0
if_ledge_ahead_2:
        sta $3C
        lda $3B
        sta X,x
        lda $3C
        rts
.end

.routine if_wall_ahead
        lda X,x
        sta $3B
        lda WINDOW+1
        sta $3A
        jsr x_ahead
        sta X,x
        jsr faces_a_wall
        sta $3C
        lda $3B
        sta X,x
        lda $3C
        rts
.end

.routine x_ahead
        lda FLAGS,x
        and #1
        beq x_ahead_1
        lda X,x
        clc
        adc $3A
        rts
x_ahead_1:
        lda X,x
        sec
        sbc $3A
        rts
.end

.routine if_chance
if_chance_1:
        jsr roll
        and #127
        sta $3E
        cmp #100
        bcs if_chance_3
        lda $3E
        cmp WINDOW+1
        bcs if_chance_5
        lda #1
        rts
if_chance_5:
        lda #0
        rts
if_chance_3:
        jmp if_chance_1
.end

.routine roll
        lda CHANCE
        sta $3A
        lda CHANCE+1
        sta $3B
        lda $3A
        ora $3B
        bne roll_1
        lda #1
        sta $3A
        lda #0
        sta $3B
roll_1:
        lda $3A
        sta $3C
        lda $3B
        sta $3D
        asl $3C
        rol $3D
        asl $3C
        rol $3D
        asl $3C
        rol $3D
        asl $3C
        rol $3D
        asl $3C
        rol $3D
        asl $3C
        rol $3D
        asl $3C
        rol $3D
        lda $3A
        eor $3C
        sta $3A
        lda $3B
        eor $3D
        sta $3B
        sta $3C
        lda #0
        sta $3D
        lsr $3D
        ror $3C
        lda $3A
        eor $3C
        sta $3A
        lda $3B
        eor $3D
        sta $3B
        lda $3A
        eor #0
        tay
        lda $3B
        eor $3A
        sta $3B
        tya
        sta $3A
        sta CHANCE
        lda $3B
        sta CHANCE+1
        eor ANIMATION_CLOCK
        eor RANDOM_POSITION
        rts
.end

.routine if_health_less_than
        lda HEALTH,x
        cmp WINDOW+1
        bcs if_health_less_than_1
        lda #1
        rts
if_health_less_than_1:
        lda #0
        rts
.end

.routine show
        lda FLAGS,x
        and #239
        sta FLAGS,x
        rts
.end

.routine hide
        lda FLAGS,x
        ora #16
        sta FLAGS,x
        rts
.end

.routine face
        lda WINDOW+1
        cmp #2
        bne face_1
        jsr is_version_2
        tay
        beq face_1
        jmp face_hero
face_1:
        lda WINDOW+1
        and #1
        beq face_4
        lda FLAGS,x
        ora #1
        jmp face_5
face_4:
        lda FLAGS,x
        and #254
face_5:
        sta FLAGS,x
        rts
.end

.routine set_field
        lda WINDOW+1
        and #3
        bne set_field_1
        lda WINDOW+2
        sta X,x
        rts
set_field_1:
        lda WINDOW+1
        and #3
        cmp #1
        bne set_field_3
        lda WINDOW+2
        sta Y,x
        rts
set_field_3:
        lda WINDOW+1
        and #3
        cmp #2
        bne set_field_5
        lda WINDOW+2
        sta $3A
        jmp set_health
set_field_5:
        lda WINDOW+2
        sta VALUE,x
        rts
.end

.routine set_health
        lda $3A
        sta HEALTH,x
.if OnDeath
        lda PUSH,x
        cmp #254
        bne set_health_1
        lda #255
        sta PUSH,x
.end
set_health_1:
        rts
.end

.routine play_music
        lda WINDOW+1
        cmp #17
        bne play_music_1
        jsr is_version_2
        tay
        beq play_music_1
        lda AREA_MUSIC
        jmp play_music_2
play_music_1:
        lda WINDOW+1
play_music_2:
        sta $3A
        jmp start_music
.end

.routine play_sound
        lda WINDOW+1
        jmp make_sound
.end

.routine spawn_child
        lda WINDOW+1
        sta $3A
        lda WINDOW+2
        sta $3B
        lda WINDOW+3
        sta $3C
        jmp bring_forth
.end

.routine bring_forth
.if OnDeath
.else
        jmp bring_forth_1
.end
        lda PUSH,x
        cmp #254
        bne bring_forth_1
        lda SWING_PHASE
        beq bring_forth_1
        lda HERO_FLAGS
        and #127
        sta HERO_FLAGS
bring_forth_1:
        lda $3A
        sta argument
        lda $3B
        sta argument+1
        lda $3C
        sta argument+2
        jmp spawn_beside
.end

.routine be_hurt
        lda LOWEST_HEALTH,x
        sta $43
.if OnHealthBelow
        lda HEALTH,x
        cmp $43
        bcs be_hurt_1
        lda HEALTH,x
        sta LOWEST_HEALTH,x
.end
be_hurt_1:
        lda #89
        sta $3A
        lda $43
        sta $3B
        jsr find_reaction
        lda result
        sta $60
        lda result+1
        sta $220
        lda $60
        ora $220
        beq be_hurt_3
        lda $60
        sta $3C
        lda $220
        sta $3D
        jsr react
be_hurt_3:
        rts
.end

.routine react
        lda $3C
        sta argument
        lda $3D
        sta argument+1
        jsr script_byte
        sta $3E
        clc
        lda $3C
        adc #1
        sta argument
        lda $3D
        adc #0
        sta argument+1
        jsr script_byte
        sta $41
        lda #0
        sta $3F
        lda $41
        sta $40
        lda $3F
        ora $3E
        sta SCRIPT_CURSOR
        lda $40
        ora #0
        sta SCRIPT_CURSOR+1
        lda #129
        sta BEHAVIOUR,x
        lda FLAGS,x
        and #191
        sta FLAGS,x
        jmp leave_loops
.end

.routine find_reaction
        jsr script_start
        lda result
        sta $3C
        lda result+1
        sta $3D
        lda #0
        sta $3E
find_reaction_1:
        lda $3C
        ora $3D
        bne find_reaction_2_10
        jmp find_reaction_2
find_reaction_2_10:
        lda $3E
        cmp #128
        bcc find_reaction_2_13
        jmp find_reaction_2
find_reaction_2_13:
        clc
        lda $3C
        adc $3E
        sta $3F
        lda $3D
        adc #0
        sta $40
        lda $3F
        sta argument
        lda $40
        sta argument+1
        jsr script_byte
        sta $41
.if OnHealthBelow
        lda $41
        cmp #88
        bne find_reaction_4
        clc
        lda $3F
        adc #1
        sta argument
        lda $40
        adc #0
        sta argument+1
        jsr script_byte
        sta $42
        lda $3A
        cmp #89
        bne find_reaction_6
        lda HEALTH,x
        cmp $42
        bcs find_reaction_6
        lda $3B
        cmp $42
        bcc find_reaction_6
        clc
        lda $3F
        adc #2
        sta result
        lda $40
        adc #0
        sta result+1
        rts
find_reaction_6:
        lda $3E
        clc
        adc #4
        sta $3E
        jmp find_reaction_5
.end
find_reaction_4:
.if StayDead
        lda $41
        cmp #114
        bne find_reaction_10
        lda $3E
        clc
        adc #2
        sta $3E
        jmp find_reaction_11
.end
find_reaction_10:
.if OnHit
.else
        jmp find_reaction_15
.end
        lda $41
        cmp #89
        beq find_reaction_14
find_reaction_15:
.if OnDeath
.else
        jmp find_reaction_12
.end
        lda $41
        cmp #99
        bne find_reaction_12
find_reaction_14:
        lda $3E
        clc
        adc #3
        sta $3E
        jmp find_reaction_13
find_reaction_12:
        jmp find_reaction_2
find_reaction_13:
find_reaction_11:
        lda $41
        cmp $3A
        bne find_reaction_17
        clc
        lda $3F
        adc #1
        sta result
        lda $40
        adc #0
        sta result+1
        rts
find_reaction_17:
find_reaction_5:
        jmp find_reaction_1
find_reaction_2:
        lda #0
        sta result
        sta result+1
        rts
.end

.routine pass_reaction
        rts
.end

.routine pass_mark
        rts
.end

.routine if_var_equals
        lda WINDOW+1
        sta $3A
        jsr variable
        sta $3B
        ldy $3B
        lda VARIABLES,y
        cmp WINDOW+2
        bne if_var_equals_1
        lda #1
        rts
if_var_equals_1:
        lda #0
        rts
.end

.routine if_var_less_than
        lda WINDOW+1
        sta $3A
        jsr variable
        sta $3B
        ldy $3B
        lda VARIABLES,y
        cmp WINDOW+2
        bcs if_var_less_than_1
        lda #1
        rts
if_var_less_than_1:
        lda #0
        rts
.end

.routine add_var
        lda WINDOW+1
        sta $3A
        jsr variable
        sta $3B
        ldy $3B
        lda VARIABLES,y
        clc
        adc WINDOW+2
        sta $3C
        ldy $3B
        lda $3C
        sta VARIABLES,y
        rts
.end

.routine set_var
        lda WINDOW+1
        sta $3A
        jsr variable
        sta $3B
        ldy $3B
        lda WINDOW+2
        sta VARIABLES,y
        rts
.end

.routine variable
        lda $3A
        cmp #3
        bcs variable_1
        lda $3A
        jmp variable_2
variable_1:
        lda #0
variable_2:
        asl
        asl
        asl
        ora CURRENT_SLOT
        rts
.end

.routine go_back
        lda RETURN_HIGH,x
        beq go_back_1
        lda RETURN_LOW,x
        sta $3A
        lda RETURN_HIGH,x
        sta $3B
        jsr go_to
        lda OUTER_RETURN_LOW,x
        sta RETURN_LOW,x
        lda OUTER_RETURN_HIGH,x
        sta RETURN_HIGH,x
        lda #0
        sta OUTER_RETURN_HIGH,x
go_back_1:
        rts
.end

.routine call
        lda RETURN_LOW,x
        sta OUTER_RETURN_LOW,x
        lda RETURN_HIGH,x
        sta OUTER_RETURN_HIGH,x
        lda SCRIPT_CURSOR
        sta RETURN_LOW,x
        lda SCRIPT_CURSOR+1
        sta RETURN_HIGH,x
        lda WINDOW+1
        sta $3A
        lda WINDOW+2
        sta $3B
        jmp go_to
.end

.routine repeat
        lda WINDOW+2
        and #3
        asl
        asl
        asl
        ora CURRENT_SLOT
        sta $3C
        ldy $3C
        lda REPEAT_COUNTS,y
        clc
        adc #1
        sta $3D
        cmp WINDOW+1
        bcs repeat_1
        ldy $3C
        lda $3D
        sta REPEAT_COUNTS,y
        lda WINDOW+3
        sta $3A
        lda WINDOW+4
        sta $3B
        jmp go_to
repeat_1:
        ldy $3C
        lda #0
        sta REPEAT_COUNTS,y
        rts
.end

.routine be_born
.if OnHealthBelow
        lda HEALTH,x
        sta LOWEST_HEALTH,x
.end
.if SetVar AddVar IfVarLessThan IfVarEquals
        lda #0
        sta $3C
be_born_5:
        lda $3C
        cmp #3
        bcs be_born_6
        lda $3C
        asl
        asl
        asl
        ora CURRENT_SLOT
        sta $3D
        ldy $3D
        lda #0
        sta VARIABLES,y
        inc $3C
        jmp be_born_5
be_born_6:
.end
.if Play
        lda #2
        sta STEP,x
        lda ANIMATION_CLOCK
        sta STEP_START,x
.end
.if KnockBack
        jsr is_steady
        tay
        beq be_born_9
        lda #0
        sta PUSH_FRAMES,x
.end
be_born_9:
        jmp leave_loops
.end

.routine leave_loops
.if Repeat
        lda #0
        sta $3A
leave_loops_3:
        lda $3A
        cmp #4
        bcs leave_loops_4
        lda $3A
        asl
        asl
        asl
        ora CURRENT_SLOT
        sta $3B
        ldy $3B
        lda #0
        sta REPEAT_COUNTS,y
        inc $3A
        jmp leave_loops_3
leave_loops_4:
.end
.if Call Return
        lda #0
        sta RETURN_HIGH,x
        sta OUTER_RETURN_HIGH,x
.end
        rts
.end

.routine is_steady
.if KnockBack
.else
        jmp is_steady_1
.end
        lda PUSH_FRAMES,x
        cmp #128
        bne is_steady_1
        lda #1
        rts
is_steady_1:
        lda #0
        rts
.end

.routine go_to
        lda $3A
        sta SCRIPT_CURSOR
        lda $3B
        sta SCRIPT_CURSOR+1
        jmp finish
.end

.routine BITS
        .byte 1,2,4,8,16,32,64,128
.end

.routine SINES
        .byte 0,6,13,19,25,31,37,44,50,56,62,68,74,80,86,92
        .byte 98,103,109,115,120,126,131,136,142,147,152,157,162,167,171,176
        .byte 180,185,189,193,197,201,205,208,212,215,219,222,225,228,231,233
        .byte 236,238,240,242,244,246,247,249,250,251,252,253,254,254,255,255
        .byte 255
.end

.routine SPECIALS
        .byte 148,147,138,146,131,130,129,128
.end
