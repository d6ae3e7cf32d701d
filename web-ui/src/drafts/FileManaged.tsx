import { FileCode } from "lucide-react";
import { Badge } from "../ui/Badge";

/** Marks an entry that an applied file has named. */
export function FileManaged() {
  return <Badge tone="info" icon={FileCode} label="Managed by a file" />;
}
