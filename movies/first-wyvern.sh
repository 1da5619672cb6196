#!/bin/sh
# Makes first-wyvern.fm2 in the current folder: from power-on to the death of the first Wyvern
# (ripasheiku). FAXANADU_ROM names the USA image.
set -eu

start=--power-on
legs=0

# Types the buttons in $1 at the end of the movie so far, and searches on to the goal that follows.
# The time is never used up, so the result is the same on every machine.
leg() {
    typed=$1
    shift
    legs=$((legs + 1))
    faxsprite search "$start" ${typed:+--buttons "$typed"} "$@" --width 64 --time 86400 -o "leg-$legs.fm2"
    start=--movie=leg-$legs.fm2
}

# Tapping A turns pages, says yes and buys the first thing in a shop.
tap='(wait 1, a 1)'
choose='(a 1, wait 20) x2, b 1'
take_dagger="select 1, wait 20, $choose"
take_key="select 1, wait 20, (down 1, wait 1) x4, $choose"

leg '' --talk priest@4:2
# The ring of Elf, which opens the king's door.
leg "$tap x227" --talk king@4:7
# 1,500 gold.
leg "$tap x700" --talk martial-artist@4:6
# Two lessons bring his health from 16 to 80.
leg "$tap x180, wait 40, up 1, $tap x180" --talk armour-salesman@4:4
# The dagger.
leg "$tap x280" --talk key-salesman@4:3
# Key J, for the way out of Eolis.
leg "$tap x270" --talk key-salesman
# Another, for the tower. Nothing can be chosen indoors.
leg "$tap x270" --enter 0:3
leg "$take_dagger, wait 40, $take_key" --enter 1:0
leg "$take_key" --kill ripasheiku@1:21
mv "leg-$legs.fm2" first-wyvern.fm2
