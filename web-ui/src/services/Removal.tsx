import { http } from "../api/client";
import type { ServiceOverview } from "../api/schema";
import { DeleteEntry } from "../drafts/DeleteEntry";
import { useDenial } from "../session/session";
import { Card } from "../ui/Card";
import { RemoveButton } from "../ui/DialogButton";

export function Removal({ service: { name, written, discovered } }: { service: ServiceOverview }) {
  const denied = useDenial("editor", name);
  if (!written && !discovered) return null;
  return (
    <Card title="Clean up" about="A service stays on the map while it has an entry, discovered routes or a caller.">
      {discovered && (
        <div className="row apart">
          <p>Forget the routes that its agents once declared and no longer use.</p>
          <RemoveButton
            verb="Forget"
            what={`the discovered routes of ${name}`}
            consequence="Routes stay if they are written, if a connected agent declares them, or until they have had no traffic for 15 minutes."
            denied={denied}
            remove={() => http.DELETE("/api/v1/discovered/{service}", { params: { path: { service: name } } })}
          />
        </div>
      )}
      {written && (
        <div className="row apart">
          <p>Delete its entry: its layer, hosts and the policies of its routes.</p>
          <DeleteEntry
            kind="service"
            name={name}
            consequence="Its routes, and its callers' routes to it, go back to the defaults at once, which may allow more retries."
          >
            Delete the entry
          </DeleteEntry>
        </div>
      )}
    </Card>
  );
}
