import { LobbyError } from "@tickhost/sdk";
import { expect, test, vi } from "vitest";
import { Actions } from "../src/admin/actions";
import { canClose, findRooms } from "../src/admin/rooms";
import { player, room, server } from "./admin-fixtures";

const ADA = player(2, "Ada");
const ROOM = room("a&b", { clients: [ADA] });

function operating(agrees: boolean, now = server({ rooms: [ROOM] })) {
  const admin = {
    state: async () => now,
    joinToken: vi.fn(async () => "t+1"),
    removePlayer: vi.fn(),
    closeRoom: vi.fn(),
    drain: vi.fn(),
  };
  const desk = { tell: vi.fn(), openTab: vi.fn(), onDrain: vi.fn() };
  const actions = new Actions({ ...desk, admin: () => admin, confirm: async () => agrees });
  return { actions, ...admin, ...desk };
}

test.each([true, false])("what destroys waits for a yes: %s", async (agrees) => {
  const { actions, removePlayer, closeRoom, drain } = operating(agrees);
  await Promise.all([actions.remove(ROOM, ADA), actions.close(ROOM), actions.drain(server())]);
  const calls = [removePlayer, closeRoom, drain].flatMap(({ mock }) => mock.calls);
  expect(calls).toEqual(agrees ? [["a&b", 2], ["a&b"], []] : []);
});

test("whoever took the seat, or the address, in the meantime is spared", async () => {
  const now = server({ server_id: "two", rooms: [room("a&b", { clients: [player(2, "Bo")] })] });
  const { actions, removePlayer, drain } = operating(true, now);
  await actions.remove(ROOM, ADA);
  await actions.drain(server());
  expect(removePlayer).not.toHaveBeenCalled();
  expect(drain).not.toHaveBeenCalled();
});

test("a refusal is told in the server's words", async () => {
  const { actions, closeRoom, tell } = operating(true);
  closeRoom.mockRejectedValue(new LobbyError(404, "no_such_room", "there is no such room"));
  await actions.close(ROOM);
  const text = "Could not close room a&b. There is no such room.";
  expect(tell).toHaveBeenCalledWith({ text, failed: true });
});

test("a spectator gets a join token only where the room needs one", async () => {
  const { actions, joinToken, openTab } = operating(true);
  await actions.spectate(ROOM, 0);
  await actions.spectate(room("b", { tokens_only: true }));
  expect(joinToken.mock.calls).toEqual([["b", { account: "operator", name: "Operator" }]]);
  expect(openTab.mock.calls.flat()).toEqual([
    "./?room=a%26b&spectate=1&seat=0",
    "./?room=b&spectate=1&token=t%2B1",
  ]);
});

test("rooms are found by code, level or player, with the default one first", () => {
  const rooms = [room("K7QM2XD94R", { level: "docks" }), room("default"), ROOM];
  const found = (search: string) => findRooms(rooms, search).map(({ id }) => id);
  expect(found("")).toEqual(["default", "a&b", "K7QM2XD94R"]);
  expect([" k7qm2-x", "DOCKS", "ada", "."].map(found)).toEqual([
    ["K7QM2XD94R"],
    ["K7QM2XD94R"],
    ["a&b"],
    [],
  ]);
});

test("a room named default can be closed where it is not the server's own", () => {
  expect(canClose(room("default"), server())).toBe(false);
  expect(canClose(room("default"), server({ default_room: false }))).toBe(true);
});
