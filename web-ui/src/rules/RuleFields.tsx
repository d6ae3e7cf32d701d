import { Link } from "react-router";
import { useRules } from "../alerts/alerts";
import { causeOf } from "../api/problem";
import type { AlertRule, FieldOfRule, KindOfRule } from "../api/schema";
import { DraftField } from "../drafts/DraftField";
import { textOf, valueAt } from "../drafts/edits";
import type { Draft } from "../drafts/useDraft";
import { useStoredReceivers } from "../receivers/types";
import { links } from "../shell/links";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Check } from "../ui/Check";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";

/** The server says which fields a kind has, and explains each. */
const LABELS: Record<string, string> = {
  callers: "Callers",
  targets: "Targets",
  services: "Services",
  except: "Except",
  causes: "Causes",
  threshold: "Threshold",
  baselineFactor: "Times the baseline",
  minCount: "Smallest count",
  window: "Window",
  notice: "Notice",
  pendingFor: "Fire after",
  resolveAfter: "Resolve after",
};

type Props = { name: string; kind: KindOfRule; draft: Draft<AlertRule> };

export function RuleFields(props: Props) {
  const { kind, draft } = props;
  const input = ({ key, type, help }: FieldOfRule) => (
    <DraftField
      key={key}
      draft={draft}
      path={[key]}
      label={LABELS[key] ?? key}
      hint={help}
      isList={type === "names"}
      placeholder={textOf(valueAt(kind.defaults, [key])) || (key === "except" ? "None" : "All")}
    />
  );
  const fields = kind.fields.filter(({ key }) => key !== "enabled" && key !== "receivers");
  return (
    <>
      <Card title="When it fires" about="A blank field takes the default, shown in grey.">
        <div className="fields">
          {fields.filter(({ type }) => type !== "names").map(input)}
          <DraftField
            draft={draft}
            path={["enabled"]}
            label="Switched"
            hint="Switching it off closes its open alerts."
            options={[
              ["", "Default (on)"],
              ["true", "On"],
              ["false", "Off"],
            ]}
          />
        </div>
      </Card>
      <Card title="What it watches" about="Separate names with commas.">
        <div className="fields">{fields.filter(({ type }) => type === "names").map(input)}</div>
      </Card>
      <Notified {...props} />
    </>
  );
}

function Notified({ name, draft }: Props) {
  const lender = useRules().data?.find((rule) => rule.name === "retry-spike")?.inForce;
  const borrows = name === "failure-rate";
  const written = draft.entry.receivers;
  const chosen = written ?? (borrows && lender?.enabled ? lender.receivers : null) ?? [];
  const error = causeOf(draft.errors, "receivers");
  function toggle(receiver: string) {
    const next = chosen.includes(receiver) ? chosen.filter((each) => each !== receiver) : [...chosen, receiver].sort();
    // Only for the rule that borrows does an empty list differ from none.
    const value = next.length > 0 || borrows ? next : undefined;
    draft.edit(["receivers"], textOf(value), value);
  }
  return (
    <Card
      title="Who it notifies"
      about={
        borrows && !written ? "The receivers of retry-spike, while that is on, until you choose others." : undefined
      }
      actions={
        borrows &&
        written && (
          <Button denied={draft.denied} onClick={() => draft.edit(["receivers"], "")}>
            Follow retry-spike
          </Button>
        )
      }
    >
      <Loaded query={useStoredReceivers()}>
        {(receivers) => (
          <>
            {receivers.length > 0 && (
              <fieldset className="receiver-choice" aria-label="Receivers" disabled={draft.denied !== undefined}>
                {receivers.map((receiver) => (
                  <Check
                    key={receiver.name}
                    label={receiver.name}
                    hint={receiver.type}
                    checked={chosen.includes(receiver.name)}
                    onChange={() => toggle(receiver.name)}
                  />
                ))}
              </fieldset>
            )}
            <p className="muted small">
              {chosen.length === 0 && "Nobody: its alerts only show here. "}
              An admin adds <Link to={links.receivers}>receivers</Link>.
            </p>
          </>
        )}
      </Loaded>
      {error && <Notice tone="bad">{error}</Notice>}
    </Card>
  );
}
