import { api, REFRESH } from "../api/client";
import { useDenial } from "../session/session";
import { type Route, sameRoute } from "../shell/links";
import { Card } from "../ui/Card";
import { DialogButton } from "../ui/DialogButton";
import { retriesAndAttempts } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Time } from "../ui/Time";
import { EndWaiver } from "../waivers/EndWaiver";
import { WaiverForm } from "../waivers/WaiverForm";

type Props = { route: Route; operation: string };

export function Waivers({ route, operation }: Props) {
  const denied = useDenial("admin");
  const waivers = api.useQuery(
    "get",
    "/api/v1/policies/waivers",
    {},
    { refetchInterval: REFRESH.settings, select: (all) => all.filter(({ entry }) => sameRoute(entry, route)) },
  );
  return (
    <Card
      title="Waivers"
      actions={
        <DialogButton
          denied={denied}
          dialog={(close) => <WaiverForm route={route} operation={operation} onClose={close} />}
        >
          Grant a waiver
        </DialogButton>
      }
    >
      <Loaded query={waivers}>
        {(list) =>
          list.length === 0 ? (
            <p className="muted small">None. An admin can let this route pass its cap for a time.</p>
          ) : (
            <ul className="items">
              {list.map((waiver) => (
                <li key={waiver.name}>
                  <div className="row apart">
                    <strong>{retriesAndAttempts(waiver.entry.retries)}</strong>
                    <EndWaiver waiver={waiver} />
                  </div>
                  <p className="muted small">
                    {waiver.entry.operation && `For ${waiver.entry.operation} only. `}
                    {waiver.expired ? "Expired" : "Until"} <Time at={waiver.entry.expires} />: {waiver.entry.reason}
                  </p>
                </li>
              ))}
            </ul>
          )
        }
      </Loaded>
    </Card>
  );
}
