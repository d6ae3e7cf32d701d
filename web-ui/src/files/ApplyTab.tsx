import { useState } from "react";
import { Button } from "../ui/Button";
import { Check } from "../ui/Check";
import { Field } from "../ui/Field";
import { itemsOf } from "../ui/words";
import { FilePlan, useFilePlan } from "./FilePlan";
import { FileText } from "./FileText";

const EXAMPLE = `services:
  orders:
    calls:
      inventory:
        retries: 1
        backoff: {base: 50ms}`;

/** For deletions alone. */
const NO_ENTRIES = "{}";

export function ApplyTab() {
  const [form, setForm] = useState({ text: "", prune: false, deletions: "" });
  const plan = useFilePlan();
  function change(changes: Partial<typeof form>) {
    setForm((before) => ({ ...before, ...changes }));
    plan.reset();
  }
  return (
    <>
      <form
        className="card"
        onSubmit={(event) => {
          event.preventDefault();
          plan.ask({ text: form.text || NO_ENTRIES, prune: form.prune, delete: itemsOf(form.deletions) });
        }}
      >
        <FileText
          required={!form.deletions}
          label="Policy file, in YAML or JSON"
          example={EXAMPLE}
          value={form.text}
          onChange={(text) => change({ text })}
        />
        <div className="stack narrow">
          <Check
            label="Prune"
            hint="Deletes the routes and defaults that the file leaves out, of each service for which it writes calls."
            checked={form.prune}
            onChange={(prune) => change({ prune })}
          />
          <Field
            label="Also delete"
            placeholder="Nothing"
            hint="Entries, routes or keys, separated by commas: templates.lookup, services.orders.calls.old."
            value={form.deletions}
            onChange={(deletions) => change({ deletions })}
          />
        </div>
        <div className="row">
          <Button type="submit" look={plan.file ? "plain" : "primary"} busy={plan.planning.isPending}>
            Plan
          </Button>
        </div>
      </form>
      <FilePlan {...plan} />
    </>
  );
}
