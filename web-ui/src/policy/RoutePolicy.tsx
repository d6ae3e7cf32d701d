import { Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { useOutletContext } from "react-router";
import { api } from "../api/client";
import type { ServiceEntry } from "../api/schema";
import { RunningCanary } from "../canaries/RunningCanary";
import { DraftField } from "../drafts/DraftField";
import { DraftForm, SECTION_PARAMETER, useSeed } from "../drafts/DraftForm";
import { keysAt, SECTION, valueAt } from "../drafts/edits";
import { type Stored, useStored } from "../drafts/entries";
import { Checklist } from "../lint/Checklist";
import type { Route } from "../shell/links";
import { Button } from "../ui/Button";
import { Card } from "../ui/Card";
import { Choices } from "../ui/Choices";
import { DialogButton } from "../ui/DialogButton";
import { Field } from "../ui/Field";
import { FormDialog } from "../ui/FormDialog";
import { Loaded } from "../ui/Loaded";
import { useParameter } from "../ui/useParameter";
import { words } from "./fields";
import { WithOutcome } from "./Outcome";
import { PolicyFields } from "./PolicyFields";
import { useServiceDraft } from "./policyDrafts";
import { Waivers } from "./Waivers";

/** The name by which the server knows the repeating of whole transactions. */
const TRANSACTIONS = "(transactions)";

export function RoutePolicy() {
  const route = useOutletContext<Route>();
  return (
    <Loaded query={useStored("service", route.caller)}>
      {(stored) => <PolicyForm route={route} stored={stored} />}
    </Loaded>
  );
}

function PolicyForm({ route, stored }: { route: Route; stored: Stored<ServiceEntry> }) {
  const [operation, setOperation] = useParameter(SECTION_PARAMETER);
  const routePath = ["calls", route.target];
  const operationsPath = [...routePath, "operations"];
  const operationPath = operation === TRANSACTIONS ? [...routePath, "transactions"] : [...operationsPath, operation];
  const path = operation ? operationPath : routePath;
  const { draft, preview } = useServiceDraft(route.caller, stored, path);
  useSeed(draft, "template", (template) => draft.edit([...path, "template"], template));
  const written = keysAt(draft.entry, operationsPath);
  const toDatabase = api.useQuery("get", "/api/v1/explain", { params: { query: route } }).data?.layer === "database";
  const operations = [...new Set([...written, operation, toDatabase ? TRANSACTIONS : ""])].filter(Boolean).sort();

  function add(name: string) {
    if (!operations.includes(name)) draft.edit([...operationsPath, name], "", SECTION);
    setOperation(name);
  }

  function remove() {
    draft.edit(path, "");
    setOperation("");
  }

  return (
    <DraftForm
      draft={draft}
      notices={<RunningCanary service={route.caller} />}
      tools={
        <>
          <Choices
            label="Part of the route"
            value={operation}
            options={[["", "Whole route"], ...words(...operations)]}
            onChange={setOperation}
          />
          <DialogButton
            look="quiet"
            icon={Plus}
            denied={draft.denied}
            dialog={(close) => <NewOperation route={route} onAdd={add} onClose={close} />}
          >
            Add operation
          </DialogButton>
          {!operation && valueAt(draft.entry, routePath) !== undefined && (
            <Button look="quiet" icon={Trash2} denied={draft.denied} onClick={remove}>
              Remove route
            </Button>
          )}
        </>
      }
    >
      <WithOutcome
        draft={draft}
        preview={preview}
        aside={
          <>
            <Checklist route={route} />
            <Waivers route={route} operation={operation} />
          </>
        }
      >
        {operation && operation !== TRANSACTIONS && (
          <Card
            title={`Operation ${operation}`}
            about="Code picks it by name. HTTP requests are picked by method and path."
            actions={
              <Button icon={Trash2} denied={draft.denied} onClick={remove}>
                Remove operation
              </Button>
            }
          >
            <div className="fields two">
              <DraftField draft={draft} path={[...path, "match", "method"]} label="Method" hint="Such as POST." />
              <DraftField
                draft={draft}
                path={[...path, "match", "path"]}
                label="Path"
                hint="* is one segment and ** any number: /orders/*/refund"
              />
            </div>
          </Card>
        )}
        <PolicyFields draft={draft} path={path} level={operation ? "operation" : "route"} preview={preview} />
      </WithOutcome>
    </DraftForm>
  );
}

function NewOperation({ route, onAdd, onClose }: { route: Route; onAdd(name: string): void; onClose(): void }) {
  const [name, setName] = useState("");
  const traffic = api.useQuery("get", "/api/v1/traffic", { params: { query: { ...route, seconds: 1 } } });
  return (
    <FormDialog
      title="Add an operation"
      about="An operation gives some of the route's calls their own settings."
      submit="Add"
      onSubmit={() => {
        onAdd(name.trim());
        onClose();
      }}
      onClose={onClose}
    >
      <Field
        label="Name"
        required
        pattern=".*\S.*"
        value={name}
        onChange={setName}
        suggestions={traffic.data?.operations.filter(Boolean)}
      />
    </FormDialog>
  );
}
