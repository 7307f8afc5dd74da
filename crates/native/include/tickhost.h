// The C ABI of tickhost. Generated from the crate tickhost-native: do not edit it.
//
// - A call that fails returns false, zero or NULL, and tickhost_error() then says why.
// - Text is UTF-8 and ends in a zero. What you pass in is copied.
// - Text from a client is good until the next call that returns text from that client.
// - A client or a server may be used from any thread, by one thread at a time.
// - Keep the library loaded once it has been used: its threads may take a moment to end.

#ifndef TICKHOST_H
#define TICKHOST_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// One player or spectator in one room.
typedef struct TickhostClient TickhostClient;

// The games of a library.
typedef struct TickhostGames TickhostGames;

// A server in this process, on threads of its own.
typedef struct TickhostServer TickhostServer;

// An entity, in the world's frame: metres, right-handed, with +Y up. This struct will never gain a
// field: `tickhost_field` reads the rest.
typedef struct TickhostEntity {
  // The name of its kind, which is good for as long as the client.
  const char *kind;
  // Never zero.
  uint32_t id;
  // Whether it is anywhere. A score or a clock is not.
  bool has_pose;
  // Where it is.
  float pos[3];
  // Its orientation, as a quaternion: x, y, z, w.
  float rot[4];
  // Its velocity, in metres a second.
  float vel[3];
} TickhostEntity;

#ifdef __cplusplus
extern "C" {
#endif // __cplusplus

// The games that this library was built with.
extern const struct TickhostGames *tickhost_games(void);

// Why this thread's last call failed. It is empty if none has, and is good until the next that fails.
const char *tickhost_error(void);

// Connects to a room's URL, such as `ws://127.0.0.1:7777`, and starts to join in whichever game it
// runs. It waits up to 10 s for the server. The event `welcome` follows, or else `closed`.
// `options` is NULL, or JSON with any of `lane` ("udp" or "ws"), `token` and `spectate`.
struct TickhostClient *tickhost_connect(const struct TickhostGames *games,
                                        const char *url,
                                        const char *options);

// Reads what has come, predicts, and sends what is due. Call it in each frame. It takes long only to
// load a level, to follow a room to another server, or on a connection that has stalled. False means
// that the session has ended.
bool tickhost_update(struct TickhostClient *client);

// After a lost connection, waits up to `patience_ms` to take the seat back. A new `welcome` follows.
// It fails at once for a client that was sent away.
bool tickhost_resume(struct TickhostClient *client,
                     uint32_t patience_ms);

// Gives the seat up, waiting up to 1 s for the server to hear, and frees the client. NULL does nothing.
void tickhost_leave(struct TickhostClient *client);

// The next event as JSON, whose `type` says what it is, or NULL when there is no more.
const char *tickhost_poll_event(struct TickhostClient *client);

// The name of the room's game.
const char *tickhost_game(struct TickhostClient *client);

// The game's kinds of entity and their fields, as JSON.
const char *tickhost_schema(struct TickhostClient *client);

// The round trip, the loss, the prediction's error and more, as JSON.
const char *tickhost_stats(struct TickhostClient *client);

// Sets what the player holds from now on, from the JSON of the game's input.
bool tickhost_set_input(struct TickhostClient *client, const char *json);

// Presses one of the game's buttons. Each call acts exactly once, whatever the link loses.
bool tickhost_press(struct TickhostClient *client, const char *button);

// Sends the JSON of one of the game's commands, reliably.
bool tickhost_command(struct TickhostClient *client, const char *json);

// Chats or votes, with JSON such as `{"line": "Hello"}` or `{"vote": true}`.
bool tickhost_say(struct TickhostClient *client, const char *json);

// Has a spectator follow the player in a seat.
bool tickhost_watch_seat(struct TickhostClient *client, uint16_t seat);

// Has a spectator see what is around a point.
bool tickhost_watch_point(struct TickhostClient *client, float x, float y, float z);

// The id of the player's own entity, or of the one that a spectator follows. Zero while there is none.
uint32_t tickhost_focus(struct TickhostClient *client);

// What to draw now, just after an update: near things predicted, far things interpolated, and
// corrections smoothed. It gives how many entities there are, and points `entities` at them, in order
// of id. They are good until the next draw.
size_t tickhost_draw(struct TickhostClient *client,
                     const struct TickhostEntity **entities);

// Reads any field of an entity of the last draw, as up to `capacity` numbers, and gives how many it
// has. A vector has three and a rotation four. A choice is its index among the schema's options, a
// switch is 0 or 1, and a list is its length and then a number for each place.
size_t tickhost_field(struct TickhostClient *client,
                      uint32_t id,
                      const char *field,
                      double *numbers,
                      size_t capacity);

// Opens one room, which takes a moment, and listens for friends.
// `options` is NULL, or JSON with any of `addr`, `game`,
// `level`, `level_text`, `game_file_text`, `seed`, `seats` and `web_dir`. The default `addr` is
// "127.0.0.1:7777", which only this machine can reach.
struct TickhostServer *tickhost_server_start(const struct TickhostGames *games,
                                             const char *options);

// The port that it listens on, for an `addr` that ended in `:0`.
uint16_t tickhost_server_port(const struct TickhostServer *server);

// Starts to join its room with no socket, under `name`, or as a guest if that is NULL. The client is
// like any other, and is freed by `tickhost_leave`, before the server stops or after.
struct TickhostClient *tickhost_server_join(const struct TickhostServer *server,
                                            const char *name);

// Closes every client, waits up to 2 s for that, and frees the server. NULL does nothing.
void tickhost_server_stop(struct TickhostServer *server);

#ifdef __cplusplus
}  // extern "C"
#endif  // __cplusplus

#endif  /* TICKHOST_H */
