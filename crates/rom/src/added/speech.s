; A part of version 2, in the annex: shows a script's own text in the game's box. The game's routine
; for the next letter reads whichever bank is in view, which here is ours.

text_sound      = $0212
message         = $0213     ; 0 once it has all been shown
letters_shown   = $0214
message_at      = $0218
text_clock      = $021D
speaker         = $0201     ; has a portrait if its sign is set
clear_text      = $F434
next_letter     = $F491
TALK_BANK       = 12
open_box        = $81E2
talk_frame      = $87B0     ; waits for the next, and draws the sprites
await_button    = $992A     ; blinks the arrow, and turns the page at A
close_box       = $82B4

.if SayText
; Y is the text's number.
speak:  tya
        pha
        lda #0
        sta speaker
        sta letters_shown
        sta text_clock
        jsr far_call
        .byte TALK_BANK
        .word open_box-1
        lda #<texts+2
        sta script
        lda #>texts+2
        sta script+1
        pla
        tax
        beq has_text
        ldy #0
pass_letter:
        lda (script),y
        inc script
        bne is_passed
        inc script+1
is_passed:
        cmp #NONE
        bne pass_letter
        dex
        bne pass_letter
has_text:
        lda script
        sta message_at
        lda script+1
        sta message_at+1
        lda #1
        sta message
        sta text_sound
        jsr clear_text
speak_on:
        jsr far_call
        .byte TALK_BANK
        .word talk_frame-1
        inc text_clock
        jsr next_letter
        jsr far_call
        .byte TALK_BANK
        .word await_button-1
        lda message
        bne speak_on
        lda PRESSED
        bpl speak_on
        jsr far_call
        .byte TALK_BANK
        .word close_box-1
        rts
.end
