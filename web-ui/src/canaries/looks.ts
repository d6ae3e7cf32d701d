import { Bird, Check, CircleAlert, CircleDashed, Replace, TriangleAlert, Undo2 } from "lucide-react";
import type { CanaryState, Verdict } from "../api/schema";
import type { Look } from "../ui/Badge";

export const STATE_LOOKS = {
  running: { label: "Running", icon: Bird, tone: "info" },
  promoted: { label: "Promoted", icon: Check, tone: "good" },
  rolled_back: { label: "Rolled back", icon: Undo2, tone: "warning" },
  superseded: { label: "Superseded", icon: Replace, tone: "neutral" },
} satisfies Record<CanaryState, Look>;

export const VERDICT_LOOKS = {
  fine: { label: "Fine", icon: Check, tone: "good" },
  too_little_data: { label: "Too little data", icon: CircleDashed, tone: "neutral" },
  suspect: { label: "Suspect", icon: TriangleAlert, tone: "warning" },
  worse: { label: "Worse", icon: CircleAlert, tone: "bad" },
} satisfies Record<Verdict, Look>;
