import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { dependency, STACKS } from "./stacks";

const read = (path: string) => readFileSync(join(import.meta.dirname, "../../..", path), "utf8");

test.each([
  ['a"); exit(); //', String.raw`"a\"); exit(); //"`],
  [String.raw`back\u0022slash`, String.raw`"back\\u0022slash"`],
  ["café", '"caf\\u00e9"'],
])("the service name %s stays one Java string", (name, literal) => {
  expect(STACKS.java.snippets(name, "http://localhost")[0]?.code).toContain(`.service(${literal})`);
});

test("a service name stays one value in a properties file", () => {
  const [properties] = STACKS.spring.snippets(`é\\ \${x}`, "http://localhost");
  expect(properties?.code).toContain(`reprise.service=\\u00e9\\\\ \\\\\${x}\n`);
});

test.each(Object.values(STACKS))("the dependency for $label is one that the BOM has", (stack) => {
  const version = /<version>(.+?)</.exec(read("pom.xml"))?.[1];
  expect(dependency(stack, true).code).toContain(`:${stack.artifact}:${version}"`);
  expect(read("agent/bom/pom.xml")).toContain(`<artifactId>${stack.artifact}</artifactId>`);
});
