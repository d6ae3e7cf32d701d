import { useMemo } from "react";
import type { Fleet } from "../services/fleet";
import { count, number } from "../ui/format";
import { Diagram } from "./Diagram";
import { layoutOf, type Topology } from "./layout/layout";
import { type Scene, sceneOf } from "./scene";
import { Viewport } from "./Viewport";
import { inScope, type MapView } from "./view";

export function FleetMap({ fleet, view }: { fleet: Fleet; view: MapView }) {
  const { focus } = view;
  const layout = useMemo(() => {
    const topology: Topology = {
      services: [...fleet.services.values()],
      routes: inScope(fleet, focus).filter(({ target }) => fleet.services.has(target)),
    };
    return layoutOf(topology, focus, matchMedia("(width < 46rem)").matches);
  }, [fleet, focus]);
  const scene = sceneOf(fleet, layout, view);
  return (
    <>
      <Viewport key={focus} world={layout}>
        {(zoom) => <Diagram fleet={fleet} layout={layout} scene={scene} view={view} zoom={zoom} />}
      </Viewport>
      {layout.dense && <p className="muted small">{caption(scene)} Select a service to see its routes.</p>}
    </>
  );
}

function caption({ lines, candidates, lit }: Scene): string {
  const which = `${count(candidates, "route")}${lit ? "" : " in trouble"}`;
  if (lines.length < candidates) return `Lines show the worst ${number(lines.length)} of ${which}.`;
  return candidates === 0 && !lit ? "Only routes in trouble are drawn, and none is." : `Lines show ${which}.`;
}
