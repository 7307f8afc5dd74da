// Plays the wilds from C: deploys a pet, and runs east until both show in what it draws.
//
//   cargo build --release -p tickhost-sdk
//   cc app/native/examples/play.c -o play -Icrates/native/include -Ltarget/release -ltickhost_sdk
//   export LD_LIBRARY_PATH=target/release
//   ./play join ws://127.0.0.1:7777   # beside `tickhost serve --game wilds`
//   ./play host 0.0.0.0:7777          # a listen server, which waits for a friend to come and go

#define _POSIX_C_SOURCE 200809L

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "tickhost.h"

enum { FRAME_MS = 16, PATIENCE_FRAMES = 120000 / FRAME_MS };

static void check(bool has_worked) {
  if (!has_worked) {
    fprintf(stderr, "%s\n", tickhost_error());
    exit(1);
  }
}

// A real game would parse the JSON.
static bool is(const char *event, const char *type) {
  char member[64];
  snprintf(member, sizeof member, "\"type\":\"%s\"", type);
  return strstr(event, member) != NULL;
}

// Plays until the player has run 3 m and has a pet and, if asked, until a friend has left.
static bool play(TickhostClient *client, bool waits_for_friend) {
  bool has_started = false, has_run = false;
  float start_x = 0;
  for (int frame = 0; frame < PATIENCE_FRAMES; frame++) {
    check(tickhost_set_input(client, has_run ? "{}" : "{\"move_x\": 1, \"run\": true}"));
    check(tickhost_update(client) || tickhost_resume(client, 10000));

    for (const char *event; (event = tickhost_poll_event(client));) {
      if (is(event, "welcome")) {
        check(tickhost_command(client, "{\"deploy\": {\"chassis\": \"rover\"}}"));
        check(tickhost_press(client, "jump"));
      } else if (is(event, "joined") || is(event, "left")) {
        puts(event);
        waits_for_friend &= !is(event, "left");
      }
    }

    // A renderer would place a model for each of these.
    const TickhostEntity *entities, *me = NULL;
    size_t count = tickhost_draw(client, &entities);
    for (size_t i = 0; i < count; i++) {
      if (entities[i].id == tickhost_focus(client)) me = &entities[i];
    }
    if (me && !has_run) {
      if (!has_started) start_x = me->pos[0];
      has_started = true;
      double seat, owner;
      check(tickhost_field(client, me->id, "seat", &seat, 1));
      for (size_t i = 0; i < count; i++) {
        if (strcmp(entities[i].kind, "pet") != 0) continue;
        check(tickhost_field(client, entities[i].id, "owner", &owner, 1));
        has_run |= owner == seat && me->pos[0] > start_x + 3;
      }
      if (has_run) printf("Ran to %.1f, %.1f, with a pet.\n", me->pos[0], me->pos[2]);
    }
    if (has_run && !waits_for_friend) return true;
    nanosleep(&(struct timespec){.tv_nsec = FRAME_MS * 1000000L}, NULL);
  }
  fputs("Gave up waiting.\n", stderr);
  return false;
}

int main(int argc, char **argv) {
  if (argc != 3 || (strcmp(argv[1], "join") != 0 && strcmp(argv[1], "host") != 0)) {
    fputs("Usage: play join URL, or play host ADDRESS\n", stderr);
    return 2;
  }
  setvbuf(stdout, NULL, _IOLBF, BUFSIZ);

  TickhostServer *server = NULL;
  TickhostClient *client;
  if (strcmp(argv[1], "host") == 0) {
    char options[256];
    snprintf(options, sizeof options, "{\"game\": \"wilds\", \"addr\": \"%s\"}", argv[2]);
    check((server = tickhost_server_start(tickhost_games(), options)));
    printf("ws://127.0.0.1:%d\n", tickhost_server_port(server));
    client = tickhost_server_join(server, "Host");
  } else {
    client = tickhost_connect(tickhost_games(), argv[2], NULL);
  }
  check(client);

  bool has_played = play(client, server != NULL);
  tickhost_leave(client);
  tickhost_server_stop(server);
  return has_played ? 0 : 1;
}
