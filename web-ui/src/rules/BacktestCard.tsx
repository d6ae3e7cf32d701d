import { useMutation } from "@tanstack/react-query";
import { CircleHelp, History } from "lucide-react";
import { useState } from "react";
import { Link } from "react-router";
import { http, PATIENT } from "../api/client";
import { messageOf } from "../api/problem";
import type { AlertRule, Backtest, Firing, KindOfRule } from "../api/schema";
import { links, routeKey, routeName } from "../shell/links";
import { around, millisOf } from "../traffic/period";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { count, number, span } from "../ui/format";
import { Loading } from "../ui/Loaded";
import { Notice } from "../ui/Notice";
import { type Column, Table } from "../ui/Table";
import { Time } from "../ui/Time";

const TITLE = "When would this have fired?";
const PERIODS = ["15m", "1d", "2d", "7d", "30d"];
/** Keeps a period's start inside what is kept at its finest step, by the time the server reads it. */
const SLACK_MILLIS = 5000;
const FIRST_SHOWN = 10;

/** Tries a rule, saved or not, on stored traffic. It runs only when asked, as it can take the server seconds. */
export function BacktestCard({ name, kind, rule }: { name: string; kind: KindOfRule; rule: AlertRule }) {
  const [period, setPeriod] = useState("1d");
  const trial = useMutation({
    mutationFn: async (asked: { rule: AlertRule; period: string }) => {
      const from = new Date(Date.now() - millisOf(asked.period) + SLACK_MILLIS).toISOString();
      // A rule that is switched off is tried as if it were on, or the answer would always be never.
      const body = { ...asked.rule, enabled: undefined };
      return (await http.POST("/api/v1/backtests", { params: { query: { name, from } }, body, ...PATIENT })).data;
    },
  });
  if (!kind.hasHistory) {
    return (
      <Card title={TITLE}>
        <p className="muted">
          That cannot be told: only traffic has a history, and {kind.kind} does not watch traffic.
        </p>
      </Card>
    );
  }
  const outdated = trial.isSuccess && JSON.stringify(trial.variables.rule) !== JSON.stringify(rule);
  return (
    <Card
      title={TITLE}
      about="Replays stored traffic through the rule as it stands above. Nothing is saved or sent."
      actions={
        <>
          <Choices
            label="Period"
            value={period}
            options={PERIODS.map((each) => [each, each])}
            onChange={(next) => {
              setPeriod(next);
              if (!trial.isIdle) trial.mutate({ rule, period: next });
            }}
          />
          <Button icon={History} busy={trial.isPending} onClick={() => trial.mutate({ rule, period })}>
            Try it
          </Button>
        </>
      }
    >
      {trial.isPending && <Loading />}
      {trial.error && <Notice tone="bad">{messageOf(trial.error)}</Notice>}
      {outdated && <Notice tone="warning">The rule has changed since this result. Try it again.</Notice>}
      {trial.data && <Result backtest={trial.data} />}
    </Card>
  );
}

const COLUMNS: Column<Firing>[] = [
  {
    name: "Route",
    // In another tab, since leaving this one would lose the draft.
    cell: (firing) => (
      <Link className="name" target="_blank" to={links.route(firing, around(firing))}>
        {routeName(firing)}
      </Link>
    ),
  },
  { name: "Evidence", cell: ({ summary, evidence }) => `${summary}. ${evidence}` },
  { name: "Began", cell: ({ startedAt }) => <Time at={startedAt} /> },
  {
    name: "Lasted",
    cell: ({ startedAt, endedAt }) =>
      endedAt ? span((Date.parse(endedAt) - Date.parse(startedAt)) / 1000) : "Until now",
  },
];

function Result({ backtest }: { backtest: Backtest }) {
  const { firingCount, firings, routesTested, stepSeconds, caveats } = backtest;
  const [all, setAll] = useState(false);
  if (routesTested === 0) {
    return (
      <Empty icon={CircleHelp} title="Nothing to try it on">
        No route that it watches had traffic in this period. Check the names, or choose a longer period.
      </Empty>
    );
  }
  return (
    <>
      <p role="status">
        <strong>It would {firingCount === 0 ? "not have fired" : `have fired ${count(firingCount, "time")}`}</strong>,
        judging {count(routesTested, "route")} in steps of {span(stepSeconds)}.
        {firingCount > firings.length && ` The latest ${number(firings.length)} are shown.`}
      </p>
      {firings.length > 0 && (
        <>
          <Timeline backtest={backtest} />
          <Table
            label="Alerts that it would have fired"
            layout="firings"
            columns={COLUMNS}
            rows={all ? firings : firings.slice(0, FIRST_SHOWN)}
            keyOf={keyOf}
          />
          {!all && firings.length > FIRST_SHOWN && (
            <Button onClick={() => setAll(true)}>Show all {firings.length}</Button>
          )}
        </>
      )}
      {caveats.length > 0 && <p className="muted small">{caveats.join(" ")}</p>}
    </>
  );
}

const keyOf = (firing: Firing) => `${routeKey(firing)}\n${firing.startedAt}`;

/** The table says the same, so this is only for the eye. */
function Timeline({ backtest: { from, to, firings } }: { backtest: Backtest }) {
  const share = (time: string) => (100 * (Date.parse(time) - Date.parse(from))) / (Date.parse(to) - Date.parse(from));
  return (
    <div className="muted small" aria-hidden>
      <div className="firing-strip">
        {firings.map((firing) => (
          <span
            key={keyOf(firing)}
            style={{
              right: `${100 - share(firing.endedAt ?? to)}%`,
              width: `${share(firing.endedAt ?? to) - share(firing.startedAt)}%`,
            }}
          />
        ))}
      </div>
      <div className="row apart">
        <Time at={from} />
        <Time at={to} />
      </div>
    </div>
  );
}
