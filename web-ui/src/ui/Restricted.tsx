import { Lock } from "lucide-react";
import type { ReactNode } from "react";
import { Empty } from "./Empty";

/** Stands in for a view that the user's role may not see, and says why. */
export function Restricted({ denied, title, children }: { denied?: string; title: string; children: ReactNode }) {
  if (!denied) return children;
  return (
    <Empty icon={Lock} title={title}>
      {denied}
    </Empty>
  );
}
