import type { Revision } from "../api/schema";
import { Time } from "../ui/Time";

export function LastChange({ of, change }: { of: string; change?: Revision | null }) {
  return (
    change && (
      <p className="muted small">
        {change.author} last changed {of} at <Time at={change.time} />, in revision {change.number}
        {change.comment ? `: “${change.comment}”` : "."}
      </p>
    )
  );
}
