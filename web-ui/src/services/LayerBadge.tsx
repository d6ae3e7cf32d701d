import { Box, Database, DoorOpen, ListEnd } from "lucide-react";
import type { Layer } from "../api/schema";
import { Badge } from "../ui/Badge";

/** In the order in which calls pass through them. */
export const LAYERS = {
  gateway: { icon: DoorOpen, title: "Gateways" },
  service: { icon: Box, title: "Services" },
  database: { icon: Database, title: "Databases" },
  background: { icon: ListEnd, title: "Background" },
} satisfies Record<Layer, object>;

export function LayerBadge({ layer, label = layer }: { layer: Layer; label?: string }) {
  return <Badge icon={LAYERS[layer].icon} label={label} />;
}
