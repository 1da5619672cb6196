// Plays a scene and prints its trace, as `faxsprite run SCENE --trace FILE.jsonl` writes it.
//
//     trace SCENE.toml [ROM]

#include "faxsprite.h"

#include <stdio.h>
#include <stdlib.h>

static uint8_t rom[1 << 20];
static char text[1 << 16];

static FaxStatus check(FaxStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", fax_last_error());
        exit(EXIT_FAILURE);
    }
    return status;
}

static size_t read_rom(const char *path) {
    FILE *file = fopen(path, "rb");
    if (file == NULL) {
        perror(path);
        exit(EXIT_FAILURE);
    }
    size_t size = fread(rom, 1, sizeof rom, file);
    fclose(file);
    return size;
}

int main(int argc, char **argv) {
    if (argc != 2 && argc != 3) {
        fputs("usage: trace SCENE.toml [ROM]\n", stderr);
        return 2;
    }
    size_t rom_size = argc == 3 ? read_rom(argv[2]) : 0;

    FaxScene *scene;
    FaxSession *session;
    uint32_t frames;
    check(fax_scene_load(argv[1], argc == 3 ? rom : NULL, rom_size, NULL, NULL, &scene));
    check(fax_scene_frames(scene, &frames));
    check(fax_scene_start(scene, &session));

    FaxStatus status = FAX_OK;
    for (uint32_t frame = 0; frame < frames && status == FAX_OK; frame++) {
        status = check(fax_scene_step(scene, session));
        check(fax_session_trace(session, text, sizeof text, NULL));
        fputs(text, stdout);
    }
    if (status == FAX_FAULT) {
        check(fax_session_fault(session, text, sizeof text, NULL));
        fprintf(stderr, "%s\n", text);
    }

    fax_session_free(session);
    fax_scene_free(scene);
    return status == FAX_FAULT ? EXIT_FAILURE : EXIT_SUCCESS;
}
