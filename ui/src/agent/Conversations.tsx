import { MessagesSquare, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { deleteConversation, openConversation } from "../actions/conversations";
import { perform } from "../actions/notices";
import { backend } from "../backend";
import { IconButton } from "../controls/Button";
import { Empty } from "../controls/Empty";
import { List } from "../controls/List";
import { Loaded } from "../controls/Loaded";
import type { Conversation } from "../wire";
import { moment } from "../words";
import { useAgent } from "./state";

const idOf = (conversation: Conversation): string => conversation.id;

/** One without a title holds nothing. */
async function load(): Promise<Conversation[]> {
  return (await backend.conversations()).filter(({ title }) => title);
}

export function Conversations(): ReactNode {
  const open = useAgent((state) => state.conversation);
  const [deleted, setDeleted] = useState(0);
  const remove = (conversation: Conversation): void =>
    perform(async () => (await deleteConversation(conversation)) && setDeleted((count) => count + 1));
  return (
    <Loaded key={deleted} load={load} what="the conversations">
      {(conversations) =>
        conversations.length === 0 ? (
          <Empty icon={MessagesSquare} title="No conversations yet" text="They are kept on this computer." />
        ) : (
          <List
            label="Conversations"
            role="grid"
            items={conversations}
            keyOf={idOf}
            rowHeight={52}
            onChoose={({ id }) => openConversation(id)}
            keys={{ delete: remove }}
            aria={({ id }) => ({ "aria-selected": id === open })}
          >
            {(conversation) => (
              <div className="conversation" role="gridcell">
                <div className="grow">
                  <div className="clip">{conversation.title}</div>
                  <div className="faint">{moment(conversation.time)}</div>
                </div>
                <IconButton
                  icon={Trash2}
                  label="Delete conversation"
                  tabIndex={-1}
                  onClick={() => remove(conversation)}
                />
              </div>
            )}
          </List>
        )
      }
    </Loaded>
  );
}
