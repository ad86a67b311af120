import { Check, Download, FileBox, Server, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { chooseModel, chooseModelFile, download, removeModel } from "../actions/models";
import { perform } from "../actions/notices";
import { backend } from "../backend";
import { Button, IconButton } from "../controls/Button";
import { showEndpoint } from "../dialogs/Endpoint";
import type { AgentSetup, Installing, Offer } from "../wire";
import { byteSize } from "../words";
import { Failure } from "./Entry";
import { useAgent } from "./state";

export function Models({ setup }: { setup: AgentSetup }): ReactNode {
  const failure = useAgent((state) => state.failure);
  const isRunning = useAgent((state) => !!state.running);
  const choice = setup.model?.choice;
  return (
    <div className="models">
      <p>A model that you download runs in the app. It needs no account, and your text stays here.</p>
      {setup.overridden && (
        <p className="caution">
          THALABUS_MODEL is set. What you choose here applies once you start without it.
        </p>
      )}
      {isRunning && <p className="caution">You can change the model when the agent has finished.</p>}
      {failure && <Failure message={failure} />}
      <fieldset disabled={isRunning}>
        {setup.offers.map((offer) => (
          <OfferCard
            key={offer.name}
            offer={offer}
            chosen={choice?.kind === "catalogue" && choice.name === offer.name}
          />
        ))}
        <h3>Or bring your own</h3>
        <Button icon={FileBox} onClick={() => perform(chooseModelFile)}>
          Use a GGUF file…
        </Button>
        <Button icon={Server} onClick={() => perform(() => showEndpoint(setup))}>
          Use a server or provider…
        </Button>
      </fieldset>
    </div>
  );
}

function OfferCard({ offer, chosen }: { offer: Offer; chosen: boolean }): ReactNode {
  const { name, title, description, licence, download_bytes, disk_bytes, installed, resumable_bytes } = offer;
  const underWay = useAgent((state) => state.download);
  const sizes = [
    !installed && `${byteSize(download_bytes)} to download`,
    (installed || disk_bytes !== download_bytes) && `${byteSize(disk_bytes)} on disk`,
    licence,
  ];
  return (
    <article className="offer" data-current={chosen && installed}>
      <header>
        <strong>{title}</strong>
        {offer.recommended && <span className="count">Recommended</span>}
      </header>
      <p>{description}</p>
      <p className="faint">{sizes.filter(Boolean).join(" · ")}</p>
      {underWay?.name === name ? (
        <Progress progress={underWay.progress} />
      ) : (
        <footer>
          {!installed ? (
            <Button
              look={offer.recommended ? "primary" : undefined}
              icon={Download}
              disabled={!!underWay}
              onClick={() => perform(() => download(offer))}
            >
              {resumable_bytes > 0 ? `Resume from ${byteSize(resumable_bytes)}` : "Download"}
            </Button>
          ) : chosen ? (
            <span className="in-use">
              <Check /> In use
            </span>
          ) : (
            <Button onClick={() => perform(() => chooseModel({ kind: "catalogue", name }))}>Use it</Button>
          )}
          {(installed || resumable_bytes > 0) && (
            <IconButton
              icon={Trash2}
              label={`Remove ${title}`}
              disabled={!!underWay}
              onClick={() => perform(() => removeModel(offer))}
            />
          )}
        </footer>
      )}
    </article>
  );
}

function stageOf({ stage, done, total }: Installing): string {
  if (stage === "downloading") return `${byteSize(done)} of ${byteSize(total)}`;
  return stage === "checking" ? "Checking the download…" : "Preparing it for use…";
}

function Progress({ progress }: { progress?: Installing }): ReactNode {
  return (
    <footer>
      <label className="grow faint">
        {progress ? stageOf(progress) : "Connecting…"}
        <progress value={progress?.done ?? 0} max={progress?.total} />
      </label>
      <Button onClick={() => perform(backend.stopInstalling)}>Stop</Button>
    </footer>
  );
}
