import type { StoredWaiver } from "../api/schema";
import { DeleteEntry } from "../drafts/DeleteEntry";

export function EndWaiver({ waiver: { name, expired } }: { waiver: StoredWaiver }) {
  return (
    <DeleteEntry
      kind="waiver"
      name={name}
      wording={expired ? { verb: "Remove", done: "Removed" } : { verb: "End", done: "Ended" }}
      consequence={
        expired ? "It has expired, and allows nothing." : "The route's retries fall back to its ceiling at once."
      }
    />
  );
}
