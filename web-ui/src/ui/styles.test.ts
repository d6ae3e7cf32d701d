import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";

const SOURCE = join(import.meta.dirname, "..");

// A page's styles stay once it has been opened, so a clash shows only after visiting both pages.
test("no two style sheets define the same class", () => {
  const defined = readdirSync(SOURCE, { recursive: true, encoding: "utf8" })
    .filter((file) => file.endsWith(".css"))
    .flatMap((file) => [...new Set(readFileSync(join(SOURCE, file), "utf8").match(/^\.[\w-]+(?= \{)/gm))]);
  expect(defined).toContain(".card");
  expect(defined.filter((name, index) => defined.indexOf(name) !== index)).toEqual([]);
});
