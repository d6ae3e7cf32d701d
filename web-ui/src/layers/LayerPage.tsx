import { Layers } from "lucide-react";
import { api, http, REFRESH } from "../api/client";
import type { Layer, StoredLayer } from "../api/schema";
import { DeleteEntry } from "../drafts/DeleteEntry";
import { DraftField } from "../drafts/DraftField";
import { DraftForm } from "../drafts/DraftForm";
import { useDraft } from "../drafts/useDraft";
import { WithOutcome } from "../policy/Outcome";
import { PolicyFields } from "../policy/PolicyFields";
import { usePreview } from "../policy/policyDrafts";
import { links } from "../shell/links";
import { Card } from "../ui/Card";
import { Empty } from "../ui/Empty";
import { retriesAndAttempts } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Page } from "../ui/Page";
import { useChoice } from "../ui/useParameter";
import { GOVERNS } from "./layers";

export function LayerPage() {
  const name = useChoice("name", GOVERNS);
  return (
    <Page
      title={name ? `The ${name} layer` : "Layer"}
      above={[{ label: "Layers", to: links.layers }]}
      about={name && GOVERNS[name]}
    >
      {name ? <Stored key={name} name={name} /> : <Empty icon={Layers} title="There is no such layer" />}
    </Page>
  );
}

function Stored({ name }: { name: Layer }) {
  const query = api.useQuery(
    "get",
    "/api/v1/policies/layers/{name}",
    { params: { path: { name } } },
    { refetchInterval: REFRESH.settings },
  );
  return <Loaded query={query}>{(stored) => <LayerForm stored={stored} />}</Loaded>;
}

function LayerForm({ stored }: { stored: StoredLayer }) {
  const path = { name: stored.name };
  const draft = useDraft({
    kind: "layer",
    name: stored.name,
    stored,
    read: async () => (await http.GET("/api/v1/policies/layers/{name}", { params: { path } })).data,
    write: (body, query) => http.PUT("/api/v1/policies/layers/{name}", { params: { path, query }, body }),
  });
  const { preview } = usePreview("layers", draft, ["defaults"]);
  return (
    <DraftForm draft={draft}>
      <WithOutcome draft={draft} preview={preview}>
        <Card
          title="Cap"
          about="Lowering it lowers what is already written. Only a waiver lets a route pass it."
          actions={
            (stored.entry.cap != null || stored.entry.defaults) && (
              <DeleteEntry
                kind="layer"
                name={stored.name}
                wording={{ verb: "Reset", done: "Reset" }}
                consequence="Its cap and defaults go back to the built-in values."
                onDeleted={draft.discard}
              >
                Reset the layer
              </DeleteEntry>
            )
          }
        >
          <div className="fields">
            <DraftField
              draft={draft}
              path={["cap"]}
              label="Most retries"
              inputMode="numeric"
              placeholder="Built in"
              hint={`In force: ${retriesAndAttempts(stored.cap)}.`}
            />
          </div>
        </Card>
        <div>
          <h2>Defaults</h2>
          <p className="muted small">
            For every route that the layer governs. Whatever a target, caller or route writes wins over them.
          </p>
        </div>
        <PolicyFields draft={draft} path={["defaults"]} level="layer" preview={preview} />
      </WithOutcome>
    </DraftForm>
  );
}
