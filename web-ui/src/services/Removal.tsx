import { useState } from "react";
import { api, http } from "../api/client";
import { messageOf } from "../api/problem";
import type { ServiceOverview } from "../api/schema";
import { useDenial } from "../session/session";
import { Card } from "../ui/Card";
import { DialogButton, RemoveButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { count } from "../ui/format";
import { Notice } from "../ui/Notice";
import { announce } from "../ui/Toasts";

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
          <DialogButton denied={denied} dialog={(close) => <Deletion name={name} onClose={close} />}>
            Delete the entry
          </DialogButton>
        </div>
      )}
    </Card>
  );
}

/** Deletes the entry as it was when the question was asked, so that a change made meanwhile is not lost unseen. */
function Deletion({ name, onClose }: { name: string; onClose(): void }) {
  const path = { name };
  const [comment, setComment] = useState("");
  const stored = api.useQuery(
    "get",
    "/api/v1/policies/services/{name}",
    { params: { path } },
    { refetchInterval: false, refetchOnWindowFocus: false, refetchOnReconnect: false, gcTime: 0 },
  );
  const deletion = api.useMutation("delete", "/api/v1/policies/services/{name}", {
    onSuccess: () => {
      announce(`Deleted the entry of ${name}.`);
      onClose();
    },
  });
  return (
    <FormDialog
      title={`Delete the entry of ${name}?`}
      about="Its routes, and its callers' routes to it, go back to the defaults at once, which may allow more retries."
      submit="Delete"
      danger
      busy={!stored.data || deletion.isPending}
      error={deletion.error}
      onClose={onClose}
      onSubmit={() => deletion.mutate({ params: { path, query: { revision: stored.data?.revision, comment } } })}
    >
      {stored.data && (
        <Notice tone="warning">
          It is at revision {stored.data.revision}, with{" "}
          {count(Object.keys(stored.data.entry.calls ?? {}).length, "written route")}.
        </Notice>
      )}
      {stored.isError && <Notice tone="bad">{messageOf(stored.error)}</Notice>}
      <Field label="Comment" hint="Kept in the history, with your name." value={comment} onChange={setComment} />
    </FormDialog>
  );
}
