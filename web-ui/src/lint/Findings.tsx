import "./findings.css";
import { Info, Lightbulb, TriangleAlert } from "lucide-react";
import { Link } from "react-router";
import type { Finding, Severity } from "../api/schema";
import { links, routeKey, routeName } from "../shell/links";
import { Badge, type Look } from "../ui/Badge";
import { count } from "../ui/format";

export const SEVERITY_LOOKS = {
  warning: { label: "Warning", icon: TriangleAlert, tone: "warning" },
  advice: { label: "Advice", icon: Lightbulb, tone: "info" },
  note: { label: "Note", icon: Info, tone: "neutral" },
} satisfies Record<Severity, Look>;

/** What lint found, each with its evidence and its fix. `linked` makes its routes links to their policies. */
export function Findings({ findings, linked = false }: { findings: Finding[]; linked?: boolean }) {
  return (
    <ul className="findings">
      {findings.map((finding) => (
        <li key={JSON.stringify([finding.code, finding.field, finding.operation, finding.examples, finding.message])}>
          <Badge {...SEVERITY_LOOKS[finding.severity]} />
          <div>
            <strong>{finding.message}</strong>
            <Grounds finding={finding} />
            <Reach finding={finding} linked={linked} />
          </div>
        </li>
      ))}
    </ul>
  );
}

export function Grounds({ finding: { evidence, fix } }: { finding: Finding }) {
  return (
    <>
      <p className="muted small">{evidence}</p>
      <p className="small">
        <strong>Fix:</strong> {fix}
      </p>
    </>
  );
}

function Reach({
  finding: { examples, routes, operation, field, code },
  linked,
}: {
  finding: Finding;
  linked: boolean;
}) {
  return (
    <p className="finding-reach muted small">
      {examples.map((route) =>
        linked ? (
          <Link key={routeKey(route)} to={links.policy(route, operation ? { section: operation } : {})}>
            {routeName(route)}
          </Link>
        ) : (
          <span key={routeKey(route)}>{routeName(route)}</span>
        ),
      )}
      {routes > examples.length && <span>and {count(routes - examples.length, "more route")}</span>}
      {operation && <span>operation {operation}</span>}
      {field && <code>{field}</code>}
      <code>{code}</code>
    </p>
  );
}
