import { Globe, Info, LoaderCircle, Server } from "lucide-react";
import { type ComponentProps, type ReactNode, useEffect, useId, useState } from "react";
import { chooseModel } from "../actions/models";
import { backend } from "../backend";
import { Button } from "../controls/Button";
import { Choices } from "../controls/Choices";
import { Segments } from "../controls/Segments";
import type { AgentSetup, Endpoint, EndpointFacts, Provider, ProviderOffer } from "../wire";
import { messageOf } from "../words";
import { Dialog, showDialog } from "./Dialog";
import { useSubmission } from "./submission";

export function showEndpoint(setup: AgentSetup): Promise<unknown> {
  return showDialog((close) => <Form setup={setup} close={close} />);
}

function blank({ provider, url }: ProviderOffer): Endpoint {
  return { provider, url, model: "", context_size: null };
}

/** Where the address leads and whether it has a key, or why it is no address. */
function useFacts(endpoint: Endpoint): EndpointFacts | string {
  const [facts, setFacts] = useState<EndpointFacts | string>("");
  useEffect(() => {
    let wanted = true;
    void backend
      .describeEndpoint(endpoint)
      .catch(messageOf)
      .then((it) => wanted && setFacts(it));
    return () => {
      wanted = false;
    };
  }, [endpoint]);
  return facts;
}

function Form({
  setup: { providers, settings },
  close,
}: {
  setup: AgentSetup;
  close: () => void;
}): ReactNode {
  const saved = settings.model?.kind === "endpoint" ? settings.model : undefined;
  const [endpoint, setEndpoint] = useState<Endpoint>(saved ?? blank(providers[0] as ProviderOffer));
  const [key, setKey] = useState("");
  const [models, setModels] = useState<string[]>();
  const { busy, failure, submit } = useSubmission();
  const facts = useFacts(endpoint);
  const { place, has_key } = typeof facts === "string" ? ({} as Partial<EndpointFacts>) : facts;
  const offerOf = (provider: Provider): ProviderOffer =>
    providers.find((it) => it.provider === provider) as ProviderOffer;
  const update = (fields: Partial<Endpoint>): void => setEndpoint((it) => ({ ...it, ...fields }));
  const keyHint = offerOf(endpoint.provider).wants_key
    ? "From your account"
    : "Only if the server asks for one";

  function switchTo(provider: Provider): void {
    setEndpoint(saved?.provider === provider ? saved : blank(offerOf(provider)));
    // One provider's key must never go to another.
    setKey("");
    setModels(undefined);
  }

  async function list(): Promise<void> {
    const names = await backend.listModels(endpoint, key || null);
    setModels(names);
    if (names.length === 1) update({ model: names[0] });
  }

  async function forgetKey(): Promise<void> {
    await backend.setKey(endpoint, null);
    await backend.unloadModel();
    update({});
  }

  async function save(): Promise<void> {
    if (key) await backend.setKey(endpoint, key);
    await chooseModel({
      ...endpoint,
      kind: "endpoint",
      url: endpoint.url.trim(),
      model: endpoint.model.trim(),
    });
    close();
  }

  return (
    <Dialog title="Use a server or provider" onCancel={close}>
      <div className="dialog-fields endpoint">
        <Segments
          label="Provider"
          options={providers.map(({ provider, title }) => [provider, title])}
          value={endpoint.provider}
          onChange={switchTo}
        />
        <Row label="Address" value={endpoint.url} onText={(url) => update({ url })} />
        <Row
          label="Key"
          type="password"
          placeholder={has_key ? "Saved in the system’s keyring" : keyHint}
          value={key}
          onText={setKey}
        >
          {has_key && <Button onClick={() => submit(forgetKey)}>Forget it</Button>}
        </Row>
        <Row label="Model" value={endpoint.model} onText={(model) => update({ model })}>
          <Button
            icon={busy ? LoaderCircle : undefined}
            disabled={busy || !place}
            onClick={() => submit(list)}
          >
            List models
          </Button>
        </Row>
        {models && (
          <div className="listed-models">
            {models.length === 0 && <span className="faint">The server has no models yet.</span>}
            <Choices
              label="Models"
              choices={models.map((name) => ({ value: name, title: name, text: "" }))}
              value={endpoint.model}
              onChange={(model) => update({ model })}
            />
          </div>
        )}
        <Row
          label="Context"
          inputMode="numeric"
          maxLength={8}
          placeholder="In tokens. Leave it empty for the usual size."
          value={endpoint.context_size ?? ""}
          onText={(size) => update({ context_size: Number(size.replaceAll(/\D/g, "")) || null })}
        />
        <Destination facts={facts} />
        {failure}
      </div>
      <footer>
        <Button onClick={() => close()}>Cancel</Button>
        <Button
          look="primary"
          disabled={busy || !place || !endpoint.model.trim()}
          onClick={() => submit(save)}
        >
          Use this {place?.kind === "remote" && "remote "}model
        </Button>
      </footer>
    </Dialog>
  );
}

interface RowProps extends ComponentProps<"input"> {
  label: string;
  onText: (text: string) => void;
}

function Row({ label, onText, children, ...input }: RowProps): ReactNode {
  const id = useId();
  return (
    <div className="form-row">
      <label htmlFor={id}>{label}</label>
      <input
        id={id}
        name={label}
        className="field"
        autoComplete="off"
        spellCheck={false}
        onChange={(event) => onText(event.target.value)}
        {...input}
      />
      {children}
    </div>
  );
}

function Destination({ facts }: { facts: EndpointFacts | string }): ReactNode {
  if (typeof facts === "string") {
    return (
      <p className="destination">
        <Info /> {facts}
      </p>
    );
  }
  const { place } = facts;
  return (
    <p className="destination" data-place={place.kind} role="status">
      {place.kind === "remote" ? <Globe /> : <Server />}
      {place.kind === "remote"
        ? `Text will leave this computer. Your requests, and whatever the agent reads in your documents, go to ${place.host}.`
        : "This server is on your computer. Thalabus sends text only to it."}
    </p>
  );
}
