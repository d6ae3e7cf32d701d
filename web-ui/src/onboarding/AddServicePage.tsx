import "./onboarding.css";
import { type ReactNode, useId } from "react";
import { api } from "../api/client";
import { fieldErrorsOf, messageOf } from "../api/problem";
import { useDenial } from "../session/session";
import { Button } from "../ui/Button";
import { Choices } from "../ui/Choices";
import { CodeBlock } from "../ui/CodeBlock";
import { Field } from "../ui/Field";
import { Notice } from "../ui/Notice";
import { Page } from "../ui/Page";
import { useForm } from "../ui/useForm";
import { useParameter } from "../ui/useParameter";
import { Progress } from "./Progress";
import { dependency, STACKS, shellSnippet, stackNamed } from "./stacks";

export function AddServicePage() {
  const [service, setService] = useParameter("service");
  const [chosen, setStack] = useParameter("stack");
  const [build, setBuild] = useParameter("build");
  const [stackName, stack] = stackNamed(chosen);
  const snippets = [dependency(stack, build === "gradle"), ...stack.snippets(service || "my-service", location.origin)];
  return (
    <Page title="Add a service" about="Give an application an agent, and its routes appear by themselves.">
      <div className="with-aside onboarding">
        <ol className="stack">
          <Step number={1} title="Name it, and make its token">
            <TokenStep service={service} onNamed={setService} />
          </Step>
          <Step number={2} title="Add the agent">
            <div className="row apart">
              <Choices
                label="Stack"
                value={stackName}
                options={Object.entries(STACKS).map(([name, { label }]) => [name, label])}
                onChange={setStack}
              />
              <Choices
                label="Build tool"
                value={build === "gradle" ? build : ""}
                options={[
                  ["", "Maven"],
                  ["gradle", "Gradle"],
                ]}
                onChange={setBuild}
              />
            </div>
            {snippets.map((snippet) => (
              <CodeBlock key={snippet.label} {...snippet} />
            ))}
            <p className="muted small">
              The server's address is the one in your browser. Change it if applications reach the server by another.
            </p>
          </Step>
        </ol>
        <ol start={3}>
          <Step number={3} title="Start the application">
            {service ? (
              <Progress key={service} service={service} firstRoute={stack.firstRoute} />
            ) : (
              <p className="muted">Once the service has a name, its agent shows here as it connects.</p>
            )}
          </Step>
        </ol>
      </div>
    </Page>
  );
}

function Step({ number, title, children }: { number: number; title: string; children: ReactNode }) {
  const id = useId();
  return (
    <li>
      <section className="card" aria-labelledby={id}>
        <div className="row">
          <span className="step-number" aria-hidden>
            {number}
          </span>
          <h2 id={id}>{title}</h2>
        </div>
        {children}
      </section>
    </li>
  );
}

/** The secret is never put in the address, so a reload keeps the service and loses the secret. */
function TokenStep({ service, onNamed }: { service: string; onNamed(service: string): void }) {
  const denied = useDenial("admin");
  const issue = api.useMutation("post", "/api/v1/tokens", {
    gcTime: 0,
    onSuccess: ({ token }) => onNamed(token.service ?? ""),
  });
  const { values, field } = useForm({ service }, issue.error);
  const name = values.service.trim();
  if (issue.data && issue.data.token.service === service) {
    return (
      <>
        <p>
          The token <strong>{issue.data.token.name}</strong> is ready. Copy its secret now: it is stored hashed, and
          cannot be shown again.
        </p>
        <CodeBlock label="The application's environment" code={shellSnippet(issue.data.secret)} />
      </>
    );
  }
  return (
    <form
      className="stack"
      onSubmit={(event) => {
        event.preventDefault();
        issue.mutate({ body: { role: "agent", service: name, name: `${name.slice(0, 90)}-agent` } });
      }}
    >
      <Field label="Service" required hint="The application's name, such as orders." {...field("service")} />
      {issue.error && !fieldErrorsOf(issue.error).some((error) => error.field === "service") && (
        <Notice tone="bad">{messageOf(issue.error)}</Notice>
      )}
      {denied && (
        <Notice tone="neutral">Only an admin makes tokens. Ask one for an agent token for this service.</Notice>
      )}
      <div className="row">
        <Button type="submit" look="primary" denied={denied} busy={issue.isPending}>
          Make a token
        </Button>
        <Button onClick={(event) => event.currentTarget.form?.reportValidity() && onNamed(name)}>I have a token</Button>
      </div>
    </form>
  );
}
