import "./timeline.css";
import type { TimedAttempt, Timeline } from "../api/schema";
import { count } from "../ui/format";

const MOST_ROWS = 8;

/** A limit further off than this many times the attempts' own span would squash them, so it is only named. */
const FURTHEST_LIMIT = 5;

const STARTS = { always: "", sometimes: "may be too late", never: "too late" };

const precise = new Intl.NumberFormat("en", { maximumSignificantDigits: 3 });

/** In the units that the form takes. */
function duration(millis: number): string {
  if (millis < 1000) return millis === 0 ? "0" : `${millis}ms`;
  if (millis < 120_000) return `${precise.format(millis / 1000)}s`;
  return millis < 7_200_000 ? `${precise.format(millis / 60_000)}m` : `${precise.format(millis / 3_600_000)}h`;
}

function range(least: number, most: number): string {
  return least === most ? duration(least) : `${duration(least)}–${duration(most)}`;
}

type Limit = { name: string; at: number; look: "window" | "total" };

/** When each attempt of a failing call starts. It only draws: the engine has worked out every time. */
export function TimelineChart({ timeline }: { timeline: Timeline }) {
  const { failing, timingOut, attemptTimeout, retryWindow, totalTimeout } = timeline;
  const limits: Limit[] = [{ name: "Retry window", at: retryWindow, look: "window" }];
  if (totalTimeout != null) limits.push({ name: "Total timeout", at: totalTimeout, look: "total" });
  return (
    <>
      <Attempts title="If each attempt fails at once" attempts={failing} takes={0} limits={limits} />
      {timingOut && attemptTimeout != null && (
        <Attempts
          title={`If each times out, after ${duration(attemptTimeout)}`}
          attempts={timingOut}
          takes={attemptTimeout}
          limits={limits}
        />
      )}
      <p className="timeline-key">
        <span>
          <i className="earliest" /> Earliest start
        </span>
        <span>
          <i className="jitter" /> Jitter range
        </span>
        {timingOut && (
          <span>
            <i className="running" /> Running
          </span>
        )}
        {limits.map(({ name, at, look }) => (
          <span key={name}>
            <i className={`limit ${look}`} /> {name} {duration(at)}
          </span>
        ))}
      </p>
    </>
  );
}

type Props = { title: string; attempts: TimedAttempt[]; takes: number; limits: Limit[] };

function Attempts({ title, attempts, takes, limits }: Props) {
  const span = (attempts.at(-1)?.latest ?? 0) + takes;
  const near = limits.filter(({ at }) => span === 0 || at <= span * FURTHEST_LIMIT);
  const end = Math.max(1, span, ...near.map(({ at }) => at));
  const share = (millis: number) => `${(100 * millis) / end}%`;
  const between = (from: number, to: number) => ({ left: share(from), width: share(to - from) });
  const rows = attempts
    .map((attempt, index) => ({ ...attempt, number: index + 1 }))
    .filter(({ number }) => number < MOST_ROWS || number === attempts.length);
  const beyond = limits.filter((limit) => !near.includes(limit)).map(({ name }) => name.toLowerCase());
  return (
    <figure className="timeline" aria-label={title}>
      <figcaption>{title}</figcaption>
      <ol>
        {rows.map(({ number, earliest, latest, shortestWait, longestWait, starts }) => (
          <li key={number} className={starts}>
            <span>
              <span className="unseen">Attempt </span>
              {number}
            </span>
            <span className="track" aria-hidden title={`Starts at ${range(earliest, latest)}`}>
              {takes > 0 && <i className="running" style={between(earliest, latest + takes)} />}
              {latest > earliest && <i className="jitter" style={between(earliest, latest)} />}
              <i className="earliest" style={{ left: share(earliest) }} />
              {near.map(({ name, at, look }) => (
                <i key={name} className={`limit ${look}`} style={{ left: share(at) }} />
              ))}
            </span>
            <span className="when">
              {longestWait === 0 ? "at once" : `waits ${range(shortestWait, longestWait)}`}
              {STARTS[starts] && <strong> {STARTS[starts]}</strong>}
            </span>
          </li>
        ))}
      </ol>
      <p className="axis" aria-hidden>
        <span>0</span>
        <span>{duration(Math.round(end / 2))}</span>
        <span>{duration(end)}</span>
      </p>
      {(beyond.length > 0 || rows.length < attempts.length) && (
        <p className="muted">
          {rows.length < attempts.length && `${count(attempts.length - rows.length, "attempt")} not drawn. `}
          {beyond.length > 0 && `All well within the ${beyond.join(" and ")}.`}
        </p>
      )}
    </figure>
  );
}
