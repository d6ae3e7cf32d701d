import "./findings.css";
import { Check, CircleDashed, Minus } from "lucide-react";
import { api, REFRESH } from "../api/client";
import type { ChecklistItem, CheckResult } from "../api/schema";
import type { Route } from "../shell/links";
import type { Look } from "../ui/Badge";
import { Card } from "../ui/Card";
import { count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Grounds, SEVERITY_LOOKS } from "./Findings";

const LOOKS = {
  ...SEVERITY_LOOKS,
  passed: { label: "Passed", icon: Check, tone: "good" },
  no_data: { label: "No data", icon: CircleDashed, tone: "neutral" },
  not_applicable: { label: "Does not apply", icon: Minus, tone: "neutral" },
} satisfies Record<CheckResult, Look>;

const ORDER = Object.keys(LOOKS);

/** Each of lint's checks of one route, those with findings first. */
export function Checklist({ route }: { route: Route }) {
  const checklist = api.useQuery(
    "get",
    "/api/v1/lint/checklist",
    { params: { query: route } },
    { refetchInterval: REFRESH.settings },
  );
  const found = checklist.data?.flatMap(({ findings }) => findings).length;
  const tally = found === undefined ? "" : `: ${found === 0 ? "no findings" : count(found, "finding")}`;
  return (
    <Card title="Checklist" about={`Of the policy in force${tally}. A draft is linted in its review.`}>
      <Loaded query={checklist}>
        {(items) => (
          <ul className="checklist">
            {items
              .toSorted((a, b) => ORDER.indexOf(a.result) - ORDER.indexOf(b.result))
              .map((item) => (
                <Item key={item.check} item={item} />
              ))}
          </ul>
        )}
      </Loaded>
    </Card>
  );
}

function Item({ item: { title, result, findings } }: { item: ChecklistItem }) {
  const { label, icon: Icon, tone } = LOOKS[result];
  const head = (
    <>
      <Icon className={`mark ${tone}`} aria-hidden />
      <span>{title}</span>
      <span className={`mark ${tone}`}>{label}</span>
    </>
  );
  if (findings.length === 0) return <li className="check-result">{head}</li>;
  return (
    <li>
      <details open={result === "warning"}>
        <summary className="check-result">{head}</summary>
        {findings.map((finding) => (
          <div key={`${finding.code} ${finding.field} ${finding.operation}`}>
            <p>
              {finding.operation && <strong>{finding.operation}: </strong>}
              {finding.message}
            </p>
            <Grounds finding={finding} />
          </div>
        ))}
      </details>
    </li>
  );
}
