import { Pencil, SearchCode } from "lucide-react";
import { api, REFRESH } from "../api/client";
import type { Explanation, ResolvedValue } from "../api/schema";
import { limitOf } from "../policy/PolicyFields";
import { ServiceField } from "../services/ServiceField";
import { links, routeName } from "../shell/links";
import { Card } from "../ui/Card";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { retriesAndAttempts } from "../ui/format";
import { LinkButton } from "../ui/LinkButton";
import { Loaded } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { ParameterField } from "../ui/ParameterField";
import { type Column, Table } from "../ui/Table";
import { useParameter } from "../ui/useParameter";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];

const COLUMNS: Column<ResolvedValue>[] = [
  { name: "Field", cell: ({ field }) => <code>{field}</code> },
  { name: "Value", cell: ({ value, level }) => (level === "built_in" ? value : <strong>{value}</strong>) },
  {
    name: "Comes from",
    cell: ({ source, level }) => <span className={level === "built_in" ? "muted" : undefined}>{source}</span>,
  },
];

const useText = (name: string) => useParameter(name)[0].trim() || undefined;

export function ExplainPage() {
  const [by, setBy] = useParameter("by");
  const byRequest = by === "request";
  const [caller = "", target, operation, method = "GET", url] = [
    useText("caller"),
    useText("target"),
    useText("operation"),
    useText("method"),
    useText("url"),
  ];
  const ready = Boolean(caller && (byRequest ? url : target));
  const query = api.useQuery(
    "get",
    "/api/v1/explain",
    { params: { query: byRequest ? { caller, target, method, url } : { caller, target, operation } } },
    { enabled: ready, refetchInterval: REFRESH.settings },
  );
  return (
    <Page title="Explain" about="The policy that a call gets, and where each of its values comes from.">
      <div className="card">
        <div className="row">
          <Choices
            label="Find the policy"
            value={byRequest ? by : ""}
            options={[
              ["", "Of a route"],
              ["request", "Of an HTTP request"],
            ]}
            onChange={setBy}
          />
        </div>
        <div className={byRequest ? "fields two" : "fields"}>
          <ParameterField as={ServiceField} name="caller" label="Caller" />
          <ParameterField
            as={ServiceField}
            name="target"
            label="Target"
            placeholder={byRequest ? "Whichever the URL's host means" : undefined}
          />
          {byRequest ? (
            <>
              <ParameterField key="method" name="method" label="Method" placeholder="GET" suggestions={METHODS} />
              <ParameterField
                key="url"
                name="url"
                label="URL"
                inputMode="url"
                placeholder="http://payments/payments/7/refund"
              />
            </>
          ) : (
            <ParameterField key="operation" name="operation" label="Operation" placeholder="None" />
          )}
        </div>
      </div>
      {ready ? (
        <Loaded query={query}>{(explanation) => <Explained explanation={explanation} />}</Loaded>
      ) : (
        <div className="card">
          <Empty icon={SearchCode} title={`Name a caller and ${byRequest ? "a URL" : "a target"}`}>
            Neither needs an entry: you can ask about a call that nobody has made yet.
          </Empty>
        </div>
      )}
    </Page>
  );
}

function Explained({ explanation }: { explanation: Explanation }) {
  const { operation, retries, notes, values, brake, external } = explanation;
  const route = { caller: explanation.caller, target: explanation.target };
  return (
    <Card
      title={operation ? `${routeName(route)} · ${operation}` : routeName(route)}
      actions={
        <LinkButton icon={Pencil} to={links.policy(route, operation ? { section: operation } : {})}>
          Open the policy
        </LinkButton>
      }
    >
      <div>
        <h3>{retriesAndAttempts(retries)}</h3>
        <p className="muted small">
          {limitOf(explanation)} The target's brake is set to {brake}.
          {external && " It is external, so it is sent no chain marks."}
        </p>
      </div>
      {notes.map((note) => (
        <Notice key={note} tone="info">
          {note}.
        </Notice>
      ))}
      <Table label="Values" columns={COLUMNS} rows={values} keyOf={({ field }) => field} />
    </Card>
  );
}
