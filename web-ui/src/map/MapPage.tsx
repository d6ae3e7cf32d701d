import "./map.css";
import { ArrowLeft, SearchX } from "lucide-react";
import { Welcome } from "../onboarding/Welcome";
import { type Fleet, useFleet } from "../services/fleet";
import { RouteTable } from "../services/RouteTable";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { Empty } from "../ui/Empty";
import { count } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { SearchBox } from "../ui/SearchBox";
import { FleetMap } from "./FleetMap";
import { Legend } from "./Legend";
import { SidePanel } from "./SidePanel";
import { inScope, type MapView, useMapView, wanted } from "./view";

export function MapPage() {
  const query = useFleet();
  const view = useMapView();
  const fleet = query.data?.services.size ? query.data : undefined;
  return (
    <Page
      title="Map"
      heading={view.focus ? `Around ${view.focus}` : "Map"}
      about={
        fleet &&
        `${view.focus ? "" : `${count(fleet.services.size, "service")} and `}${count(inScope(fleet, view.focus).length, "route")}, in the last 10 s.`
      }
      actions={fleet && <Controls view={view} />}
    >
      <Loaded query={query}>{() => (fleet ? <Overview fleet={fleet} view={view} /> : <Welcome />)}</Loaded>
    </Page>
  );
}

function Controls({ view }: { view: MapView }) {
  return (
    <>
      {view.focus && (
        <Button icon={ArrowLeft} onClick={() => view.focusOn("")}>
          Whole fleet
        </Button>
      )}
      <SearchBox label="Search the map" value={view.search} onChange={(search) => view.filter({ search })} />
      <Choices
        label="View"
        value={view.table ? "table" : ""}
        options={[
          ["", "Map"],
          ["table", "Table"],
        ]}
        onChange={(next) => view.filter({ view: next })}
      />
    </>
  );
}

function Overview({ fleet, view }: { fleet: Fleet; view: MapView }) {
  const routes = inScope(fleet, view.focus);
  if (view.focus && !fleet.services.has(view.focus)) {
    return (
      <div className="card">
        <Empty icon={SearchX} title="No policy or agent names this service" />
      </div>
    );
  }
  if (view.table) {
    const shown = wanted(routes, view);
    return (
      <div className="card">
        <Legend routes={routes} view={view} />
        {shown.length > 0 ? (
          <RouteTable label="Routes" routes={shown} pageSize={50} />
        ) : (
          <Empty icon={SearchX} title="No route matches" />
        )}
      </div>
    );
  }
  return (
    // biome-ignore lint/a11y/noStaticElementInteractions: it hears Escape from the controls inside it.
    <div
      className="with-aside"
      onKeyDown={({ key }) => key === "Escape" && !document.querySelector("dialog[open]") && view.select()}
    >
      <div className="card map">
        <Legend routes={routes} view={view} />
        <FleetMap fleet={fleet} view={view} />
      </div>
      <SidePanel fleet={fleet} view={view} />
    </div>
  );
}
