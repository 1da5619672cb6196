// Plays an emulator's movie on the console, and prints each frame that lags.
//
//     movie ROM MOVIE

#include "faxsprite.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

static uint8_t file[1 << 24];
static char text[1 << 16];

static FaxStatus check(FaxStatus status) {
    if (status < 0) {
        fprintf(stderr, "%s\n", fax_last_error());
        exit(1);
    }
    return status;
}

static size_t read_file(const char *path) {
    FILE *stream = fopen(path, "rb");
    if (stream == NULL) {
        perror(path);
        exit(1);
    }
    size_t size = fread(file, 1, sizeof file, stream);
    fclose(stream);
    if (size == sizeof file) {
        fprintf(stderr, "%s is too large\n", path);
        exit(1);
    }
    return size;
}

int main(int count, char **arguments) {
    if (count != 3) {
        fprintf(stderr, "usage: movie ROM MOVIE\n");
        return 2;
    }
    FaxGame *game;
    FaxMovie *movie;
    FaxSession *session;
    uint32_t frames, frame = 0;
    check(fax_game_from_rom(file, read_file(arguments[1]), NULL, 0, &game));
    check(fax_movie_from_bytes(game, file, read_file(arguments[2]), &movie));
    check(fax_movie_warnings(movie, text, sizeof text, NULL));
    fputs(text, stderr);
    check(fax_movie_frames(movie, &frames));
    check(fax_movie_start(movie, &session));

    while (frame < frames && check(fax_movie_step(movie, session)) == FAX_OK) {
        FaxActivity activity;
        check(fax_session_frame(session, &frame));
        check(fax_session_activity(session, &activity));
        if (activity == FAX_ACTIVITY_LAG) {
            printf("frame %" PRIu32 " lags\n", frame);
        }
    }
    printf("played %" PRIu32 " of %" PRIu32 " frames\n", frame, frames);
    fax_session_free(session);
    fax_movie_free(movie);
    fax_game_free(game);
    return frame != frames;
}
