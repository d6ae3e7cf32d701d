import "./policy.css";
import { Plus, Route } from "lucide-react";
import { Link } from "react-router";
import { useFleet } from "../services/fleet";
import { RouteTable } from "../services/RouteTable";
import { useDenial } from "../session/session";
import { links, routeName } from "../shell/links";
import { summaryOf, useTemplates } from "../templates/templates";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { SearchBox } from "../ui/SearchBox";
import { useParameter, useSetParameters } from "../ui/useParameter";
import { matcher } from "../ui/words";
import { NewRoute } from "./NewRoute";

const PAGE_SIZE = 15;
const MOST_TEMPLATES = 11;

export function ChangePage() {
  const [template, setTemplate] = useParameter("template");
  return (
    <Page title="Change a policy" about="Nothing is saved until you have reviewed the plan.">
      <Card title="1. Start from" actions={<Link to={links.templates}>All templates</Link>}>
        <Loaded query={useTemplates()}>
          {(templates) => (
            <fieldset className="starts" aria-label="Start from">
              {[
                { name: "", about: "What the route has now, written or inherited." },
                ...templates
                  .filter(({ name }, index) => index < MOST_TEMPLATES || name === template)
                  .map(({ name, entry }) => ({ name, about: summaryOf(entry) })),
              ].map(({ name, about }) => (
                <label key={name}>
                  <input type="radio" name="start" checked={name === template} onChange={() => setTemplate(name)} />
                  <strong>{name || "Its current policy"}</strong>
                  <span className="muted small">{about}</span>
                </label>
              ))}
            </fieldset>
          )}
        </Loaded>
      </Card>
      <Routes template={template} />
    </Page>
  );
}

function Routes({ template }: { template: string }) {
  const [search] = useParameter("search");
  const set = useSetParameters();
  const matches = matcher(search);
  return (
    <Card
      title="2. Pick the route"
      about="Every route that is written or that agents have reported, the worst first."
      actions={
        <>
          <SearchBox label="Search routes" value={search} onChange={(next) => set({ search: next, offset: "" })} />
          <DialogButton
            icon={Plus}
            denied={useDenial("editor")}
            dialog={(close) => <NewRoute template={template} onClose={close} />}
          >
            Add a route
          </DialogButton>
        </>
      }
    >
      <Loaded query={useFleet()}>
        {(fleet) => {
          const routes = fleet.routes.filter((route) => matches(routeName(route)));
          return routes.length === 0 ? (
            <Empty icon={Route} title={search ? "No route matches" : "No route is known yet"}>
              A route appears when its agent makes a call, or when you add it.
            </Empty>
          ) : (
            <RouteTable
              label="Routes"
              routes={routes}
              pageSize={PAGE_SIZE}
              to={(route) => links.policy(route, template ? { template } : {})}
            />
          );
        }}
      </Loaded>
    </Card>
  );
}
