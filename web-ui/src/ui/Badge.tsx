import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";

export type Tone = "neutral" | "good" | "info" | "warning" | "bad";

/** How a state is shown: by a word and a shape, with colour only in support. */
export type Look = { label: ReactNode; icon?: LucideIcon; tone?: Tone };

export function Badge({ label, icon: Icon, tone = "neutral" }: Look) {
  return (
    <span className={`badge ${tone}`}>
      {Icon && <Icon aria-hidden />}
      {label}
    </span>
  );
}
