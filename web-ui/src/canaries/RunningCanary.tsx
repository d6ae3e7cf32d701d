import { api, REFRESH } from "../api/client";
import { links } from "../shell/links";
import { LinkButton } from "../ui/LinkButton";
import { Notice } from "../ui/Notice";

/** Says that some of a service's agents hold something other than what its form shows. */
export function RunningCanary({ service }: { service: string }) {
  const canary = api.useQuery(
    "get",
    "/api/v1/canaries",
    { params: { query: { service, state: "running", limit: 1 } } },
    { refetchInterval: REFRESH.settings },
  ).data?.[0];
  return (
    canary && (
      <Notice tone="info" action={<LinkButton to={links.canary(canary.id)}>Follow it</LinkButton>}>
        Canary {canary.id} is trying a change on some of {service}'s agents. This form shows what the rest hold, and
        applying it ends the canary.
      </Notice>
    )
  );
}
