import { CircleCheck, CircleDashed, CircleOff, FlaskConical, LifeBuoy, OctagonX } from "lucide-react";
import { api } from "../api/client";
import type { BrakeState, BrakeStatus } from "../api/schema";
import type { Look } from "../ui/Badge";

/** From least to most in need of attention. */
export const BRAKE_LOOKS = {
  off: { label: "Off", icon: CircleOff, tone: "neutral" },
  no_verdict: { label: "No verdict", icon: CircleDashed, tone: "neutral" },
  healthy: { label: "Healthy", icon: CircleCheck, tone: "good" },
  helpful: { label: "Retries help", icon: LifeBuoy, tone: "info" },
  testing: { label: "Testing", icon: FlaskConical, tone: "warning" },
  overloaded: { label: "Overloaded", icon: OctagonX, tone: "bad" },
} satisfies Record<BrakeState, Look>;

const urgency = ({ state }: BrakeStatus) => Object.keys(BRAKE_LOOKS).indexOf(state);

/** The most urgent first. With no target, those of the whole fleet. */
export function useBrakes(target?: string) {
  return api.useQuery(
    "get",
    "/api/v1/brakes",
    { params: { query: { target } } },
    { select: (all) => all.toSorted((a, b) => urgency(b) - urgency(a)) },
  );
}

export function isActing({ state }: BrakeStatus): boolean {
  return state === "helpful" || state === "testing" || state === "overloaded";
}
