import { Plus } from "lucide-react";
import { useState } from "react";
import { Outlet, useNavigate, useOutletContext } from "react-router";
import { AgentsCard } from "../agents/Agents";
import { api } from "../api/client";
import { BrakeCard } from "../brake/BrakeCard";
import { PauseButton } from "../pauses/PauseButton";
import { PauseNotices } from "../pauses/ResumeButton";
import { useDenial } from "../session/session";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { useParameter } from "../ui/useParameter";
import { RouteTable, routesOf } from "./RouteTable";
import { ServiceBadges } from "./ServiceBadges";

export function ServicePage() {
  const [name] = useParameter("name");
  const services = api.useQuery("get", "/api/v1/services");
  const service = services.data?.find((each) => each.name === name);
  if (!name) return <NotFound />;
  return (
    <Page
      key={name}
      title={name}
      above={[{ label: "Services", to: links.services }]}
      about={
        services.isSuccess && (service ? <ServiceBadges service={service} /> : "No policy or agent names this service.")
      }
      actions={<PauseButton scopes={[{ target: name }, { caller: name }]}>Pause retries</PauseButton>}
      tabs={[
        { label: "Overview", to: links.service(name) },
        { label: "Settings", to: links.serviceSettings(name) },
      ]}
    >
      <PauseNotices which={({ caller, target }) => caller === name || target === name || (!caller && !target)} />
      <Outlet context={name} />
    </Page>
  );
}

export function ServiceOverviewTab() {
  const name = useOutletContext<string>();
  const denied = useDenial("editor");
  return (
    <>
      <Loaded query={api.useQuery("get", "/api/v1/services")}>
        {(services) => {
          const routes = services.flatMap(routesOf);
          const outgoing = routes.filter(({ caller }) => caller === name);
          const incoming = routes.filter(({ target }) => target === name);
          const names = services.map((service) => service.name);
          return (
            <>
              <Card
                title="Calls it makes"
                actions={
                  <DialogButton
                    icon={Plus}
                    denied={denied}
                    dialog={(close) => <NewRoute caller={name} known={names} onClose={close} />}
                  >
                    Add a route
                  </DialogButton>
                }
              >
                {outgoing.length > 0 ? (
                  <RouteTable label="Calls it makes" routes={outgoing} />
                ) : (
                  <p className="muted">None. A route appears when its agent makes a call, or when you write one.</p>
                )}
              </Card>
              <Card title="Calls it receives">
                {incoming.length > 0 ? (
                  <RouteTable label="Calls it receives" routes={incoming} />
                ) : (
                  <p className="muted">No service is known to call it.</p>
                )}
              </Card>
            </>
          );
        }}
      </Loaded>
      <div className="with-aside">
        <AgentsCard service={name} />
        <BrakeCard target={name} />
      </div>
    </>
  );
}

function NewRoute({ caller, known, onClose }: { caller: string; known: string[]; onClose(): void }) {
  const [target, setTarget] = useState("");
  const navigate = useNavigate();
  return (
    <FormDialog
      title={`Add a route from ${caller}`}
      about="The route is stored once you save a policy for it."
      submit="Write its policy"
      onSubmit={() => navigate(links.policy({ caller, target: target.trim() }))}
      onClose={onClose}
    >
      <Field label="Target" required pattern=".*\S.*" value={target} onChange={setTarget} suggestions={known} />
    </FormDialog>
  );
}
