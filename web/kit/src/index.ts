export { seatColor } from "./page/seat-colors";
