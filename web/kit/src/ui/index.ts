// What the bundled page and the operator's page share. None of it needs three.js.
export { button, byId, element, setText, takesTyping } from "./dom";
export { duration, sentence } from "./format";
export { keepRoomSecret, roomSecret, SECRET_PATTERN } from "./secret";
