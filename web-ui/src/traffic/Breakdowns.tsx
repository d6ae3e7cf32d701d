import type { RouteTraffic } from "../api/schema";
import { Card } from "../ui/Card";
import { number } from "../ui/format";
import { REASONS } from "./reasons";

const MOST_CAUSES = 8;

type Share = { label: string; meaning?: string; amount: number };

export function Breakdowns({
  traffic: { endings, causes, points },
  period,
}: {
  traffic: RouteTraffic;
  period: string;
}) {
  const ended = (refused: boolean): Share[] =>
    endings
      .filter(({ refusal }) => refusal === refused)
      .map(({ reason, calls }) => ({ label: REASONS[reason][0], meaning: REASONS[reason][1], amount: calls }));
  const none = points.some(({ rates }) => rates) ? "None reported." : "No data.";
  return (
    <div className="columns">
      <Card title="Why retries were refused" about={`Failed calls, last ${period}`}>
        <Bars shares={ended(true)} colour="refused" none={none} />
      </Card>
      <Card title="Why other calls failed" about={`Failed calls, last ${period}`}>
        <Bars shares={ended(false)} none={none} />
      </Card>
      <Card title="Top causes" about={`Failed attempts, last ${period}`}>
        <Bars
          shares={causes.slice(0, MOST_CAUSES).map(({ cause, attempts }) => ({ label: cause, amount: attempts }))}
          none={none}
        />
      </Card>
    </div>
  );
}

function Bars({ shares, colour = "", none }: { shares: Share[]; colour?: string; none: string }) {
  if (shares.length === 0) return <p className="muted">{none}</p>;
  const total = shares.reduce((sum, { amount }) => sum + amount, 0);
  return (
    <ul className={`items bars ${colour}`}>
      {shares.map(({ label, meaning, amount }) => (
        <li key={label}>
          <strong>{label}</strong> <span>{number(amount)}</span>
          <div className="bar" style={{ backgroundSize: `max(3px, ${(100 * amount) / total}%)` }} />
          {meaning && <p className="muted">{meaning}</p>}
        </li>
      ))}
    </ul>
  );
}
