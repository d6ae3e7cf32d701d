import { Link } from "react-router";
import { api } from "../api/client";
import { messageOf } from "../api/problem";
import type { IssuedToken, Role } from "../api/schema";
import { ServiceField } from "../services/ServiceField";
import { useDenial } from "../session/session";
import { links } from "../shell/links";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { CodeBlock } from "../ui/CodeBlock";
import { Field } from "../ui/Field";
import { daysFromNow } from "../ui/format";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { useForm } from "../ui/useForm";
import { itemsOf } from "../ui/words";
import { ROLES } from "./roles";

export function NewTokenPage() {
  const denied = useDenial("admin");
  const issue = api.useMutation("post", "/api/v1/tokens", { gcTime: 0 });
  const { values, field, otherError } = useForm(
    { role: "viewer", expiresAt: "", service: "", services: "", name: "" },
    issue.error,
  );
  const role = values.role as Role;
  const isAgent = role === "agent";
  const suggestedName = isAgent && values.service.trim() ? `${values.service.trim()}-agent` : "";
  return (
    <Page title="New token" above={[{ label: "Tokens", to: links.tokens }]}>
      <div className="stack narrow">
        {issue.data ? (
          <Issued issued={issue.data} />
        ) : (
          <form
            className="card"
            onSubmit={(event) => {
              event.preventDefault();
              issue.mutate({
                body: {
                  role,
                  name: values.name.trim() || suggestedName,
                  expiresAt: daysFromNow(Number(values.expiresAt)),
                  service: isAgent ? values.service.trim() : null,
                  services: role === "editor" && values.services.trim() ? itemsOf(values.services) : null,
                },
              });
            }}
          >
            {denied && <Notice tone="neutral">{denied}</Notice>}
            <Field
              label="Role"
              options={Object.keys(ROLES).map((each) => [each, each])}
              hint={ROLES[role]}
              {...field("role")}
            />
            {isAgent && (
              <ServiceField
                label="Service"
                required
                hint="The application's name, such as orders."
                {...field("service")}
              />
            )}
            {role === "editor" && (
              <Field
                label="Only these services"
                placeholder="Every service"
                hint="Separated by commas. It then reads everything, and changes nothing shared, such as templates and alert rules."
                {...field("services")}
              />
            )}
            <Field
              label="Name"
              required={!isAgent}
              placeholder={suggestedName}
              hint={
                isAgent ? "Tells this token from the service's others." : "Shown as the author of its holder's changes."
              }
              {...field("name")}
            />
            <Field
              label="Days until it expires"
              type="number"
              min={1}
              max={3650}
              placeholder="Never"
              hint={
                isAgent
                  ? "Its agents are then disconnected, and keep the last policy they had."
                  : "Its holder is then signed out."
              }
              {...field("expiresAt")}
            />
            {otherError != null && <Notice tone="bad">{messageOf(otherError)}</Notice>}
            <div className="row">
              <Button type="submit" look="primary" denied={denied} busy={issue.isPending}>
                Make the token
              </Button>
            </div>
          </form>
        )}
      </div>
    </Page>
  );
}

function Issued({ issued: { token, secret } }: { issued: IssuedToken }) {
  return (
    <>
      <Card
        title={`The token ${token.name} is ready`}
        about="Copy its secret now. It is stored hashed, and cannot be shown again."
      >
        <CodeBlock label="Secret" code={secret} />
      </Card>
      <div className="row">
        <Link className="button" to={links.tokens}>
          Done
        </Link>
      </div>
    </>
  );
}
