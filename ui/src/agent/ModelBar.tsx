import { CircleDashed, Cpu, Globe, LoaderCircle, type LucideIcon, Server } from "lucide-react";
import type { ReactNode } from "react";
import { showView } from "../actions/conversations";
import type { AgentSetup, ModelPlace } from "../wire";
import { useAgent } from "./state";

function describe(place: ModelPlace | undefined): [LucideIcon, string] {
  switch (place?.kind) {
    case "embedded":
      return [Cpu, "In the app, on this computer"];
    case "loopback":
      return [Server, "Server on this computer"];
    case "remote":
      return [Globe, `Remote: your text goes to ${place.host}`];
    case undefined:
      return [CircleDashed, "No model chosen"];
  }
}

/** Always says where the person's text goes. */
export function ModelBar({ setup }: { setup: AgentSetup }): ReactNode {
  const model = useAgent((state) => state.running?.model) ?? setup.model;
  const warming = useAgent((state) => state.warming);
  const [Icon, place] = describe(model?.place);
  const details = [
    model?.label ?? setup.problem ?? "Nothing is sent anywhere",
    model && !model.ready && "not on this computer yet",
    model && setup.overridden && "set by THALABUS_MODEL",
  ];
  return (
    <button
      type="button"
      className="bar model-bar"
      data-place={model?.place.kind}
      title="Choose the model"
      onClick={() => showView("models")}
    >
      <Icon />
      <span className="grow">
        <strong>{place}</strong>
        <span className="faint">{details.filter(Boolean).join(" · ")}</span>
      </span>
      {warming && <LoaderCircle className="faint unhurried" aria-label="Getting the model ready" />}
    </button>
  );
}
