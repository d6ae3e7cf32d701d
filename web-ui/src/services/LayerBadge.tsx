import { Box, Database, DoorOpen, ListEnd } from "lucide-react";
import type { Layer } from "../api/schema";
import { Badge } from "../ui/Badge";

const ICONS = { gateway: DoorOpen, service: Box, database: Database, background: ListEnd };

export function LayerBadge({ layer, label = layer }: { layer: Layer; label?: string }) {
  return <Badge icon={ICONS[layer]} label={label} />;
}
