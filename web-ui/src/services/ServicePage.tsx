import { Network } from "lucide-react";
import { Outlet } from "react-router";
import { PauseButton } from "../pauses/PauseButton";
import { PauseNotices } from "../pauses/ResumeButton";
import { NotFound } from "../shell/DeadEnds";
import { links } from "../shell/links";
import { LinkButton } from "../ui/LinkButton";
import { Page } from "../ui/Page";
import { useParameter } from "../ui/useParameter";
import { useService } from "./fleet";
import { ServiceBadges } from "./ServiceBadges";

export function ServicePage() {
  const [name] = useParameter("name");
  return name ? <ServiceFrame key={name} name={name} /> : <NotFound />;
}

function ServiceFrame({ name }: { name: string }) {
  const { data, isSuccess } = useService(name);
  const calls = data?.routes.some(({ route }) => route.caller === name) ?? false;
  return (
    <Page
      title={name}
      above={[{ label: "Services", to: links.services }]}
      about={
        isSuccess &&
        (data ? <ServiceBadges service={data.service} calls={calls} /> : "No policy or agent names this service.")
      }
      actions={
        <>
          {data && (
            <LinkButton icon={Network} to={links.focus(name)}>
              Show on the map
            </LinkButton>
          )}
          <PauseButton scopes={[{ target: name }, { caller: name }]}>Pause retries</PauseButton>
        </>
      }
      tabs={[
        { label: "Overview", to: links.service(name) },
        { label: "Settings", to: links.serviceSettings(name) },
        { label: "History", to: links.serviceHistory(name) },
      ]}
    >
      <PauseNotices which={({ caller, target }) => caller === name || target === name || (!caller && !target)} />
      <Outlet context={name} />
    </Page>
  );
}
