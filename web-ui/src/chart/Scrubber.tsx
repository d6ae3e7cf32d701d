import { type KeyboardEvent, type PointerEvent, useState } from "react";
import type { Stretch } from "./time";

type Props = {
  label: string;
  times: number[];
  /** Of the time pointed at; -1 for none. */
  index: number;
  text?: string;
  onPoint(at?: number): void;
  onZoom?(stretch: Stretch): void;
};

/** A shorter drag is a click that slipped. */
const FEWEST_STEPS = 3;

/** Lies over a plot, and picks a time by pointer, finger or keyboard. Dragging a mouse picks a stretch. */
export function Scrubber({ label, times, index, text, onPoint, onZoom }: Props) {
  const [grabbedAt, setGrabbedAt] = useState<number>();
  const last = times.length - 1;
  const grabbed = grabbedAt === undefined ? -1 : times.indexOf(grabbedAt);
  const [low, high] = [Math.min(grabbed, index), Math.max(grabbed, index)];
  const timeAt = (position: number) => times[Math.max(0, Math.min(last, Math.round(position)))];

  function timeUnder({ clientX, currentTarget }: PointerEvent) {
    const { left, width } = currentTarget.getBoundingClientRect();
    return timeAt(((clientX - left) / width) * last);
  }

  function step(event: KeyboardEvent) {
    const now = index < 0 ? last : index;
    const next = { ArrowLeft: now - 1, ArrowRight: now + 1, PageDown: now - 10, PageUp: now + 10, Home: 0, End: last }[
      event.key
    ];
    if (event.key === "Escape") onPoint(undefined);
    if (next === undefined) return;
    event.preventDefault();
    onPoint(timeAt(next));
  }

  return (
    <div
      className="chart-scrubber"
      role="slider"
      tabIndex={0}
      aria-label={`${label} over time`}
      aria-valuemin={0}
      aria-valuemax={last}
      aria-valuenow={index < 0 ? last : index}
      aria-valuetext={text ?? "The arrow keys step through time"}
      onKeyDown={step}
      onBlur={() => onPoint(undefined)}
      onPointerMove={(event) => onPoint(timeUnder(event))}
      // A finger leaves as soon as it lifts, which is when the reading can be seen.
      onPointerLeave={({ pointerType }) => pointerType === "mouse" && onPoint(undefined)}
      onPointerCancel={() => onPoint(undefined)}
      onPointerDown={(event) => {
        onPoint(timeUnder(event));
        if (!onZoom || event.pointerType !== "mouse" || event.button !== 0) return;
        event.currentTarget.setPointerCapture(event.pointerId);
        setGrabbedAt(timeUnder(event));
      }}
      onPointerUp={() => {
        setGrabbedAt(undefined);
        const [from, to] = [times[low], times[high]];
        if (from !== undefined && to !== undefined && high - low >= FEWEST_STEPS) onZoom?.({ from, to });
      }}
    >
      {low >= 0 && high > low && (
        <div style={{ left: `${(100 * low) / last}%`, width: `${(100 * (high - low)) / last}%` }} />
      )}
    </div>
  );
}
