import { Users } from "lucide-react";
import { api, http, REFRESH } from "../api/client";
import type { Token } from "../api/schema";
import { useDenial } from "../session/session";
import { ADMIN_TABS } from "../shell/sections";
import { RemoveButton } from "../ui/DialogButton";
import { Empty } from "../ui/Empty";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { Restricted } from "../ui/Restricted";
import type { Column } from "../ui/Table";
import { Time } from "../ui/Time";
import { TokenTable } from "./TokenTable";

const COLUMNS: Column<Token>[] = [
  { name: "Signed in", cell: ({ createdAt }) => <Time at={createdAt} /> },
  { name: "Until", cell: ({ expiresAt }) => expiresAt && <Time at={expiresAt} /> },
  {
    name: "Actions",
    kind: "action",
    cell: ({ id, name }) => (
      <RemoveButton
        verb="End"
        what={`the session of ${name}`}
        consequence="They are signed out at once, and can sign in again while the provider gives them a role. Tokens that they made stay."
        remove={() => http.DELETE("/api/v1/sessions/{id}", { params: { path: { id } } })}
      />
    ),
  },
];

export function SessionsPage() {
  const denied = useDenial("admin");
  const query = api.useQuery("get", "/api/v1/sessions", {}, { enabled: !denied, refetchInterval: REFRESH.settings });
  return (
    <Page
      title="Sessions"
      about="Who is signed in through single sign-on. Each keeps the role that their groups gave them then."
      tabs={ADMIN_TABS}
    >
      <div className="card">
        <Restricted denied={denied} title="Only admins see sessions">
          <Loaded query={query}>
            {(sessions) =>
              sessions.length > 0 ? (
                <TokenTable noun="session" tokens={sessions} columns={COLUMNS} />
              ) : (
                <Empty icon={Users} title="Nobody is signed in through a provider">
                  Single sign-on needs the server's <code>REPRISE_OIDC_</code> settings. To sign out whoever uses a
                  token, revoke it.
                </Empty>
              )
            }
          </Loaded>
        </Restricted>
      </div>
    </Page>
  );
}
