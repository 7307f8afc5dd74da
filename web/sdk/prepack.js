// Leaves `dist` with nothing but the licences, for the compiler to fill.
import { cpSync, rmSync } from "node:fs";

rmSync("dist", { recursive: true, force: true });
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) cpSync(`../../${name}`, `dist/${name}`);
