import { useMemo, useState, useSyncExternalStore } from "react";
import { useLocation, useNavigationType } from "react-router";
import type { Fleet } from "../services/fleet";
import { count, number } from "../ui/format";
import { Diagram } from "./Diagram";
import { layoutOf, type Topology } from "./layout/layout";
import { type Scene, sceneOf } from "./scene";
import { Viewport } from "./Viewport";
import { inScope, type MapView } from "./view";

const NARROW = matchMedia("(width < 46rem)");

function watchWidth(changed: () => void) {
  NARROW.addEventListener("change", changed);
  return () => NARROW.removeEventListener("change", changed);
}

export function FleetMap({ fleet, view }: { fleet: Fleet; view: MapView }) {
  const { focus } = view;
  const narrow = useSyncExternalStore(watchWidth, () => NARROW.matches);
  const layout = useMemo(() => {
    const topology: Topology = {
      services: [...fleet.services.values()],
      routes: inScope(fleet, focus).filter(({ target }) => fleet.services.has(target)),
    };
    return layoutOf(topology, focus, narrow);
  }, [fleet, focus, narrow]);
  const visit = useVisit();
  const scene = sceneOf(fleet, layout, view);
  return (
    <>
      <Viewport key={`${visit}\n${focus}`} world={layout}>
        {(zoom) => <Diagram fleet={fleet} layout={layout} scene={scene} view={view} zoom={zoom} />}
      </Viewport>
      {layout.dense && (
        <p className="muted small">
          {caption(scene)}{" "}
          {view.service && !focus ? "Focus on it to see them side by side." : "Select a service to see its routes."}
        </p>
      )}
    </>
  );
}

/** Changes when a link or Back leads here, bringing a zoom of its own, but not when the page writes its address. */
function useVisit(): string {
  const { key } = useLocation();
  const [visit, setVisit] = useState(key);
  if (useNavigationType() !== "REPLACE" && visit !== key) setVisit(key);
  return visit;
}

function caption({ lines, candidates, lit }: Scene): string {
  const which = `${count(candidates, "route")}${lit ? "" : " in trouble"}`;
  if (lines.length < candidates) return `Lines show the worst ${number(lines.length)} of ${which}.`;
  return candidates === 0 && !lit ? "Only routes in trouble are drawn, and none is." : `Lines show ${which}.`;
}
