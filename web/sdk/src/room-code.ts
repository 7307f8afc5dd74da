/** Ten characters of Crockford's base32. */
const CODE = /^[0-9A-HJKMNP-TV-Z]{10}$/;

/** A private room's id as people read it, such as `K7QM2-XD94R`. Other rooms have no code. */
export function formatRoomCode(id: string | undefined): string | undefined {
  return id !== undefined && CODE.test(id) ? `${id.slice(0, 5)}-${id.slice(5)}` : undefined;
}

/** The id of the room whose code someone has typed, if it can be one. */
export function parseRoomCode(typed: string): string | undefined {
  const bare = typed.toUpperCase().replace(/[\s\p{Dash}]/gu, "");
  const id = bare.replaceAll("O", "0").replace(/[IL]/g, "1");
  return CODE.test(id) ? id : undefined;
}
