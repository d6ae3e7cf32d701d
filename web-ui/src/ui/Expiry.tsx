import { CircleSlash, Clock } from "lucide-react";
import { Badge } from "./Badge";
import { span } from "./format";
import { Time } from "./Time";

const SOON_SECONDS = 3 * 86_400;

/** When something ends, marked once that is near. Pass `expired` where the server says so. */
export function Expiry({ at, expired = Date.parse(at) <= Date.now() }: { at: string; expired?: boolean }) {
  const left = (Date.parse(at) - Date.now()) / 1000;
  return (
    <span className="row">
      <Time at={at} />
      {expired && <Badge icon={CircleSlash} label="Expired" />}
      {!expired && left < SOON_SECONDS && <Badge tone="warning" icon={Clock} label={`In ${span(left)}`} />}
    </span>
  );
}
