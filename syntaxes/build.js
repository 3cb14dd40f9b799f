import { writeFileSync } from "node:fs";
import { files } from "./src/index.js";

for (const [name, text] of Object.entries(files)) {
  writeFileSync(new URL(name, import.meta.url), text);
}
