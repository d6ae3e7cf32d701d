import { expect, test } from "vitest";
import { javaSnippet } from "./snippet";

test.each([
  ['a"); exit(); //', String.raw`"a\"); exit(); //"`],
  [String.raw`back\u0022slash`, String.raw`"back\\u0022slash"`],
  ["café", '"caf\\u00e9"'],
])("the service name %s stays one Java string", (name, literal) => {
  expect(javaSnippet(name, "http://localhost")).toContain(`.service(${literal})`);
});
