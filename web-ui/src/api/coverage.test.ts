import { join } from "node:path";
import ts from "typescript";
import { expect, test } from "vitest";

/** The operations that no page needs, and why. */
const FOR_PROGRAMS: Record<string, string> = {
  "POST /api/v1/session/codes":
    "It takes a bearer token, which a browser never keeps. The demo makes its link with it.",
  "GET /api/v1/session/sso/callback": "The identity provider sends the browser here.",
  "GET /api/v1/policies/services": "Every entry at once. Pages list services from the map, and export them as a file.",
  "GET /api/v1/policies/receivers/{name}": "The list of receivers holds all that it gives.",
};

const METHOD = /^(get|put|post|delete|patch)$/i;
const SOURCE = join(import.meta.dirname, "..");

/** Only what the entry point leads to, so that a module which nothing imports counts for nothing. */
function compiled() {
  const program = ts.createProgram([join(SOURCE, "main.tsx")], {
    target: ts.ScriptTarget.ES2023,
    module: ts.ModuleKind.ESNext,
    moduleResolution: ts.ModuleResolutionKind.Bundler,
    jsx: ts.JsxEmit.ReactJSX,
    strict: true,
    types: [],
  });
  return {
    checker: program.getTypeChecker(),
    files: program.getSourceFiles().filter((file) => !file.isDeclarationFile),
  };
}

function* within(node: ts.Node): Generator<ts.Node> {
  yield node;
  const children: ts.Node[] = [];
  node.forEachChild((child) => void children.push(child));
  for (const child of children) yield* within(child);
}

/** From the generated client, which `npm run check-api` holds to the server's OpenAPI document. */
function offered(node: ts.Node): string[] {
  if (!ts.isPropertySignature(node) || node.questionToken || !METHOD.test(node.name.getText())) return [];
  const item = node.parent.parent;
  const named = ts.isPropertySignature(item) && ts.isStringLiteral(item.name) && item.name.text;
  return named ? [`${node.name.getText().toUpperCase()} ${named}`] : [];
}

/** `http.GET(path)`, `api.useQuery("get", path)`, or `addressOf(path)`. A path's type may be a union of several. */
function requested(node: ts.Node, checker: ts.TypeChecker): string[] {
  if (!ts.isCallExpression(node)) return [];
  const [first, second] = node.arguments;
  const callee = node.expression.getText();
  const [method, path] =
    first && ts.isStringLiteral(first) && METHOD.test(first.text)
      ? [first.text, second]
      : [callee === "addressOf" ? "get" : /^http\s*\.([A-Z]+)$/.exec(callee)?.[1], first];
  if (!method || !path) return [];
  const type = ts.isStringLiteral(path) ? checker.getStringLiteralType(path.text) : checker.getTypeAtLocation(path);
  return (type.isUnion() ? type.types : [type]).flatMap((each) =>
    each.isStringLiteral() ? `${method.toUpperCase()} ${each.value}` : [],
  );
}

test("every operation of the API is used by a page, or else is listed as meant for programs", {
  timeout: 120_000,
}, () => {
  const { checker, files } = compiled();
  const nodes = files.flatMap((file) => [...within(file)]);
  const used = new Set(nodes.flatMap((node) => requested(node, checker)));
  const unused = nodes.flatMap(offered).filter((operation) => !used.has(operation));
  expect(unused.sort()).toEqual(Object.keys(FOR_PROGRAMS).sort());
});
