import type { RouteTraffic } from "../api/schema";
import { Card } from "../ui/Card";
import { count, number, percent } from "../ui/format";
import { Bars, type Share } from "./Bars";
import { hasData, refusedOf } from "./rates";
import { REASONS } from "./reasons";

const MOST_CAUSES = 8;
const OTHER_CAUSES = "(other)";
/** It stands for all later ones too. */
const LAST_RETRY = 10;
const NONE = "None in this period.";

export function Breakdowns({ traffic: { endings, causes } }: { traffic: RouteTraffic }) {
  const ended = (refused: boolean): Share[] =>
    endings
      .filter(({ refusal }) => refusal === refused)
      .map(({ reason, calls }) => ({ label: REASONS[reason][0], meaning: REASONS[reason][1], amount: calls }));
  const rest = causes.slice(MOST_CAUSES);
  const causeShares: Share[] = causes.slice(0, MOST_CAUSES).map(({ cause, attempts }) => ({
    label: cause,
    amount: attempts,
    meaning: cause === OTHER_CAUSES ? "Causes past the limit on how many are told apart." : undefined,
  }));
  if (rest.length > 0) {
    causeShares.push({
      label: count(rest.length, "more cause"),
      amount: rest.reduce((sum, each) => sum + each.attempts, 0),
    });
  }
  return (
    <div className="columns">
      <Card title="Why retries were refused" about="Failed calls">
        <Bars shares={ended(true)} colour="refused" none={NONE} />
      </Card>
      <Card title="Why other calls failed" about="Failed calls">
        <Bars shares={ended(false)} none={NONE} />
      </Card>
      <Card title="Top causes" about="Failed attempts">
        <Bars shares={causeShares} none={NONE} />
      </Card>
    </div>
  );
}

export function Totals({ traffic }: { traffic: RouteTraffic }) {
  if (!hasData(traffic)) {
    return (
      <Card title="Totals">
        <p className="muted">No data.</p>
      </Card>
    );
  }
  const { totals, retries } = traffic;
  const facts = {
    Calls: totals.calls,
    Attempts: totals.attempts,
    "Retries refused": refusedOf(totals),
    Rescued: totals.rescued,
    Failed: totals.failed,
    ...(totals.fallbacks > 0 && { Fallbacks: totals.fallbacks }),
    ...(totals.deadLetters > 0 && { "Dead letters": totals.deadLetters }),
  };
  return (
    <Card title="Totals">
      <dl className="facts totals">
        {Object.entries(facts).map(([name, value]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{number(value)}</dd>
          </div>
        ))}
      </dl>
      <Bars
        shares={retries.map(({ retry, reached, rescued }) => ({
          label: `Retry ${retry}${retry === LAST_RETRY ? " and later" : ""} rescued ${percent(rescued / reached)}`,
          amount: rescued,
          outOf: reached,
        }))}
        none="No call was retried."
      />
    </Card>
  );
}
