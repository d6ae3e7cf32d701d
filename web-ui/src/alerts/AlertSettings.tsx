import { http } from "../api/client";
import type { AlertRule, StoredAlert } from "../api/schema";
import { DraftField } from "../drafts/DraftField";
import { DraftForm } from "../drafts/DraftForm";
import { textOf } from "../drafts/edits";
import { type Draft, useDraft } from "../drafts/useDraft";
import { switched } from "../policy/fields";
import { FailedDeliveries, Receivers } from "../receivers/Receivers";
import { Card } from "../ui/Card";
import { Loaded } from "../ui/Loaded";
import { SPIKE_RULE, useReceivers, useSpikeRule } from "./alerts";

const FIELDS: { key: keyof AlertRule; label: string; hint: string }[] = [
  { key: "threshold", label: "Threshold", hint: "Retries wanted per call at which a route is spiking." },
  { key: "minCount", label: "Fewest retries", hint: "Fewer than this within the window are never a spike." },
  { key: "window", label: "Window", hint: "How far back it looks." },
  { key: "pendingFor", label: "Fire after", hint: "How long a spike must last." },
  { key: "resolveAfter", label: "Resolve after", hint: "How long the route must be calm." },
];

export function AlertSettings() {
  return <Loaded query={useSpikeRule()}>{(rule) => <RuleForm stored={rule} />}</Loaded>;
}

function RuleForm({ stored }: { stored: StoredAlert }) {
  const path = { name: SPIKE_RULE };
  const draft = useDraft({
    stored,
    read: async () => (await http.GET("/api/v1/policies/alerts/{name}", { params: { path } })).data,
    write: (body, query) => http.PUT("/api/v1/policies/alerts/{name}", { params: { path, query }, body }),
  });
  return (
    <DraftForm draft={draft}>
      <Card title="The retry-spike rule" about="It watches every route. A blank field takes the built-in value.">
        <div className="fields">
          <DraftField
            draft={draft}
            path={["enabled"]}
            label="Rule"
            options={[["", "Built-in (on)"], ...switched("on", "off")]}
          />
          {FIELDS.map(({ key, label, hint }) => (
            <DraftField
              key={key}
              draft={draft}
              path={[key]}
              label={label}
              hint={hint}
              placeholder={stored.entry[key] == null ? textOf(stored.inForce[key]) : "Built-in"}
            />
          ))}
        </div>
        <Notified draft={draft} />
      </Card>
      <Receivers notified={stored.entry.receivers ?? []} />
      <FailedDeliveries />
    </DraftForm>
  );
}

function Notified({ draft }: { draft: Draft<AlertRule> }) {
  const chosen = draft.entry.receivers ?? [];
  const names = useReceivers().data?.map(({ name }) => name) ?? [];
  function toggle(name: string) {
    const next = chosen.includes(name) ? chosen.filter((each) => each !== name) : [...chosen, name].sort();
    draft.edit(["receivers"], next.join(", "), next.length > 0 ? next : undefined);
  }
  return (
    names.length > 0 && (
      <fieldset className="items" disabled={draft.denied !== undefined}>
        <legend className="field-head">Notifies</legend>
        {names.map((name) => (
          <label key={name} className="row">
            <input type="checkbox" checked={chosen.includes(name)} onChange={() => toggle(name)} />
            {name}
          </label>
        ))}
      </fieldset>
    )
  );
}
