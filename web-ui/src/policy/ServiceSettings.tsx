import { useOutletContext } from "react-router";
import type { ServiceEntry } from "../api/schema";
import { RunningCanary } from "../canaries/RunningCanary";
import { DraftField } from "../drafts/DraftField";
import { DraftForm, SECTION_PARAMETER } from "../drafts/DraftForm";
import { type Stored, useStored } from "../drafts/entries";
import { useDenial } from "../session/session";
import { Card } from "../ui/Card";
import { Choices } from "../ui/Choices";
import { Loaded } from "../ui/Loaded";
import { useParameter } from "../ui/useParameter";
import { words } from "./fields";
import { WithOutcome } from "./Outcome";
import { PolicyFields } from "./PolicyFields";
import { useServiceDraft } from "./policyDrafts";

export function ServiceSettings() {
  const name = useOutletContext<string>();
  return <Loaded query={useStored("service", name)}>{(stored) => <SettingsForm name={name} stored={stored} />}</Loaded>;
}

function SettingsForm({ name, stored }: { name: string; stored: Stored<ServiceEntry> }) {
  const [section, setSection] = useParameter(SECTION_PARAMETER);
  const path = [section === "defaults" ? "defaults" : "asTarget"];
  const { draft, preview } = useServiceDraft(name, stored, path);
  const notAdmin = useDenial("admin");
  const layerLocked = stored.entry.layer ? notAdmin : undefined;
  return (
    <DraftForm
      draft={draft}
      notices={<RunningCanary service={name} />}
      tools={
        <Choices
          label="Part of the settings"
          value={section}
          options={[
            ["", "General"],
            ["asTarget", "For its callers"],
            ["defaults", "For its own calls"],
          ]}
          onChange={setSection}
        />
      }
    >
      {section ? (
        <WithOutcome draft={draft} preview={preview}>
          <PolicyFields
            draft={draft}
            path={path}
            level={section === "defaults" ? "defaults" : "target"}
            preview={preview}
          />
        </WithOutcome>
      ) : (
        <>
          <Card title="Service">
            <div className="fields">
              <DraftField
                draft={draft}
                path={["layer"]}
                label="Layer"
                readOnly={layerLocked !== undefined}
                options={[["", "As its code declares"], ...words("gateway", "service", "database", "background")]}
                hint={`Decides the cap on its routes' retries. ${layerLocked ?? ""}`}
              />
              <DraftField
                draft={draft}
                path={["hosts"]}
                isList
                label="Hosts"
                hint="Host names that mean this service, separated by commas, each optionally with :port."
              />
              <DraftField
                draft={draft}
                path={["external"]}
                label="Place"
                options={[
                  ["", "Inside the fleet"],
                  ["true", "External"],
                ]}
                hint="An external service is sent no chain marks, and believed in none."
              />
            </div>
          </Card>
          <Card title="As a target" about={`These hold for everyone who calls ${name}.`}>
            <div className="fields">
              <DraftField
                draft={draft}
                path={["asTarget", "maxRetries"]}
                label="Most retries"
                placeholder="Each caller's cap"
                hint="A ceiling below the layer's cap."
              />
              <DraftField
                draft={draft}
                path={["asTarget", "brake"]}
                label="Brake"
                options={[
                  ["", `Default (${draft.entry.external ? "restrict" : "auto"})`],
                  ...words("auto", "restrict", "off"),
                ]}
                hint="Restrict may stop retries, but never lets them exceed local budgets."
              />
              <DraftField
                draft={draft}
                path={["asTarget", "idempotency"]}
                label="Idempotency"
                options={[["", "Default (auto)"], ...words("auto", "keyed")]}
                hint="Keyed: it deduplicates by Idempotency-Key, so writes to it may be retried."
              />
            </div>
          </Card>
        </>
      )}
    </DraftForm>
  );
}
