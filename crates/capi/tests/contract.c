// Holds the library to its header. .ci/embedding runs this under valgrind, so buffers are on the
// heap, where a byte too many shows.

#include "faxsprite.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(claim) expect(claim, #claim, __LINE__)
#define OK(call) EXPECT((call) == FAX_OK)
#define REFUSED(call, status, words) EXPECT((call) == (status) && strstr(fax_last_error(), words))
#define NULL_REFUSED(call) REFUSED(call, FAX_ERROR_NULL, "is null")
#define SHORT_REFUSED(call) REFUSED(call, FAX_ERROR_SHORT_BUFFER, "")
#define AIR "................\n"
#define FLAT_ROOM AIR AIR AIR AIR AIR AIR AIR AIR AIR AIR AIR "################\n################"

static int failures;
static FaxGame *game;
static FaxSession *session;
static FaxScreen arena;
static uint32_t slime;

static void expect(bool holds, const char *claim, int line) {
    if (!holds) {
        fprintf(stderr, "line %d: %s\n  last error: %s\n", line, claim, fax_last_error());
        failures++;
    }
}

static void *filled(size_t size) {
    void *bytes = malloc(size);
    if (bytes == NULL) {
        abort();
    }
    return memset(bytes, 0xAA, size);
}

static bool give_text(void *context, const char *path, FaxBytes *out) {
    *out = (FaxBytes){context, strlen(context)};
    return strcmp(path, "missing") != 0;
}

static void null_handles_are_refused(void) {
    char text[8] = "";
    uint8_t bytes[8] = {0};
    uint32_t number;
    size_t count;
    FaxScreen screen;
    FaxTerrain terrain;
    FaxStats stats = {0};
    FaxOwnHero own = {0};
    FaxHero hero;
    FaxSprite sprite;
    FaxPose pose;
    FaxEvent event;
    FaxGame *no_game = game;
    FaxSession *no_session = session;
    FaxScene *no_scene;
    FaxSnapshot *no_snapshot;
    NULL_REFUSED(fax_game_from_rom(NULL, 0, NULL, 0, &no_game));
    NULL_REFUSED(fax_game_warnings(NULL, text, sizeof text, NULL));
    NULL_REFUSED(fax_game_add_scripts(NULL, "", ""));
    NULL_REFUSED(fax_game_load_scripts(NULL, "", NULL, NULL));
    NULL_REFUSED(fax_game_find_screen(NULL, "", &screen));
    NULL_REFUSED(fax_game_find_sprite(NULL, "", &number));
    NULL_REFUSED(fax_game_sprite_name(NULL, 0, text, sizeof text, NULL));
    NULL_REFUSED(fax_game_add_room(NULL, arena, "", &screen));
    NULL_REFUSED(fax_game_join(NULL, arena, FAX_SIDE_TOP, arena));
    NULL_REFUSED(fax_game_place_sprite(NULL, arena, 0, 0, 0));
    NULL_REFUSED(fax_game_copy_sprite(NULL, 0, 0, ""));
    NULL_REFUSED(fax_game_stats(NULL, 0, &stats, sizeof stats));
    NULL_REFUSED(fax_game_set_stats(NULL, 0, &stats, sizeof stats));
    NULL_REFUSED(fax_scene_load(NULL, NULL, 0, NULL, NULL, &no_scene));
    NULL_REFUSED(fax_scene_game(NULL, &no_game));
    NULL_REFUSED(fax_scene_frames(NULL, &number));
    NULL_REFUSED(fax_scene_start(NULL, &no_session));
    NULL_REFUSED(fax_scene_step(NULL, session));
    NULL_REFUSED(fax_session_new(NULL, arena, &no_session));
    NULL_REFUSED(fax_session_from_ram(game, NULL, FAX_RAM_SIZE, &no_session));
    NULL_REFUSED(fax_session_step(NULL, 0));
    NULL_REFUSED(fax_session_step_sprites(NULL, &own, sizeof own, 0));
    NULL_REFUSED(fax_session_frame(NULL, &number));
    NULL_REFUSED(fax_session_screen(NULL, &screen));
    NULL_REFUSED(fax_session_load_screen(NULL, arena));
    NULL_REFUSED(fax_session_set_doors(NULL, true));
    NULL_REFUSED(fax_session_terrain(NULL, 0, 0, &terrain));
    NULL_REFUSED(fax_session_fault(NULL, text, sizeof text, NULL));
    NULL_REFUSED(fax_session_trace(NULL, text, sizeof text, NULL));
    NULL_REFUSED(fax_session_draw(NULL, FAX_LAYERS_ALL, bytes, sizeof bytes));
    NULL_REFUSED(fax_session_read_ram(NULL, bytes, sizeof bytes));
    NULL_REFUSED(fax_session_write_ram(NULL, 0, bytes, sizeof bytes));
    NULL_REFUSED(fax_session_hero(NULL, &hero, sizeof hero));
    NULL_REFUSED(fax_session_set_hero(NULL, "", ""));
    NULL_REFUSED(fax_session_spawn(NULL, 0, 0, 0, NULL));
    NULL_REFUSED(fax_session_sprites(NULL, &sprite, sizeof sprite, 1, &count));
    NULL_REFUSED(fax_session_poses(NULL, &pose, sizeof pose, 1, &count));
    NULL_REFUSED(fax_session_events(NULL, &event, sizeof event, 1, &count));
    NULL_REFUSED(fax_snapshot_new(NULL, &no_snapshot));
    NULL_REFUSED(fax_session_save(session, NULL));
    NULL_REFUSED(fax_session_restore(session, NULL));
    EXPECT(!no_game && !no_session && !no_scene && !no_snapshot);
    fax_game_free(NULL);
    fax_session_free(NULL);
    fax_scene_free(NULL);
    fax_snapshot_free(NULL);
}

static void other_nulls_are_refused(void) {
    size_t count;
    FaxSprite sprite;
    NULL_REFUSED(fax_game_starter(NULL));
    NULL_REFUSED(fax_game_add_scripts(game, "a.basm", NULL));
    NULL_REFUSED(fax_game_add_room(game, arena, FLAT_ROOM, NULL));
    NULL_REFUSED(fax_session_frame(session, NULL));
    NULL_REFUSED(fax_session_hero(session, NULL, sizeof(FaxHero)));
    NULL_REFUSED(fax_session_step_sprites(session, NULL, sizeof(FaxOwnHero), 0));
    NULL_REFUSED(fax_session_trace(session, NULL, 4096, NULL));
    NULL_REFUSED(fax_session_draw(session, FAX_LAYERS_ALL, NULL, FAX_PICTURE_SIZE));
    NULL_REFUSED(fax_session_write_ram(session, 0, NULL, 1));
    NULL_REFUSED(fax_session_sprites(session, NULL, sizeof sprite, 8, &count));
    NULL_REFUSED(fax_session_sprites(session, &sprite, sizeof sprite, 1, NULL));
}

static void short_buffers_are_refused_untouched(void) {
    size_t length = 0, count = 0;
    uint8_t *bytes = filled(FAX_PICTURE_SIZE);
    FaxSession *none;
    FaxSprite *sprite = filled(sizeof *sprite);
    OK(fax_session_spawn(session, slime, 200, 160, NULL));
    OK(fax_session_spawn(session, slime, 100, 160, NULL));
    SHORT_REFUSED(fax_session_sprites(session, sprite, sizeof *sprite, 1, &count));
    SHORT_REFUSED(fax_session_sprites(session, sprite, sizeof *sprite - 1, 2, &count));
    SHORT_REFUSED(fax_session_draw(session, FAX_LAYERS_ALL, bytes, FAX_PICTURE_SIZE - 1));
    SHORT_REFUSED(fax_session_read_ram(session, bytes, FAX_RAM_SIZE - 1));
    SHORT_REFUSED(fax_session_from_ram(game, bytes, FAX_RAM_SIZE - 1, &none));
    SHORT_REFUSED(fax_session_trace(session, (char *)bytes, 0, &length));
    SHORT_REFUSED(fax_session_trace(session, (char *)bytes, length, NULL));
    EXPECT(count == 2 && sprite->slot == 0xAAAAAAAA && bytes[0] == 0xAA);

    char *line = filled(length + 1);
    OK(fax_session_trace(session, line, length + 1, NULL));
    EXPECT(strlen(line) == length && line[length - 1] == '\n');
    OK(fax_session_draw(session, FAX_LAYERS_ALL, bytes, FAX_PICTURE_SIZE));
    EXPECT(bytes[FAX_PICTURE_SIZE - 1] == 255);
    free(line);
    free(sprite);
    free(bytes);
}

static void bad_values_are_refused(void) {
    const uint8_t junk[16] = {0};
    char text[8];
    uint32_t id;
    FaxGame *no_game;
    FaxScene *no_scene;
    REFUSED(fax_game_from_rom(junk, sizeof junk, NULL, 0, &no_game), FAX_ERROR_ROM, "ROM");
    REFUSED(fax_game_from_rom(junk, SIZE_MAX, NULL, 0, &no_game), FAX_ERROR_INVALID, "long");
    REFUSED(fax_game_find_sprite(game, "slim", &id), FAX_ERROR_NOT_FOUND, "`slime`");
    REFUSED(fax_game_find_sprite(game, "\xFF", &id), FAX_ERROR_INVALID, "UTF-8");
    REFUSED(fax_game_add_scripts(game, "a.basm", "Fly"), FAX_ERROR_SCRIPT, "a.basm:1:1");
    REFUSED(fax_game_load_scripts(game, "missing", give_text, ""), FAX_ERROR_SCRIPT, "missing");
    REFUSED(fax_game_join(game, arena, 4, arena), FAX_ERROR_INVALID, "FaxSide");
    REFUSED(fax_scene_load("missing", NULL, 0, NULL, NULL, &no_scene), FAX_ERROR_SCENE, "missing");
    REFUSED(fax_session_step(session, 256), FAX_ERROR_INVALID, "held");
    REFUSED(fax_session_spawn(session, slime, 256, 0, NULL), FAX_ERROR_INVALID, "x goes");
    REFUSED(fax_session_load_screen(session, (FaxScreen){9, 9}), FAX_ERROR_NOT_FOUND, "9:9");
    REFUSED(fax_session_write_ram(session, FAX_RAM_SIZE - 1, junk, 2), FAX_ERROR_INVALID, "RAM");
    REFUSED(fax_session_fault(session, text, sizeof text, NULL), FAX_ERROR_NOT_FOUND, "no fault");
    for (int slot = 0; slot < FAX_SLOTS; slot++) {
        OK(fax_session_spawn(session, slime, 200, 160, NULL));
    }
    REFUSED(fax_session_spawn(session, slime, 200, 160, NULL), FAX_ERROR_FULL, "slots");
}

static void structs_of_a_later_release_work(void) {
    struct { FaxSprite known; uint32_t later; } *sprites = filled(2 * sizeof *sprites);
    struct { FaxOwnHero known; uint32_t later; } hero = {{.x = 48, .y = 144}, 0};
    size_t count;
    OK(fax_session_spawn(session, slime, 200, 160, NULL));
    OK(fax_session_spawn(session, slime, 100, 160, NULL));
    OK(fax_session_sprites(session, &sprites->known, sizeof *sprites, 2, &count));
    EXPECT(sprites[1].known.slot == 6 && sprites[1].known.x == 100 && sprites[1].later == 0);
    OK(fax_session_step_sprites(session, &hero.known, sizeof hero, 0));
    hero.later = 1;
    REFUSED(fax_session_step_sprites(session, &hero.known, sizeof hero, 0), FAX_ERROR_INVALID, "later");
    free(sprites);
}

static void a_host_brings_its_room_sprite_and_hero(void) {
    FaxScreen room, here;
    FaxStats stats;
    FaxTerrain terrain;
    char name[8];
    OK(fax_game_copy_sprite(game, slime, 20, "blob"));
    OK(fax_game_sprite_name(game, 20, name, sizeof name, NULL));
    OK(fax_game_load_scripts(game, "blob.basm", give_text, ".stats blob experience=77"));
    OK(fax_game_stats(game, 20, &stats, sizeof stats));
    stats.health = 0;
    OK(fax_game_set_stats(game, 20, &stats, sizeof stats));
    OK(fax_game_add_room(game, arena, FLAT_ROOM, &room));
    OK(fax_game_join(game, room, FAX_SIDE_LEFT, arena));
    OK(fax_game_place_sprite(game, room, 20, 120, 160));
    fax_session_free(session);
    OK(fax_session_new(game, room, &session));
    OK(fax_session_screen(session, &here));
    OK(fax_session_terrain(session, 0, 176, &terrain));
    EXPECT(strcmp(name, "blob") == 0 && here.number == room.number && terrain == FAX_TERRAIN_SOLID);

    FaxPose pose;
    FaxEvent events[8];
    FaxHero hero;
    size_t count;
    const FaxOwnHero own = {.x = 48, .y = 144, .strikes = 1, .strike = {100, 160, 40, 8}};
    OK(fax_session_set_hero(session, "weapon", "dagger"));
    OK(fax_session_poses(session, &pose, sizeof pose, 1, &count));
    EXPECT(count == 1 && pose.id == 20 && pose.x == 120 && pose.y == 160);
    OK(fax_session_step_sprites(session, &own, sizeof own, 0));
    OK(fax_session_events(session, events, sizeof *events, 8, &count));
    EXPECT(count > 0 && events[count - 1].kind == FAX_EVENT_SPRITE_DIED && events[count - 1].id == 20);
    OK(fax_session_hero(session, &hero, sizeof hero));
    EXPECT(hero.experience == 77 && hero.strikes && hero.strike.width == 40);
}

static void a_snapshot_undoes_a_fault(void) {
    // Slot 7's script pointer, high byte.
    const uint32_t script_high = 0x0363;
    const uint8_t zero = 0;
    char text[1024];
    FaxSnapshot *snapshot;
    uint32_t frame;
    OK(fax_snapshot_new(session, &snapshot));
    OK(fax_session_spawn(session, slime, 200, 160, NULL));
    OK(fax_session_step(session, FAX_BUTTON_RIGHT));
    OK(fax_session_save(session, snapshot));
    OK(fax_session_write_ram(session, script_high, &zero, 1));
    EXPECT(fax_session_step(session, 0) == FAX_FAULT);
    OK(fax_session_fault(session, text, sizeof text, NULL));
    EXPECT(strstr(text, "script_outside_rom") != NULL);
    OK(fax_session_restore(session, snapshot));
    OK(fax_session_step(session, 0));
    OK(fax_session_frame(session, &frame));
    EXPECT(frame == 2);
    fax_snapshot_free(snapshot);
}

static void a_scene_comes_through_the_callback_with_its_warnings(void) {
    char source[] = "version = 1\ngame = \"starter\"\nbuttons = \"b 7\"";
    char text[1024];
    FaxScene *scene;
    FaxGame *its_game;
    OK(fax_scene_load("a.toml", NULL, 0, give_text, source, &scene));
    OK(fax_scene_game(scene, &its_game));
    fax_scene_free(scene);
    OK(fax_game_warnings(its_game, text, sizeof text, NULL));
    EXPECT(strstr(text, "no weapon") != NULL);
    fax_game_free(its_game);
}

static void constants_are_listed_and_tuned(void) {
    FaxTunable one;
    size_t count;
    NULL_REFUSED(fax_game_tune(NULL, "hero", "walk_speed", 1));
    NULL_REFUSED(fax_game_tunable(game, "hero", NULL, &one, sizeof one));
    REFUSED(fax_game_tune(game, "hero", "flair", 1), FAX_ERROR_NOT_FOUND, "flair");
    REFUSED(fax_game_tune(game, "king-grieve", "shot_interval", 10), FAX_ERROR_INVALID, "8 and 16");
    OK(fax_game_tune(game, "king-grieve", "shot_interval", 8));
    OK(fax_game_tunable(game, "king-grieve", "shot_interval", &one, sizeof one));
    EXPECT(sizeof one == 760 && one.value == 8 && one.choice_count == 9 && one.choices[8] == 256);

    SHORT_REFUSED(fax_game_tunables(game, &one, sizeof one, 1, &count));
    FaxTunable *all = filled(count * sizeof *all);
    OK(fax_game_tunables(game, all, sizeof *all, count, &count));
    EXPECT(count >= 200 && strcmp(all[0].owner, "hero") == 0 && all[0].step == 1.0 / 256);
    free(all);
}

// A program that counts its starts in byte 0 and the frames with A held in byte 1, and shows that
// count as a colour.
static FaxGame *counter(void) {
    enum { HEADER = 16, BANK = 0x4000, SIZE = HEADER + 16 * BANK };
    const uint8_t header[] = {'N', 'E', 'S', 0x1A, 16, 0, 0x11};
    const uint8_t vectors[] = {0x09, 0xC0, 0x00, 0xC0};
    const uint8_t code[] = {
        0xE6, 0x00, 0xA2, 0x80, 0x8E, 0x00, 0x20, 0xD0, 0xFB,    // count, and ask for interrupts
        0xA9, 1, 0x8D, 0x16, 0x40, 0x4A, 0x8D, 0x16, 0x40,       // latch the buttons
        0xAD, 0x16, 0x40, 0x4A, 0x90, 2, 0xE6, 0x01,             // with A held, count
        0xA9, 0x3F, 0x8D, 0x06, 0x20, 0xA0, 0, 0x8C, 0x06, 0x20, // at the backdrop's colour,
        0xA5, 0x01, 0x8D, 0x07, 0x20,                            // write the count
        0x8C, 0x06, 0x20, 0x8C, 0x06, 0x20, 0x40,                // leave the palette, and return
    };
    FaxGame *made;
    uint8_t *rom = memset(filled(SIZE), 0, SIZE), *fixed = rom + SIZE - BANK;
    memcpy(rom, header, sizeof header);
    memcpy(fixed, code, sizeof code);
    memcpy(fixed + 0x3FE8, "FAXANADU", sizeof "FAXANADU");
    memcpy(fixed + 0x3FFA, vectors, sizeof vectors);
    OK(fax_game_from_rom(rom, SIZE, NULL, 0, &made));
    free(rom);
    return made;
}

static void a_rom_is_switched_on_drawn_and_rewound(void) {
    FaxGame *rom = counter();
    FaxSession *console;
    FaxSnapshot *early;
    FaxActivity activity;
    double rate;
    uint8_t *ram = filled(FAX_RAM_SIZE), *rgba = filled(FAX_PICTURE_SIZE);
    REFUSED(fax_session_power_on(game, &console), FAX_ERROR_ROM, "starter pack");
    NULL_REFUSED(fax_session_power_on(NULL, &console));
    NULL_REFUSED(fax_session_activity(session, NULL));
    NULL_REFUSED(fax_session_frame_rate(NULL, &rate));
    OK(fax_session_activity(session, &activity));
    EXPECT(activity == FAX_ACTIVITY_TURN);

    OK(fax_session_power_on(rom, &console));
    fax_game_free(rom);
    OK(fax_session_activity(console, &activity));
    OK(fax_session_frame_rate(console, &rate));
    EXPECT(activity == FAX_ACTIVITY_OPENING && rate > 60 && rate < 61);
    for (int frame = 0; frame < 10; frame++) {
        OK(fax_session_step(console, 0));
    }
    OK(fax_snapshot_new(console, &early));
    for (int frame = 0; frame < 6; frame++) {
        OK(fax_session_step(console, FAX_BUTTON_A));
    }
    OK(fax_session_read_ram(console, ram, FAX_RAM_SIZE));
    OK(fax_session_draw(console, FAX_LAYERS_ALL, rgba, FAX_PICTURE_SIZE));
    EXPECT(ram[1] == 6 && rgba[0] > 2 * rgba[2]);
    OK(fax_session_restore(console, early));
    OK(fax_session_read_ram(console, ram, FAX_RAM_SIZE));
    OK(fax_session_draw(console, FAX_LAYERS_ALL, rgba, FAX_PICTURE_SIZE));
    EXPECT(ram[1] == 0 && rgba[0] == rgba[2]);
    fax_snapshot_free(early);
    fax_session_free(console);
    free(rgba);
    free(ram);
}

static void a_movie_plays_with_its_reset(void) {
#define FOUR "|0|.......A|||\n|0|.......A|||\n|0|.......A|||\n|0|.......A|||\n"
    const uint8_t file[] = "version 3\nport0 1\nport1 0\n" FOUR "|1|........|||\n" FOUR;
    FaxGame *rom = counter();
    FaxMovie *movie;
    FaxSession *console;
    uint32_t frames, held;
    uint8_t ram[FAX_RAM_SIZE];
    char text[8];
    NULL_REFUSED(fax_movie_from_bytes(rom, NULL, 0, &movie));
    NULL_REFUSED(fax_movie_warnings(NULL, text, sizeof text, NULL));
    NULL_REFUSED(fax_movie_frames(NULL, &frames));
    NULL_REFUSED(fax_movie_buttons(NULL, 1, &held));
    NULL_REFUSED(fax_movie_start(NULL, &console));
    NULL_REFUSED(fax_movie_step(NULL, session));
    REFUSED(fax_movie_from_bytes(rom, (const uint8_t *)"PK", 2, &movie), FAX_ERROR_MOVIE, "movie");
    fax_movie_free(movie);

    OK(fax_movie_from_bytes(rom, file, sizeof file - 1, &movie));
    fax_game_free(rom);
    OK(fax_movie_warnings(movie, text, sizeof text, NULL));
    OK(fax_movie_frames(movie, &frames));
    OK(fax_movie_buttons(movie, 4, &held));
    EXPECT(text[0] == 0 && frames == 9 && held == FAX_BUTTON_A);
    OK(fax_movie_start(movie, &console));
    for (uint32_t frame = 0; frame < frames; frame++) {
        OK(fax_movie_step(movie, console));
    }
    fax_movie_free(movie);
    OK(fax_session_read_ram(console, ram, sizeof ram));
    EXPECT(ram[0] == 2 && ram[1] > 0);
    fax_session_free(console);
}

int main(void) {
    void (*const tests[])(void) = {
        null_handles_are_refused,
        other_nulls_are_refused,
        short_buffers_are_refused_untouched,
        bad_values_are_refused,
        structs_of_a_later_release_work,
        a_host_brings_its_room_sprite_and_hero,
        constants_are_listed_and_tuned,
        a_snapshot_undoes_a_fault,
        a_scene_comes_through_the_callback_with_its_warnings,
        a_rom_is_switched_on_drawn_and_rewound,
        a_movie_plays_with_its_reset,
    };
    for (size_t index = 0; index < sizeof tests / sizeof *tests; index++) {
        OK(fax_game_starter(&game));
        OK(fax_game_find_screen(game, "arena", &arena));
        OK(fax_game_find_sprite(game, "slime", &slime));
        OK(fax_session_new(game, arena, &session));
        tests[index]();
        fax_game_free(game);
        fax_session_free(session);
    }
    printf("faxsprite %s: %d failures\n", fax_version(), failures);
    return failures != 0;
}
