import "./brake.css";
import { CircleDashed } from "lucide-react";
import type { BrakeReading, BrakeStatus } from "../api/schema";
import { Badge } from "../ui/Badge";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { count, number, percent, span } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { BRAKE_LOOKS, isActing, useBrakes } from "./brakes";

export function BrakeCard({ target }: { target: string }) {
  return (
    <Card title={`Brake on ${target}`} about="Judged from the attempts of all its callers.">
      <Loaded query={useBrakes(target)}>
        {(brakes) =>
          brakes.length === 0 ? (
            <Empty icon={CircleDashed} title="No verdict">
              No agent has reported calls to it lately.
            </Empty>
          ) : (
            brakes.map((brake, index) => (
              <Verdict
                key={brake.operation}
                brake={brake}
                named={brakes.length > 1}
                full={index === 0 || isActing(brake)}
              />
            ))
          )
        }
      </Loaded>
    </Card>
  );
}

function Verdict({ brake, named, full }: { brake: BrakeStatus; named: boolean; full: boolean }) {
  const { operation, state, stateSeconds, nextTrialSeconds, agents, agentsSetAside, servicesSpared } = brake;
  const remarks = [
    `From ${count(agents, "agent")}.`,
    agentsSetAside > 0 && `${count(agentsSetAside, "agent")} set aside for failing far more than the rest.`,
    servicesSpared.length > 0 && `Spared, since their own attempts succeed: ${servicesSpared.join(", ")}.`,
    brake.beyondBudget && "Retries may exceed local budgets.",
    nextTrialSeconds != null && `Retries are tried again within ${span(nextTrialSeconds)}.`,
  ];
  return (
    <div className="verdict">
      <div className="row">
        <Badge {...BRAKE_LOOKS[state]} />
        <span className="muted small">for {span(stateSeconds)}</span>
        {(named || operation) && <code>{operation || "other calls"}</code>}
      </div>
      {full && (
        <>
          <p>{brake.summary}</p>
          <table className="evidence" aria-label="Evidence">
            <thead>
              <tr>
                <th scope="col">Evidence</th>
                <th scope="col">First attempts</th>
                <th scope="col">Failing</th>
                <th scope="col">Latency</th>
              </tr>
            </thead>
            <tbody>
              <Reading name="Now" reading={brake.recent} />
              <Reading name="Retries off" reading={brake.retriesOff} />
              <Reading name="Retries on" reading={brake.retriesOn} />
            </tbody>
          </table>
          <p className="muted small">{remarks.filter(Boolean).join(" ")}</p>
        </>
      )}
    </div>
  );
}

function Reading({ name, reading }: { name: string; reading?: BrakeReading | null }) {
  return (
    reading && (
      <tr>
        <th scope="row">{name}</th>
        <td>{number(reading.firstAttempts)}</td>
        <td>{reading.firstAttempts > 0 ? percent(reading.failureRate) : "–"}</td>
        <td>{reading.latencyMillis == null ? "–" : `${number(reading.latencyMillis)} ms`}</td>
      </tr>
    )
  );
}
