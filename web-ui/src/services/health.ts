import {
  BellRing,
  CircleCheck,
  CircleHelp,
  CirclePause,
  Flame,
  Moon,
  OctagonX,
  TrendingUp,
  TriangleAlert,
  ZapOff,
} from "lucide-react";
import type { RouteLoad, RouteOverview } from "../api/schema";
import type { Look } from "../ui/Badge";

/** Retries wanted per call. The second is where the built-in rule fires. */
const RAISED = 0.1;
const HIGH = 0.25;
/** The share of failed calls that is marked, since a route with no retries never wants one. */
const FAILING = 0.5;

/** Every route is at one level, by the retries that it wants. The worst first. */
export const LEVELS = {
  high: { label: "High", icon: Flame, tone: "bad", meaning: `${HIGH} or more retries wanted per call` },
  raised: { label: "Raised", icon: TrendingUp, tone: "warning", meaning: `${RAISED} or more retries wanted per call` },
  unknown: { label: "No data", icon: CircleHelp, tone: "neutral", meaning: "No agent of the caller is in touch" },
  calm: { label: "Calm", icon: CircleCheck, tone: "good", meaning: `Under ${RAISED} retries wanted per call` },
  idle: { label: "Idle", icon: Moon, tone: "neutral", meaning: "Its agents are in touch, and make no calls" },
} satisfies Record<string, Look & { meaning: string }>;

/** What else may be true of a route. */
export const MARKS = {
  alert: { label: "Alert", icon: BellRing, tone: "bad", meaning: "An alert is open" },
  failing: { label: "Failing", icon: TriangleAlert, tone: "bad", meaning: "Half or more of its calls fail in the end" },
  brake: { label: "Braked", icon: OctagonX, tone: "bad", meaning: "The brake is refusing its retries" },
  breaker: { label: "Breaker", icon: ZapOff, tone: "bad", meaning: "An open breaker is refusing calls" },
  paused: { label: "Paused", icon: CirclePause, tone: "warning", meaning: "Someone has paused its retries" },
} satisfies Record<string, Look & { meaning: string }>;

export type Level = keyof typeof LEVELS;
export type Mark = keyof typeof MARKS;
export type Health = { level: Level; marks: Mark[] };

export const ALL_LEVELS = Object.keys(LEVELS) as Level[];
export const ALL_MARKS = Object.keys(MARKS) as Mark[];

/** A retry may fall in a later second than its call, so fewer than one call counts as one. */
export function wantedPerCall({ calls, retriesWanted }: RouteLoad): number {
  return retriesWanted / (calls || 0.1);
}

function levelOf(load?: RouteLoad | null): Level {
  if (!load) return "unknown";
  const wanted = wantedPerCall(load);
  if (wanted >= RAISED) return wanted >= HIGH ? "high" : "raised";
  return load.calls > 0 ? "calm" : "idle";
}

export function healthOf({ load, alert, paused }: RouteOverview): Health {
  const marks: Mark[] = [];
  if (alert) marks.push("alert");
  if (load && load.calls > 0 && load.failed / load.calls >= FAILING) marks.push("failing");
  if (load?.refusedBy.includes("brake")) marks.push("brake");
  if (load?.refusedBy.includes("breaker")) marks.push("breaker");
  if (paused) marks.push("paused");
  return { level: levelOf(load), marks };
}

export type RatedRoute = RouteOverview & Health;

export function rated(route: RouteOverview): RatedRoute {
  return { ...route, ...healthOf(route) };
}

/** A pause is deliberate, and so is not trouble. */
export function inTrouble({ level, marks }: Health): boolean {
  return level === "high" || level === "raised" || marks.some((mark) => mark !== "paused");
}

/** Trouble first, then by level, then by the extra load that the route asks for. */
export function worstFirst(a: RatedRoute, b: RatedRoute): number {
  return (
    Number(inTrouble(b)) - Number(inTrouble(a)) ||
    ALL_LEVELS.indexOf(a.level) - ALL_LEVELS.indexOf(b.level) ||
    (inTrouble(a) ? (b.load?.retriesWanted ?? 0) - (a.load?.retriesWanted ?? 0) : 0)
  );
}

export const inWords = ({ level, marks }: Health) =>
  [LEVELS[level].label, ...marks.map((mark) => MARKS[mark].label)].join(", ");
