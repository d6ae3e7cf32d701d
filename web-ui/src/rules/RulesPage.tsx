import "./rules.css";
import { BellOff, BellRing, Check, Plus } from "lucide-react";
import { useState } from "react";
import { Link, useNavigate } from "react-router";
import { useOpenAlerts, useRules } from "../alerts/alerts";
import type { StoredAlert } from "../api/schema";
import { useEntryDenial } from "../drafts/entries";
import { FileManaged } from "../drafts/FileManaged";
import { links } from "../shell/links";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { capitalised, count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { type Column, Table } from "../ui/Table";
import { RuleSwitch } from "./RuleSwitch";
import { conditionOf, isBuiltIn, reachOf, useKinds } from "./rules";

function State({ rule: { name, inForce } }: { rule: StoredAlert }) {
  const open = useOpenAlerts().data?.filter(({ rule }) => rule === name).length;
  if (!inForce.enabled) return <Badge tone="warning" icon={BellOff} label="Off" />;
  return open ? <Badge tone="bad" icon={BellRing} label={count(open, "alert")} /> : <Badge icon={Check} label="On" />;
}

const COLUMNS: Column<StoredAlert>[] = [
  {
    name: "Rule",
    cell: (rule) => (
      <>
        <div className="row">
          <Link className="name" to={links.rule(rule.name)}>
            {rule.name}
          </Link>
          {rule.fileManaged && <FileManaged />}
        </div>
        {!isBuiltIn(rule) && <p className="muted small">{rule.inForce.kind}</p>}
      </>
    ),
  },
  {
    name: "Fires when",
    cell: ({ inForce }) => (
      <>
        <p>{conditionOf(inForce)}</p>
        <p className="muted small">{capitalised(reachOf(inForce))}</p>
      </>
    ),
  },
  { name: "Notifies", cell: ({ inForce }) => inForce.receivers?.join(", ") || <span className="muted">Nobody</span> },
  { name: "State", cell: (rule) => <State rule={rule} /> },
  { name: "Actions", kind: "action", cell: (rule) => <RuleSwitch rule={rule} /> },
];

export function RulesPage() {
  return (
    <Page
      title="Alert rules"
      about="There is a built-in rule of each kind. Change one, or add your own for some routes."
      actions={
        <DialogButton
          look="primary"
          icon={Plus}
          denied={useEntryDenial({ kind: "alert", name: "" })}
          dialog={(close) => <NewRule onClose={close} />}
        >
          New rule
        </DialogButton>
      }
    >
      <Loaded query={useRules()}>
        {(rules) => {
          const own = rules.filter((rule) => !isBuiltIn(rule));
          return (
            <>
              {!rules.some(({ inForce }) => inForce.enabled && inForce.receivers?.length) && (
                <Notice tone="warning">
                  No rule notifies anyone. Add a <Link to={links.receivers}>receiver</Link>, and tick it in{" "}
                  <Link to={links.rule("retry-spike")}>the rule for retry spikes</Link>.
                </Notice>
              )}
              {own.length > 0 && <Rules title="Your rules" rules={own} />}
              <Rules title="Built-in rules" rules={rules.filter(isBuiltIn)} />
            </>
          );
        }}
      </Loaded>
    </Page>
  );
}

function Rules({ title, rules }: { title: string; rules: StoredAlert[] }) {
  const notifies = ({ inForce }: StoredAlert) => Number(Boolean(inForce.receivers?.length));
  const rows = rules.toSorted((a, b) => notifies(b) - notifies(a));
  return (
    <Card title={title}>
      <Table label={title} layout="rules" columns={COLUMNS} rows={rows} keyOf={({ name }) => name} />
    </Card>
  );
}

function NewRule({ onClose }: { onClose(): void }) {
  const kinds = useKinds();
  const navigate = useNavigate();
  const [typed, setTyped] = useState("");
  const [kind, setKind] = useState("retry-spike");
  const name = typed.trim();
  const taken = useRules().data?.some((rule) => rule.name === name);
  return (
    <FormDialog
      title="New rule"
      about="Next you set its limits, and can try it on past traffic before saving."
      submit="Continue"
      onClose={onClose}
      onSubmit={() => name && !taken && navigate(links.rule(name, kind))}
    >
      <Field
        label="Name"
        required
        placeholder="payments-failing"
        value={typed}
        onChange={setTyped}
        error={taken ? "is taken by another rule" : undefined}
      />
      <Loaded query={kinds}>
        {(all) => (
          <Field
            label="Kind"
            options={all.map((each) => [each.kind, each.kind])}
            hint={all.find((each) => each.kind === kind)?.description}
            value={kind}
            onChange={setKind}
          />
        )}
      </Loaded>
    </FormDialog>
  );
}
