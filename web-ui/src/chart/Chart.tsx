import "./chart.css";
import { scaleLinear, scaleTime } from "d3-scale";
import { area, line } from "d3-shape";
import { GitCommitVertical } from "lucide-react";
import { type CSSProperties, useState } from "react";
import { Link } from "react-router";
import { Scrubber } from "./Scrubber";
import { clustered, type Stretch, tickCount, tickLabel } from "./time";

/** Each has its own dash, so that none is told apart by colour alone. `of` is undefined where nothing is known. */
export type Series<P> = { name: string; colour: string; dash?: string; of(point: P): number | undefined };
export type Band = Stretch & { label: string; kind: "alert" | "gap" };
export type Flag = { at: number; label: string; about: string; to: string };

export type ChartProps<P> = {
  label: string;
  /** Evenly spaced, and at least one. */
  points: P[];
  timeOf(point: P): number;
  /** The time that a point covers, in words. */
  nameOf(point: P): string;
  series: Series<P>[];
  format(value: number): string;
  bands: Band[];
  flags: Flag[];
  /** Whether bands and flags are named above the plot. One chart of a page is enough. */
  labelled?: boolean;
  /** The time under the pointer, which charts of one period share. */
  cursor?: [number | undefined, (at?: number) => void];
  onZoom?(stretch: Stretch): void;
};

/** In percent of the plot's width. */
const LABEL_ROOM = 16;

/** Lines over time. Everything is placed in percent, so it fits any width without measuring. */
export function Chart<P>(props: ChartProps<P>) {
  const { label, points, timeOf, nameOf, series, format, bands, flags, labelled, cursor, onZoom } = props;
  const ownCursor = useState<number>();
  const [pointedAt, point] = cursor ?? ownCursor;
  const times = points.map(timeOf);
  const from = times[0] ?? 0;
  const to = times.at(-1) ?? from;
  const x = scaleTime([from, to], [0, 100]).clamp(true);
  const highest = Math.max(...series.flatMap(({ of }) => points.map((each) => of(each) ?? 0)));
  const y = scaleLinear([0, highest || 1], [100, 0]).nice(3);

  const index = pointedAt === undefined ? -1 : times.indexOf(pointedAt);
  const pointed = points[index];
  const reading = (each: P, { of }: Series<P>) => {
    const value = of(each);
    return value === undefined ? "no data" : format(value);
  };
  const shownBands = bands.filter((band) => band.to >= from && band.from <= to);
  const place = (band: Band) => ({ left: `${x(band.from)}%`, width: `${x(band.to) - x(band.from)}%` });
  const hasRoom = (band: Band) =>
    x(band.to) - x(band.from) > LABEL_ROOM &&
    flags.every(({ at }) => Math.abs(x(at) - (x(band.from) + x(band.to)) / 2) > LABEL_ROOM);

  return (
    <figure className="chart">
      {labelled && (
        <div className="chart-marks">
          {shownBands.filter(hasRoom).map((band) => (
            <span key={`${band.kind} ${band.from}`} className={band.kind} style={place(band)}>
              {band.label}
            </span>
          ))}
          {clustered(flags, ((to - from) * LABEL_ROOM) / 100).map(({ last, others }) => (
            <Link
              key={last.to}
              to={last.to}
              title={last.about}
              aria-label={last.about}
              style={{ left: `min(${x(last.at)}%, 100% - 2rem)` }}
            >
              <GitCommitVertical aria-hidden />
              {last.label}
              {others > 0 && ` +${others}`}
            </Link>
          ))}
        </div>
      )}
      <div className="chart-plot">
        <div aria-hidden>
          {y.ticks(3).map((tick) => (
            <div key={tick} className="chart-level" style={{ top: `${y(tick)}%` }}>
              <span>{format(tick)}</span>
            </div>
          ))}
          {x
            .ticks(tickCount(to - from))
            .filter((tick) => x(tick) > 2 && x(tick) < 95)
            .map((tick) => (
              <span key={Number(tick)} className="chart-tick" style={{ left: `${x(tick)}%` }}>
                {tickLabel(tick, to - from)}
              </span>
            ))}
          {shownBands.map((band) => (
            <div key={`${band.kind} ${band.from}`} className={`chart-band ${band.kind}`} style={place(band)} />
          ))}
          {flags.map(({ at, to }) => (
            <div key={to} className="chart-flag" style={{ left: `${x(at)}%` }} />
          ))}
        </div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          {series.map(({ name, colour, dash, of }) => {
            const known = (each: P) => of(each) !== undefined;
            const across = (each: P) => x(timeOf(each));
            const down = (each: P) => y(of(each) ?? 0);
            // A value with none on either side makes no line.
            const lone = points.filter((each, at) =>
              [points[at - 1], points[at + 1]].every((next) => known(each) && !(next && known(next))),
            );
            return (
              <g key={name} color={colour}>
                <path className="chart-area" d={area(across, 100, down).defined(known)(points) ?? ""} />
                <path
                  className="chart-line"
                  strokeDasharray={dash}
                  d={line(across, down).defined(known)(points) ?? ""}
                />
                <path className="chart-line lone" d={lone.map((each) => `M${across(each)} ${down(each)}h0`).join("")} />
              </g>
            );
          })}
        </svg>
        {pointed && <div className="chart-cursor" style={{ left: `${x(timeOf(pointed))}%` }} />}
        <Scrubber
          label={label}
          times={times}
          index={index}
          text={
            pointed && [nameOf(pointed), ...series.map((each) => `${each.name} ${reading(pointed, each)}`)].join(", ")
          }
          onPoint={point}
          onZoom={onZoom}
        />
        {pointed && (
          <div
            className={x(timeOf(pointed)) > 50 ? "chart-reading" : "chart-reading right"}
            style={{ "--at": `${x(timeOf(pointed))}%` } as CSSProperties}
            aria-hidden
          >
            <strong>{nameOf(pointed)}</strong>
            {series.map((each) => (
              <p key={each.name}>
                <span className="muted">{each.name}</span> {reading(pointed, each)}
              </p>
            ))}
          </div>
        )}
      </div>
      <ul className="chart-key">
        {series.map(({ name, colour, dash }) => (
          <li key={name}>
            <svg width="22" height="8" aria-hidden="true">
              <path d="M1 4H21" stroke={colour} strokeWidth="2" strokeLinecap="round" strokeDasharray={dash} />
            </svg>
            {name}
          </li>
        ))}
        {labelled &&
          [...new Map(shownBands.map(({ kind, label }) => [kind, label]))].map(([kind, text]) => (
            <li key={kind}>
              <span className={`chart-band ${kind}`} />
              {text}
            </li>
          ))}
        {labelled && flags.length > 0 && (
          <li>
            <GitCommitVertical aria-hidden />
            Policy change
          </li>
        )}
      </ul>
    </figure>
  );
}
