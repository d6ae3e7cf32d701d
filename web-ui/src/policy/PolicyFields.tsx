import "./policy.css";
import type { ReactNode } from "react";
import type { Explanation, Level, SectionPreview } from "../api/schema";
import { DraftField } from "../drafts/DraftField";
import type { Path } from "../drafts/edits";
import type { Draft } from "../drafts/useDraft";
import { useTemplates } from "../templates/templates";
import { Card } from "../ui/Card";
import { retriesAndAttempts } from "../ui/format";
import { GROUPS, MODE, ON_EXHAUSTED, type PolicyField, words } from "./fields";

type Section = { draft: Draft; path: Path; level: Level | "template"; preview: SectionPreview };

/** Every policy field of one section of a service's entry, or of a template. */
export function PolicyFields(section: Section) {
  const templates = useTemplates();
  const { draft, path, level, preview } = section;
  const template = draft.textAt([...path, "template"]);
  const names = new Set([...(templates.data ?? []).map(({ name }) => name), ...(template ? [template] : [])]);
  const retries = draft.textAt([...path, "retries"]).trim();
  return (
    <>
      <Card title="Basics" about="A blank field inherits its value.">
        <div className="fields">
          {level !== "template" && (
            <DraftField
              draft={draft}
              path={[...path, "template"]}
              label="Template"
              options={[["", "None"], ...words(...names)]}
              hint="Supplies the fields left blank here."
            />
          )}
          <InheritingField section={section} field={{ key: "retries", label: "Retries" }}>
            {/^\d{1,3}$/.test(retries) && <p>{retriesAndAttempts(Number(retries))}.</p>}
            {level === "template" ? (
              <p>Lowered to the cap of each route that uses it.</p>
            ) : (
              preview.inherited && <p>{limitOf(preview.inherited)}</p>
            )}
          </InheritingField>
          <InheritingField section={section} field={MODE} />
          {(level === "template" || preview.inherited?.layer === "background") && (
            <InheritingField section={section} field={ON_EXHAUSTED} />
          )}
        </div>
      </Card>
      {/* A budget is shared by all calls to a target. */}
      {GROUPS.filter(({ key }) => key !== "budget" || level !== "operation").map(({ key, title, about, fields }) => (
        <Card key={key} title={title} about={about}>
          <div className="fields">
            {fields
              .flatMap((field) => atLevel(field, level))
              .map((field) => (
                <InheritingField key={field.key} section={section} field={field} />
              ))}
          </div>
        </Card>
      ))}
    </>
  );
}

/** Only a route can say that its calls are safe to repeat, and only it or the target that they are keyed. */
function atLevel(field: PolicyField, level: Section["level"]): PolicyField[] {
  if (field.key !== "idempotency" || level === "route" || level === "operation") return [field];
  return level === "target" ? [{ ...field, options: words("auto", "keyed") }] : [];
}

export function limitOf({ layer, cap, ceiling }: Explanation): string {
  const capped = `The ${layer} layer's cap is ${cap}`;
  if (ceiling === cap) return `${capped}.`;
  return `${capped}; ${ceiling > cap ? "a waiver" : "the target"} allows ${ceiling}.`;
}

function InheritingField({ section, field, children }: { section: Section; field: PolicyField; children?: ReactNode }) {
  const { key, label, help, options, isList } = field;
  const path = [...section.path, ...key.split(".")];
  const inherited = section.preview.inherited?.values.find((value) => value.field === key);
  const shown = options?.find(([value]) => value === inherited?.value)?.[1] ?? inherited?.value;
  // The section's own template is named just above, so where it comes from goes without saying.
  const source =
    inherited?.template && inherited.level === section.level ? `template ${inherited.template}` : inherited?.source;
  const written = section.draft.textAt(path) !== "";
  return (
    <div className={written ? "written" : undefined}>
      <DraftField
        draft={section.draft}
        path={path}
        label={label}
        isList={isList}
        placeholder={shown}
        options={options && [["", shown ? `Inherit (${shown})` : "Inherit"], ...options]}
        hint={
          <>
            {inherited && (
              <p>
                {written ? "Overrides" : "Inherits"} <strong>{shown}</strong> ({source})
              </p>
            )}
            {help && <p>{help}</p>}
            {children}
          </>
        }
      />
    </div>
  );
}
