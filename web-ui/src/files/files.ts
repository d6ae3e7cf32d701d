import { PATIENT } from "../api/client";

/** The options of a request whose body is a file's text. */
export function carrying(text: string) {
  return { ...PATIENT, body: text, bodySerializer: () => text, headers: { "Content-Type": "application/yaml" } };
}
