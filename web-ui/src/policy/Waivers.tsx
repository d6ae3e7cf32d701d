import { api, http, REFRESH } from "../api/client";
import { useDenial } from "../session/session";
import { type Route, routeName, sameRoute } from "../shell/links";
import { Card } from "../ui/Card";
import { DialogButton, RemoveButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { retriesAndAttempts } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Time } from "../ui/Time";
import { announce } from "../ui/Toasts";
import { useForm } from "../ui/useForm";

const DAY_MILLIS = 86_400_000;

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
          dialog={(close) => <NewWaiver route={route} operation={operation} onClose={close} />}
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
              {list.map(({ name, revision, entry, expired }) => (
                <li key={name}>
                  <div className="row apart">
                    <strong>{retriesAndAttempts(entry.retries)}</strong>
                    <RemoveButton
                      verb="Remove"
                      what={`the waiver ${name}`}
                      consequence="The route's retries fall back to its ceiling at once."
                      denied={denied}
                      remove={() =>
                        http.DELETE("/api/v1/policies/waivers/{name}", {
                          params: { path: { name }, query: { revision } },
                        })
                      }
                    />
                  </div>
                  <p className="muted small">
                    {entry.operation && `For ${entry.operation} only. `}
                    {expired ? "Expired" : "Until"} <Time at={entry.expires} />: {entry.reason}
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

function NewWaiver({ route, operation, onClose }: Props & { onClose(): void }) {
  const grant = api.useMutation("put", "/api/v1/policies/waivers/{name}", {
    onSuccess: () => {
      announce("The waiver is granted. Now write the retries that the route should make.");
      onClose();
    },
  });
  const { values, field, otherError } = useForm(
    { name: [route.caller, route.target, operation].filter(Boolean).join("-"), retries: "", expires: "7", reason: "" },
    grant.error,
  );
  return (
    <FormDialog
      title={`Grant a waiver to ${routeName(route)}`}
      about={`It lets ${operation ? `the operation ${operation}` : "the route"} ask for more retries than its cap, until it expires.`}
      submit="Grant"
      busy={grant.isPending}
      error={otherError}
      onClose={onClose}
      onSubmit={() =>
        grant.mutate({
          params: { path: { name: values.name.trim() }, query: { comment: values.reason } },
          body: {
            ...route,
            operation: operation || null,
            retries: Number(values.retries),
            reason: values.reason,
            expires: new Date(Date.now() + Number(values.expires) * DAY_MILLIS).toISOString(),
          },
        })
      }
    >
      <div className="fields two">
        <Field label="Most retries" type="number" min={1} required {...field("retries")} />
        <Field label="Days until it expires" type="number" min={1} max={3650} required {...field("expires")} />
      </div>
      <Field label="Reason" required {...field("reason")} />
      <Field label="Name" required hint="Names the waiver in policy files." {...field("name")} />
    </FormDialog>
  );
}
